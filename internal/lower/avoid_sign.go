package lower

import (
	"slices"
	"strings"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// These rewrites hide the results whose sign an optimiser works out wrongly from those of the operands.

// The names of the entries that can become an fdiv, or a maxnum or minnum, begin with these.
var (
	quotientNames = []string{"llvm.nvvm.div.rn", "llvm.nvvm.rcp.rn", "__nv_fdiv_rn", "__nv_ddiv_rn", "__nv_frcp_rn", "__nv_drcp_rn", "__nv_powi"}
	extremeNames  = []string{"llvm.maxnum", "llvm.minnum", "llvm.maximumnum", "llvm.minimumnum", "llvm.nvvm.fmax.", "llvm.nvvm.fmin.", "__nv_fmax", "__nv_fmin"}
)

func (f *function) hideFloatQuotient(inst llir.Instruction) (value.Value, bool) {
	div := inst.(*llir.InstFDiv)
	bits, known := ll.FloatBits(div.Y)
	if known && bits != 1<<(ll.Bits(ll.TypeOf(div.Y))-1) {
		return nil, false
	}
	if src, ok := f.at.(*llir.InstFDiv); ok && ll.Equal(ll.TypeOf(src), ll.TypeOf(div.Y)) && f.isHiddenByUsers(src) {
		return nil, false
	}
	return f.hide(f.add(div)), true
}

// hideResultOf returns a rewrite for the entries on float or double whose names begin with one of prefixes.
func hideResultOf(prefixes []string) func(*function, operation) (value.Value, bool) {
	return func(f *function, op operation) (value.Value, bool) {
		if !ll.Equal(op.result, types.Float) && !ll.Equal(op.result, types.Double) ||
			!slices.ContainsFunc(prefixes, func(p string) bool { return strings.HasPrefix(op.Name, p) }) {
			return nil, false
		}
		src, ok := f.at.(*llir.InstCall)
		if ok && strings.HasPrefix(ll.RawName(src.Callee), op.Name) && ll.Equal(ll.TypeOf(src), op.result) && f.isHiddenByUsers(src) {
			return nil, false
		}
		result, _ := f.callEntry(op)
		return f.hide(result), true
	}
}

// isHiddenByUsers reports whether the source has passed v to hide, and to nothing else.
func (f *function) isHiddenByUsers(v value.Value) bool {
	return !slices.ContainsFunc(f.usersOf(v), func(user ll.Node) bool {
		switch user := user.(type) {
		case *llir.InstBitCast, *llir.InstExtractElement:
			return !f.isHiddenByUsers(user.(value.Value))
		case *llir.InstCall:
			return !isHidden(user)
		}
		return true
	})
}

// hideComparedZero keeps a select from choosing between the operands of a comparison, of which inlining may make one zero.
func (f *function) hideComparedZero(inst llir.Instruction) (value.Value, bool) {
	i := inst.(*llir.InstFCmp)
	isOther := func(x value.Value) bool {
		bits, known := ll.FloatBits(x)
		return known && bits&^ll.FormatOf(ll.TypeOf(x)).Sign() != 0
	}
	if isOther(i.X) || isOther(i.Y) {
		return nil, false
	}
	switch i.Pred {
	case enum.FPredOGT, enum.FPredUGT, enum.FPredOLE, enum.FPredULE:
		if isLiteral(i.Y) { // both zeros choose alike, and max(x, +0) is +0 for both
			return nil, false
		}
	case enum.FPredOLT, enum.FPredULT, enum.FPredOGE, enum.FPredUGE:
	default:
		return nil, false
	}
	if f.OrdersZero = true; !f.Hide.Zeros {
		return nil, false
	}
	return f.withHiddenOperand(i), true
}
