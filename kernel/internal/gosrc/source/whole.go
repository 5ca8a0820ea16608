package source

import (
	"go/token"
	"go/types"
	"maps"
	"os"
	"slices"

	irparser "github.com/gonvvm/gonvvm/internal/llvm/parser"
	"github.com/gonvvm/gonvvm/kernel/internal/gosrc/finder"
)

// findStartup finds the variables that can change when the whole package is initialised. For that it
// also reads the package's other files, and the imports that can get at a variable which is reached.
func (p *Program) findStartup(first File, reached []*Decl) {
	reached = slices.DeleteFunc(reached, func(d *Decl) bool { _, isVar := d.Object.(*types.Var); return !isVar })
	if len(reached) == 0 {
		return
	}
	p.inAssembly = map[token.Pos]string{}
	whole := new(*p)
	whole.units = maps.Clone(p.units)
	if first.onDisk && irparser.IsBuilt(first.Name, p.finder.Tags()...) {
		whole.trees = slices.Concat(p.trees, p.siblings(first.Name))
	}
	open, holding := map[string]bool{}, map[string]bool{}
	for _, d := range reached {
		if importPath := d.Package.Types.Path(); d.Package != p.Main && !d.Package.Sealed {
			open[importPath], holding[importPath] = open[importPath] || p.isOpen(d), true
		}
	}
	if len(holding) > 0 {
		whole.load(p.importers(finder.ImportsOf(whole.trees...), open, holding))
	}
	for _, importPath := range slices.Sorted(maps.Keys(whole.units)) {
		if u := whole.units[importPath]; u.err != nil && p.units[importPath] == nil {
			p.unread = &finder.Package{Path: importPath, Err: u.err}
		}
	}
	if len(whole.trees) > len(p.trees) || len(whole.units) > len(p.units) {
		whole.Main = nil
		if whole.checkLimits(); len(whole.diags) == 0 {
			whole.check()
		}
	}
	if whole.Main != nil {
		whole.diags = nil // those of the other files are not the kernels'
		own := new(finder.Package)
		if _, err := os.Stat(first.Name); err == nil {
			own = p.finder.Own()
		}
		p.atInit = whole.changedAtInit(own)
	}
	p.diags = whole.diags
}

// isOpen reports whether d is a variable of an imported package that yet another may be able to change.
func (p *Program) isOpen(d *Decl) bool {
	v, isVar := d.Object.(*types.Var)
	if !isVar || d.Package.Qualifier == "" || d.Package.Sealed {
		return false
	}
	return v.Exported() || d.Package.Changes(v) || (&startup{pointers: map[types.Type]bool{}}).hasPointers(v.Type())
}

// importers returns the packages that lead from some imports to an open one, those that may,
// and those that lead to a go:linkname directive for a holding one.
func (p *Program) importers(imports []string, open, holding map[string]bool) (leading []string) {
	someOpen := slices.Contains(slices.Collect(maps.Values(open)), true)
	leads := map[string]bool{}
	var visit func(paths []string) bool
	visit = func(paths []string) (some bool) {
		paths = slices.DeleteFunc(paths, func(path string) bool { return isOwn(path) || isForHost(path) || finder.IsStandard(path) })
		for _, pkg := range p.finder.Find(paths...) {
			if _, seen := leads[pkg.Path]; !seen {
				leads[pkg.Path] = false
				unknown := someOpen && pkg.Err != nil
				if leads[pkg.Path] = visit(slices.Sorted(maps.Values(pkg.Imports))) || open[pkg.Path] || unknown || linksTo(pkg, holding); leads[pkg.Path] {
					leading = append(leading, pkg.Path)
				}
			}
			some = some || leads[pkg.Path]
		}
		return some
	}
	visit(imports)
	return leading
}
