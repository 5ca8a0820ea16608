package tmpl_test

import (
	"errors"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/gonvvm/gonvvm/internal/testing/must"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel/tmpl"
)

// build makes a module of text, as the file t beside some that it can include.
func build(text string) error {
	template, err := tmpl.ParseFS(fstest.MapFS{
		"t":     {Data: []byte(text)},
		"typed": {Data: []byte("{{type .T}}")},
		"relay": {Data: []byte(`{{include "typed"}}`)},
		"value": {Data: []byte("%x = add i32 1, 2\n")},
		"a":     {Data: []byte(`{{include "typed"}}{{include "b"}}`)},
		"b":     {Data: []byte("\n" + `{{include "a"}}`)},
	}, "t")
	if err == nil {
		_, err = template.Module(map[string]any{"T": "float32", "M": map[string]any{"N": 1}})
	}
	return err
}

// A mistake is a template, where its error is, and parts of the message and hint.
type mistake struct{ text, pos, message, hint string }

func check(t *testing.T, mistakes []mistake) {
	t.Helper()
	for _, m := range mistakes {
		err := build(m.text)
		d, ok := errors.AsType[ir.Diagnostic](err)
		if !ok || d.Pos.String() != m.pos || !strings.Contains(d.Message, m.message) || !strings.Contains(d.Hint, m.hint) {
			t.Errorf("%.100q:\ngot  %.400v\nwant %s: %s; %s", m.text, err, m.pos, m.message, m.hint)
		}
	}
}

func TestDotIsNotTheData(t *testing.T) {
	check(t, []mistake{
		{`{{range seq 3}}{{type .T}}{{end}}`, "t:1:23", "field T in type int", "inside range, dot is the element; for the template's data, write $.T"},
		{`{{with .T}}{{.T}}{{end}}`, "t:1:14", "field T", "inside with, dot is the value of the with; for the template's data, write $.T"},
		{`{{with .M}}{{.T}}{{end}}`, "t:1:14", `dot has no key "T"`, "write $.T"},
		{`{{range 2}}{{if .M.N}}{{end}}{{end}}`, "t:1:19", "field M", "write $.M.N"},
		{`{{range 2}}{{if 1}}{{range .T}}{{end}}{{end}}{{end}}`, "t:1:28", "field T", "write $.T"},
		{`{{range 2}}{{include "typed" .T}}{{end}}`, "t:1:30", "field T", "write $.T"},
		{`{{range 2}}{{include "relay"}}{{end}}`, "typed:1:8", "field T", `t:1:14 passes dot, and inside range, dot is the element; write {{include "relay" $}}`},
		{`{{template "x"}}{{define "x"}}{{.T}}{{end}}`, "t:1:33", `no key "T"`, `passes no data; write {{template "x" $}}`},
		{`{{include "typed" dict "U" 1}}`, "typed:1:8", `no key "T"`, "t:1:3 chooses this template's data"},
		// Where $ would not help.
		{`{{range 0}}{{else}}{{.U}}{{end}}`, "t:1:22", `the data has no key "U"`, "--set U="},
		{`{{range 2}}{{include "typed" $}}{{end}}{{.U}}`, "t:1:42", `the data has no key "U"`, "--set U="},
		{`{{range 2}}{{$.U}}{{end}}`, "t:1:15", `the data has no key "U"`, "--set U="},
		{`{{with .M}}{{.N.U}}{{end}}`, "t:1:16", "field U", "check the name"},
	})
}

func TestUnbalancedActions(t *testing.T) {
	check(t, []mistake{
		{"a\n {{if .X}}\nb\n", "t:2:2", "{{if .X}} has no {{end}}", "add {{end}}"},
		{"{{- range seq 3 -}}\n{{if 1}}{{else if 2}}{{end}}\n", "t:1:1", "{{- range seq 3 -}} has no {{end}}", "a block inside it"},
		{"{{if 1}}{{end}}\n{{with `}}{{end}}`}}{{/* {{end}} */}}\n", "t:2:1", "{{with `}}{{end}}`}} has no {{end}}", "add {{end}}"},
		{"{{define \"x\"}}\n{{define \"y\"}}{{end}}", "t:1:1", `{{define "x"}} has no {{end}} before`, "add {{end}}"},
		{"{{if 1}}{{end}}\n {{end}}", "t:2:2", "{{end}} is in no block", "delete it"},
		{"a {{type .T}\n{{.T}}", "t:1:3", "action is not closed", "end it with }}"},
		{"a {{.T\n\n", "t:1:3", "action is not closed", "end it with }}"},
		{"%t = type {{i32}, i8}", "t:1:11", "action is not closed", "write { {"},
		{"a {{/* b }}\n\n", "t:1:3", "comment is not closed", "*/}}"},
		{"{{tyep 1}}\n{{if 1}}{{.T}", "t:1", `"tyep" not defined`, "did you mean type?"},
	})
}

func inKernel(body string) string { return "{{kernel \"k\"}}() {\n" + body + "\nret void\n}" }

func TestRepeatedDefinitions(t *testing.T) {
	check(t, []mistake{
		{inKernel("{{range 2}}\n %x = add i32 1, 2\n{{end}}"), "t:3:2", "%x is defined twice", `{{$v := fresh "x"}}`},
		{inKernel(`{{include "value"}}{{include "value"}}`), "value:1:1", "%x is defined twice", `fresh "x"`},
		{inKernel("{{$x := fresh `x`}}{{range 2}}\n{{$x}} = add i32 1, 2\n{{end}}"), "t:3:3", "defined twice", `each time with {{$v := fresh "x"}}`},
		{inKernel("{{range 2}}br label %next\nnext:\n{{end}}"), "t:3:1", "two blocks named", `{{$l := fresh "next"}}`},
		{"{{range 2}}\n" + inKernel("") + "{{end}}", "t:2:3", "@k is defined twice", `{{symbol "k" $i}}`},
		{"{{range 2}}\n%t = type {i8}\n{{end}}", "t:2:1", "defined twice", "rendered once"},
		{inKernel("%x1 = add i32 1, 2\n{{range 2}}%x{{.}} = add i32 1, 2\n{{end}}"), "t:3:12", "%x1 is defined twice", "another name"},
	})
	const corrected = `{{range $i := seq 4}}
  {{$next := fresh "next"}}{{$x := fresh "x"}}
  br label {{$next}}
{{slice $next 1}}:
  {{$x}} = {{op "add" $.T}} {{type $.T}} 1.0, {{lit $.T $i}}
{{end}}`
	if err := build(inKernel(corrected)); err != nil {
		t.Error(err)
	}
}

func TestRecursion(t *testing.T) {
	const hint = "under an {{if}}"
	check(t, []mistake{
		{`{{include "t"}}`, "t:1:3", "t includes itself (t -> t) until templates are nested too deep", hint},
		{`{{include "a"}}`, "b:2:3", "a includes itself (a -> b -> a)", hint},
		{`{{define "x"}}{{if 1}}{{template "x"}}{{end}}{{end}}{{template "x"}}`, "t:1:34", "x calls itself (x -> x)", hint},
		{strings.Repeat(";", 1<<16) + "\n" + `{{include "t"}}`, "t:2:3", "(t -> t) until the output is larger", hint},
	})
	if got, err := render(`{{if .}}{{include "t" sub . 1}}x{{end}}`, 5000); got != strings.Repeat("x", 5000) || err != nil {
		t.Errorf("bounded recursion gives %d bytes, %v", len(got), err)
	}
}

func TestNamesMustBeLiterals(t *testing.T) {
	const message = "must be a string literal"
	check(t, []mistake{
		{`{{include .F}}`, "t:1:11", message, "each branch of an {{if}}"},
		{`{{include (print "a") .}}`, "t:1:12", message, `{{include "name" ...}}`},
		{`{{include tail.tmpl}}`, "t:1:11", message, `{{include "name" ...}}`},
		{`{{include}}`, "t:1:3", message, `{{include "name" ...}}`},
		{`{{template .F}}`, "t:1:12", message, `{{template "name" ...}}`},
		{`{{.T | include}}`, "t:1:8", "no value", "with a literal name"},
		{`{{$x := include "typed"}}`, "t:1:3", "no value to pipe or assign", "an action of its own"},
	})
}

func TestSwappedOperands(t *testing.T) {
	const message = "the operands are swapped"
	check(t, []mistake{
		{`{{ptr "global" "i32"}}`, "t:1:3", message, `the type first: ptr T "global"`},
		{`{{ptr 3 (type .T)}}`, "t:1:3", message, `ptr T "shared"`},
		{`{{vector .T 4}}`, "t:1:3", message, "vector 4 T"},
		{`{{lit 0.5 .T}}`, "t:1:3", message, "lit T 1"},
		{`{{op .T "div"}}`, "t:1:3", message, "the operation first"},
		{`{{op (type .T) "div"}}`, "t:1:3", message, "the operation first"},
		{`{{intrinsic .T "sqrt" "%x"}}`, "t:1:3", message, "the name first"},
		{`{{ptr "flaot32" "global"}}`, "t:1:3", "is not a type", "did you mean float32?"},
	})
}

func TestStrayCharacters(t *testing.T) {
	check(t, []mistake{
		{"\n{{type\u00a0.T}}", "t:2:7", "a no-break space (U+00A0)", "a plain space"},
		{"{{\u00a0.T}}", "t:1:3", "a no-break space", "a plain space"},
		{"{{seq 3\u202f}}", "t:1:8", "a no-break space", "a plain space"},
		{"{{/* a */\u00a0-}}", "t:1:10", "a no-break space", "a plain space"},
		{"{{.T\u3000}}", "t:1:5", "a special space (U+3000)", "a plain space"},
		{"{{.T\u200b}}", "t:1:5", "an invisible character (U+200B)", "delete it"},
		{"{{type \u201cf32\u201d}}", "t:1:8", "a typographic quote", `a plain "`},
		{"{{add 1 \u22122}}", "t:1:9", "a typographic dash", "a plain -"},
		{"\u00a0{{/*\u00a0*/}}{{tyep \"\u00a0\"}}", "t:1", `"tyep" not defined`, "did you mean type?"},
	})
}

func TestVariantsThatAreNotSpread(t *testing.T) {
	variants := must.Get(tmpl.Variants(map[string][]any{"T": {"float32"}}))
	if _, err := must.Get(tmpl.Parse("t", "{{.T}}")).Module(variants); err == nil || !strings.Contains(err.Error(), "Module(variants...)") {
		t.Errorf("the error is %v", err)
	}
}
