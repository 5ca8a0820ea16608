package slip

import (
	"go/ast"
	"slices"
	"strconv"
	"strings"
)

// A path names a variable, and then the fields and elements that lead to a part of it.
// Variables go by where they are declared. An index starts with a bracket.
type path []string

// within reports whether p is q or a part of it.
func (p path) within(q path) bool { return len(p) >= len(q) && slices.Equal(p[:len(q)], q) }

// overlaps reports whether p and q can share memory.
func (p path) overlaps(q path) bool {
	for i := range min(len(p), len(q)) {
		if p[i] != q[i] && (p[i][0] != '[' || q[i][0] != '[') {
			return false
		}
	}
	return true
}

// pathOf returns the variable or the part of one that x names, or nil.
func (t *trace) pathOf(x ast.Expr) path {
	extend := func(whole ast.Expr, part string) path {
		if p := t.pathOf(whole); p != nil {
			return append(p[:len(p):len(p)], part)
		}
		return nil
	}
	switch x := x.(type) {
	case *ast.Ident:
		if name := definition(x); name == nil {
			return nil
		} else if b := t.bound[name]; b.path != nil {
			return b.path
		}
		return path{spell(x)}
	case *ast.ParenExpr:
		return t.pathOf(x.X)
	case *ast.StarExpr:
		return t.pathOf(x.X)
	case *ast.SelectorExpr:
		return extend(x.X, x.Sel.Name)
	case *ast.IndexExpr:
		return extend(x.X, "["+spell(x.Index))
	}
	return nil
}

// spell returns a text that only the same expression of the same variables has.
func spell(x ast.Expr) string {
	var text strings.Builder
	ast.Inspect(x, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.Ident:
			if text.WriteString(n.Name); definition(n) != nil {
				text.WriteString("@" + strconv.Itoa(int(definition(n).Pos())))
			}
		case *ast.BasicLit:
			text.WriteString(n.Value)
		case *ast.BinaryExpr:
			text.WriteString(n.Op.String())
		case nil:
			text.WriteByte(')')
		}
		return true
	})
	return text.String()
}

// rootOf returns the variable that x names a part of, or nil.
func rootOf(x ast.Expr) *ast.Ident {
	switch x := x.(type) {
	case *ast.Ident:
		return x
	case *ast.ParenExpr:
		return rootOf(x.X)
	case *ast.StarExpr:
		return rootOf(x.X)
	case *ast.SelectorExpr:
		return rootOf(x.X)
	case *ast.IndexExpr:
		return rootOf(x.X)
	}
	return nil
}

// declaration returns what declares x in its file, or nil. The parser's own resolution
// serves, since it goes wrong only for the keys of composite literals, which are skipped.
func declaration(x *ast.Ident) ast.Node {
	if x.Obj == nil {
		return nil
	}
	n, _ := x.Obj.Decl.(ast.Node)
	return n
}

// definition returns the name in the declaration of the variable x, or nil.
func definition(x *ast.Ident) ast.Node {
	var names []ast.Expr
	switch d := declaration(x).(type) {
	case *ast.Field:
		names = expressions(d.Names)
	case *ast.ValueSpec:
		names = expressions(d.Names)
	case *ast.AssignStmt:
		names = d.Lhs
	}
	for _, n := range names {
		if name, ok := n.(*ast.Ident); ok && name.Name == x.Name {
			return name
		}
	}
	return nil
}
