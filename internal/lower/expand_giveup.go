package lower

import (
	"slices"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/check"
	"github.com/gonvvm/gonvvm/internal/check/typecheck"
	"github.com/gonvvm/gonvvm/internal/llvm/flow"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
	"github.com/gonvvm/gonvvm/internal/lower/hoist"
	"github.com/gonvvm/gonvvm/internal/ptx"
	"github.com/gonvvm/gonvvm/internal/ptx/checks"
	"github.com/gonvvm/gonvvm/intrinsics"
)

// A thread that has failed a check exits, and barriers then do without it. But a loop that waits for something
// from it would never end. So a loop that involves other threads, and does not simply count, gives up after a failure.

// involvesOthers reports whether n can bring news of other threads, but for what a function of the module does.
func involvesOthers(n ll.Node) bool {
	if a, ok := ll.AsAccess(n); ok {
		_, isStore := n.(*llir.InstStore)
		return !isStore && (a.Volatile || a.Ordering != 0)
	}
	call, ok := n.(*llir.InstCall)
	if !ok {
		return false
	}
	if asm := ll.AsmOf(n); asm != nil {
		return asm.SideEffect || ptx.IsConvergent(asm.Asm)
	}
	if in := typecheck.Entry(call); in != nil {
		return in.Effects&intrinsics.Convergent != 0 || in.Effects&intrinsics.Writes != 0 && !types.IsVoid(ll.TypeOf(call))
	}
	callee := ll.Callee(n)
	return callee == nil || len(callee.Blocks) == 0 && !slices.Contains(ptx.DriverFunctions, callee.GlobalName)
}

func (l *lowering) waitingFunctions() map[*llir.Func]bool {
	var direct []*llir.Func
	for fn, n := range l.source.AllCode(check.Accesses | check.Calls) {
		if involvesOthers(n) {
			direct = append(direct, fn)
		}
	}
	waits := map[*llir.Func]bool{}
	for _, fn := range l.withCallers(direct) {
		waits[fn] = true
	}
	return waits
}

// giveUpAtLatch runs before the terminator of each block.
func (f *function) giveUpAtLatch() {
	if f.reporter == nil || !f.reporter.waits[f.src] {
		return
	}
	if f.positions == nil {
		f.positions = f.graph.Positions()
	}
	if slices.ContainsFunc(f.graph.Succs[f.current], func(to int) bool { return f.positions[to] <= f.positions[f.current] && f.mayWait(to, f.current) }) {
		f.asm(asm{text: checks.GiveUp(), result: types.Void, surveyed: true})
	}
}

// A loop is the blocks of one back edge.
type loop struct {
	*flow.SSA
	blocks map[int]bool
	values map[value.Value]int // the block of each that it defines
	header int
	// keeps reports whether a load reads the same in each round.
	keeps func(*llir.InstLoad) bool
}

func (f *function) mayWait(header, latch int) bool {
	stores := map[llir.Instruction]bool{}
	l := loop{f.source.SSA(f.src), map[int]bool{header: true}, map[value.Value]int{}, header, func(load *llir.InstLoad) bool {
		return hoist.ReadsField(load, f.source.Kernel(f.src), f.usersOf, func(store *llir.InstStore) bool { return !stores[store] })
	}}
	for work := []int{latch}; len(work) > 0; work = work[1:] {
		if b := work[0]; !l.blocks[b] && l.Reachable(b) {
			l.blocks[b], work = true, append(work, l.Preds[b]...)
		}
	}
	waits := false
	for b := range l.blocks {
		for _, phi := range l.Phis[b] {
			l.values[phi] = b
		}
		for _, inst := range l.Blocks[b].Insts {
			waits = waits || involvesOthers(inst) || f.reporter.waits[ll.Callee(inst)]
			if v := ll.Result(inst); v != nil {
				l.values[v] = b
			} else {
				stores[inst] = true
			}
		}
	}
	tree := l.Dominators()
	for b := latch; waits && tree.Dominates(header, b); b = tree.Parent[b] {
		if l.endsByCount(b) {
			return false
		} else if b == header {
			break
		}
	}
	return waits
}

// endsByCount reports whether a block leaves the loop on a condition that changes, and only by arithmetic.
func (l loop) endsByCount(b int) bool {
	branch, ok := l.Blocks[b].Term.(*llir.TermCondBr)
	if !ok || !slices.ContainsFunc(l.Succs[b], func(to int) bool {
		return !l.blocks[to] && !slices.ContainsFunc(l.Blocks[to].Insts, func(inst llir.Instruction) bool { return check.IsFailure(inst) })
	}) {
		return false
	}
	changes, seen := false, map[value.Value]bool{}
	for work := []value.Value{branch.Cond}; len(work) > 0; work = work[1:] {
		v := l.Resolve(work[0])
		at, inside := l.values[v]
		if !inside || seen[v] {
			continue
		}
		seen[v] = true
		switch v := v.(type) {
		case *llir.InstPhi:
			if changes = true; at != l.header {
				return false
			}
			for _, in := range v.Incs {
				work = append(work, in.X)
			}
			continue
		case *llir.InstLoad:
			if l.keeps(v) {
				continue
			}
		case *llir.InstCall:
			if in := typecheck.Entry(v); in == nil || in.Effects&^intrinsics.PerThread != 0 {
				return false
			}
		}
		if _, isAccess := ll.AsAccess(v); isAccess {
			return false
		}
		for _, op := range ll.Operands(nil, v) {
			work = append(work, *op)
		}
	}
	return changes
}
