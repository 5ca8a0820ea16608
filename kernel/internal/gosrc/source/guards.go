package source

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"
)

// guards finds where a flag such as haveAsm only chooses between code that the device cannot have and
// other code for the same job, as in "if haveAsm { return asm(x) }; return plain(x)".
type guards struct {
	*Package
	twins map[*ast.Ident]*twin
	stuck map[*Decl]bool
}

// settle gives such flags in fn their portable value, there and nowhere else. It reports whether there are any.
func (g guards) settle(fn ast.Node) (changed bool) {
	ast.PreorderStack(fn, nil, func(n ast.Node, stack []ast.Node) bool {
		condition, then := branch(n)
		if condition == nil {
			return true
		}
		if otherwise := alternative(n, stack[len(stack)-1]); len(otherwise) > 0 && g.isStuck(then) != g.isStuck(otherwise) {
			want := g.isStuck(otherwise)
			g.flags(condition, want, func(id *ast.Ident, value bool) { id.Name, changed = strconv.FormatBool(value), true })
		}
		return true
	})
	return changed
}

// branch returns the parts of an if statement or of a case, and for anything else nil.
func branch(n ast.Node) (condition ast.Expr, then []ast.Stmt) {
	switch n := n.(type) {
	case *ast.IfStmt:
		return n.Cond, n.Body.List
	case *ast.CaseClause:
		if len(n.List) == 1 {
			return n.List[0], n.Body
		}
	}
	return nil, nil
}

// alternative returns what runs only if a branch is not taken.
func alternative(n, parent ast.Node) []ast.Stmt {
	if s, ok := n.(*ast.IfStmt); ok && s.Else != nil {
		return []ast.Stmt{s.Else}
	} else if ok && !slices.ContainsFunc(s.Body.List, func(s ast.Stmt) bool { _, returns := s.(*ast.ReturnStmt); return returns }) {
		return nil
	}
	if block, ok := parent.(*ast.BlockStmt); ok {
		return block.List[slices.Index(block.List, n.(ast.Stmt))+1:]
	}
	return nil
}

// isStuck reports whether some code needs what the device cannot have, other than behind a further flag.
func (g guards) isStuck(code []ast.Stmt) (found bool) {
	guarded := map[ast.Node]bool{}
	ast.Inspect(&ast.BlockStmt{List: code}, func(n ast.Node) bool {
		condition, then := branch(n)
		g.flags(condition, false, func(*ast.Ident, bool) {
			for _, s := range then {
				guarded[s] = true
			}
		})
		id, _ := n.(*ast.Ident)
		imported, isImport := g.Info.Uses[id].(*types.PkgName)
		found = found || isImport && isForHost(imported.Imported().Path()) || g.stuck[g.declOf(id)] && g.declOf(id).Func != nil
		return !guarded[n]
	})
	return found
}

// flags visits the names in a condition whose value in the portable files works towards the wanted outcome.
func (g guards) flags(condition ast.Expr, want bool, visit func(id *ast.Ident, value bool)) {
	switch e := ast.Unparen(condition).(type) {
	case *ast.UnaryExpr:
		g.flags(e.X, !want, visit)
	case *ast.BinaryExpr:
		if e.Op == token.LAND || e.Op == token.LOR {
			g.flags(e.X, want, visit)
			g.flags(e.Y, want, visit)
		}
	case *ast.Ident:
		if d := g.declOf(e); d != nil && g.twins[d.ident] != nil {
			if value, ok := g.twins[d.ident].value.(*ast.Ident); ok && value.Name == strconv.FormatBool(want) {
				visit(e, want)
			}
		}
	}
}
