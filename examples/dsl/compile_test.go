package main

import (
	_ "embed"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/verify"
)

var testInputs = []input{
	{name: "a", typ: f32}, {name: "b", typ: f32}, {name: "d", typ: f64}, {name: "i", typ: i32}, {name: "j", typ: i64}, {name: "mask", typ: boolean},
	{"scale", f32, true}, {"shift", f64, true}, {"n", i32, true}, {"big", i64, true}, {"on", boolean, true},
}

func mustCompile(t *testing.T, source string, inputs []input) *program {
	t.Helper()
	p, err := compile("test", source, inputs)
	if err != nil {
		t.Fatal(explain(err, source))
	}
	if diags, err := verify.Module(p.module, verify.Options{}); err != nil || len(diags) > 0 {
		t.Fatal(diags, err)
	}
	return p
}

// To renew it: go run . -emit ir >testdata/demo.ll
//
//go:embed testdata/demo.ll
var demoIR string

func TestDSLDemoIR(t *testing.T) {
	got, err := mustCompile(t, demo, demoInputs).module.Text(ir.Typed, 0)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(strings.ReplaceAll(demoIR, "\r\n", "\n"), got); diff != "" {
		t.Errorf("testdata/demo.ll (-committed +built):\n%s", diff)
	}
}

func TestDSLPromotion(t *testing.T) {
	for source, want := range map[string]dtype{
		"1": i64, "1.0": f64, "i + 1": i32, "i + j": i64, "j * a": f32, "a - d": f64, "2*a + 0.5": f32,
		"i * 0.5": f64, "i*0.5 + a": f32, "i / 2": f64, "i / a": f32, "sqrt(i)": f64, "exp(a)": f32,
		"a < j": boolean, "where(mask, 1, i)": i32, "where(mask, on, a > 0)": boolean, "where(on, 1, 2) * a": f32,
		"i32(mask)": i32, "i32(2.5)": i32, "f32(1/3)": f32, "let h = 0.5; h * a": f64,
		"sum(mask)": i64, "sum(i)": i64, "sum(a)": f64, "sum(1)": i64, "i + -2147483648": i32,
	} {
		if got := mustCompile(t, source, testInputs).outputs()[0].value.typ; got != want {
			t.Errorf("%s is %v, want %v", source, got, want)
		}
	}
}

func TestDSLErrors(t *testing.T) {
	for _, c := range []struct{ source, want string }{
		{"# nothing", "1:1 expected a statement, found the end of the program"},
		{"x = a +\ny = b", "1:8 expected an expression, found the end of the line"},
		{"x = (a +\n\tb", `2:3 expected ")", found the end of the program`},
		{"x = a\r\ny = a ° b", `2:7 expected an operator or the end of the statement, found "°"`},
		{"let 2 = a", `1:5 expected a name, found "2"`},
		{"let x a", `1:7 expected "=", found "a"`},
		{"x = a * scael", "1:9 unknown name scael (did you mean scale?)"},
		{"x = q", "1:5 unknown name q (declare it with -in or -scalar)"},
		{"x = sqr(a)", "1:5 unknown function sqr (did you mean sqrt?)"},
		{"x = where(mask, a)", "1:5 where takes 3 arguments, not 2"},
		{"x = sum()", "1:5 sum takes 1 argument, not 0"},
		{"x = where(a, 1, 2)", "1:11 where needs a bool here, not f32 (compare it, as in x != 0)"},
		{"x = 1 + mask", "1:9 + needs a number here, not bool (i32(x) turns a bool into 0 or 1)"},
		{"x = 1 + sum(a)", "1:9 a sum is not known until the kernel ends, so it must be a whole output (write NAME = sum(...))"},
		{"s = sum(a); a / s", "1:17 s is a sum, which is not known until the kernel ends (pass it to a second program with -scalar)"},
		{"a = b", "1:1 a is already defined (give this value a name of its own)"},
		{"x = i + 2147483648", "1:9 2147483648 does not fit in i32"},
		{"x = 1e999", "1:5 1e999 does not fit in f64"},
		{"x = a *\t1e39", "1:9 1e+39 is too large for float (use a wider type)"}, // from the builder
		{"x = mask && i\ny = x + 1\nz = a * 1e39 + 1", // each error once, and none that follows from another
			"1:13 && needs a bool here, not i32 (compare it, as in x != 0); 3:9 1e+39 is too large for float (use a wider type)"},
		{strings.Repeat("(", 100_000), "1:201 the expression is more than 200 levels deep (name a part of it with let)"},
		{strings.Repeat("a+", 100_000), "1:402 the expression is more than 200 levels deep (name a part of it with let)"},
	} {
		_, err := compile("test", c.source, testInputs)
		diags, _ := errors.AsType[ir.Diagnostics](err)
		got := strings.Join(each(diags, func(d ir.Diagnostic) string {
			return strings.TrimSuffix(fmt.Sprintf("%d:%d %s (%s)", d.Pos.Line, d.Pos.Column, d.Message, d.Hint), " ()")
		}), "; ")
		if got != c.want {
			t.Errorf("%.40q:\n got %s\nwant %s", c.source, got, c.want)
		}
	}
}

func TestDSLExplain(t *testing.T) {
	const source = "x = a * 1e39\ny = msak\n"
	const want = `test:1:9: error: 1e+39 is too large for float
  | x = a * 1e39
  |         ^
  hint: use a wider type
test:2:5: error: unknown name msak
  | y = msak
  |     ^
  hint: did you mean mask?`
	_, err := compile("test", source, testInputs)
	if diff := cmp.Diff(want, explain(err, source)); diff != "" {
		t.Error(diff)
	}
}

func TestDSLDeclare(t *testing.T) {
	got, err := declare(nil, "a:f32, on:bool", true)
	if want := []input{{"a", f32, true}, {"on", boolean, true}}; err != nil || !cmp.Equal(got, want, cmp.AllowUnexported(input{})) {
		t.Errorf("got %v, %v", got, err)
	}
	for _, list := range []string{"", "a", "a:float", "a:invalid", "2:f32", "let:f32", "a:f32,a:f64"} {
		if _, err := declare(nil, list, false); err == nil {
			t.Errorf("%q is accepted", list)
		}
	}
}

// Any source is either refused at a place in it, or gives a sound module.
func FuzzDSLCompile(f *testing.F) {
	for _, seed := range []string{demo, floatProgram, integerProgram, "let", "=", "f(,", "-", "\xff)\n("} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, source string) {
		p, err := compile("test", source, testInputs)
		diags, _ := errors.AsType[ir.Diagnostics](err)
		for _, d := range diags {
			if d.Pos.File != "test" || d.Pos.Column == 0 || !strings.Contains(d.WithSource(source+"\n"), "^") {
				t.Errorf("no place in the source: %v", d)
			}
		}
		if err == nil {
			mustCompile(t, source, testInputs)
			p.expect(2, p.sample(2))
		}
	})
}
