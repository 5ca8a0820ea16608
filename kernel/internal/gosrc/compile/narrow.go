package compile

import (
	"strings"

	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel/internal/gosrc/mono"
)

// packedForms has the vector that each format of gpu.Packed is the bits of.
var packedForms = map[string]ir.Type{"F16x2": ir.Vector(2, ir.F16), "BF16x2": ir.Vector(2, ir.BF16)}

var (
	packedOperators = map[string]func(b *ir.Builder, x, y ir.Value, flags ...ir.Flag) ir.Value{
		"Packed.Add": (*ir.Builder).Add, "Packed.Sub": (*ir.Builder).Sub, "Packed.Mul": (*ir.Builder).Mul, "Packed.Div": (*ir.Builder).Div,
	}
	packedIntrinsics = map[string]string{"Packed.FMA": "fma", "Packed.Min": "minnum", "Packed.Max": "maxnum"}
)

// narrowPrimitive compiles the operations on numbers of 8 and 16 bits.
func (f *function) narrowPrimitive(c primitiveCall) ([]value, bool) {
	b, args := f.b, c.args
	if op, name := packedOperators[c.name], packedIntrinsics[c.name]; op != nil || name != "" {
		operands := make([]ir.Value, len(args))
		for i, x := range args {
			operands[i] = b.Bitcast(x.v, ir.Vector(2, c.types[0].IR()))
		}
		if op != nil {
			return c.result(b.Bitcast(op(b, operands[0], operands[1]), ir.I32))
		}
		return c.result(b.Bitcast(b.Intrinsic(name, operands...), ir.I32))
	}
	switch c.name {
	case "ToF16", "ToBF16", "F16.Float32", "BF16.Float32":
		return c.result(b.Convert(args[0].v, c.results[0].typ.IR()))
	case "PackF32":
		return c.result(b.Bitcast(b.Convert(b.Compose(ir.Vector(2, ir.F32), args[0].v, args[1].v), packedForms[c.types[0].Format]), ir.I32))
	case "narrow":
		return c.result(b.Intrinsic("ff.to."+strings.ToLower(c.types[0].Format)+"x2.rn", args[1].v, args[0].v))
	case "widen":
		return c.result(b.Bitcast(b.Intrinsic(strings.ToLower(c.types[0].Format)+"x2.to.f16x2.rn", args[0].v), ir.I32))
	case "Dot4":
		name, words := "idp4a", make([]ir.Value, 2)
		for i, x := range args[:2] {
			if x.typ.Elem.Kind == mono.Half {
				f.refuseHalf()
			}
			name, words[i] = name+map[bool]string{true: ".s", false: ".u"}[x.typ.Elem.Signed], i32(0)
			for j, element := range f.elements(x) {
				words[i] = b.Or(words[i], b.Shl(b.UConvert(element, ir.I32), i32(8*j)))
			}
		}
		return c.result(b.Intrinsic(name, words[0], words[1], args[2].v))
	}
	return nil, false
}
