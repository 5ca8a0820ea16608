package gpu

// AccessOption changes a load, a store, an atomic or a fence. It is an ordering, a scope or
// a hint, and must be written as a constant in the call. A call takes one of each kind.
type AccessOption uint8

// The orderings say which other accesses an atomic orders, as in C++. The default is Relaxed,
// and the others need sm_70. A load can acquire, and a store can release.
const (
	Relaxed AccessOption = iota + 1
	Acquire
	Release
	AcquireRelease
	SeqCst
)

// The scopes say for which threads an access is atomic. The default is DeviceScope.
const (
	BlockScope   AccessOption = iota + SeqCst + 1
	ClusterScope              // needs sm_90
	DeviceScope
	SystemScope // the host and other GPUs too
)

// The hints are for [Load] and [Store]. All but Volatile are about global memory.
const (
	Streaming    AccessOption = iota + SystemScope + 1 // used once, so evict it first
	BypassL1                                           // keep it in L2 alone
	EvictLast                                          // used again and again; needs sm_70
	NoAllocate                                         // give it no room in L1; needs sm_70
	LastUse                                            // a load: not needed again
	Refetch                                            // a load: take a cached copy of host memory as stale
	WriteThrough                                       // a store: write on to host memory
	Invariant                                          // a load: nothing writes it during the launch, so use the read-only cache
	Volatile                                           // it happens exactly as written
)

// Load returns *p, read in one access. T is a number, or an array of numbers that takes 2, 4, 8
// or 16 bytes, whose address must be a multiple of that size. An ordering or a scope makes the
// load of a number atomic.
func Load[T any](p *T, options ...AccessOption) T {
	atomics.Lock()
	defer atomics.Unlock()
	return *p
}

// Store is the opposite of [Load].
func Store[T any](p *T, x T, options ...AccessOption) {
	atomics.Lock()
	defer atomics.Unlock()
	*p = x
}

// Prefetch starts to bring the cache line that p points to into L2. It is in global memory.
//
//gonvvm:intrinsic prefetch.global.L2
func Prefetch[T any](p *T) {}
