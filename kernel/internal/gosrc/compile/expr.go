package compile

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel/internal/gosrc/mono"
)

// hoist evaluates the calls, slice expressions, assertions and logical operators of a statement, from
// left to right. Variables and elements are read afterwards, when the rest is evaluated.
// The language leaves that order open, and this is the one that Go's compiler takes.
func (f *function) hoist(list ...ast.Expr) {
	for _, e := range list {
		if e == nil {
			continue
		}
		ast.Inspect(e, func(n ast.Node) bool {
			e, ok := n.(ast.Expr)
			if tv := f.pkg.Info.Types[e]; !ok || tv.Value != nil || tv.IsType() {
				return false
			}
			var results []value
			switch e := e.(type) {
			case *ast.FuncLit:
				return false
			case *ast.CallExpr:
				if f.pkg.Info.Types[e.Fun].IsType() {
					return true
				}
				results = f.call(e)
			case *ast.SliceExpr:
				results = []value{f.reslice(e)}
			case *ast.TypeAssertExpr:
				results = f.assertion(e)
			case *ast.BinaryExpr:
				if !isLogical(e) {
					return true
				}
				results = []value{f.logical(e)}
			default:
				return true
			}
			if f.hoisted == nil {
				f.hoisted = map[ast.Expr][]value{}
			}
			f.hoisted[e] = results
			return false
		})
	}
}

// results takes what hoist has left for e.
func (f *function) results(e ast.Expr) []value {
	results := f.hoisted[e]
	if delete(f.hoisted, e); len(results) == 0 {
		f.giveUp(f.seenAt(e.Pos()))
	}
	return results
}

// values returns a list of expressions, or the results of one call, as the types that
// want gives. Where that is nil, any type will do.
func (f *function) values(list []ast.Expr, want func(i int) *mono.Type) []value {
	var values []value
	if len(list) == 1 && len(f.hoisted[ast.Unparen(list[0])]) > 1 {
		values = f.results(ast.Unparen(list[0]))
		for i, x := range values {
			if t := want(i); t != nil {
				values[i] = f.retype(x, f.usable(f.seenAt(list[0].Pos()), t))
			}
		}
		return values
	}
	for i, e := range list {
		if want(i) == nil && f.pkg.Info.Types[e].IsNil() { // for _
			values = append(values, value{})
		} else {
			values = append(values, f.exprAs(e, want(i)))
		}
	}
	return values
}

// exprAs returns e as a type that it can be assigned to, or if t is nil, as its own.
func (f *function) exprAs(e ast.Expr, t *mono.Type) value {
	if t == nil {
		return f.expr(e)
	}
	switch tv := f.pkg.Info.Types[e]; {
	case tv.IsNil():
		return f.zero(f.usable(f.seenAt(e.Pos()), t))
	case tv.Value != nil:
		return f.constantAs(e, f.usable(f.seenAt(e.Pos()), t))
	}
	return f.retype(f.expr(e), f.usable(f.seenAt(e.Pos()), t))
}

// expr returns the value of e, whose calls have been hoisted.
func (f *function) expr(e ast.Expr) value { return f.load(f.operand(e)) }

// operand is expr, but leaves in memory what is there.
func (f *function) operand(e ast.Expr) value {
	f.at(e.Pos())
	if f.pkg.Info.Types[e].Value != nil {
		return f.constantAs(e, f.typeOf(e))
	}
	if name := nameOf(f.pkg, e); name != nil {
		return f.named(e, name)
	}
	switch e := e.(type) {
	case *ast.ParenExpr:
		return f.operand(e.X)
	case *ast.FuncLit:
		return value{typ: f.typeOf(e), fn: &closure{lit: e, scope: f.frame}}
	case *ast.CompositeLit:
		return f.composite(e)
	case *ast.SelectorExpr:
		return f.selector(e)
	case *ast.IndexExpr:
		return f.index(e)
	case *ast.SliceExpr:
		return f.results(e)[0]
	case *ast.StarExpr:
		p := f.expr(e.X)
		f.at(e.Pos())
		return f.deref(p)
	case *ast.UnaryExpr:
		return f.unary(e)
	case *ast.BinaryExpr:
		return f.binary(e)
	case *ast.CallExpr:
		if f.pkg.Info.Types[e.Fun].IsType() {
			return f.conversion(e)
		}
		return f.results(e)[0]
	case *ast.TypeAssertExpr:
		return f.results(e)[0]
	}
	f.giveUp(f.pos)
	return value{}
}

// named returns the variable or function that e names.
func (f *function) named(e ast.Expr, name *ast.Ident) value {
	switch obj := f.pkg.Info.Uses[name].(type) {
	case *types.Var:
		return f.lookup(name, obj)
	case *types.Func:
		if d := f.prog.Decl(obj); d != nil {
			return value{typ: f.typeOf(e), fn: &closure{decl: d, args: f.types.All(f.pkg.Info.Instances[name].TypeArgs, f.env)}}
		}
	}
	f.giveUp(f.pos)
	return value{}
}

func (f *function) selector(e *ast.SelectorExpr) value {
	s := f.pkg.Info.Selections[e]
	switch s.Kind() {
	case types.MethodExpr:
		return value{typ: f.typeOf(e), fn: &closure{method: s.Obj().(*types.Func), receiverType: f.typeOf(e.X)}}
	case types.MethodVal:
		x := f.operand(e.X)
		f.at(e.Sel.Pos())
		method := f.method(x, s.Obj().(*types.Func))
		if *method.receiver = f.settle(*method.receiver); method.receiver.place == fresh { // it can be called many times
			method.receiver.place = unchanging
		}
		return value{typ: f.typeOf(e), fn: method}
	}
	x := f.operand(e.X)
	f.at(e.Sel.Pos())
	return f.follow(x, s.Index())
}

// follow goes down a path of fields, and through the pointers on the way.
func (f *function) follow(x value, path []int) value {
	for _, i := range path {
		if x.typ.Kind == mono.Pointer {
			x = f.deref(x)
		}
		x = f.member(x, i)
	}
	return x
}

func (f *function) unary(e *ast.UnaryExpr) value {
	switch e.Op {
	case token.ARROW:
		f.refuseChannel(e.Pos())
	case token.AND:
		x := f.operand(e.X)
		if _, isLiteral := ast.Unparen(e.X).(*ast.CompositeLit); isLiteral || x.place == nowhere {
			f.typeOf(e)
			x = f.own(x)
		}
		return f.address(x)
	}
	x := f.expr(e.X)
	if f.at(e.Pos()); x.typ.Kind == mono.Half {
		f.refuseHalf()
	}
	switch known, isConstant := x.v.Int(); {
	case e.Op == token.ADD:
	case e.Op == token.NOT && isConstant:
		x.v = ir.Bool(known == 0)
	case e.Op != token.SUB:
		x.v = f.b.Not(x.v)
	case x.typ.Kind == mono.Complex:
		x.v, x.imag = f.b.Neg(x.v), f.b.Neg(x.imag)
	default:
		x.v = f.b.Neg(x.v)
	}
	return x
}

func (f *function) binary(e *ast.BinaryExpr) value {
	if isLogical(e) {
		return f.results(e)[0]
	}
	if f.comparesBytes(e) {
		return f.compareBytes(e)
	}
	first, second := e.X, e.Y
	if f.pkg.Info.Types[first].IsNil() {
		first, second = second, first
	}
	x := f.expr(first)
	y := f.secondOperand(e.Op, second, x.typ)
	if f.at(e.OpPos); e.Op.Precedence() == token.EQL.Precedence() {
		return value{typ: f.typeOf(e), v: f.compare(e.Op, x, y)}
	}
	return f.arithmetic(e.Op, x, y)
}

// secondOperand has the type of the first, unless it is the count of a shift.
func (f *function) secondOperand(op token.Token, e ast.Expr, first *mono.Type) value {
	if op != token.SHL && op != token.SHR {
		return f.exprAs(e, first)
	}
	if known := f.pkg.Info.Types[e].Value; known != nil {
		return f.constant(known, f.types.Basic(types.Uint64))
	}
	return f.expr(e)
}
