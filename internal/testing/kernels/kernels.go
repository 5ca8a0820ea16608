// Package kernels holds the reference kernels that the tests print, compile and
// run. They use only the public API.
package kernels

import (
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel"
)

// Names lists the reference kernels.
var Names = []string{"saxpy", "reduce", "scan", "histogram", "matmul"}

// Module returns a module with the named kernels.
func Module(names ...string) *ir.Module {
	m := ir.NewModule()
	for _, name := range names {
		switch name {
		case "saxpy":
			kernel.Define(m, name, Saxpy)
		case "reduce":
			kernel.Define(m, name, Reduce[kernel.F32])
		case "scan":
			kernel.Define(m, name, Scan)
		case "histogram":
			kernel.Define(m, name, Histogram)
		case "matmul":
			kernel.Define(m, name, Matmul)
		default:
			m.Fail("there is no reference kernel "+name, "use one of kernels.Names")
		}
	}
	return m
}

// Threads is the block size of Reduce and Scan.
const Threads = 256

// SaxpyArgs are the parameters of Saxpy.
type SaxpyArgs struct {
	N kernel.I64
	A kernel.F32
	X kernel.In[kernel.F32] `gonvvm:"noalias"`
	Y kernel.Global[kernel.F32]
}

// Saxpy computes y = a*x + y.
func Saxpy(k *kernel.Builder, p SaxpyArgs) {
	for i := range k.GridStride(p.N) {
		p.Y.Store(i, p.A.Mul(p.X.Load(i)).Add(p.Y.Load(i)))
	}
}

// ReduceArgs are the parameters of Reduce.
type ReduceArgs[V kernel.Value] struct {
	N    kernel.I64
	X    kernel.In[V]     `gonvvm:"noalias"`
	Sums kernel.Global[V] // one for each block
}

// Reduce sums each block's share of x through a tree in shared memory.
func Reduce[V kernel.Number[V]](k *kernel.Builder, p ReduceArgs[V]) {
	k.SetBounds(kernel.Bounds{Block: kernel.Dim{X: Threads}})
	sum := kernel.NewVar(k, kernel.Const[V](k, 0))
	for i := range k.GridStride(p.N) {
		sum.Set(sum.Get().Add(p.X.Load(i)))
	}
	tile, t := kernel.NewShared[V](k, "tile", Threads), k.ThreadX()
	tile.Store(t, sum.Get())
	for s := int32(Threads / 2); s > 0; s /= 2 {
		k.Barrier()
		k.If(t.Lt(k.I32(s)), func() { tile.Store(t, tile.Load(t).Add(tile.Load(t.Add(k.I32(s))))) })
	}
	k.If(t.Eq(k.I32(0)), func() { p.Sums.Store(k.BlockX(), tile.Load(t)) })
}

// ScanArgs are the parameters of Scan.
type ScanArgs struct {
	N   kernel.I64
	X   kernel.In[kernel.I32]
	Out kernel.Global[kernel.I32]
}

// Scan writes the inclusive prefix sums of x. It runs as one block, which carries
// a total from each stretch of x to the next.
func Scan(k *kernel.Builder, p ScanArgs) {
	const warps = Threads / 32
	k.SetBounds(kernel.Bounds{Block: kernel.Dim{X: Threads}})
	totals := kernel.NewShared[kernel.I32](k, "totals", warps)
	lane, warp := k.Lane(), k.ThreadX().Shr(k.I32(5))
	carry := kernel.NewVar(k, k.I32(0))
	for start := range kernel.RangeStep(k, k.I64(0), p.N, k.I64(Threads)) {
		i, x := start.Add(k.ThreadX().I64()), kernel.NewVar(k, k.I32(0))
		k.If(i.Lt(p.N), func() { x.Set(p.X.Load(i)) })
		sum := x.Get()
		for d := int32(1); d < 32; d *= 2 {
			sum = kernel.Select(lane.Ge(k.I32(d)), sum.Add(kernel.ShuffleUp(k, sum, k.I32(d))), sum)
		}
		k.If(lane.Eq(k.I32(31)), func() { totals.Store(warp, sum) })
		k.Barrier()
		before := carry.Get()
		for w := range int32(warps) {
			total := totals.Load(k.I32(w))
			before = kernel.Select(k.I32(w).Lt(warp), before.Add(total), before)
			carry.Set(carry.Get().Add(total))
		}
		k.If(i.Lt(p.N), func() { p.Out.Store(i, before.Add(sum)) })
		k.Barrier()
	}
}

// HistogramArgs are the parameters of Histogram.
type HistogramArgs struct {
	N      kernel.I64
	Bytes  kernel.In[kernel.U8]      `gonvvm:"noalias"`
	Counts kernel.Global[kernel.U64] // 256 of them
}

// Histogram adds to Counts how often each byte occurs.
func Histogram(k *kernel.Builder, p HistogramArgs) {
	const bins = 256
	k.SetBounds(kernel.Bounds{MaxBlock: kernel.Dim{X: 1024}})
	local := kernel.NewShared[kernel.U32](k, "local", bins)
	for bin := range kernel.RangeStep(k, k.ThreadX(), k.I32(bins), k.BlockDimX()) {
		local.Store(bin, k.U32(0))
	}
	k.Barrier()
	for i := range k.GridStride(p.N) {
		local.AtomicAdd(p.Bytes.Load(i), k.U32(1))
	}
	k.Barrier()
	for bin := range kernel.RangeStep(k, k.ThreadX(), k.I32(bins), k.BlockDimX()) {
		p.Counts.AtomicAdd(bin, local.Load(bin).U64())
	}
}

// Tile is the side of Matmul's square block.
const Tile = 16

// MatmulArgs are the parameters of Matmul. The matrices are stored by rows.
type MatmulArgs struct {
	M, N, K kernel.I64
	A       kernel.In[kernel.F32]     `gonvvm:"noalias"` // M by K
	B       kernel.In[kernel.F32]     `gonvvm:"noalias"` // K by N
	C       kernel.Global[kernel.F32] // M by N
}

// Matmul computes C = A*B through tiles in shared memory.
func Matmul(k *kernel.Builder, p MatmulArgs) {
	k.SetBounds(kernel.Bounds{Block: kernel.Dim{X: Tile, Y: Tile}})
	a, b := kernel.NewShared[kernel.F32](k, "a_tile", Tile*Tile), kernel.NewShared[kernel.F32](k, "b_tile", Tile*Tile)
	x, y, row, column := k.ThreadX(), k.ThreadY(), k.GlobalY(), k.GlobalX()
	cell := func(y, x kernel.I32) kernel.I32 { return y.Mul(k.I32(Tile)).Add(x) }
	// fetch copies one element of a matrix into a tile, or zero from beyond its edge.
	fetch := func(tile kernel.Shared[kernel.F32], matrix kernel.In[kernel.F32], i, j, rows, columns kernel.I64) {
		v := kernel.NewVar(k, k.F32(0))
		k.If(i.Lt(rows).And(j.Lt(columns)), func() { v.Set(matrix.Load(i.Mul(columns).Add(j))) })
		tile.Store(cell(y, x), v.Get())
	}
	sum := kernel.NewVar(k, k.F32(0))
	for start := range kernel.RangeStep(k, k.I64(0), p.K, k.I64(Tile)) {
		fetch(a, p.A, row, start.Add(x.I64()), p.M, p.K)
		fetch(b, p.B, start.Add(y.I64()), column, p.K, p.N)
		k.Barrier()
		for i := range kernel.Range(k, k.I32(0), k.I32(Tile)) {
			sum.Set(a.Load(cell(y, i)).FMA(b.Load(cell(i, x)), sum.Get()))
		}
		k.Barrier()
	}
	k.If(row.Lt(p.M).And(column.Lt(p.N)), func() { p.C.Store(row.Mul(p.N).Add(column), sum.Get()) })
}
