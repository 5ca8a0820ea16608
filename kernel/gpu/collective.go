package gpu

// The steps of each reduction and scan are those of package kernel, so floats give the same bits there.

// WarpReduce combines the x of all lanes with op, and gives each the result. op must be
// associative; its left operand comes from the earlier lanes. It is also given values
// that are then thrown away, so it should only compute.
func WarpReduce[T any](x T, op func(left, right T) T, width ...Width) T {
	//gonvvm:unroll
	for step := range steps(width...) {
		x = op(x, ShuffleDown(x, 1<<step, width...))
	}
	return Shuffle(x, 0, width...)
}

// WarpScan gives each lane the x of all lanes up to and with itself, combined with op.
func WarpScan[T any](x T, op func(left, right T) T, width ...Width) T {
	return scanLanes(AllLanes, x, op, width...)
}

// WarpExclusiveScan gives each lane first and the x of all lanes before it, combined with op.
func WarpExclusiveScan[T any](x, first T, op func(left, right T) T, width ...Width) T {
	if before := ShuffleUp(WarpScan(x, op, width...), 1, width...); laneInGroup(width...) > 0 {
		first = op(first, before)
	}
	return first
}

func laneInGroup(width ...Width) int32 {
	if len(width) == 0 {
		return Lane()
	}
	return Lane() & (1<<steps(width...) - 1)
}

// scanLanes reads only lower lanes, so it also serves the first lanes of a warp.
func scanLanes[T any](lanes Lanes, x T, op func(left, right T) T, width ...Width) T {
	//gonvvm:unroll
	for step := range steps(width...) {
		if earlier := ShuffleUpIn(lanes, x, 1<<step, width...); laneInGroup(width...) >= 1<<step {
			x = op(earlier, x)
		}
	}
	return x
}

// BlockReduce combines the x of all threads of the block with op, and gives each the result. op is
// as for [WarpReduce]. The block can have any shape; its threads are in order of z, then y, then x.
// All must reach the same call, which holds two barriers and its own shared memory.
func BlockReduce[T any](x T, op func(left, right T) T) T {
	totals := Shared[[WarpSize + 1]T]()
	thread, lastWarp := scanWarps(x, op, (*[WarpSize]T)(totals[:]), func(Lanes, T) {})
	if thread < WarpSize {
		if x = totals[min(thread, lastWarp)]; lastWarp > 0 {
			x = WarpScan(x, op)
		}
		if thread == lastWarp {
			totals[WarpSize] = x
		}
	}
	Barrier()
	return totals[WarpSize]
}

// BlockScan gives each thread the x of all threads up to and with itself, combined with
// op, and what [BlockReduce] would give.
func BlockScan[T any](x T, op func(left, right T) T) (scan, total T) {
	total = scanBlock(x, op, func(_ Lanes, withinWarp T) { scan = withinWarp }, func(earlierWarps T) { scan = op(earlierWarps, scan) })
	return scan, total
}

// BlockExclusiveScan gives each thread first and the x of all threads before it, combined
// with op, and what [BlockReduce] would give, which leaves first out.
func BlockExclusiveScan[T any](x, first T, op func(left, right T) T) (scan, total T) {
	var earlierLanes T
	total = scanBlock(x, op,
		func(lanes Lanes, withinWarp T) { earlierLanes = ShuffleUpIn(lanes, withinWarp, 1) },
		func(earlierWarps T) { first = op(first, earlierWarps) })
	if Lane() > 0 {
		first = op(first, earlierLanes)
	}
	return first, total
}

// scanWarps scans each warp and hands the result to within. It stores each warp's total, and ends with a barrier.
func scanWarps[T any](x T, op func(left, right T) T, totals *[WarpSize]T, within func(Lanes, T)) (thread, lastWarp int32) {
	thread = (ThreadZ()*BlockDimY()+ThreadY())*BlockDimX() + ThreadX()
	threads := BlockDimX() * BlockDimY() * BlockDimZ()
	lastLane := min(threads-1-thread&^(WarpSize-1), WarpSize-1)
	if threads&(WarpSize-1) == 0 { // a constant mask is faster
		x = WarpScan(x, op)
		within(AllLanes, x)
	} else {
		lanes := AllLanes >> uint32(WarpSize-1-lastLane)
		x = scanLanes(lanes, x, op)
		within(lanes, x)
	}
	if Lane() == lastLane {
		totals[thread>>5] = x
	}
	Barrier()
	return thread, (threads - 1) >> 5
}

// scanBlock has the first warp scan the totals of [scanWarps], and hands each later warp what lies before
// it. The two steps use separate memory, so the next round of a loop needs no further barrier.
func scanBlock[T any](x T, op func(left, right T) T, within func(Lanes, T), before func(T)) (total T) {
	memory := Shared[[2][WarpSize]T]()
	totals, scanned := &memory[0], &memory[1]
	thread, lastWarp := scanWarps(x, op, totals, within)
	if thread < WarpSize {
		if x = totals[min(thread, lastWarp)]; lastWarp > 0 {
			x = WarpScan(x, op)
		}
		scanned[thread] = x
	}
	if Barrier(); thread >= WarpSize {
		before(scanned[thread>>5-1])
	}
	return scanned[lastWarp]
}

// Reduction is a way to combine numbers that the hardware has.
type Reduction uint8

// The reductions.
const (
	ReduceAdd Reduction = iota + 1
	ReduceMin
	ReduceMax
	ReduceAnd
	ReduceOr
	ReduceXor
)

// Redux combines the x of all lanes in one instruction, and gives each the result. r is a
// constant. It needs sm_80; [WarpReduce] serves every target, type and operator.
func Redux[T ~int32 | ~uint32](r Reduction, x T) T { return ReduxIn(AllLanes, r, x) }

// ReduxIn is [Redux] among some of the lanes.
func ReduxIn[T ~int32 | ~uint32](lanes Lanes, r Reduction, x T) T {
	return x // it is a primitive
}
