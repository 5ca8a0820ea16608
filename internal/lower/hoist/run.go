package hoist

import (
	"slices"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// Run is checks in a row that are all made at the place of the first, so that the loads between them can overlap.
// A thread that will fail one goes through a copy of the blocks, up to its failure. It never comes back, so the
// others can meet afterwards as before.
type Run struct {
	// Checks has their blocks, in order.
	Checks []int
	// Blocks has those after the first, up to the last, and the failure of each.
	Blocks []int
	// Defines has their instructions.
	Defines map[value.Value]bool
}

// maxRun limits the indices that are in registers at once.
const maxRun = 12

// findRuns returns those among some blocks, by the first check of each. It comes after all versions are planned.
func (p *planner) findRuns(blocks []int, proved map[int]bool) map[int]*Run {
	runs, taken := map[int]*Run{}, map[int]bool{}
	isOpen := func(b int) bool { return p.Checks[b] && !proved[b] && !p.result.Proved[b] }
	for _, b := range blocks {
		if !isOpen(b) || taken[b] {
			continue
		}
		if r := p.runFrom(b, isOpen); len(r.Checks) > 1 {
			runs[b] = r
			for _, check := range r.Checks {
				taken[check] = true
			}
		}
	}
	return runs
}

func (p *planner) runFrom(first int, isOpen func(int) bool) *Run {
	g := p.newRegion(first, p.Succs[first][0])
	r := &Run{Checks: []int{first}, Defines: g.version.Defines}
	var blocks []int
	// follows takes a block that only the run leads to, and that has the same versions.
	follows := func(b int) bool {
		if len(p.Preds[b]) != 1 || p.within[b] != p.within[first] || p.hasPhis(b) || p.copied > maxCopied || !p.step() ||
			slices.ContainsFunc(p.Blocks[b].Insts, func(inst llir.Instruction) bool { return p.Meets(inst) || ll.HeadOf(inst).Op == ll.OpAlloca }) {
			return false
		}
		g.take(b)
		blocks, p.copied = append(blocks, b), p.copied+len(p.Blocks[b].Insts)
		return true
	}
	for b := first; p.Checks[b] && follows(p.Succs[b][1]) || len(p.Succs[b]) == 1; b = p.Succs[b][0] {
		if b != first && isOpen(b) {
			cond := p.Blocks[b].Term.(*llir.TermCondBr).Cond
			if !g.isFixed(cond) {
				break
			}
			g.noteInputs(cond)
			r.Checks, r.Blocks = append(r.Checks, b), blocks
		}
		if len(r.Checks) == maxRun || !follows(p.Succs[b][0]) {
			break
		}
	}
	return r
}
