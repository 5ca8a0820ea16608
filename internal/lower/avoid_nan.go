package lower

import (
	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/value"
)

// hideComparand keeps the optimiser from comparing two NaNs that it could compute.
func (f *function) hideComparand(inst llir.Instruction) (value.Value, bool) {
	i := inst.(*llir.InstFCmp)
	switch {
	case !mayFoldNaN(i):
		return nil, false
	case isLiteral(i.X):
		i.Y = f.hide(i.Y)
	default:
		i.X = f.hide(i.X)
	}
	return f.add(i), true
}

// mayFoldNaN reports whether a comparison would be wrong if two NaNs were taken for equal.
func mayFoldNaN(i *llir.InstFCmp) bool {
	if isHidden(i.X) || isHidden(i.Y) {
		return false
	}
	switch i.Pred {
	case enum.FPredORD, enum.FPredUNO: // two tests against a constant can be merged into one
		return !isLiteral(i.X) || !isLiteral(i.Y)
	case enum.FPredOEQ, enum.FPredOLE, enum.FPredOGE, enum.FPredUNE, enum.FPredULT, enum.FPredUGT:
		return !isLiteral(i.X) && !isLiteral(i.Y)
	}
	return false // a NaN gives what equal numbers give
}
