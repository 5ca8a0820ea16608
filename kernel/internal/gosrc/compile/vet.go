package compile

import (
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel/internal/gosrc/source"
)

// Vet returns the errors of a package, or if it has none, those that verify finds in its module.
// Each stands in one of the files, even if it arose in an import. The package need not have a kernel.
func Vet(opts Options, files []source.File, verify func(*ir.Module) ir.Diagnostics) ir.Diagnostics {
	m := ir.NewModule()
	c := newCompiler(m, opts)
	if diags := c.compile(files); len(diags) > 0 {
		if len(c.queue) == 0 && c.prog != nil && diags[0].Pos == c.prog.Pos(c.prog.Start()) { // it has no kernel
			return nil
		}
		return diags
	}
	diags := verify(m)
	for i, d := range diags {
		if pos := c.prog.InImport(d.Pos); pos.IsValid() {
			diags[i] = c.prog.Error(pos, c.trails[c.prog.DeclAt(pos)], d.Rule, d.Message, d.Hint)
		}
	}
	return diags
}
