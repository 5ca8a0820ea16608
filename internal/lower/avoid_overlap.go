package lower

import (
	"cmp"
	"slices"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// A back end makes a forward loop over bytes of a large load whose one use is a store. That is wrong
// if the two overlap, or if the source changes between them. The optimiser can bring any load and
// store together, so no large load reaches a back end in that form.

const (
	// leastLooped is the size in bytes from which the back ends make that loop.
	leastLooped = 128
	// mostInRegisters is the size up to which a copy is better made through registers.
	mostInRegisters = 512
)

func (f *function) keepCopyWhole(src llir.Instruction) (value.Value, bool) {
	switch {
	case f.movesInPlace(src):
		return nil, true
	case f.mayBeStoredWhole(src):
		return f.touched(f.copyOf(src)), true
	}
	return nil, false
}

// movesInPlace lowers the halves of a very large copy, which is a load and at once its store, to
// one move. It reports whether src is such a half.
func (f *function) movesInPlace(src llir.Instruction) bool {
	switch i := src.(type) {
	case *llir.InstLoad:
		return f.storeOf(i) != nil
	case *llir.InstStore:
		load, ok := i.Src.(*llir.InstLoad)
		if !ok || f.storeOf(load) != i {
			return false
		}
		size, natural := f.checker.Of(load.ElemType).Size, f.align(load.ElemType)
		if types.IsVector(load.ElemType) { // its padding is not stored
			size = ll.Bits(load.ElemType) / 8
		}
		unit := min(int(cmp.Or(load.Align, natural)), int(cmp.Or(i.Align, natural)), size&-size, widestAccess)
		f.move(f.operand(i.Dst), f.operand(load.Src), ll.Const(types.I64, int64(size/unit)), ll.Int(8*unit), load.Volatile || i.Volatile)
		return true
	}
	return false
}

// storeOf returns the other half of the very large copy that load starts, or nil.
func (f *function) storeOf(load *llir.InstLoad) *llir.InstStore {
	if !f.isLarge(load.ElemType, mostInRegisters+1) || isBitPacked(load.ElemType) || len(f.usersOf(load)) != 1 {
		return nil
	}
	insts := f.src.Blocks[f.current].Insts
	at := slices.Index(insts, llir.Instruction(load))
	if at < 0 {
		return nil
	}
	for _, next := range insts[at+1:] {
		switch next := next.(type) {
		case *llir.InstStore:
			if next.Src == value.Value(load) {
				return next
			}
			return nil
		case *llir.InstCall, *llir.InstAtomicRMW, *llir.InstCmpXchg, *llir.InstFence:
			return nil
		case *llir.InstLoad:
			if next.Atomic || next.Volatile {
				return nil
			}
		}
	}
	return nil
}

func (f *function) isLarge(t types.Type, least int) bool {
	return (ll.IsAggregate(t) || types.IsVector(t)) && f.checker.Of(t).Size >= least
}

// mayBeStoredWhole reports whether src is a large load whose value may be stored whole.
func (f *function) mayBeStoredWhole(src llir.Instruction) bool {
	load, ok := src.(*llir.InstLoad)
	if !ok || !f.isLarge(load.ElemType, leastLooped) || isBitPacked(load.ElemType) {
		return false
	}
	return slices.ContainsFunc(f.usersOf(load), func(n ll.Node) bool {
		switch n := n.(type) {
		case *llir.InstExtractValue, *llir.InstExtractElement, *llir.InstInsertValue, *llir.InstInsertElement:
			return false
		default:
			_, computes := ll.AsBinary(n)
			return !computes
		}
	})
}

// touched returns x with a scalar hidden, so that it is no longer the result of a load. The
// optimiser can take an aggregate apart, so the same holds for each large member.
func (f *function) touched(x value.Value) value.Value {
	t := ll.TypeOf(x)
	switch {
	case types.IsVector(t) && f.isLarge(t, leastLooped):
		return f.emit(&llir.InstInsertElement{X: x, Elem: f.touched(f.member(x, 0)), Index: ll.Const(types.I32, 0)})
	case !ll.IsAggregate(t):
		return f.hide(x)
	}
	result := x
	for i := range ll.Len(t) {
		if part := ll.Member(t, i); f.isLarge(part, leastLooped) || result == x && f.checker.Of(part).Size > 0 {
			result = f.emit(&llir.InstInsertValue{X: result, Elem: f.touched(f.member(x, i)), Indices: []uint64{uint64(i)}})
		}
	}
	return result
}
