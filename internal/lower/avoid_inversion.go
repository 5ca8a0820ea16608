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
	mask := f.convert(f.hide(ll.Const(types.I32, -1)), ll.Scalar(t), true)
	if lane := mask; types.IsVector(t) {
		mask = f.build(t, func(int) value.Value { return lane })
	}
	return f.binary(ll.Xor, f.operand(x), mask), true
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
