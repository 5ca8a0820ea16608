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
		visit(n)
		parts, pruned := d.Package.liveParts(n)
		for _, part := range parts {
			if part != nil {
				ast.Inspect(part, walk)
			}
		}
		return !pruned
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

// liveParts returns the parts of n that can run, if those are not all.
func (p *Package) liveParts(n ast.Node) (parts []ast.Node, pruned bool) {
	switch n := n.(type) {
	case *ast.IfStmt:
		if p.always(n.Cond, true) {
			return []ast.Node{n.Init, n.Cond, n.Body}, true
		} else if p.always(n.Cond, false) {
			return []ast.Node{n.Init, n.Cond, n.Else}, true
		}
	case *ast.BinaryExpr:
		if (n.Op == token.LAND || n.Op == token.LOR) && p.Info.Types[n].Value == nil && p.always(n.X, n.Op == token.LOR) {
			return []ast.Node{n.X}, true
		}
	case *ast.BlockStmt:
		isLabel := func(s ast.Stmt) bool { _, ok := s.(*ast.LabeledStmt); return ok }
		if i := slices.IndexFunc(n.List, p.leaves); i >= 0 && !slices.ContainsFunc(n.List[i:], isLabel) {
			for _, s := range n.List[:i+1] {
				parts = append(parts, s)
			}
			return parts, true
		}
	case *ast.CallExpr:
		return nil, p.PanicsInWords(n)
	}
	return nil, false
}

// always reports whether constants give a condition that value.
func (p *Package) always(cond ast.Expr, value bool) bool {
	if known := p.Info.Types[cond].Value; known != nil {
		return known.Kind() == constant.Bool && constant.BoolVal(known) == value
	}
	b, ok := ast.Unparen(cond).(*ast.BinaryExpr)
	if !ok || b.Op != token.LAND && b.Op != token.LOR {
		return false
	}
	if value == (b.Op == token.LOR) { // either side decides
		return p.always(b.X, value) || p.always(b.Y, value)
	}
	return p.always(b.X, value) && p.always(b.Y, value)
}

// leaves reports whether s is sure to jump, as "if !debug { return }" is.
func (p *Package) leaves(s ast.Stmt) bool {
	switch s := s.(type) {
	case *ast.ReturnStmt, *ast.BranchStmt:
		return true
	case *ast.IfStmt:
		return p.always(s.Cond, true) && len(s.Body.List) > 0 && p.leaves(s.Body.List[len(s.Body.List)-1])
	}
	return false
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
