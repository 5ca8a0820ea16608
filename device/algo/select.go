package algo

import (
	"slices"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel"
)

// Filter waits for earlier work and returns a new buffer with the elements that keep accepts, in their order.
func Filter[T any](src *device.Buffer[T], keep Predicate[T]) (kept *device.Buffer[T], err error) {
	c := call{name: "Filter"}
	use(&c, "src", src)
	room, count := device.View[T](c.scratch(src.Len()*elementFor[T]().size)), device.View[int](c.scratch(8))
	var n [1]int
	if compact(&c, room, count, src, keep, false); c.err == nil {
		c.err = count.CopyTo(n[:])
	}
	if c.err == nil {
		kept, c.err = device.Alloc[T](c.dev, n[0])
	}
	if c.err == nil {
		c.err = device.Copy(kept, room.Slice(0, n[0]))
	}
	if err := c.end(); err != nil {
		_ = kept.Free() // the first error says more
		return nil, err
	}
	return kept, nil
}

// Select copies the elements that keep accepts to the start of dst, in their order, and sets the one element of
// count to their number. dst is as long as src and apart from it. The rest of it stays as it is.
func Select[T any](s *device.Stream, dst *device.Buffer[T], count *device.Buffer[int], src *device.Buffer[T], keep Predicate[T]) error {
	c := call{name: "Select", stream: s}
	checkSelection(&c, dst, count, src)
	compact(&c, dst, count, src, keep, false)
	return c.end()
}

// Partition is [Select], and then fills the rest of dst with the other elements, also in their order.
func Partition[T any](s *device.Stream, dst *device.Buffer[T], count *device.Buffer[int], src *device.Buffer[T], keep Predicate[T]) error {
	c := call{name: "Partition", stream: s}
	checkSelection(&c, dst, count, src)
	compact(&c, dst, count, src, keep, false)
	compact(&c, dst, count, src, keep, true)
	return c.end()
}

func checkSelection[T any](c *call, dst *device.Buffer[T], count *device.Buffer[int], src *device.Buffer[T]) {
	out, number, in := use(c, "dst", dst), use(c, "count", count), use(c, "src", src)
	c.needLength(out, in.n)
	c.needLength(number, 1)
	c.needApart(out, in, number)
	c.needApart(number, in)
}

// compact writes the elements that are kept, and their count. Or it writes the others, after so many.
func compact[T any](c *call, dst *device.Buffer[T], count *device.Buffer[int], src *device.Buffer[T], keep Predicate[T], others bool) {
	if keep.use(c); c.err != nil || src.Len() == 0 {
		fill(c, count, 0)
		return
	}
	e := elementFor[T]()
	p := selection{e, c.tilingFor(e.size)}
	g := p.grid(src.Len())
	c.launch(p, keep.f, g, append([]any{dst, count, src, src.Len(), c.board(g.blocks, 2), others}, keep.args...)...)
}

type selection struct {
	*element
	tiling
}

func (p selection) define(m *ir.Module, f *function) *ir.Func {
	var (
		dst, src pointer
		kept     kernel.Global[i64]
		n        i64
		posts    kernel.Global[u64]
		others   kernel.Bool
		args     []ir.Value
	)
	params := slices.Concat(arg("dst", &dst), arg("count", &kept), arg("src", &src), arg("n", &n), arg("board", &posts), arg("others", &others), f.otherArgs(&args))
	return define(m, "select", tileThreads, p.tileRegisters(), params, func(k builder) {
		zero := k.int(0)
		b, number := k.openBoard(posts, 2)
		first, count := p.place(k, number, n)
		offset := k.warp().Mul(k.int(p.items * warpSize))
		mine := p.fetch(k, k.global(src, p.element).far(first), count).at(offset)
		start := kernel.NewVar(k.Builder, k.long(0))
		k.If(others, func() { start.Set(kept.Load(zero)) })
		p.await(k)

		held := p.squeeze(k, mine, count.Sub(offset), func(x value) kernel.Bool {
			return kernel.FromIR[kernel.Bool](k.Builder, f.call(k, p.element, []value{x}, args...)).Xor(others)
		})
		before := k.toLong(b.beforeWarp(number, k.fromLong(held.I64()), k.fromLong(start.Get()), func(left, right value) value {
			return k.fromLong(k.toLong(left).Add(k.toLong(right)))
		}))
		isLast := number.Eq(k.GridDimX().Sub(k.int(1))).And(k.is(k.ThreadX(), tileThreads-1))
		k.If(isLast.And(others.Not()), func() { kept.Store(zero, before.Add(held.I64())) })

		// Only a predicate that changes its mind between the two halves of a partition could pass the end.
		units := held.I64().Min(n.Sub(before)).Max(k.long(0)).I32().Mul(k.int(p.size / p.align))
		to, from := k.global(dst, p.element).far(before), mine
		to.size, from.size, from.align = p.align, p.align, p.align
		for i := range kernel.RangeStep(k.Builder, k.lane(), units, k.int(warpSize)) {
			k.Unroll(4)
			to.at(i).set(from.at(i).get())
		}
	})
}

// squeeze has a warp move the accepted ones of its first count elements to the front, and returns their number.
func (p selection) squeeze(k builder, mine sharedArray, count i32, accepts func(value) kernel.Bool) i32 {
	const batch = 4 // rows that are read before any is written
	held, left := k.int(0), count.Sub(k.lane())
	for first := 0; first < p.items; first += batch {
		var rows []value
		for row := first; row < min(first+batch, p.items); row++ {
			rows = append(rows, mine.at(k.lane().Add(k.int(row*warpSize))).get())
		}
		k.SyncWarp()
		for i, x := range rows {
			keep := accepts(x).And(left.Gt(k.int((first + i) * warpSize)))
			lanes := k.Ballot(keep)
			to := mine.at(held.Add(lanes.And(k.LanesBelow()).OnesCount().I32()))
			k.If(keep, func() { to.set(x) })
			held = held.Add(lanes.OnesCount().I32())
		}
	}
	return held
}
