package kernel_test

import (
	"testing"

	"github.com/gonvvm/gonvvm/internal/testing/marked"
	"github.com/gonvvm/gonvvm/internal/testing/must"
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

type (
	tile  = kernel.Shared[kernel.F32]
	tiles struct {
		kernel.Struct
		Used, Unused tile
	}
	copyArgs struct {
		Map  kernel.TensorMap[kernel.F32]
		Tile tile
	}
)

func store(k *kernel.Builder, p copyArgs) (none kernel.Void) {
	p.Map.Store(k, p.Tile, []kernel.I32{k.I32(0)})
	return none
}

func TestAlignmentFollowsAPointerEverywhere(t *testing.T) {
	type route = func(k *kernel.Builder, used, unused tile) tile
	for name, through := range map[string]route{
		"directly": func(_ *kernel.Builder, used, _ tile) tile { return used },
		"result": func(k *kernel.Builder, used, unused tile) tile {
			f := kernel.NewFunc[struct{ A, B tile }, tile](k.IR().Module(), "first")
			return f.Define(func(_ *kernel.Builder, p struct{ A, B tile }) tile { return p.A }).Call(k, struct{ A, B tile }{used, unused})
		},
		"struct": func(k *kernel.Builder, used, unused tile) tile {
			return kernel.NewVar(k, tiles{Used: used, Unused: unused}).Get().Used
		},
		"memory": func(k *kernel.Builder, used, _ tile) tile {
			table := kernel.NewShared[tile](k, "table", 2)
			table.Store(k.ThreadX(), used)
			return table.Load(k.I32(0))
		},
		"integer": func(k *kernel.Builder, used, _ tile) tile {
			return kernel.Bitcast[tile](kernel.Bitcast[kernel.U64](used).Add(k.U64(1024)))
		},
		"shuffle": func(k *kernel.Builder, used, _ tile) tile { return kernel.Shuffle(k, used, k.I32(0)) },
		"later round": func(k *kernel.Builder, used, _ tile) tile {
			v := kernel.NewVar(k, kernel.DynamicShared[kernel.F32](k))
			old := v.Get()
			v.Set(used)
			return old
		},
	} {
		for _, bodyFirst := range []bool{true, false} {
			m := ir.NewModule()
			f := kernel.NewFunc[copyArgs, kernel.Void](m, "store")
			if bodyFirst {
				f.Define(store)
			}
			kernel.Define(m, "k", func(k *kernel.Builder, p tensorArgs) {
				f.Call(k, copyArgs{p.Floats, through(k, kernel.NewShared[kernel.F32](k, "used", 512), kernel.NewShared[kernel.F32](k, "unused", 512))})
			})
			if !bodyFirst {
				f.Define(store)
			}
			must.Succeed(t, m.Err())
			if g := m.LLIR().Globals; g[0].Align != 1024 || g[1].Align != 16 {
				t.Errorf("%s: the arrays are aligned to %d and %d, want 1024 and 16", name, g[0].Align, g[1].Align)
			}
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
		kernel.NewFunc[copyArgs, kernel.Void](m, "inner").Define(func(k *kernel.Builder, p copyArgs) (none kernel.Void) {
			p.Map.Store(k, p.Tile.At(k.I32(4)), []kernel.I32{k.I32(0)}) // want alignment: alignment of 128, but lies 32
			return none
		}).Call(k, copyArgs{p.Floats, tile.At(four)})
	})
	kernel.Define(m, "swizzles", func(k *kernel.Builder, _ tensorArgs) {
		tile, sum := kernel.NewShared[kernel.F16](k, "factors", 8192), kernel.NewAccumulator[kernel.F32](k, 8)
		wide, narrow := kernel.TileLayout{Swizzle: target.Swizzle128}, kernel.TileLayout{Swizzle: target.Swizzle32}
		at := func(n int32) kernel.Shared[kernel.F16] { return tile.At(k.BlockX().Mul(k.I32(512))).At(k.I32(n)) }
		for _, a := range []kernel.Descriptor[kernel.F16]{
			kernel.NewDescriptor(k, at(512+48), wide),
			kernel.NewDescriptor(k, at(128), narrow),
			kernel.NewDescriptor(k, at(0), wide).At(k.I32(48)).At(k.I32(1024)).At(k.BlockY()),
			kernel.NewDescriptor(k, at(128), wide),              // want alignment: lies 256 bytes past
			kernel.NewDescriptor(k, at(16), narrow),             // want alignment: lies 32 bytes past
			kernel.NewDescriptor(k, at(32), wide).At(k.I32(32)), // want alignment: lies 128 bytes past
		} {
			kernel.WGMMA(k, sum, a, kernel.NewDescriptor(k, tile, kernel.TileLayout{Swizzle: target.Swizzle128, Major: kernel.ColumnMajor}), k.Bool(true))
		}
	})
	marked.Check(t, "align_test.go", must.Get(verify.Module(m, verify.Options{Arch: target.SM90a})))
}
