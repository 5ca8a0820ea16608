package kernel

import (
	"fmt"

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
func (m MBarrier) At(i Index) MBarrier { return MBarrier{State: m.State.At(i)} }

// pointer returns the address, and reports one past the end of its array.
func (m MBarrier) pointer() val {
	if p := m.State.address; p.b != nil && p.first != p.end && p.end < 1 {
		return p.at(On(p.b).I32(0), 1).val
	}
	return m.State.val
}

// maxPending is the most arrivals or bytes that a phase can wait for.
const maxPending = 1<<20 - 1

func pending(n I32, least int64, what string) val {
	if c, constant := n.v.Int(); constant && n.b != nil && (c < least || c > maxPending) {
		return val{n.b, fail(n.b, fmt.Sprintf("a barrier cannot wait for %d %s", c, what), fmt.Sprintf("use %d to %d", least, maxPending))}
	}
	return n.val
}

// Init sets the number of arrivals in each phase. One thread calls it, and a
// [Builder.Barrier] follows before any use. If bulk copies will report to the barrier,
// [Builder.FenceAsync] comes between the two.
func (m MBarrier) Init(count I32) {
	m.pointer().call("mbarrier.init.shared", pending(count, 1, "arrivals"))
}

// Invalidate frees the barrier's memory for another use.
func (m MBarrier) Invalidate() { m.pointer().call("mbarrier.inval.shared") }

// Arrive counts one arrival. The thread's earlier writes are visible to those in its
// block that wait for this phase.
func (m MBarrier) Arrive() { m.pointer().call("mbarrier.arrive.shared") }

// ArriveAfterCopies counts one arrival once the thread's earlier [CopyAsync] calls are done.
func (m MBarrier) ArriveAfterCopies() { m.pointer().call("cp.async.mbarrier.arrive.noinc.shared") }

// ArriveExpecting counts one arrival, and makes the phase also wait for so many bytes
// of bulk copies. It needs sm_90.
func (m MBarrier) ArriveExpecting(bytes I32) {
	m.pointer().call("mbarrier.arrive.expect.tx.scope.cta.space.cta", pending(bytes, 0, "bytes"))
}

// ArriveInBlock counts one arrival at this barrier's twin in the cluster's block with
// the given rank. To hand writes over to that block, pass [ir.ClusterScope] here and to
// its Wait. It needs sm_90.
func (m MBarrier) ArriveInBlock(rank I32, scope ...ir.Scope) {
	twin := m.pointer().call("mapa.shared.cluster", rank.val)
	twin.call("mbarrier.arrive.scope."+barrierScope(twin.b, scope)+".space.cluster", val{v: i32(1)})
}

// Test returns whether the given phase has ended, and if so is like Wait.
func (m MBarrier) Test(phase I32, scope ...ir.Scope) Bool { return m.ended("test", phase, scope) }

// Wait waits until the given phase has ended. Only its lowest bit counts, so it must be
// the current phase or the one before; at the start, phase -1 has ended.
func (m MBarrier) Wait(phase I32, scope ...ir.Scope) {
	apply(func(b *ir.Builder) ir.Value {
		b.While(func() ir.Value { return m.ended("try", phase, scope).Not().v }, nil)
		return ir.Value{}
	}, m.State.val, phase.val)
}

func (m MBarrier) ended(verb string, phase I32, scope []ir.Scope) Bool {
	parity := phase.binary((*ir.Builder).And, val{v: i32(1)})
	return Bool{val: m.pointer().call("mbarrier."+verb+".wait.parity.scope."+barrierScope(m.State.b, scope)+".space.cta", parity)}
}

func barrierScope(b *ir.Builder, scope []ir.Scope) string {
	switch {
	case len(scope) == 1 && scope[0] == ir.ClusterScope:
		return "cluster"
	case b != nil && (len(scope) > 1 || len(scope) == 1 && scope[0] != ir.BlockScope):
		fail(b, "a barrier in shared memory cannot have that scope", "pass ir.BlockScope or ir.ClusterScope, or neither")
	}
	return "cta"
}
