package lower

import (
	"slices"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/check"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
	"github.com/gonvvm/gonvvm/internal/lower/hoist"
)

// Package hoist plans versions of loops that have fewer checks, and runs of checks. Each is made by lowering some blocks once more.

// planHoisting runs before the bodies. It takes the functions from Go source, whose checks name their operands.
func (l *lowering) planHoisting() {
	if l.reporter == nil || l.Debug {
		return
	}
	l.plans = map[*llir.Func]hoist.Plan{}
	for _, failure := range l.source.Failures() {
		if _, done := l.plans[failure.Func]; !done && failure.Operands != nil {
			l.plans[failure.Func] = l.planFor(failure.Func)
		}
	}
}

func (l *lowering) planFor(fn *llir.Func) hoist.Plan {
	graph := l.source.Graph(fn)
	checks, users := map[int]bool{}, usesIn([]*llir.Func{fn})
	for _, b := range graph.Order {
		if _, ok := graph.Blocks[b].Term.(*llir.TermCondBr); ok {
			failed := graph.Succs[b][1]
			checks[b] = len(graph.Succs[failed]) == 0 && slices.ContainsFunc(graph.Blocks[failed].Insts, func(inst llir.Instruction) bool { return check.IsFailure(inst) })
		}
	}
	return hoist.Func{
		SSA: l.source.SSA(fn), Kernel: l.source.Kernel(fn), Checks: checks,
		Meets: func(n ll.Node) bool { return involvesOthers(n) || l.reporter.waits[ll.Callee(n)] },
		Users: func(v value.Value) []ll.Node { return users[v] },
	}.Plan()
}

// addVersion runs when the body has been lowered as it stands.
func (f *function) addVersion(v *hoist.Version) {
	f.current, f.at = v.Entry, f.graph.Blocks[v.Entry].Term
	g := f.newGuard(v.Defines)
	var holds value.Value = constant.True
	for _, q := range v.Guard {
		holds = f.binary(ll.And, f.icmp(enum.IPredSLE, g.compute(q.Less), g.compute(q.More)), holds)
	}
	ll.HeadOf(holds).Ident.LocalName, f.named = "guard", true
	entry, header := f.block(), v.Blocks[0]
	checked := f.pieces[header][0]
	f.replaced = append(f.replaced, slices.Concat(f.renew(v.Blocks)...)...)
	entry.Term = &llir.TermCondBr{Cond: holds, TargetTrue: f.pieces[header][0], TargetFalse: checked}
	f.note(entry.Term, f.at)
	f.lowerBlocks(v.Blocks, v.Proved, v.Runs)
}

// addRun comes before the branch of the first check. proved has the others that pass.
func (f *function) addRun(r *hoist.Run, proved map[int]bool) {
	first, last := r.Checks[0], r.Checks[len(r.Checks)-1]
	branch := func(b int) *llir.TermCondBr { return f.graph.Blocks[b].Term.(*llir.TermCondBr) }
	var conds []value.Value
	for _, b := range r.Checks {
		conds = append(conds, branch(b).Cond)
	}
	holds := f.newGuard(r.Defines).all(conds)
	entry, blocks := f.block(), append([]int{first}, r.Blocks...)
	passed := f.split("passed")
	originals := f.renew(blocks)
	entry.Term = &llir.TermCondBr{Cond: holds, TargetTrue: passed, TargetFalse: f.block()}
	f.note(entry.Term, branch(first))

	f.terminator(branch(first))
	f.note(f.block().Term, branch(first))
	f.lowerBlocks(r.Blocks, proved, nil)
	f.current = last // which a thread that gets so far must fail
	f.block().Term = &llir.TermBr{Target: f.block().Term.(*llir.TermCondBr).TargetFalse}
	f.note(f.block().Term, branch(last))
	for i, b := range blocks {
		f.replaced, f.pieces[b] = append(f.replaced, f.pieces[b]...), originals[i]
	}
	f.current = first
}

// renew gives some blocks an empty piece each, and returns the pieces that they had.
func (f *function) renew(blocks []int) (old [][]*llir.Block) {
	for _, b := range blocks {
		old = append(old, f.pieces[b])
		f.pieces[b] = []*llir.Block{{LocalIdent: llir.LocalIdent{LocalName: f.graph.Blocks[b].LocalName}}}
	}
	return old
}
