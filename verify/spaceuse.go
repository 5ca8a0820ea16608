package verify

import (
	"strings"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/internal/ll"
	"github.com/gonvvm/gonvvm/internal/typecheck"
)

func spaceUses() Rule {
	return Rule{
		Name: "space-use",
		Doc:  "The memory that a pointer leads to, through casts and offsets, allows the store or atomic on it, and is not declared constant.",
		run: func(p *pass) {
			for f, n := range p.allCode() {
				pointer, kind, writes := changes(n)
				if pointer == nil {
					continue
				}
				from := p.origins(f).Of(pointer)
				g, _ := from.Object.(*llir.Global)
				if fault := typecheck.SpaceAccess(from.Space, kind); fault != nil {
					if g != nil {
						fault.Message += ", where this pointer leads by way of " + ll.Describe(g)
					}
					p.report(fault.At(n))
				} else if g != nil && g.Immutable && writes {
					p.faultf(n, "declare it global instead of constant", "%s is declared constant, but is written here", ll.Describe(g))
				}
			}
		},
	}
}

// changes returns the pointer of an instruction that writes or is atomic, or nil.
func changes(n ll.Node) (pointer value.Value, kind addrspace.Access, writes bool) {
	if a, ok := ll.AsAccess(n); ok && a.Kind() != addrspace.Load {
		return a.Pointer, a.Kind(), a.Writes
	}
	if call, ok := n.(*llir.InstCall); ok && len(call.Args) > 0 {
		switch name := ll.RawName(call.Callee); {
		case strings.HasPrefix(name, "llvm.mem"):
			return call.Args[0], addrspace.Store, true
		case strings.HasPrefix(name, "llvm.nvvm.atomic."):
			return call.Args[0], addrspace.Atomic, true
		}
	}
	return nil, 0, false
}
