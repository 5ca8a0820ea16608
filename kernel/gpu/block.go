package gpu

// Shared returns a T in the block's shared memory, as in gpu.Shared[[256]float32]().
// Each call in the text has its own, which is the same for all threads of the block and
// each time the call runs. On the device it does not start as zero.
func Shared[T any]() *T { return new(T) }

// DynamicShared returns the shared memory whose size is given at launch. Every element
// type views the same bytes. The host has 49,152 elements, since there is no launch.
func DynamicShared[T any]() []T { return make([]T, 48<<10) }

// Barrier waits for every thread of the block, and makes their writes to shared and
// global memory visible to each other. All must reach the same call.
//
//gonvvm:intrinsic barrier0
func Barrier() {}

// GridBarrier waits for every thread of the grid, and makes their writes to global memory visible to each
// other. All must reach the same call. It needs sm_70, and makes the launch cooperative.
func GridBarrier() {}

// BarrierCount is a Barrier that returns in how many threads cond is true.
func BarrierCount(cond bool) int32 { return barrierCount(bit(cond)) }

// BarrierAll is a Barrier that returns whether cond is true in every thread.
func BarrierAll(cond bool) bool { return barrierAll(bit(cond)) != 0 }

// BarrierAny is a Barrier that returns whether cond is true in some thread.
func BarrierAny(cond bool) bool { return barrierAny(bit(cond)) != 0 }

//gonvvm:intrinsic barrier0.popc
func barrierCount(x int32) int32 { return x }

//gonvvm:intrinsic barrier0.and
func barrierAll(x int32) int32 { return x }

//gonvvm:intrinsic barrier0.or
func barrierAny(x int32) int32 { return x }

func bit(cond bool) int32 {
	if cond {
		return 1
	}
	return 0
}

// SyncNamed waits at one of the block's barriers 1 to 15 until so many threads, a multiple of 32, have come
// to it, and makes their writes visible to each other. The lanes of a warp must all reach the same call.
//
//gonvvm:intrinsic barrier.cta.sync.aligned.count
func SyncNamed(id, threads int32) {}

// ArriveNamed counts this warp at the barrier like [SyncNamed], but does not wait.
//
//gonvvm:intrinsic barrier.cta.arrive.aligned.count
func ArriveNamed(id, threads int32) {}
