package wellformed

import (
	"math"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/metadata"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/flow"
	"github.com/gonvvm/gonvvm/internal/ll"
)

// place is where a value is defined or used.
type place struct{ block, index int32 }

type dominance struct {
	graph   *flow.Graph
	tree    *flow.Tree
	defined map[value.Value]place
}

// checkDominance checks that each operand is defined, in this function, on every
// path to its use. Unreachable blocks are exempt, as in LLVM; lowering drops them.
func (m *Module) checkDominance(f *llir.Func, g *flow.Graph) {
	size := len(f.Params)
	for _, b := range g.Blocks {
		size += len(b.Insts)
	}
	d := dominance{g, g.Dominators(), make(map[value.Value]place, size)}
	for _, p := range f.Params {
		d.defined[p] = place{0, -1}
	}
	for i, b := range g.Blocks {
		for j, inst := range b.Insts {
			if v, ok := inst.(value.Value); ok {
				n := len(d.defined)
				if d.defined[v] = (place{int32(i), int32(j)}); len(d.defined) == n {
					m.report(ll.Faultf(ll.RuleDominance, "one instruction stands in two places").Fix("make a new one for each").At(inst))
				}
			}
		}
	}
	var operands []*value.Value
	for _, i := range g.Order {
		use := place{int32(i), 0}
		for n := range ll.Nodes(g.Blocks[i]) {
			m.at = n
			operands = ll.Operands(operands[:0], n)
			for k, op := range operands {
				at := use
				if phi, ok := n.(*llir.InstPhi); ok { // it reads at the end of the predecessor
					pred, ok := g.Index(phi.Incs[k].Pred)
					if !ok || !g.Reachable(pred) {
						continue
					}
					at = place{int32(pred), math.MaxInt32}
				}
				if !m.report(d.check(ll.Bare(*op), at)) {
					break
				}
			}
			use.index++
		}
	}
}

func (d *dominance) check(v value.Value, use place) *ll.Fault {
	switch v.(type) {
	case nil:
		return ll.Faultf(ll.RuleTypes, "an operand is missing").Fix("set every operand of the llir instruction")
	case constant.Constant, *llir.InlineAsm, *metadata.Value:
		return nil
	}
	def, ok := d.defined[v]
	switch {
	case !ok:
		return ll.Faultf(ll.RuleDominance, "%s is not defined in this function", ll.Describe(v)).
			Fix("pass it as an argument, or add its instruction to a block")
	case def.block == use.block && def.index >= use.index:
		return ll.Faultf(ll.RuleDominance, "%s is used before it is defined", ll.Describe(v)).
			Fix("move the definition up, or carry it round the loop in a phi")
	case !d.graph.Reachable(int(def.block)) || !d.tree.Dominates(int(def.block), int(use.block)):
		return ll.Faultf(ll.RuleDominance, "%s is not defined on every path to this use", ll.Describe(v)).
			Fix("join the paths with a phi, or keep the value in a variable")
	}
	return nil
}
