package algo

import (
	"slices"

	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel"
)

// A digit is a byte. A block of a sweep has one thread for each value of a digit.
const (
	radix      = 256
	sweepWarps = radix / warpSize
)

// sweep moves the keys of one portion of the input to their places for one digit.
//
// A block counts the digits of its tile, and posts the counts for later tiles. It then orders the tile in shared
// memory, learns from the posts of earlier tiles where each digit's keys go, and writes them out in runs.
type sweep struct {
	key, value *element // value is nil if there are only keys
	items      int      // for each thread
}

// A post is one word, with a state above a count. A portion is as many keys as such a count can hold.
const (
	stateShift = 30
	countMask  = 1<<stateShift - 1
)

// sweepOverhead is the shared memory that a sweep needs beside its tile.
const sweepOverhead = 4*sweepWarps*radix + 8*radix + 1024

// A thread holds so many words of keys, in so many registers, and a multiprocessor holds two such blocks. Large
// tiles are quickest, because they write long runs and post little.
const sweepWords, sweepRegisters = 48, 128

func newSweep(key, value *element, sharedPerBlock int) sweep {
	p := sweep{key, value, 1}
	room := min(sharedPerBlock-sweepOverhead, 2*4*sweepWords*radix)
	p.items = max(1, min(sweepWords/key.words(), maxItems, room/p.shared()))
	return p
}

func (p sweep) length() int { return p.items * radix }

func (p sweep) shared() int {
	if p.value == nil {
		return p.length() * p.key.size
	}
	return p.length() * (p.key.size + p.value.size)
}

// sweepArgs are the parameters of a sweep.
type sweepArgs struct {
	keysOut, keysIn, valuesOut, valuesIn pointer
	first                                i64 // of the portion
	n, pass, flip                        i32
	padding                              u64
	// offsets has where the portion's first key with each digit goes, and gets the same for the next portion.
	offsets                  kernel.Global[u64]
	ticket, board, nextBoard kernel.Global[u32]
	rows                     i32 // of a board
}

func (p sweep) define(m *ir.Module, _ *function) *ir.Func {
	var a sweepArgs
	params := slices.Concat(arg("keysOut", &a.keysOut), arg("keysIn", &a.keysIn), arg("valuesOut", &a.valuesOut), arg("valuesIn", &a.valuesIn),
		arg("first", &a.first), arg("n", &a.n), arg("pass", &a.pass), arg("flip", &a.flip), arg("padding", &a.padding), arg("offsets", &a.offsets),
		arg("ticket", &a.ticket), arg("board", &a.board), arg("nextBoard", &a.nextBoard), arg("rows", &a.rows))
	return define(m, "sweep", radix, sweepRegisters, params, func(k builder) { p.body(k, a) })
}

func (p sweep) body(k builder, a sweepArgs) {
	t := k.ThreadX()
	counters := kernel.NewShared[u32](k.Builder, "counters", sweepWarps*radix) // of each warp and digit
	for w := range sweepWarps {
		counters.Store(t.Add(k.int(w*radix)), k.U32(0))
	}
	tile := ticket(k, func() u32 { return a.ticket.AtomicAdd(k.int(0), k.U32(1)) }).I32()
	start := tile.Mul(k.int(p.length()))
	first, count := a.first.Add(start.I64()), a.n.Sub(start).Min(k.int(p.length()))

	// The padding of the last tile comes last in its order too, and so is never written.
	keys := p.load(k, k.global(a.keysIn, p.key).far(first), count, k.fromLong(a.padding.I64())[:p.key.words()])
	mine := counters.At(k.warp().Mul(k.int(radix)))
	for _, key := range keys {
		mine.AtomicAdd(p.key.digit(k, key, a.pass), k.U32(1))
	}
	k.Barrier()

	// Thread t stands for the digit that is t-th in the order. It turns each warp's count into its first place in the tile.
	digit, post := t.Xor(a.flip), a.board.At(tile.Mul(k.int(radix)).Add(t))
	counts, total := make([]u32, sweepWarps), k.U32(0)
	for w := range counts {
		counts[w], total = total, total.Add(counters.Load(digit.Add(k.int(w*radix))))
	}
	post.Store(k.int(0), total.Or(k.U32(postAlone<<stateShift)), ir.Relaxed)
	lower := k.sumBefore(total)
	for w, before := range counts {
		counters.Store(digit.Add(k.int(w*radix)), lower.Add(before))
	}
	k.Barrier()

	heldKeys := sharedArray{k, kernel.DynamicShared[kernel.U8](k.Builder), p.key.size, p.key.size}
	var heldValues sharedArray
	if p.value != nil {
		heldValues = sharedArray{k, heldKeys.at(k.int(p.length())).p, p.value.size, lowBit(p.value.size)}
	}
	// If the compilers saw that this is the same pass, they would keep each key's digit in a register too.
	pass := kernel.Shuffle(k.Builder, a.pass, k.int(0))
	places := make([]i32, p.items)
	for i, key := range keys {
		places[i] = rank(k, mine, p.key.digit(k, key, pass))
		heldKeys.at(places[i]).set(key)
	}
	if p.value != nil { // only now, since the registers cannot hold both
		for i, x := range p.load(k, k.global(a.valuesIn, p.value).far(first), count, k.zeros(p.value.size)) {
			heldValues.at(places[i]).set(x)
		}
	}

	earlier := countEarlier(k, post, tile)
	post.Store(k.int(0), earlier.Add(total).Or(k.U32(postThrough<<stateShift)), ir.Relaxed)
	offset, shifts := a.offsets.Load(t).Add(earlier.U64()), kernel.NewShared[u64](k.Builder, "shifts", radix)
	shifts.Store(digit, offset.Sub(lower.U64()))
	k.If(tile.Eq(k.GridDimX().Sub(k.int(1))), func() { a.offsets.Store(t.Add(k.int(radix)), offset.Add(total.U64())) })
	for row := range kernel.RangeStep(k.Builder, tile, a.rows, k.GridDimX()) {
		k.Unroll(1)
		a.nextBoard.Store(row.Mul(k.int(radix)).Add(t), k.U32(0))
	}
	k.Barrier()

	keysOut, valuesOut := k.global(a.keysOut, p.key).at(t), globalArray{}
	if p.value != nil {
		valuesOut = k.global(a.valuesOut, p.value).at(t)
	}
	write := func(row i32) {
		key := heldKeys.at(t).at(row).get()
		shift := shifts.Load(p.key.digit(k, key, a.pass)).I64()
		if keysOut.far(shift).at(row).set(key); p.value != nil {
			valuesOut.far(shift).at(row).set(heldValues.at(t).at(row).get())
		}
	}
	k.IfElse(k.is(count, p.length()), func() {
		for row := range p.items {
			write(k.int(row * radix))
		}
	}, func() {
		for row := range kernel.RangeStep(k.Builder, k.int(0), count.Sub(t), k.int(radix)) {
			k.Unroll(4)
			write(row)
		}
	})
}

// load gives each warp a stretch of the tile, in rows of 32.
func (p sweep) load(k builder, from globalArray, count i32, padding value) []value {
	first := k.warp().Mul(k.int(p.items * warpSize)).Add(k.lane())
	from = from.at(first)
	rows := make([]variable, p.items)
	for i := range rows {
		rows[i] = k.variable(padding)
	}
	k.IfElse(k.is(count, p.length()), func() {
		for i, row := range rows {
			row.set(from.at(k.int(i * warpSize)).get())
		}
	}, func() {
		for i, row := range rows {
			k.If(count.Sub(first).Gt(k.int(i*warpSize)), func() { row.set(from.at(k.int(i * warpSize)).get()) })
		}
	})
	values := make([]value, p.items)
	for i, row := range rows {
		values[i] = row.get()
	}
	return values
}

// sumBefore returns the sum of x in all earlier threads. It holds a barrier.
func (k builder) sumBefore(x u32) u32 {
	lanes, warps := kernel.WarpScan(k.Builder, x, u32.Add), kernel.NewShared[u32](k.Builder, "warps", k.threads/warpSize)
	k.If(k.is(k.lane(), warpSize-1), func() { warps.Store(k.warp(), lanes) })
	k.Barrier()
	sum := lanes.Sub(x)
	for w := range k.threads/warpSize - 1 {
		sum = sum.Add(kernel.Select(k.warp().Gt(k.int(w)), warps.Load(k.int(w)), k.U32(0)))
	}
	return sum
}

// countEarlier adds up the posts above this one, back to the first that counts all before it. It reads several at a
// time, since far more tiles start than one trip to memory can pass.
func countEarlier(k builder, post kernel.Global[u32], tile i32) u32 {
	const batch = 4
	sum, back := kernel.NewVar(k.Builder, k.U32(0)), kernel.NewVar(k.Builder, k.int(1))
	k.While(func() kernel.Bool { return back.Get().Le(tile) }, func() {
		seen := make([]u32, batch)
		for i := range seen {
			seen[i] = post.Load(back.Get().Add(k.int(i)).Min(tile).Mul(k.int(-radix)), ir.Relaxed)
		}
		for _, word := range seen {
			state := word.Shr(k.int(stateShift))
			k.If(state.Eq(k.U32(postEmpty)), k.Continue)
			sum.Set(sum.Get().Add(word.And(k.U32(countMask))))
			k.If(state.Eq(k.U32(postThrough)).Or(back.Get().Eq(tile)), k.Break)
			back.Set(back.Get().Add(k.int(1)))
		}
	})
	return sum.Get()
}
