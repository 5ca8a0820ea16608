package source

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"sort"

	"github.com/gonvvm/gonvvm/ir"
)

// Decl is a function, method, variable, constant or type at the top of a package.
type Decl struct {
	Object  types.Object
	Package *Package
	Func    *ast.FuncDecl // of a function or method
	// Value is the initialiser of a variable. Several share one that has several results.
	Value ast.Expr
	Directives

	ident *ast.Ident
	node  ast.Node
	file  *ast.File
	diags ir.Diagnostics
	asked bool
	// embedded is where a go:embed directive stands, if it has one.
	embedded token.Pos
	// linked is where a go:linkname directive makes a variable stand for another.
	linked token.Pos
}

// Name returns the name in messages and in the IR, such as "Saxpy" or "Vec.Add".
func (d *Decl) Name() string {
	if fn, ok := d.Object.(*types.Func); ok && fn.Signature().Recv() != nil {
		t := types.Unalias(fn.Signature().Recv().Type())
		if p, ok := t.(*types.Pointer); ok {
			t = types.Unalias(p.Elem())
		}
		if named, ok := t.(*types.Named); ok {
			return named.Obj().Name() + "." + fn.Name()
		}
	}
	return d.Object.Name()
}

// FullName is Name with the qualifier of an imported package, such as "slices.Sort".
func (d *Decl) FullName() string {
	if d.Package.Qualifier == "" {
		return d.Name()
	}
	return d.Package.Qualifier + "." + d.Name()
}

func (p *Package) index() {
	for _, tree := range p.trees {
		add := func(name *ast.Ident, d Decl) {
			if d.Object, d.Package, d.ident, d.file = p.Info.Defs[name], p, name, tree; d.Object != nil {
				p.decls[d.Object], p.order = &d, append(p.order, &d)
			}
		}
		for _, decl := range tree.Decls {
			if fn, ok := decl.(*ast.FuncDecl); ok {
				add(fn.Name, Decl{Func: fn, node: fn})
				continue
			}
			for _, spec := range decl.(*ast.GenDecl).Specs {
				switch spec := spec.(type) {
				case *ast.TypeSpec:
					add(spec.Name, Decl{node: spec})
				case *ast.ValueSpec:
					for i, name := range spec.Names {
						d := Decl{node: spec}
						if n := len(spec.Values); n > 0 {
							d.Value = spec.Values[min(i, n-1)]
						}
						add(name, d)
					}
				}
			}
		}
		p.findChanges(tree)
		for n := range ast.Preorder(tree) {
			if jump, ok := n.(*ast.BranchStmt); ok && jump.Tok == token.GOTO {
				p.gotos[p.Info.Uses[jump.Label]] = jump.Pos()
			} else if decl, ok := n.(*ast.GenDecl); ok {
				p.define(decl)
			}
		}
	}
}

func (p *Package) define(decl *ast.GenDecl) {
	var values []ast.Expr // a constant without one repeats those before it
	for _, spec := range decl.Specs {
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			p.definitions[p.Info.Defs[spec.Name]] = spec.Type
		case *ast.ValueSpec:
			if len(spec.Values) > 0 {
				values = spec.Values
			}
			for i := 0; decl.Tok == token.CONST && i < min(len(spec.Names), len(values)); i++ {
				p.definitions[p.Info.Defs[spec.Names[i]]] = values[i]
			}
		}
	}
}

// declsAt returns the declarations whose text holds pos.
func (p *Package) declsAt(pos token.Pos) []*Decl {
	first := p.firstAfter(pos)
	last := first
	for last < len(p.order) && p.order[last].node.Pos() <= pos {
		last++
	}
	return p.order[first:last]
}

// firstAfter returns the index of the first declaration that ends after pos.
func (p *Package) firstAfter(pos token.Pos) int {
	return sort.Search(len(p.order), func(i int) bool { return p.order[i].node.End() > pos })
}

// LastGoto returns the position of the last goto that leads to a label, if any does.
func (p *Package) LastGoto(label *types.Label) token.Pos { return p.gotos[label] }

// Decls returns the declarations in the order of the text.
func (p *Package) Decls() []*Decl { return p.order }

// Decl returns the declaration of obj, or nil if it is not at the top of a package.
func (p *Program) Decl(obj types.Object) *Decl {
	if fn, ok := obj.(*types.Func); ok {
		obj = fn.Origin()
	}
	if d := p.Main.decls[obj]; d != nil || obj == nil {
		return d
	}
	if pkg := p.lib.of(obj.Pkg()); pkg != nil {
		return pkg.decls[obj]
	}
	return nil
}

// packageOf returns nil for a package that has not been read.
func (p *Program) packageOf(pkg *types.Package) *Package {
	if pkg != nil && p.imported[pkg.Path()] != nil && p.imported[pkg.Path()].Types == pkg {
		return p.imported[pkg.Path()]
	}
	return p.lib.of(pkg)
}

// declOf returns the declaration that id names, in p or in a package that shares its tables, or nil.
func (p *Package) declOf(id *ast.Ident) *Decl {
	if fn, ok := p.Info.Uses[id].(*types.Func); ok {
		return p.decls[fn.Origin()]
	}
	return p.decls[p.Info.Uses[id]]
}

// Diagnostics returns what keeps d from the device, in itself and in the types, constants
// and variables that it names. Each error is returned once.
func (p *Program) Diagnostics(d *Decl) ir.Diagnostics {
	if d.Package.Library || d.asked {
		return nil
	}
	type use struct {
		*Decl
		trail *Trail
	}
	var diags ir.Diagnostics
	d.asked = true
	for work := []use{{Decl: d}}; len(work) > 0; work = work[1:] {
		for _, diag := range p.ownErrors(work[0].Decl) {
			diags = append(diags, p.Trace(diag, work[0].trail))
		}
		work[0].inspect(func(n ast.Node) {
			id, _ := n.(*ast.Ident)
			if next := d.Package.declOf(id); next != nil && next.Func == nil && !next.asked {
				next.asked, work = true, append(work, use{next, &Trail{id.Pos(), work[0].trail}})
			}
		})
	}
	return diags
}

func (p *Program) ownErrors(d *Decl) ir.Diagnostics {
	if d.Func != nil && d.Bound() { // its body is for the host
		d.diags = slices.DeleteFunc(d.diags, func(diag ir.Diagnostic) bool { return diag.Rule != RuleDirective })
	} else {
		p.findHalfConstants(d)
	}
	diags := append(p.importErrors(d), d.diags...)
	if at, ok := p.atInit[d.Object.Pos()]; ok {
		diags = append(diags, p.diagnostic(at, RuleSubset,
			fmt.Sprintf("%s can be changed here when the package is initialised, which does not happen on the device", d.FullName()),
			"write its value as a literal, or pass it to the kernel"))
	}
	if file, ok := p.inAssembly[d.Object.Pos()]; ok {
		diags = append(diags, p.diagnostic(d.Object.Pos(), RuleSubset,
			fmt.Sprintf("%s is a part of the data in %s, and the device has no assembly", d.FullName(), file), "write its value as a literal, or pass it to the kernel"))
	}
	if p.unread != nil && p.isOpen(d) {
		diags = append(diags, p.diagnostic(d.Object.Pos(), RuleImport,
			fmt.Sprintf("package %s may change %s when it is initialised, and cannot be read: %v", p.unread.Path, d.FullName(), p.unread.Err),
			"supply that package too, make the variable a constant, or pass it to the kernel"))
	}
	if d.embedded.IsValid() {
		diags = append(diags, p.diagnostic(d.embedded, RuleSubset, "files cannot be embedded on the device", "pass the bytes to the kernel as a slice"))
	}
	if d.linked.IsValid() {
		diags = append(diags, p.diagnostic(d.linked, RuleSubset, "go:linkname does not apply on the device", "import the variable, or pass it to the kernel"))
	}
	return diags
}

// declNamed returns the declaration of a name at the top of the package, or nil.
func (p *Package) declNamed(name string) *Decl { return p.decls[p.Types.Scope().Lookup(name)] }
