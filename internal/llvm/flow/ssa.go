package flow

import (
	"slices"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/base/fastmap"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// SSA is a view of a function in which its variables are values, as they would be
// after LLVM's mem2reg. A variable is an alloca that is only loaded and stored whole.
type SSA struct {
	*Graph
	// Phis holds, for each block, those that its variables need. They are not in the module.
	Phis       [][]*llir.InstPhi
	loaded     fastmap.Objects[value.Value]
	promoted   fastmap.Objects[bool]
	variableOf map[*llir.InstPhi]value.Value
}

// VariableOf returns the alloca that one of Phis is for, and nil for a phi of the module.
func (s *SSA) VariableOf(phi *llir.InstPhi) value.Value { return s.variableOf[phi] }

// IsVariable reports whether v is the alloca of a variable.
func (s *SSA) IsVariable(v value.Value) bool { return s.promoted.Get(v) }

// Resolve returns the value that a load of a variable reads, and any other v itself.
func (s *SSA) Resolve(v value.Value) value.Value {
	v = ll.Bare(v)
	if load, ok := v.(*llir.InstLoad); ok {
		if held := s.loaded.Get(load); held != nil {
			return held
		}
	}
	return v
}

// Has reports whether the view has the function's node n. It leaves out those that are
// invalid, and the loads that Resolve sees through.
func (s *SSA) Has(n any) bool {
	load, isLoad := n.(*llir.InstLoad)
	return !s.IsInvalid(n) && (!isLoad || s.loaded.Get(load) == nil)
}

// Walk visits the phis and instructions of each reachable block, definitions
// before uses, as far as the view has them.
func (s *SSA) Walk(visit func(block int, n ll.Node)) {
	for _, b := range s.Order {
		for _, phi := range s.Phis[b] {
			visit(b, phi)
		}
		for n := range ll.Nodes(s.Blocks[b]) {
			if s.Has(n) {
				visit(b, n)
			}
		}
	}
}

// NewSSA builds the view of a well-formed function, by the method of Cytron et al. local
// yields its allocas and their users.
func NewSSA(g *Graph, local Sites) *SSA {
	s := &SSA{Graph: g, Phis: make([][]*llir.InstPhi, len(g.Blocks))}
	variables, stores := variablesAmong(local)
	if len(variables) == 0 {
		return s
	}
	tree := g.Dominators()
	frontier := g.frontiers(tree)
	s.variableOf = map[*llir.InstPhi]value.Value{}
	placed := make([]value.Value, len(g.Blocks)) // the last variable that got a phi there
	for _, v := range variables {
		s.promoted.Set(v, true)
		for work := stores[v]; len(work) > 0; work = work[1:] {
			for _, b := range frontier[work[0]] {
				if placed[b] != v {
					phi := &llir.InstPhi{Typ: v.ElemType}
					placed[b], s.variableOf[phi], s.Phis[b], work = v, v, append(s.Phis[b], phi), append(work, b)
				}
			}
		}
	}
	s.rename(tree, local, variables)
	return s
}

// variablesAmong returns a function's variables, and the blocks that store to each.
func variablesAmong(local Sites) (variables []*llir.InstAlloca, stores map[value.Value][]int) {
	stores = map[value.Value][]int{}
	var operands []*value.Value
	escapes := map[value.Value]bool{}
	for b, n := range local {
		if a, ok := n.(*llir.InstAlloca); ok && a.NElems == nil {
			variables = append(variables, a)
		}
		operands = ll.Operands(operands[:0], n)
		for _, op := range operands {
			a, ok := ll.Bare(*op).(*llir.InstAlloca)
			if !ok {
				continue
			}
			load, isLoad := n.(*llir.InstLoad)
			if store, ok := n.(*llir.InstStore); ok && op == &store.Dst && !store.Atomic {
				stores[a] = append(stores[a], b)
			} else if !isLoad || load.Atomic {
				escapes[a] = true
			}
		}
	}
	return slices.DeleteFunc(variables, func(a *llir.InstAlloca) bool { return escapes[a] }), stores
}

// frontiers returns, for each block, those where its dominance ends.
func (g *Graph) frontiers(tree *Tree) [][]int {
	frontier := make([][]int, len(g.Blocks))
	for _, b := range g.Order {
		for _, p := range g.Preds[b] {
			for g.Reachable(p) && p != tree.Parent[b] && (len(frontier[p]) == 0 || frontier[p][len(frontier[p])-1] != b) {
				frontier[p], p = append(frontier[p], b), tree.Parent[p]
			}
		}
	}
	return frontier
}

// rename walks the dominator tree with the current value of each variable.
func (s *SSA) rename(tree *Tree, local Sites, variables []*llir.InstAlloca) {
	type change struct{ variable, was value.Value }
	current := make(map[value.Value]value.Value, len(variables))
	for _, v := range variables {
		current[v] = constant.NewUndef(v.ElemType)
	}
	accesses := make([][]ll.Node, len(s.Blocks))
	for b, n := range local {
		accesses[b] = append(accesses[b], n)
	}
	var undo []change
	marks := make([]int, len(s.Blocks))
	set := func(variable, v value.Value) {
		undo = append(undo, change{variable, current[variable]})
		current[variable] = v
	}
	enter := func(b, _ int) {
		marks[b] = len(undo)
		for _, phi := range s.Phis[b] {
			set(s.variableOf[phi], phi)
		}
		for _, inst := range accesses[b] {
			if load, ok := inst.(*llir.InstLoad); ok && current[load.Src] != nil {
				s.loaded.Set(load, current[load.Src])
			} else if store, ok := inst.(*llir.InstStore); ok && current[store.Dst] != nil {
				set(store.Dst, s.Resolve(store.Src))
			}
		}
		for _, next := range s.Succs[b] {
			for _, phi := range s.Phis[next] {
				phi.Incs = append(phi.Incs, llir.NewIncoming(current[s.variableOf[phi]], s.Blocks[b]))
			}
		}
	}
	depthFirst(tree.Children, 0, enter, func(b int) {
		for ; len(undo) > marks[b]; undo = undo[:len(undo)-1] {
			last := undo[len(undo)-1]
			current[last.variable] = last.was
		}
	})
}
