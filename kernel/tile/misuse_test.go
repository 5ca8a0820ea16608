package tile_test

import (
	"errors"
	"testing"

	"github.com/gonvvm/gonvvm/internal/testing/marked"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel"
	"github.com/gonvvm/gonvvm/kernel/tile"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

type misuseArgs struct {
	A, B  tile.Global[half]
	C     tile.Global[f32]
	Small tile.Global[kernel.E4M3]
}

var one = tile.Team{Groups: 1}

func idle(*tile.Group) {}

// inGroup returns a kernel with no pipeline.
func inGroup(body func(g *tile.Group, p misuseArgs, first i32)) func(*tile.Block, misuseArgs) {
	return func(b *tile.Block, p misuseArgs) { b.Run(one, nil, func(g *tile.Group) { body(g, p, g.Int(0)) }) }
}

var misuses = []func(*tile.Block, misuseArgs){
	func(b *tile.Block, _ misuseArgs) {
		b.Run(tile.Team{}, nil, idle) // want builder: cannot have 0 warp groups
		b.Run(one, nil, idle)         // want builder: calls Run twice
	},
	func(b *tile.Block, _ misuseArgs) {
		b.Run(one, func() {}, idle) // want builder: exactly if it has a pipeline
	},
	func(b *tile.Block, p misuseArgs) {
		tile.NewSlot(b, p.A, 64, 24)                     // want builder: cannot be 64 by 24
		tile.NewSlot(b, tile.Global[half]{}, 64, 64)     // want builder: not a parameter
		b.NewPipeline(2, tile.Slot[half]{})              // want builder: a slot is nil
		b.NewPipeline(17, tile.NewSlot(b, p.A, 64, 64))  // want builder: 17 stages
		b.NewPipeline(2, tile.NewSlot(b, p.C, 256, 256)) // two stages of this are too many
		b.Run(one, func() {}, idle)                      // want builder: bytes of shared memory
	},
	func(b *tile.Block, p misuseArgs) {
		x, y, first := tile.NewSlot(b, p.A, 64, 64), tile.NewSlot(b, p.B, 64, 64), b.Int(0)
		stages := b.NewPipeline(2, x, y)
		stages.Wait() // want builder: Wait is only for the consumer
		b.Run(one, func() {
			stages.Put(x.From(p.A, first, first)) // want builder: not those of the pipeline's 2 slots
			x.From(p.A.T(), first, first)         // want builder: or for its transpose
			x.Tile()                              // want builder: Tile is only for the consumer
		}, func(*tile.Group) {
			stages.Put()                       // want builder: Put is only for the producer
			x.Tile().Rows(24, first)           // want builder: cannot be cut into parts of 24
			x.Tile().Columns(32, first)        // want builder: a multiple of 64
			x.Tile().Rows(32, b.Int(2))        // want builder: no part 2 of 2
			tile.NewSlot(b, p.A, 8, 16).Tile() // want builder: in no pipeline
		})
	},
	func(b *tile.Block, p misuseArgs) {
		x := tile.NewSlot(b, p.A, 128, 64)
		b.NewPipeline(2, x).AtLeast(3) // want builder: cannot have at least 3
		b.Run(tile.Team{Groups: 3}, func() {}, func(g *tile.Group) {
			x.Tile().Rows(64, g.Index)                // want builder: a part for each group
			x.Tile().Copy(g, p.A, b.Int(0), b.Int(0)) // want builder: only the producer writes
			g.NewSum(64, 208)                         // want builder: too few registers
		})
	},
	inGroup(func(g *tile.Group, p misuseArgs, first i32) {
		p.C.Load(g, 32, 8, first, first) // want builder: in registers cannot be 32 by 8
		x, y := p.C.Load(g, 64, 8, first, first), p.C.Load(g, 64, 16, first, first)
		tile.Zip(x, y, f32.Add)                       // want builder: 64 by 8 does not go with one of 64 by 16
		tile.NewVar(x).Set(y)                         // want builder: is 64 by 16, but must be 64 by 8
		tile.ReduceRows(x, nil)                       // want builder: the function is nil
		tile.Transpose(x)                             // want builder: 64 by 8 cannot be transposed
		p.C.Store(first, first, tile.Reg[f32]{})      // want builder: was never made
		tile.Global[f32]{}.Store(first, first, x)     // want builder: not a parameter
		tile.NewShared[f32](g, 64, 16).Store(x)       // want builder: must be 64 by 16
		tile.Shared[f32]{}.T().Rows(8, first).Load(g) // want builder: was never made
	}),
	inGroup(func(g *tile.Group, _ misuseArgs, _ i32) {
		sum, a, b := g.NewSum(64, 32), tile.NewShared[half](g, 64, 16), tile.NewShared[half](g, 32, 16)
		small := tile.NewShared[kernel.E4M3](g, 64, 32)
		tile.Multiply(sum, a, b)                                      // want builder: 64 by 16 times 32 by 16 does not give the sum's 64 by 32
		tile.Multiply(sum, a, tile.NewShared[kernel.BF16](g, 16, 32)) // want builder: two kinds of float
		tile.Multiply(sum, small, small.Rows(32, g.Int(0)))           // want builder: along the depth
		tile.Multiply[half](sum, nil, b.T())                          // want builder: left factor was never made
		tile.Multiply(nil, a, b.T())                                  // want builder: sum was never made
		g.NewSum(1, 8)                                                // want builder: cannot be a vector
		tile.Multiply(sum, a, b.T())
		sum.Get()   // want builder: may still be adding
		g.Await(-1) // want builder: cannot be left pending
		g.Await(0)
	}),
	inGroup(func(g *tile.Group, p misuseArgs, first i32) {
		sum, other, a, sometimes := g.NewSum(64, 64), g.NewSum(64, 64), tile.NewShared[half](g, 64, 64), p.A.Rows().Gt(first)
		for range kernel.Range(g.Builder, first, p.A.Rows()) {
			sum.Get()                    // want builder: may still be adding
			a.Copy(g, p.A, first, first) // want builder: may still be reading
			tile.MultiplyAdd(sum, a, a)
			g.Await(1)
		}
		g.If(sometimes, func() { tile.Multiply(other, a, a) })
		g.Await(1)
		sum.Get() // want builder: may still be adding
		g.If(sometimes, func() { g.Await(0) })
		other.Get() // want builder: may still be adding
		g.Await(0)

		g.IfElse(sometimes, func() { tile.Multiply(sum, a, a) }, func() { sum.Set(other.Get()) })
		halves := tile.NewShared[half](g, 128, 64)
		tile.Multiply(other, halves.Rows(64, first), a)
		halves.Rows(64, g.Int(1)).Copy(g, p.A, first, first)
		g.Await(1)
		sum.Get()
		g.Await(0)
	}),
	func(b *tile.Block, _ misuseArgs) {
		b.Run(one, nil, func(g *tile.Group) { // want builder: ends while a product
			a := tile.NewShared[half](g, 64, 64)
			tile.Multiply(g.NewSum(64, 64), a, a)
		})
	},
	inGroup(func(g *tile.Group, p misuseArgs, first i32) {
		p.C.Load(nil, 64, 8, first, first)                         // want builder: the group is nil
		tile.NewShared[f32](g, 64, 8).Copy(nil, p.C, first, first) // want builder: the group is nil
		tile.NewShared[f32](g, 64, 8).Load(nil)                    // want builder: the group is nil
		tile.NewShared[f32](nil, 64, 8).Load(g)                    // want builder: was never made
		p.C.Store(first, first, tile.Fill(nil, 64, 8, g.F32(0)))   // want builder: was never made
		(*tile.Sum)(nil).Set(tile.Fill(g, 64, 8, g.F32(0)))        // want builder: sum was never made
		rows, _ := tile.Slot[f32]{}.Shape()
		g.CeilDiv(first, rows) // want builder: cannot have 0 elements
	}),
}

// Each mistake is reported on every target, though only one may be harmed by it.
func TestMistakesAreReportedAtTheirLines(t *testing.T) {
	for _, arch := range []target.Arch{target.SM90a, target.SM80} {
		var all ir.Diagnostics
		note := func(define func(m *ir.Module)) {
			m := ir.NewModule()
			define(m)
			diags, _ := errors.AsType[ir.Diagnostics](m.Err())
			all = append(all, diags...)
		}
		for _, body := range misuses {
			note(func(m *ir.Module) { tile.Define(m, "wrong", tile.Target{Arch: arch}, body) })
		}
		on := tile.Target{Arch: arch}
		note(func(m *ir.Module) {
			run := func(b *tile.Block) { b.Run(one, nil, idle) }
			tile.NewKernel(m, "old", tile.Target{Arch: target.SM75}, run) // want builder: need sm_80
			tile.NewKernel(m, "empty", on, nil)                           // want builder: never calls Run
			tile.NewKernel(m, "value", on, run, f32{})                    // want builder: pass a pointer
			tile.NewKernel(m, "int", on, run, &struct{ N int }{})         // want builder: N cannot be a int
			tile.NewKernel(m, "hidden", on, run, &struct{ n i32 }{})      // want builder: n is not exported
		})
		marked.Check(t, "misuse_test.go", all)
	}
}
