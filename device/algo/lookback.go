package algo

import (
	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel"
)

// A scan takes one pass, because each block learns the total of the tiles before its own from what other
// blocks post on a board. This is the decoupled look-back of Merrill and Garland, in two levels.
//
// Tiles form groups of 32. A tile posts its own total, and the last of a group posts that of the group, and
// later that of everything through the group. A tile combines the earlier tiles of its group in a fixed tree,
// and the earlier groups strictly from left to right. So the result has the same bits whichever posts it
// happens to find, and a block waits for two others in turn at most.

// The state of a post stands in the upper half of each of its words, beside 32 bits of the value. So no fence is needed.
const (
	postEmpty   = iota
	postAlone   // the total of one tile or group
	postThrough // the total of all, up to the end of a group
)

// board is the posts of one launch, which start as zeros.
type board struct {
	k     builder
	posts kernel.Global[u64]
	words int // of a value
}

// postStride gives each post a cache line of its own, since many blocks poll the lines that others must write.
func postStride(words int) int { return max(words, 16) }

// board returns the memory for one. It has a header, and then 33 posts for each group.
func (c *call) board(tiles, words int) *device.Buffer[uint64] {
	return c.workspace(totalWords, boardWords, postStride(words)*(1+(warpSize+1)*ceilDiv(tiles, warpSize)))
}

// openBoard returns the board of this launch, and the number of the block's tile. It holds a barrier.
//
// Launches use the workspace's two boards in turn, and each clears the other, before a user's function can fail. The header counts tickets
// in its lower half. Its upper half has the size of the last launch's board, doubled, plus 1 if the second board is next.
func (k builder) openBoard(memory kernel.Global[u64], words int) (b board, tile i32) {
	zero, one, stride := k.int(0), k.int(1), k.int(postStride(words))
	header := ticket(k, func() u64 {
		old := memory.AtomicAdd(zero, k.U64(1))
		k.If(old.I32().Eq(k.GridDimX().Sub(one)), func() {
			size := k.GridDimX().Add(k.int(warpSize - 1)).Shr(k.int(5)).Mul(k.int(warpSize + 1)).Add(one).Mul(stride)
			memory.Store(zero, size.U64().Shl(k.int(33)).Or(old.Xor(k.U64(1<<32)).And(k.U64(1<<32))), ir.Relaxed)
		})
		return old
	})
	tile, last := header.I32(), header.Shr(k.int(32)).I32()
	mine := last.And(one).Mul(k.int(boardWords))
	other := memory.At(k.int(boardWords).Sub(mine))
	first := tile.Min(k.int(boardWords)).Mul(k.int(k.threads)).Add(k.ThreadX()).Add(one) // the header stays
	for i := range kernel.RangeStep(k.Builder, first, last.Shr(one), k.GridDimX().Min(k.int(boardWords)).Mul(k.int(k.threads))) {
		k.Unroll(1)
		other.Store(i, k.U64(0))
	}
	return board{k, memory.At(mine), words}, tile
}

// slot returns the post of a tile of a group, or for place 32 that of the group.
func (b board) slot(group, place i32) kernel.Global[u64] {
	k := b.k
	return b.posts.At(group.Mul(k.int(warpSize + 1)).Add(place).Add(k.int(1)).I64().Mul(k.long(postStride(b.words))))
}

func (b board) encode(state uint64, word u32) u64 { return word.U64().Or(b.k.U64(state << 32)) }

// post has one lane write x, if cond holds.
func (b board) post(cond kernel.Bool, slot kernel.Global[u64], state uint64, x value) {
	k := b.k
	k.If(cond.And(k.is(k.lane(), 0)), func() {
		for i, word := range x {
			slot.Store(k.int(i), b.encode(state, word), ir.Relaxed)
		}
	})
}

// watch is what a lane has seen of a post.
type watch struct {
	k    builder
	slot kernel.Global[u64]
	seen []*kernel.Var[u64]
}

// watch starts to read a post where it exists. Elsewhere it stands for one with x.
func (b board) watch(exists kernel.Bool, slot kernel.Global[u64], x value) watch {
	w := watch{k: b.k, slot: slot}
	for _, word := range x {
		w.seen = append(w.seen, kernel.NewVar(b.k.Builder, b.encode(postThrough, word)))
	}
	w.refresh(exists)
	return w
}

func (w watch) refresh(cond kernel.Bool) {
	w.k.If(cond, func() {
		for i, word := range w.seen {
			word.Set(w.slot.Load(w.k.int(i), ir.Relaxed))
		}
	})
}

// is reports whether all words have that state. They differ while a post is being written.
func (w watch) is(state uint32) kernel.Bool {
	all := w.k.Bool(true)
	for _, word := range w.seen {
		all = all.And(word.Get().Shr(w.k.int(32)).U32().Eq(w.k.U32(state)))
	}
	return all
}

// value returns the post, or other where cond does not hold.
func (w watch) value(cond kernel.Bool, other value) value {
	return other.each(func(i int, word u32) u32 { return kernel.Select(cond, w.seen[i].Get().U32(), word) })
}

// lookBack has one warp post the total of its tile, and returns start combined with all earlier tiles.
func (b board) lookBack(tile i32, total, start value, op combiner) value {
	k := b.k
	lane, group, place := k.lane(), tile.Shr(k.int(5)), tile.And(k.int(warpSize-1))
	isLast, mine := k.is(place, warpSize-1), b.slot(group, k.int(warpSize))
	b.post(isLast.Not(), b.slot(group, place), postAlone, total)
	earlier := lane.Lt(place)
	tiles := b.watch(earlier, b.slot(group, lane), total)
	groups := b.watch(lane.Lt(group), b.slot(group.Sub(lane).Sub(k.int(1)).Max(k.int(0)), k.int(warpSize)), start)

	missing := func() kernel.Bool { return earlier.And(tiles.is(postAlone).Not()) }
	k.While(func() kernel.Bool { return k.Any(missing()) }, func() { tiles.refresh(missing()) })
	within := k.scanLanes(tiles.value(earlier, total), op, warpSize)
	whole := k.shuffle(within, place)
	b.post(isLast, mine, postAlone, whole)

	// Lane i watches the group that is i+1 back. Only those up to the nearest with all before it count.
	nearest := func() i32 { return k.Ballot(groups.is(postThrough)).TrailingZeros().I32() }
	k.While(nil, func() {
		through := nearest()
		counts := lane.Lt(through)
		k.If(k.Any(counts.And(groups.is(postAlone).Not())).Not().And(through.Lt(k.int(warpSize))), k.Break)
		groups.refresh(counts)
	})
	through := nearest()
	posted := groups.value(lane.Le(through), total)
	before := k.variable(k.shuffle(posted, through))
	for i := range kernel.Range(k.Builder, k.int(0), through) {
		k.Unroll(1)
		before.set(op(before.get(), k.shuffle(posted, through.Sub(i).Sub(k.int(1)))))
	}
	b.post(isLast, mine, postThrough, op(before.get(), whole))
	return choose(k.is(place, 0), before.get(), op(before.get(), k.shuffle(within, place.Sub(k.int(1)).Max(k.int(0)))))
}

// beforeWarp takes the total of each warp from its last lane, and returns start combined with all earlier
// warps of all tiles. It holds two barriers.
func (b board) beforeWarp(tile i32, total, start value, op combiner) value {
	k := b.k
	before := k.shared("before", 4*b.words, tileWarps)
	k.gatherWarps(total, k.int(warpSize-1), func(total value) {
		warps := k.scanLanes(total, op, tileWarps)
		tiles := b.lookBack(tile, k.shuffle(warps, k.int(tileWarps-1)), start, op)
		x := choose(k.is(k.lane(), 0), tiles, op(tiles, k.shuffleUp(warps, 1)))
		k.If(k.lane().Lt(k.int(tileWarps)), func() { before.at(k.lane()).set(x) })
	})
	k.Barrier()
	return before.at(k.warp()).get()
}
