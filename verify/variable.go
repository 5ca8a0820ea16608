package verify

import (
	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/internal/ll"
	"github.com/gonvvm/gonvvm/internal/typecheck"
)

func variables() Rule {
	return Rule{
		Name: "variable",
		Doc:  "A variable lives in global, constant or shared memory. A shared one has no initial value, and no initialiser holds its address.",
		run: func(p *pass) {
			for _, g := range p.Globals {
				if fault := typecheck.Variable(addrspace.Space(g.AddrSpace), g.Init != nil && !ll.IsUndef(g.Init)); fault != nil {
					fault.Message = ll.Describe(g) + ": " + fault.Message
					p.report(fault.At(g))
					continue
				}
				if g.Init == nil || ll.KeepsAlive(g) {
					continue
				}
				ll.WalkConstant(g.Init, func(c value.Value) {
					if other, ok := c.(*llir.Global); ok && addrspace.Space(other.AddrSpace) == addrspace.Shared {
						p.faultf(g, "take the address in the kernel",
							"the initialiser of %s holds the address of the shared %s, which exists only in a running block", ll.Describe(g), ll.Describe(other))
					}
				})
			}
		},
	}
}
