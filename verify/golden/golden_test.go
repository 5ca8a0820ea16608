package golden_test

import (
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx/target"
	"github.com/gonvvm/gonvvm/verify/golden"
)

// recorder stands for a user's test.
type recorder struct {
	testing.TB
	name, failure string
}

func (r *recorder) Name() string                   { return r.name }
func (r *recorder) Helper()                        {}
func (r *recorder) Logf(string, ...any)            {}
func (r *recorder) Errorf(format string, a ...any) { r.failure += fmt.Sprintf(format, a...) }

// project is an empty folder in which tests are run.
type project struct{ *testing.T }

func newProject(t *testing.T) project {
	p := project{t}
	t.Chdir(t.TempDir())
	if f := flag.Lookup("update"); f != nil { // it is meant for the examples' files
		old := f.Value.String()
		p.must(f.Value.Set("false"))
		t.Cleanup(func() { p.must(f.Value.Set(old)) })
	}
	return p
}

func (p project) run(update, test string, m *ir.Module, options []golden.Option) (failure string) {
	p.Setenv("GONVVM_UPDATE", update)
	r := &recorder{name: test}
	golden.Check(r, m, options...)
	return r.failure
}

func (p project) check(test string, m *ir.Module, options ...golden.Option) string {
	return p.run("", test, m, options)
}

func (p project) update(test string, m *ir.Module, options ...golden.Option) string {
	return p.run("1", test, m, options)
}

func (p project) passes(failure string) {
	p.Helper()
	if failure != "" {
		p.Errorf("it failed: %s", failure)
	}
}

func (p project) says(message string, wants ...string) {
	p.Helper()
	for _, want := range wants {
		if !strings.Contains(filepath.ToSlash(message), want) {
			p.Errorf("want %q in:\n%s", want, message)
		}
	}
}

func (p project) must(err error) {
	p.Helper()
	if err != nil {
		p.Fatal(err)
	}
}

func (p project) read(path string) string {
	data, err := os.ReadFile(path)
	p.must(err)
	return string(data)
}

func (p project) write(path, text string) { p.must(os.WriteFile(path, []byte(text), 0o644)) }

func (p project) holds(want ...string) {
	p.Helper()
	var got []string
	p.must(fs.WalkDir(os.DirFS("."), ".", func(path string, d fs.DirEntry, err error) error {
		if err == nil && !d.IsDir() {
			got = append(got, path)
		}
		return err
	}))
	slices.Sort(got)
	slices.Sort(want)
	if diff := cmp.Diff(want, got); diff != "" {
		p.Errorf("files (-want +got):\n%s", diff)
	}
}

// sum adds up a multiple of its parameter for each factor.
func sum(param string, factors ...int64) *ir.Module {
	m := ir.NewModule()
	f := m.NewFunc("sum", ir.I32, ir.Param{Name: param, Type: ir.I32})
	f.Export()
	f.Define(func(b *ir.Builder) {
		total := b.Param(0)
		for _, n := range factors {
			total = b.Add(total, b.Mul(b.Param(0), ir.Int(ir.I32, n)))
		}
		b.Return(total)
	})
	return m
}

var typed = golden.Dialects(ir.Typed)

const typedFile = "testdata/TestA.typed.ll"

func TestFromMissingToMismatch(t *testing.T) {
	p := newProject(t)
	const command = "go test github.com/gonvvm/gonvvm/verify/golden -run '^TestA$' -update"
	p.says(p.check("TestA", sum("x", 2)), typedFile+": the file does not exist", command)
	p.holds()
	p.passes(p.update("TestA", sum("x", 2)))
	p.holds("testdata/TestA.nvvm7.ll", typedFile, "testdata/TestA.opaque.ll")
	p.passes(p.check("TestA", sum("x", 2)))

	failure := p.check("TestA", sum("x", 3))
	p.says(failure, "testdata/TestA.nvvm7.ll:6: first difference", typedFile+":6:", "mul i32 %x, 2\n", "mul i32 %x, 3\n", command)
	if n := strings.Count(failure, "(-file +module)"); n != 1 {
		t.Errorf("%d diffs in:\n%s", n, failure)
	}
	for _, private := range []string{"golden_test", "gonvvm", os.TempDir()} {
		if strings.Contains(p.read(typedFile), private) {
			t.Errorf("the file holds %q", private)
		}
	}
}

func TestOptionsNameTheFiles(t *testing.T) {
	p, m := newProject(t), sum("x")
	p.passes(p.update("TestA", m, golden.Dialects(ir.Opaque, ir.Opaque), golden.Option{}))
	p.passes(p.update("TestA", m, typed, golden.Arch(target.SM90)))
	p.passes(p.update("TestA", m, typed, golden.Dir("ir/out"), golden.Name("a/b")))
	p.holds("testdata/TestA.opaque.ll", "testdata/TestA.sm_90.typed.ll", "ir/out/a/b.typed.ll")
}

func TestSubtestNamesAreSafeAndDistinct(t *testing.T) {
	p := newProject(t)
	var want []string
	for name, file := range map[string]string{
		"a<b": "a%3Cb", "a>b": "a%3Eb", "a%3Cb": "a%253Cb", `c:\d`: "c%3A%5Cd", "../../up": "%2E%2E/%2E%2E/up",
		"nul": "%6Eul", "/x": "%/x", "größe=1.5#01": "größe=1.5#01",
	} {
		p.passes(p.update("TestA/"+name, sum("x"), typed))
		want = append(want, "testdata/TestA/"+file+".typed.ll")
	}
	p.holds(want...)
	p.passes(p.update("TestA/"+strings.Repeat("é", 300)+"1", sum("x", 1), typed))
	p.passes(p.update("TestA/"+strings.Repeat("é", 300)+"2", sum("x", 2), typed))
}

func TestCollisions(t *testing.T) {
	p, m := newProject(t), sum("x")
	p.passes(p.update("TestA/f32", m))
	p.passes(p.update("TestA/f32", m)) // -count=2
	p.says(p.update("TestA/F32", m), "TestA/f32 and TestA/F32", "differ only in case")
	p.says(p.check("TestB", m, golden.Name("TestA/f32")), "TestA/f32 and TestB both use")
	p.says(p.update("TestA/f32", sum("y")), "a different module")
	p.passes(p.check("TestA/f32", m))

	p.passes(p.update("TestC", m, golden.Name("both")))
	p.passes(p.update("TestD", m, golden.Name("both")))
	p.says(p.update("TestE", sum("y"), golden.Name("both")), "TestD has already checked a different module")
}

func TestMisuseWritesNothing(t *testing.T) {
	p, illFormed := newProject(t), ir.NewModule()
	illFormed.NewKernel("k").Define(func(b *ir.Builder) {
		illFormed.SetPos(ir.Pos{File: "k.dsl", Line: 3, Column: 7})
		b.Add(ir.Int(ir.I32, 1), ir.Float(ir.F32, 1))
	})
	p.says(p.update("TestA", illFormed), "k.dsl:3:7: error:")
	p.says(p.update("TestA", nil), "the module is nil")
	p.says(p.update("TestA", sum("x"), golden.Dialects()), "names no dialect")
	p.says(p.update("TestA", sum("x"), golden.Dialects(ir.Typed, 9)), "no dialect is chosen")
	p.says(p.update("TestA", sum("x"), golden.Arch(1)), "unknown architecture")
	p.says(p.run("please", "TestA", sum("x"), nil), `GONVVM_UPDATE is "please"`)
	p.says(p.run("0", "TestA", sum("x"), nil), "does not exist")
	p.holds()
	p.write("testdata", "")
	p.says(p.update("TestA", sum("x")), "testdata")
}

func TestOtherCheckoutsPassAndAreKept(t *testing.T) {
	p, m := newProject(t), sum("x", 2)
	p.passes(p.update("TestA", m, typed))
	text := p.read(typedFile)
	crlf, wide := strings.ReplaceAll(text, "\n", "\r\n"), []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(crlf)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	for _, saved := range []string{crlf, "\ufeff" + crlf, string(wide), strings.TrimSpace(text), text + "\n", strings.ReplaceAll(text, "\n", " \t\n")} {
		p.write(typedFile, saved)
		p.passes(p.check("TestA", m, typed))
		p.passes(p.update("TestA", m, typed))
		if p.read(typedFile) != saved {
			t.Errorf("%.20q was rewritten", saved)
		}
	}
	p.write(typedFile, strings.Replace(text, "entry:", "entry:\u00a0", 1))
	p.says(p.check("TestA", m, typed), `- "entry:\u00a0"`)
}

func TestAnInsertionRenumbersNothing(t *testing.T) {
	double := func(indices ...int64) *ir.Module {
		m := ir.NewModule()
		m.NewKernel("double", ir.Param{Name: "x", Type: ir.Pointer(ir.I32, addrspace.Global)}).Define(func(b *ir.Builder) {
			for _, i := range indices {
				at := b.GEP(b.Param(0), ir.Int(ir.I64, i))
				b.Store(at, b.Mul(b.Load(at), ir.Int(ir.I32, 2)))
			}
		})
		return m
	}
	p := newProject(t)
	p.passes(p.update("TestA", double(1, 2, 3, 4, 5, 6), typed))
	failure := p.check("TestA", double(1, 99, 2, 3, 4, 5, 6), typed)
	if strings.Contains(failure, "\n  - ") || strings.Count(failure, "\n  + ") != 4 || strings.Contains(failure, "not shown") {
		t.Errorf("want four new lines and no other change:\n%s", failure)
	}
}

func TestTheDiffIsShort(t *testing.T) {
	p, factors := newProject(t), make([]int64, 2000)
	p.passes(p.update("TestA", sum("x", factors...)))
	failure := p.check("TestA", sum("y", factors...))
	p.says(failure, "\n  - define", "\n  + define", "not shown")
	if strings.Count(failure, "\n") > 25 {
		t.Error(failure)
	}
	p.write(typedFile, strings.Replace(p.read(typedFile), "n16:32:64", "n16:32:65"+strings.Repeat("0", 5000), 1))
	failure = p.check("TestA", sum("x", factors...))
	p.says(failure, "n16:32:65", "n16:32:64")
	if len(failure) > 1000 {
		t.Error(failure)
	}
}

func TestIgnoreNames(t *testing.T) {
	p, loose := newProject(t), golden.IgnoreNames()
	p.passes(p.update("TestA", sum("x", 2), typed, loose))
	p.passes(p.update("TestA", sum("y", 2), typed, loose))
	p.says(p.read(typedFile), "i32 %x")
	p.passes(p.check("TestA", sum("y", 2), typed, loose))
	p.says(p.check("TestA", sum("y", 2), typed), typedFile+":4:")
	p.says(p.check("TestA", sum("y", 3), typed, loose), typedFile+":6:", "mul i32 %#0, 3")
}
