package typecheck

import (
	"cmp"
	"math/bits"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/types"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// maxAlign is the largest alignment that LLVM 7 can state.
const maxAlign = 1 << 29

// maxLocalAlign is the largest alignment of local memory that does not crash ptxas.
const maxLocalAlign = 1 << 23

// Align checks a stated alignment; 0 states none.
func Align(n int) *ll.Diagnostic {
	if n < 0 || n > maxAlign || n&(n-1) != 0 {
		return mismatch("%d is not an alignment", n).Fix("use a power of two up to 2^29")
	}
	return nil
}

// SpaceAccess checks that memory in space allows an access.
func SpaceAccess(space addrspace.Space, kind addrspace.Access) *ll.Diagnostic {
	switch {
	case space.Allows(kind):
		return nil
	case kind == addrspace.Atomic:
		return ll.Errorf(ll.RuleAccess, "there are no atomics on %v memory", space).
			Fix("use global or shared memory, or a plain access if no other thread is involved")
	case kind == addrspace.Store:
		return ll.Errorf(ll.RuleAccess, "device code cannot write to %v memory", space).Fix("copy the data to global or local memory")
	}
	return ll.Errorf(ll.RuleAccess, "a load cannot read %v", space).Fix("use the intrinsics for that space")
}

// ReadOnlyCache checks that ldg can read memory in space.
func ReadOnlyCache(space addrspace.Space) *ll.Diagnostic {
	if space != addrspace.Global && space != addrspace.Generic {
		return ll.Errorf(ll.RuleAccess, "ldg reads global memory, not %v memory", space).Fix("use a plain load")
	}
	return nil
}

func (c *Checker) access(n any) *ll.Diagnostic {
	a, _ := ll.AsAccess(n)
	pointer := ll.TypeOf(a.Pointer)
	if !types.IsPointer(pointer) {
		return mismatch("%s needs a pointer, not %s", ll.Opcode(n), str(pointer)).Fix("pass the address")
	}
	if f := c.Sized(a.Type); f != nil {
		return f
	}
	if !ll.Equal(ll.Pointee(pointer), a.Type) {
		return mismatch("cannot %s %s through %s", ll.Opcode(n), str(a.Type), str(pointer)).Fix("convert the value or bitcast the pointer")
	}
	if types.IsPointer(a.Type) && ll.Space(a.Type) == addrspace.Tensor && ll.Space(pointer) == addrspace.Shared {
		return ll.Errorf(ll.RuleAccess, "tcgen05.alloc writes an address of 32 bits, but a pointer in memory has 64").
			Fix("keep it in shared memory as an i32, and convert that to a pointer")
	}
	if f := cmp.Or(Align(a.Align), SpaceAccess(ll.Space(pointer), a.Kind()), atomicForm(n, a)); f != nil || !a.Atomic() {
		return f
	}
	width := ll.Bits(a.Type)
	if !hasAtomic(n, a.Type) {
		hint := "128 bits can be swapped, and vectors of 2 or 4 floats added"
		switch n.(type) {
		case *llir.InstLoad, *llir.InstStore:
			hint = "bitcast a small vector to an integer, or access anything else plainly beside a fence"
		}
		return mismatch("there is no such atomic on %s", str(a.Type)).Fix("use a scalar or pointer of 8, 16, 32 or 64 bits; %s", hint)
	}
	if a.Align != 0 && a.Align < width/8 {
		return mismatch("an atomic %s is aligned to only %d", str(a.Type), a.Align).Fix("align it to %d", width/8)
	}
	return scope(a.Scope)
}

// hasAtomic reports whether the atomic access n exists for values of type t.
func hasAtomic(n any, t types.Type) bool {
	width := ll.Bits(t)
	rmw, _ := n.(*llir.InstAtomicRMW)
	_, compares := n.(*llir.InstCmpXchg)
	switch {
	case types.IsVector(t):
		return rmw != nil && (rmw.Op == enum.AtomicOpFAdd || rmw.Op == enum.AtomicOpFSub) && (ll.Lanes(t) == 2 || ll.Lanes(t) == 4)
	case width == 128:
		return compares || rmw != nil && rmw.Op == enum.AtomicOpXChg
	}
	return width >= 8 && width <= 64 && bits.OnesCount(uint(width)) == 1
}

// atomicForm checks what differs among the four kinds of access.
func atomicForm(n any, a ll.Access) *ll.Diagnostic {
	switch i := n.(type) {
	case *llir.InstLoad:
		return oneWay("load", i.Atomic, a.Ordering, enum.AtomicOrderingRelease)
	case *llir.InstStore:
		return oneWay("store", i.Atomic, a.Ordering, enum.AtomicOrderingAcquire)
	case *llir.InstCmpXchg:
		if f := cmp.Or(same("cmpxchg", i.Cmp, i.New), want("cmpxchg", a.Type, !ll.IsFloat(a.Type), "integers or pointers")); f != nil {
			return f
		}
	case *llir.InstAtomicRMW:
		op := "atomic " + ll.AtomicName(i.Op)
		if ll.IsFloatAtomic(i.Op) && !ll.IsFloat(a.Type) {
			return want(op, a.Type, false, "a floating-point value")
		}
		if !ll.IsFloatAtomic(i.Op) && i.Op != enum.AtomicOpXChg && !ll.IsInt(a.Type) {
			return want(op, a.Type, false, "an integer")
		}
	}
	if a.Ordering < enum.AtomicOrderingMonotonic {
		return mismatch("%s needs an ordering", ll.Opcode(n)).Fix("use monotonic or stronger")
	}
	return nil
}

func oneWay(op string, atomic bool, ordering, wrongWay enum.AtomicOrdering) *ll.Diagnostic {
	if atomic != (ordering != enum.AtomicOrderingNone) {
		return mismatch("a %s is atomic exactly when it has an ordering", op).Fix("set both or neither")
	}
	if ordering == wrongWay || ordering == enum.AtomicOrderingAcquireRelease {
		return mismatch("a %s cannot be %s", op, ordering).Fix("a load can acquire and a store can release")
	}
	return nil
}

func scope(name string) *ll.Diagnostic {
	switch name {
	case ll.ScopeThread, ll.ScopeBlock, ll.ScopeCluster, ll.ScopeDevice, ll.ScopeSystem:
		return nil
	}
	return ll.Errorf(ll.RuleUnsupported, "there is no scope %q", name).Fix(`use "block", "cluster" or "device", or none for the system`)
}

func (c *Checker) alloca(a *llir.InstAlloca) *ll.Diagnostic {
	if f := cmp.Or(c.Sized(a.ElemType), Align(int(a.Align))); f != nil {
		return f
	}
	if a.Align > maxLocalAlign {
		return mismatch("an alloca cannot be aligned to %d", a.Align).Fix("use at most 2^23")
	}
	if space := ll.Space(ll.TypeOf(a)); space != addrspace.Generic && space != addrspace.Local {
		return ll.Errorf(ll.RuleAccess, "an alloca is local memory; it cannot be in %v memory", space).Fix("define a global variable there")
	}
	if a.NElems != nil {
		t := ll.TypeOf(a.NElems)
		return want("the length of an alloca", t, types.IsInt(t), "an integer")
	}
	return nil
}

func (c *Checker) gep(gep *llir.InstGetElementPtr) *ll.Diagnostic {
	src := ll.TypeOf(gep.Src)
	if !ll.IsPointer(src) {
		return mismatch("only a pointer can be indexed, not %s", str(src)).Fix("pass the address")
	}
	if f := c.Sized(gep.ElemType); f != nil {
		return f
	}
	if !ll.Equal(ll.Pointee(ll.Scalar(src)), gep.ElemType) {
		return mismatch("cannot index %s through %s", str(gep.ElemType), str(src)).Fix("bitcast the pointer")
	}
	t, lanes := gep.ElemType, ll.Lanes(src)
	for i, index := range gep.Indices {
		it := ll.TypeOf(index)
		if !ll.IsInt(it) || lanes > 0 && ll.Lanes(it) > 0 && ll.Lanes(it) != lanes {
			return mismatch("an index is an integer, not %s", str(it)).Fix("convert it")
		}
		if lanes = max(lanes, ll.Lanes(it)); i == 0 {
			continue
		}
		n, constant := ll.IntValue(index)
		if types.IsStruct(t) && (!constant || ll.Bits(it) != 32 || ll.Member(t, int(n)) == nil) {
			return mismatch("index %d does not name a field of %s", i, str(t)).Fix("use an i32 constant from 0 to %d", ll.Len(t)-1)
		}
		if ll.Member(t, int(n)) == nil {
			return mismatch("%s has no members to index", str(t)).Fix("use %d indices", i)
		}
		t = ll.Member(t, int(n))
	}
	return nil
}

// Variable checks that a variable of the module can live in space, with or
// without an initial value.
func Variable(space addrspace.Space, initialized bool) *ll.Diagnostic {
	switch {
	case !space.Allows(addrspace.Define):
		return ll.Errorf(ll.RuleAccess, "a variable of the module cannot live in %v memory", space).
			Fix("use global, constant or shared memory, or an alloca")
	case initialized && !space.Allows(addrspace.Initialize):
		return ll.Errorf(ll.RuleAccess, "%v memory cannot have an initial value: back ends drop it in silence", space).
			Fix("leave it undef, and fill it in the kernel before a barrier")
	}
	return nil
}
