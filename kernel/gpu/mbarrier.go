package gpu

// MBarrier is a barrier at which arriving and waiting are separate steps, and which can also
// wait for copies. It lies in shared memory, as in gpu.Shared[gpu.MBarrier](), and needs sm_80.
//
// It goes through phases, numbered from 0. One ends when the count given to Init has
// arrived and all expected bytes have been copied; the next then starts with that count.
type MBarrier struct {
	// On the host it has the count in its upper half, and below that the arrivals of two phases.
	state uint64
}

// Init sets the number of arrivals in each phase. One thread calls it, and a [Barrier] follows
// before any use. If bulk copies will report to the barrier, [FenceAsyncShared] comes between the two.
// Before another block reaches it, it takes a [ClusterBarrier].
//
//gonvvm:intrinsic mbarrier.init.shared
func (m *MBarrier) Init(count int32) { m.state = uint64(count) << 32 }

// Invalidate frees the barrier's memory for another use.
//
//gonvvm:intrinsic mbarrier.inval.shared
func (m *MBarrier) Invalidate() { m.state = 0 }

// Arrive counts one arrival. The thread's earlier writes are visible to those in its block that wait for this phase.
//
//gonvvm:intrinsic mbarrier.arrive.shared
func (m *MBarrier) Arrive() {
	if m.state++; uint64(uint32(m.state)) == m.state>>32*2 {
		m.Init(int32(m.state >> 32))
	}
}

// ArriveAfterCopies counts one arrival once the thread's earlier [CopyAsync] calls are done.
//
//gonvvm:intrinsic cp.async.mbarrier.arrive.noinc.shared
func (m *MBarrier) ArriveAfterCopies() { m.Arrive() }

// ArriveExpecting counts one arrival, and makes the phase also wait for so many bytes of bulk copies. It needs sm_90.
//
//gonvvm:intrinsic mbarrier.arrive.expect.tx.scope.cta.space.cta
func (m *MBarrier) ArriveExpecting(bytes int32) { m.Arrive() }

// ArriveInBlock counts one arrival at this barrier's twin in the cluster's block with the given
// rank. To hand writes over to that block, pass [ClusterScope] here and to its Wait. It needs sm_90.
func (m *MBarrier) ArriveInBlock(rank int32, scope ...AccessOption) {
	InBlock(m, rank).Arrive() // it is a primitive
}

// Test returns whether the given phase has ended, and if so is like Wait.
func (m *MBarrier) Test(phase int32, scope ...AccessOption) bool {
	return bit(uint64(uint32(m.state)) >= m.state>>32) != phase&1 // it is a primitive
}

// Wait waits until the given phase has ended. Only its lowest bit counts, so it must be
// the current phase or the one before; at the start, phase -1 has ended.
func (m *MBarrier) Wait(phase int32, scope ...AccessOption) {
	if !m.Test(phase) { // it is a primitive
		panic("the host's one thread would wait at this barrier forever")
	}
}
