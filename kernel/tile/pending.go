package tile

import (
	"maps"

	"github.com/gonvvm/gonvvm/ir"
)

// This finds a sum or a factor that is used too early on some path through the consumer. Only sm_90a has
// products under way, but the check is the same for every target.

// ages has the sums and factors that products may be using, each with the fewest products that have started since.
type ages map[any]int

const maxPending = 7

// A step changes the ages, and says what is wrong with those that it meets.
type step func(ages) (message string)

type placedStep struct {
	step
	pos ir.Pos
}

// schedule has the steps of each basic block.
type schedule map[*ir.Block][]placedStep

func (g *Group) plan(s step) {
	block := g.IR().Block()
	g.steps[block] = append(g.steps[block], placedStep{s, g.IR().Module().Pos()})
}

func (g *Group) planProduct(uses ...any) {
	g.plan(func(now ages) string {
		for x, age := range now {
			now[x] = min(age+1, maxPending)
		}
		for _, x := range uses {
			now[x] = 0
		}
		return ""
	})
}

func (g *Group) planWait(pending int) {
	g.plan(func(now ages) string {
		maps.DeleteFunc(now, func(_ any, age int) bool { return age >= pending })
		return ""
	})
}

// planUse is for a use that no product may overlap, of whatever conflicts accepts.
func (g *Group) planUse(conflicts func(x any) bool, message string) {
	g.plan(func(now ages) string {
		for x := range now {
			if conflicts(x) {
				return message
			}
		}
		return ""
	})
}

// checkSteps follows each path from a block.
func (g *Group) checkSteps(first *ir.Block) {
	entry, order := map[*ir.Block]ages{first: {}}, []*ir.Block{first}
	for work := []*ir.Block{first}; len(work) > 0; work = work[1:] {
		now := maps.Clone(entry[work[0]])
		for _, s := range g.steps[work[0]] {
			s.step(now)
		}
		for _, next := range work[0].Successors() {
			changed := entry[next] == nil
			if changed {
				entry[next], order = ages{}, append(order, next)
			}
			for x, age := range now {
				if before, ok := entry[next][x]; !ok || age < before {
					entry[next][x], changed = age, true
				}
			}
			if changed {
				work = append(work, next)
			}
		}
	}
	m := g.IR().Module()
	for _, block := range order {
		for _, s := range g.steps[block] {
			if message := s.step(entry[block]); message != "" {
				before := m.SetPos(s.pos)
				m.Fail(message, "call Group.Await first, on every path that leads here; a product or an Await in a branch may be skipped")
				m.SetPos(before)
			}
		}
	}
}
