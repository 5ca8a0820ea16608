package flow

import "slices"

// IrreducibleEntries returns the entries of some cycle that has several, as a goto into a loop makes. It
// returns nil if every cycle has one.
func (g *Graph) IrreducibleEntries() (entries []int) {
	place := g.Positions()
	for _, from := range g.Order {
		for _, to := range g.Succs[from] {
			if place[to] <= place[from] && !g.Dominators().Dominates(to, from) {
				return g.entriesAround(to)
			}
		}
	}
	return nil
}

// entriesAround looks at the blocks that share a cycle with b which avoids b's dominator.
func (g *Graph) entriesAround(b int) (entries []int) {
	reach := func(edges [][]int) []bool {
		seen := make([]bool, len(g.Blocks))
		for work := []int{b}; len(work) > 0; work = work[1:] {
			for _, next := range edges[work[0]] {
				if !seen[next] && next != g.Dominators().Parent[b] && g.Reachable(next) {
					seen[next], work = true, append(work, next)
				}
			}
		}
		return seen
	}
	after, before := reach(g.Succs), reach(g.Preds)
	within := func(b int) bool { return after[b] && before[b] }
	for _, member := range g.Order {
		if within(member) && slices.ContainsFunc(g.Preds[member], func(pred int) bool { return !within(pred) && g.Reachable(pred) }) {
			entries = append(entries, member)
		}
	}
	return entries
}
