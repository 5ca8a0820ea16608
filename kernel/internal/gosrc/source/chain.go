package source

import (
	"go/token"
	"slices"

	"github.com/gonvvm/gonvvm/ir"
)

// Trail is the calls and uses that lead from a kernel to some code, the last of them first.
type Trail struct {
	Pos  token.Pos
	From *Trail
}

// Error returns an error at pos, which t has led to.
func (p *Program) Error(pos token.Pos, t *Trail, rule, message, hint string) ir.Diagnostic {
	return p.Trace(p.diagnostic(pos, rule, message, hint), t)
}

// diagnostic returns an error at pos. If that is in an imported package, it becomes the Origin,
// and there is no position until [Program.Trace] has found one.
func (p *Program) diagnostic(pos token.Pos, rule, message, hint string) ir.Diagnostic {
	d := ir.Diagnostic{Rule: rule, Message: message, Hint: hint}
	if !p.isImported(pos) {
		d.Pos = p.Pos(pos)
		return d
	}
	d.Origin = p.origin(pos)
	if holder := p.DeclAt(pos); holder != nil && holder.Package.Sealed && rule != RuleImport && hint != OnBitsHint && hint != AsBitsHint {
		d.Hint = sealedHint(holder.Package.Types.Path()) // the user cannot rewrite it
	}
	return d
}

func sealedHint(importPath string) string {
	switch importPath {
	case "math/rand", "math/rand/v2":
		return "give each thread a generator of math/rand/v2, as in rand.New(rand.NewPCG(seed, uint64(gpu.GlobalX())))"
	case "sort":
		return "use slices.Sort, slices.SortFunc or slices.SortStableFunc"
	}
	return "this function is not for the device; use one that works in place on numbers and slices, or call it on the host"
}

// Trace adds a trail to an error in an imported package, which then stands at the last step in the kernels' own.
func (p *Program) Trace(d ir.Diagnostic, t *Trail) ir.Diagnostic {
	if d.Origin == nil {
		return d
	}
	d.Origin = new(*d.Origin)
	last := d.Origin
	for ; last.ReachedFrom != nil; last = last.ReachedFrom {
		last.ReachedFrom = new(*last.ReachedFrom)
	}
	for ; t != nil; t = t.From {
		step := p.origin(t.Pos)
		if d.Pos == (ir.Pos{}) && !p.isImported(t.Pos) {
			d.Pos = step.Pos
		}
		if step.Pos != last.Pos && (step.Function != last.Function || !p.isImported(t.Pos)) { // not the rounds of a loop over a function
			last.ReachedFrom, last = step, step
		}
	}
	return d
}

func (p *Program) isImported(pos token.Pos) bool { return p.files[p.fset.File(pos)].unit != "" }

// InImport is the inverse of [Program.Pos] for an imported package. For any other it returns no position.
func (p *Program) InImport(at ir.Pos) token.Pos {
	for file, f := range p.files {
		if f.unit != "" && f.Name == at.File && at.Line > 0 && at.Line <= file.LineCount() {
			return file.LineStart(at.Line) + token.Pos(max(at.Column-1, 0))
		}
	}
	return token.NoPos
}

func (p *Program) origin(pos token.Pos) *ir.Origin {
	o := &ir.Origin{Pos: p.Pos(pos)}
	if d := p.DeclAt(pos); d != nil {
		o.Function = d.FullName()
	}
	return o
}

// DeclAt returns the declaration whose text holds pos, or nil. It does not know those of the library.
func (p *Program) DeclAt(pos token.Pos) *Decl {
	pkg := p.Main
	if p.isImported(pos) {
		pkg = p.imported[p.files[p.fset.File(pos)].unit]
	}
	if pkg == nil || len(pkg.declsAt(pos)) == 0 {
		return nil
	}
	line := pkg.declsAt(pos)
	return line[max(0, slices.IndexFunc(line, func(d *Decl) bool {
		return d.Object.Pos() == pos || d.Value != nil && d.Value.Pos() <= pos && pos < d.Value.End()
	}))]
}
