package source

import (
	"go/ast"
	"go/token"
	"go/types"
)

// Changes reports whether v is assigned after its declaration, or has its address taken.
func (p *Package) Changes(v *types.Var) bool { return p.changed[v] }

func (p *Package) findChanges(n ast.Node) {
	p.targets(n, func(e ast.Expr) {
		if v := p.holder(e, false); v != nil {
			p.changed[v] = true
		}
	})
}

// targets visits the expressions in n that are assigned or have their address taken.
func (p *Package) targets(n ast.Node, visit func(ast.Expr)) {
	ast.Inspect(n, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.AssignStmt:
			for _, e := range n.Lhs {
				visit(e)
			}
		case *ast.IncDecStmt:
			visit(n.X)
		case *ast.RangeStmt:
			visit(n.Key)
			visit(n.Value)
		case *ast.UnaryExpr:
			if n.Op == token.AND {
				visit(n.X)
			}
		case *ast.SliceExpr:
			if !p.isReference(n.X) {
				visit(n.X)
			}
		case *ast.SelectorExpr:
			if s := p.Info.Selections[n]; s != nil && s.Kind() == types.MethodVal && !p.isReference(n.X) && hasPointerReceiver(s.Obj()) {
				visit(n.X)
			}
		}
		return true
	})
}

func hasPointerReceiver(method types.Object) bool {
	receiver := method.(*types.Func).Signature().Recv()
	if receiver == nil {
		return false
	}
	_, ok := types.Unalias(receiver.Type()).(*types.Pointer)
	return ok
}

// holder returns the variable that e is a part of, or nil. If far is set, so is all
// that the variable points to.
func (p *Package) holder(e ast.Expr, far bool) *types.Var {
	var whole ast.Expr
	switch e := e.(type) {
	case *ast.Ident:
		v, _ := p.Info.Uses[e].(*types.Var)
		return v
	case *ast.ParenExpr:
		return p.holder(e.X, far)
	case *ast.SelectorExpr:
		whole = e.X
	case *ast.IndexExpr:
		whole = e.X
	case *ast.StarExpr:
		whole = e.X
	}
	if whole == nil || !far && p.isReference(whole) {
		return nil
	}
	return p.holder(whole, far)
}

// isReference reports whether e is surely a pointer or a slice.
func (p *Package) isReference(e ast.Expr) bool {
	if t := p.Info.TypeOf(e); t != nil {
		switch t.Underlying().(type) {
		case *types.Pointer, *types.Slice:
			return true
		}
	}
	return false
}

// changedAtInit finds the variables that init functions and initialisers can change.
func (p *Program) changedAtInit() map[*types.Var]token.Pos {
	found, seen := map[*types.Var]token.Pos{}, map[*Decl]bool{}
	var work []ast.Node
	for _, d := range p.Main.order {
		if d.Func != nil && d.Name() == "init" {
			work = append(work, d.Func)
		} else if d.Value != nil {
			ast.Inspect(d.Value, func(n ast.Node) bool {
				call, ok := n.(*ast.CallExpr)
				if ok = ok && !p.Main.Info.Types[call.Fun].IsType() && !p.Main.Info.Types[call.Fun].IsBuiltin(); ok {
					work = append(work, call)
				}
				return !ok
			})
		}
	}
	note := func(e ast.Expr) {
		if v := p.Main.holder(e, true); v != nil && !found[v].IsValid() {
			found[v] = e.Pos()
		}
	}
	for ; len(work) > 0; work = work[1:] {
		p.Main.targets(work[0], note)
		p.Main.references(work[0], note)
		p.Main.mentions(work[0], func(d *Decl) {
			if _, isFunc := d.Object.Type().Underlying().(*types.Signature); isFunc && !seen[d] {
				seen[d], work = true, append(work, d.node)
			}
		})
	}
	return found
}

// references visits the pointers and slices that n hands on, rather than reads through.
func (p *Package) references(n ast.Node, visit func(ast.Expr)) {
	read := map[ast.Node]bool{}
	ast.Inspect(n, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.IndexExpr:
			read[n.X] = true
		case *ast.RangeStmt:
			read[n.X] = true
		case *ast.CallExpr:
			if id, ok := n.Fun.(*ast.Ident); ok && len(n.Args) == 1 && (id.Name == "len" || id.Name == "cap") {
				read[n.Args[0]] = true
			}
		}
		if e, ok := n.(ast.Expr); ok && !read[e] && p.isReference(e) {
			visit(e)
		}
		return true
	})
}
