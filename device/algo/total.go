package algo

import (
	"slices"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel"
)

// A built-in operator commutes, has an identity and cannot fail, so its reduction takes one launch. Each block
// leaves its part in the stream's workspace, and the last to finish combines the parts.

const (
	totalThreads = 512
	totalVectors = 8    // loads that a thread has under way
	totalBlocks  = 4096 // at most
	// The workspace has a count of the blocks that have finished, and then their parts.
	partsOffset = widest
)

func total[T any](c *call, dst, src *device.Buffer[T], op Op[T]) {
	p := totaling{op.use(c)}
	g := grid{blocks: min(ceilDiv(src.Len()*p.size, totalThreads*totalVectors*widest), totalBlocks), threads: totalThreads}
	c.launch(p, nil, g, append([]any{dst, src, src.Len(), c.workspace(0, totalWords, totalWords)}, wordsOf(op.start)...)...)
}

type totaling struct{ operator }

func (p totaling) define(m *ir.Module, _ *function) *ir.Func {
	var (
		dst, src, workspace pointer
		n                   i64
		start               value
	)
	params := slices.Concat(arg("dst", &dst), arg("src", &src), arg("n", &n), arg("workspace", &workspace), valueArg("start", &start, p.element))
	return define(m, "total", totalThreads, 0, params, func(k builder) {
		op, identity := p.combiner(k, nil), p.widen(k, k.bits(ir.Uint(ir.IntType(8*p.size), p.identity())))
		sum, parts := k.variable(identity), k.global(workspace.At(k.int(partsOffset)), p.total())
		add := func(x value) { sum.set(op(sum.get(), x)) }
		inFirstThread := func(then func(total value)) {
			k.gatherWarps(k.scanLanes(sum.get(), op, warpSize), k.int(warpSize-1), func(x value) {
				warps := k.threads / warpSize
				x = k.shuffle(k.scanLanes(x, op, warps), k.int(warps-1))
				k.If(k.is(k.lane(), 0), func() { then(x) })
			})
		}
		k.eachElement(k.global(src, p.element), n, totalVectors, func(x value) { add(p.widen(k, x)) })
		isLast := kernel.NewVar(k.Builder, k.Bool(false))
		inFirstThread(func(part value) {
			parts.at(k.BlockX()).set(part)
			others := k.GridDimX().Sub(k.int(1)) // the count wraps to 0, ready for the next launch
			k.Fence(ir.AcquireRelease, ir.DeviceScope)
			isLast.Set(kernel.Bitcast[kernel.Global[i32]](workspace).AtomicInc(k.int(0), others).Eq(others))
			k.If(isLast.Get(), func() { k.Fence(ir.AcquireRelease, ir.DeviceScope) })
		})
		k.If(k.BarrierAny(isLast.Get()), func() {
			sum.set(identity)
			for first := 0; first < totalBlocks; first += k.threads { // with no branch, so that all loads are under way together
				i := k.ThreadX().Add(k.int(first))
				add(choose(i.Lt(k.GridDimX()), parts.at(i).get(), identity))
			}
			inFirstThread(func(total value) { k.global(dst, p.element).set(p.narrow(k, op(p.widen(k, start), total))) })
		})
	})
}

// identity returns the bits of the number that a built-in operator ignores.
func (o operator) identity() uint64 {
	switch {
	case o.builtin == opMin:
		return o.greatest
	case o.builtin == opMax:
		return o.least()
	case o.float:
		return o.signBit() // 0 + -0 is 0
	}
	return 0
}
