package lower

import (
	"slices"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// hideInversion is for x^-1, -1^x and -1-x. Inlining can bring the result to a minimum from anywhere.
func (f *function) hideInversion(src llir.Instruction) (value.Value, bool) {
	b, _ := ll.AsBinary(src)
	ones, x := *b.X, *b.Y
	if b.Op == ll.Xor && isLiteral(x) {
		ones, x = x, ones
	}
	t := ll.TypeOf(x)
	if !isAllOnes(ones) || isLiteral(x) || ll.IsBool(t) || !slices.ContainsFunc(f.usersOf(ll.Result(src)), isNotBitwise) {
		return nil, false
	}
	return f.invertUnseen(f.operand(x)), true
}

func (f *function) invertUnseen(x value.Value) value.Value {
	switch t := ll.TypeOf(x); {
	case types.IsVector(t):
		return f.build(t, func(i int) value.Value { return f.invertUnseen(f.member(x, i)) })
	case ll.Bits(t) == 64: // ptxas can make an illegal instruction of an xor.b64 with -1
		return f.asm(asm{text: "not.b64 $0, $1;", constraints: "=l,l", result: types.I64, pure: true}, x)
	default:
		return f.binary(ll.Xor, x, f.convert(f.hide(ll.Const(types.I32, -1)), t, true))
	}
}

func isNotBitwise(n ll.Node) bool {
	switch n.(type) {
	case *llir.InstAnd, *llir.InstOr, *llir.InstXor:
		return false
	}
	return true
}

func isAllOnes(v value.Value) bool {
	if lanes, ok := v.(*constant.Vector); ok {
		return !slices.ContainsFunc(lanes.Elems, func(lane constant.Constant) bool { return !isAllOnes(lane) })
	}
	n, ok := ll.IntValue(v)
	return ok && n == -1
}
