package algo

import (
	"github.com/gonvvm/gonvvm/kernel"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// Reduction, scan and selection give each block one tile of the input, which it holds in shared memory.
// Blocks spend most of their time waiting, for memory or for each other, so speed comes from having
// many tiles under way, and shared memory holds more of them than the registers do.

const (
	tileThreads = 256
	tileWarps   = tileThreads / warpSize
)

// tiling is the shape of tiles.
type tiling struct {
	items int  // for each thread
	async bool // the device has cp.async
}

// tilingFor gives a thread 11 accesses of 4 to 16 bytes. With an odd number, the threads of a warp meet in no bank.
func (c *call) tilingFor(size int) tiling {
	const accesses = 11
	return tiling{min(accesses*widest/max(size, 4), maxItems), c.dev.Info().Arch.Has(target.SM80)}
}

// tileRegisters lets a multiprocessor hold five tiles, unless the elements need more registers than that leaves.
func (e *element) tileRegisters() int {
	if e.size > 8 {
		return 0
	}
	return 48
}

func (t tiling) length() int { return t.items * tileThreads }

func (t tiling) grid(n int) grid { return grid{blocks: ceilDiv(n, t.length()), threads: tileThreads} }

// place returns where a tile starts among n elements, and how many it has.
func (t tiling) place(k builder, tile i32, n i64) (start i64, count i32) {
	start = tile.I64().Mul(k.long(t.length()))
	return start, n.Sub(start).Min(k.long(t.length())).I32()
}

// fetch starts to copy count elements to a new array in shared memory. It pads them with copies of
// the last, so that a user's function never meets a value that the input lacks.
func (t tiling) fetch(k builder, from globalArray, count i32) sharedArray {
	tile := k.shared("tile", from.size, t.length())
	rest := t.eachVector(k, from, count, func(at i32) {
		if t.async {
			kernel.CopyAsync(k.Builder, tile.p.At(at), from.p.At(at).ReadOnly(), widest)
		} else {
			store(k, tile.p.At(at), widest, widest, load(k, from.p.At(at), widest, widest))
		}
	})
	for i := range k.across(rest, k.int(t.length())) {
		k.Unroll(max(1, 8*from.align/from.size))
		tile.at(i).set(from.at(i.Min(count.Sub(k.int(1)))).get())
	}
	return tile
}

// await ends all fetches.
func (t tiling) await(k builder) {
	if t.async {
		k.CommitCopies()
		k.WaitCopies(0)
	}
	k.Barrier()
}

// flush is the opposite of fetch.
func (t tiling) flush(k builder, to globalArray, tile sharedArray, count i32) {
	rest := t.eachVector(k, to, count, func(at i32) { store(k, to.p.At(at), widest, widest, load(k, tile.p.At(at), widest, widest)) })
	for i := range k.across(rest, count) {
		to.at(i).set(tile.at(i).get())
	}
}

// eachVector calls move with the offset of each piece of 16 bytes that is this thread's to move, and
// returns the first element that no piece covers. That is 0 for a view which is not aligned.
func (t tiling) eachVector(k builder, a globalArray, count i32, move func(at i32)) (rest i32) {
	rest = kernel.Select(k.is(a.skew(), 0), count.And(k.int(-widest)), k.int(0))
	for at := 0; at < t.length()*a.size; at += tileThreads * widest {
		mine := k.ThreadX().Mul(k.int(widest)).Add(k.int(at))
		k.If(mine.Lt(rest.Mul(k.int(a.size))), func() { move(mine) })
	}
	return rest
}

// run is the elements of a tile that one thread works through, which are neighbours.
type run struct {
	sharedArray
	// They are read and written so many at a time, in accesses of unit bytes.
	group, unit int
	held        value
}

func (t tiling) runOf(k builder, tile sharedArray) *run {
	unit := lowBit(t.items * tile.size)
	return &run{sharedArray: tile.at(k.ThreadX().Mul(k.int(t.items))), unit: unit, group: unit / min(unit, lowBit(tile.size))}
}

// item returns element i. They must be read in order.
func (r *run) item(i int) value {
	if i%r.group == 0 {
		r.held = load(r.k, r.at(r.k.int(i)).p, r.group*r.size, r.unit)
	}
	return r.held.bytes(r.k, i%r.group*r.size, r.size)
}

// setItem is the opposite of item. One run does only one of the two.
func (r *run) setItem(i int, x value) {
	if i%r.group == 0 {
		r.held = r.k.zeros(r.group * r.size)
	}
	if r.held.put(r.k, i%r.group*r.size, r.size, x); (i+1)%r.group == 0 {
		store(r.k, r.at(r.k.int(i+1-r.group)).p, r.group*r.size, r.unit, r.held)
	}
}

// scanLanes gives each of the first width lanes the x of all lanes up to and with itself, combined.
func (k builder) scanLanes(x value, op combiner, width int) value {
	for delta := 1; delta < width; delta *= 2 {
		x = choose(k.lane().Ge(k.int(delta)), op(k.shuffleUp(x, delta), x), x)
	}
	return x
}

// gatherWarps takes an x from one lane of each warp, and gives lane w of the first warp that of
// warp w. The other warps do not run then. It holds a barrier.
func (k builder) gatherWarps(x value, lane i32, then func(x value)) {
	totals := k.shared("totals", 4*len(x), k.threads/warpSize)
	k.If(k.lane().Eq(lane), func() { totals.at(k.warp()).set(x) })
	k.Barrier()
	k.If(k.is(k.warp(), 0), func() { then(totals.at(k.lane().Min(k.int(k.threads/warpSize - 1))).get()) })
}
