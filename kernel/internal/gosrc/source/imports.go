package source

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/internal/llvm/parser"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel/internal/gosrc/finder"
)

// An imported package is read only once a kernel reaches a use of it. Until then it is empty, and
// its uses have no type. So loading goes in rounds: check all that has been read, and read what that lacks.

// unit is an imported package that has been asked for.
type unit struct {
	*finder.Package
	trees []*ast.File
	err   error // why it cannot be used
	// fallback is set once a kernel has needed the portable files.
	fallback *fallback
}

// ownModule starts the paths of gonvvm's own packages.
const ownModule = "github.com/gonvvm/gonvvm/"

// isOwn reports whether a package is part of gonvvm's library.
func isOwn(importPath string) bool {
	return strings.HasPrefix(importPath, ownModule) && !strings.Contains(importPath, "/testdata/") && !strings.Contains(importPath, "/examples/")
}

// loadImports checks the package with all that the roots reach.
func (p *Program) loadImports(isRoot func(*Decl) bool) (reached []*Decl) {
	for p.check(); len(p.diags) == 0; p.check() {
		var lacking []string
		if reached, lacking = p.reach(isRoot); len(lacking) > 0 {
			p.load(lacking)
		} else if !p.fallBack(reached) {
			p.refuseMixtures(reached)
			break
		}
	}
	p.CallsOut = slices.ContainsFunc(reached, func(d *Decl) bool { return d.Extern != "" && !d.Package.Sealed })
	return reached
}

// load finds and parses some packages.
func (p *Program) load(paths []string) {
	for _, found := range p.finder.Find(paths...) {
		if p.units[found.Path] != nil {
			continue
		}
		u := &unit{Package: found, err: found.Err}
		if p.units[u.Path] = u; u.err == nil {
			u.trees, u.err = p.parseImport(found, found.Files)
		}
	}
}

// readImport reads one file of an imported package.
func readImport(found *finder.Package, name string) (File, error) {
	opened, err := found.Open(name)
	if err != nil {
		return File{}, err
	}
	file, err := read(path.Join(found.Folder, name), opened)
	file.unit = found.Path
	return file, err
}

func (p *Program) parseImport(found *finder.Package, names []string) ([]*ast.File, error) {
	alone := &Program{fset: p.fset, files: p.files}
	for _, name := range names {
		file, err := readImport(found, name)
		if err != nil {
			return nil, err
		}
		if !strings.HasPrefix(file.Text, parser.GeneratedMark) {
			alone.parse(file)
		}
	}
	if len(alone.diags) == 0 && found.Standard {
		alone.makePortable(found)
	}
	if len(alone.diags) == 0 {
		alone.checkLimits()
	}
	if len(alone.diags) > 0 {
		return nil, errors.Errorf("%v: %s", alone.diags[0].Pos, alone.diags[0].Message)
	}
	if len(alone.trees) == 0 {
		return nil, errors.New("it has no Go source but what gonvvm gen wrote")
	}
	return alone.trees, nil
}

// round is one check of all the packages that have been read.
type round struct {
	*Program
	tables *tables
	// packages has nil for those that are being checked.
	packages map[string]*Package
	errors   map[*Package][]types.Error
	cycles   []*unit
}

func (r *round) checkPackage(name string, trees []*ast.File, resolve func(written string) string) *Package {
	pkg, errs := checkFiles(r.fset, name, trees, r.tables, func(written string) (*types.Package, string) {
		resolved := resolve(written)
		return r.importPackage(resolved), resolved
	})
	r.errors[pkg] = errs
	return pkg
}

// importPackage returns nil for a package that has not been read.
func (r *round) importPackage(importPath string) *types.Package {
	if known := r.lib.imported(importPath); known != nil {
		return known
	}
	u := r.units[importPath]
	if u == nil || u.err != nil {
		return nil
	}
	if pkg, begun := r.packages[importPath]; begun && pkg == nil {
		r.cycles = append(r.cycles, u)
		return nil
	} else if !begun {
		r.packages[importPath] = nil
		pkg = r.checkPackage(importPath, u.trees, u.Resolve)
		pkg.Sealed, r.packages[importPath] = u.Standard || isOwn(importPath), pkg
	}
	return r.packages[importPath].Types
}

// qualify gives each imported package its name as a qualifier, or its path if another has that name.
func qualify(packages map[string]*Package) {
	named := map[string]int{}
	for _, pkg := range packages {
		named[pkg.Types.Name()]++
	}
	for importPath, pkg := range packages {
		if pkg.Qualifier = pkg.Types.Name(); named[pkg.Qualifier] > 1 {
			pkg.Qualifier = importPath
		}
	}
}

// packages returns the imported packages in the order of their paths, and then the kernels' own.
func (p *Program) packages() (all []*Package) {
	for _, importPath := range slices.Sorted(maps.Keys(p.imported)) {
		all = append(all, p.imported[importPath])
	}
	return append(all, p.Main)
}

// isForHost reports whether a package is known to be of no use on the device. It is never read.
func isForHost(importPath string) bool {
	first, _, _ := strings.Cut(importPath, "/")
	switch first {
	case "fmt", "log", "os", "reflect", "runtime", "sync", "syscall", "testing", "unsafe":
		return finder.IsStandard(importPath)
	}
	return importPath == "C" || importPath == "net" || importPath == "net/http" || importPath == "internal/reflectlite" || importPath == runtimePath
}

// missingImports visits each use in d of a package that has not been read, with its text.
func (p *Program) missingImports(d *Decl, visit func(pos token.Pos, use, importPath string)) {
	info := d.Package.Info
	selected := map[*ast.Ident]bool{}
	d.inspect(func(n ast.Node) {
		switch n := n.(type) {
		case *ast.SelectorExpr:
			selected[n.Sel] = true
			id, _ := n.X.(*ast.Ident)
			if name, ok := info.Uses[id].(*types.PkgName); ok && p.packageOf(name.Imported()) == nil {
				visit(n.Pos(), id.Name+"."+n.Sel.Name, name.Imported().Path())
			}
		case *ast.Ident:
			if _, defined := info.Defs[n]; !defined && info.Uses[n] == nil && !selected[n] && n.Name != "_" {
				for _, importPath := range p.namelessImports(d) {
					visit(n.Pos(), n.Name, importPath)
				}
			}
		}
	})
}

// namelessImports returns those of the file of d that an unknown name can be from: they have not been read,
// and are imported with a dot, or not used by the name that their path suggests.
func (p *Program) namelessImports(d *Decl) []string {
	if paths, known := p.nameless[d.file]; known {
		return paths
	}
	info, used := d.Package.Info, map[types.Object]bool{}
	for n := range ast.Preorder(d.file) {
		if id, ok := n.(*ast.Ident); ok {
			used[info.Uses[id]] = true
		}
	}
	var paths []string
	for _, spec := range d.file.Imports {
		name := info.PkgNameOf(spec)
		if name != nil && p.packageOf(name.Imported()) == nil && (name.Name() == "." || spec.Name == nil && !used[name]) {
			paths = append(paths, name.Imported().Path())
		}
	}
	p.nameless[d.file] = paths
	return paths
}

// importErrors returns one for each use in d of a package that the device cannot have.
func (p *Program) importErrors(d *Decl) (diags ir.Diagnostics) {
	p.missingImports(d, func(pos token.Pos, use, importPath string) {
		if u := p.units[importPath]; u != nil && u.err != nil {
			diags = append(diags, p.diagnostic(pos, RuleImport, fmt.Sprintf("%s: package %s cannot be read: %v", use, importPath, u.err),
				"make go build work in this folder, or supply the package with gosrc.Options.Packages"))
		} else if isForHost(importPath) {
			diags = append(diags, p.diagnostic(pos, RuleSubset, fmt.Sprintf("%s: package %s cannot be used on the device", use, importPath), importHint(importPath)))
		}
	})
	return diags
}

func importHint(importPath string) string {
	switch guessName(importPath) {
	case "fmt", "log":
		return "print with gpu.Printf, and stop with panic and a constant message"
	case "atomic", "sync":
		return "use gpu.AtomicAdd and its kin, and gpu.Barrier"
	case "unsafe":
		return "use slices, and math.Float32bits and its kin"
	}
	return "do this on the host, and pass the result to the kernel"
}
