package tmpl

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/llir/llvm/ir/types"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/internal/base/suggest"
	"github.com/gonvvm/gonvvm/internal/check/typecheck"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
	"github.com/gonvvm/gonvvm/internal/llvm/parser"
	"github.com/gonvvm/gonvvm/intrinsics"
)

// dataType is a type of the IR that remembers its Go name and sign.
type dataType struct {
	name, text string
	typ        types.Type
	unsigned   bool
}

func (t dataType) String() string { return t.text }

// goTypes gives LLVM's name for each of Go's, and for the short ones that GPU code favours.
var goTypes = sync.OnceValue(func() map[string]string {
	return map[string]string{
		"bool": "i1", "int8": "i8", "int16": "i16", "int32": "i32", "int64": "i64", "int": "i64", "rune": "i32",
		"uint8": "i8", "uint16": "i16", "uint32": "i32", "uint64": "i64", "uint": "i64", "uintptr": "i64", "byte": "i8",
		"float16": "half", "bfloat16": "bfloat", "float32": "float", "float64": "double",
		"u8": "i8", "u16": "i16", "u32": "i32", "u64": "i64", "f16": "half", "bf16": "bfloat", "f32": "float", "f64": "double",
	}
})

func typeOf(v any) (dataType, error) {
	if t, ok := v.(dataType); ok {
		return t, nil
	}
	name := fmt.Sprint(v) // an ir.Type and a reflect.Type print as their names
	t := dataType{name: name, text: name}
	element := name[strings.LastIndexByte(name, ']')+1:]
	if scalar, ok := goTypes()[element]; ok {
		lengths := strings.TrimSuffix(name, element)
		t.text = strings.ReplaceAll(lengths, "]", " x ") + scalar + strings.Repeat("]", strings.Count(lengths, "]"))
		t.unsigned = element[0] == 'u' || element == "byte" || element == "bool"
	}
	if t, err := t.parsed(""); err == nil { // a hint costs more than the type
		return t, nil
	}
	return t.parsed(suggest.Hint(name, slices.Values(slices.Sorted(maps.Keys(goTypes()))), "use a Go name such as float32, or LLVM's syntax"))
}

func isType(v any) bool {
	_, err := typeOf(v)
	return err == nil
}

// swapped refuses operands that are in the wrong order.
func swapped(first, form string) error {
	return refuse("write "+first+" first: "+form, "the operands are swapped")
}

// parsed checks the text, and spells it again so that nothing but a type is written.
func (t dataType) parsed(hint string) (dataType, error) {
	var ok bool
	if t.typ, ok = parser.Type(t.text); !ok {
		return t, refuse(hint, "%.60q is not a type", t.name)
	}
	t.text = string(ll.Speller{Opaque: strings.Contains(t.text, "ptr")}.Append(nil, t.typ))
	return t, nil
}

func vector(lanes, elem any) (dataType, error) {
	t, err := typeOf(elem)
	n, errLanes := smallIntegers(lanes)
	if errLanes != nil && isType(lanes) && err != nil {
		return t, swapped("the number of lanes", "vector 4 T")
	}
	if err != nil || errLanes != nil {
		return t, cmp.Or(err, errLanes)
	}
	t.name, t.text = fmt.Sprintf("%sx%d", t.name, n[0]), fmt.Sprintf("<%d x %s>", n[0], t.text)
	return t.parsed(fmt.Sprintf("a vector has 1 to %d numbers or pointers", typecheck.MaxLanes))
}

func spaceNamed(v any) (addrspace.Space, error) {
	var names []string
	for s := range addrspace.Param + 1 {
		if !s.Valid() {
			continue
		}
		if name := fmt.Sprint(v); name == s.String() || name == strconv.Itoa(int(s)) {
			return s, nil
		}
		names = append(names, s.String())
	}
	return 0, refuse("use one of "+strings.Join(names, ", "), "%.40q is not an address space", fmt.Sprint(v))
}

func space(name any) (string, error) {
	s, err := spaceNamed(name)
	return fmt.Sprintf("addrspace(%d)", s), err
}

func pointer(first any, rest ...any) (dataType, error) {
	if len(rest) > 1 {
		return dataType{}, refuse(`write ptr T "global", or ptr "global"`, "there are too many operands")
	}
	if len(rest) == 0 {
		s, err := spaceNamed(first)
		t := ll.Pointer(types.I8, s)
		return dataType{"ptr", string(ll.Speller{Opaque: true}.Append(nil, t)), t, true}, err
	}
	elem, err := typeOf(first)
	s, errSpace := spaceNamed(rest[0])
	if err != nil && errSpace != nil {
		if s, errFirst := spaceNamed(first); errFirst == nil {
			return elem, swapped("the type", fmt.Sprintf("ptr T %q", s))
		}
	}
	if err != nil || errSpace != nil {
		return elem, cmp.Or(err, errSpace)
	}
	t := ll.Pointer(elem.typ, s)
	return dataType{elem.name + "_ptr", string(ll.Speller{Opaque: strings.Contains(elem.text, "ptr")}.Append(nil, t)), t, true}, nil
}

func sizeOf(v any) (int, error) {
	t, err := typeOf(v)
	return ll.LayoutOf(t.typ).Size, err
}

func alignOf(v any) (int, error) {
	t, err := typeOf(v)
	return ll.LayoutOf(t.typ).Align, err
}

func literal(of, v any) (string, error) {
	t, err := typeOf(of)
	if err != nil && isType(v) {
		return "", swapped("the type", "lit T 1")
	}
	if err != nil {
		return "", err
	}
	scalar, text := ll.Scalar(t.typ), ""
	switch {
	case ll.IsFloat(scalar):
		var bits uint64
		bits, err = floatBits(scalar, v)
		text = ll.HexFloat(scalar, bits)
	case ll.IsBool(scalar) && reflect.TypeOf(v) == reflect.TypeFor[bool]():
		text = fmt.Sprint(v)
	case ll.IsInt(scalar):
		text, err = intLiteral(t, v)
	default:
		err = refuse("use zeroinitializer, or write the members one by one", "%s has no literal", t.name)
	}
	if types.IsVector(t.typ) {
		text = fmt.Sprintf("splat (%s %s)", ll.TypeString(scalar), text)
	}
	return text, err
}

func intLiteral(t dataType, v any) (string, error) {
	n, err := integer(v)
	if err != nil {
		return "", err
	}
	bits := ll.Bits(ll.Scalar(t.typ))
	signed := (strings.Contains(t.name, "int") || t.name == "rune") && !t.unsigned // LLVM's own names have no sign
	if !ll.Fits(n, bits) || t.unsigned && n.Sign() < 0 || signed && ll.Wrap(n, bits).Cmp(n) != 0 {
		return "", refuse("use a wider type", "%v is not a value of %s", n, t.name)
	}
	return ll.Wrap(n, bits).String(), nil
}

// floatBits returns the value of t that is nearest to v.
func floatBits(t types.Type, v any) (uint64, error) {
	var x float64
	var err error
	switch given := reflect.ValueOf(v); {
	case given.CanFloat():
		x = given.Float()
	case ll.Bits(t) == 32: // straight there, so that it is rounded once
		x, err = strconv.ParseFloat(fmt.Sprint(v), 32)
	default:
		x, err = strconv.ParseFloat(fmt.Sprint(v), 64)
	}
	format := ll.FormatOf(t)
	if err != nil || !math.IsInf(x, 0) && math.IsInf(format.Value(format.Round(x)), 0) {
		return 0, refuse(`pass a number in the type's range, "inf" or "nan"`, "%.40q is not a value of %s", fmt.Sprint(v), ll.TypeString(t))
	}
	return format.Round(x), nil
}

func operation(named, of any) (string, error) {
	name := fmt.Sprint(named)
	t, err := typeOf(of)
	if err != nil && isType(named) {
		return "", swapped("the operation", `op "add" T`)
	}
	if err != nil {
		return "", err
	}
	table := map[string][3]string{ // for signed, unsigned and floating-point operands
		"add": {"add", "add", "fadd"}, "sub": {"sub", "sub", "fsub"}, "mul": {"mul", "mul", "fmul"},
		"div": {"sdiv", "udiv", "fdiv"}, "rem": {"srem", "urem", "frem"}, "shr": {"ashr", "lshr", ""},
		"eq": {"icmp eq", "icmp eq", "fcmp oeq"}, "ne": {"icmp ne", "icmp ne", "fcmp une"},
		"lt": {"icmp slt", "icmp ult", "fcmp olt"}, "le": {"icmp sle", "icmp ule", "fcmp ole"},
		"gt": {"icmp sgt", "icmp ugt", "fcmp ogt"}, "ge": {"icmp sge", "icmp uge", "fcmp oge"},
	}
	opcode := table[name][0]
	if ll.IsFloat(t.typ) {
		opcode = table[name][2]
	} else if t.unsigned {
		opcode = table[name][1]
	}
	if opcode == "" {
		return "", refuse("the operations are "+strings.Join(slices.Sorted(maps.Keys(table)), ", "), "%s has no operation %.40q", t.name, name)
	}
	return opcode, nil
}

func intrinsic(name any, args ...any) (string, error) {
	in, diag := new(typecheck.Checker).Lookup(fmt.Sprint(name))
	if diag != nil && len(args) > 0 && isType(name) {
		return "", swapped("the name", `intrinsic "fma" T a b c`)
	}
	if diag != nil {
		return "", refuse(diag.Hint, "%s", diag.Message)
	}
	overloaded := len(slices.DeleteFunc(slices.Concat(in.Results, in.Params), func(o intrinsics.Operand) bool { return !o.Overloaded() }))
	hint := "its signature is " + in.Signature()
	if len(args) != overloaded+len(in.Params) {
		return "", refuse(hint, "%s takes %d types and then %d values, not %d operands", in.Name, overloaded, len(in.Params), len(args))
	}
	bound := make([]types.Type, overloaded)
	for i := range bound {
		t, err := typeOf(args[i])
		if bound[i] = t.typ; err != nil {
			return "", err
		}
	}
	o := typecheck.Instantiate(in, bound)
	if o == nil {
		return "", refuse(hint, "%s cannot take %v", in.Name, args[:overloaded])
	}
	speller := ll.Speller{Opaque: true} // ptr accepts a pointer to anything
	operands := make([]string, len(in.Params))
	for i, t := range o.Sig.Params {
		operands[i] = fmt.Sprintf("%s %v", speller.Append(nil, t), args[overloaded+i])
	}
	return fmt.Sprintf("call %s @%s(%s)", speller.Append(nil, o.Sig.RetType), o.Symbol(speller), strings.Join(operands, ", ")), nil
}
