package sim

import (
	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/link"
	"github.com/gonvvm/gonvvm/internal/llvm/flow"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
	"github.com/gonvvm/gonvvm/ir"
)

// sources are the modules that are linked into one program.
type sources []*link.Unit

// Diagnose gives the position that the node's own module has for it.
func (s sources) Diagnose(at ir.Node, rule, message, hint string) ir.Diagnostic {
	for _, u := range s[1:] {
		if u.Module.PosOf(at) != (ir.Pos{}) {
			return u.Module.Diagnose(at, rule, message, hint)
		}
	}
	return s[0].Module.Diagnose(at, rule, message, hint)
}

// A definition is a function that has a body.
type definition struct {
	*llir.Func
	ssa    *flow.SSA
	kernel *ll.Kernel // nil for a device function
}

// linked is what several modules come to.
type linked struct {
	funcs   []definition
	globals []*llir.Global
	kernels []*ll.Kernel
	// replaced maps each symbol that is left out to the one that it stands for.
	replaced map[value.Value]value.Value
}

func (s sources) link() linked {
	l, table := linked{replaced: map[value.Value]value.Value{}}, link.Resolve(s)
	stays := func(symbol value.Value, n ll.Node) bool {
		other, replaced := table.Replacement(n).(value.Value)
		if replaced {
			l.replaced[symbol] = other
		}
		return !replaced
	}
	for _, u := range s {
		src := u.Facts
		for _, f := range src.Funcs {
			if stays(f, f) && len(f.Blocks) > 0 {
				l.funcs = append(l.funcs, definition{f, src.SSA(f), src.Kernel(f)})
			}
		}
		for _, g := range src.Globals {
			if stays(g, g) {
				l.globals = append(l.globals, g)
			}
		}
		for _, k := range src.Kernels {
			if l.replaced[k.Func] == nil {
				l.kernels = append(l.kernels, k)
			}
		}
	}
	return l
}
