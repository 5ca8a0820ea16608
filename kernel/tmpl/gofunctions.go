package tmpl

import (
	"fmt"
	"go/token"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"text/template"

	"github.com/gonvvm/gonvvm/internal/base/floatbits"
	"github.com/gonvvm/gonvvm/internal/base/suggest"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// goFunctions replace those that write IR, in a template of Go source.
func goFunctions(r *rendering) template.FuncMap {
	measure := func(of func(any) (int, error)) func(any) (int, error) {
		return func(v any) (int, error) {
			t, err := goTypeOf(v)
			if err != nil {
				return 0, err
			}
			return of(t)
		}
	}
	all := template.FuncMap{
		"symbol": identifier,
		"kernel": func(first any, rest ...any) string { return "//gonvvm:kernel\nfunc " + identifier(first, rest...) },
		"fresh": func(parts ...any) string {
			r.names++
			if len(parts) == 0 {
				parts = []any{"t"}
			}
			return identifier(parts[0], parts[1:]...) + "__" + strconv.Itoa(r.names)
		},
		"type": goTypeOf, "lit": goLiteral, "sizeof": measure(sizeOf), "alignof": measure(alignOf),
		"quote": func(v any) string { return strconv.Quote(fmt.Sprint(v)) },
	}
	for name, instead := range map[string]string{
		"vector": "an array, such as [4]float32", "ptr": "a slice or a pointer", "space": "a slice, or gpu.Shared",
		"op": "Go's operator", "intrinsic": "a function of package gpu or math",
	} {
		all[name] = func(...any) (string, error) { return "", refuse("in Go, write "+instead, "it writes IR") }
	}
	return all
}

// identifier makes one name of parts that both Go and PTX can hold.
func identifier(first any, rest ...any) string {
	name := strings.ReplaceAll(join(append([]any{first}, rest...)), "$", "_")
	if !token.IsIdentifier(name) {
		return name + "_" // it is a keyword
	}
	return name
}

// goSpellings gives the source's name for each that differs from it.
func goSpellings() map[string]string {
	return map[string]string{
		"i1": "bool", "i8": "int8", "i16": "int16", "i32": "int32", "i64": "int64", "u8": "uint8", "u16": "uint16", "u32": "uint32", "u64": "uint64",
		"f32": "float32", "float": "float32", "f64": "float64", "double": "float64",
		"f16": "gpu.F16", "half": "gpu.F16", "float16": "gpu.F16", "bf16": "gpu.BF16", "bfloat": "gpu.BF16", "bfloat16": "gpu.BF16",
	}
}

// goTypeOf is typeOf for numbers, bools and arrays of them, spelled as in Go.
func goTypeOf(v any) (dataType, error) {
	if t, ok := v.(dataType); ok {
		return t, nil
	}
	name := fmt.Sprint(v)
	element := name[strings.LastIndexByte(name, ']')+1:]
	lengths, spelled := strings.TrimSuffix(name, element), element
	if other, ok := goSpellings()[element]; ok {
		spelled = other
	}
	held := map[string]string{"gpu.F16": "float16", "gpu.BF16": "bfloat16", "complex64": "[2]float32", "complex128": "[2]float64"}[spelled]
	if _, known := goTypes()[spelled]; known {
		held = spelled
	}
	t, err := typeOf(lengths + held)
	if held == "" || err != nil || strings.Trim(lengths, "[]0123456789") != "" {
		hint := "use a number type, bool, or an array of them; write any other type as it is, as in {{.T}}"
		return t, refuse(suggest.Hint(name, slices.Values(slices.Sorted(maps.Keys(goTypes()))), hint), "%.60q is not a type", name)
	}
	t.name, t.text = name, lengths+spelled
	return t, nil
}

// goLiteral returns a typed constant. NaN, the infinities and minus zero are no constants
// in Go, so they come from package math.
func goLiteral(of, v any) (string, error) {
	t, err := goTypeOf(of)
	if err != nil && isType(v) {
		return "", swapped("the type", "lit T 1")
	}
	if err != nil {
		return "", err
	}
	text := ""
	switch {
	case ll.IsBool(t.typ) && reflect.TypeOf(v) == reflect.TypeFor[bool]():
		return fmt.Sprint(v), nil
	case ll.IsBool(t.typ):
		err = refuse("pass true or false", "%.40q is not a bool", fmt.Sprint(v))
	case ll.IsFloat(t.typ):
		var bits uint64
		bits, err = floatBits(t.typ, v)
		text = goFloat(ll.FormatOf(t.typ), bits)
	case ll.IsInt(t.typ):
		t.name = t.text // which has a sign
		if _, err = intLiteral(t, v); err == nil {
			n, _ := integer(v)
			text = n.String()
		}
	default:
		err = refuse("write the members one by one", "%s has no literal", t.name)
	}
	return t.text + "(" + text + ")", err
}

func goFloat(format ll.Format, bits uint64) string {
	switch x := format.Value(bits); {
	case format != floatbits.Single && format != floatbits.Double: // package gpu holds these as their bits
		return fmt.Sprintf("%#04x", bits)
	case math.IsNaN(x):
		return "math.NaN()"
	case math.IsInf(x, 0):
		return fmt.Sprintf("math.Inf(%v)", math.Copysign(1, x))
	case x == 0 && math.Signbit(x):
		return "math.Copysign(0, -1)"
	case format == floatbits.Single:
		return strconv.FormatFloat(x, 'g', -1, 32)
	default:
		return strconv.FormatFloat(x, 'g', -1, 64)
	}
}
