package flow

import "slices"

// Tree is a dominator tree.
type Tree struct {
	// Parent is each node's immediate dominator: -1 for the root and for nodes
	// that the root does not reach.
	Parent   []int
	Children [][]int

	enter, leave []int // a node's subtree is the interval between these
}

// Dominators returns the dominator tree of g, which is made on the first call.
func (g *Graph) Dominators() *Tree {
	g.once.Do(func() { g.dominators = newTree(g.Succs, g.Preds, 0) })
	return g.dominators
}

// Dominates reports whether every path from the root to b passes a. Both must be
// reachable; a node dominates itself.
func (t *Tree) Dominates(a, b int) bool { return t.enter[a] <= t.enter[b] && t.leave[b] <= t.leave[a] }

func newTree(succs, preds [][]int, root int) *Tree {
	n := len(succs)
	t := &Tree{Parent: immediateDominators(succs, preds, root), enter: make([]int, n), leave: make([]int, n)}
	t.Children = grouped(n, func(add func(key, item int)) {
		for node, parent := range t.Parent {
			if parent >= 0 {
				add(parent, node)
			}
		}
	})
	clock := 0
	depthFirst(t.Children, root,
		func(node, _ int) { clock++; t.enter[node] = clock },
		func(node int) { clock++; t.leave[node] = clock })
	return t
}

// immediateDominators is Lengauer and Tarjan's algorithm with path compression.
// The simpler iterative one is quadratic on a long chain of early exits.
func immediateDominators(succs, preds [][]int, root int) []int {
	n := len(succs)
	none := func() []int { return slices.Repeat([]int{-1}, n) }
	semi, parent, ancestor, best, idom := none(), none(), none(), none(), none()
	preorder := make([]int, 0, n)
	depthFirst(succs, root, func(v, from int) {
		semi[v], parent[v], best[v] = len(preorder), from, v
		preorder = append(preorder, v)
	}, func(int) {})

	// lowest returns the node with the least semidominator on the path above v.
	var path []int
	lowest := func(v int) int {
		for u := v; ancestor[u] >= 0 && ancestor[ancestor[u]] >= 0; u = ancestor[u] {
			path = append(path, u)
		}
		for _, u := range slices.Backward(path) {
			up := ancestor[u]
			if semi[best[up]] < semi[best[u]] {
				best[u] = best[up]
			}
			ancestor[u] = ancestor[up]
		}
		path = path[:0]
		return best[v]
	}

	bucket, next := none(), none() // linked lists of the nodes with each semidominator
	for _, w := range slices.Backward(preorder[1:]) {
		for _, v := range preds[w] {
			if semi[v] >= 0 {
				semi[w] = min(semi[w], semi[lowest(v)])
			}
		}
		s, p := preorder[semi[w]], parent[w]
		bucket[s], next[w], ancestor[w] = w, bucket[s], p
		for v := bucket[p]; v >= 0; v = next[v] {
			if idom[v] = lowest(v); semi[idom[v]] >= semi[v] {
				idom[v] = p
			}
		}
		bucket[p] = -1
	}
	for _, w := range preorder[1:] {
		if idom[w] != preorder[semi[w]] {
			idom[w] = idom[idom[w]]
		}
	}
	return idom
}

// PostDominators returns the post-dominator tree of the graph with the given
// edges. Its root is len(succs), an exit that follows each block without
// successors. A loop with no way out is cut open: its back edges go to the exit
// too. The edges that result are returned with the tree.
func PostDominators(succs [][]int) (*Tree, [][]int) {
	exit := len(succs)
	backward := reversed(succs)
	// Kosaraju's method: flooding backwards in reverse postorder marks each strongly
	// connected component with the node by which it is entered.
	var postorder []int
	depthFirst(succs, 0, func(int, int) {}, func(v int) { postorder = append(postorder, v) })
	const unreachable, unmarked = -2, -1
	head, leaves := slices.Repeat([]int{unreachable}, exit), make([]bool, exit)
	for _, v := range postorder {
		head[v] = unmarked
	}
	for _, h := range slices.Backward(postorder) {
		if head[h] != unmarked {
			continue
		}
		for work := []int{h}; len(work) > 0; work = work[1:] {
			switch v := work[0]; head[v] {
			case unmarked:
				head[v], work = h, append(work, backward[v]...)
			case h, unreachable:
			default:
				leaves[head[v]] = true
			}
		}
	}
	forward, mirrored := make([][]int, exit+1), make([][]int, exit+1)
	for _, v := range postorder {
		if forward[v] = slices.Clone(succs[v]); len(forward[v]) == 0 {
			forward[v] = []int{exit}
		}
		for i, to := range forward[v] {
			if to == head[v] && !leaves[to] {
				forward[v][i], to = exit, exit
			}
			mirrored[to] = append(mirrored[to], v)
		}
	}
	return newTree(mirrored, forward, exit), forward
}
