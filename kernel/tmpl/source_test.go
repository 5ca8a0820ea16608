package tmpl_test

import (
	"errors"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/gonvvm/gonvvm/device/sim"
	"github.com/gonvvm/gonvvm/internal/testing/gputest"
	"github.com/gonvvm/gonvvm/internal/testing/must"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel/gosrc"
	"github.com/gonvvm/gonvvm/kernel/tmpl"
	"github.com/gonvvm/gonvvm/verify"
)

// goTemplate returns a template whose kernel has body from line 4 on.
func goTemplate(body string) (*tmpl.Template, error) {
	return tmpl.ParseFS(fstest.MapFS{
		"t.go.tmpl": {Data: []byte("package p\nimport \"github.com/gonvvm/gonvvm/kernel/gpu\"\n{{kernel \"K\" .T}}(x []{{type .T}}) { _ = gpu.Lane()\n" + body +
			"\n}\nfunc twice(x {{type .T}}) {{type .T}} { return 2 * x }\n")},
		"step.tmpl": {Data: []byte("\nx[{{.}}] = twice(x[{{.}}])\n")},
	}, "t.go.tmpl")
}

func of(t string) map[string]any { return map[string]any{"T": t} }

func TestGoVariantsAndIncludes(t *testing.T) {
	template := must.Get(goTemplate(`{{range seq 3}}{{$v := fresh}}{{$v}} := {{lit $.T .}}; x[{{.}}] += {{$v}}{{include "step.tmpl"}}{{end}}`))
	g := gputest.Simulate(t, must.Get(template.Module(of("f32"), of("uint8"))))
	floats, bytes := gputest.Upload(g, []float32{0.5, 1, 2}), gputest.Upload(g, []uint8{200, 1, 2})
	g.Launch("K_f32", gputest.Shape(1, 1), floats)
	g.Launch("K_uint8", gputest.Shape(1, 1), bytes)
	if f, b := gputest.Download(g, floats), gputest.Download(g, bytes); !slices.Equal(f, []float32{1, 4, 8}) || !slices.Equal(b, []uint8{144, 4, 8}) {
		t.Errorf("got %v and %v", f, b)
	}
}

func TestGoTrapsPointIntoTheTemplate(t *testing.T) {
	template := must.Get(goTemplate(`{{range seq 3}}{{include "step.tmpl"}}{{end}}`))
	for _, unchecked := range []bool{false, true} {
		m := ir.NewModule()
		must.Succeed(t, template.AddTo(m, gosrc.Options{NoChecks: unchecked}, of("int")))
		g := gputest.Simulate(t, m)
		g.Must(must.Get(g.Module.Kernel("K_int")).Launch(gputest.Shape(1, 1), gputest.Alloc[int](g, 2)))
		err := g.Device.Synchronize()
		f, ok := errors.AsType[*sim.Fault](err)
		if !ok || f.Pos.File != "step.tmpl" || f.Pos.Line != 2 || f.Pos.Rendered != "x[2] = twice(x[2])" || (f.Rule == "out-of-bounds") != unchecked {
			t.Errorf("unchecked %v: got %v", unchecked, err)
		}
	}
}

func TestGoMistakes(t *testing.T) {
	for _, m := range []mistake{
		{"x[0] = {{.U}}", "t.go.tmpl:4:10", `no key "U"`, "--set U="},
		{"x[{{add 1 1}}] = = 1", "t.go.tmpl:4:18", "expected operand", ""},
		{"{{range seq 2}}\n\n{{end}}x[0] = true", "t.go.tmpl:6:15", "cannot use true", ""},
		{"var _ {{.T}}; go twice(1)", "t.go.tmpl:4:15", "go", ""},
		{`{{include "step.tmpl" "y"}}`, "step.tmpl:2:5", "undefined: y", ""},
		{"{{range seq 2}}v := 1; _ = v\n{{end}}", "t.go.tmpl:4:18", "no new variables", "fresh"},
		{"_ = [2][2]{{.T}}{{1, 2}, {3, 4}}", "t.go.tmpl:4:17", "braces of a Go literal", "a space"},
		{`{{op "add" .T}}`, "t.go.tmpl:4:3", "writes IR", "Go's operator"},
		{`{{type "flot32"}}`, "t.go.tmpl:4:3", "not a type", "float32"},
		{`{{lit "i8" 200}}`, "t.go.tmpl:4:3", "not a value of int8", "wider"},
		{"if gpu.ThreadX() < {{add 1 2}} { gpu.Barrier() }; x[0] = 1", "t.go.tmpl:4:45", "barrier", ""},
	} {
		err := func() error {
			template, err := goTemplate(m.text)
			if err != nil {
				return err
			}
			module, err := template.Module(of("int32"))
			if err != nil {
				return err
			}
			return must.Get(verify.Module(module, verify.Options{}))
		}()
		d, ok := errors.AsType[ir.Diagnostic](err)
		if !ok || d.Pos.String() != m.pos || !strings.Contains(d.Message, m.message) || !strings.Contains(d.Hint, m.hint) {
			t.Errorf("%q:\ngot  %.400v\nwant %s: %s; %s", m.text, err, m.pos, m.message, m.hint)
		}
	}
}

func TestGoVariantsNeedNamesOfTheirOwn(t *testing.T) {
	_, err := must.Get(goTemplate("")).Module(of("int"), of("int"))
	if d, ok := errors.AsType[ir.Diagnostic](err); !ok || d.Pos.Line != 3 || !strings.Contains(d.Hint, "{{kernel") {
		t.Errorf("got %v", err)
	}
}

func TestGoFunctions(t *testing.T) {
	data := map[string]any{"Text": "a\"\n}%d", "Reflected": reflect.TypeFor[[2]uint16](), "IR": ir.F64, "Zero": math.Copysign(0, -1)}
	for action, want := range map[string]string{
		`type "f16"`: "gpu.F16", `type "[2]u8"`: "[2]uint8", `type .Reflected`: "[2]uint16", `type .IR`: "float64",
		`sizeof "[3]complex64"`: "24", `alignof "gpu.BF16"`: "2",
		`lit "float32" 0.1`: "float32(0.1)", `lit "f32" 16777217`: "float32(1.6777216e+07)", `lit "f16" 1`: "gpu.F16(0x3c00)",
		`lit "float64" "-inf"`: "float64(math.Inf(-1))", `lit "float32" .Zero`: "float32(math.Copysign(0, -1))",
		`lit "uint8" 255`: "uint8(255)", `lit "int" -3`: "int(-3)", `lit "bool" true`: "true",
		`symbol "a.b" 4`: "a_b_4", `symbol "func"`: "func_", `symbol .Text`: "a____d", `quote .Text`: `"a\"\n}%d"`, `.Text`: "a\"\n}%d",
	} {
		if got, err := must.Get(tmpl.Parse("t.go.tmpl", "{{"+action+"}}")).Render(data); got != want || err != nil {
			t.Errorf("%s: got %q (%v), want %q", action, got, err, want)
		}
	}
}

func TestIRCannotBeAddedToAModule(t *testing.T) {
	if err := must.Get(tmpl.Parse("t.ll.tmpl", "")).AddTo(ir.NewModule(), gosrc.Options{}); err == nil || !strings.Contains(err.Error(), "call Module") {
		t.Errorf("got %v", err)
	}
}
