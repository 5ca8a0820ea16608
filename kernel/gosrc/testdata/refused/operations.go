package refused

import "github.com/gonvvm/gonvvm/kernel/gpu"

type (
	scale  gpu.E4M3
	paired gpu.BF16x2
)

var (
	small gpu.E5M2  = 3 // want go-subset: would be the bits
	pair  gpu.F16x2 = 1 // want go-subset: would be the bits
	known           = [...]scale{0, 0x38, scale(gpu.ToFloat8[gpu.E4M3](2))}
)

//gonvvm:kernel
func SmallFloats(x []gpu.E4M3, y []gpu.E5M2, s []scale, p []paired, h []gpu.F16x2, f []float32) {
	y[0], h[0], s[0] = small, pair, known[1]
	x[0] += x[1]                                    // want go-subset: bits of a small float
	f[0] = float32(s[0])                            // want go-subset: bits of a small float
	y[0] = gpu.E5M2(x[0])                           // want go-subset: bits of a small float
	h[0] = gpu.F16x2(p[0])                          // want go-subset: bits of a small float
	_ = h[0] < h[1]                                 // want go-subset: bits of a small float
	_ = gpu.Redux(gpu.ReduceAdd, h[0])              // want go-subset: bits of a small float
	_ = gpu.Dot4([4]gpu.E4M3(x), [4]gpu.E4M3(x), 0) // want go-subset: bits of a small float
	gpu.AtomicAdd(&x[0], x[1])                      // want go-subset: no AtomicAdd of gpu.E4M3
	gpu.AtomicMax(&p[0], p[1])                      // want go-subset: no AtomicMax of paired
	println(x[0])                                   // want go-subset: cannot print a gpu.E4M3
	gpu.AtomicAdd(&p[0], p[1])
	gpu.AtomicSwap(&x[0], gpu.E4M3(s[0]))
	y[1], h[1] = gpu.E5M2(uint8(x[0])), gpu.F16x2(uint32(p[0]))
}

//gonvvm:kernel
func Options(x []int32, o gpu.AccessOption) {
	options := []gpu.AccessOption{gpu.Acquire}
	gpu.AtomicAdd(&x[0], 1, o)          // want go-subset: an option of gpu.AtomicAdd is not a constant
	gpu.AtomicAdd(&x[0], 1, options...) // want go-subset: must be written out
	gpu.AtomicAdd(&x[0], 1, 200)        // want go-subset: no option 200
	gpu.Fence(gpu.Streaming)            // want go-subset: at most one ordering and one scope
	gpu.Load((*[3]int32)(x))            // want go-subset: cannot load a [3]int32
	gpu.Store(&x, nil)                  // want go-subset: cannot store a []int32
	gpu.Redux(gpu.Reduction(o), x[0])   // want go-subset: the reduction is not a constant
	gpu.Redux(9, x[0])                  // want go-subset: no reduction 9
	gpu.Shuffle(o, 0, gpu.Width(o))     // want go-subset: the width is not a constant
	gpu.ShuffleUp(o, 1, 12)             // want go-subset: one width of 1, 2, 4
	gpu.MatchAny(x)                     // want go-subset: cannot be handed to another lane
}

//gonvvm:kernel
func Memory(x []int32, n int, pointers []*int32) {
	tile, done := gpu.Shared[[64]int32](), gpu.Shared[gpu.MBarrier]()
	gpu.View[*int32](x)                            // want go-subset: made of numbers and bools
	gpu.View[int](pointers)                        // want go-subset: made of numbers and bools
	gpu.View[struct{}](x)                          // want go-subset: must have a size
	gpu.CopyAsync(x, tile[:], 4)                   // want go-subset: needs shared memory here, but is given global
	gpu.CopyAsync(tile[:], x, n)                   // want go-subset: number of elements is not a constant
	gpu.WaitCopies(n)                              // want go-subset: not a constant
	gpu.StoreBulk(x, tile[:3])                     // want go-subset: cannot move 12 bytes
	gpu.LoadBulk(tile[:], x, done, gpu.NoAllocate) // want go-subset: gpu.Streaming or gpu.EvictLast
	done.Wait(0, gpu.DeviceScope)                  // want go-subset: gpu.BlockScope or gpu.ClusterScope
	gpu.InBlock(done, 1).Arrive()                  // want go-subset: MBarrier.Arrive needs shared memory
	gpu.InBlock(&x[0], 1)                          // want go-subset: needs shared memory
	gpu.Prefetch(tile)                             // want go-subset: needs global memory
	gpu.Load(&tile[0], gpu.Invariant)              // want go-subset: needs global memory
	var a gpu.FragmentA[gpu.BF16]
	gpu.MMA(a, gpu.FragmentB[gpu.F16]{}, gpu.FillC[float32](0))  // want go-subset: products of gpu.BF16 and gpu.F16 to float32
	gpu.MMA(a, gpu.FragmentB[gpu.BF16]{}, gpu.FillC[gpu.F16](0)) // want go-subset: factors of one kind
}

type (
	nested struct{ rows [][]int32 }
	hollow struct{ none []struct{} }
)

//gonvvm:kernel
func Arguments(
	n nested, // want go-subset: the slices within [][]int32
	h hollow, // want go-subset: has no size
	p *nested, // want go-subset: by value
) {
}

var kept []uint32

//gonvvm:kernel
func Escapes() {
	var own [4]float32
	kept = gpu.View[uint32](own[:]) // want go-escape: own outlives its function
}
