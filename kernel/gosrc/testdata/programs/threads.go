package programs

import "github.com/gonvvm/gonvvm/kernel/gpu"

// Place is what a thread knows of itself and of the others.
type Place struct {
	Thread, Block, BlockDim, GridDim, Global [3]int32

	Lane, Count, Mirror, Dynamic int32
	Ballot, Half                 uint32
	Votes                        [4]bool
	Next, Previous, Across       Mixed
	Sum, Scan                    int64
	Total                        Span
}

// Mixed has parts of every width.
type Mixed struct {
	Wide  float64
	Small [2]int8
	Flag  bool
}

// Span is combined in a way that does not commute.
type Span struct{ First, Last, Count int32 }

// MixedOf returns a value that differs for each thread.
func MixedOf(t int32) Mixed { return Mixed{float64(t) / 3, [2]int8{int8(-t), int8(t)}, t%3 == 0} }

func add[T gpu.Number](x, y T) T { return x + y }

var tile = gpu.Shared[[64]int32]()

func mirror(tile []int32, t int32) int32 {
	tile[t] = t
	gpu.Barrier()
	return tile[int32(len(tile))-1-t]
}

//gonvvm:kernel
//gonvvm:bounds block=16,2,2
func Threads(places []Place) {
	t := (gpu.ThreadZ()*gpu.BlockDimY()+gpu.ThreadY())*gpu.BlockDimX() + gpu.ThreadX()
	p := &places[((gpu.BlockZ()*gpu.GridDimY()+gpu.BlockY())*gpu.GridDimX()+gpu.BlockX())*64+t]
	*p = Place{
		Thread: [3]int32{gpu.ThreadX(), gpu.ThreadY(), gpu.ThreadZ()}, Block: [3]int32{gpu.BlockX(), gpu.BlockY(), gpu.BlockZ()},
		BlockDim: [3]int32{gpu.BlockDimX(), gpu.BlockDimY(), gpu.BlockDimZ()}, GridDim: [3]int32{gpu.GridDimX(), gpu.GridDimY(), gpu.GridDimZ()},
		Global: [3]int32{gpu.GlobalX(), gpu.GlobalY(), gpu.GlobalZ()}, Lane: gpu.Lane(),
	}
	for range places[t : t+2] { // as often in every thread
		gpu.Barrier()
	}
	p.Mirror, p.Dynamic = mirror(tile[:], t), mirror(gpu.DynamicShared[int32](), t)
	var first *int32 // the start of shared memory is not nil
	if t&1 == 0 {
		first = &tile[0]
	}
	if first != nil {
		p.Mirror += *first + 100
	}
	p.Count, p.Ballot = gpu.BarrierCount(t%3 == 0), gpu.Ballot(t%5 == 0)
	p.Votes = [4]bool{gpu.BarrierAll(t < 63), gpu.BarrierAny(t == 63), gpu.All(t < 40), gpu.Any(t == 40)}
	if low := gpu.Lanes(0xffff); gpu.Lane() < 16 {
		low.Sync()
		p.Half = low.Ballot(true) + gpu.ShuffleIn(low, uint32(t), 1)
	}
	if first := warpOf(t, gpu.WarpSize, 5); first == 0 {
		gpu.SyncWarp()
	}
	x := MixedOf(t)
	p.Next, p.Previous, p.Across = gpu.ShuffleDown(x, 1), gpu.ShuffleUp(x, 1), gpu.ShuffleXor(x, 16)
	p.Sum, p.Scan = gpu.WarpReduce(int64(t), add), gpu.WarpScan(int64(t), add)
	p.Total = gpu.BlockReduce(Span{t, t, 1}, join)
}

// warpOf is the same for a warp, as the verifier must see through Go's guards.
func warpOf(t, size int32, shift int) int32 { return t/size + t>>shift }

func join(left, right Span) Span { return Span{left.First, right.Last, left.Count + right.Count} }

// Reduce takes a block of any size.
//
//gonvvm:kernel
func Reduce(out []Span) {
	t := gpu.ThreadX()
	out[t] = gpu.BlockReduce(Span{t, t, 1}, join)
}

// Tally is what Atomics works on.
type Tally struct {
	Sum               int64
	Least             int16
	Most              uint32
	And, Or, Xor      uint8
	Down, Peak        float32
	Doubled           float64
	Half              gpu.F16
	Stepped, Swapped  int
	Stored, Exchanged int32
}

// Scale is set by the host.
var Scale int64

//gonvvm:kernel
func Atomics(tally *Tally, steps [4]int64, n int32, on bool, z complex64, h gpu.F16) {
	for i := range gpu.GridStride(n) {
		gpu.AtomicAdd(&tally.Sum, steps[i&3]*Scale)
		gpu.AtomicMin(&tally.Least, int16(50-i))
		gpu.AtomicMax(&tally.Most, uint32(i)<<25)
		gpu.AtomicAnd(&tally.And, ^uint8(i&5))
		gpu.AtomicOr(&tally.Or, uint8(i&9))
		gpu.AtomicXor(&tally.Xor, uint8(i*i))
		gpu.AtomicSub(&tally.Down, imag(z))
		gpu.AtomicMax(&tally.Peak, float32(-i))
		gpu.AtomicAdd(&tally.Half, h)
		for old, done := gpu.AtomicLoad(&tally.Stepped), !on; !done; {
			old, done = gpu.CompareAndSwap(&tally.Stepped, old, old+3)
		}
		for old, done := 0.0, false; !done; {
			old, done = gpu.CompareAndSwap(&tally.Doubled, old, 2*old+1)
		}
		gpu.AtomicStore(&tally.Stored, n)
		gpu.FenceBlock()
		gpu.AtomicAdd(&tally.Swapped, int(gpu.AtomicSwap(&tally.Exchanged, 1)))
	}
	gpu.Fence()
	gpu.FenceSystem()
}
