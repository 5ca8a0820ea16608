package ll

import (
	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/addrspace"
)

// Access is a view of a load, store, atomicrmw or cmpxchg.
type Access struct {
	Pointer  value.Value
	Type     types.Type // of the memory
	Writes   bool
	Volatile bool
	Align    int                 // 0 for the type's own
	Ordering enum.AtomicOrdering // none unless it is atomic
	Scope    string
}

// AsAccess returns the view of n if it reads or writes memory itself.
func AsAccess(n any) (Access, bool) {
	switch i := n.(type) {
	case *llir.InstLoad:
		return Access{i.Src, i.ElemType, false, i.Volatile, int(i.Align), i.Ordering, i.SyncScope}, true
	case *llir.InstStore:
		return Access{i.Dst, TypeOf(i.Src), true, i.Volatile, int(i.Align), i.Ordering, i.SyncScope}, true
	case *llir.InstAtomicRMW:
		return Access{i.Dst, TypeOf(i.X), true, i.Volatile, 0, i.Ordering, i.SyncScope}, true
	case *llir.InstCmpXchg:
		return Access{i.Ptr, TypeOf(i.New), true, i.Volatile, 0, Stronger(i.SuccessOrdering, i.FailureOrdering), i.SyncScope}, true
	}
	return Access{}, false
}

// Atomic reports whether the access is atomic.
func (a Access) Atomic() bool { return a.Ordering != enum.AtomicOrderingNone }

// Ordered reports whether the access orders others around it.
func (a Access) Ordered() bool { return a.Ordering > enum.AtomicOrderingMonotonic }

// Kind returns what the address space must allow.
func (a Access) Kind() addrspace.Access {
	switch {
	case a.Atomic():
		return addrspace.Atomic
	case a.Writes:
		return addrspace.Store
	}
	return addrspace.Load
}

// Stronger returns the weakest ordering that gives all that a and b give.
func Stronger(a, b enum.AtomicOrdering) enum.AtomicOrdering {
	if min(a, b) == enum.AtomicOrderingAcquire && max(a, b) == enum.AtomicOrderingRelease {
		return enum.AtomicOrderingAcquireRelease
	}
	return max(a, b)
}

// IsFloatAtomic reports whether op computes on floating-point values.
func IsFloatAtomic(op enum.AtomicOp) bool {
	return op >= enum.AtomicOpFAdd && op <= enum.AtomicOpFSub || op == AtomicFMinimum || op == AtomicFMaximum
}
