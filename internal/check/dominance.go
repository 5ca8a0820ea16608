package check

import (
	"math"
	"slices"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/metadata"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/base/fastmap"
	"github.com/gonvvm/gonvvm/internal/llvm/flow"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// place is where a value is defined or used.
type place struct{ block, index int32 }

type dominance struct {
	graph   *flow.Graph
	defined *fastmap.Objects[place]
}

// newDominance has the parameters defined.
func (m *checker) newDominance(f *llir.Func, g *flow.Graph) dominance {
	size := len(f.Params)
	for _, b := range g.Blocks {
		size += len(b.Insts)
	}
	d := dominance{g, &m.defined}
	d.defined.Clear()
	d.defined.Grow(size)
	m.members = slices.Grow(m.members, size/2) // about so many have a class
	for _, p := range f.Params {
		d.defined.Set(p, place{0, -1})
	}
	return d
}

// checkDominance checks that each operand is defined, in this function, on every
// path to its use. Unreachable blocks are exempt, as in LLVM; lowering drops them.
func (m *checker) checkDominance(f *llir.Func, g *flow.Graph) {
	d := m.newDominance(f, g)
	for i, b := range g.Blocks {
		for j, inst := range b.Insts {
			if !d.defined.Set(inst, place{int32(i), int32(j)}) && ll.HeadOf(inst).Ident != nil {
				m.report(ll.Errorf(ll.RuleDominance, "one instruction stands in two places").Fix("make a new one for each").At(inst))
			}
		}
	}
	for _, i := range g.Order {
		b := g.Blocks[i]
		for j, inst := range b.Insts {
			m.checkUses(&d, inst, place{int32(i), int32(j)})
		}
		m.checkUses(&d, b.Term, place{int32(i), int32(len(b.Insts))})
	}
}

func (m *checker) checkUses(d *dominance, n any, at place) (ok bool) {
	m.at, m.operands = n, ll.Operands(m.operands[:0], n)
	for k, op := range m.operands {
		if phi, ok := n.(*llir.InstPhi); ok { // it reads at the end of the predecessor
			pred, ok := d.graph.Index(phi.Incs[k].Pred)
			if !ok || !d.graph.Reachable(pred) {
				continue
			}
			at = place{int32(pred), math.MaxInt32}
		}
		if !m.report(d.check(ll.Bare(*op), at)) {
			return false
		}
	}
	return true
}

func (d *dominance) check(v value.Value, use place) *ll.Diagnostic {
	def, ok := d.defined.Lookup(v)
	if !ok {
		switch v.(type) {
		case nil:
			return ll.Errorf(ll.RuleTypes, "an operand is missing").Fix("set every operand of the llir instruction")
		case *constant.Int, *constant.Float, *llir.Func, constant.Constant, *llir.InlineAsm, *metadata.Value:
			return nil
		}
	}
	switch {
	case !ok:
		return ll.Errorf(ll.RuleDominance, "%s is not defined in this function", ll.Describe(v)).
			Fix("pass it as an argument, or add its instruction to a block")
	case d.reaches(def, use):
		return nil
	case def.block == use.block:
		return ll.Errorf(ll.RuleDominance, "%s is used before it is defined", ll.Describe(v)).
			Fix("move the definition up, or carry it round the loop in a phi")
	}
	return ll.Errorf(ll.RuleDominance, "%s is not defined on every path to this use", ll.Describe(v)).
		Fix("join the paths with a phi, or keep the value in a variable")
}

// reaches reports whether def lies on every path to a use in a reachable block.
func (d *dominance) reaches(def, use place) bool {
	if def.block == use.block {
		return def.index < use.index
	}
	return def.block == 0 || d.graph.Reachable(int(def.block)) && d.graph.Dominators().Dominates(int(def.block), int(use.block))
}
