package lower

import (
	"math"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/llvm/ll"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// The GPU computes on two 16-bit floats in one instruction. These rewrites use that
// where the target has it.

// smallType returns PTX's name for a half or bfloat or for a pair of them, or "".
func smallType(t types.Type) string {
	name := "f16"
	switch {
	case !ll.IsFloat(t) || ll.Bits(ll.Scalar(t)) != 16:
		return ""
	case ll.IsBFloat(ll.Scalar(t)):
		name = "bf16"
	}
	return map[int]string{0: name, 2: name + "x2"}[ll.Lanes(t)]
}

func (f *function) packedArithmetic(inst llir.Instruction) (value.Value, bool) {
	b, _ := ll.AsBinary(inst)
	if !f.carried(ll.TypeOf(*b.X)) {
		return nil, false
	}
	result := f.smallBinary(b.Op, *b.X, *b.Y)
	return result, result != nil
}

// smallBinary adds, subtracts or multiplies carried floats, or returns nil. For bfloats sm_80 has
// only the fused multiply-add, which is exact with these operands.
func (f *function) smallBinary(op ll.BinaryOp, x, y value.Value) value.Value {
	t := ll.TypeOf(x)
	name := map[ll.BinaryOp]string{ll.FAdd: "add", ll.FSub: "sub", ll.FMul: "mul"}[op]
	half := !ll.IsBFloat(ll.Scalar(t))
	switch lanes := ll.Lanes(t); {
	case !f.Target.Has(target.SM53) || !half && !f.Target.Has(target.SM80):
		return nil
	case lanes > 2 && lanes%2 == 0:
		return f.perPair(op, x, y)
	case smallType(t) == "":
		return nil
	case half || f.Target.Has(target.SM90):
		return f.ptx(name+".rn."+smallType(t)+" $0, $1, $2;", t, x, y)
	case op == ll.FAdd:
		return f.builtin("fma", x, ll.Float(t, 1), y)
	case op == ll.FSub:
		return f.builtin("fma", y, ll.Float(t, -1), x)
	}
	return f.builtin("fma", x, y, ll.Float(t, math.Copysign(0, -1)))
}

// perPair applies op to two lanes at a time.
func (f *function) perPair(op ll.BinaryOp, x, y value.Value) value.Value {
	t := ll.TypeOf(x)
	pair := func(v value.Value, first int) value.Value {
		return f.build(types.NewVector(2, ll.Scalar(t)), func(i int) value.Value { return f.member(v, first+i) })
	}
	var result value.Value
	return f.build(t, func(i int) value.Value {
		if i%2 == 0 {
			result = f.binary(op, pair(x, i), pair(y, i))
		}
		return f.member(result, i%2)
	})
}

// packedIntrinsic lowers the generic intrinsics that are one instruction.
func (f *function) packedIntrinsic(op operation) (value.Value, bool) {
	t := op.result
	name := smallType(t)
	switch {
	case name == "":
	case op.Name == "llvm.fabs":
		return f.reinterpret(f.immediate(ll.And, f.bits(op.args[0]), 0x7fff7fff&(1<<ll.Bits(t)-1)), t), true
	case op.Name == "llvm.fma" || op.Name == "llvm.fmuladd":
		if f.Target.Has(target.SM80) || f.Target.Has(target.SM53) && !ll.IsBFloat(ll.Scalar(t)) {
			return f.ptx("fma.rn."+name+" $0, $1, $2, $3;", t, op.args...), true
		}
	case (op.Name == "llvm.minnum" || op.Name == "llvm.maxnum") && f.Target.Has(target.SM80):
		return f.ptx(op.Name[len("llvm."):][:3]+"."+name+" $0, $1, $2;", t, op.args...), true
	}
	return nil, false
}

// packedRounding rounds two floats to a pair.
func (f *function) packedRounding(inst llir.Instruction) (value.Value, bool) {
	x, t := inst.(*llir.InstFPTrunc).From, inst.(*llir.InstFPTrunc).To
	if ll.Lanes(t) != 2 || smallType(t) == "" || !ll.Equal(ll.Scalar(ll.TypeOf(x)), types.Float) || !f.Target.Has(target.SM80) {
		return nil, false
	}
	return f.ptx("cvt.rn."+smallType(t)+".f32 $0, $2, $1;", t, f.member(x, 0), f.member(x, 1)), true
}
