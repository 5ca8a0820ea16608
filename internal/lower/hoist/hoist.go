// Package hoist plans how to take Go's checks out of loops. It only reads the module.
//
// A check in a loop keeps the back ends from unrolling it and from overlapping its loads. So the loop gets
// a second version without the check, and a guard before the two that foresees whether the check could fail.
// If it could, the loop runs as it was written, so nothing about a failure changes. A guard may be wrong
// in that direction only.
//
// The guard is interval arithmetic that is done at run time. Where the threads of a block meet in a loop,
// they must all take the same version, so its guard is made only of what they all share.
package hoist

import (
	"iter"
	"maps"
	"slices"

	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/llvm/flow"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// Limits on the work for one function, and on its growth.
const (
	maxSteps  = 200_000
	maxCopied = 20_000 // instructions
	maxDepth  = 200    // of an expression
)

// Func is a function to plan for.
type Func struct {
	*flow.SSA
	Kernel *ll.Kernel // or nil
	// Checks has the blocks that branch on a condition, and report a failure unless it holds.
	Checks map[int]bool
	// Meets reports whether other threads can take part in an instruction.
	Meets func(ll.Node) bool
	Users func(value.Value) []ll.Node
}

// Plan says which checks to leave out where.
type Plan struct {
	// Proved has the checks that can never fail.
	Proved map[int]bool
	// Versions has each before those that lie within it.
	Versions []*Version
	// Inputs has the instructions and phis that a guard reads from before its loop.
	Inputs map[value.Value]bool
}

// Version is a copy of a loop. That of an inner loop is made only within that of the outer.
type Version struct {
	// Entry is the one block that jumps to the loop.
	Entry int
	// Blocks has the header, the rest of the loop, and what follows as far as it uses the loop's values.
	Blocks []int
	// Defines has their instructions and phis.
	Defines map[value.Value]bool
	// Guard holds if all of these do at the end of Entry.
	Guard []Inequality
	// Proved has the checks that cannot fail if it holds, and those of the versions around this one.
	Proved map[int]bool
}

type planner struct {
	Func
	result    Plan
	tree      *flow.Tree
	positions []int
	blockOf   map[ll.Node]int
	within    []*Version // the innermost around each block
	steps     int
	depth     int
	copied    int
}

// Plan goes through the loops from the outside in.
func (f Func) Plan() Plan {
	p := &planner{
		Func: f, result: Plan{Proved: map[int]bool{}, Inputs: map[value.Value]bool{}},
		tree: f.Dominators(), positions: f.Positions(), blockOf: map[ll.Node]int{}, within: make([]*Version, len(f.Blocks)),
	}
	for _, b := range f.Order {
		for n := range p.nodes(b) {
			p.blockOf[n] = b
		}
	}
	for _, header := range f.Order {
		if latches := p.latches(header); len(latches) > 0 && p.step() {
			if l := p.newLoop(header, latches); l != nil {
				p.plan(l)
			}
		}
	}
	return p.result
}

// step counts some work, and reports whether more may be done.
func (p *planner) step() bool {
	p.steps++
	return p.steps < maxSteps
}

// descend is step for work that nests. If it reports true, ascend must follow.
func (p *planner) descend() bool {
	if p.depth >= maxDepth || !p.step() {
		return false
	}
	p.depth++
	return true
}

func (p *planner) ascend() { p.depth-- }

// nodes yields all of a block, with the phis of its variables.
func (p *planner) nodes(b int) iter.Seq[ll.Node] {
	return func(yield func(ll.Node) bool) {
		for _, phi := range p.Phis[b] {
			if !yield(phi) {
				return
			}
		}
		ll.Nodes(p.Blocks[b])(yield)
	}
}

// latches returns the blocks that jump back to b.
func (p *planner) latches(b int) (list []int) {
	for _, from := range p.Preds[b] {
		if p.Reachable(from) && p.tree.Dominates(b, from) {
			list = append(list, from)
		}
	}
	return list
}

func (p *planner) plan(l *loop) {
	v, outer := l.version, p.within[l.header]
	var guards []*Term
	for _, b := range v.Blocks {
		if !p.Checks[b] || p.result.Proved[b] {
			continue
		}
		if outer != nil && outer.Proved[b] {
			v.Proved[b] = true
		} else if guard := l.foresee(b); guard != nil && guard.assumes {
			v.Proved[b], guards = true, append(guards, guard)
		} else if guard != nil {
			p.result.Proved[b] = true
		}
	}
	if v.Guard = assumptions(guards); len(v.Guard) == 0 || p.copied+len(v.Defines) > maxCopied {
		return
	}
	l.noteInputs(guards)
	p.result.Versions, p.copied = append(p.result.Versions, v), p.copied+len(v.Defines)
	for _, b := range v.Blocks {
		p.within[b] = v
	}
}

// A loop is a version that is being planned.
type loop struct {
	*planner
	terms
	version *Version
	header  int
	has     map[int]bool
	// together is set if all threads of a block must take the same version.
	together bool

	fixed     map[value.Value]bool
	intervals map[site]interval
	holding   map[int][]condition
}

// newLoop returns nil if the loop cannot be copied.
func (p *planner) newLoop(header int, latches []int) *loop {
	entries := slices.DeleteFunc(slices.Clone(p.Preds[header]), func(b int) bool { return !p.Reachable(b) || slices.Contains(latches, b) })
	// If only the entry were in another version, some threads could pass the guard by.
	if len(entries) != 1 || len(p.Succs[entries[0]]) != 1 || p.within[entries[0]] != p.within[header] || p.hasPhis(header) {
		return nil
	}
	l := &loop{
		planner: p, version: &Version{Entry: entries[0], Defines: map[value.Value]bool{}, Proved: map[int]bool{}},
		terms: terms{}, header: header, has: map[int]bool{}, fixed: map[value.Value]bool{}, intervals: map[site]interval{},
		holding: map[int][]condition{},
	}
	for work := append([]int{header}, latches...); len(work) > 0; work = work[1:] {
		if b := work[0]; !l.has[b] && p.Reachable(b) {
			if !p.tree.Dominates(header, b) || !p.step() {
				return nil
			}
			work = append(work, l.take(b)...)
		}
	}
	l.version.Blocks = slices.SortedFunc(maps.Keys(l.has), func(a, b int) int { return p.positions[a] - p.positions[b] })
	return l
}

// take adds a block, and returns those that must be copied with it.
func (l *loop) take(b int) (others []int) {
	if l.has[b] = true; b != l.header {
		others = slices.Clone(l.Preds[b])
	}
	for _, next := range l.Succs[b] {
		if l.hasPhis(next) {
			others = append(others, next)
		}
	}
	for n := range l.nodes(b) {
		l.together = l.together || l.Meets(n)
		if v, ok := n.(value.Value); ok {
			l.version.Defines[v] = true
			for _, user := range l.Users(v) {
				if at, reachable := l.blockOf[user]; reachable && at != b {
					others = append(others, at)
				}
			}
		}
	}
	return others
}

// hasPhis reports whether a block has phis in the module, which Go source has only for && and ||.
func (p *planner) hasPhis(b int) bool {
	insts := p.Blocks[b].Insts
	return len(insts) > 0 && ll.HeadOf(insts[0]).Op == ll.OpPhi
}
