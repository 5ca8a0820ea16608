package rules

import (
	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/internal/check/typecheck"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

var variables = Rule{
	Name: "variable",
	Doc:  "A variable lives in global, constant or shared memory. A shared one has no initial value, and no initialiser holds its address.",
	run: func(p *pass) {
		for _, g := range p.Globals {
			if diag := typecheck.Variable(addrspace.Space(g.AddrSpace), g.Init != nil && !ll.IsUndef(g.Init)); diag != nil {
				diag.Message = ll.Describe(g) + ": " + diag.Message
				p.report(diag.At(g))
				continue
			}
			if g.Init == nil || ll.KeepsAlive(g) {
				continue
			}
			ll.WalkConstant(g.Init, func(c value.Value) {
				if other, ok := c.(*llir.Global); ok && addrspace.Space(other.AddrSpace) == addrspace.Shared {
					p.errorf(g, "take the address in the kernel",
						"the initialiser of %s holds the address of the shared %s, which exists only in a running block", ll.Describe(g), ll.Describe(other))
				}
			})
		}
	},
}
