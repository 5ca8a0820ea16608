package tmpl_test

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel/tmpl"
	"github.com/gonvvm/gonvvm/nvptx"
	"github.com/gonvvm/gonvvm/verify"
)

func Example() {
	t, err := tmpl.Parse("fill.ll.tmpl", `
{{kernel "fill" .T}}({{ptr .T "global"}} %out) {
  %i = {{intrinsic "sreg.tid.x"}}
  %p = getelementptr {{type .T}}, {{ptr .T "global"}} %out, i32 %i
  store {{type .T}} {{lit .T 7}}, {{ptr .T "global"}} %p
  ret void
}`)
	if err != nil {
		fmt.Println(err)
		return
	}
	m, err := t.Module(map[string]string{"T": "float32"}, map[string]string{"T": "uint8"})
	if err != nil {
		fmt.Println(err)
		return
	}
	layout, _ := nvptx.Describe(m)
	for _, k := range layout.Kernels {
		fmt.Println(k.Name, k.Params[0].Type.Name)
	}
	// Output:
	// fill_float32 float addrspace(1)*
	// fill_uint8 i8 addrspace(1)*
}

func render(text string, data any) (string, error) {
	t, err := tmpl.Parse("t", text)
	if err != nil {
		return "", err
	}
	return t.Render(data)
}

func TestFunctions(t *testing.T) {
	data := map[string]any{
		"IR": ir.Pointer(ir.F16, addrspace.Shared), "Go": reflect.TypeFor[[2][3]uint16](), "Tenth": float32(0.1), "Inf": math.Inf(-1),
		"Hostile": "a\"\n@b = global i8 0",
	}
	for text, want := range map[string]string{
		`{{type "float32"}} {{type "uint8"}} {{type "int"}} {{type "bf16"}} {{type "{ i8,ptr }"}}`: "float i8 i64 bfloat { i8, ptr }",
		`{{type .IR}}; {{type .Go}}; {{vector 4 "float32"}}`:                                       "half addrspace(3)*; [2 x [3 x i16]]; <4 x float>",
		`{{ptr "float64" "global"}}; {{ptr "shared"}}; {{ptr "bool" 0}}; {{space "constant"}}`:     "double addrspace(1)*; ptr addrspace(3); i1*; addrspace(4)",
		`{{sizeof .Go}} {{alignof (vector 3 "int32")}}`:                                            "12 16",
		`{{lit "float32" 0.1}} {{lit "float32" .Tenth}} {{lit "float64" "0.1"}}`:                   "0x3FB99999A0000000 0x3FB99999A0000000 0x3FB999999999999A",
		`{{lit "float16" 1}} {{lit "bfloat16" -2}} {{lit "float32" .Inf}}`:                         "0xH3C00 0xRC000 0xFFF0000000000000",
		`{{lit "uint8" 255}} {{lit "int64" "-9223372036854775808"}} {{lit "bool" true}}`:           "-1 -9223372036854775808 true",
		`{{lit (vector 2 "int32") 3}}`:                                                             "splat (i32 3)",
		`{{op "div" "uint32"}} {{op "div" "int8"}} {{op "lt" (vector 2 "f32")}}`:                   "udiv sdiv fcmp olt",
		`{{fresh}} {{fresh "a b"}} {{fresh "a b"}}`:                                                "%t$1 %a_b$2 %a_b$3",
		`{{symbol "my.k" (type "float32") 16}} {{symbol .Hostile}} {{symbol 1}}`:                   "@my_k_float32_16 @a___b___global_i8_0 @_1",
		`{{seq 3}}{{seq 2 4}}{{seq 8 0 -4}}{{seq 0}}`:                                              "[0 1 2][2 3][8 4][]",
		`{{add 1 2 "3"}} {{sub 1 2}} {{mul 4 4.0}} {{div 7 2}} {{mod 7 2}}`:                        "6 -1 16 3 1",
		`{{intrinsic "fma" "float64" "%a" "%b" "%c"}}`:                                             "call double @llvm.fma.f64(double %a, double %b, double %c)",
		`{{intrinsic "shfl.sync.down.i32" -1 "%v" 1 31}}`:                                          "call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %v, i32 1, i32 31)",
		`{{define "x"}}{{.A}}{{end}}{{range list 1 2}}{{template "x" dict "A" .}}{{end}}`:          "12",
	} {
		if got, err := render(text, data); got != want || err != nil {
			t.Errorf("%s\ngot  %q, %v\nwant %q", text, got, err, want)
		}
	}
}

func TestTemplateErrors(t *testing.T) {
	for text, want := range map[string]string{
		"a\n  {{.Tile}}":                          "t:2:5: error: the data has no key \"Tile\" [template]\n\thint: add it to the data; on the command line, with --set Tile=...",
		"\n\n{{index . \"Tile\"}}":                "t:3:3: error: this action has no value",
		"\n{{type \"flaot32\"}}":                  "t:2:3: error: type: \"flaot32\" is not a type [template]\n\thint: did you mean float32?",
		"{{type \"i32 %x = add\"}}":               "is not a type",
		"\n{{tyep .T}}":                           "t:2: error: function \"tyep\" not defined [template]\n\thint: did you mean type?",
		"\n{{if .T}}":                             "t:2:1: error: {{if .T}} has no {{end}}",
		"{{lit \"int8\" 200}}":                    "200 is not a value of int8",
		"{{lit \"uint8\" -1}}":                    "-1 is not a value of uint8",
		"{{lit \"int32\" 1.5}}":                   "is not an integer",
		"{{lit \"float16\" 1e6}}":                 "is not a value of half",
		"{{ptr .T \"globl\"}}":                    "use one of generic, global",
		"{{op \"shr\" .T}}":                       "has no operation",
		"{{intrinsic \"sqrt\" \"%x\"}}":           "takes 1 types and then 1 values",
		"{{intrinsic \"sqrt\" \"int32\" \"%x\"}}": "cannot take [int32]",
		"{{intrinsic \"barier0\"}}":               "did you mean barrier0?",
		"{{seq 1000000000}}":                      "more than the limit",
		"{{div 1 0}}":                             "division by zero",
		"{{fail \"T must be \" 3}}":               "T must be 3",
		"{{include \"other\"}}":                   "t:1:11: error: cannot include",
		"{{include .T}}":                          "must be a string literal",
		"{{include \"t\"}}":                       "t includes itself",
		"\n{{range 1000000000000}}{{end}}":        "t:2:24: error: the template takes more than",
		strings.Repeat("{{if .T}}", 1_000_000):    "nested more than 128 deep",
	} {
		_, err := render(text, map[string]any{"T": "float32"})
		if d, ok := errors.AsType[ir.Diagnostic](err); !ok || !strings.Contains(d.Error(), want) {
			t.Errorf("%.60q:\ngot  %.300v\nwant %s", text, err, want)
		}
	}
}

var files = fstest.MapFS{
	"k/main.tmpl": {Data: []byte("\ufeff{{kernel \"k\" .T}}(ptr %p, i32 %n) {\r\n" + `{{- range $i := seq 3}}
  {{- /* unrolled */}}
  %x{{$i}} = add {{if eq $i $.Wrong}}i64{{else}}i32{{end}} %n, {{$i}}
{{- end}}
  {{include "../lib/tail.tmpl"}}
  ret void
}`)},
	"lib/tail.tmpl": {Data: []byte(`; stores the last
  store {{type .T}} %x2, ptr %p
  {{intrinsic .Last}}`)},
}

func TestErrorsPointIntoTheTemplate(t *testing.T) {
	template, err := tmpl.ParseFS(files, "k/main.tmpl")
	if err != nil {
		t.Fatal(err)
	}
	type data struct {
		T, Last string
		Wrong   int
	}
	for d, want := range map[data]string{
		{"int32", "barrier0", 1}:   "k/main.tmpl:4:60: error: %n is i32, but is used as i64 [types]\n\trendered: %x1 = add i64 %n, 1",
		{"float32", "barrier0", 9}: "lib/tail.tmpl:2:21: error: %x2 is i32, but is used as float [types]\n\trendered: store float %x2, ptr %p",
		{"int32", "cp.async.wait.all", 9}: "lib/tail.tmpl:3:5: error: llvm.nvvm.cp.async.wait.all needs sm_80, but the target is sm_75 [target]\n" +
			"\trendered: call void @llvm.nvvm.cp.async.wait.all()",
	} {
		m, err := template.Module(data{"uint32", "barrier0", 9}, d)
		if err == nil {
			found, _ := verify.Module(m, verify.Options{})
			err = found.Err()
		}
		if got, _, _ := strings.Cut(fmt.Sprint(err), "\n\thint"); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestVariantsShareOneModuleAcrossGoroutines(t *testing.T) {
	const text = `%cell = type { {{type .T}} }
@calls = addrspace(1) global i32 0
@rest = external addrspace(3) global [0 x {{type .T}}]
@tile = internal addrspace(3) global [{{.Tile}} x %cell] undef
declare void @llvm.nvvm.barrier0()
define ptx_kernel void {{if .Named}}{{symbol "k" .T .Tile}}{{else}}@k{{end}}() #0 {
  store [{{.Tile}} x %cell] zeroinitializer, [{{.Tile}} x %cell] addrspace(3)* @tile
  {{fresh}} = getelementptr [0 x {{type .T}}], [0 x {{type .T}}] addrspace(3)* @rest, i32 0, i32 1
  call void @llvm.nvvm.barrier0()
  store i32 1, i32 addrspace(1)* @calls
  ret void
}
attributes #0 = { "nvvm.reqntid"="{{.Tile}}" }`
	template, err := tmpl.Parse("v", text)
	if err != nil {
		t.Fatal(err)
	}
	build := func(named bool) (*ir.Module, error) {
		variants, err := tmpl.Variants(map[string][]any{"T": {"float32", "int8"}, "Tile": {16, 32}, "Named": {named}})
		if err != nil {
			return nil, err
		}
		return template.Module(variants...)
	}
	var wg sync.WaitGroup
	for range 4 {
		wg.Go(func() {
			m, err := build(true)
			var layout *nvptx.Interface
			if err == nil {
				layout, err = nvptx.Describe(m)
			}
			if err != nil {
				t.Error(err)
				return
			}
			got := []string{fmt.Sprint(len(layout.Variables), len(m.LLIR().Globals))}
			for _, k := range layout.Kernels {
				got = append(got, fmt.Sprint(k.Name, " ", k.Bounds.Block.X))
			}
			if diff := cmp.Diff([]string{"1 6", "k_float32_16 16", "k_float32_32 32", "k_int8_16 16", "k_int8_32 32"}, got); diff != "" {
				t.Error(diff)
			}
		})
	}
	wg.Wait()
	if _, err := build(false); err == nil || !strings.Contains(err.Error(), "v:6:68: error: an earlier variant also has @k") {
		t.Error(err)
	}
	if _, err := tmpl.Variants(map[string][]any{"T": {}}); err == nil {
		t.Error("a key with no values is accepted")
	}
}
