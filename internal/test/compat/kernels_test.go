package compat

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gonvvm/gonvvm/device/sim"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel"
)

type SumArgs[V kernel.Value] struct {
	N    kernel.I64
	X    kernel.In[V] `gonvvm:"noalias"`
	Sums kernel.Global[V]
}

func Sum[V kernel.Number[V]](k *kernel.Builder, p SumArgs[V]) {
	k.SetBounds(kernel.Bounds{Block: kernel.Dim{X: 256}})
	sum := kernel.NewVar(k, kernel.Const[V](k, 0))
	for i := range k.GridStride(p.N) { // a loop on the device
		sum.Set(sum.Get().Add(p.X.Load(i)))
	}
	tile, t := kernel.NewShared[V](k, "tile", 256), k.ThreadX()
	tile.Store(t, sum.Get())
	for s := int32(128); s > 0; s /= 2 { // a Go loop: unrolled
		k.Barrier()
		k.If(t.Lt(k.I32(s)), func() { tile.Store(t, tile.Load(t).Add(tile.Load(t.Add(k.I32(s))))) })
	}
	k.If(t.Eq(k.I32(0)), func() { p.Sums.Store(k.BlockX(), tile.Load(t)) })
}

func TestKernels(t *testing.T) {
	dev, m := simulator(t), ir.NewModule()
	kernel.Define(m, "sum_f32", Sum[kernel.F32])
	sums := upload[float32](dev, 0)
	launch(t, compile(t, dev, m), "sum_f32", 256, 1000, upload(dev, slices.Repeat([]float32{1, 2}, 500)...), sums)
	holds(t, sums, 1500)
}

// The rest is from operations.md.

type Candidate struct {
	kernel.Struct
	Score kernel.F32
	Index kernel.I32
}

func TestReductions(t *testing.T) {
	dev, m := simulator(t), ir.NewModule()
	kernel.Define(m, "k", func(k *kernel.Builder, p struct{ X, Out kernel.Global[kernel.F32] }) {
		x := p.X.Load(k.ThreadX())
		candidate := Candidate{Score: x, Index: k.ThreadX()}
		total := kernel.BlockReduce(k, x, kernel.F32.Add)
		best := kernel.WarpReduce(k, candidate, func(a, b Candidate) Candidate { return kernel.Select(b.Score.Gt(a.Score), b, a) })
		k.If(k.ThreadX().Eq(k.I32(0)), func() {
			p.Out.Store(k.I32(0), total)
			p.Out.Store(k.I32(1), best.Index.F32())
			p.Out.Store(k.I32(2), kernel.Intrinsic[kernel.F32](k, "__nv_erfcxf", x))
		})
	})
	x, out := make([]float32, 64), upload[float32](dev, 0, 0, 0)
	x[5], x[17], x[40] = 2, 3, 4
	launch(t, compile(t, dev, m), "k", 64, upload(dev, x...), out)
	holds(t, out, 9, 17, 1)
}

func TestPrintingAndAssertions(t *testing.T) {
	var printed strings.Builder
	dev, m := must(sim.Open(t.Context(), sim.Options{Stdout: &printed})), ir.NewModule()
	defer dev.Close()
	kernel.Define(m, "k", func(k *kernel.Builder, p struct{ N kernel.I64 }) {
		i, x := k.GlobalX(), k.F32(1.5)
		k.Printf("thread %d has %.3f\n", k.GlobalX(), x)
		k.Assert(i.Lt(p.N), "the index is in range")
	})
	mod := compile(t, dev, m)
	launch(t, mod, "k", 2, 2)
	succeed(t, dev.Synchronize())
	contains(t, printed.String(), "thread 0 has 1.500\nthread 1 has 1.500\n")
	launch(t, mod, "k", 2, 1)
	err := dev.Synchronize()
	contains(t, fmt.Sprint(err), "the index is in range", "kernels_test.go:")
	if fault, ok := errors.AsType[*sim.Fault](err); !ok || fault.Rule != "trap" {
		t.Errorf("the error is %#v", err)
	}
}
