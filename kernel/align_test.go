package kernel_test

import (
	"testing"

	"github.com/gonvvm/gonvvm/internal/marked"
	"github.com/gonvvm/gonvvm/internal/must"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel"
	"github.com/gonvvm/gonvvm/nvptx/target"
	"github.com/gonvvm/gonvvm/verify"
)

func TestSharedArraysAreAlignedForTheirUse(t *testing.T) {
	m := ir.NewModule()
	kernel.Define(m, "uses", func(k *kernel.Builder, p tensorArgs) {
		array := func(name string) kernel.Shared[kernel.F32] { return kernel.NewShared[kernel.F32](k, name, 256) }
		thread, bar := k.ThreadX(), kernel.NewMBarriers(k, "bar", 1)
		at := []kernel.I32{thread}
		p.Floats.Load(k, array("loaded").At(k.I32(32)), at, bar)
		p.Floats.Store(k, kernel.Select(thread.Eq(k.I32(0)), array("even"), array("odd")), at)
		p.Floats.Store(k, kernel.NewVar(k, array("held")).Get(), at)
		kernel.DynamicShared[kernel.I8](k)
		p.Floats.Store(k, kernel.DynamicShared[kernel.F32](k), at)
		kernel.Swizzled(k, array("swizzled").At(thread), target.Swizzle32)
		kernel.LoadC(k, array("matrix"), kernel.Layout{Stride: k.I32(16), Swizzle: target.Swizzle64})
		kernel.NewDescriptor(k, kernel.Bitcast[kernel.Shared[kernel.F16]](array("factor")), kernel.TileLayout{Swizzle: target.Swizzle128})
		kernel.Swizzled(k, kernel.NewShared[kernel.F32](k, "wider", 256, ir.Align(2048)), target.Swizzle32)
		kernel.StoreBulk(k, p.Y, array("plain"), k.I32(4))
	})
	must.Succeed(t, m.Err())
	want := map[string]int{"swizzled": 256, "matrix": 512, "wider": 2048, "plain": 16, "bar": 32}
	for _, g := range m.LLIR().Globals {
		align, special := want[g.GlobalName]
		if !special {
			align = 1024
		}
		if int(g.Align) != align {
			t.Errorf("%s is aligned to %d, want %d", g.GlobalName, g.Align, align)
		}
	}
}

func TestMisalignedOffsetsAreReportedAtTheirLine(t *testing.T) {
	m := ir.NewModule()
	kernel.Define(m, "offsets", func(k *kernel.Builder, p tensorArgs) {
		tile, bar := kernel.NewShared[kernel.F32](k, "tile", 256), kernel.NewMBarriers(k, "bar", 1)
		one, four, at := k.I32(1), k.I32(4), []kernel.I32{k.BlockX()}
		kernel.CopyAsync(k, tile.At(one), p.X, 1)
		kernel.CopyAsync(k, tile.At(one), p.X, 4) // want alignment: alignment of 16, but lies 4
		kernel.StoreBulk(k, p.Y, tile.At(four), four)
		kernel.StoreBulk(k, p.Y, tile.At(one), four) // want alignment: alignment of 16, but lies 4
		kernel.LoadBulk(k, tile.At(four), p.X, four, bar)
		kernel.LoadBulk(k, tile.At(one), p.X, four, bar) // want alignment: alignment of 16, but lies 4
		p.Floats.Load(k, tile.At(k.I32(32)), at, bar)
		p.Floats.Load(k, tile.At(four), at, bar) // want alignment: alignment of 128, but lies 16
	})
	marked.Check(t, "align_test.go", must.Get(verify.Module(m, verify.Options{Arch: target.SM90})))
}
