package hoist

import (
	"slices"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// A recurrence is a variable that each round of its loop changes by one operation.
type recurrence struct {
	phi          *llir.InstPhi
	start, step  value.Value
	entry, latch int
	op           ll.Binary
}

// recurrenceOf takes a phi at the header of a loop.
func (g *region) recurrenceOf(phi *llir.InstPhi) (r recurrence, ok bool) {
	header := g.blockOf[phi]
	latches := g.latches(header)
	if len(phi.Incs) != 2 || len(latches) != 1 || !g.version.Defines[phi] && !g.together {
		return r, false
	}
	first, next := phi.Incs[0], phi.Incs[1]
	if first.Pred == g.Blocks[latches[0]] {
		first, next = next, first
	}
	r = recurrence{phi: phi, start: first.X, latch: latches[0]}
	r.entry, _ = g.Index(first.Pred)
	if r.op, ok = ll.AsBinary(g.Resolve(next.X)); !ok || !g.Reachable(r.entry) {
		return r, false
	}
	r.step = *r.op.Y
	return r, g.Resolve(*r.op.X) == value.Value(phi)
}

// counter returns the interval of a phi at the header of a loop.
func (g *region) counter(phi *llir.InstPhi, at int) interval {
	r, ok := g.recurrenceOf(phi)
	if !ok {
		return g.allowed(phi, at, 0)
	}
	x := g.tested(r, at)
	if x.lo == nil || x.hi == nil {
		x = g.meet(x, g.inStep(r, at))
	}
	return x
}

// stride returns what a round adds, if it adds or subtracts.
func (g *region) stride(r recurrence) interval {
	switch r.op.Op {
	case ll.Add:
		return g.of(r.step, r.latch)
	case ll.Sub:
		return g.difference(point(g.constant(0)), g.of(r.step, r.latch))
	default:
		return interval{}
	}
}

// tested bounds a counter on one side by its start, and on the other by the conditions. For that it must go one way, and not wrap.
func (g *region) tested(r recurrence, at int) interval {
	start, stride, zero := g.of(r.start, r.entry), g.stride(r), g.constant(0)
	if n, _ := ll.IntValue(r.step); n > 0 && slices.Contains([]ll.BinaryOp{ll.SDiv, ll.UDiv, ll.AShr, ll.LShr}, r.op.Op) {
		start = g.natural(start)
		return g.meet(g.allowed(r.phi, at, 0), interval{g.given(zero, start.lo), start.hi})
	}
	if stride.lo != nil && stride.hi != nil && (stride.hi.Max <= 0 || r.op.Op == ll.Sub && stride.lo.Min < 0) {
		least, _ := limits(r.phi)
		last := g.apply(Add, g.allowed(r.phi, r.latch, 0).lo, stride.lo)
		falls := g.given(g.atMost(stride.hi, zero), g.atLeast(last, g.constant(least)))
		return g.meet(g.allowed(r.phi, at, 0), interval{hi: g.given(start.hi, falls)})
	}
	rises, room := g.rises(r)
	if rises == nil {
		return g.allowed(r.phi, at, 0)
	}
	x := g.allowed(r.phi, at, room)
	if step := stride.constant(); step > 1 && start.lo != nil && start.lo == start.hi {
		x.hi = g.apply(Add, start.lo, g.apply(Mul, g.strides(r, x.hi), stride.lo)) // the last that it reaches
	}
	return g.meet(interval{g.given(x.lo, rises), g.given(x.hi, rises)}, interval{lo: g.given(start.lo, rises)})
}

// rises returns a term that assumes that a counter never falls, and never wraps even with room added.
// That is so if it is so at the start, and after each round that has passed a test of the counter plus room or less.
func (g *region) rises(r recurrence) (assumption *Term, room int64) {
	for _, c := range g.conditions(r.latch) {
		if n, ok := g.offset(c.less, r.phi); ok {
			room = max(room, n)
		}
	}
	stride := g.stride(r)
	assumption = g.atLeast(stride.lo, g.constant(0))
	_, greatest := limits(r.phi)
	if room > 0 {
		assumption = g.given(assumption, g.atMost(g.of(r.start, r.entry).hi, g.constant(greatest-room)))
	}
	if room > 0 || r.op.Flags&ll.NSW == 0 {
		next := g.apply(Add, g.allowed(r.phi, r.latch, room).hi, stride.hi)
		assumption = g.given(assumption, g.atMost(next, g.constant(greatest-room)))
	}
	return assumption, room
}

// strides returns how often a counter can rise by its constant stride and not pass last.
func (g *region) strides(r recurrence, last *Term) *Term {
	return g.apply(Div, g.apply(Sub, last, g.of(r.start, r.entry).lo), g.stride(r).lo)
}

// inStep bounds a variable that no condition does, by the rounds that another counts.
func (g *region) inStep(r recurrence, at int) interval {
	for _, phi := range g.Phis[g.blockOf[r.phi]] {
		if other, ok := g.recurrenceOf(phi); ok && phi != r.phi && g.step() && g.stride(other).constant() > 0 {
			rises, room := g.rises(other)
			if rounds := g.given(g.strides(other, g.allowed(phi, at, room).hi), rises); rounds != nil {
				stride := g.stride(r)
				stride.hi = g.atLeast(stride.hi, stride.lo) // it can be empty if no round is completed, and then the start would be lost
				return g.fit(r.phi, g.sum(g.of(r.start, r.entry), g.product(interval{g.constant(0), rounds}, stride)))
			}
		}
	}
	return interval{}
}
