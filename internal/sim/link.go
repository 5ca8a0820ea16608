package sim

import (
	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/ll"
	"github.com/gonvvm/gonvvm/ir"
)

// sources are the modules that are linked into one program.
type sources []*ir.Module

// Diagnose gives the position that the node's own module has for it.
func (s sources) Diagnose(at ir.Node, rule, message, hint string) ir.Diagnostic {
	for _, m := range s[1:] {
		if m.PosOf(at) != (ir.Pos{}) {
			return m.Diagnose(at, rule, message, hint)
		}
	}
	return s[0].Diagnose(at, rule, message, hint)
}

// symbols returns the functions and variables of all modules.
func (s sources) symbols() (funcs []*llir.Func, globals []*llir.Global) {
	for _, m := range s {
		funcs, globals = append(funcs, m.LLIR().Funcs...), append(globals, m.LLIR().Globals...)
	}
	return funcs, globals
}

// resolve gives each declaration the address of the first visible definition of its name.
func (p *Program) resolve(funcs []*llir.Func, globals []*llir.Global) {
	var declared []value.Named
	defined := map[string]uint64{}
	note := func(symbol value.Named, local bool) {
		if address, ok := p.addresses[symbol]; !ok {
			declared = append(declared, symbol)
		} else if _, known := defined[symbol.Name()]; !local && !known {
			defined[symbol.Name()] = address
		}
	}
	for _, f := range funcs {
		note(f, ll.IsLocal(f.Linkage))
	}
	for _, g := range globals {
		note(g, ll.IsLocal(g.Linkage))
	}
	for _, symbol := range declared {
		if address, ok := defined[symbol.Name()]; ok {
			p.addresses[symbol] = address
		}
	}
}
