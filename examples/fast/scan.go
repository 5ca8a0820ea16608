package fast

import (
	"cmp"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel"
)

// Scan computes running sums in one pass, by decoupled look-back: a block posts the sum
// of its tile, and then adds up what the tiles before it have posted. The order of those
// additions depends on timing, so the last bits can differ from run to run. It needs sm_80.
//
// Blocks spend most of their time waiting for each other, so speed comes from having many
// tiles under way. They wait in shared memory, which holds more of them than the registers.
type Scan struct {
	Threads int // in a block
	Vectors int // pieces of 16 bytes for each thread
}

// DefaultScan is the fastest on Hopper.
var DefaultScan = Scan{Threads: 256, Vectors: 11}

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

// postSize gives each post a cache line of its own. Packed close, they are a seventh slower,
// since many blocks poll the lines that others must write.
const postSize = 16

func (s Scan) tile() int { return s.Threads * s.Vectors * 4 }

// Define adds the kernel to m.
func (s Scan) Define(m *ir.Module) {
	define(m, s, cmp.Or(needWarps(s.Threads), need(within(s.Vectors, 1, 32), "1 to 32 vectors")), s.body)
}

func (s Scan) body(k *kernel.Builder, p scanArgs) {
	k.SetBounds(kernel.Bounds{Block: kernel.Dim{X: s.Threads}})
	c, zero, warps := constants[i32](k), k.I32(0), s.Threads/warpSize
	lane, warp := k.Lane(), k.ThreadX().Shr(c(5))

	// Tiles are handed out as blocks start, so none waits for a block that is not running.
	ticket := kernel.NewShared[i64](k, "ticket", 1)
	k.If(k.ThreadX().Eq(zero), func() { ticket.Store(zero, p.Board.AtomicAdd(zero, k.U64(1)).I64()) })
	k.Barrier()
	tile, size := ticket.Load(zero), k.I64(int64(s.tile()))
	start := tile.Mul(size)
	x, y, count := p.X.At(start), p.Y.At(start), p.N.Sub(start).Min(size).I32()

	// A warp has Vectors rows of 128 elements, and a lane four elements of each row.
	held, first := kernel.DynamicShared[f32](k), warp.Mul(c(s.Vectors*warpSize)).Add(lane).Mul(c(4))
	place := func(row int) i32 { return first.Add(c(row * 4 * warpSize)) }
	k.IfElse(count.Eq(size.I32()), func() {
		for row := range s.Vectors {
			kernel.CopyAsync(k, held.At(place(row)), x.At(place(row)), 4)
		}
	}, func() {
		for row := range s.Vectors {
			there := count.Sub(place(row)).Max(zero).Min(c(4))
			kernel.CopyAsync(k, held.At(place(row)), x.At(kernel.Select(there.Gt(zero), place(row), zero)), 4, kernel.ZeroFrom(there))
		}
	})
	k.CommitCopies()
	k.WaitCopies(0)
	sum := k.F32(0)
	for row := range s.Vectors {
		sum = sum.Add(fold(unpack(held.Load4(place(row))), f32.Add))
	}

	// The first warp turns the sum of each warp into that of all before it.
	before := kernel.NewShared[f32](k, "before", warps)
	sum = kernel.WarpReduce(k, sum, f32.Add)
	k.If(lane.Eq(zero), func() { before.Store(warp, sum) })
	k.Barrier()
	k.If(warp.Eq(zero), func() {
		isWarp := lane.Lt(c(warps))
		sum := kernel.Select(isWarp, before.Load(lane.Min(c(warps-1))), k.F32(0))
		earlier := kernel.WarpExclusiveScan(k, sum, k.F32(0), f32.Add)
		tiles := lookBack(k, p.Board.At(c(postSize)), tile, kernel.Shuffle(k, earlier.Add(sum), c(warpSize-1)))
		k.SyncWarp()
		k.If(isWarp, func() { before.Store(lane, tiles.Add(earlier)) })
	})
	k.Barrier()

	total := before.Load(warp)
	for row := range s.Vectors {
		v := unpack(held.Load4(place(row)))
		total = scanRow(k, v, total)
		k.IfElse(place(row).Add(c(4)).Le(count), func() { y.Store4(place(row), pack(v)) }, func() {
			for i := range 3 {
				k.If(place(row).Add(c(i)).Lt(count), func() { y.Store(place(row).Add(c(i)), v[i]) })
			}
		})
	}
}

// scanRow turns a warp's row into running sums from start on, in place, and returns the last.
func scanRow(k *kernel.Builder, v []f32, start f32) f32 {
	for i := 1; i < len(v); i++ {
		v[i] = v[i-1].Add(v[i])
	}
	earlier := kernel.WarpExclusiveScan(k, v[len(v)-1], start, f32.Add)
	for i := range v {
		v[i] = earlier.Add(v[i])
	}
	return kernel.Shuffle(k, v[len(v)-1], k.I32(warpSize-1))
}

// lookBack has a warp post the sum of its tile, and returns that of all earlier tiles.
func lookBack(k *kernel.Builder, posts kernel.Global[kernel.U64], tile i64, sum f32) f32 {
	lane := k.Lane()
	post := func(state uint64, sum f32) {
		k.If(lane.Eq(k.I32(0)), func() {
			posts.Store(tile.Mul(k.I64(postSize)), kernel.Bitcast[kernel.U32](sum).U64().Or(k.U64(state<<32)), ir.Relaxed)
		})
	}
	post(thisTile, sum)
	earlier, nearest := kernel.NewVar(k, k.F32(0)), kernel.NewVar(k, tile.Sub(k.I64(1)))
	k.While(nil, func() { // each lane reads one post
		from, seen := nearest.Get().Sub(lane.I64()), kernel.NewVar(k, k.U64(throughTile<<32))
		k.If(from.Ge(k.I64(0)), func() { seen.Set(posts.Load(from.Mul(k.I64(postSize)), ir.Relaxed)) })
		state := seen.Get().Shr(k.I32(32))
		complete := k.Ballot(state.Eq(k.U64(throughTile)))
		counts := lane.Le(complete.TrailingZeros().I32())
		k.If(k.Any(counts.And(state.Eq(k.U64(nothingYet)))), k.Continue)
		value := kernel.Select(counts, kernel.Bitcast[f32](seen.Get().U32()), k.F32(0))
		earlier.Set(earlier.Get().Add(kernel.WarpReduce(k, value, f32.Add)))
		k.If(complete.Ne(k.U32(0)), k.Break)
		nearest.Set(nearest.Get().Sub(k.I64(warpSize)))
	})
	post(throughTile, earlier.Get().Add(sum))
	return earlier.Get()
}

// Scratch returns how long the scratch buffer for n elements must be, at least.
func (s Scan) Scratch(n int) int { return postSize * (2 + n/max(s.tile(), 1)) }

// Launch queues the kernel, which sets y[i] to x[0] + ... + x[i]. The two are equally
// long and do not overlap.
func (s Scan) Launch(mod *device.Module, y, x *device.Buffer[float32], scratch *device.Buffer[uint64]) error {
	board := scratch.Slice(0, s.Scratch(x.Len()))
	if err := cmp.Or(needLength("y", y.Len(), x.Len()), board.Clear()); err != nil {
		return err
	}
	if x.Len() == 0 {
		return nothingToDo(y, x)
	}
	config := func() device.Config {
		config := line(ceilDiv(x.Len(), s.tile()), s.Threads)
		config.Shared = 4 * s.tile()
		return config
	}
	return launch(mod, s, config, x.Len(), x, y, board)
}
