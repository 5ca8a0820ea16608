// Package flow analyses control flow. It only reads the module.
package flow

import (
	"iter"
	"slices"
	"sync"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/base/fastmap"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// Graph is a function's control-flow graph. A block is known by its index in
// Blocks; the entry is 0. Its lists must not be changed.
type Graph struct {
	Blocks []*llir.Block
	// Succs and Preds list an edge once for each time that it is written. Edges to
	// blocks of other functions are left out. Each list of Preds is sorted.
	Succs, Preds [][]int
	// Order holds the reachable blocks in reverse postorder: each comes after the
	// blocks that dominate it.
	Order []int
	// Invalid holds the instructions that analyses must pass over, so that the rest of
	// a function can still be checked.
	Invalid map[any]bool

	index      *fastmap.Objects[int32] // nil for a single block
	reachable  []bool
	once       sync.Once
	dominators *Tree
}

// single is shared by the graphs of one block and no edge.
var single = Graph{Succs: [][]int{nil}, Preds: [][]int{nil}, Order: []int{0}, reachable: []bool{true}}

// New returns the graph of f, which must have a body.
func New(f *llir.Func) *Graph {
	n := len(f.Blocks)
	if n == 1 && len(ll.Targets(nil, f.Blocks[0].Term)) == 0 {
		return &Graph{Blocks: f.Blocks, Succs: single.Succs, Preds: single.Preds, Order: single.Order, reachable: single.reachable}
	}
	g := &Graph{index: new(fastmap.Objects[int32]), Blocks: f.Blocks, Succs: make([][]int, n), Order: make([]int, 0, n), reachable: make([]bool, n)}
	g.index.Grow(n)
	for i, b := range f.Blocks {
		g.index.Set(b, int32(i))
	}
	edges := make([]int, 0, 2*(n-1)) // one array for all lists, unless switches outgrow it
	var targets [2]*value.Value
	for i, b := range f.Blocks {
		first := len(edges)
		for _, target := range ll.Targets(targets[:0], b.Term) {
			if to, ok := g.Index(*target); ok {
				edges = append(edges, to)
			}
		}
		g.Succs[i] = slices.Clip(edges[first:])
	}
	g.Preds = reversed(g.Succs)
	depthFirst(g.Succs, 0, func(b, _ int) { g.reachable[b] = true }, func(b int) { g.Order = append(g.Order, b) })
	slices.Reverse(g.Order)
	return g
}

// reversed returns, for each node, those that have an edge to it, in order.
func reversed(edges [][]int) [][]int {
	return grouped(len(edges), func(add func(key, item int)) {
		for from, list := range edges {
			for _, to := range list {
				add(to, from)
			}
		}
	})
}

// grouped returns the items under each of n keys, all in one array. It calls each twice.
func grouped(n int, each func(add func(key, item int))) [][]int {
	lists, counts, total := make([][]int, n), make([]int32, n), 0
	each(func(key, _ int) { counts[key]++; total++ })
	room := make([]int, total)
	for key, count := range counts {
		lists[key], room = room[:0:count], room[count:]
	}
	each(func(key, item int) { lists[key] = append(lists[key], item) })
	return lists
}

// Index returns the number of a block of this function.
func (g *Graph) Index(block value.Value) (int, bool) {
	b, _ := block.(*llir.Block)
	if g.index == nil {
		return 0, b == g.Blocks[0]
	}
	i, ok := g.index.Lookup(b)
	return int(i), ok
}

// IsInvalid reports whether n is in Invalid.
func (g *Graph) IsInvalid(n any) bool { return g.Invalid != nil && g.Invalid[n] }

// Reachable reports whether some path leads from the entry to block b.
func (g *Graph) Reachable(b int) bool { return g.reachable[b] }

// depthFirst walks the nodes reachable from root. Later edges are followed first,
// so that reverse postorder keeps the order of the source.
func depthFirst(edges [][]int, root int, enter func(node, parent int), leave func(node int)) {
	type frame struct{ node, left int }
	seen := make([]bool, len(edges))
	seen[root] = true
	enter(root, -1)
	for stack := append(make([]frame, 0, len(edges)), frame{root, len(edges[root])}); len(stack) > 0; {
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

// ReversePostorder returns the nodes that node 0 reaches by the given edges.
func ReversePostorder(edges [][]int) []int {
	order := make([]int, 0, len(edges))
	depthFirst(edges, 0, func(int, int) {}, func(node int) { order = append(order, node) })
	slices.Reverse(order)
	return order
}

// Positions returns the index in Order of each reachable block.
func (g *Graph) Positions() []int {
	position := make([]int, len(g.Blocks))
	for i, b := range g.Order {
		position[b] = i
	}
	return position
}

// MaybeInLoop returns, for each block, false if no cycle passes through it. It
// can be true for a block that only stands between those of a loop in Order.
func (g *Graph) MaybeInLoop() []bool {
	position := g.Positions()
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

// Sites yields instructions or terminators of one function, each after the index of its block. They
// come in the order of [Graph.Code].
type Sites = iter.Seq2[int, ll.Node]

// Code returns the reachable instructions and terminators, definitions before uses, without the invalid ones.
func (g *Graph) Code() Sites {
	return func(yield func(int, ll.Node) bool) {
		for _, b := range g.Order {
			for n := range ll.Nodes(g.Blocks[b]) {
				if !g.IsInvalid(n) && !yield(b, n) {
					return
				}
			}
		}
	}
}
