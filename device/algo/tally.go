package algo

import (
	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/kernel"
)

// Histograms and the sort count elements in shared memory, with blocks that each go through much of the input.

const (
	tallyThreads   = 1024
	tallyRegisters = 32 // so that a multiprocessor holds two blocks
	tallyVectors   = 4  // loads that a thread has under way
)

// tally is the shape of the counters. Each has several copies side by side, and a lane uses one of them. With
// 32 copies the lanes of a warp never meet in a bank, whatever the input is.
type tally struct{ counters, copies int }

// tallyFor returns as many copies as fit in so many bytes, or none.
func tallyFor(counters, bytes int) tally {
	t := tally{counters, warpSize}
	for t.bytes() > bytes {
		t.copies /= 2
	}
	return t
}

func (t tally) bytes() int { return 4 * t.counters * t.copies }

// grid has no more blocks than run at once, unless a counter could then overflow.
func (t tally) grid(info device.Info, n, size int) grid {
	resident := info.Multiprocessors * min(2, info.Limits.SharedPerBlock/max(t.bytes(), 1))
	return grid{max(min(ceilDiv(n*size, tallyThreads*tallyVectors*widest), resident), ceilDiv(n, 1<<31)), tallyThreads, t.bytes()}
}

// count calls visit for each of the block's elements, with a function that adds one to a counter. It
// returns the way to read a counter afterwards.
func (t tally) count(k builder, src globalArray, n i64, visit func(x value, add func(counter i32))) (total func(counter i32) u32) {
	copies, zero := kernel.DynamicShared[u32](k.Builder), k.U32(0)
	for i := range k.across(k.int(0), k.int(t.bytes()/widest)) {
		copies.Store4(i.Mul(k.int(4)), kernel.Vec4[u32]{X: zero, Y: zero, Z: zero, W: zero})
	}
	k.Barrier()
	place := func(counter i32, turn int) i32 {
		return counter.Mul(k.int(t.copies)).Add(k.lane().Add(k.int(turn)).And(k.int(t.copies - 1)))
	}
	k.eachElement(src, n, tallyVectors, func(x value) { visit(x, func(counter i32) { copies.AtomicAdd(place(counter, 0), k.U32(1)) }) })
	k.Barrier()
	return func(counter i32) u32 {
		sum := zero
		for turn := range t.copies {
			sum = sum.Add(copies.Load(place(counter, turn)))
		}
		return sum
	}
}
