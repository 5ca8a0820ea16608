package printer

import (
	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/metadata"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// line writes an instruction or terminator.
func (p *printer) line(n any) {
	head := ll.HeadOf(n)
	switch {
	case p.sp.Defines(n, head):
		p.str("  %").str(head.Ident.LocalName).str(" = ")
	case head.Op.IsCast():
		return
	default:
		p.str("  ")
	}
	switch p.str(head.Op.String()); {
	case head.Op.IsBinary():
		b, _ := ll.AsBinary(n)
		p.flags(b.Flags).str(" ").operand(*b.X).str(", ").value(*b.Y)
	case head.Op.IsCast():
		c, _ := ll.AsCast(n)
		p.str(" ").operand(*c.From).str(" to ").typ(*c.To)
	default:
		p.instruction(n)
	}
	for _, a := range *head.Metadata {
		p.str(", !").str(a.Name).str(" ").ref(a.Node.(metadata.Field))
	}
	if p.lines != nil {
		p.str(", !dbg ").ref(p.lines.Locations[n.(ll.Node)])
	}
	p.str("\n")
}

func (p *printer) flags(f ll.Flags) *printer {
	if f&ll.Fast == ll.Fast {
		return p.str(" fast")
	}
	for bit := 0; f>>bit != 0; bit++ {
		if f>>bit&1 != 0 {
			p.str(" ").str(ll.FlagNames[bit])
		}
	}
	return p
}

// instruction writes what follows the opcode. Lowering leaves no fence, and no
// atomic but a relaxed one of device scope.
func (p *printer) instruction(n any) {
	const device = ` syncscope("` + ll.ScopeDevice + `")`
	switch i := n.(type) {
	case *llir.InstLoad:
		p.when(i.Volatile, " volatile").str(" ").typ(i.ElemType).str(", ").operand(i.Src).align(i.Align)
	case *llir.InstStore:
		p.when(i.Volatile, " volatile").str(" ").operand(i.Src).str(", ").operand(i.Dst).align(i.Align)
	case *llir.InstGetElementPtr:
		p.when(i.InBounds, " inbounds").str(" ").gepOperands(i)
	case *llir.InstAlloca:
		if p.str(" ").typ(i.ElemType); i.NElems != nil {
			p.str(", ").operand(i.NElems)
		}
		p.align(i.Align)
	case *llir.InstAtomicRMW:
		p.when(i.Volatile, " volatile").str(" ").str(i.Op.String()).all(n).str(device + " monotonic")
	case *llir.InstCmpXchg:
		p.when(i.Volatile, " volatile").all(n).str(device + " monotonic monotonic")
	case *llir.InstICmp:
		p.str(" ").str(i.Pred.String()).str(" ").operand(i.X).str(", ").value(i.Y)
	case *llir.InstFCmp:
		p.flags(ll.MathFlags(i.FastMathFlags)).str(" ").str(i.Pred.String()).str(" ").operand(i.X).str(", ").value(i.Y)
	case *llir.InstFNeg:
		p.flags(ll.MathFlags(i.FastMathFlags)).all(n)
	case *llir.InstPhi:
		p.str(" ").typ(i.Typ)
		for k, inc := range i.Incs {
			p.when(k > 0, ",").str(" [ ").value(inc.X).str(", ").value(inc.Pred).str(" ]")
		}
	case *llir.InstCall:
		p.call(i)
	case *llir.InstExtractValue:
		p.all(n).indices(i.Indices)
	case *llir.InstInsertValue:
		p.all(n).indices(i.Indices)
	case *llir.TermRet:
		p.when(i.X == nil, " void").all(i)
	case *llir.TermBr:
		p.str(" ").operand(i.Target)
	case *llir.TermCondBr:
		p.all(i).str(", ").operand(i.TargetTrue).str(", ").operand(i.TargetFalse)
	case *llir.TermSwitch:
		p.str(" ").operand(i.X).str(", ").operand(i.TargetDefault).str(" [\n")
		for _, c := range i.Cases {
			p.str("    ").operand(c.X).str(", ").operand(c.Target).str("\n")
		}
		p.str("  ]")
	default:
		p.all(n)
	}
}

// all writes every operand of n with its type.
func (p *printer) all(n any) *printer {
	var buf [4]*value.Value
	for i, op := range ll.Operands(buf[:0], n) {
		p.when(i > 0, ",").str(" ").operand(*op)
	}
	return p
}

func (p *printer) indices(list []uint64) {
	for _, i := range list {
		p.str(", ").int(int64(i))
	}
}

func (p *printer) gepOperands(gep *llir.InstGetElementPtr) {
	p.typ(gep.ElemType).str(", ").operand(gep.Src)
	operands(p.when(len(gep.Indices) > 0, ", "), gep.Indices)
}

func (p *printer) call(call *llir.InstCall) {
	p.flags(ll.MathFlags(call.FastMathFlags)).str(" ").returnAttrs(call.ReturnAttrs).typ(call.Typ).str(" ")
	if asm, ok := call.Callee.(*llir.InlineAsm); ok {
		p.str("asm ").when(asm.SideEffect, "sideeffect ").quoted(asm.Asm).str(", ").quoted(asm.Constraint)
	} else {
		p.value(call.Callee)
	}
	operands(p.str("("), call.Args).str(")").funcAttrs(call.FuncAttrs)
}
