package flow

import (
	"math/rand/v2"
	"testing"
)

// By definition, a dominates b if b cannot be reached once a is taken out.
func TestDominatorsMatchTheDefinition(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		n := 1 + r.IntN(14)
		succs, preds := make([][]int, n), make([][]int, n)
		for range r.IntN(3 * n) {
			from, to := r.IntN(n), r.IntN(n)
			succs[from], preds[to] = append(succs[from], to), append(preds[to], from)
		}
		reachedWithout := func(removed int) []bool {
			reached := make([]bool, n)
			for work := []int{0}; len(work) > 0; work = work[1:] {
				if v := work[0]; v != removed && !reached[v] {
					reached[v], work = true, append(work, succs[v]...)
				}
			}
			return reached
		}
		tree, reachable := newTree(succs, preds, 0), reachedWithout(-1)
		for a := range n {
			for b, reached := range reachedWithout(a) {
				if reachable[a] && reachable[b] && tree.Dominates(a, b) == reached {
					t.Fatalf("in %v, %d dominates %d: %v", succs, a, b, reached)
				}
			}
		}
	}
}
