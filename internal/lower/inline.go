package lower

import (
	"bytes"

	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/ll"
	"github.com/gonvvm/gonvvm/internal/portable"
	"github.com/gonvvm/gonvvm/intrinsics"
)

// respells reports whether sig has a type that is written as another, under which
// no reader would know the call.
func (f *function) respells(sig *types.FuncType) bool {
	var a, b [128]byte
	return !bytes.Equal(ll.Speller{Carriers: true, CarryHalf: f.Speller.CarryHalf}.Append(a[:0], sig), ll.Speller{}.Append(b[:0], sig))
}

// inline emits op as the text of one of its forms.
func (f *function) inline(op operation, text string) value.Value {
	a := asm{text: text, result: op.result, surveyed: true}
	switch {
	case op.Effects&(intrinsics.Reads|intrinsics.Writes) != 0:
		a.constraints = "~{memory}"
	case op.Effects&^intrinsics.PerThread == 0:
		a.pure, a.attrs = true, append(a.attrs, enum.FuncAttrReadNone)
	}
	if op.Effects&intrinsics.Convergent != 0 {
		a.attrs = append(a.attrs, enum.FuncAttrConvergent)
	}
	var inputs []value.Value
	for i, arg := range op.args {
		switch parts := portable.Registers(ll.TypeOf(arg)); {
		case op.Params[i].Constant:
		case len(parts) == 1:
			inputs = append(inputs, f.reinterpret(arg, parts[0]))
		case types.IsInt(ll.TypeOf(arg)):
			inputs = append(inputs, f.convert(arg, types.I64, false), f.convert(f.immediate(ll.LShr, arg, 64), types.I64, false))
		default:
			for lane := range parts {
				inputs = append(inputs, f.member(arg, lane))
			}
		}
	}
	if len(op.Results) != 1 || len(portable.Registers(op.result)) == 1 {
		return f.inferredAsm(a, inputs)
	}
	a.result = types.NewStruct(portable.Registers(op.result)...)
	lanes := f.inferredAsm(a, inputs)
	return f.build(op.result, func(i int) value.Value { return f.member(lanes, i) })
}
