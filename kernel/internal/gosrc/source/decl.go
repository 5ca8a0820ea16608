package source

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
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

	node  ast.Node
	diags ir.Diagnostics
	asked bool
	// embedded is where a go:embed directive stands, if it has one.
	embedded token.Pos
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

func (p *Package) index(trees []*ast.File) {
	p.decls, p.changed, p.unroll = map[types.Object]*Decl{}, map[*types.Var]bool{}, map[ast.Stmt]int{}
	p.gotos, p.definitions, p.spellings = map[types.Object]token.Pos{}, map[types.Object]ast.Expr{}, map[ast.Expr]spelling{}
	add := func(name *ast.Ident, d Decl) {
		if d.Object, d.Package = p.Info.Defs[name], p; d.Object != nil {
			p.decls[d.Object], p.order = &d, append(p.order, &d)
		}
	}
	for _, tree := range trees {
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
	first := sort.Search(len(p.order), func(i int) bool { return p.order[i].node.End() > pos })
	last := first
	for last < len(p.order) && p.order[last].node.Pos() <= pos {
		last++
	}
	return p.order[first:last]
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

// Diagnostics returns what keeps d from the device, in itself and in the types, constants
// and variables that it names. Each error is returned once.
func (p *Program) Diagnostics(d *Decl) ir.Diagnostics {
	if d.Package.Library || d.asked {
		return nil
	}
	var diags ir.Diagnostics
	d.asked = true
	for work := []*Decl{d}; len(work) > 0; work = work[1:] {
		node := work[0].node
		if fn := work[0].Func; fn != nil && work[0].Bound() { // its body is for the host
			node = fn.Type
		} else {
			diags = append(diags, p.ownErrors(work[0])...)
		}
		p.Main.mentions(node, func(next *Decl) {
			switch next.Object.(type) {
			case *types.TypeName, *types.Const, *types.Var:
				if !next.asked {
					next.asked, work = true, append(work, next)
				}
			}
		})
	}
	return diags
}

func (p *Program) ownErrors(d *Decl) ir.Diagnostics {
	p.findHalfConstants(d)
	diags := d.diags
	if at, ok := p.atInit[d.Object.Pos()]; ok {
		diags = append(diags, p.diagnostic(at, RuleSubset,
			fmt.Sprintf("%s can be changed here when the package is initialised, which does not happen on the device", d.Name()),
			"write its value as a literal, or pass it to the kernel"))
	}
	if d.embedded.IsValid() {
		diags = append(diags, p.diagnostic(d.embedded, RuleSubset, "files cannot be embedded on the device", "pass the bytes to the kernel as a slice"))
	}
	return diags
}

// mentions visits the declarations of the package that n names.
func (p *Package) mentions(n ast.Node, visit func(*Decl)) {
	ast.Inspect(n, func(n ast.Node) bool {
		if id, ok := n.(*ast.Ident); ok {
			obj := p.Info.Uses[id]
			if fn, ok := obj.(*types.Func); ok {
				obj = fn.Origin()
			}
			if d := p.decls[obj]; d != nil {
				visit(d)
			}
		}
		return true
	})
}
