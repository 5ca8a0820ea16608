package compat

import (
	"testing"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel"
	"github.com/gonvvm/gonvvm/minifloat"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// matrix has 128 rows of 64 small integers.
func matrix(dev *device.Device) *device.Buffer[minifloat.Float16] {
	values := make([]minifloat.Float16, 128*64)
	for i := range values {
		values[i] = minifloat.From[minifloat.Float16](float64(i % 7))
	}
	return upload(dev, values...)
}

// product multiplies the first rows of matrix with its first eight.
func product(rows, depth int) []float32 {
	c := make([]float32, rows*8)
	for i := range c {
		for k := range depth {
			c[i] += float32((i/8*64 + k) % 7 * ((i%8*64 + k) % 7))
		}
	}
	return c
}

func TestMMA(t *testing.T) {
	dev, m := simulator(t), ir.NewModule()
	kernel.Define(m, "k", func(k *kernel.Builder, p struct {
		A kernel.In[kernel.F16]
		C kernel.Global[kernel.F32]
		N kernel.I32
	}) {
		tileA, tileB := p.A, p.A
		sum := kernel.FillC(k.F32(0))
		a := kernel.LoadA(k, tileA, kernel.Layout{Stride: k.I32(64)})
		b := kernel.LoadB(k, tileB, kernel.Layout{Stride: k.I32(64), Major: kernel.ColumnMajor})
		sum = kernel.MMA(k, a, b, sum)
		kernel.StoreC(k, p.C, kernel.Layout{Stride: p.N}, sum)
	})
	c := must(device.Alloc[float32](dev, 16*8))
	launch(t, compile(t, dev, m), "k", 32, matrix(dev), c, 8)
	holds(t, c, product(16, 16)...)
}

func groupProduct() *ir.Module {
	m := ir.NewModule()
	kernel.Define(m, "product", func(k *kernel.Builder, p struct {
		Tiles kernel.TensorMap[kernel.F16]
		Out   kernel.Global[kernel.F32]
	}) {
		tileA, full, zero := kernel.NewShared[kernel.F16](k, "tile", 128*64), kernel.NewMBarriers(k, "full", 1), k.I32(0)
		k.If(k.ThreadX().Eq(zero), func() {
			full.Init(k, k.I32(1))
			k.FenceAsync(addrspace.Shared)
			full.ArriveExpecting(k, k.I32(128*64*2))
			p.Tiles.Load(k, tileA, []kernel.I32{zero, zero}, full)
		})
		k.Barrier()
		full.Wait(k, zero)
		tileB := tileA

		sum := kernel.NewAccumulator[kernel.F32](k, 128)
		a := kernel.NewDescriptor(k, tileA, kernel.TileLayout{Swizzle: target.Swizzle128})
		b := kernel.NewDescriptor(k, tileB, kernel.TileLayout{Swizzle: target.Swizzle128, Major: kernel.ColumnMajor})
		k.FenceWGMMA()
		for j := int32(0); j < 64; j += 16 {
			kernel.WGMMA(k, sum, a.At(k.I32(j)), b.At(k.I32(j)), k.Bool(true))
		}
		k.CommitWGMMA()
		k.WaitWGMMA(0)
		first := sum.Get(0) // a FragmentC: this warp's 16 rows of columns 0 to 7

		kernel.StoreC(k, p.Out.At(k.ThreadX().Shr(k.I32(5)).Mul(k.I32(16*8))), kernel.Layout{Stride: k.I32(8)}, first)
	})
	return m
}

// runsGroupProduct has the tensor map of devices.md.
func runsGroupProduct(t *testing.T, dev *device.Device, mod *device.Module) {
	const rows, columns = 128, 64
	a, out := matrix(dev), must(device.Alloc[float32](dev, 64*8))
	tiles := must(device.NewTensorMap(a, device.TensorSpec{
		Shape: []int{columns, rows}, Box: []int{64, 128}, Swizzle: target.Swizzle128,
	}))
	launch(t, mod, "product", 128, tiles, out)
	holds(t, out, product(64, 64)...)
}

func TestHopper(t *testing.T) {
	dev := simulator(t)
	runsGroupProduct(t, dev, compile(t, dev, groupProduct()))
}
