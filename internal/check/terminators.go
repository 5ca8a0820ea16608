package check

import (
	"strings"

	llir "github.com/llir/llvm/ir"

	"github.com/gonvvm/gonvvm/internal/llvm/flow"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// checkTerminators also refuses the instructions that NVVM IR does not have.
func (m *checker) checkTerminators(f *llir.Func) {
	for _, b := range f.Blocks {
		m.at = b
		if ll.IsNil(b.Term) {
			m.report(ll.Errorf(ll.RuleTerminators, "%s in %s does not end", ll.Describe(b), ll.Describe(f)).
				Fix("finish it with a branch, a return or unreachable"))
			continue
		}
		for _, inst := range b.Insts {
			m.checkKnown(inst)
		}
		m.checkKnown(b.Term)
	}
}

func (m *checker) checkKnown(n any) {
	if ll.HeadOf(n).Op == 0 {
		m.at = n
		node, _ := n.(ll.Node)
		m.report(ll.Errorf(ll.RuleUnsupported, "NVVM IR has no %s", foreignName(node)).
			Fix("device code has no exceptions, computed gotos or va_arg"))
	}
}

func foreignName(n ll.Node) string {
	text := n.LLString()
	if _, rest, ok := strings.Cut(text, " = "); ok {
		text = rest
	}
	keyword, _, _ := strings.Cut(text, " ")
	return keyword
}

func (m *checker) checkEdges(g *flow.Graph) {
	for _, b := range g.Blocks {
		m.at, m.operands = b.Term, ll.Targets(m.operands[:0], b.Term)
		for _, target := range m.operands {
			switch i, ok := g.Index(*target); {
			case !ok:
				m.report(ll.Errorf(ll.RuleTerminators, "a branch leaves its function").Fix("branch to a block of the same function"))
			case i == 0:
				m.report(ll.Errorf(ll.RuleTerminators, "a branch goes to the entry block").Fix("start the loop in a block of its own"))
			}
		}
	}
}
