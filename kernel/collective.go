package kernel

import (
	"fmt"

	"github.com/gonvvm/gonvvm/nvptx/target"
)

// The operator of a reduction or scan must be associative, as far as the caller cares,
// but need not commute: its left operand always comes from the earlier threads. It may
// be given values that are then thrown away, so it should only compute. The order of
// the steps is fixed, so floats give the same result in every run.

// WarpReduce combines the x of all lanes with op, and gives each the result. With
// [Width], each group of lanes has its own. A mask of [Lanes] must be a constant
// that names whole groups.
//
//	total := kernel.WarpReduce(k, x, kernel.F32.Add)
func WarpReduce[V Value](k *Builder, x V, op func(left, right V) V, options ...WarpOption) V {
	op = checked(k, op)
	for delta, width := 1, k.groupWidth(options); delta < width; delta *= 2 {
		x = op(x, ShuffleDown(k, x, k.I32(int32(delta)), options...))
	}
	return Shuffle(k, x, k.I32(0), options...)
}

// WarpScan gives each lane the x of all lanes up to and with itself, combined with op.
// The options are those of [WarpReduce].
func WarpScan[V Value](k *Builder, x V, op func(left, right V) V, options ...WarpOption) V {
	return scanLanes(k, x, checked(k, op), int32(k.groupWidth(options)), options)
}

// groupWidth returns the width of a reduction or scan, and reports a mask with which
// a lane could read one that takes no part.
func (k *Builder) groupWidth(options []WarpOption) int {
	w := k.warp(options, true)
	mask, constant := w.mask.Int()
	if !constant && !w.mask.Failed() {
		fail(k.IR(), "the mask of a reduction or scan is not a constant", "let all lanes take part, the idle ones with a value that changes nothing")
	}
	for first, group := 0, int64(1)<<w.width-1; constant && first < target.WarpSize; first += w.width {
		if named := mask >> first & group; named != 0 && named != group {
			fail(k.IR(), fmt.Sprintf("the mask %#x names only part of a group of %d lanes", uint32(mask), w.width),
				"name whole groups of Width, and give the idle lanes a value that changes nothing")
			break
		}
	}
	return w.width
}

// scanLanes reads only lower lanes, so its mask can also name the first lanes of a group.
func scanLanes[V Value](k *Builder, x V, op func(left, right V) V, width int32, options []WarpOption) V {
	lane := k.Lane().And(k.I32(width - 1))
	for delta := int32(1); delta < width; delta *= 2 {
		x = Select(lane.Ge(k.I32(delta)), op(ShuffleUp(k, x, k.I32(delta), options...), x), x)
	}
	return x
}

// WarpExclusiveScan gives each lane first and the x of all lanes before it, combined with op.
func WarpExclusiveScan[V Value](k *Builder, x, first V, op func(left, right V) V, options ...WarpOption) V {
	op = checked(k, op)
	before := ShuffleUp(k, WarpScan(k, x, op, options...), k.I32(1), options...)
	lane := k.Lane().And(k.I32(int32(k.warp(options, true).width - 1)))
	return Select(lane.Eq(k.I32(0)), first, op(first, before))
}

// BlockReduce combines the x of all threads of the block with op, and gives each the
// result. The block can have any shape; its threads are in order of z, then y, then x.
// All must reach the same call, which holds two barriers and its own shared memory for
// 64 values.
func BlockReduce[V Value](k *Builder, x V, op func(left, right V) V) V {
	return scanBlock(k, x, checked(k, op)).total
}

// BlockScan gives each thread the x of all threads up to and with itself, combined
// with op, and what [BlockReduce] would give.
func BlockScan[V Value](k *Builder, x V, op func(left, right V) V) (scan, total V) {
	op = checked(k, op)
	s := scanBlock(k, x, op)
	return Select(s.inFirstWarp, s.withinWarp, op(s.earlierWarps, s.withinWarp)), s.total
}

// BlockExclusiveScan gives each thread first and the x of all threads before it,
// combined with op, and what [BlockReduce] would give, which leaves first out.
func BlockExclusiveScan[V Value](k *Builder, x, first V, op func(left, right V) V) (scan, total V) {
	op = checked(k, op)
	s := scanBlock(k, x, op)
	start := Select(s.inFirstWarp, first, op(first, s.earlierWarps))
	return Select(k.Lane().Eq(k.I32(0)), start, op(start, s.earlierLanes)), s.total
}

// checked reports a nil operator, and returns one that lets the building go on.
func checked[V Value](k *Builder, op func(left, right V) V) func(left, right V) V {
	if op != nil {
		return op
	}
	fail(k.IR(), "the operator is nil", "pass a function, such as kernel.F32.Add")
	return func(left, _ V) V { return left }
}

// blockScan holds the parts of a scan. The optimiser drops those that are not used.
type blockScan[V Value] struct {
	withinWarp, total V
	earlierLanes      V // of no use in lane 0
	earlierWarps      V // of no use in the first warp
	inFirstWarp       Bool
}

// scanBlock scans each warp, and then has the first warp scan their totals. The two
// steps use separate memory, so the next round of a loop needs no further barrier.
func scanBlock[V Value](k *Builder, x V, op func(left, right V) V) blockScan[V] {
	zero, one, size, lastLane := k.I32(0), k.I32(1), k.I32(target.WarpSize), k.I32(target.WarpSize-1)
	thread := k.ThreadZ().Mul(k.BlockDimY()).Add(k.ThreadY()).Mul(k.BlockDimX()).Add(k.ThreadX())
	last := k.BlockDimX().Mul(k.BlockDimY()).Mul(k.BlockDimZ()).Sub(one)
	lane, warp, lastWarp := k.Lane(), thread.Shr(k.I32(5)), last.Shr(k.I32(5))
	totals := NewShared[V](k, "totals", 2*target.WarpSize)
	scanned := totals.At(size)

	// A mask that is not constant is slow, so only a block with a partial warp has one.
	within, earlier := NewVar(k, x), NewVar(k, x)
	scanWarp := func(options ...WarpOption) {
		within.Set(scanLanes(k, x, op, target.WarpSize, options))
		earlier.Set(ShuffleUp(k, within.Get(), one, options...))
	}
	lastHere := last.Sub(warp.Mul(size)).Min(lastLane)
	k.IfElse(last.And(lastLane).Eq(lastLane), func() { scanWarp() }, func() {
		scanWarp(Lanes(k.U32(^uint32(0)).Shr(lastLane.Sub(lastHere))))
	})
	k.If(lane.Eq(lastHere), func() { totals.Store(warp, within.Get()) })
	k.Barrier()
	firstWarp := warp.Eq(zero)
	k.IfElse(lastWarp.Eq(zero), func() {
		k.If(thread.Eq(zero), func() { scanned.Store(zero, totals.Load(zero)) })
	}, func() {
		k.If(firstWarp, func() { scanned.Store(lane, WarpScan(k, totals.Load(lane.Min(lastWarp)), op)) })
	})
	k.Barrier()
	return blockScan[V]{
		withinWarp: within.Get(), earlierLanes: earlier.Get(), inFirstWarp: firstWarp,
		earlierWarps: scanned.Load(warp.Sub(one).Max(zero)), total: scanned.Load(lastWarp),
	}
}
