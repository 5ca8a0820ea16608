package gen_test

import (
	"fmt"
	"go/format"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gonvvm/gonvvm/gen"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/ir/parse"
	"github.com/gonvvm/gonvvm/kernel/gosrc"
	"github.com/gonvvm/gonvvm/nvptx"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// TestGeneratedFilesWork vets and tests them in a module outside the checkout.
// The files in testdata/format1 stand for those that users have stored: never
// generate them again.
func TestGeneratedFilesWork(t *testing.T) {
	const oddPTX = "`\r\n\x00\xff\n//go:generate false\n"
	m := must(parse.File("testdata/kernels.ll"))
	fromGo := must(gosrc.File("testdata/source/source.go", gosrc.Options{}))
	source := func(m *ir.Module, prefix string, arch target.Arch) string {
		text := must(gen.SourceWithPTX(m, gen.Options{Package: "user", Prefix: prefix, Compile: nvptx.Options{Arch: arch}}, oddPTX))
		if string(must(format.Source([]byte(text)))) != text {
			t.Errorf("gofmt would change the file with the prefix %q", prefix)
		}
		return text
	}
	root, user := must(filepath.Abs("..")), read(t, "testdata/user/use_test.go")
	_, requires, _ := strings.Cut(read(t, "../go.mod"), "\n") // so that go needs no module that the build has not fetched
	files := map[string]string{
		// The path lets the test implement internal/device/driver.
		"go.mod": fmt.Sprintf("module github.com/gonvvm/gonvvm/gentest\n%s\n"+
			"require github.com/gonvvm/gonvvm v0.0.0\nreplace github.com/gonvvm/gonvvm => %q\n", requires, root),
		"go.sum": read(t, "../go.sum"),

		"frozen/kernels_gen.go":         read(t, "testdata/format1/kernels_gen.go"),
		"frozen/use_test.go":            user,
		"frozen/own_gen.go":             read(t, "testdata/format1/own_gen.go"),
		"frozen/copy_gen.go":            read(t, "testdata/format1/copy_gen.go"),
		"frozen/source.go":              read(t, "testdata/source/source.go"),
		"frozen/source_test.go":         read(t, "testdata/source/source_test.go"),
		"frozentargets/kernels_gen.go":  read(t, "testdata/format1/targets_gen.go"),
		"frozentargets/use_test.go":     user,
		"frozentargets/targets_test.go": read(t, "testdata/targets/targets_test.go"),

		"fresh/kernels_gen.go": source(m, "", 0),
		"fresh/use_test.go":    user,
		"fresh/loose_test.go":  read(t, "testdata/loose/loose_test.go"),

		"fresh/source.go":      read(t, "testdata/source/source.go"),
		"fresh/source_test.go": read(t, "testdata/source/source_test.go"),
		"fresh/own_gen.go":     must(gen.SourceWithPTX(fromGo, gen.Options{Package: "user", Prefix: "Own", SourceTypes: true}, oddPTX)),
		"fresh/copy_gen.go":    must(gen.SourceWithPTX(fromGo, gen.Options{Package: "user", Prefix: "Copy"}, oddPTX)),

		"fresh/fields.go":      read(t, "testdata/fields/source.go"),
		"fresh/fields_test.go": read(t, "testdata/fields/source_test.go"),
		"fresh/fields_gen.go": must(gen.SourceWithPTX(must(gosrc.File("testdata/fields/source.go", gosrc.Options{})),
			gen.Options{Package: "user", Prefix: "Fields", SourceTypes: true}, oddPTX)),

		"targets/kernels_gen.go": must(gen.SourceWithPTX(m, gen.Options{
			Package: "user", Archs: []target.Arch{target.SM80, target.SM90a, target.SM120},
			Compile: nvptx.Options{Format: nvptx.PTX | nvptx.Cubin, Link: []nvptx.Library{{Name: "lib/f.o", Data: []byte("object")}}},
		}, oddPTX)),
		"targets/use_test.go":     user,
		"targets/targets_test.go": read(t, "testdata/targets/targets_test.go"),

		"maps/kernels_gen.go": source(must(parse.File("testdata/maps.ll")), "", target.SM90),
		"maps/maps_test.go":   read(t, "testdata/maps/maps_test.go"),

		"many/own.go":      "package user\n\nvar ir, target = loadPrivate, LoadLoad\n",
		"many/private.go":  strings.ReplaceAll(source(m, "private", target.SM90a), "\n", "\r\n"),
		"many/load.go":     source(m, "Load", target.SM100f),
		"many/bare.go":     source(text("define ptx_kernel void @k() { ret void }"), "Bare", 0),
		"many/variable.go": source(text("@v = global bfloat 0xR0000\n@none = global [0 x i32] zeroinitializer"), "Ünï", 0),
		"many/huge.go":     source(text("define ptx_kernel void @k([2 x [99999999999 x i16]]* %p, {[99999999999 x i8]}* %q) { ret void }"), "Huge", 0),
	}
	dir := t.TempDir()
	for name, content := range files {
		write(t, filepath.Join(dir, name), content)
	}
	for _, verb := range []string{"generate", "vet", "test"} {
		cmd := exec.CommandContext(t.Context(), "go", verb, "./...")
		cmd.Dir, cmd.Env = dir, append(os.Environ(), "GOFLAGS="+os.Getenv("GOFLAGS")+" -mod=mod", "GOPROXY=off", "GOWORK=off")
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("go %s: %v\n%s", verb, err, out)
		}
	}
}

func TestNestedStructsStaySmall(t *testing.T) {
	src := "%s0 = type { i8, i32 }\ndefine ptx_kernel void @k(%s20* %p) { ret void }\n"
	for i := range 20 {
		src += fmt.Sprintf("%%s%d = type { %%s%d, %%s%[2]d }\n", i+1, i)
	}
	out := must(gen.SourceWithPTX(text(src), gen.Options{Package: "p"}, ""))
	if len(out) > 20<<10 || !strings.Contains(out, "type KernelsS0 struct") {
		t.Errorf("the file has %d bytes:\n%.2000s", len(out), out)
	}
}

func must[T any](x T, err error) T {
	if err != nil {
		panic(err)
	}
	return x
}

func text(src string) *ir.Module { return must(parse.Text("test.ll", src)) }

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func write(t *testing.T, path, content string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
}
