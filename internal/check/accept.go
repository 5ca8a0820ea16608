package check

import (
	llir "github.com/llir/llvm/ir"

	"github.com/gonvvm/gonvvm/internal/llvm/flow"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// acceptBody reports whether checkBody would find nothing. It makes the same checks, but
// all of them at one visit of an instruction, since a large function does not stay in the
// processor's caches from one pass to the next. That is safe only up to the first error,
// so it reports none. The same visit fills the index.
func (m *checker) acceptBody(f *llir.Func) (ok bool) {
	before, indexed := len(m.Errors), len(m.members)
	m.guard(func() {
		g := flow.New(f)
		m.checkEdges(g)
		m.checkPhis(g)
		if ok = len(m.Errors) == before && m.acceptCode(f, g); ok {
			m.addBody(f, g, indexed)
		}
	})
	if !ok {
		m.Errors, m.members = m.Errors[:before], m.members[:indexed]
	}
	return ok
}

func (m *checker) acceptCode(f *llir.Func, g *flow.Graph) bool {
	d := m.newDominance(f, g)
	var phis []*llir.InstPhi // their operands may come later
	for _, i := range g.Order {
		b := g.Blocks[i]
		for j, inst := range b.Insts {
			at := place{int32(i), int32(j)}
			if phi, ok := inst.(*llir.InstPhi); ok {
				m.operands = ll.Operands(m.operands[:0], phi)
				m.classify(f, i, phi)
				if phis = append(phis, phi); m.retype {
					refreshPhi(phi, g, i)
				}
			} else if !m.acceptNode(f, &d, inst, at) {
				return false
			}
			if !d.defined.Set(inst, at) {
				return false
			}
		}
		if !m.acceptNode(f, &d, b.Term, place{int32(i), int32(len(b.Insts))}) {
			return false
		}
	}
	for i, b := range g.Blocks {
		if g.Reachable(i) {
			continue
		}
		for j, inst := range b.Insts {
			if ll.HeadOf(inst).Op == 0 || !d.defined.Set(inst, place{int32(i), int32(j)}) {
				return false
			}
		}
		if ll.HeadOf(b.Term).Op == 0 {
			return false
		}
	}
	for _, phi := range phis {
		if !m.checkUses(&d, phi, place{}) || m.checkNode(f, phi) != nil {
			return false
		}
	}
	return true
}

func (m *checker) acceptNode(f *llir.Func, d *dominance, n any, at place) bool {
	head := ll.HeadOf(n)
	m.operands = ll.Operands(m.operands[:0], n)
	for i, op := range m.operands {
		v := ll.Bare(*op)
		def, isLocal := d.defined.Lookup(v)
		if _, isCall := v.(*llir.InstCall); isLocal && !isCall && d.reaches(def, at) {
			continue
		}
		if d.check(v, at) != nil || m.checkOperand(v, head.Op == ll.OpCall && i == 0) != nil {
			return false
		}
	}
	if head.Op == 0 || (!m.built || head.Op.IsTerminator()) && m.checkOperation(f, n, head) != nil {
		return false
	}
	m.classify(f, int(at.block), n)
	return true
}
