package main

import (
	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

const warps = blockSize / target.WarpSize

func int32Of(n int) ir.Value { return ir.Int(ir.I32, int64(n)) }

// addToTotal adds the x of every thread to what total points to: by shuffles within
// each warp, through shared memory within the block, and with one atomic per block.
//
// All threads of the block must get here. Those that had no element bring a zero,
// so no warp is ever partial.
func addToTotal(b *ir.Builder, total, x ir.Value) {
	partials := b.Module().NewVariable(ir.Variable{Name: "partials", Type: ir.Array(warps, x.Type()), Space: addrspace.Shared})
	thread, zero := b.Intrinsic("sreg.tid.x").Named("thread"), int32Of(0)
	lane := b.URem(thread, int32Of(target.WarpSize)).Named("lane")
	warp := b.UDiv(thread, int32Of(target.WarpSize)).Named("warp")

	for delta := target.WarpSize / 2; delta > 0; delta /= 2 { // a Go loop: unrolled
		x = b.Add(x, shuffleDown(b, x, delta))
	}
	b.If(b.Compare(ir.Eq, lane, zero), func() {
		b.Store(b.GEP(partials, zero, warp), x)
	})
	b.Intrinsic("barrier0")
	b.If(b.Compare(ir.Eq, thread, zero), func() {
		sum := x
		for w := 1; w < warps; w++ {
			sum = b.Add(sum, b.Load(b.GEP(partials, zero, int32Of(w))))
		}
		b.Atomic(ir.AtomicAdd, total, sum)
	})
}

// shuffleDown returns the 64-bit x of the lane that is delta above this one. The
// instruction moves 32 bits at a time.
func shuffleDown(b *ir.Builder, x ir.Value, delta int) ir.Value {
	allLanes, lastLane := int32Of(-1), int32Of(target.WarpSize-1)
	words := b.Bitcast(x, ir.Vector(2, ir.I32))
	for i := range 2 {
		words = b.Insert(words, i, b.Intrinsic("shfl.sync.down.i32", allLanes, b.Extract(words, i), int32Of(delta), lastLane))
	}
	return b.Bitcast(words, x.Type())
}
