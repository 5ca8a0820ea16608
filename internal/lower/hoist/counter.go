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
func (l *loop) recurrenceOf(phi *llir.InstPhi) (r recurrence, ok bool) {
	header := l.blockOf[phi]
	latches := l.latches(header)
	if len(phi.Incs) != 2 || len(latches) != 1 || !l.version.Defines[phi] && !l.together {
		return r, false
	}
	first, next := phi.Incs[0], phi.Incs[1]
	if first.Pred == l.Blocks[latches[0]] {
		first, next = next, first
	}
	r = recurrence{phi: phi, start: first.X, latch: latches[0]}
	r.entry, _ = l.Index(first.Pred)
	if r.op, ok = ll.AsBinary(l.Resolve(next.X)); !ok || !l.Reachable(r.entry) {
		return r, false
	}
	r.step = *r.op.Y
	return r, l.Resolve(*r.op.X) == value.Value(phi)
}

// counter returns the interval of a phi at the header of a loop.
func (l *loop) counter(phi *llir.InstPhi, at int) interval {
	r, ok := l.recurrenceOf(phi)
	if !ok {
		return l.allowed(phi, at, 0)
	}
	x := l.tested(r, at)
	if x.lo == nil || x.hi == nil {
		x = l.meet(x, l.inStep(r, at))
	}
	return x
}

// stride returns what a round adds, if it adds or subtracts.
func (l *loop) stride(r recurrence) interval {
	switch r.op.Op {
	case ll.Add:
		return l.of(r.step, r.latch)
	case ll.Sub:
		return l.difference(point(l.constant(0)), l.of(r.step, r.latch))
	default:
		return interval{}
	}
}

// tested bounds a counter on one side by its start, and on the other by the conditions. For that it must go one way, and not wrap.
func (l *loop) tested(r recurrence, at int) interval {
	start, stride, zero := l.of(r.start, r.entry), l.stride(r), l.constant(0)
	if n, _ := ll.IntValue(r.step); n > 0 && slices.Contains([]ll.BinaryOp{ll.SDiv, ll.UDiv, ll.AShr, ll.LShr}, r.op.Op) {
		start = l.natural(start)
		return l.meet(l.allowed(r.phi, at, 0), interval{l.given(zero, start.lo), start.hi})
	}
	if stride.lo != nil && stride.hi != nil && (stride.hi.Max <= 0 || r.op.Op == ll.Sub && stride.lo.Min < 0) {
		least, _ := limits(r.phi)
		last := l.apply(Add, l.allowed(r.phi, r.latch, 0).lo, stride.lo)
		falls := l.given(l.atMost(stride.hi, zero), l.atLeast(last, l.constant(least)))
		return l.meet(l.allowed(r.phi, at, 0), interval{hi: l.given(start.hi, falls)})
	}
	rises, room := l.rises(r)
	if rises == nil {
		return l.allowed(r.phi, at, 0)
	}
	x := l.allowed(r.phi, at, room)
	if step := stride.constant(); step > 1 && start.lo != nil && start.lo == start.hi {
		x.hi = l.apply(Add, start.lo, l.apply(Mul, l.strides(r, x.hi), stride.lo)) // the last that it reaches
	}
	return l.meet(interval{l.given(x.lo, rises), l.given(x.hi, rises)}, interval{lo: l.given(start.lo, rises)})
}

// rises returns a term that assumes that a counter never falls, and never wraps even with room added.
// That is so if it is so at the start, and after each round that has passed a test of the counter plus room or less.
func (l *loop) rises(r recurrence) (assumption *Term, room int64) {
	for _, c := range l.conditions(r.latch) {
		if n, ok := l.offset(c.less, r.phi); ok {
			room = max(room, n)
		}
	}
	stride := l.stride(r)
	assumption = l.atLeast(stride.lo, l.constant(0))
	_, greatest := limits(r.phi)
	if room > 0 {
		assumption = l.given(assumption, l.atMost(l.of(r.start, r.entry).hi, l.constant(greatest-room)))
	}
	if room > 0 || r.op.Flags&ll.NSW == 0 {
		next := l.apply(Add, l.allowed(r.phi, r.latch, room).hi, stride.hi)
		assumption = l.given(assumption, l.atMost(next, l.constant(greatest-room)))
	}
	return assumption, room
}

// strides returns how often a counter can rise by its constant stride and not pass last.
func (l *loop) strides(r recurrence, last *Term) *Term {
	return l.apply(Div, l.apply(Sub, last, l.of(r.start, r.entry).lo), l.stride(r).lo)
}

// inStep bounds a variable that no condition does, by the rounds that another counts.
func (l *loop) inStep(r recurrence, at int) interval {
	for _, phi := range l.Phis[l.blockOf[r.phi]] {
		if other, ok := l.recurrenceOf(phi); ok && phi != r.phi && l.step() && l.stride(other).constant() > 0 {
			rises, room := l.rises(other)
			if rounds := l.given(l.strides(other, l.allowed(phi, at, room).hi), rises); rounds != nil {
				return l.fit(r.phi, l.sum(l.of(r.start, r.entry), l.product(interval{l.constant(0), rounds}, l.stride(r))))
			}
		}
	}
	return interval{}
}
