package compare

import (
	"slices"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/metadata"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/llvm/flow"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// An edit makes a module smaller, and may leave it ill formed.

// replace puts another value in the place of each use.
func replace(f *llir.Func, old, with value.Value) {
	for n := range ll.Body(f) {
		for _, operand := range ll.Operands(nil, n) {
			if arg, ok := (*operand).(*llir.Arg); ok {
				operand = &arg.Value
			}
			if *operand == old {
				*operand = with
			}
		}
	}
}

func hasEffect(inst llir.Instruction) bool {
	a, isAccess := ll.AsAccess(inst)
	_, isCall := inst.(*llir.InstCall)
	_, isValue := inst.(value.Value)
	return !isValue || isCall || isAccess && a.Writes
}

// effects and values list the edits that delete an instruction, and put zero in its place.
func effects(m *llir.Module) []func() { return deletions(m, true) }
func values(m *llir.Module) []func()  { return deletions(m, false) }

func deletions(m *llir.Module, withEffect bool) (edits []func()) {
	for _, f := range m.Funcs {
		for _, b := range f.Blocks {
			for _, inst := range b.Insts {
				if hasEffect(inst) != withEffect {
					continue
				}
				edits = append(edits, func() {
					b.Insts = slices.DeleteFunc(b.Insts, func(other llir.Instruction) bool { return other == inst })
					if v, ok := inst.(value.Value); ok && !types.IsVoid(ll.TypeOf(v)) {
						replace(f, v, ll.Zero(ll.TypeOf(v)))
					}
				})
			}
		}
	}
	return edits
}

// dropUnused deletes the instructions that no effect or branch depends on.
func dropUnused(m *llir.Module) {
	for _, f := range m.Funcs {
		var work []*value.Value
		for n := range ll.Body(f) {
			if inst, ok := n.(llir.Instruction); !ok || hasEffect(inst) {
				work = ll.Operands(work, n)
			}
		}
		used := map[any]bool{}
		for ; len(work) > 0; work = work[1:] {
			if inst, ok := ll.Bare(*work[0]).(llir.Instruction); ok && !used[inst] {
				used[inst], work = true, ll.Operands(work, inst)
			}
		}
		for _, b := range f.Blocks {
			b.Insts = slices.DeleteFunc(b.Insts, func(inst llir.Instruction) bool { return !used[inst] && !hasEffect(inst) })
		}
	}
}

// branches lists the edits that make one always go the same way.
func branches(m *llir.Module) (edits []func()) {
	for _, f := range m.Funcs {
		for _, b := range f.Blocks {
			if targets := ll.Targets(nil, b.Term); len(targets) > 1 {
				for _, to := range targets {
					edits = append(edits, func() { redirect(b, *to) })
				}
			}
		}
	}
	return edits
}

func redirect(b *llir.Block, to value.Value) {
	targets, kept := ll.Targets(nil, b.Term), false
	if len(targets) < 2 {
		return
	}
	for _, target := range targets {
		if *target == to && !kept {
			kept = true
			continue
		}
		for _, inst := range (*target).(*llir.Block).Insts {
			if phi, ok := inst.(*llir.InstPhi); ok {
				i := slices.IndexFunc(phi.Incs, func(inc *llir.Incoming) bool { return inc.Pred == b })
				phi.Incs = slices.Delete(phi.Incs, i, i+1)
			}
		}
	}
	b.Term = &llir.TermBr{Target: to}
}

// joins lists the edits that append a block to the only one that leads to it.
func joins(m *llir.Module) (edits []func()) {
	for _, f := range m.Funcs {
		for i := len(f.Blocks) - 1; i > 0; i-- {
			b := f.Blocks[i]
			edits = append(edits, func() { join(f, b) })
		}
	}
	return edits
}

func join(f *llir.Func, b *llir.Block) {
	g := flow.New(f)
	i, _ := g.Index(b)
	if len(g.Preds[i]) != 1 || len(g.Succs[g.Preds[i][0]]) != 1 || g.Preds[i][0] == i {
		return
	}
	before := f.Blocks[g.Preds[i][0]]
	for _, inst := range b.Insts {
		if phi, ok := inst.(*llir.InstPhi); ok {
			replace(f, phi, phi.Incs[0].X)
		} else {
			before.Insts = append(before.Insts, inst)
		}
	}
	before.Term, f.Blocks = b.Term, slices.Delete(f.Blocks, i, i+1)
	for n := range ll.Body(f) {
		if phi, ok := n.(*llir.InstPhi); ok {
			for _, inc := range phi.Incs {
				if inc.Pred == b {
					inc.Pred = before
				}
			}
		}
	}
}

// unusedSymbols lists the edits that delete a function or a variable. The module is then refused if it uses that.
func unusedSymbols(m *llir.Module) (edits []func()) {
	for _, g := range m.Globals {
		edits = append(edits, func() { m.Globals = slices.DeleteFunc(m.Globals, func(other *llir.Global) bool { return other == g }) })
	}
	for _, f := range m.Funcs {
		edits = append(edits, func() {
			m.Funcs = slices.DeleteFunc(m.Funcs, func(other *llir.Func) bool { return other == f })
			if marks := m.NamedMetadataDefs["nvvm.annotations"]; marks != nil {
				marks.Nodes = slices.DeleteFunc(marks.Nodes, func(n metadata.Node) bool {
					t, ok := n.(*metadata.Tuple)
					return ok && len(t.Fields) > 0 && any(t.Fields[0]) == any(f)
				})
			}
		})
	}
	return edits
}
