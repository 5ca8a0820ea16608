package randkernel

import "github.com/gonvvm/gonvvm/ir"

// warp adds an operation among the lanes of the mask.
func (g *generator) warp() bool {
	if g.mask.Failed() {
		return false
	}
	b := g.b
	switch g.IntN(10) {
	case 0, 1:
		return g.result(g.intrinsic("vote."+pick(g, "ballot", "ballot", "all", "any", "uni")+".sync", g.mask, g.vote()))
	case 2:
		t := pick(g, ir.I32, ir.I64)
		x, first, second := g.value(t), g.IntN(t.Bits()), g.IntN(t.Bits())
		x = b.And(x, ir.Uint(t, 1<<first|1<<second))
		if g.chance(65) {
			return g.result(g.intrinsic("match.any.sync."+t.String(), g.mask, x))
		}
		name, pair := g.intrinsic("match.all.sync."+t.String()+"p", g.mask, b.Select(g.vote(), x, ir.Zero(t)))
		g.result(name+" flag", b.Extract(pair, 1))
		return g.result(name, b.Extract(pair, 0))
	case 3, 4:
		return g.result(g.intrinsic("redux.sync."+pick(g, "add", "min", "max", "umin", "umax", "and", "or", "xor"), g.value(ir.I32), g.mask))
	case 5:
		return g.result(g.intrinsic("sreg." + pick(g, "laneid", "lanemask.eq", "lanemask.lt", "lanemask.le", "lanemask.gt", "lanemask.ge")))
	}
	return g.shuffle()
}

// vote returns a condition that is sometimes the same in a whole warp.
func (g *generator) vote() ir.Value {
	if g.chance(50) {
		return g.condition()
	}
	return g.b.Compare(pick(g, ir.Eq, ir.Ne), g.masked(63), i32(21))
}

func (g *generator) shuffle() bool {
	b, mode, width := g.b, pick(g, "idx", "up", "down", "bfly"), 32
	source := pick(g, i32(g.IntN(32)), g.masked(31))
	if g.wholeWarp {
		width = pick(g, 32, 32, 16, 8, 4, 2)
	} else {
		source = g.insideMask(mode, source)
	}
	clamp := (32-width)<<8 | 31
	if mode == "up" {
		clamp &^= 31
	}
	name, x := "shfl.sync."+mode+".i32", g.value(ir.I32)
	if g.chance(30) {
		name, x = "shfl.sync."+mode+".f32", g.value(ir.F32)
	}
	if g.chance(75) {
		return g.result(g.intrinsic(name, g.mask, x, source, i32(clamp)))
	}
	pair := b.Intrinsic(name+"p", g.mask, x, source, i32(clamp))
	g.result(name+" flag", b.Extract(pair, 1))
	return g.result(name, b.Extract(pair, 0))
}

// insideMask returns the operand of a shuffle if that leads to a lane of the mask, and
// else the one that leads to the thread's own lane.
func (g *generator) insideMask(mode string, source ir.Value) ir.Value {
	b, lane := g.b, g.b.Intrinsic("sreg.laneid")
	from, own := source, i32(0)
	switch mode {
	case "up":
		from = b.Sub(lane, source)
	case "down":
		from = b.Add(lane, source)
	case "bfly":
		from = b.Xor(lane, source)
	default:
		own = lane
	}
	// A lane beyond the warp is harmless: the shuffle then gives the thread's own value.
	return b.Select(b.Convert(b.UShr(g.mask, b.And(from, i32(31))), ir.I1), source, own)
}
