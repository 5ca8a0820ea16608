package check

import (
	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/check/typecheck"
	"github.com/gonvvm/gonvvm/internal/llvm/flow"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

func (m *checker) checkTypes(f *llir.Func, g *flow.Graph) {
	var phis []*llir.InstPhi // last, when the types of their later operands are fresh
	for _, i := range g.Order {
		for _, inst := range g.Blocks[i].Insts {
			phi, ok := inst.(*llir.InstPhi)
			if !ok {
				m.report(m.checkNode(f, inst))
				continue
			}
			if phis = append(phis, phi); m.retype {
				refreshPhi(phi, g, i)
			}
		}
		m.report(m.checkNode(f, g.Blocks[i].Term))
	}
	for _, phi := range phis {
		m.report(m.checkNode(f, phi))
	}
}

// refreshPhi takes the type of a value that was defined earlier. Only pointers
// can be stale; any other difference is an error.
func refreshPhi(phi *llir.InstPhi, g *flow.Graph, block int) {
	for _, inc := range phi.Incs {
		pred, _ := g.Index(inc.Pred)
		if t := ll.TypeOf(inc.X); (phi.Typ == nil || types.IsPointer(phi.Typ) && types.IsPointer(t)) && pred < block {
			phi.Typ = t
			return
		}
	}
}

func (m *checker) checkNode(f *llir.Func, n any) *ll.Diagnostic {
	m.at, m.operands = n, ll.Operands(m.operands[:0], n)
	_, isCall := n.(*llir.InstCall)
	for i, op := range m.operands {
		if diag := m.checkOperand(ll.Bare(*op), isCall && i == 0); diag != nil {
			return diag
		}
	}
	return m.checkOperation(f, n, ll.HeadOf(n))
}

// checkOperation checks n, whose operands are sound.
func (m *checker) checkOperation(f *llir.Func, n any, head ll.Head) *ll.Diagnostic {
	if ret, ok := n.(*llir.TermRet); ok {
		return typecheck.Return(ret, f.Sig.RetType)
	}
	if diag := m.Instruction(n); diag != nil {
		return diag
	}
	switch {
	case head.Ident == nil:
	case m.retype:
		ll.Retype(n)
	case head.Typ != nil && ll.Equal(*head.Typ, ll.Infer(n)):
	default:
		if v := n.(value.Value); !ll.Equal(ll.TypeOf(v), ll.Infer(n)) {
			return ll.Errorf(ll.RuleTypes, "%s is recorded as %s, but its operands make it %s",
				ll.Describe(v), ll.TypeString(ll.TypeOf(v)), ll.TypeString(ll.Infer(n))).Fix("update the Typ field after changing an operand")
		}
	}
	return nil
}

func (m *checker) checkOperand(v value.Value, isCallee bool) *ll.Diagnostic {
	switch v := v.(type) {
	case *llir.InlineAsm:
		if !isCallee {
			return ll.Errorf(ll.RuleInlineAsm, "inline assembly has no address").Fix("call it")
		}
	case *llir.InstCall:
		if types.IsVoid(ll.TypeOf(v)) {
			return ll.Errorf(ll.RuleTypes, "the call returns nothing, so it is not a value").Fix("do not use its result")
		}
	case *llir.Func:
		if isCallee && m.symbols.Get(v) {
			return nil
		}
		return m.checkConstant(v)
	case *constant.Int, *constant.Float:
		return m.Constant(v)
	case *llir.Param:
	default:
		if ll.HeadOf(v).Op != 0 {
			break
		}
		if c, ok := v.(constant.Constant); ok {
			return m.checkConstant(c)
		}
	}
	return nil
}

// checkConstant also checks that the symbols in c are the module's own.
func (m *checker) checkConstant(c constant.Constant) *ll.Diagnostic {
	diag := m.Constant(c)
	if diag != nil {
		return diag
	}
	ll.WalkConstant(c, func(v value.Value) {
		switch v.(type) {
		case *llir.Global, *llir.Func, *llir.Alias:
			if !m.symbols.Get(v) {
				diag = ll.Errorf(ll.RuleSymbols, "%s belongs to another module", ll.Describe(v)).Fix("declare or define it in this one")
			} else if f, ok := v.(*llir.Func); ok && typecheck.IsBuiltin(f) {
				diag = ll.Errorf(ll.RuleIntrinsic, "%s has no address", ll.Describe(v)).Fix("wrap it in a function")
			}
		}
	})
	return diag
}
