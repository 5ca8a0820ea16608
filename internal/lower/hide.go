package lower

import (
	"strconv"
	"strings"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// hide passes a scalar or each lane of a vector through a move, which no optimiser sees through
// and ptxas removes. Unlike freeze, it can be merged, hoisted and deleted.
func (f *function) hide(x value.Value) value.Value {
	t := ll.TypeOf(x)
	if types.IsVector(t) {
		return f.build(t, func(i int) value.Value { return f.hide(f.member(x, i)) })
	}
	if tooWide(t) {
		return f.binary(ll.Xor, x, f.convert(f.hide(ll.Const(types.I64, 0)), t, false))
	}
	bits := ll.Bits(registerFor(t))
	return f.reinterpret(f.builtin("move.i"+strconv.Itoa(bits), f.reinterpret(x, ll.Int(bits))), t)
}

// isHidden reports whether x is a result of hide.
func isHidden(x value.Value) bool {
	if cast, ok := ll.AsCast(x); ok {
		return isHidden(*cast.From)
	}
	switch x := x.(type) {
	case *llir.InstXor:
		return tooWide(ll.TypeOf(x)) && isHidden(x.Y)
	case *llir.InstInsertElement:
		return isHidden(x.Elem) && (ll.IsUndef(x.X) || isHidden(x.X))
	case *llir.InstInsertValue:
		return isHidden(x.Elem)
	case *llir.InstCall:
		return strings.HasPrefix(ll.RawName(x.Callee), "llvm.nvvm.move.")
	}
	return false
}

// largestFrozen bounds the code for one freeze. A larger value lives in memory,
// where no optimiser makes use of its being undefined.
const largestFrozen = 1024

// freeze passes x through empty assembly, which no optimiser sees through and
// which costs nothing after ptxas.
func (f *function) freeze(x value.Value) value.Value {
	t := ll.TypeOf(x)
	switch x.(type) {
	case *constant.Undef:
		return ll.Zero(t)
	case *constant.Int, *constant.Float, *constant.Null, *constant.ZeroInitializer, *ll.RawFloat:
		return x
	}
	if f.checker.Of(t).Size > largestFrozen {
		return x
	}
	if ll.IsAggregate(t) || types.IsVector(t) {
		return f.build(t, func(i int) value.Value { return f.freeze(f.member(x, i)) })
	}
	if ll.Bits(t) > 64 {
		high := f.convert(f.immediate(ll.LShr, x, 64), ll.Int(ll.Bits(t)-64), false)
		low := f.freeze(f.convert(x, types.I64, false))
		return f.binary(ll.Or, f.immediate(ll.Shl, f.convert(f.freeze(high), t, false), 64), f.convert(low, t, false))
	}
	register := registerFor(t)
	return f.reinterpret(f.asm(asm{constraints: "=" + letterFor(register) + ",0", result: register, pure: true}, f.reinterpret(x, register)), t)
}

func isLiteral(v value.Value) bool {
	_, fixed := v.(constant.Constant)
	return fixed && !ll.HoldsAddress(v)
}
