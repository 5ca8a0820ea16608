package main

import (
	"os"
	"strings"
	"testing"

	"github.com/gonvvm/gonvvm/internal/llvm/parser"
	"github.com/gonvvm/gonvvm/internal/testing/must"
	"github.com/gonvvm/gonvvm/internal/testing/testenv"
)

const goKernels = `package p

import "github.com/gonvvm/gonvvm/kernel/gpu"

type Point struct {
	X    float32
	Hits int32
}

//gonvvm:kernel
func Scale(a float32, x []float32) {
	for i := range gpu.GridStride(len(x)) {
		x[i] *= a
	}
}

//gonvvm:kernel
func Count(points []Point, text []byte, n []int) {
	n[0], n[1] = len(points), len(text)
}
`

const goTemplate = `package p

{{kernel "Last" .T}}(x []{{.T}}) {
{{- range $i := seq .N}}
	x[{{$i}}] = x[len(x)-1] + {{$i}}
{{- end}}
}
`

func inGoSources(t *testing.T) {
	t.Helper()
	t.Chdir(t.TempDir())
	testenv.WriteFile(t, "k.go", goKernels)
	testenv.WriteFile(t, "k.go.tmpl", goTemplate)
	testenv.WriteFile(t, "UPPER.GO.TMPL", goTemplate)
	testenv.WriteFile(t, "heap.go", "package p\n\n//gonvvm:kernel\nfunc K(x []int) {\n\tx = make([]int, x[0])\n}\n")
}

// expect runs a command line, and looks for each text in all that it prints.
func expect(t *testing.T, args []string, wantStatus int, texts ...string) {
	t.Helper()
	status, stdout, stderr := gonvvm(args...)
	for _, text := range texts {
		if out := stdout + stderr; status != wantStatus || !strings.Contains(out, text) {
			t.Errorf("%q: status %d, want %d and %q in:\n%s", args, status, wantStatus, text, out)
		}
	}
}

func TestRunGoSource(t *testing.T) {
	testenv.HideToolchains(t)
	inGoSources(t)
	for _, dialect := range []string{"opaque", "nvvm7"} {
		expect(t, []string{"ir", "k.go", "--dialect", dialect, "-o", dialect + ".ll"}, 0, "")
	}
	for _, file := range []string{"k.go", "opaque.ll", "nvvm7.ll"} {
		run := func(kernel, args string) []string { return launch(file, kernel, "--device=sim --json "+args) }
		expect(t, run("Scale", "2 f32[]=1,2,3"), 0, `"args": [2, [2,4,6]]`)
		expect(t, run("Scale", "2 null"), 0, `"args": [2, null]`)
		expect(t, run("Count", "i32[6] u8[5] i64[2]"), 0, `[3,5]]`)
		expect(t, run("Count", "i32[5] u8[5] i64[2]"), exitFailure, "each element of the slice takes 8 bytes")
		expect(t, run("Scale", "2 f32[3] 3"), exitFailure, "one --arg for each parameter: 2, not 3")
		expect(t, run("Scale", "2 3"), exitFailure, "a slice takes a buffer")
	}
	expect(t, launch("k.go", "Count", "--device=sim null f32[5] i64[2]"), exitFailure, "the buffer holds f32")
	expect(t, launch("k.go", "Count", "--device=sim null null i64[1]"), exitFailure, "k.go:19:", "| \tn[0], n[1] =", "out of range")
}

func TestArgumentsHaveTheRangesOfGo(t *testing.T) {
	testenv.HideToolchains(t)
	t.Chdir(t.TempDir())
	testenv.WriteFile(t, "k.go", `package p
type Mixed struct { A int32; B uint32 }
//gonvvm:kernel
func K(a int8, b uint64, c Mixed, bytes []int8, list []Mixed, out []int) {
	out[0], out[1], out[2] = int(a), int(c.A), int(c.B)
}`)
	expect(t, []string{"ir", "k.go", "-o", "k.ll"}, 0, "")
	for args, want := range map[string]string{
		"200 0 {0,0} null null":            "200 does not fit in i8",
		"0 -1 {0,0} null null":             "-1 does not fit in u64",
		"0 0 {2147483648,0} null null":     "member 1: 2147483648 does not fit in i32",
		"0 0 {0,-1} null null":             "member 2: -1 does not fit in u32",
		"0 0 {0,0} u8[]=1,200 null":        "value 2: 200 does not fit in i8",
		"0 0 {0,0} null i32[]=-1,1,-1,-2":  "value 4: -2 does not fit in u32",
		"0 0 {0,0} null u32[8]=3000000000": "3000000000 does not fit in i32",
	} {
		expect(t, launch("k.go", "K", "--device=sim "+args+" i64[3]"), exitFailure, want)
		expect(t, launch("k.ll", "K", "--device=sim "+args+" i64[3]"), 0, "out = ")
	}
	expect(t, launch("k.go", "K", "--device=sim 0xfe 18446744073709551615 {-5,4294967295} u8[]=127,0xff i32[]=-1,0xffffffff i64[3]"), 0, "[-2 -5 4294967295]")
}

func TestRunGoTemplate(t *testing.T) {
	testenv.HideToolchains(t)
	inGoSources(t)
	const flags = "--device=sim --set=T=int32 --set=T=uint8 --set=N=3 "
	expect(t, launch("k.go.tmpl", "Last_uint8", flags+"u8[4]=254"), 0, "x = u8[4] [254 255 0 254]")
	expect(t, launch("UPPER.GO.TMPL", "Last_uint8", flags+"u8[4]=254"), 0, "x = u8[4] [254 255 0 254]")
	expect(t, launch("k.go.tmpl", "Last_int32", flags+"i32[2]"), exitFailure, "k.go.tmpl:5:", "out of range", "rendered: x[2] = x[len(x)-1] + 2")
	// Without the kernel's own check, the simulator's finds it.
	expect(t, launch("k.go.tmpl", "Last_int32", flags+"--no-checks i32[2]"), exitFailure, "k.go.tmpl:5:", "[out-of-bounds]")
}

func TestEveryCommandShowsTheGoLine(t *testing.T) {
	testenv.HideToolchains(t)
	inGoSources(t)
	for _, command := range []string{"ir", "ptx", "build -o k.ptx", "verify", "run --grid 1 --block 1", "gen --package p", "ptx k.go --link"} {
		expect(t, strings.Fields(command+" heap.go"), exitFailure, "heap.go:5:6: error:", "| \tx = make([]int, x[0])", "hint:")
		expect(t, strings.Fields(command+" k.go.tmpl --set T=flot32 --set N=1"), exitFailure, "k.go.tmpl:3:28: error: undefined: flot32")
	}
}

func TestGoFromStandardInput(t *testing.T) {
	for text, flags := range map[string]string{goKernels: "", goTemplate: "--set T=int --set N=1"} {
		var stdout, stderr strings.Builder
		status := run(strings.Fields("ir - "+flags), strings.NewReader(text), &stdout, &stderr)
		if status != 0 || !strings.Contains(stdout.String(), `"gonvvm.slice"=`) {
			t.Errorf("status %d\n%s%s", status, &stdout, &stderr)
		}
	}
}

func TestAFolderIsAPackage(t *testing.T) {
	testenv.HideToolchains(t)
	t.Chdir(t.TempDir())
	expect(t, []string{"ir", "."}, exitFailure, "a folder with no Go source")
	for name, text := range map[string]string{
		"k.go":      "package p\n//gonvvm:kernel\nfunc K(x []Word) { x[0] = seven() }\n",
		"word.go":   "package p\nimport \"os\"\ntype Word int32\nfunc seven() Word { return 7 }\nfunc host() { LoadK(os.Args) }\n",
		"k_gen.go":  parser.GeneratedMark + " DO NOT EDIT.\nstale",
		"k_test.go": "package p_test",
		"tool.go":   "//go:build ignore\n\npackage main\n",
	} {
		testenv.WriteFile(t, name, text)
	}
	expect(t, launch(".", "", "--device=sim i32[1]"), 0, "x = i32[1] [7]")
	expect(t, launch("k.go", "", "--device=sim i32[1]"), exitFailure, "undefined: Word")
	testenv.WriteFile(t, "alone.go", "package p\nvar scale = 1\n//gonvvm:kernel\nfunc S(x []int) { x[0] = scale }\n")
	testenv.WriteFile(t, "setup.go", "package p\nfunc init() { scale = 7 }\n")
	expect(t, []string{"ir", "alone.go"}, exitFailure, "setup.go:2:", "| func init() { scale = 7 }")
}

func TestGenFromGoSource(t *testing.T) {
	t.Setenv("GONVVM_LLC", testenv.Named(t, "llc-22").Options.LLC)
	inGoSources(t)
	must.Succeed(t, os.Mkdir("other", 0o777))
	for out, element := range map[string]string{"k_gen.go": "*device.Buffer[Point]", "other/k_gen.go": "KAnyBuffer /* of KPoint */"} {
		wantGen(t, "k.go --package p --backend llc -o "+out, 0, "")
		want := "points " + element + ", text *device.Buffer[uint8], n *device.Buffer[int])"
		if text := string(must.Get(os.ReadFile(out))); !strings.Contains(text, want) {
			t.Errorf("no %s in\n%s", want, text)
		}
	}
	wantGen(t, "k.go --package p --backend llc -o k_gen.go --check --no-checks", exitFailure, "out of date")
	must.Succeed(t, os.Remove("heap.go"))
	wantGen(t, ". --package p --backend llc -o k_gen.go --check", 0, "")
	t.Chdir("other")
	wantGen(t, "../k.go --package p --backend llc -o ../k_gen.go --check", 0, "")
}

func TestGenFollowsImports(t *testing.T) {
	testenv.Named(t, "llc-22")
	dir := t.TempDir()
	t.Chdir(dir)
	must.Succeed(t, os.Mkdir("shape", 0o777))
	const shape = "package shape\nimport `image/color`\ntype Tint = color.Gray\ntype Point struct{ X, Y int32 }\nfunc (p Point) Sum(by []int32) int32 { return p.X + by[1] }\n"
	testenv.WriteFile(t, "go.mod", "module a.io/app\ngo 1.26\n")
	testenv.WriteFile(t, "shape/shape.go", shape)
	testenv.WriteFile(t, "k.go", "//go:build gpu\n\npackage app\nimport (`slices`; `a.io/app/shape`)\n//gonvvm:kernel\n"+
		"func K(p []shape.Point, x []int32, t []shape.Tint) { x[0] = p[0].Sum(x) + slices.Max(x) }\n")
	gen := strings.Fields("gen . --tags gpu --package app --line-info -o k_gen.go")
	expect(t, gen, 0, "")
	text := string(must.Get(os.ReadFile("k_gen.go")))
	for _, want := range []string{`"a.io/app/shape"`, "p *device.Buffer[shape.Point]", "t *device.Buffer[color.Gray]", `"shape/shape.go"`, `"slices/sort.go"`} {
		if !strings.Contains(text, want) {
			t.Errorf("the file lacks %s", want)
		}
	}
	if strings.Contains(text, dir) || strings.Contains(text, "/src/slices") {
		t.Error("the file names a folder of this machine")
	}
	expect(t, append(gen, "--check"), 0, "")
	testenv.WriteFile(t, "shape/shape.go", strings.Replace(shape, "p.X", "p.Y", 1))
	expect(t, append(gen, "--check"), exitFailure, "the kernels' IR has changed")
}
