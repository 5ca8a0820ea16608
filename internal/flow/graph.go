// Package flow analyses control flow. It only reads the module.
package flow

import (
	"slices"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/ll"
)

// Graph is a function's control-flow graph. A block is known by its index in
// Blocks; the entry is 0.
type Graph struct {
	Blocks []*llir.Block
	// Succs and Preds list an edge once for each time that it is written. Edges to
	// blocks of other functions are left out.
	Succs, Preds [][]int
	// Order holds the reachable blocks in reverse postorder: each comes after the
	// blocks that dominate it.
	Order []int
	// Faulty holds the instructions that analyses must pass over, so that the rest of
	// a function can still be checked.
	Faulty map[ll.Node]bool

	index     map[*llir.Block]int
	reachable []bool
}

// New returns the graph of f, which must have a body.
func New(f *llir.Func) *Graph {
	n := len(f.Blocks)
	g := &Graph{
		Blocks: f.Blocks, Succs: make([][]int, n), Preds: make([][]int, n),
		index: make(map[*llir.Block]int, n), reachable: make([]bool, n),
	}
	for i, b := range f.Blocks {
		g.index[b] = i
	}
	for i, b := range f.Blocks {
		for _, target := range ll.Targets(b.Term) {
			if to, ok := g.Index(*target); ok {
				g.Succs[i] = append(g.Succs[i], to)
				g.Preds[to] = append(g.Preds[to], i)
			}
		}
	}
	depthFirst(g.Succs, 0, func(b, _ int) { g.reachable[b] = true }, func(b int) { g.Order = append(g.Order, b) })
	slices.Reverse(g.Order)
	return g
}

// Index returns the number of a block of this function.
func (g *Graph) Index(block value.Value) (int, bool) {
	b, _ := block.(*llir.Block)
	i, ok := g.index[b]
	return i, ok
}

// Reachable reports whether some path leads from the entry to block b.
func (g *Graph) Reachable(b int) bool { return g.reachable[b] }

// depthFirst walks the nodes reachable from root. Later edges are followed first,
// so that reverse postorder keeps the order of the source.
func depthFirst(edges [][]int, root int, enter func(node, parent int), leave func(node int)) {
	type frame struct{ node, left int }
	seen := make([]bool, len(edges))
	seen[root] = true
	enter(root, -1)
	for stack := []frame{{root, len(edges[root])}}; len(stack) > 0; {
		top := &stack[len(stack)-1]
		if top.left == 0 {
			leave(top.node)
			stack = stack[:len(stack)-1]
			continue
		}
		top.left--
		if next := edges[top.node][top.left]; !seen[next] {
			seen[next] = true
			enter(next, top.node)
			stack = append(stack, frame{next, len(edges[next])})
		}
	}
}

// MaybeInLoop returns, for each block, false if no cycle passes through it. It
// can be true for a block that only stands between those of a loop in Order.
func (g *Graph) MaybeInLoop() []bool {
	position := make([]int, len(g.Blocks))
	for i, b := range g.Order {
		position[b] = i
	}
	spans := make([]int, len(g.Order)+1) // of retreating edges, as differences
	for i, b := range g.Order {
		for _, s := range g.Succs[b] {
			if position[s] <= i {
				spans[position[s]]++
				spans[i+1]--
			}
		}
	}
	inLoop, open := make([]bool, len(g.Blocks)), 0
	for i, b := range g.Order {
		open += spans[i]
		inLoop[b] = open > 0
	}
	return inLoop
}
