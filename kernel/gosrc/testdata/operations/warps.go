package operations

import "github.com/gonvvm/gonvvm/kernel/gpu"

// Key has parts of several widths.
type Key struct {
	Wide  float64
	Small int8
}

// KeyOf is equal in some threads.
func KeyOf(t int32) Key { return Key{float64(t % 3), int8(t / 8)} }

// Votes is what a thread learns of its warp.
type Votes struct {
	Peers, PeersOfEven, Below uint32
	Same                      [5]bool
	Signed                    [6]int32
	Unsigned                  [2]uint32
	InGroup                   [7]int32
	OfEven, Handed            int32
}

//gonvvm:kernel
//gonvvm:bounds block=64
func Vote(x []int32, out []Votes) {
	const even = gpu.Lanes(0x55555555)
	t := gpu.ThreadX()
	v, own := &out[t], x[t]
	v.Peers, v.Below = gpu.MatchAny(KeyOf(t)), gpu.LanesBelow()
	v.Same = [5]bool{gpu.MatchAll(KeyOf(t)), gpu.MatchAll(Key{1, int8(t / 32)}), gpu.Unanimous(t < 32), gpu.Unanimous(t < 40)}
	v.Signed = [6]int32{
		gpu.Redux(gpu.ReduceAdd, own), gpu.Redux(gpu.ReduceMin, own), gpu.Redux(gpu.ReduceMax, own),
		gpu.Redux(gpu.ReduceAnd, own|0xff0), gpu.Redux(gpu.ReduceOr, own&0x1f0f), gpu.Redux(gpu.ReduceXor, own),
	}
	v.Unsigned = [2]uint32{gpu.Redux(gpu.ReduceMin, uint32(own)), gpu.Redux(gpu.ReduceMax, uint32(own))}
	const eight = gpu.Width(8)
	add := func(x, y int32) int32 { return x + y }
	v.InGroup = [7]int32{
		gpu.Shuffle(t, 11, eight), gpu.ShuffleUp(t, 2, eight), gpu.ShuffleDown(t, 2, eight), gpu.ShuffleXor(t, 5, eight),
		gpu.WarpReduce(own, add, eight), gpu.WarpScan(own, add, eight), gpu.WarpExclusiveScan(own, 9, add, eight),
	}
	if t&1 == 0 {
		v.PeersOfEven, v.Same[4], v.OfEven = gpu.MatchAnyIn(even, t/4), gpu.MatchAllIn(even, t&1), gpu.ReduxIn(even, gpu.ReduceAdd, own)
	}
	if handed := gpu.Shared[[32]int32](); t < 32 {
		handed[t] = own
		gpu.ArriveNamed(1, 64)
	} else {
		gpu.SyncNamed(1, 64)
		v.Handed = handed[t-32]
	}
}

// Counters is what Count works on.
type Counters struct {
	Up, Down uint32
	Narrow   int16
	Sum      int64
	Pair     gpu.F16x2
	Brain    gpu.BF16x2
}

// Count gives the same result for any grid.
//
//gonvvm:kernel
func Count(c *Counters, n int32) {
	for range gpu.GridStride(n) {
		gpu.AtomicInc(&c.Up, 6)
		gpu.AtomicDec(&c.Down, 10, gpu.SystemScope)
		gpu.AtomicInc(&c.Narrow, -1)
		gpu.AtomicAdd(&c.Sum, 3, gpu.AcquireRelease, gpu.DeviceScope)
		gpu.AtomicAdd(&c.Pair, gpu.PackF32[gpu.F16x2](1, -0.5))
		gpu.AtomicSub(&c.Brain, gpu.PackF32[gpu.BF16x2](2, 1))
	}
}

// Locked adds 1 for each block, with plain accesses under a lock.
//
//gonvvm:kernel
func Locked(lock, count *int32) {
	for taken := false; !taken; {
		_, taken = gpu.CompareAndSwap(lock, 0, 1, gpu.Acquire)
	}
	*count++
	gpu.AtomicStore(lock, 0, gpu.Release)
}

// Bytes mixes views, accesses with hints and instructions on bytes. It gives the same result for any grid.
//
//gonvvm:kernel
func Bytes(in []uint8, out []int32) {
	signed, unsigned, words := gpu.View[[4]int8](in), gpu.View[[4]uint8](in), gpu.View[uint32](in)
	rows := gpu.View[[2][4]int32](out)
	for i := range gpu.GridStride(len(rows)) {
		gpu.Prefetch(&in[i])
		x, y := gpu.Load(&signed[i], gpu.Streaming), gpu.Load(&unsigned[i+1], gpu.Invariant)
		gpu.Store(&rows[i][0], [4]int32{gpu.Dot4(x, x, 1), gpu.Dot4(x, y, -2), gpu.Dot4(y, signed[i+2], 3), gpu.Dot4(y, y, 4)}, gpu.BypassL1)
		var own [8]uint8
		gpu.View[uint64](own[:])[0] = gpu.Load(&gpu.View[uint64](in)[i/2], gpu.Volatile)
		wide := gpu.Load((*[8]uint16)(gpu.View[uint16](in)[i/4*8:]))
		rows[i][1] = [4]int32{
			int32(gpu.PermuteBytes(words[i], words[i+1], words[i+2]&0xffff)), int32(own[i&7]), int32(wide[i&7]),
			int32(1000*cap(gpu.View[uint16](in[2:8])) + 100*len(gpu.View[uint64](in[1:1])) + len(gpu.View[uint8](words[:i&7]))),
		}
	}
}

//gonvvm:kernel
func Functions(x []float32, out [][8]float32) {
	for i := range gpu.GridStride(len(x)) {
		x := x[i]
		out[i] = [8]float32{
			gpu.Exp10(x), gpu.SinPi(x), gpu.CosPi(x), gpu.NormCDF(x),
			gpu.ApproxPow(x, 1.5), gpu.ApproxSqrt(x), gpu.ApproxRsqrt(x), gpu.ApproxTanh(x),
		}
	}
}
