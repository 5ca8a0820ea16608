package source

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
)

// reach returns the declarations that the roots can need, and the packages that those use and that are yet to be read.
// A method of a constraint stands for each of that name, of the types that are reached.
func (p *Program) reach(isRoot func(*Decl) bool) (reached []*Decl, lacking []string) {
	seen, abstract := map[*Decl]bool{}, map[string]bool{}
	add := func(d *Decl) {
		if d != nil && !seen[d] {
			seen[d], reached = true, append(reached, d)
		}
	}
	for _, d := range p.Main.order {
		if d.Kernel || d.Export || isRoot(d) {
			add(d)
		}
	}
	for done := 0; done < len(reached); {
		for ; done < len(reached); done++ {
			d := reached[done]
			d.inspect(func(n ast.Node) {
				id, _ := n.(*ast.Ident)
				if method, ok := d.Package.Info.Uses[id].(*types.Func); ok && method.Signature().Recv() != nil && isAbstract(method) {
					abstract[method.Name()] = true
				}
				add(d.Package.declOf(id))
			})
			p.missingImports(d, func(_ token.Pos, _, importPath string) {
				if p.units[importPath] == nil && !isForHost(importPath) && !slices.Contains(lacking, importPath) {
					lacking = append(lacking, importPath)
				}
			})
		}
		for _, d := range reached {
			if named, ok := d.Object.Type().(*types.Named); ok && named.Obj() == d.Object {
				for method := range named.Methods() {
					if abstract[method.Name()] {
						add(d.Package.decls[method])
					}
				}
			}
		}
	}
	return reached, lacking
}

// inspect visits the parts of d that matter to the device. Those that do not are the body of a function
// that something else stands for, a branch that a constant rules out, and what a panic only says in words.
func (d *Decl) inspect(visit func(ast.Node)) {
	var walk func(n ast.Node) bool
	walk = func(n ast.Node) bool {
		if n == nil {
			return false
		}
		switch visit(n); n := n.(type) {
		case *ast.IfStmt:
			if known := d.Package.Info.Types[n.Cond].Value; known != nil && known.Kind() == constant.Bool {
				taken := n.Else
				if constant.BoolVal(known) {
					taken = n.Body
				}
				for _, part := range []ast.Node{n.Init, n.Cond, taken} {
					if part != nil {
						ast.Inspect(part, walk)
					}
				}
				return false
			}
		case *ast.CallExpr:
			return !d.Package.PanicsInWords(n)
		}
		return true
	}
	if d.Func != nil && d.Bound() {
		ast.Inspect(d.Func.Type, walk)
		return
	}
	ast.Inspect(d.node, walk)
	if _, isConst := d.Object.(*types.Const); isConst && d.Value == nil && d.Package.definitions[d.Object] != nil { // it repeats the line before
		ast.Inspect(d.Package.definitions[d.Object], walk)
	}
}

// PanicsInWords reports whether e is a call of panic with a string or an error that is no constant, as in
// panic(fmt.Sprint(x)). The device does not evaluate that.
func (p *Package) PanicsInWords(e *ast.CallExpr) bool {
	id, _ := ast.Unparen(e.Fun).(*ast.Ident)
	if p.Info.Uses[id] != types.Universe.Lookup("panic") || len(e.Args) != 1 {
		return false
	}
	switch tv := p.Info.Types[e.Args[0]]; {
	case tv.Value != nil:
		return false
	case tv.Type == nil || tv.Type == types.Typ[types.Invalid]: // a mere name can turn out to be a constant
		_, isName := ast.Unparen(e.Args[0]).(*ast.SelectorExpr)
		return !isName
	default:
		basic, isBasic := tv.Type.Underlying().(*types.Basic)
		return isBasic && basic.Info()&types.IsString != 0 || types.Implements(tv.Type, errorType) || types.IsInterface(tv.Type)
	}
}

var errorType = types.Universe.Lookup("error").Type().Underlying().(*types.Interface)
