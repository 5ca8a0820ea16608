package fast

import (
	"cmp"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel"
)

// Scan computes running sums in one pass, by decoupled look-back: a block posts the sum
// of its tile at once, and then adds up what the tiles before it have posted. The order of
// those additions depends on timing, so the last bits can differ from run to run.
type Scan struct {
	Threads  int // in a block
	Vectors  int // loads of 16 bytes for each thread
	Window   int // posts that each lane reads in one step of the look-back
	NoTicket int
	Blocks   int // that a multiprocessor should hold; 0 leaves it to the compiler
}

// DefaultScan is the fastest on Hopper.
var DefaultScan = Scan{Threads: 256, Vectors: 8, Window: 4, Blocks: 5}

type scanArgs struct {
	N i64
	X kernel.In[f32]     `gonvvm:"noalias,align=16"`
	Y kernel.Global[f32] `gonvvm:"noalias,align=16"`
	// Board starts as zeros. It counts the tiles that are taken, and then has a post for each.
	Board kernel.Global[kernel.U64]
}

// A post has a sum in its lower half and one of these in the upper, so that one access
// moves both and no fence is needed.
const (
	nothingYet  = iota
	thisTile    // the sum of the tile alone
	throughTile // the sum of all up to the tile's end
)

func (s Scan) tile() int { return s.Threads * s.Vectors * 4 }

// Define adds the kernel to m.
func (s Scan) Define(m *ir.Module) {
	define(m, s, cmp.Or(needWarps(s.Threads), need(within(s.Vectors, 1, 32), "1 to 32 vectors"),
		need(within(s.Window, 1, 16), "a window of 1 to 16")), s.body)
}

func (s Scan) body(k *kernel.Builder, p scanArgs) {
	k.SetBounds(kernel.Bounds{Block: kernel.Dim{X: s.Threads}, MinBlocksPerSM: s.Blocks})
	c, zero, warps := constants[i32](k), k.I32(0), s.Threads/warpSize
	lane, warp := k.Lane(), k.ThreadX().Shr(c(5))

	// Tiles are handed out as blocks start, so none waits for a block that is not running.
	ticket := kernel.NewShared[i64](k, "ticket", 1)
	tile, size := k.BlockX().I64(), k.I64(int64(s.tile()))
	if s.NoTicket == 0 {
		k.If(k.ThreadX().Eq(zero), func() { ticket.Store(zero, p.Board.AtomicAdd(zero, k.U64(1)).I64()) })
		k.Barrier()
		tile = ticket.Load(zero)
	}

	// A warp has Vectors rows of 128 elements, and a lane four elements of each row.
	mine := warp.Mul(c(s.Vectors * warpSize)).Add(lane).Mul(c(4))
	place := func(i int) i32 { return mine.Add(c(i/4*4*warpSize + i%4)) }
	start := tile.Mul(size)
	x, y, count := p.X.At(start), p.Y.At(start), p.N.Sub(start).Min(size).I32()
	whole := count.Eq(c(s.tile()))
	values := choose(k, whole, 4*s.Vectors, func() (values []f32) {
		for j := range s.Vectors {
			values = append(values, unpack(x.At(mine).Load4(c(j*4*warpSize)))...)
		}
		return values
	}, func() (values []f32) {
		for i := range 4 * s.Vectors {
			values = append(values, loadOr(k, place(i).Lt(count), x, place(i), k.F32(0)))
		}
		return values
	})

	sum, before := scanRows(k, values), kernel.NewShared[f32](k, "before", warps)
	k.If(lane.Eq(zero), func() { before.Store(warp, sum) })
	k.Barrier()
	k.If(warp.Eq(zero), func() {
		isWarp := lane.Lt(c(warps))
		sum := kernel.Select(isWarp, before.Load(lane.Min(c(warps-1))), k.F32(0))
		earlier := kernel.WarpExclusiveScan(k, sum, k.F32(0), f32.Add)
		tiles := s.lookBack(k, p.Board.At(c(1)), tile, kernel.Shuffle(k, earlier.Add(sum), c(warpSize-1)))
		k.SyncWarp()
		k.If(isWarp, func() { before.Store(lane, tiles.Add(earlier)) })
	})
	k.Barrier()
	offset := before.Load(warp)
	for i := range values {
		values[i] = offset.Add(values[i])
	}

	k.IfElse(whole, func() {
		for j := range s.Vectors {
			y.At(mine).Store4(c(j*4*warpSize), pack(values[4*j:]))
		}
	}, func() {
		for i, v := range values {
			k.If(place(i).Lt(count), func() { y.Store(place(i), v) })
		}
	})
}

// scanRows turns a warp's rows into running sums in place, and returns their total.
func scanRows(k *kernel.Builder, values []f32) (total f32) {
	total = k.F32(0)
	for j := 0; j < len(values); j += 4 {
		row := values[j : j+4]
		for i := 1; i < len(row); i++ {
			row[i] = row[i-1].Add(row[i])
		}
		earlier := kernel.WarpExclusiveScan(k, row[3], total, f32.Add)
		for i := range row {
			row[i] = earlier.Add(row[i])
		}
		total = kernel.Shuffle(k, row[3], k.I32(warpSize-1))
	}
	return total
}

// lookBack has a warp post the sum of its tile, and returns that of all earlier tiles.
func (s Scan) lookBack(k *kernel.Builder, posts kernel.Global[kernel.U64], tile i64, sum f32) f32 {
	lane := k.Lane()
	post := func(state uint64, sum f32) {
		k.If(lane.Eq(k.I32(0)), func() { posts.Store(tile, kernel.Bitcast[kernel.U32](sum).U64().Or(k.U64(state<<32)), ir.Relaxed) })
	}
	k.IfElse(tile.Eq(k.I64(0)), func() { post(throughTile, sum) }, func() { post(thisTile, sum) })
	earlier, nearest := kernel.NewVar(k, k.F32(0)), kernel.NewVar(k, tile.Sub(k.I64(1)))
	k.While(nil, func() {
		// Each lane adds up its posts, nearest first, as far as the first that is complete.
		from := nearest.Get().Sub(lane.I64().Mul(k.I64(int64(s.Window))))
		var seen []kernel.U64
		for j := range int64(s.Window) {
			seen = append(seen, posts.Load(from.Sub(k.I64(j)).Max(k.I64(0)), ir.Relaxed))
		}
		value, complete, missing := k.F32(0), from.Lt(k.I64(0)), k.Bool(false)
		for _, post := range seen {
			state := post.Shr(k.I32(32))
			value = kernel.Select(complete, value, value.Add(kernel.Bitcast[f32](post.U32())))
			missing = missing.Or(complete.Not().And(state.Eq(k.U64(nothingYet))))
			complete = complete.Or(state.Eq(k.U64(throughTile)))
		}
		completed := k.Ballot(complete)
		counts := lane.Le(completed.TrailingZeros().I32())
		k.If(k.Any(counts.And(missing)), k.Continue)
		earlier.Set(earlier.Get().Add(kernel.WarpReduce(k, kernel.Select(counts, value, k.F32(0)), f32.Add)))
		k.If(completed.Ne(k.U32(0)), k.Break)
		nearest.Set(nearest.Get().Sub(k.I64(int64(warpSize * s.Window))))
	})
	post(throughTile, earlier.Get().Add(sum))
	return earlier.Get()
}

// Scratch returns how long the scratch buffer for n elements must be, at least.
func (s Scan) Scratch(n int) int { return 2 + n/max(s.tile(), 1) }

// Launch queues the kernel, which sets y[i] to x[0] + ... + x[i]. The two are equally
// long and do not overlap.
func (s Scan) Launch(mod *device.Module, y, x *device.Buffer[float32], scratch *device.Buffer[uint64]) error {
	board := scratch.Slice(0, s.Scratch(x.Len()))
	if err := cmp.Or(needLength("y", y.Len(), x.Len()), board.Clear()); err != nil {
		return err
	}
	config := func() device.Config { return line(ceilDiv(x.Len(), s.tile()), s.Threads) }
	return launch(mod, s, config, x.Len(), x, y, board)
}
