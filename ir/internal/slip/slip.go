// Package slip finds the mistakes in a typed kernel that only its Go source shows.
//
// To the builder, "x = x.Add(one)" in a loop is the same call as "y := x.Add(one)", and
// "x.Add(one)" alone is the same as "_ = x.Add(one)". So this package reads the calling file.
// It reports only what the calls that really ran bear out, and nothing if the file is gone.
package slip

import (
	"slices"
	"sync"

	llir "github.com/llir/llvm/ir"

	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// Call is a call in the user's code. Name is that of the function of package kernel
// which it calls, or "".
type Call struct {
	File string
	Line int
	Name string
}

// Depth is how many of the user's calls are searched for the body of a loop.
const Depth = 4

// Watch follows the building of one function.
type Watch struct {
	// Stack returns up to Depth of the user's calls that are in progress, innermost first.
	Stack func() []Call

	steps  []step
	bodies []body
	open   int // bodies that have not ended
}

// A step is one run of a call, with the last instruction that it added, if any.
type step struct {
	*site
	last llir.Instruction
}

// A site is what is known of one return address.
type site struct {
	Call
	pc    uintptr
	drops bool // the call is a statement, though it serves only for its result
}

// A body is one loop or branch that has suspects, with the steps that it took.
type body struct {
	suspects   []suspect
	start, end int
}

// The caches grow no larger than the program's call sites.
var (
	sites    sync.Map // of return addresses to *site
	controls sync.Map // of [Depth]uintptr to []suspect
)

// Note records that the user's call at pc has added inst.
func (w *Watch) Note(pc uintptr, inst llir.Instruction) {
	if n := len(w.steps); n > 0 && w.steps[n-1].pc == pc {
		w.steps[n-1].last = inst
		return
	}
	if s := w.site(pc); s.drops || len(w.bodies)+w.open > 0 { // no other step can be evidence
		w.steps = append(w.steps, step{s, inst})
	}
}

func (w *Watch) site(pc uintptr) *site {
	s, ok := sites.Load(pc)
	if !ok {
		call := append(w.Stack(), Call{})[0] // none, if the library is nested too deep
		s, _ = sites.LoadOrStore(pc, &site{call, pc, call.Name != "" && read(call.File).drops[call]})
	}
	return s.(*site)
}

// Control records that the calls at pcs begin a loop or a branch, which lasts until end is called.
func (w *Watch) Control(pcs [Depth]uintptr, isLoop bool) (end func()) {
	known, ok := controls.Load(pcs)
	if !ok {
		known, _ = controls.LoadOrStore(pcs, suspectsAt(w.Stack(), isLoop))
	}
	suspects := known.([]suspect)
	if len(suspects) == 0 {
		w.Note(pcs[0], nil)
		return func() {}
	}
	w.open++
	w.Note(pcs[0], nil)
	start := len(w.steps) - 1
	return func() { w.open, w.bodies = w.open-1, append(w.bodies, body{suspects, start, len(w.steps)}) }
}

// Slips returns the mistakes in f, which is finished.
func (w *Watch) Slips(f *llir.Func) []*ll.Diagnostic {
	slips := w.dropped(f)
	if len(w.bodies) == 0 {
		return slips
	}
	runs := map[Call][]int{}
	for i, s := range w.steps {
		runs[s.Call] = append(runs[s.Call], i)
	}
	between := func(start, end int) ran {
		return func(c Call) bool {
			i, _ := slices.BinarySearch(runs[c], start)
			return i < len(runs[c]) && runs[c][i] < end
		}
	}
	for _, b := range w.bodies {
		for _, s := range b.suspects {
			if s.guilty(between(b.start, b.end), between(b.start, len(w.steps))) {
				slips = append(slips, s.slip())
			}
		}
	}
	return slips
}
