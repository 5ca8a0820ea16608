package runarg

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/big"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/internal/base/floatbits"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
	"github.com/gonvvm/gonvvm/internal/ptx"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx"
)

// Value is an argument that is ready for a launch.
type Value struct {
	// Launch is what device.Kernel.Launch takes.
	Launch any

	form    form // never fileForm
	text    string
	buffer  buffer
	members []Value
}

// binder puts the arguments of one launch on a device.
type binder struct {
	dev  *device.Device
	room int // bytes that no buffer has taken
}

// Bind checks each argument against its parameter, reads the files and fills the
// buffers, which last until dev is closed.
func Bind(dev *device.Device, k *nvptx.Kernel, specs []Spec) ([]Value, error) {
	if len(specs) != len(k.Params) {
		params := make([]string, len(k.Params))
		for i, p := range k.Params {
			params[i] = strings.TrimSpace(p.Name + " " + typeName(&p.Type))
		}
		return nil, errors.Errorf("kernel %s(%s) takes one --arg for each parameter: %d, not %d",
			k.Name, strings.Join(params, ", "), len(params), len(specs))
	}
	b, values := binder{dev, dev.Info().Memory}, make([]Value, len(specs))
	for i, s := range specs {
		var err error
		if p := &k.Params[i]; p.Stride != 0 {
			values[i], err = b.bindPointer(s, &p.Type, p.Stride)
		} else {
			values[i], err = b.bind(s, &p.Type)
		}
		if err != nil {
			return nil, errors.WithMessagef(err, "kernel %s: --arg %d, for %s", k.Name, i+1, Label(k, i))
		}
	}
	return values, nil
}

// Label returns the name of parameter i, or its number if it has none.
func Label(k *nvptx.Kernel, i int) string {
	if name := k.Params[i].Name; strings.Trim(name, "0123456789") != "" {
		return name
	}
	return fmt.Sprint("parameter ", i+1)
}

func (b *binder) bind(s Spec, t *nvptx.Type) (Value, error) {
	t = asGiven(s, t)
	number, isNumber := numberTypeOf(t)
	switch {
	case ll.IsTensorMapName(t.Name):
		return Value{}, errors.New("a tensor map cannot be given on the command line; launch the kernel from Go")
	case isNumber && s.form == numberForm:
		return bindNumber(s.text, number)
	case isNumber && s.form == fileForm:
		return b.bindNumberInFile(s.text, number)
	case isNumber:
		return Value{}, errors.Errorf("%s takes a number, not %v", number.name, s.form)
	case t.Kind == ir.PointerKind:
		return b.bindPointer(s, t, 0)
	case ll.StrideInName(t.Name) != 0 && len(t.Fields) > 0:
		return b.bindPointer(s, &t.Fields[0].Type, ll.StrideInName(t.Name))
	case t.Kind == ir.ArrayKind && ptx.IsInteger(t.Elem.Name):
		return b.bindBytes(s, t)
	}
	return b.bindList(s, t)
}

// asGiven returns the type that s gives to a parameter which only PTX has declared. It returns any other t itself.
func asGiven(s Spec, t *nvptx.Type) *nvptx.Type {
	isWord := t.Kind == ir.IntKind && ptx.IsInteger(t.Name)
	_, whole := new(big.Int).SetString(s.text, 0)
	switch {
	case isWord && t.Size == 8 && s.form != numberForm:
		return &nvptx.Type{Kind: ir.PointerKind}
	case isWord && t.Name[0] == 'b' && t.Size > 1 && s.form == numberForm && !whole:
		return &nvptx.Type{Kind: ir.FloatKind, Name: map[int]string{2: "half", 4: "float", 8: "double"}[t.Size]}
	case isWord:
		return &nvptx.Type{Kind: ir.IntKind, Name: fmt.Sprint("i", 8*t.Size)}
	}
	return t
}

// numberTypeOf returns t if it is an integer or a float.
func numberTypeOf(t *nvptx.Type) (n numberType, ok bool) {
	switch {
	case t.Kind == ir.FloatKind:
		return elementType(map[string]string{"half": "f16", "bfloat": "bf16", "float": "f32", "double": "f64"}[t.Name])
	case t.Kind != ir.IntKind:
		return n, false
	case t.Name == "i1":
		return elementType("bool")
	}
	bits, err := strconv.Atoi(strings.TrimPrefix(t.Name, "i"))
	n = numberType{name: t.Name, class: signless, bits: bits}
	if t.Signed {
		n.class = signed
	} else if t.Unsigned {
		n.name, n.class = fmt.Sprint("u", bits), unsigned
	}
	return n, err == nil
}

// typeName is in the words of the command line where it has them.
func typeName(t *nvptx.Type) string {
	if n, ok := numberTypeOf(t); ok {
		return n.name
	}
	switch {
	case t.Kind != ir.PointerKind:
		return t.Name
	case t.Elem == nil:
		return "pointer"
	}
	return typeName(t.Elem) + "[]"
}

func bindNumber(text string, t numberType) (Value, error) {
	data, err := t.encode(text)
	if err != nil {
		return Value{}, err
	}
	v, bits := Value{form: numberForm}, word(data)
	if t.class == signless { // only the text tells -1 from 0xff
		x, _ := exact(text)
		v.text = x.RatString()
	} else {
		v.text = t.text(data)
	}
	switch {
	case t.class == boolean:
		v.Launch = bits != 0
	case t.format == floatbits.Double:
		v.Launch = math.Float64frombits(bits)
	case t.format == floatbits.Single:
		v.Launch = math.Float32frombits(uint32(bits))
	case t.class == floating:
		v.Launch = uint16(bits)
	case t.class == signed:
		v.Launch = int(bits<<(64-t.bits)) >> (64 - t.bits)
	case t.bits == 32 && t.class == signless:
		v.Launch = uint32(bits)
	case t.bits <= 64:
		v.Launch = uint(bits)
	default:
		data = slices.Concat(data, make([]byte, 16))
		v.Launch = [2]uint64{bits, binary.LittleEndian.Uint64(data[8:])}
	}
	return v, nil
}

// bindBytes is for a parameter of which PTX tells only the size. Its members are laid out as in C.
func (b *binder) bindBytes(s Spec, t *nvptx.Type) (Value, error) {
	if s.form != listForm {
		return Value{}, errors.Errorf("%s takes members of %d bytes in all, in quoted braces: numbers of 32 bits and buffers, as in '{1,2.5,f32[8]}'", t.Name, t.Size)
	}
	given := &nvptx.Type{Kind: ir.StructKind}
	for _, member := range s.members {
		size := map[bool]int{true: 4, false: 8}[member.form == numberForm]
		given.Fields = append(given.Fields, nvptx.Field{Type: nvptx.Type{Kind: ir.IntKind, Name: fmt.Sprint("b", 8*size), Size: size}})
	}
	return b.bindList(s, given)
}

// bindList makes a Go struct of the members, which also passes for a vector or array.
func (b *binder) bindList(s Spec, t *nvptx.Type) (Value, error) {
	n := max(t.Len, len(t.Fields))
	if s.form != listForm {
		return Value{}, errors.Errorf("%s takes its %d members in quoted braces, as in '{1,2}', not %v", t.Name, n, s.form)
	}
	if len(s.members) != n {
		return Value{}, errors.Errorf("%s has %d members, not %d", t.Name, n, len(s.members))
	}
	v, fields := Value{form: listForm, members: make([]Value, n)}, make([]reflect.StructField, n)
	for i, member := range s.members {
		typ := t.Elem
		if t.Kind == ir.StructKind {
			typ = &t.Fields[i].Type
		}
		var err error
		if v.members[i], err = b.bind(member, typ); err != nil {
			return Value{}, errors.WithMessagef(err, "member %d", i+1)
		}
		fields[i] = reflect.StructField{Name: fmt.Sprint("Member", i+1), Type: reflect.TypeOf(v.members[i].Launch)}
	}
	launch := reflect.New(reflect.StructOf(fields)).Elem()
	for i, member := range v.members {
		launch.Field(i).Set(reflect.ValueOf(member.Launch))
	}
	v.Launch = launch.Interface()
	return v, nil
}
