package randkernel

import (
	"slices"

	"github.com/gonvvm/gonvvm/ir"
)

const maxDepth = 3

// nested builds a few statements as the body of a branch or loop. prepare says what
// changes there, and may be nil.
func (g *generator) nested(prepare func()) {
	outer := g.frame
	g.values = slices.Clip(g.values)
	if g.depth++; prepare != nil {
		prepare()
	}
	for n := 1 + g.IntN(4); n > 0 && g.left > 0; n-- {
		g.statement()
	}
	g.operands = nil
	g.assign()
	g.frame = outer
}

// divergent is nested for a body that only the lanes in mask run.
func (g *generator) divergent(mask ir.Value) func() {
	return func() { g.nested(func() { g.mask, g.together, g.wholeWarp = mask, false, false }) }
}

// tracks decides whether a body that diverges learns its lanes, for warp operations.
func (g *generator) tracks() bool { return !g.mask.Failed() && g.chance(60) }

func (g *generator) branch() bool {
	if g.depth == maxDepth {
		return false
	}
	b := g.b
	if g.together && g.chance(20) {
		body := func() { g.nested(nil) }
		b.IfElse(b.Compare(ir.Eq, b.And(g.block.index, i32(1)), i32(0)), body, pick(g, body, nil))
		return true
	}
	cond := g.condition()
	var taken, rest ir.Value
	if g.tracks() {
		taken = b.Intrinsic("vote.ballot.sync", g.mask, cond)
		rest = b.Xor(g.mask, taken)
	}
	b.IfElse(cond, g.divergent(taken), pick(g, g.divergent(rest), nil))
	return true
}

// choice adds a switch. The lanes of one case can be several groups, each with its own mask.
func (g *generator) choice() bool {
	if g.depth == maxDepth {
		return false
	}
	b, t := g.b, g.scalarType()
	if isFloat(t) || t.Bits() < 8 {
		t = ir.I32
	}
	x := g.masked(7)
	var peers ir.Value
	if g.tracks() {
		peers = b.Intrinsic("match.any.sync.i32", g.mask, x)
	}
	labels, step, start := g.Perm(8), pick(g, 1, 1, 13), pick(g, 0, -4, 9)
	cases := make([]ir.Case, 1+g.IntN(3))
	for i := range cases {
		cases[i].Body = g.divergent(peers)
		for _, label := range labels[2*i:][:1+g.IntN(2)] {
			cases[i].Values = append(cases[i].Values, int64(start+step*label))
		}
	}
	b.Switch(b.Convert(b.Add(b.Mul(x, i32(step)), i32(start)), t), cases, pick(g, g.divergent(peers), nil))
	return true
}

// loop adds a loop of at most four rounds.
func (g *generator) loop() bool {
	if g.depth >= maxDepth-1 {
		return false
	}
	b := g.b
	switch {
	case g.together && g.chance(25):
		b.For(ir.Range{From: i32(0), To: b.Add(b.And(g.block.index, i32(1)), i32(2))}, func(ir.Value) { g.nested(nil) })
	case !g.mask.Failed() && g.chance(35):
		g.maskedLoop()
	case g.chance(50):
		t := g.palette[0]
		from, step := g.operand(t), 1+g.Int64N(3)
		to := b.Add(from, b.Mul(b.Convert(b.Add(g.masked(3), i32(1)), t), ir.Int(t, step))) // if it wraps, there is no round
		b.For(ir.Range{From: from, To: to, Step: ir.Int(t, step), Unsigned: g.chance(50)}, g.round)
	default:
		left := b.Var(g.masked(3))
		b.While(func() ir.Value { return b.Compare(ir.Ge, left.Get(), i32(0)) }, func() {
			left.Set(b.Sub(left.Get(), i32(1)))
			g.round(left.Get())
		})
	}
	return true
}

// round builds the body of a loop that threads can leave at any point.
func (g *generator) round(counter ir.Value) {
	if g.chance(40) {
		g.b.Unroll(1)
	}
	g.nested(func() {
		g.mask, g.together, g.wholeWarp = ir.Value{}, false, false
		g.values = append(g.values, counter, pick(g, g.variables...).Get())
		g.leave = append(slices.Clip(g.leave), g.b.Break, g.b.Continue)
	})
}

// maskedLoop keeps track of the lanes that are still in it.
func (g *generator) maskedLoop() {
	b := g.b
	left, lanes := b.Var(g.masked(3)), b.Var(g.mask)
	b.While(func() ir.Value {
		stays := b.Compare(ir.Gt, left.Get(), i32(0))
		lanes.Set(b.Intrinsic("vote.ballot.sync", lanes.Get(), stays))
		return stays
	}, func() {
		left.Set(b.Sub(left.Get(), i32(1)))
		g.divergent(lanes.Get())()
	})
}

// jump has some threads break, continue or return.
func (g *generator) jump() bool {
	if len(g.leave) == 0 {
		return false
	}
	g.b.If(g.b.And(g.condition(), g.input(ir.I1)), pick(g, g.leave...))
	return true
}
