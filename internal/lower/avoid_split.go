package lower

import (
	"slices"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// The values of Hide.Splits. Each is tried if the one before has left a loop to be split.
const (
	splitsHidden = 1 + iota
	// SplitsBarred also stops the unrolling of loops.
	SplitsBarred
)

// hideSplitTest hides what a comparison could share with a loop's counter. It leaves the tests that end loops, which the unroller needs.
func (f *function) hideSplitTest(src llir.Instruction) (value.Value, bool) {
	i := src.(*llir.InstICmp)
	if f.Hide.Splits != splitsHidden || !types.IsInt(ll.TypeOf(i.X)) || ll.IsBool(ll.TypeOf(i.X)) || f.endsLoop(i) {
		return nil, false
	}
	hidden := func(x value.Value) value.Value {
		if x = f.operand(x); isLiteral(x) {
			return x
		}
		return f.hide(x)
	}
	return f.icmp(i.Pred, hidden(i.X), hidden(i.Y)), true
}

// endsLoop reports whether the current block is a loop's header or latch, and branches on cond.
func (f *function) endsLoop(cond value.Value) bool {
	g, b := f.graph, f.current
	branch, ok := g.Blocks[b].Term.(*llir.TermCondBr)
	return ok && branch.Cond == cond &&
		(slices.ContainsFunc(g.Preds[b], func(p int) bool { return g.Reachable(p) && g.Dominators().Dominates(b, p) }) ||
			slices.ContainsFunc(g.Succs[b], func(s int) bool { return g.Dominators().Dominates(s, b) }))
}

func (l *lowering) barSplits() {
	for _, f := range l.Funcs {
		if l.Hide.Splits == SplitsBarred && len(f.Blocks) > 0 {
			f.FuncAttrs = append(f.FuncAttrs, enum.FuncAttrMinSize)
		}
	}
}
