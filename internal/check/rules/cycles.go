package rules

import (
	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

var initializerCycles = Rule{
	Name: "initialiser-cycle",
	Doc:  "No variable's initialiser leads back to the variable: PTX must define each before the first that holds its address.",
	run: func(p *pass) {
		const open, closed = 1, 2
		state := map[*llir.Global]int{}
		var visit func(g *llir.Global)
		visit = func(g *llir.Global) {
			state[g] = open
			ll.WalkConstant(g.Init, func(c value.Value) {
				switch next, ok := c.(*llir.Global); {
				case !ok || next.Init == nil || state[next] == closed:
				case state[next] == open:
					p.errorf(g, "store one of the addresses at run time, or hold an index instead",
						"the initialiser of %s holds the address of %s, whose own initialiser leads to it", ll.Describe(g), ll.Describe(next))
				default:
					visit(next)
				}
			})
			state[g] = closed
		}
		for _, g := range p.Globals {
			if g.Init != nil && state[g] == 0 {
				visit(g)
			}
		}
	},
}
