package lower

import (
	"slices"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// copyOf emits an instruction of the source with our operands, and returns its result.
func (f *function) copyOf(src llir.Instruction) value.Value {
	switch src := src.(type) {
	case *llir.InstPhi: // see completePhis
		return f.add(&llir.InstPhi{Typ: ll.TypeOf(src)})
	case *llir.InstCall:
		return f.hideAlignment(src, f.call(src))
	}
	inst := clone(src)
	if head := ll.HeadOf(inst); head.Op == ll.OpLoad || head.Op == ll.OpStore {
		*head.Metadata = f.accessHints(src)
	}
	f.mapOperands(inst)
	return f.emit(inst)
}

// clone copies an instruction without its name, metadata or unportable hints.
func clone(src llir.Instruction) llir.Instruction {
	if b, ok := ll.AsBinary(src); ok {
		return ll.NewBinary(b.Op, *b.X, *b.Y, b.Flags)
	}
	if c, ok := ll.AsCast(src); ok {
		return ll.NewCast(c.Op, *c.From, *c.To)
	}
	switch i := src.(type) {
	case *llir.InstLoad:
		return &llir.InstLoad{
			ElemType: i.ElemType, Src: i.Src, Atomic: i.Atomic, Volatile: i.Volatile,
			SyncScope: i.SyncScope, Ordering: i.Ordering, Align: i.Align,
		}
	case *llir.InstStore:
		c := *i
		c.Metadata = nil
		return &c
	case *llir.InstGetElementPtr:
		return &llir.InstGetElementPtr{ElemType: i.ElemType, Src: i.Src, Indices: slices.Clone(i.Indices), InBounds: i.InBounds}
	case *llir.InstICmp:
		return &llir.InstICmp{Pred: i.Pred, X: i.X, Y: i.Y}
	case *llir.InstFCmp:
		return &llir.InstFCmp{Pred: i.Pred, X: i.X, Y: i.Y, FastMathFlags: i.FastMathFlags}
	case *llir.InstSelect:
		return &llir.InstSelect{Cond: i.Cond, ValueTrue: i.ValueTrue, ValueFalse: i.ValueFalse}
	case *llir.InstFNeg:
		return &llir.InstFNeg{X: i.X, FastMathFlags: i.FastMathFlags}
	case *llir.InstFreeze:
		return &llir.InstFreeze{X: i.X}
	case *llir.InstFence:
		return &llir.InstFence{Ordering: i.Ordering, SyncScope: i.SyncScope}
	case *llir.InstCmpXchg:
		return &llir.InstCmpXchg{
			Ptr: i.Ptr, Cmp: i.Cmp, New: i.New, Volatile: i.Volatile, SyncScope: i.SyncScope,
			SuccessOrdering: i.SuccessOrdering, FailureOrdering: i.FailureOrdering,
		}
	case *llir.InstAtomicRMW:
		return &llir.InstAtomicRMW{Op: i.Op, Dst: i.Dst, X: i.X, Ordering: i.Ordering, Volatile: i.Volatile, SyncScope: i.SyncScope}
	case *llir.InstExtractValue:
		return &llir.InstExtractValue{X: i.X, Indices: i.Indices}
	case *llir.InstInsertValue:
		return &llir.InstInsertValue{X: i.X, Elem: i.Elem, Indices: i.Indices}
	case *llir.InstExtractElement:
		return &llir.InstExtractElement{X: i.X, Index: i.Index}
	case *llir.InstInsertElement:
		return &llir.InstInsertElement{X: i.X, Elem: i.Elem, Index: i.Index}
	case *llir.InstShuffleVector:
		return &llir.InstShuffleVector{X: i.X, Y: i.Y, Mask: i.Mask}
	}
	return nil // a well-formed module has no others
}
