package check

import (
	"slices"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/llvm/flow"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

func (m *checker) checkPhis(g *flow.Graph) {
	for i, b := range g.Blocks {
		leading := true
		for _, inst := range b.Insts {
			phi, ok := inst.(*llir.InstPhi)
			if leading = leading && ok; !ok {
				continue
			}
			if m.at = phi; leading {
				m.report(checkIncoming(g, i, phi))
			} else {
				m.report(ll.Errorf(ll.RulePhis, "a phi follows other instructions").Fix("move it to the start of its block"))
			}
		}
	}
}

// checkIncoming asks for one value from each predecessor. Where a block branches
// here twice, lowering repeats the value as LLVM wants.
func checkIncoming(g *flow.Graph, block int, phi *llir.InstPhi) *ll.Diagnostic {
	if len(g.Preds[block]) == 0 && (block == 0 || len(phi.Incs) > 0) {
		return ll.Errorf(ll.RulePhis, "a phi stands in a block that nothing branches to").Fix("use the value directly")
	}
	preds := g.Preds[block] // in order, so a block's first edge stands for it
	var few [4]value.Value
	given := append(few[:0], make([]value.Value, len(preds))...)
	for _, inc := range phi.Incs {
		p, inFunction := g.Index(inc.Pred)
		edge, isPred := slices.BinarySearch(preds, p)
		switch {
		case !inFunction || !isPred:
			return ll.Errorf(ll.RulePhis, "a phi has a value from %s, which does not branch to it", ll.Describe(inc.Pred)).
				Fix("name the block that holds the branch")
		case given[edge] != nil && !sameValue(given[edge], inc.X):
			return ll.Errorf(ll.RulePhis, "a phi has two values from %s", ll.Describe(inc.Pred)).Fix("keep one")
		}
		given[edge] = inc.X
	}
	for edge, p := range preds {
		if given[edge] == nil && (edge == 0 || preds[edge-1] != p) {
			return ll.Errorf(ll.RulePhis, "a phi has no value from %s", ll.Describe(g.Blocks[p])).Fix("add one for each block that branches here")
		}
	}
	return nil
}

func sameValue(a, b value.Value) bool {
	_, aConstant := a.(constant.Constant)
	_, bConstant := b.(constant.Constant)
	return a == b || aConstant && bConstant && a.Ident() == b.Ident()
}
