package gosrc_test

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/internal/testing/gputest"
	"github.com/gonvvm/gonvvm/internal/testing/marked"
	"github.com/gonvvm/gonvvm/internal/testing/testenv"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel/gosrc"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// tree has files by their paths.
type tree map[string]string

// supplied has the files as the module a.io.
func (files tree) supplied() gosrc.Options {
	fsys := fstest.MapFS{}
	for name, text := range files {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return gosrc.Options{Packages: map[string]fs.FS{"a.io": fsys}}
}

// compile compiles a package that imports a.io/p.
func (files tree) compile(text string) (*ir.Module, error) {
	return gosrc.Text("k.go", "package k; import `a.io/p`; "+text, files.supplied())
}

func (files tree) write(t *testing.T) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, text := range files {
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o777), os.WriteFile(name, []byte(text), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
}

// resultOf returns what K leaves in four ints.
func resultOf(t *testing.T, m *ir.Module, err error) []int {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	g := gputest.Simulate(t, m)
	x := gputest.Alloc[int](g, 4)
	g.Launch("K", gputest.Shape(1, 1), x)
	return gputest.Download(g, x)
}

func TestImportsAreFoundAsByTheGoCommand(t *testing.T) {
	testenv.NeedGo(t)
	t.Setenv("GOFLAGS", "")
	t.Setenv("GOWORK", "")
	t.Setenv("GOPROXY", "off")
	common := tree{
		"app/k/k.go":      "package k\nimport (`a.io/app/own`; `b.io/go-dep`)" + kernelOf("x[0], x[1], x[2] = own.Tagged, other.Origin, own.Sum(x[:1])"),
		"app/own/on.go":   "//go:build fast\npackage own\nconst Tagged = 1",
		"app/own/off.go":  "//go:build !fast\npackage own\nconst Tagged = 2",
		"app/own/asm.go":  "//go:build amd64 || arm64\npackage own\nfunc Sum(x []int) int",
		"app/own/asm.s":   "//go:build amd64 || arm64\n",
		"app/own/pure.go": "//go:build !amd64 && !arm64\npackage own\nfunc Sum(x []int) int { return 30 + x[0] }",
		"dep/go.mod":      "module b.io/go-dep\ngo 1.26",
		"dep/dep.go":      "package other\nconst Origin = 10",
	}
	const module = "module a.io/app\ngo 1.26\n"
	for name, c := range map[string]struct {
		files   tree
		goflags string
		tags    []string
		want    []int
	}{
		"replace":   {tree{"app/go.mod": module + "require b.io/go-dep v1.0.0\nreplace b.io/go-dep => ../dep"}, "", nil, []int{2, 10, 30, 0}},
		"workspace": {tree{"app/go.mod": module, "go.work": "go 1.26\nuse ./app\nuse ./dep"}, "-tags=fast", nil, []int{1, 10, 30, 0}},
		"vendor": {tree{
			"app/go.mod": module + "require b.io/go-dep v1.0.0", "app/vendor/b.io/go-dep/dep.go": "package other\nconst Origin = 20",
			"app/vendor/modules.txt": "# b.io/go-dep v1.0.0\n## explicit; go 1.26\nb.io/go-dep\n",
		}, "", []string{"fast"}, []int{1, 20, 30, 0}},
	} {
		t.Run(name, func(t *testing.T) {
			for name, text := range common {
				c.files[name] = text
			}
			c.files.write(t)
			t.Setenv("GOFLAGS", c.goflags)
			m, err := gosrc.File("app/k/k.go", gosrc.Options{Tags: c.tags})
			if got := resultOf(t, m, err); !slices.Equal(got, c.want) {
				t.Errorf("got %v, want %v", got, c.want)
			}
		})
	}
}

func TestAnErrorOfTheGoCommandHasItsPosition(t *testing.T) {
	testenv.NeedGo(t)
	t.Setenv("GOFLAGS", "")
	t.Setenv("GOWORK", "")
	tree{"app/go.mod": "module a.io\ngo 1.26", "app/k.go": "package k\nimport `a.io/p`" + kernelOf("x[0] = p.N"), "app/p/p.go": "\npackag p"}.write(t)
	_, err := gosrc.File("app/k.go", gosrc.Options{})
	if d := diagnosticsOf(t, err)[0]; !strings.Contains(d.Message, filepath.FromSlash("app/p/p.go:2:1: expected 'package'")) {
		t.Error(d)
	}
}

func TestOnlyReachedImportsNeedTheGoCommand(t *testing.T) {
	t.Setenv("PATH", "")
	const host = "import (`slices`; `x.io/absent`)\nvar scale = 3\nfunc host(x []int) { slices.Sort(x); absent.F(scale) }\n"
	m, err := gosrc.Text("k.go", "package k\n"+host+kernelOf("x[0] = scale"), gosrc.Options{})
	if got := resultOf(t, m, err); got[0] != 3 {
		t.Errorf("got %v", got)
	}
	m, err = tree{"p/p.go": "package p\n" + host + "func F() int { return scale }"}.compile(kernelOf("x[0] = p.F()"))
	if got := resultOf(t, m, err); got[0] != 3 {
		t.Errorf("got %v", got)
	}
	_, err = gosrc.Text("k.go", "package k\n"+host+kernelOf("slices.Reverse(x)"), gosrc.Options{})
	if d := diagnosticsOf(t, err)[0]; d.Rule != "go-import" || d.Pos.Line != 8 || !strings.Contains(d.Message, "not on the PATH") {
		t.Errorf("got %v", err)
	}
}

func TestErrorsInImports(t *testing.T) {
	t.Setenv("PATH", "")
	for _, c := range []struct {
		files       tree
		rule        string
		want, chain string // the latter ends at the kernel's call of p.F
	}{
		{
			tree{"p/p.go": "package p\nimport `a.io/q`\nfunc F() { q.T{}.G() }", "q/q.go": "package q\ntype T struct{}\nfunc (T) G() { go T{}.G() }"},
			"go-subset", "no goroutines", "a.io/q/q.go:3:16 in q.T.G, reached from a.io/p/p.go:3:19 in p.F",
		},
		{
			tree{"p/p.go": "package p\nimport `os`\ntype T struct{ m os.FileMode }\nfunc F() { _ = T{} }"},
			"go-subset", "package os cannot be used", "a.io/p/p.go:3:18 in p.T, reached from a.io/p/p.go:4:16 in p.F",
		},
		{tree{"p/p.go": "package p\nvar kept *int\nfunc F() { n := 1; kept = &n }"}, "go-escape", "outlives", "a.io/p/p.go:3:20 in p.F"},
		{
			tree{"p/p.go": "package p\nimport `a.io/q`\nfunc F() { var _ int = q.N }", "q/q.go": "package q\nimport `runtime`\nvar N = runtime.NumCPU()"},
			"go-subset", "package runtime cannot be used", "a.io/q/q.go:3:9 in q.N, reached from a.io/p/p.go:3:26 in p.F",
		},
		{
			tree{"p/p.go": "package p\nimport _ `unsafe`\nvar n int //go:linkname n a.io/q.n\nfunc F() { n++ }"},
			"go-subset", "go:linkname does not apply", "a.io/p/p.go:3:11, reached from a.io/p/p.go:4:12 in p.F",
		},
		{
			tree{"p/p.go": "package p\nvar A, B = 1, g()\nfunc g() int { return 2 }\nfunc F() { _ = B }"},
			"go-subset", "p.B is not constant", "a.io/p/p.go:2:15 in p.B, reached from a.io/p/p.go:4:16 in p.F",
		},
		{tree{"p/p.go": "package p\nfunc F()"}, "go-subset", "no portable Go", "a.io/p/p.go:2:6 in p.F"},
		{tree{"p/p.go": "package p\nfunc F() { var _ int = 1.5 }\nfunc G() { wrong }"}, "go-types", "truncated", "a.io/p/p.go:2:24 in p.F"},
		{tree{"p/p.go": "package p\n//gonvvm:inlin\nfunc F() {}"}, "go-directive", "did you mean inline", "a.io/p/p.go:2:1"},
		{tree{"p/p.go": "package p\nimport `-x`\nfunc F() { x.G() }"}, "go-import", "leading dash", "a.io/p/p.go:3:12 in p.F"},
		{tree{"p/p.go": "package p\nimport `all`\nfunc F() { all.G() }"}, "go-import", "not the path of one package", "a.io/p/p.go:3:12 in p.F"},
		{tree{"p/p.go": "package p\nimport `a.io/q`\nfunc F() { q.G() }", "q/q.go": "package q\nimport `a.io/p`\nfunc G() { p.F() }"}, "go-import", "import cycle", ""},
		{tree{"p/p.go": "package p\nfunc F() {"}, "go-import", "a.io/p/p.go:2:11: expected", ""},
		{tree{"p/p.go": "//go:build never\npackage p"}, "go-import", "exclude all", ""},
		{tree{"p/p.go": "package p\nfunc G() {}"}, "go-types", "undefined: p.F", ""},
	} {
		_, err := c.files.compile(kernelOf("helper()") + "func helper() { p.F() }")
		diags := diagnosticsOf(t, err)
		d, chain := diags[0], ""
		if d.Origin != nil {
			chain = d.Origin.String()
		}
		if c.chain != "" {
			c.chain += ", reached from k.go:6:20 in helper, reached from k.go:4:7 in K"
		}
		if len(diags) > 1 || d.Pos.File != "k.go" || d.Pos.Line != 6 || d.Rule != c.rule || !strings.Contains(d.Error(), c.want) || chain != c.chain {
			t.Errorf("got %v\nwant %s, %q and %s", err, c.rule, c.want, c.chain)
		}
	}
}

func TestWhatNeedsAHeapIsRefusedAtTheCall(t *testing.T) {
	testenv.NeedGo(t)
	const path = "testdata/refused/imports.go"
	_, err := gosrc.File(path, gosrc.Options{})
	marked.Check(t, path, diagnosticsOf(t, err))
}

func TestConstantTimeComparisons(t *testing.T) {
	testenv.NeedGo(t)
	m, err := gosrc.Text("k.go", "package k\nimport `crypto/subtle`"+kernelOf(`b := []byte{1, 2, 1}
x[0], x[1] = subtle.ConstantTimeCompare(b[:1], b[2:]), subtle.ConstantTimeCompare(b[:2], b[1:])
x[2], x[3] = subtle.ConstantTimeSelect(x[0], 4, 5), subtle.ConstantTimeLessOrEq(x[1], 0)`), gosrc.Options{})
	if got := resultOf(t, m, err); !slices.Equal(got, []int{1, 0, 4, 1}) {
		t.Errorf("got %v", got)
	}
}

func TestImportedVariablesKeepTheirMeaning(t *testing.T) {
	t.Setenv("PATH", "")
	const p = "package p\nvar Scale = 2\nvar table = []int{5}\nfunc Set() { table[0] = 6 }\nfunc Get() int { return table[0] }\n"
	for _, c := range []struct{ inP, inKernels, inQ, inR, want string }{
		{inP: "func init() { Scale++ }", want: "p.Scale can be changed"},
		{inKernels: "func init() { p.Scale = 3 }", want: "p.Scale can be changed"},
		{inKernels: "func init() { p.Set() }", want: "p.table can be changed"},
		{inKernels: "import `flag`; func init() { flag.IntVar(&p.Scale, ``, 0, ``) }", want: "p.Scale can be changed"},
		{inKernels: "import _ `a.io/q`", inQ: "import `a.io/p`; var _ = func() int { p.Scale = 3; return 0 }()", want: "a.io/q/q.go:1"},
		{inKernels: "import _ `a.io/q`", inQ: "import `a.io/r`; func init() { r.Set() }", inR: "import `a.io/p`; var Set = p.Set", want: "p.table can be changed"},
		{inKernels: "import _ `x.io/absent`", want: "package x.io/absent may change p.Scale"},
		{inKernels: "import _ `app/absent`", want: "package app/absent may change p.Scale"},
		{inKernels: "var p_Scale int\n//gonvvm:kernel\nfunc L() { p_Scale++ }", want: "another variable as p_Scale"},
		{inKernels: "import _ `a.io/q`; func later() { p.Scale = 9 }", inQ: "import `a.io/p`; var N = p.Scale + p.Get(); func Later() { p.Set() }"},
	} {
		files := tree{"p/p.go": p + c.inP, "q/q.go": "package q; " + c.inQ, "r/r.go": "package r; " + c.inR}
		m, err := files.compile(c.inKernels + kernelOf("x[0] = p.Scale\nx[1] = p.Get()"))
		if c.want == "" {
			if got := resultOf(t, m, err); got[0] != 2 || got[1] != 5 {
				t.Errorf("%+v: got %v", c, got)
			}
		} else if d := diagnosticsOf(t, err)[0]; d.Pos.File != "k.go" || !strings.Contains(d.Error(), c.want) {
			t.Errorf("%+v: got %v", c, err)
		}
	}
}

func TestVariablesThatAreSetByTheirSymbols(t *testing.T) {
	t.Setenv("PATH", "")
	const (
		p      = "package p\nvar n = 2\nfunc Get() int { return n }\nfunc set() { n = 3 }\nfunc asm()\n"
		plain  = "package p\nvar n = 2\nfunc Get() int { return n }\n"
		calls  = p + "func init() { asm() }"
		linker = "package q\nimport _ `unsafe`\n"
	)
	for name, c := range map[string]struct{ p, asm, q, want string }{
		"data":            {p: p, asm: "DATA ·n+0(SB)/8, $3\nGLOBL ·n(SB), 16, $8", want: "p.n is a part of the data in a.io/p/a.s"},
		"data by path":    {p: p, asm: "DATA a·io∕p·n(SB)/8, $3", want: "p.n is a part of the data"},
		"written":         {p: calls, asm: "MOVQ $3, ·n(SB)", want: "p.n can be changed"},
		"pointed to":      {p: calls, asm: "LEAQ ·n(SB), AX", want: "p.n can be changed"},
		"called back":     {p: calls, asm: "CALL ·set(SB)", want: "p.n can be changed"},
		"only read":       {p: calls, asm: "MOVQ ·n+0(SB), AX // DATA ·n(SB)/8, $3"},
		"written later":   {p: p, asm: "MOVQ $3, ·n(SB)"},
		"linked":          {p: plain, q: linker + "//go:linkname m a.io/p.n\nvar m int\nfunc init() { m = 3 }", want: "p.n can be changed"},
		"linked function": {p: p, q: linker + "//go:linkname f a.io/p.set\nfunc f()\nfunc init() { f() }", want: "p.n can be changed"},
	} {
		m, err := tree{"p/p.go": c.p, "p/a.s": c.asm, "q/q.go": cmp.Or(c.q, "package q")}.compile("import _ `a.io/q`" + kernelOf("x[0] = p.Get()"))
		if c.want == "" {
			if got := resultOf(t, m, err); got[0] != 2 {
				t.Errorf("%s: got %v", name, got)
			}
		} else if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v", name, err)
		}
	}
	tree{"k.go": "package k\nvar n int" + kernelOf("x[0] = n"), "k.s": "DATA ·n(SB)/8, $3"}.write(t)
	if _, err := gosrc.File("k.go", gosrc.Options{}); err == nil || !strings.Contains(err.Error(), "n is a part of the data in k.s") {
		t.Errorf("got %v", err)
	}
}

func TestAModuleWithoutADotIsNotStandard(t *testing.T) {
	t.Setenv("PATH", "")
	for _, module := range []string{"app", "log/app", "app/internal"} {
		opts := tree{
			module + "/cfg/c.go":  "package cfg\nvar Scale = 1",
			module + "/plug/p.go": "package plug\nimport `" + module + "/cfg`\nfunc init() { cfg.Scale = 5 }",
		}.supplied()
		opts.Packages = map[string]fs.FS{"": opts.Packages["a.io"]}
		head, kernel := "package k\nimport `"+module+"/cfg`\n", kernelOf("x[0] = cfg.Scale")
		if _, err := gosrc.Text("k.go", head+"import _ `"+module+"/plug`"+kernel, opts); err == nil || !strings.Contains(err.Error(), "cfg.Scale can be changed") {
			t.Errorf("%s: got %v", module, err)
		}
		if _, err := device.Variable[int](gputest.Simulate(t, must(gosrc.Text("k.go", head+kernel, opts))).Module, "cfg_Scale"); err != nil {
			t.Errorf("%s: %v", module, err)
		}
	}
}

func TestTwoVariablesCannotShareTheHostsName(t *testing.T) {
	files := tree{"p/p.go": "package p\nvar N int", "other/p/p.go": "package p\nvar N int"}
	for _, second := range []string{"import `a.io/other/p`\n//gonvvm:kernel\nfunc L() { p.N++ }", "var p_N int\n//gonvvm:kernel\nfunc L() { p_N++ }"} {
		err := gosrc.Add(must(files.compile(kernelOf("p.N++"))), files.supplied(), gosrc.Source{Name: "o.go", Text: "package o\n" + second})
		if err == nil || !strings.Contains(err.Error(), "another variable as p_N") {
			t.Errorf("got %v", err)
		}
	}
	if _, err := files.compile("var p_N int" + kernelOf("p.N++\np_N++")); err == nil || !strings.Contains(err.Error(), "another variable as p_N") {
		t.Errorf("got %v", err)
	}
}

func TestPackagesOfAModuleShareTheirImports(t *testing.T) {
	files := tree{"p/p.go": "package p\nvar Last struct{ N int }\nvar table = []int{1}\nfunc Next() int { table[0]++; return table[0] }"}
	m, err := files.compile("\n//gonvvm:extern\nfunc other()" + kernelOf("other()\nx[0], x[1] = p.Next(), p.Last.N"))
	if err == nil {
		err = gosrc.Add(m, files.supplied(), gosrc.Source{Name: "o.go", Text: "package o; import `a.io/p`; func other() { p.Last.N = p.Next() }"})
	}
	if got := resultOf(t, m, err); got[0] != 3 || got[1] != 2 {
		t.Errorf("got %v", got)
	}
}

func TestACopyOfAVariableThatOtherCodeChanges(t *testing.T) {
	files := tree{"p/p.go": "package p\nvar State [2]int"}
	m, err := files.compile("\n//gonvvm:extern\nfunc other()" + kernelOf("old := p.State\nother()\nx[0] = p.State[0] - old[0]"))
	if err == nil {
		err = gosrc.Add(m, files.supplied(), gosrc.Source{Name: "o.go", Text: "package o; import `a.io/p`; func other() { p.State[0]++ }"})
	}
	if got := resultOf(t, m, err); got[0] != 1 {
		t.Errorf("got %v", got)
	}
}

func TestCodeThatAConstantRulesOutCanUseAnyImport(t *testing.T) {
	m, err := gosrc.Text("k.go", "package k\nimport `fmt`\nconst debug = false"+kernelOf(`x[0] = 1
if debug && fmt.Sprint() == "" || x[0] > 0 && debug { fmt.Println() }
if !debug { return }
fmt.Println()`), gosrc.Options{})
	if got := resultOf(t, m, err); got[0] != 1 {
		t.Errorf("got %v", got)
	}
}

const directed = `package p

import "github.com/gonvvm/gonvvm/kernel/gpu"

type Weight gpu.F16

const One = Weight(1<<13 | 7<<10)

//gonvvm:constant
var Scale = 2

var Calls int

//gonvvm:extern
func twice(x int) int

//gonvvm:inline
func Scaled(x int) int {
	//gonvvm:unroll 3
	for range x {
		Calls += Scale
	}
	return twice(x)
}

//gonvvm:bounds maxblock=64
func Fill[T any](x []T, v T) { x[0] = v }

//gonvvm:kernel
func Unused(x []int) { go Unused(x) }

func At(x []int, i int) int { return x[i] }

func Push(x []int) []int { return append(x, 1) }
`

// It needs no Go toolchain, also in a replay.
func TestDirectivesAndChecksInImports(t *testing.T) {
	m, err := tree{"p/p.go": directed}.compile(`import "github.com/gonvvm/gonvvm/kernel/gpu"
//gonvvm:kernel
var Fill = p.Fill[p.Weight]
//gonvvm:export
func twice(x int) int { return 2 * x }
//gonvvm:kernel
func Fail(x []int, n int) { _ = p.At(p.Push(x[:n]), 2) }` +
		kernelOf("p.Calls = 100\nx[0] = p.Scaled(5)\nx[1], x[2] = p.Calls, int(gpu.F16(one).Float32())") + "var one = p.One")
	if err != nil {
		t.Fatal(err)
	}
	text := must(m.Text(ir.Opaque, target.SM90))
	for _, want := range []string{"@p_Scale = addrspace(4)", "alwaysinline", `"llvm.loop.unroll.count", i32 3`, "maxntid"} {
		if !strings.Contains(text, want) {
			t.Errorf("the IR lacks %s:\n%s", want, text)
		}
	}
	gputest.RunBest(t, target.SM75, m, func(t *testing.T, g *gputest.GPU) {
		x := gputest.Alloc[int](g, 4)
		g.Must(must(device.Variable[int](g.Module, "p_Scale")).CopyFrom([]int{3}))
		g.Launch("K", gputest.Shape(1, 1), x)
		if got := gputest.Download(g, x); !slices.Equal(got, []int{10, 115, 1, 0}) {
			t.Errorf("got %v", got)
		}
		for n, want := range map[int]string{1: "p.go:32 index out of range [2] with length 2", 4: "p.go:34 append beyond the capacity"} {
			g.Must(must(g.Module.Kernel("Fail")).Launch(gputest.Shape(1, 1), x, n))
			failed, ok := errors.AsType[*device.CheckError](g.Device.Synchronize())
			if !ok || !strings.HasPrefix(fmt.Sprint(failed.Stack[0].Pos, " ", failed.Message), want) || failed.Stack[1].Pos.String() != "k.go:7" {
				t.Errorf("got %v, want %s", failed, want)
			}
		}
	})
}
