package algo

import (
	"cmp"
	"slices"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/ir"
)

// Sum waits for earlier work and returns the sum of the elements. It is [Reduce] with [Add].
func Sum[T Number](src *device.Buffer[T]) (T, error) {
	c := call{name: "Sum"}
	use(&c, "src", src)
	var total [1]T
	dst := device.View[T](c.scratch(elementFor[T]().size))
	if reduce(&c, dst, src, Add[T]()); c.err == nil {
		c.err = dst.CopyTo(total[:])
	}
	return total[0], c.end()
}

// Reduce combines the elements of src with op, into the one element of dst. The order of the
// steps does not depend on timing, so floats give the same bits in every run.
func Reduce[T any](s *device.Stream, dst, src *device.Buffer[T], op Op[T]) error {
	c := call{name: "Reduce", stream: s}
	out, in := use(&c, "dst", dst), use(&c, "src", src)
	c.needLength(out, 1)
	c.needApart(out, in)
	reduce(&c, dst, src, op)
	return c.end()
}

// reduce keeps the order of the elements for a user's operator. It turns each tile into one element, until one is left.
func reduce[T any](c *call, dst, src *device.Buffer[T], op Op[T]) {
	p := reduction{operator: op.use(c)}
	switch {
	case c.err != nil || src.Len() == 0:
		fill(c, dst, op.start)
		return
	case op.builtin != 0:
		total(c, dst, src, op)
		return
	}
	for c.err == nil && src != dst {
		p.tiling = c.tilingFor(p.size)
		g := p.grid(src.Len())
		var totals *device.Buffer[T]
		if g.blocks > 1 {
			totals = device.View[T](c.scratch(g.blocks * p.size))
		}
		totals = cmp.Or(totals, dst)
		c.launch(p, op.f, g, append([]any{totals, src, src.Len()}, wordsOf(op.start)...)...)
		src = totals
	}
}

type reduction struct {
	operator
	tiling
}

func (p reduction) define(m *ir.Module, f *function) *ir.Func {
	var (
		dst, src pointer
		n        i64
		start    value
	)
	params := slices.Concat(arg("dst", &dst), arg("src", &src), arg("n", &n), valueArg("start", &start, p.element))
	return define(m, "reduce", tileThreads, p.tileRegisters(), params, func(k builder) {
		op := p.combiner(k, f)
		first, count := p.place(k, k.BlockX(), n)
		mine := p.runOf(k, p.fetch(k, k.global(src, p.element).far(first), count))
		p.await(k)

		// There may be no identity to pad with, so each step leaves out what lies past the end.
		left, total := count.Sub(k.ThreadX().Mul(k.int(p.items))), mine.item(0)
		for i := 1; i < p.items; i++ {
			total = choose(left.Gt(k.int(i)), op(total, mine.item(i)), total)
		}
		lastThread := count.Sub(k.int(1)).Div(k.int(p.items))
		lastLane := lastThread.Sub(k.ThreadX().Sub(k.lane())).Max(k.int(0)).Min(k.int(warpSize - 1))
		k.gatherWarps(k.scanLanes(total, op, warpSize), lastLane, func(total value) {
			total = k.scanLanes(total, op, tileWarps)
			k.If(k.lane().Eq(lastThread.Shr(k.int(5))), func() {
				k.global(dst, p.element).far(k.BlockX().I64()).set(choose(k.is(k.GridDimX(), 1), op(start, total), total))
			})
		})
	})
}
