package kernel

import (
	"fmt"

	"github.com/gonvvm/gonvvm/internal/llvm/ll"
	"github.com/gonvvm/gonvvm/ir"
)

// MBarrier is a barrier in shared memory at which arriving and waiting are separate
// steps, and which can also wait for copies. It needs sm_80.
//
// It goes through phases, numbered from 0. One ends when the count given to Init has
// arrived and all expected bytes have been copied; the next then starts with that count.
type MBarrier struct {
	Struct
	// State is the barrier's memory, which only these methods may use.
	State Shared[U64]
}

// NewMBarriers returns the first of n barriers, each of which needs its Init.
func NewMBarriers(k *Builder, name string, n int) MBarrier {
	return MBarrier{State: NewShared[U64](k, name, n)}
}

// At returns barrier i.
func (m MBarrier) At(k *Builder, i Index) MBarrier {
	m.State.b = k.IR() // so that a barrier that was never set is reported
	return MBarrier{State: m.State.At(i)}
}

// pointer returns the address, and reports one past the end of its array.
func (m MBarrier) pointer(k *Builder) ir.Value {
	if p := m.State.address; p.first != p.end && p.end < 1 {
		return p.at(k.I32(0), 1).v
	}
	return m.State.v
}

func (k *Builder) pending(n I32, least int64, what string) ir.Value {
	if c, constant := n.v.Int(); constant && (c < least || c > ll.MaxMBarrierCount) {
		return fail(k.IR(), fmt.Sprintf("a barrier cannot wait for %d %s", c, what), fmt.Sprintf("use %d to %d", least, ll.MaxMBarrierCount))
	}
	return n.v
}

// Init sets the number of arrivals in each phase. One thread calls it, and a
// [Builder.Barrier] follows before any use. If bulk copies will report to the barrier,
// [Builder.FenceAsync] comes between the two. Before another block reaches it, with
// [Multicast] or [MBarrier.ArriveInBlock], it takes a [Builder.ClusterBarrier].
func (m MBarrier) Init(k *Builder, count I32) {
	k.IR().Intrinsic("mbarrier.init.shared", m.pointer(k), k.pending(count, 1, "arrivals"))
}

// Invalidate frees the barrier's memory for another use.
func (m MBarrier) Invalidate(k *Builder) { k.IR().Intrinsic("mbarrier.inval.shared", m.pointer(k)) }

// Arrive counts one arrival. The thread's earlier writes are visible to those in its
// block that wait for this phase.
func (m MBarrier) Arrive(k *Builder) { k.IR().Intrinsic("mbarrier.arrive.shared", m.pointer(k)) }

// ArriveAfterCopies counts one arrival once the thread's earlier [CopyAsync] calls are done.
func (m MBarrier) ArriveAfterCopies(k *Builder) {
	k.IR().Intrinsic("cp.async.mbarrier.arrive.noinc.shared", m.pointer(k))
}

// ArriveExpecting counts one arrival, and makes the phase also wait for so many bytes
// of bulk copies. It needs sm_90.
func (m MBarrier) ArriveExpecting(k *Builder, bytes I32) {
	k.IR().Intrinsic("mbarrier.arrive.expect.tx.scope.cta.space.cta", m.pointer(k), k.pending(bytes, 0, "bytes"))
}

// ArriveInBlock counts one arrival at this barrier's twin in the cluster's block with
// the given rank. To hand writes over to that block, pass [ir.ClusterScope] here and to
// its Wait. It needs sm_90.
func (m MBarrier) ArriveInBlock(k *Builder, rank I32, scope ...ir.Scope) {
	twin := k.IR().Intrinsic("mapa.shared.cluster", m.pointer(k), rank.v)
	k.IR().Intrinsic("mbarrier.arrive.scope."+k.barrierScope(scope)+".space.cluster", twin, i32(1))
}

// Test returns whether the given phase has ended, and if so is like Wait.
func (m MBarrier) Test(k *Builder, phase I32, scope ...ir.Scope) Bool {
	return m.ended(k, "test", phase, scope)
}

// Wait waits until the given phase has ended. Only its lowest bit counts, so it must be
// the current phase or the one before; at the start, phase -1 has ended.
func (m MBarrier) Wait(k *Builder, phase I32, scope ...ir.Scope) {
	k.IR().While(func() ir.Value { return m.ended(k, "try", phase, scope).Not().v }, nil)
}

func (m MBarrier) ended(k *Builder, verb string, phase I32, scope []ir.Scope) Bool {
	parity := k.IR().And(phase.v, i32(1))
	return Bool{val: k.intrinsic("mbarrier."+verb+".wait.parity.scope."+k.barrierScope(scope)+".space.cta", m.pointer(k), parity)}
}

func (k *Builder) barrierScope(scope []ir.Scope) string {
	switch {
	case len(scope) == 1 && scope[0] == ir.ClusterScope:
		return "cluster"
	case len(scope) > 1 || len(scope) == 1 && scope[0] != ir.BlockScope:
		fail(k.IR(), "a barrier in shared memory cannot have that scope", "pass ir.BlockScope or ir.ClusterScope, or neither")
	}
	return "cta"
}
