package algo

import (
	"slices"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel"
)

// Scan sets dst[i] to the start of op, combined with src[0] to src[i]. dst is as long as src, and can be src.
// Floats give the same bits in every run.
func Scan[T any](s *device.Stream, dst, src *device.Buffer[T], op Op[T]) error {
	return runScan(&call{name: "Scan", stream: s}, scan{}, dst, src, nil, op)
}

// ExclusiveScan is [Scan] without src[i] itself, so dst[0] is the start.
func ExclusiveScan[T any](s *device.Stream, dst, src *device.Buffer[T], op Op[T]) error {
	return runScan(&call{name: "ExclusiveScan", stream: s}, scan{exclusive: true}, dst, src, nil, op)
}

// SegmentedScan is [Scan] that starts anew at each element whose head is true.
func SegmentedScan[T any](s *device.Stream, dst, src *device.Buffer[T], heads *device.Buffer[bool], op Op[T]) error {
	return runScan(&call{name: "SegmentedScan", stream: s}, scan{segmented: true}, dst, src, heads, op)
}

// SegmentedExclusiveScan is [ExclusiveScan] that starts anew at each element whose head is true.
func SegmentedExclusiveScan[T any](s *device.Stream, dst, src *device.Buffer[T], heads *device.Buffer[bool], op Op[T]) error {
	return runScan(&call{name: "SegmentedExclusiveScan", stream: s}, scan{exclusive: true, segmented: true}, dst, src, heads, op)
}

func runScan[T any](c *call, p scan, dst, src *device.Buffer[T], heads *device.Buffer[bool], op Op[T]) error {
	out, in := use(c, "dst", dst), use(c, "src", src)
	c.needTwin(out, in)
	p.operator = op.use(c)
	size, marks := p.size, any(nil)
	if p.segmented {
		flags := use(c, "heads", heads)
		c.needLength(flags, in.n)
		c.needApart(out, flags)
		size, marks = size+1, heads
	}
	if c.err == nil && in.n > 0 {
		p.tiling = c.tilingFor(size)
		g := p.grid(in.n)
		c.launch(p, op.f, g, append([]any{dst, src, marks, in.n, c.board(g.blocks, p.carried())}, wordsOf(op.start)...)...)
	}
	return c.end()
}

type scan struct {
	operator
	tiling
	exclusive, segmented bool
}

// carried returns the words of a total. With segments the last tells whether one starts within it.
func (p scan) carried() int {
	if p.segmented {
		return p.words() + 1
	}
	return p.words()
}

func (p scan) define(m *ir.Module, f *function) *ir.Func {
	var (
		dst, src, heads pointer
		n               i64
		posts           kernel.Global[u64]
		start           value
	)
	params := slices.Concat(arg("dst", &dst), arg("src", &src), arg("heads", &heads), arg("n", &n), arg("board", &posts), valueArg("start", &start, p.element))
	return define(m, "scan", tileThreads, p.tileRegisters(), params, func(k builder) {
		op, start := p.combiner(k, f), p.widen(k, start)
		b, number := k.openBoard(posts, p.carried())
		first, count := p.place(k, number, n)
		tile := p.fetch(k, k.global(src, p.element).far(first), count)
		isHead := func(int) kernel.Bool { return k.Bool(false) }
		if p.segmented {
			flags := p.runOf(k, p.fetch(k, k.global(heads, elementFor[bool]()).far(first), count))
			isHead = func(i int) kernel.Bool { return flags.item(i)[0].Ne(k.U32(0)) }
		}
		p.await(k)

		in := p.runOf(k, tile)
		item := func(i int) value { return p.widen(k, in.item(i)) }
		x, restarted := item(0), isHead(0)
		total := choose(restarted, op(start, x), x)
		for i := 1; i < p.items; i++ {
			head := isHead(i)
			total, restarted = op(choose(head, start, total), item(i)), restarted.Or(head)
		}
		total = p.beforeThread(b, number, total, restarted, start, op)

		out := p.runOf(k, tile)
		for i := range p.items {
			before := choose(isHead(i), start, total)
			if total = op(before, item(i)); p.exclusive {
				out.setItem(i, p.narrow(k, before))
			} else {
				out.setItem(i, p.narrow(k, total))
			}
		}
		k.Barrier()
		p.flush(k, k.global(dst, p.element).far(first), tile, count)
	})
}

// beforeThread takes the total of each thread, and returns start combined with all earlier threads.
func (p scan) beforeThread(b board, tile i32, total value, restarted kernel.Bool, start value, op combiner) value {
	k, words := b.k, p.words()
	if plain := op; p.segmented {
		total = append(total[:words:words], kernel.Select(restarted, k.U32(1), k.U32(0)))
		start = append(start[:words:words], k.U32(0))
		op = func(left, right value) value {
			return choose(right[words].Ne(k.U32(0)), right, append(plain(left[:words], right[:words]), left[words]))
		}
	}
	lanes := k.scanLanes(total, op, warpSize)
	warps := b.beforeWarp(tile, lanes, start, op)
	return choose(k.is(k.lane(), 0), warps, op(warps, k.shuffleUp(lanes, 1)))[:words]
}
