package rules

import (
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/check/typecheck"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

var symbolNames = Rule{
	Name: "name",
	Doc:  "PTX can hold the name of each visible symbol: a letter or _, then letters, digits, _ and $, and none of the few that it reserves. Internal symbols are renamed.",
	run: func(p *pass) {
		examine := func(symbol value.Value, name string, linkage enum.Linkage) {
			at, _ := symbol.(ll.Node)
			if !ll.IsLocal(linkage) && name != "" && !ll.LegalSymbol(name) {
				p.errorf(at, "rename it, say to "+ll.Symbol(name)+", or make it internal if the host does not need it", "PTX cannot hold the name %s", ll.Describe(symbol))
			}
		}
		for _, g := range p.Globals {
			if !ll.IsIntrinsicName(g.GlobalName) {
				examine(g, g.GlobalName, g.Linkage)
			}
		}
		for _, f := range p.Funcs {
			if !typecheck.IsBuiltin(f) && !ll.IsIntrinsicName(f.GlobalName) {
				examine(f, f.GlobalName, f.Linkage)
			}
		}
		for _, a := range p.Aliases {
			examine(a, a.GlobalName, a.Linkage)
		}
	},
}
