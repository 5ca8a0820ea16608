package twins

import (
	"github.com/gonvvm/gonvvm/internal/cmd/bench/twins/plain"
	"github.com/gonvvm/gonvvm/kernel"
)

type saxpyArgs struct {
	N kernel.I32
	A kernel.F32
	X kernel.In[kernel.F32]
	Y kernel.Global[kernel.F32]
}

func saxpy(k *kernel.Builder, p saxpyArgs) {
	i := k.BlockX().Mul(k.BlockDimX()).Add(k.ThreadX())
	k.If(i.Lt(p.N), func() { p.Y.Store(i, p.A.Mul(p.X.Load(i)).Add(p.Y.Load(i))) })
}

type sumArgs struct {
	N    kernel.I64
	X    kernel.In[kernel.F32] `gonvvm:"noalias"`
	Sums kernel.Global[kernel.F32]
}

func sum(k *kernel.Builder, p sumArgs) {
	k.SetBounds(kernel.Bounds{Block: kernel.Dim{X: plain.Threads}})
	sum := kernel.NewVar(k, k.F32(0))
	for i := range k.GridStride(p.N) {
		sum.Set(sum.Get().Add(p.X.Load(i)))
	}
	tile, t := kernel.NewShared[kernel.F32](k, "tile", plain.Threads), k.ThreadX()
	tile.Store(t, sum.Get())
	for s := int32(plain.Threads / 2); s > 0; s /= 2 {
		k.Barrier()
		k.If(t.Lt(k.I32(s)), func() { tile.Store(t, tile.Load(t).Add(tile.Load(t.Add(k.I32(s))))) })
	}
	k.If(t.Eq(k.I32(0)), func() { p.Sums.Store(k.BlockX(), tile.Load(k.I32(0))) })
}

type matmulArgs struct {
	N    kernel.I32
	A, B kernel.In[kernel.F32]
	C    kernel.Global[kernel.F32]
}

func matmul(k *kernel.Builder, p matmulArgs) {
	k.SetBounds(kernel.Bounds{Block: kernel.Dim{X: plain.Tile, Y: plain.Tile}})
	left := kernel.NewShared[kernel.F32](k, "left", plain.Tile*plain.Tile)
	right := kernel.NewShared[kernel.F32](k, "right", plain.Tile*plain.Tile)
	x, y, tile := k.ThreadX(), k.ThreadY(), k.I32(plain.Tile)
	row, column := k.BlockY().Mul(tile).Add(y), k.BlockX().Mul(tile).Add(x)
	sum := kernel.NewVar(k, k.F32(0))
	for step := range kernel.Range(k, k.I32(0), p.N.Div(tile)) {
		left.Store(y.Mul(tile).Add(x), p.A.Load(row.Mul(p.N).Add(step.Mul(tile)).Add(x)))
		right.Store(y.Mul(tile).Add(x), p.B.Load(step.Mul(tile).Add(y).Mul(p.N).Add(column)))
		k.Barrier()
		for i := range int32(plain.Tile) {
			sum.Set(left.At(y.Mul(tile)).Load(k.I32(i)).FMA(right.At(x).Load(k.I32(i*plain.Tile)), sum.Get()))
		}
		k.Barrier()
	}
	p.C.Store(row.Mul(p.N).Add(column), sum.Get())
}
