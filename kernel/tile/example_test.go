package tile_test

import (
	"cmp"
	"context"
	"fmt"
	"log"
	"slices"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/device/auto"
	"github.com/gonvvm/gonvvm/device/tiled"
	"github.com/gonvvm/gonvvm/kernel"
	"github.com/gonvvm/gonvvm/kernel/tile"
	"github.com/gonvvm/gonvvm/minifloat"
)

type Args struct {
	C    tile.Global[kernel.F32]
	A, B tile.Global[kernel.BF16]
}

func Plain(b *tile.Block, p Args) {
	b.Run(tile.Team{Groups: 1}, nil, func(g *tile.Group) {
		across := g.CeilDiv(p.C.Columns(), 64)
		row, column := g.BlockX().Div(across), g.BlockX().Rem(across)
		left, right := tile.NewShared[kernel.BF16](g, 64, 64), tile.NewShared[kernel.BF16](g, 64, 64)
		sum := g.NewSum(64, 64)
		for i := range kernel.Range(g.Builder, g.Int(0), g.CeilDiv(p.A.Columns(), 64)) {
			left.Copy(g, p.A, row, i)
			right.Copy(g, p.B, i, column)
			tile.MultiplyAdd(sum, left, right)
			g.Await(0)
		}
		p.C.Store(row, column, sum.Get())
	})
}

func Pipelined(b *tile.Block, p Args) {
	left, right := tile.NewSlot(b, p.A, 64, 64), tile.NewSlot(b, p.B, 64, 64)
	stages := b.NewPipeline(4, left, right)
	across, slices := b.CeilDiv(p.C.Columns(), 64), b.CeilDiv(p.A.Columns(), 64)
	row, column := b.BlockX().Div(across), b.BlockX().Rem(across)
	b.Run(tile.Team{Groups: 1}, func() {
		for i := range kernel.Range(b.Builder, b.Int(0), slices) {
			stages.Put(left.From(p.A, row, i), right.From(p.B, i, column))
		}
	}, func(g *tile.Group) {
		sum := g.NewSum(64, 64)
		for range kernel.Range(b.Builder, b.Int(0), slices) {
			stages.Wait()
			tile.MultiplyAdd(sum, left.Tile(), right.Tile())
			g.Await(0)
			stages.Release()
		}
		p.C.Store(row, column, sum.Get())
	})
}

func Fast(b *tile.Block, p Args) {
	left, right := tile.NewSlot(b, p.A, 128, 64), tile.NewSlot(b, p.B, 64, 256)
	stages := b.NewPipeline(4, left, right).AtLeast(2)
	down, across, slices := b.CeilDiv(p.C.Rows(), 128), b.CeilDiv(p.C.Columns(), 256), b.CeilDiv(p.A.Columns(), 64)
	b.Run(tile.Team{Groups: 2}, func() {
		for t := range b.Tiles(b.Int(1), down, across) {
			for i := range kernel.Range(b.Builder, b.Int(0), slices) {
				stages.Put(left.From(p.A, t.Row, i), right.From(p.B, i, t.Column))
			}
		}
	}, func(g *tile.Group) {
		for t := range b.Tiles(b.Int(1), down, across) {
			sum := g.NewSum(64, 256)
			for i := range kernel.Range(b.Builder, b.Int(0), slices) {
				b.Unroll(1)
				stages.Wait()
				tile.MultiplyAdd(sum, left.Tile().Rows(64, g.Index), right.Tile())
				g.Await(1)
				b.If(i.Gt(b.Int(0)), stages.Release)
			}
			g.Await(0)
			b.If(slices.Gt(b.Int(0)), stages.Release)
			p.C.Store(t.Row.Mul(b.Int(2)).Add(g.Index), t.Column, sum.Get())
		}
	})
}

// Three kernels for one product, from plain to fast. docs/tiles.md explains each step.
func Example() {
	dev, err := auto.Open(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	defer dev.Close()

	const m, n, k = 100, 72, 136
	half := []minifloat.BFloat16{minifloat.From[minifloat.BFloat16](0.5)}
	a, errA := device.Upload(dev, slices.Repeat(half, m*k))
	b, errB := device.Upload(dev, slices.Repeat(half, k*n))
	for _, body := range []func(*tile.Block, Args){Plain, Pipelined, Fast} {
		c, errC := device.Alloc[float32](dev, m*n)
		product := tiled.New("product", body)
		blocks := (m + 63) / 64 * ((n + 63) / 64)
		err := product.Launch(nil, blocks, tiled.NewTensor(c, m, n), tiled.NewTensor(a, m, k), tiled.NewTensor(b, k, n))
		got, errGot := c.Download()
		if err := cmp.Or(errA, errB, errC, err, errGot); err != nil {
			log.Fatal(err)
		}
		fmt.Println(slices.Min(got), slices.Max(got))
	}
	// Output:
	// 34 34
	// 34 34
	// 34 34
}
