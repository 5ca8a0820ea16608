package kernel_test

import (
	"errors"
	"testing"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/internal/testing/marked"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

func misuseNumbers(k *kernel.Builder, p args) {
	x := p.X.Load(p.N)
	kernel.WithRounding(x, 9).Add(x)                                    // want builder: no rounding 9
	kernel.Convert[kernel.I32](x, kernel.ToZero, kernel.ToNegativeInf)  // want builder: one rounding
	k.F16(1e6).Add(k.F16(1))                                            // want types: too large for half
	kernel.Intrinsic[kernel.F32](k, "__nv_erfcxf", p.N)                 // want intrinsic: cannot be i32
	kernel.Intrinsic[kernel.I32](k, "__nv_erfcxf", x)                   // want builder: the value is float
	kernel.Intrinsic[kernel.F32](k, "__nv_erfcxf", nil)                 // want builder: is nil
	kernel.Redux(k, 0, p.N)                                             // want builder: no reduction 0
	kernel.BlockReduce(k, x, nil)                                       // want builder: operator is nil
	kernel.WarpScan(k, x, kernel.F32.Add, kernel.Width(3))              // want builder: groups of 3
	k.SyncNamed(kernel.NamedBarrier{ID: k.I32(16), Threads: k.I32(64)}) // want intrinsic: no barrier 16
	k.ArriveNamed(kernel.NamedBarrier{ID: k.I32(1)})                    // want builder: never set
	k.SyncNamed(kernel.NamedBarrier{ID: k.I32(1), Threads: k.I32(0)})   // want intrinsic: for 0 threads
	kernel.WarpReduce(k, x, kernel.F32.Add, kernel.Lanes(k.U32(0xffff0000)), kernel.Width(16))
	kernel.WarpReduce(k, x, kernel.F32.Add, kernel.Lanes(k.U32(0xffff0000)))             // want builder: part of a group of 32
	kernel.WarpScan(k, x, kernel.F32.Add, kernel.Lanes(k.U32(0xff0ff)), kernel.Width(8)) // want builder: part of a group of 8
	kernel.WarpExclusiveScan(k, x, x, kernel.F32.Add, kernel.Lanes(k.ActiveMask()))      // want builder: not a constant
	bytes, small := kernel.Bitcast[kernel.Global[kernel.E4M3]](p.Y), kernel.ToFloat8[kernel.E4M3](x)
	bytes.CompareAndSwap(p.N, bytes.AtomicSwap(p.N, small), small)
	bytes.AtomicAdd(p.N, small) // want builder: no atomic arithmetic on kernel.E4M3
	bytes.AtomicMax(p.N, small) // want builder: no atomic arithmetic
	k.GrowRegisters(100)        // want builder: cannot be given 100
	k.Unroll(2)                 // want builder: outside any loop
	for range k.GridStride(p.N) {
		k.Unroll(0) // want builder: unrolled 0 times
	}
}

func misusePrinting(k *kernel.Builder, p args) {
	x := p.X.Load(p.N)
	k.Printf("%d", x)                               // want builder: %d cannot print argument 1, which is float
	k.Printf("%d %f", p.N, p.N)                     // want builder: %f cannot print argument 2
	k.Printf("%s", p.X)                             // want builder: %s cannot print
	k.Printf("%hd", p.N.I64())                      // want builder: %hd cannot print
	k.Printf("%d", pair{Key: p.N, Value: x})        // want builder: cannot print
	k.Printf("%d", kernel.ToFloat8[kernel.E4M3](x)) // want builder: 8-bit float
	k.Printf("%d %d", p.N)                          // want builder: reads 2 arguments, but there are 1
	k.Printf("", p.N)                               // want builder: reads 0 arguments
	k.Printf("%v", p.N)                             // want builder: no verb "%v"
	k.Printf("%-08.3lf %*.*d %hhu %zx %% %.f", x, p.N, p.N, p.N, p.N, p.N, x)
	k.Printf("%..3d", p.N)          // want builder: no verb
	k.Printf("%3-d", p.N)           // want builder: no verb
	k.Printf("%lllld", p.N)         // want builder: no verb
	k.Printf("%**d", p.N, p.N, p.N) // want builder: no verb
	k.Printf("%5%")                 // want builder: no verb
	k.Printf("%ls", p.X)            // want builder: no verb
	k.Printf("%hf", x)              // want builder: no verb
	k.Printf("50%")                 // want builder: ends inside
	k.Printf("a\x00b")              // want builder: zero byte
	k.Assert(kernel.Bool{}, "")     // want builder: never set
}

func misuseHints(k *kernel.Builder, p args) {
	tile := kernel.NewShared[kernel.F32](k, "tile", 8)
	tile.Load(p.N, ir.Streaming)                                                                     // want space-access: shared memory has no cache
	p.X.Load(p.N, ir.WriteThrough)                                                                   // want space-access: does not apply to this load
	p.X.Load(p.N, ir.Streaming, ir.Volatile)                                                         // want space-access: takes no cache hint
	p.X.Load4(p.N, ir.Streaming, ir.Align(4))                                                        // want space-access: one aligned access
	p.Y.AtomicAdd(p.N, k.F32(1), ir.Streaming)                                                       // want builder: takes no cache hint
	kernel.Bitcast[kernel.In[pair]](p.X).Load(p.N, ir.Streaming)                                     // want space-access: one aligned access
	kernel.NewShared[kernel.F32](k, "odd", 8, ir.Align(3)).Load(p.N)                                 // want types: not an alignment
	kernel.DynamicShared[kernel.F32](k, ir.Align(48)).Load(p.N)                                      // want types: not an alignment
	kernel.Bitcast[kernel.Global[kernel.F16x2]](p.Y).AtomicMax(p.N, kernel.Pack(k.F16(0), k.F16(0))) // want types: no such atomic

	p.Y.Load(p.N, ir.Acquire, ir.Acquire)
	p.Y.Load(p.N, ir.Acquire, ir.Relaxed)                       // want builder: two orderings
	p.Y.AtomicAdd(p.N, k.F32(1), ir.BlockScope, ir.SystemScope) // want builder: two scopes
	p.Y.Load(p.N, ir.Streaming, ir.BypassL1)                    // want builder: two cache hints
	p.Y.Load2(p.N, ir.Acquire)                                  // want types: bitcast a small vector
	p.Y.Load((*kernel.I32)(nil))                                // want builder: never set
}

type tensorArgs struct {
	Floats kernel.TensorMap[kernel.F32]
	X      kernel.In[kernel.F32]
	Y      kernel.Global[kernel.F32]
}

func misuseCopies(k *kernel.Builder, p tensorArgs) {
	tile, bar, zero := kernel.NewShared[kernel.F32](k, "tile", 8), kernel.NewMBarriers(k, "bar", 2), k.I32(0)
	kernel.CopyAsync(k, tile, p.X, 3)                                         // want builder: cannot move 3 elements of 4 bytes
	kernel.CopyAsync(k, tile.At(k.I32(6)), p.X, 4)                            // want builder: ends after 2
	kernel.CopyAsync(k, tile, p.X, 4, kernel.CacheHint(ir.Streaming))         // want builder: no option CacheHint
	k.WaitCopies(-1)                                                          // want builder: -1 groups
	kernel.LoadBulk(k, tile, p.X, k.I32(6), bar)                              // want builder: cannot move 24 bytes
	kernel.LoadBulk(k, tile, p.X, k.I32(12), bar)                             // want builder: do not fit
	kernel.LoadBulk(k, tile, p.X, k.I32(4), kernel.MBarrier{})                // want builder: never set
	kernel.StoreBulk(k, p.Y, tile, k.I32(4), kernel.CacheHint(ir.NoAllocate)) // want builder: that cache hint
	p.Floats.Load(k, tile, nil, bar)                                          // want builder: cannot have 0 axes
	p.Floats.Reduce(k, kernel.ReduceMin, tile, []kernel.I32{zero})            // want builder: no min for kernel.F32
	k.FenceAsync(addrspace.Local)                                             // want builder: do not use local memory
	bar.Init(k, zero)                                                         // want builder: wait for 0 arrivals
	bar.ArriveExpecting(k, k.I32(1<<20))                                      // want builder: wait for 1048576 bytes
	bar.At(k, k.I32(2)).Arrive(k)                                             // want builder: out of range
	bar.Wait(k, zero, ir.DeviceScope)                                         // want builder: that scope
	kernel.MBarrier{}.Wait(k, zero)                                           // want builder: never set
	kernel.MBarrier{}.Arrive(k)                                               // want builder: never set
	kernel.MBarrier{}.Invalidate(k)                                           // want builder: never set
}

func misuseTensorMaps(k *kernel.Builder, p struct {
	Longs   kernel.TensorMap[kernel.I64]
	Words   kernel.TensorMap[kernel.U64]
	Doubles kernel.TensorMap[kernel.F64]
}) {
	longs, at := kernel.NewShared[kernel.I64](k, "tile", 16), []kernel.I32{k.I32(0)}
	p.Words.Reduce(k, kernel.ReduceAdd, kernel.Bitcast[kernel.Shared[kernel.U64]](longs), at)
	p.Doubles.Reduce(k, kernel.ReduceAdd, kernel.Bitcast[kernel.Shared[kernel.F64]](longs), at) // want builder: no add for kernel.F64
	p.Longs.Reduce(k, kernel.ReduceMin, longs, at)
	p.Longs.Reduce(k, kernel.ReduceAdd, longs, at) // want builder: no add for kernel.I64
	p.Longs.Prefetch(k, []kernel.I32{k.I32(-1)})
	p.Longs.Store(k, longs, []kernel.I32{k.I32(-1)})                                        // want builder: at the coordinate -1
	p.Longs.Prefetch(k, append(at, at...))                                                  // want builder: 2 coordinates here, and 1 before
	p.Longs.Prefetch(k, at, kernel.CacheHint(ir.Streaming), kernel.CacheHint(ir.EvictLast)) // want builder: two options CacheHint
	kernel.Bitcast[kernel.Shared[kernel.TensorMap[kernel.F32]]](longs)                      // want builder: cannot be kept in memory
	kernel.NewShared[kernel.TensorMap[kernel.F32]](k, "maps", 1)                            // want builder: cannot be kept in memory
}

func misuseMatrices(k *kernel.Builder, p args) {
	tile, rows := kernel.NewShared[kernel.F16](k, "tile", 4096), kernel.Layout{Stride: k.I32(16)}
	floats, swizzled := kernel.Bitcast[kernel.Shared[kernel.TF32]](tile), kernel.TileLayout{Swizzle: target.Swizzle32}
	kernel.LoadA(k, tile, kernel.Layout{Stride: k.I32(12)})                     // want builder: stride of 12
	kernel.LoadA(k, tile, kernel.Layout{})                                      // want builder: never set
	kernel.LoadB[kernel.F16](k, nil, rows)                                      // want builder: never set
	kernel.LoadC(k, p.X, kernel.Layout{Stride: p.N, Swizzle: target.Swizzle32}) // want builder: only shared memory
	kernel.LoadB[kernel.F16](k, (*kernel.Shared[kernel.F16])(nil), rows)        // want builder: never set
	kernel.NewDescriptor(k, tile.At(k.I32(8)), swizzled)
	kernel.NewDescriptor(k, tile.At(k.I32(4)), swizzled) // want builder: 8 bytes past
	kernel.Swizzled(k, tile, 48)                         // want builder: no swizzle of 48
	kernel.LoadMatrices(k, tile, 3, kernel.RowMajor)     // want builder: move 3 matrices
	kernel.StoreMatrices(k, tile, nil, kernel.RowMajor)  // want builder: move 0 matrices
	a, b := kernel.LoadA(k, tile, rows), kernel.LoadB(k, floats, rows)
	kernel.MMA(k, a, b, kernel.FillC(k.F32(0)))                                   // want builder: products of kernel.F16 and kernel.TF32
	kernel.MMA(k, a, kernel.LoadB(k, tile, rows), kernel.FragmentC[kernel.F32]{}) // want builder: never set

	kernel.NewAccumulator[kernel.I32](k, 40)           // want builder: cannot have 40 columns
	kernel.NewDescriptor(k, tile, kernel.TileLayout{}) // want builder: without a swizzle, set both
	sum, halves := kernel.NewAccumulator[kernel.F32](k, 64), kernel.NewDescriptor(k, tile, swizzled)
	sum.Get(8)                                                                                                               // want builder: no fragment 8
	halves.At(k.I32(4))                                                                                                      // want builder: multiple of 8
	kernel.WGMMA(k, sum, a, halves, k.Bool(true))                                                                            // want builder: set TileLayout.Across
	kernel.WGMMA(k, sum, kernel.NewDescriptor(k, floats, swizzled), kernel.NewDescriptor(k, floats, swizzled), k.Bool(true)) // want builder: only a factor of 16 bits
	kernel.WGMMA(k, sum, a, kernel.Descriptor[kernel.F16]{}, k.Bool(true))                                                   // want builder: never set
	kernel.WGMMA[kernel.F16](k, sum, (*kernel.Descriptor[kernel.F16])(nil), halves, k.Bool(true))                            // want builder: never made
	kernel.WGMMA[kernel.F16, kernel.F16, kernel.F32](k, nil, a, halves, k.Bool(true))                                        // want builder: never made
}

func TestMisuseOfFamiliesIsReportedAtItsLine(t *testing.T) {
	m := ir.NewModule()
	for _, body := range []func(*kernel.Builder, args){misuseNumbers, misusePrinting, misuseHints, misuseMatrices} {
		kernel.Define(m, "", body)
	}
	kernel.Define(m, "copies", misuseCopies)
	kernel.Define(m, "maps", misuseTensorMaps)
	type maps = kernel.Global[kernel.TensorMap[kernel.F32]]
	kernel.Define(m, "pointed", func(*kernel.Builder, struct{ P maps }) {})          // want builder: cannot be kept in memory
	kernel.Define(m, "nested", func(*kernel.Builder, struct{ Inner tensorArgs }) {}) // want builder: cannot be part of a struct

	var found ir.Diagnostics
	if !errors.As(m.Err(), &found) {
		t.Fatal("nothing is reported")
	}
	marked.Check(t, "families_test.go", found)
}
