package lower

import (
	"math/bits"
	"slices"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// widestAccess is the number of bytes in the largest integer that all back ends treat as one.
const widestAccess = 8

// splitOdd takes apart the accesses of types that hold integers such as i24, or vectors such as <4 x i1>.
func (f *function) splitOdd(inst llir.Instruction) (value.Value, bool) {
	switch i := inst.(type) {
	case *llir.InstLoad:
		return f.splitIf(ll.HasOddLayout(i.ElemType), i)
	case *llir.InstStore:
		t := ll.TypeOf(i.Src)
		return f.splitIf(ll.HasOddLayout(t) && !isWholeBytes(t), i)
	}
	gep := inst.(*llir.InstGetElementPtr)
	if !ll.HasOddLayout(gep.ElemType) || types.IsVector(ll.TypeOf(gep)) {
		return nil, false
	}
	return f.elementAddress(gep), true
}

func isWholeBytes(t types.Type) bool { return types.IsInt(t) && ll.Bits(t)%8 == 0 }

// widenBools widens stores too, so that a local variable can still become a register.
func (f *function) widenBools(inst llir.Instruction) (value.Value, bool) {
	a, _ := ll.AsAccess(inst)
	return f.splitIf(holds(a.Type, ll.IsBool), inst)
}

func (f *function) splitVolatile(inst llir.Instruction) (value.Value, bool) {
	a, _ := ll.AsAccess(inst)
	return f.splitIf(a.Volatile && holds(a.Type, tooWide), inst)
}

func (f *function) splitByValLoad(inst llir.Instruction) (value.Value, bool) {
	return f.splitIf(f.hasByVal && ll.IsAggregate(inst.(*llir.InstLoad).ElemType), inst)
}

func (f *function) splitUnaligned(inst llir.Instruction) (value.Value, bool) {
	load := inst.(*llir.InstLoad)
	return f.splitIf(ll.IsAggregate(load.ElemType) && holds(load.ElemType, func(t types.Type) bool {
		s, isStruct := t.(*types.StructType)
		return isStruct && s.Packed || load.Align != 0 && int(load.Align) < f.checker.Of(t).Align
	}), load)
}

// holds reports whether t, or a member of it at any depth, passes a test.
func holds(t types.Type, test func(types.Type) bool) bool {
	return test(t) || ll.IsAggregate(t) && slices.ContainsFunc(ll.Parts(t), func(part types.Type) bool { return holds(part, test) })
}

// hideStoredValue is for a store that is unaligned, and so may straddle the parts of a local variable.
func (f *function) hideStoredValue(inst llir.Instruction) (value.Value, bool) {
	store := inst.(*llir.InstStore)
	bits := ll.Bits(ll.TypeOf(store.Src))
	if bits < 32 || bits > 128 || int(store.Align) >= min(bits/8, widestAccess) || isLiteral(store.Src) || isHidden(store.Src) {
		return nil, false
	}
	store.Src = f.hide(store.Src)
	return f.add(store), true
}

func (f *function) splitIf(cond bool, access llir.Instruction) (value.Value, bool) {
	if !cond {
		return nil, false
	}
	if store, ok := access.(*llir.InstStore); ok {
		f.splitStore(store)
		return nil, true
	}
	return f.splitLoad(access.(*llir.InstLoad)), true
}

// splitLoad loads each member of an aggregate, or each word of any other value.
func (f *function) splitLoad(load *llir.InstLoad) value.Value {
	t := load.ElemType
	piece := func(t types.Type, offset int) value.Value {
		part := *load
		part.ElemType = t
		part.Src, part.Align = f.within(t, load.Src, load.Align, offset)
		return f.emit(&part)
	}
	if ll.IsAggregate(t) {
		return f.build(t, func(i int) value.Value { return piece(ll.Member(t, i), f.checker.OffsetOf(t, i)) })
	}
	size := (ll.Bits(t) + 7) / 8
	whole := ll.Int(8 * size)
	var v value.Value
	for offset := 0; offset < size; {
		n := min(widestAccess, 1<<(bits.Len(uint(size-offset))-1))
		part := f.convert(piece(ll.Int(8*n), offset), whole, false)
		if offset > 0 {
			part = f.binary(ll.Or, v, f.immediate(ll.Shl, part, int64(8*offset)))
		}
		v, offset = part, offset+n
	}
	return f.unpackLanes(f.convert(v, ll.Int(ll.Bits(t)), false), t)
}

// splitStore is the counterpart of splitLoad. It fills the
// last byte with zeros, so that all that splitLoad reads is defined.
func (f *function) splitStore(store *llir.InstStore) {
	x, t := store.Src, ll.TypeOf(store.Src)
	piece := func(x value.Value, offset int) {
		part := *store
		part.Src = x
		part.Dst, part.Align = f.within(ll.TypeOf(x), store.Dst, store.Align, offset)
		f.emit(&part)
	}
	switch {
	case isWholeBytes(t):
		piece(f.convert(x, types.I64, false), 0)
		piece(f.convert(f.immediate(ll.LShr, x, 64), ll.Int(ll.Bits(t)-64), false), widestAccess)
	case ll.IsAggregate(t):
		for i := range ll.Len(t) {
			piece(f.member(x, i), f.checker.OffsetOf(t, i))
		}
	default:
		piece(f.convert(f.packLanes(x), ll.Int(ll.RoundUp(ll.Bits(t), 8)), false), 0)
	}
}

// within returns the address of a t at some bytes after p, and what is left of p's alignment.
func (f *function) within(t types.Type, p value.Value, align llir.Align, offset int) (value.Value, llir.Align) {
	if offset == 0 {
		return f.pointerTo(t, p), align
	}
	return f.offset(t, p, ll.Const(types.I64, int64(offset))), min(align, llir.Align(offset&-offset))
}

// elementAddress computes the offsets of a getelementptr in bytes.
func (f *function) elementAddress(gep *llir.InstGetElementPtr) value.Value {
	p, t := gep.Src, types.Type(types.NewArray(0, gep.ElemType))
	for _, index := range gep.Indices {
		n, constant := ll.IntValue(index)
		if !constant {
			p = f.offset(types.I8, p, f.immediate(ll.Mul, f.convert(index, types.I64, true), int64(f.checker.OffsetOf(t, 1))))
		} else if n != 0 {
			p = f.offset(types.I8, p, ll.Const(types.I64, int64(f.checker.OffsetOf(t, int(n)))))
		}
		t = ll.Member(t, int(n))
	}
	return f.reinterpret(p, ll.TypeOf(gep))
}
