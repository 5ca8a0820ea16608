package lower

import (
	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/value"
)

// hideComparand keeps the optimiser from comparing two NaNs that it could compute.
func (f *function) hideComparand(inst llir.Instruction) (value.Value, bool) {
	if i := inst.(*llir.InstFCmp); mayFoldNaN(i) {
		return f.withHiddenOperand(i), true
	}
	return nil, false
}

func (f *function) withHiddenOperand(i *llir.InstFCmp) value.Value {
	if isLiteral(i.X) {
		i.Y = f.hide(i.Y)
	} else {
		i.X = f.hide(i.X)
	}
	return f.add(i)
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
