package bitcode

import (
	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

func (f *function) add(operands ...uint64) *function {
	f.operands = append(f.operands, operands...)
	return f
}

func (f *function) typ(t types.Type) *function { return f.add(f.types.id(t)) }

func (f *function) label(block value.Value) *function { return f.add(index(block)) }

// value adds an operand whose type the reader knows, as its distance back from this
// instruction. For one that is defined later, that wraps around in 32 bits.
func (f *function) value(v value.Value) *function { return f.add(uint64(uint32(f.next - f.id(v)))) }

// typed adds an operand whose type the reader takes from its definition, and the type
// too if that comes later.
func (f *function) typed(v value.Value) *function {
	id := f.id(v)
	if f.add(uint64(uint32(f.next - id))); id >= f.next {
		f.typ(ll.TypeOf(v))
	}
	return f
}

// flags adds the optional last operand.
func (f *function) flags(set ll.Flags) {
	if set != 0 {
		f.add(flags(set))
	}
}

// instruction adds the operands of n, and returns the code of its record.
func (f *function) instruction(n ll.Node) uint64 {
	if b, ok := ll.AsBinary(n); ok {
		f.typed(*b.X).value(*b.Y).add(binaryOps[b.Op]).flags(b.Flags)
		return instBinary
	}
	if c, ok := ll.AsCast(n); ok {
		f.typed(*c.From).typ(*c.To).add(castOps[c.Op])
		return instCast
	}
	switch i := n.(type) {
	case *llir.InstICmp:
		f.typed(i.X).value(i.Y).add(intPredicates[i.Pred])
		return instCompare
	case *llir.InstFCmp:
		f.typed(i.X).value(i.Y).add(floatPredicates[i.Pred]).flags(ll.MathFlags(i.FastMathFlags))
		return instCompare
	case *llir.InstSelect:
		f.typed(i.ValueTrue).value(i.ValueFalse).typed(i.Cond)
		return instSelect
	case *llir.InstFNeg:
		const negate = 0
		f.typed(i.X).add(negate).flags(ll.MathFlags(i.FastMathFlags))
		return instUnary
	case *llir.InstFreeze:
		f.typed(i.X)
		return instFreeze
	case *llir.InstExtractValue:
		f.typed(i.X).add(i.Indices...)
		return instExtractValue
	case *llir.InstInsertValue:
		f.typed(i.X).typed(i.Elem).add(i.Indices...)
		return instInsertValue
	case *llir.InstExtractElement:
		f.typed(i.X).typed(i.Index)
		return instExtractElement
	case *llir.InstInsertElement:
		f.typed(i.X).value(i.Elem).typed(i.Index)
		return instInsertElement
	case *llir.InstShuffleVector:
		f.typed(i.X).value(i.Y).value(i.Mask)
		return instShuffleVector
	case *llir.InstPhi:
		f.typ(i.Typ)
		for _, inc := range i.Incs {
			f.add(signed(int64(f.next - f.id(inc.X)))).label(inc.Pred)
		}
		return instPhi
	case *llir.InstCall:
		f.call(i)
		return instCall
	case llir.Terminator:
		return f.terminator(i)
	}
	return f.memory(n)
}

func (f *function) memory(n ll.Node) uint64 {
	switch i := n.(type) {
	case *llir.InstLoad:
		f.typed(i.Src).typ(i.ElemType).add(alignment(i.Align), truth(i.Volatile))
		return instLoad
	case *llir.InstStore:
		f.typed(i.Dst).typed(i.Src).add(alignment(i.Align), truth(i.Volatile))
		return instStore
	case *llir.InstGetElementPtr:
		f.add(truth(i.InBounds)).typ(i.ElemType).typed(i.Src)
		for _, index := range i.Indices {
			f.typed(index)
		}
		return instGEP
	case *llir.InstAlloca:
		const typeIsContent = 1 << 6
		count := allocaCount(i)
		f.typ(i.ElemType).typ(ll.TypeOf(count)).add(f.id(count), alignment(i.Align)|typeIsContent)
		return instAlloca
	case *llir.InstAtomicRMW:
		f.typed(i.Dst).value(i.X).add(lookUp(atomicOps, i.Op), truth(i.Volatile), monotonic, deviceScope)
		return instAtomicRMW
	case *llir.InstCmpXchg:
		const weak = 0
		f.typed(i.Ptr).typed(i.Cmp).value(i.New).add(truth(i.Volatile), monotonic, deviceScope, monotonic, weak)
		return instCmpXchg
	}
	panic(unexpected(n))
}

// one is only read.
var one = ll.Const(types.I32, 1)

func allocaCount(a *llir.InstAlloca) value.Value {
	if a.NElems == nil {
		return one
	}
	return a.NElems
}

// call adds a call in the C convention, which is number zero. None is variadic.
func (f *function) call(call *llir.InstCall) {
	const statesType, hasFlags = 1 << 15, 1 << 17
	f.add(f.attributes.ofCall(call))
	if set := ll.MathFlags(call.FastMathFlags); set != 0 {
		f.add(statesType|hasFlags, flags(set))
	} else {
		f.add(statesType)
	}
	f.typ(ll.Signature(call)).typed(call.Callee)
	for _, arg := range call.Args {
		f.value(arg)
	}
}

func (f *function) terminator(term llir.Terminator) uint64 {
	switch t := term.(type) {
	case *llir.TermRet:
		if t.X != nil {
			f.typed(t.X)
		}
		return instRet
	case *llir.TermBr:
		f.label(t.Target)
		return instBr
	case *llir.TermCondBr:
		f.label(t.TargetTrue).label(t.TargetFalse).value(t.Cond)
		return instBr
	case *llir.TermSwitch:
		f.typ(ll.TypeOf(t.X)).value(t.X).label(t.TargetDefault)
		for _, c := range t.Cases {
			f.add(f.id(c.X)).label(c.Target)
		}
		return instSwitch
	case *llir.TermUnreachable:
		return instUnreachable
	}
	panic(unexpected(term))
}
