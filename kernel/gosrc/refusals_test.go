package gosrc_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gonvvm/gonvvm/internal/testing/marked"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel/gosrc"
	"github.com/gonvvm/gonvvm/verify"
)

func diagnosticsOf(t *testing.T, err error) ir.Diagnostics {
	t.Helper()
	diags, ok := errors.AsType[ir.Diagnostics](err)
	if !ok {
		t.Fatalf("got %v, not diagnostics", err)
	}
	return diags
}

func TestRefusals(t *testing.T) {
	for _, name := range []string{"subset.go", "escape.go", "halves.go", "startup.go", "types.go", "syntax.go.txt"} {
		path := "testdata/refused/" + name
		_, err := gosrc.File(path, gosrc.Options{})
		diags := diagnosticsOf(t, err)
		marked.Check(t, path, diags)
		for _, d := range diags {
			if d.Pos.Column == 0 {
				t.Errorf("no column: %v", d)
			}
		}
	}
}

func TestSiblingsAreReadForWhatTheyChange(t *testing.T) {
	const kernel = "package k\nvar scale = 1\nvar table = []int{1}\n//gonvvm:kernel\nfunc K(x []int) { x[0] = scale + table[0] }\n"
	for _, c := range []struct {
		name, sibling, more string
		refused             bool
	}{
		{"init.go", "package k\nfunc init() { scale = 7 }", "", true},
		{"value.go", "package k\nvar _ = copy(table, []int{2})", "", true},
		{"called.go", "package k\nfunc setUp() { scale++ }", "func init() { setUp() }", true},
		{"caller.go", "package k\nfunc init() { *where() = 7 }", "func where() *int { return &scale }", true},
		{"reads.go", "package k\nimport `fmt`\nfunc init() { fmt.Println(scale, table[0], missing) }\nfunc later() { scale = 7 }", "", false},
		{"k_test.go", "package k\nfunc init() { scale = 7 }", "", false},
		{"ignored.go", "//go:build ignore\n\npackage k\nfunc init() { scale = 7 }", "", false},
		{"other.go", "package other\nfunc init() { scale = 7 }", "", false},
		{"own.go", "package k\nvar scale int\nfunc init() { scale = 7 }", "", false},
		{"broken.go", "package k\nfunc init() {", "", false},
	} {
		dir := t.TempDir()
		for name, text := range map[string]string{"kernel.go": kernel + c.more, c.name: c.sibling} {
			if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		_, err := gosrc.File(filepath.Join(dir, "kernel.go"), gosrc.Options{})
		if want := c.name + ":2:"; c.refused != (err != nil) || c.refused && !strings.Contains(err.Error(), want) {
			t.Errorf("beside %s: got %v", c.name, err)
		}
	}
}

func TestBarriersSeeIntoStructsAndArrays(t *testing.T) {
	const path = "testdata/refused/barriers.go"
	marked.Check(t, path, must(verify.Module(must(gosrc.File(path, gosrc.Options{})), verify.Options{})))
}

// lines returns n lines, in which %[1]d is the number of the line and %[2]d that of the one before.
func lines(n int, format string) string {
	var b strings.Builder
	for i := 1; i <= n; i++ {
		fmt.Fprintf(&b, format+"\n", i, i-1)
	}
	return b.String()
}

func kernelOf(body string) string { return "\n//gonvvm:kernel\nfunc K(x []int) {\n" + body + "\n}\n" }

func TestLimits(t *testing.T) {
	for _, c := range []struct{ want, text string }{
		{"nested more than 2000 deep", kernelOf("x[0] = " + strings.Repeat("(", 3000) + "1" + strings.Repeat(")", 3000))},
		{"nested more than 2000 deep", kernelOf("x[0] = x[0]" + strings.Repeat("+1", 3000))},
		{"nested more than 100 deep", kernelOf("var a " + strings.Repeat("[1]", 200) + "int; _ = a")},
		{"nested more than 100 deep", "type T0 int\n" + lines(200, "type T%d struct{ a T%d }") + kernelOf("_ = T200{}")},
		{"written out", "type T0 int\n" + lines(80, "type T%d struct{ a, b T%d }") + kernelOf("_ = T80{}")},
		{"written out", "type G[T any] int\ntype T0 int\n" + lines(80, "type T%d = *struct{ a, b *T%d }") + kernelOf("_ = G[T80](0)")},
		{"written out", "const s0 = `ab`\n" + lines(80, "const s%d = s%[2]d + s%[2]d") + kernelOf("x[0] = len(s80)")},
		{"cannot be recursive", "func f(g func()) { f(g); f(g) }" + kernelOf("f(func() {})")},
		{"more than 10000 functions", "type L[T any] [1]T\ntype R[T any] [1]T\nfunc f0[T any]() {}\n" +
			lines(40, "func f%d[T any]() { f%[2]d[L[T]](); f%[2]d[R[T]]() }") + kernelOf("f40[int]()")},
		// After an import that it cannot follow, go/types does not look for endless instantiation.
		{"arguments are nested", "import _ `os`\ntype L[T any] [1]int\nfunc f[T any]() { f[L[T]]() }" + kernelOf("f[int]()")},
		{"leads to itself", "import _ `os`\nfunc f[T any](x T) { f(&x) }" + kernelOf("f(1)")},
		{"arguments are nested", "import _ `os`\ntype L[T any] struct{ next *L[L[T]] }" + kernelOf("_ = L[int]{}")},
		{"steps to compile", kernelOf("f0 := func() {}\n" + lines(40, "f%d := func() { f%[2]d(); f%[2]d() }") + "f40()")},
		{"tables have more than", "var table = [1 << 25]int8{5: 1}" + kernelOf("x[0] = int(table[x[0]])")},
		{"more than 100000 names", "var _" + strings.Repeat(", _", 100_000) + " int"},
		{"more than 16 MiB", strings.Repeat(" ", gosrc.MaxBytes)},
	} {
		_, err := gosrc.Text("k.go", "package k\n"+c.text, gosrc.Options{})
		if d := diagnosticsOf(t, err)[0]; d.Rule != "go-limit" || !strings.Contains(d.Error(), c.want) {
			t.Errorf("got %v\nwant %q", d, c.want)
		}
	}
}

func TestPositionsFollowLineDirectives(t *testing.T) {
	for want, body := range map[string]string{
		"k.go:5:6":        "\t_ = new(int)",
		"k.go.tmpl:40:7":  "//line k.go.tmpl:40:3\n_ = new(int)",
		"k.go.tmpl:12:30": "_ = /*line k.go.tmpl:12:30*/missing",
	} {
		_, err := gosrc.Text("k.go", "package k\n"+kernelOf(body), gosrc.Options{})
		if got := diagnosticsOf(t, err)[0].Pos.String(); got != want {
			t.Errorf("%q is reported at %s, not %s", body, got, want)
		}
	}
}

func TestWrongInput(t *testing.T) {
	if _, err := gosrc.File("testdata/missing.go", gosrc.Options{}); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file gives %v", err)
	}
	if err := gosrc.Add(nil, gosrc.Options{}, gosrc.Source{}); err == nil {
		t.Error("a nil module is accepted")
	}
	one := gosrc.Source{Name: "a.go", Text: "package a\n" + kernelOf("")}
	for want, files := range map[string][]gosrc.Source{
		"no source":           nil,
		"expected 'package'":  {{}},
		"has no kernel":       {{Name: "a.go", Text: "package a\nfunc F() {}"}},
		"of package b":        {one, {Name: "b.go", Text: "package b"}},
		"instantiation cycle": {{Name: "a.go", Text: "package a\nfunc f[T any](x T) { f(&x) }"}},
		"K redeclared":        {one, one},
	} {
		m := ir.NewModule()
		if err := gosrc.Add(m, gosrc.Options{}, files...); err == nil || !strings.Contains(err.Error(), want) || m.Err() == nil {
			t.Errorf("got %v, and the module has %v; want %q", err, m.Err(), want)
		}
	}
	m := ir.NewModule()
	if first, second := gosrc.Add(m, gosrc.Options{}, one), gosrc.Add(m, gosrc.Options{}, one); first != nil || !strings.Contains(fmt.Sprint(second), "already has a K") {
		t.Errorf("adding a kernel twice gives %v and %v", first, second)
	}
}
