package fast

import (
	"cmp"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel"
)

// Sum adds up an array in one launch. Each block leaves its part in a variable of the
// module, and the last to finish adds the parts, so the result is the same in every run.
type Sum struct {
	Threads int // in a block
	Vectors int // loads of 16 bytes that a thread has in flight
	Blocks  int // the most that are launched
}

// DefaultSum is the fastest on Hopper.
var DefaultSum = Sum{Threads: 512, Vectors: 8, Blocks: 4096}

type sumArgs struct {
	N     i64
	X     kernel.In[f32] `gonvvm:"noalias,align=16"`
	Total kernel.Global[f32]
}

func (s Sum) tile() int { return s.Threads * s.Vectors * 4 }

// Define adds the kernel to m.
func (s Sum) Define(m *ir.Module) {
	define(m, s, cmp.Or(needWarps(s.Threads), need(within(s.Vectors, 1, 32), "1 to 32 vectors"),
		need(within(s.Blocks, 1, 1<<16), "1 to 65,536 blocks")), s.body)
}

func (s Sum) body(k *kernel.Builder, p sumArgs) {
	k.SetBounds(kernel.Bounds{Block: kernel.Dim{X: s.Threads}})
	c, m, zero := constants[i64](k), k.IR().Module(), k.I32(0)
	parts := kernel.NewGlobal[f32](m, "parts", make([]float32, s.Blocks)).Ptr(k)
	finished := kernel.NewGlobal[i32](m, "finished", []int32{0}).Ptr(k)
	sum, tiles := kernel.NewVar(k, k.F32(0)), p.N.Div(c(s.tile()))

	for tile := range kernel.RangeStep(k, k.BlockX().I64(), tiles, k.GridDimX().I64()) {
		k.Unroll(1)
		mine := p.X.At(tile.Mul(c(s.tile())).Add(k.ThreadX().I64().Mul(c(4))))
		var values []f32
		for j := range s.Vectors {
			values = append(values, unpack(mine.Load4(c(j*4*s.Threads)))...)
		}
		sum.Set(sum.Get().Add(fold(values, f32.Add)))
	}
	rest := tiles.Mul(c(s.tile()))
	for i := range k.GridStride(p.N.Sub(rest)) {
		sum.Set(sum.Get().Add(p.X.Load(rest.Add(i))))
	}

	part, last := kernel.BlockReduce(k, sum.Get(), f32.Add), kernel.NewVar(k, k.Bool(false))
	first, others := k.ThreadX().Eq(zero), k.GridDimX().Sub(k.I32(1))
	k.If(first, func() {
		parts.Store(k.BlockX(), part)
		// The count wraps to 0, ready for the next launch.
		last.Set(finished.AtomicInc(zero, others, ir.AcquireRelease).Eq(others))
	})
	k.If(k.BarrierAny(last.Get()), func() {
		sum.Set(k.F32(0))
		for i := range kernel.RangeStep(k, k.ThreadX(), k.GridDimX(), k.I32(int32(s.Threads))) {
			k.Unroll(8)
			sum.Set(sum.Get().Add(parts.Load(i)))
		}
		total := kernel.BlockReduce(k, sum.Get(), f32.Add)
		k.If(first, func() { p.Total.Store(zero, total) })
	})
}

// Launch queues the kernel, which writes the sum of x to the one element of total.
func (s Sum) Launch(mod *device.Module, total, x *device.Buffer[float32]) error {
	if err := needLength("total", total.Len(), 1); err != nil {
		return err
	}
	config := func() device.Config { return line(min(ceilDiv(x.Len(), s.tile()), s.Blocks), s.Threads) }
	return launch(mod, s, config, x.Len(), x, total)
}
