package sim

import (
	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/internal/ptx"
)

// Each warp of a group computes its 16 rows at once. Its sums count as undefined, and its reads as
// those of the tensor core, until it waits. That wait lasts until all four warps have come as far.

const groupWarps, warpRows = 4, 16

func (in *ptxOp) wgmmaOp() []reg {
	name := in.Take("mma_async", "fence", "commit_group", "wait_group")
	if in.async = true; name == "mma_async" {
		return in.startProduct()
	}
	switch in.require(in.Flag("sync") && in.Flag("aligned") && name != ""); name {
	case "commit_group":
		return in.collective(busy, "", 0, in.constant(uint64(allLanes)), nil, func(g *group) {
			g.products = append(g.products, g.tick())
			g.cluster.changes++
		})
	case "wait_group":
		newest := in.immediate(0)
		in.require(newest >= 0)
		return in.act(busy, 0, nil, func(w *warp, _ *step) { w.waitForProducts(len(w.products) - newest) })
	}
	return nil
}

// A tile is a factor in shared memory.
type tile struct {
	*access
	element    ptx.Type
	depth      int
	transposed bool
}

func (in *ptxOp) startProduct() []reg {
	m, n, k := in.takeShape()
	t, saturates := in.types, in.Flag("satfinite")
	in.require(len(t) == 3 && m == groupWarps*warpRows && t[1].Bits == t[2].Bits && t[1].Bits >= 8 && k*t[1].Bits == 256)
	sum, left, inRegisters := sumFragment(t[0], warpRows, n), factorFragment(t[1], warpRows, k, 2), len(in.leaves(1)) > 1
	in.require(left.valid() && t[2].Lanes == 1)
	read := in.asyncAccess(tensorCore, plainRead, addrspace.Shared, bulkUnit, bulkUnit)
	a, b, sign := tile{read, t[1], k, false}, tile{read, t[2], k, false}, 1.0
	if t[1].IsFloat() {
		sign = float64(in.immediate(4) * in.immediate(5))
	}
	if t[1].Bits == 16 {
		a.transposed, b.transposed = !inRegisters && in.immediate(6) != 0, in.immediate(len(in.Operands)-1) != 0
	}
	core := in.multiplier(t[1], t[2], t[0], k)
	operands := append(in.fragmentOperand(0, sum), in.operand(3, predicate), in.operand(2, b64))
	if in.descriptors = true; inRegisters {
		operands = append(operands, in.fragmentOperand(1, left)...)
	} else {
		operands = append(operands, in.operand(1, b64))
	}
	return in.collective(accumulating, "", sum.words, in.constant(uint64(allLanes)), operands, func(g *group) {
		if g.index|(groupWarps-1) >= len(g.block.warps) {
			panic(g.fault(0, ruleMask, "launch blocks of a multiple of 128 threads", "needs its whole warp group, but the block ends within that"))
		}
		var rows []float64
		total, rest := sum.gather(g.in), g.in[sum.words:]
		if rest[0][0] == 0 {
			clear(total)
		}
		if inRegisters {
			rows = left.gather(rest[2:])
		} else {
			rows = a.read(g.warp, rest[2][0], g.index%groupWarps*warpRows, warpRows)
		}
		for i := range rows {
			rows[i] *= sign
		}
		core.addProduct(total, rows, b.read(g.warp, rest[1][0], 0, n), g.launch.probe)
		if sum.scatter(g.out, total, saturates); !g.launch.Unchecked {
			pending := undefined{allLanes, &origin{step: g.at, lanes: allLanes, group: len(g.products) + 1}, true}
			for _, r := range g.at.out {
				g.frame.setUndefined(r, allLanes, pending)
			}
		}
	})
}

// read returns count lines of the tile that a descriptor stands for, from the first on.
func (t *tile) read(w *warp, descriptor uint64, first, count int) []float64 {
	field := func(at int) uint64 { return descriptor >> at & 0x3fff << 4 }
	start, leading, stride := w.launch.kernel.fromDescriptor(field(0)), field(16), field(32)
	mode, skew := -(descriptor>>62)&3, descriptor>>49&7<<7
	size, value, lines := t.element.Bits/8, elementValue(t.element), make([]float64, count*t.depth)
	span, perChunk := uint64(bulkUnit)<<mode, bulkUnit/size
	for chunk := range len(lines) / perChunk {
		// A chunk lies along a line, or across the lines if the tile is transposed.
		line, k, step := chunk/2, chunk%2*perChunk, 1
		if t.transposed {
			line, k, step = chunk/t.depth*perChunk, chunk%t.depth, t.depth
		}
		var offset uint64
		switch across, along := uint64(first+line), uint64(k); {
		case !t.transposed && mode == 0:
			offset = across/8*stride + across%8*span + uint64(chunk%2)*leading
		case !t.transposed:
			offset = across/8*stride + across%8*span + uint64(k*size)
		case mode == 0:
			offset = across/8*stride + along%8*span + along/8*leading
		default:
			offset = across*2/span*leading + across*2%span + along%8*span + along/8*stride
		}
		data := object{data: w.read(t.access, 0, swizzled(start+offset-skew, mode)+skew)}
		for i := range perChunk {
			lines[line*t.depth+k+i*step] = value(data.load(uint64(i*size), size))
		}
	}
	return lines
}

// waitForProducts ends so many of the warp group's first groups of products.
func (w *warp) waitForProducts(groups int) {
	if groups <= 0 {
		return
	}
	first, done := w.index&^(groupWarps-1), (*view)(nil)
	for _, other := range w.block.warps[first:min(first+groupWarps, len(w.block.warps))] {
		if len(other.products) >= groups {
			done = join(done, w.before(tensorCore, other.index, 1, other.products[groups-1]))
		} else if other.live != 0 {
			w.next, w.parked, w.changes = w.next-1, true, w.cluster.changes
			w.yield()
			return
		}
	}
	if w.launch.Unchecked {
		return
	}
	w.learn(w.lanes, done)
	for f := w.frame; f != nil; f = f.caller {
		for r := range f.undefined {
			if u := &f.undefined[r]; u.isProduct() && u.origin.group <= groups {
				u.lanes &^= w.lanes
			}
		}
	}
}
