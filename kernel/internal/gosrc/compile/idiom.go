package compile

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel/internal/gosrc/mono"
)

// Go spells some things with an interface or a string that is gone at once: asking what a type
// parameter is, and comparing bytes. They are compiled without one.

// converted returns the x of T(x), if T is a type for which is holds, and else nil.
func (f *function) converted(e ast.Expr, is func(types.Type) bool) ast.Expr {
	call, ok := ast.Unparen(e).(*ast.CallExpr)
	if !ok || !f.pkg.Info.Types[call.Fun].IsType() || !is(f.pkg.Info.TypeOf(call.Fun)) {
		return nil
	}
	return call.Args[0]
}

// isAny also holds for a literal interface{}, but not for a type parameter.
func isAny(t types.Type) bool {
	i, ok := types.Unalias(t).(*types.Interface)
	return ok && i.Empty()
}

func isString(t types.Type) bool { return types.Unalias(t) == types.Typ[types.String] }

// boxed returns the x of any(x). Any other interface value is refused at pos.
func (f *function) boxed(pos token.Pos, e ast.Expr) value {
	inner := f.converted(e, isAny)
	if inner == nil || f.pkg.Info.Types[inner].IsNil() || f.typeOf(inner).Kind == mono.Func {
		f.refuseInterface(pos)
	}
	f.hoist(inner)
	return f.settle(f.expr(inner))
}

// isType reports whether x has the type that e names.
func (f *function) isType(x value, e ast.Expr) bool {
	t := f.pkg.Info.TypeOf(e)
	if f.pkg.Info.Types[e].IsNil() {
		return false
	}
	if f.types.Of(t, f.env) != x.typ && f.types.Of(t, f.env).IsInterface() {
		f.refuseInterface(e.Pos())
	}
	return f.types.Of(t, f.env) == x.typ
}

// assertion compiles any(x).(T), with one result or two.
func (f *function) assertion(e *ast.TypeAssertExpr) []value {
	x := f.boxed(e.Pos(), e.X)
	holds, t := f.isType(x, e.Type), f.typeOf(e.Type)
	_, asks := f.pkg.Info.TypeOf(e).(*types.Tuple)
	if f.at(e.Lparen); !holds && !asks {
		f.trap(fmt.Sprintf("interface conversion: interface {} is %s, not %s", x.typ, t))
		f.revive()
	}
	if !holds {
		x = f.zero(t)
	}
	if asks {
		return []value{x, {typ: f.boolType(), v: ir.Bool(holds)}}
	}
	return []value{x}
}

// typeSwitch compiles the one clause that a switch on any(x).(type) takes.
func (f *function) typeSwitch(s *ast.TypeSwitchStmt, name *types.Label) {
	if f.statement(s.Init, nil); f.dead() {
		return
	}
	var guard ast.Expr
	if assignment, ok := s.Assign.(*ast.AssignStmt); ok {
		guard = assignment.Rhs[0]
	} else {
		guard = s.Assign.(*ast.ExprStmt).X
	}
	x := f.boxed(s.Pos(), ast.Unparen(guard).(*ast.TypeAssertExpr).X)
	var taken *ast.CaseClause
	for _, clause := range s.Body.List {
		if clause := clause.(*ast.CaseClause); clause.List == nil {
			taken = clause
		} else if slices.ContainsFunc(clause.List, func(e ast.Expr) bool { return f.isType(x, e) }) {
			taken = clause
			break
		}
	}
	if taken == nil {
		return
	}
	if v, ok := f.pkg.Info.Implicits[taken].(*types.Var); ok && len(taken.List) == 1 {
		f.declare(v, x, 0)
	} else if ok { // it would be an interface value
		for n := range ast.Preorder(taken) {
			if id, isName := n.(*ast.Ident); isName && f.pkg.Info.Uses[id] == v {
				f.refuseInterface(id.Pos())
			}
		}
	}
	end := f.newLabel("switch.end")
	f.targets = append(f.targets, jumpTarget{name: name, end: end})
	f.block(taken.Body)
	f.targets = f.targets[:len(f.targets)-1]
	f.enter(end)
}

// stringBytes returns the b of string(b) if that is a slice of bytes, a constant string as it is, and else nil.
func (f *function) stringBytes(e ast.Expr) ast.Expr {
	if tv := f.pkg.Info.Types[e]; tv.Value != nil && isString(types.Default(tv.Type)) {
		return e
	}
	if inner := f.converted(e, isString); inner != nil {
		if t := f.types.Of(f.pkg.Info.TypeOf(inner), f.env); t.Kind == mono.Slice && t.Elem.Kind == mono.Int && t.Elem.Size() == 1 {
			return inner
		}
	}
	return nil
}

// comparesBytes reports whether e is like string(a) == string(b) or string(a) < "text".
func (f *function) comparesBytes(e *ast.BinaryExpr) bool {
	return e.Op.Precedence() == token.EQL.Precedence() && f.stringBytes(e.X) != nil && f.stringBytes(e.Y) != nil
}

func (f *function) compareBytes(e *ast.BinaryExpr) value {
	bytes := f.types.SliceOf(f.types.Basic(types.Uint8))
	args := []value{f.elementsOf(f.stringBytes(e.X), bytes), f.elementsOf(f.stringBytes(e.Y), bytes)}
	f.at(e.OpPos)
	helper := "compareBytes"
	if e.Op == token.EQL || e.Op == token.NEQ {
		helper = "differ"
	}
	order := f.invoke(&closure{decl: f.prog.Runtime(helper)}, args, nil)[0]
	return value{typ: f.typeOf(e), v: f.compare(e.Op, order, f.integer(i64(0)))}
}
