package gpu

// On the host, a copy is done when its call returns. Those without a directive are primitives.

// CopyAsync starts to copy the first n elements of src, in global memory, to dst, in shared
// memory, without using registers. n is a constant. The elements take 4, 8 or 16 bytes, and both
// slices start at a multiple of that. To wait for it, use [CommitCopies] and [WaitCopies], or
// [MBarrier.ArriveAfterCopies]. It needs sm_80.
func CopyAsync[T any](dst, src []T, n int) {
	_, _ = dst[n-1], src[n-1]
	copy(dst[:n], src)
}

// CopyAsyncPadded is [CopyAsync] for a src that may be shorter than n, or empty. Zeros fill the rest.
func CopyAsyncPadded[T any](dst, src []T, n int) {
	_ = dst[n-1]
	clear(dst[copy(dst[:n], src):n])
}

// CommitCopies makes a group of the thread's [CopyAsync] calls that are in none yet.
//
//gonvvm:intrinsic cp.async.commit.group
func CommitCopies() {}

// WaitCopies waits until all but the newest so many of the thread's groups are done. The number
// is a constant. Other threads can read the data after a barrier.
func WaitCopies(pending int) {}

// LoadBulk has the copy engine bring all of src, in global memory, to the start of dst, in shared
// memory, and report its bytes to done; see [MBarrier.ArriveExpecting]. One thread calls it. The size
// and both addresses are multiples of 16 bytes. The hint is [Streaming] or [EvictLast]. It needs sm_90.
func LoadBulk[T any](dst, src []T, done *MBarrier, hint ...AccessOption) { StoreBulk(dst, src) }

// Multicast is a [LoadBulk] that writes to the same place, and reports to the same barrier, in each
// block of the cluster whose rank has its bit set. A [ClusterBarrier] comes between the Init of
// those barriers and the load.
func Multicast[T any](dst, src []T, done *MBarrier, ranks uint16, hint ...AccessOption) {
	if ranks&1 != 0 {
		LoadBulk(dst, src, done)
	}
}

// StoreBulk is the opposite of [LoadBulk]. What threads wrote to src needs [FenceAsyncShared]
// and a barrier first. To wait for it, use [CommitBulk] and [WaitBulk].
func StoreBulk[T any](dst, src []T, hint ...AccessOption) { copy(dst[:len(src):len(dst)], src) }

// CommitBulk makes a group of the thread's [StoreBulk] calls that are in none yet.
//
//gonvvm:intrinsic cp.async.bulk.commit.group
func CommitBulk() {}

// WaitBulk waits until all but the newest so many of the thread's groups are written. The number is a constant.
func WaitBulk(pending int) {}

// WaitBulkRead waits only until those groups have read their shared memory, which can then be used again.
func WaitBulkRead(pending int) {}

// FenceAsync orders the thread's ordinary accesses against later ones by bulk copies,
// which a barrier alone does not. It needs sm_90.
//
//gonvvm:intrinsic fence.proxy.async
func FenceAsync() {}

// FenceAsyncShared is a [FenceAsync] for shared memory alone.
//
//gonvvm:intrinsic fence.proxy.async.shared_cta
func FenceAsyncShared() {}
