package slip

import (
	"slices"

	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// A suspect is an assignment in the body of a loop or a branch on the device. The body runs
// once on the host, so it is wrong if the next round or the code after the branch reads the variable.
type suspect struct {
	*trace
	body   span
	write  int // the event
	isLoop bool
}

// ran reports whether a call of package kernel was made in some stretch of the building.
type ran func(Call) bool

func (t *trace) suspects(bodies []span, isLoop bool) (all []suspect) {
	for _, b := range bodies {
		for i := b.start; i < b.end; i++ {
			if t.events[i].action != writes {
				continue
			}
			// A variable of the body itself starts with its declaration.
			first := t.events[b.start+slices.IndexFunc(t.events[b.start:], func(e event) bool { return e.path.overlaps(t.events[i].path) })]
			if s := (suspect{t, b, i, isLoop}); (!isLoop || first.action < mayWrite) && s.lasts() {
				all = append(all, s)
			}
		}
	}
	return all
}

// lasts reports whether the body leaves the variable changed. Its last assignment may instead
// put the old value back, and so may an even number of swaps in a Go loop.
func (s suspect) lasts() bool {
	w, last, count, copied := s.events[s.write], 0, 0, false
	for i := s.body.start; i < s.body.end; i++ {
		if e := s.events[i]; e.path.overlaps(w.path) {
			if copied = copied || e.action == copies; e.action >= mayWrite {
				last, count = i, count+1
			}
		}
	}
	updates := s.events[last].action == writes && slices.ContainsFunc(s.events[s.events[last].from:last], func(e event) bool {
		return e.action != copies && e.path.overlaps(w.path)
	})
	return updates || count == 1 && (!copied || !s.repeats(w.guard))
}

// repeats reports whether code under g is in a further loop inside the body.
func (s suspect) repeats(g *guard) bool {
	for ; !s.surrounds(g); g = g.outer {
		if g.repeat {
			return true
		}
	}
	return false
}

// surrounds reports whether the whole body is under g, which the host has then entered.
func (s suspect) surrounds(g *guard) bool { return under(s.body.guard, g) }

func under(inner, g *guard) bool {
	for inner != g && inner != nil {
		inner = inner.outer
	}
	return inner == g
}

// entered reports whether the host is known to have run the code under g.
func (s suspect) entered(g *guard, ran ran) bool {
	for outer := g; !s.surrounds(outer); outer = outer.outer {
		if ran(outer.unless) {
			return false
		}
	}
	return s.surrounds(g) || slices.ContainsFunc(s.events, func(e event) bool { return under(e.guard, g) && ran(e.call) })
}

// guilty reports whether the assignment ran, holds a value of the device, and is read where
// the device will not see it as meant.
func (s suspect) guilty(inside, onwards ran) bool {
	w, start, end, ran := s.events[s.write], s.body.end, len(s.events), onwards
	if s.isLoop {
		start, end, ran = s.body.start, s.write, inside
	}
	if !s.entered(w.guard, inside) || !s.onDevice(ran) {
		return false
	}
	for i := start; i < end; i++ {
		e := s.events[i]
		if !e.path.overlaps(w.path) {
			continue
		}
		whole, operand := len(e.path) < len(w.path), ran(e.call)
		switch {
		case e.action >= mayWrite, !operand && e.action != passes && (whole || e.alone):
			return false // it may get a new value first
		case !operand && e.action == passes, !e.path.within(w.path), !s.entered(e.guard, ran):
		default:
			// In a Go loop, an if can keep the first round from reading it.
			return !s.isLoop || i >= w.from || s.surrounds(e.guard) || e.guard.repeat || !s.repeats(e.guard)
		}
	}
	return false
}

// onDevice reports whether package kernel has made the variable's value, or taken it as an operand.
func (s suspect) onDevice(ran ran) bool {
	w := s.events[s.write]
	for i, e := range s.events {
		exact := len(e.path) == len(w.path)
		if e.path.within(w.path) && (exact || w.from <= i && i < s.write) && ran(e.call) && s.entered(e.guard, ran) {
			return true
		}
	}
	return false
}

func (s suspect) slip() *ll.Diagnostic {
	x := s.events[s.write].node
	name := s.text[s.positions.Position(x.Pos()).Offset:s.positions.Position(x.End()).Offset]
	diag := ll.Errorf(ll.RuleGoVariable, "%s is assigned inside a branch on the device, so all threads see the new value after it", name)
	if s.isLoop {
		diag = ll.Errorf(ll.RuleGoVariable, "%s is assigned inside a loop on the device, but every round reads its first value", name)
	}
	diag.Pos = ll.Pos{File: s.name, Line: s.line(x.Pos())}
	return diag.Fix("assigning a Go variable does not change anything on the device: make a Var first, and use Set and Get")
}
