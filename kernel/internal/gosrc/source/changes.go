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
		if v := p.holder(e); v != nil {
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
			if s := p.Info.Selections[n]; s != nil && s.Kind() == types.MethodVal && !is[*types.Pointer](p, n.X) && hasPointerReceiver(s.Obj()) {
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

// holder returns the variable that e is a part of, or nil.
func (p *Package) holder(e ast.Expr) *types.Var {
	var whole ast.Expr
	switch e := e.(type) {
	case *ast.Ident:
		v, _ := p.Info.Uses[e].(*types.Var)
		return v
	case *ast.ParenExpr:
		return p.holder(e.X)
	case *ast.SelectorExpr:
		if p.isQualified(e) {
			return p.holder(e.Sel)
		}
		whole = e.X
	case *ast.IndexExpr:
		whole = e.X
	case *ast.StarExpr:
		whole = e.X
	}
	if whole == nil || p.isReference(whole) {
		return nil
	}
	return p.holder(whole)
}

// isReference reports whether e is surely a pointer or a slice.
func (p *Package) isReference(e ast.Expr) bool {
	return is[*types.Pointer](p, e) || is[*types.Slice](p, e)
}

// is reports whether the underlying type of e is a T.
func is[T types.Type](p *Package, e ast.Expr) (ok bool) {
	if t := p.Info.TypeOf(e); t != nil {
		_, ok = t.Underlying().(T)
	}
	return ok
}

// isQualified reports whether e names a declaration of an imported package that has been read.
func (p *Package) isQualified(e *ast.SelectorExpr) bool {
	return p.Info.Selections[e] == nil && p.declOf(e.Sel) != nil
}
