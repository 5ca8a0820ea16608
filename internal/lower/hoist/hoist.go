// Package hoist plans how to take Go's checks out of loops, and to make those in a row at once. It only reads the module.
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
	// Runs has those of the function as it stands, by their first checks.
	Runs map[int]*Run
	// Versions has each before those that lie within it.
	Versions []*Version
	// Inputs has the instructions and phis that a guard or a run reads from before its blocks.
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
	Runs   map[int]*Run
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
			if g := p.newLoop(header, latches); g != nil {
				p.plan(g)
			}
		}
	}
	for _, v := range slices.Backward(p.result.Versions) {
		v.Runs = p.findRuns(v.Blocks, v.Proved)
	}
	p.result.Runs = p.findRuns(f.Order, nil)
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

func (p *planner) plan(g *region) {
	v, outer := g.version, p.within[g.header]
	var guards []*Term
	for _, b := range v.Blocks {
		if !p.Checks[b] || p.result.Proved[b] {
			continue
		}
		if outer != nil && outer.Proved[b] {
			v.Proved[b] = true
		} else if guard := g.foresee(b); guard != nil && guard.assumes {
			v.Proved[b], guards = true, append(guards, guard)
		} else if guard != nil {
			p.result.Proved[b] = true
		}
	}
	if v.Guard = assumptions(guards); len(v.Guard) == 0 || p.copied+len(v.Defines) > maxCopied {
		return
	}
	for t := range parts(guards) {
		if t.Op == Leaf {
			g.noteInputs(t.Value)
		}
	}
	p.result.Versions, p.copied = append(p.result.Versions, v), p.copied+len(v.Defines)
	for _, b := range v.Blocks {
		p.within[b] = v
	}
}

// A region is the blocks of a version or a run that is being planned.
type region struct {
	*planner
	terms
	version *Version
	header  int
	has     map[int]bool
	// together is set if all threads of a block must take the same version.
	together bool

	fixed     map[value.Value]bool
	noted     map[value.Value]bool // see noteInputs
	intervals map[site]interval
	holding   map[int][]condition
}

func (p *planner) newRegion(entry, header int) *region {
	return &region{
		planner: p, terms: terms{}, version: &Version{Entry: entry, Defines: map[value.Value]bool{}, Proved: map[int]bool{}},
		header: header, has: map[int]bool{}, fixed: map[value.Value]bool{}, noted: map[value.Value]bool{},
		intervals: map[site]interval{}, holding: map[int][]condition{},
	}
}

// newLoop returns nil if the loop cannot be copied.
func (p *planner) newLoop(header int, latches []int) *region {
	entries := slices.DeleteFunc(slices.Clone(p.Preds[header]), func(b int) bool { return !p.Reachable(b) || slices.Contains(latches, b) })
	// If only the entry were in another version, some threads could pass the guard by.
	if len(entries) != 1 || len(p.Succs[entries[0]]) != 1 || p.within[entries[0]] != p.within[header] || p.hasPhis(header) {
		return nil
	}
	g := p.newRegion(entries[0], header)
	for work := append([]int{header}, latches...); len(work) > 0; work = work[1:] {
		if b := work[0]; !g.has[b] && p.Reachable(b) {
			if !p.tree.Dominates(header, b) || !p.step() {
				return nil
			}
			work = append(work, g.take(b)...)
		}
	}
	g.version.Blocks = slices.SortedFunc(maps.Keys(g.has), func(a, b int) int { return p.positions[a] - p.positions[b] })
	return g
}

// take adds a block, and returns those that must be copied with it.
func (g *region) take(b int) (others []int) {
	if g.has[b] = true; b != g.header {
		others = slices.Clone(g.Preds[b])
	}
	for _, next := range g.Succs[b] {
		if g.hasPhis(next) {
			others = append(others, next)
		}
	}
	for n := range g.nodes(b) {
		g.together = g.together || g.Meets(n)
		if v, ok := n.(value.Value); ok {
			g.version.Defines[v] = true
			for _, user := range g.Users(v) {
				if at, reachable := g.blockOf[user]; reachable && at != b {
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
