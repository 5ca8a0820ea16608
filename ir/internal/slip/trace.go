package slip

import (
	"go/ast"
	"go/token"
	"slices"
)

// A trace lists what one Go function does with variables, in the order of its text.
// The functions of the same file that it calls are traced in place.
type trace struct {
	*source
	events []event
	bodies map[ast.Node][]span // of the controls

	// While it is made:
	guard *guard
	exits int // return, break, continue and goto statements so far
	calls []*ast.BlockStmt
	bound map[ast.Node]binding // the parameters of those calls
}

// A span is the events of a range statement's body, or of a function that is passed to a call.
type span struct {
	start, end int
	guard      *guard
	node       ast.Node
}

func (b span) holdsAny(s *source, calls []Call) bool {
	return slices.ContainsFunc(calls, func(c Call) bool {
		return c.File == s.name && s.line(b.node.Pos()) <= c.Line && c.Line <= s.line(b.node.End())
	})
}

// A guard stands for code that the host may skip.
type guard struct {
	outer  *guard
	repeat bool // it is the body of a loop
	unless Call // it is a method that only shares its name, if this ran
}

type action uint8

const (
	reads    action = iota
	copies          // reads, as the whole right side of an assignment
	passes          // hands to a function that is traced next
	mayWrite        // declares, takes the address, or assigns what is no value on the device
	writes
)

type event struct {
	action
	path  path
	guard *guard
	node  ast.Expr
	// call has the variable as an operand, or gives the value that is written.
	call Call
	// alone is set for the receiver of a call that is a statement, and may so change it.
	alone bool
	from  int // for a write, the first event of the right side
}

func newTrace(s *source, function *ast.BlockStmt) *trace {
	t := &trace{source: s, bodies: map[ast.Node][]span{}, calls: []*ast.BlockStmt{function}, bound: map[ast.Node]binding{}}
	t.walk(function)
	return t
}

// emit records e for the variable that x names, and reports whether it names one.
func (t *trace) emit(x ast.Expr, e event) bool {
	if e.path = t.pathOf(x); e.path != nil {
		e.node, e.guard = x, t.guard
		t.events = append(t.events, e)
	}
	return e.path != nil
}

func (t *trace) walk(n ast.Node) {
	if n != nil {
		ast.Inspect(n, t.visit)
	}
}

func (t *trace) guarded(g guard, run func()) {
	outer, exits := t.guard, t.exits
	g.outer, t.guard = outer, &g
	run()
	if t.guard = outer; t.exits != exits { // what follows may be skipped too
		t.guard = &guard{outer: outer}
	}
}

func (t *trace) visit(n ast.Node) (descend bool) {
	switch n := n.(type) {
	case *ast.IfStmt:
		t.walk(n.Init)
		t.guarded(guard{}, func() { t.walk(n.Body) })
		t.guarded(guard{}, func() { t.walk(n.Else) })
	case *ast.CaseClause:
		t.guarded(guard{}, func() { t.walk(&ast.BlockStmt{List: n.Body}) })
	case *ast.ForStmt:
		t.walk(n.Init)
		t.guarded(guard{repeat: true}, func() { t.walk(n.Body); t.walk(n.Post) })
	case *ast.RangeStmt:
		if t.pathOf(n.X) == nil {
			t.walk(n.X)
		}
		t.guarded(guard{repeat: true}, func() {
			t.body(n, n.Body, func() {
				t.emit(n.Key, event{action: mayWrite})
				t.emit(n.Value, event{action: mayWrite})
				t.walk(n.Body)
			})
		})
	case *ast.ReturnStmt, *ast.BranchStmt:
		t.exits++
		return true
	case *ast.AssignStmt:
		t.assign(n.Lhs, n.Rhs, n.Tok == token.ASSIGN)
	case *ast.ValueSpec:
		t.assign(expressions(n.Names), n.Values, false)
	case *ast.ExprStmt:
		if call, ok := n.X.(*ast.CallExpr); ok {
			t.visitCall(call, true)
		}
	case *ast.CallExpr:
		t.visitCall(n, false)
	case *ast.FuncLit:
		t.guarded(guard{}, func() { t.inline(function{typ: n.Type, body: n.Body}, nil) })
	case *ast.UnaryExpr:
		return n.Op != token.AND || !t.emit(n.X, event{action: mayWrite})
	case *ast.SliceExpr:
		t.emit(n.X, event{action: mayWrite})
	case *ast.KeyValueExpr:
		t.walk(n.Value)
	case *ast.BinaryExpr: // values on the device have no operators
	case ast.Expr:
		return !t.emit(n, event{action: reads})
	default:
		return true
	}
	return false
}

func expressions(names []*ast.Ident) []ast.Expr {
	list := make([]ast.Expr, len(names))
	for i, name := range names {
		list[i] = name
	}
	return list
}

// body records what run adds as a body of the control.
func (t *trace) body(control, node ast.Node, run func()) {
	start, guard := len(t.events), t.guard
	if run(); !slices.ContainsFunc(t.bodies[control], func(b span) bool { return b.node == node }) {
		t.bodies[control] = append(t.bodies[control], span{start, len(t.events), guard, node})
	}
}

func (t *trace) assign(left, right []ast.Expr, again bool) {
	from := len(t.events)
	for _, x := range right {
		_, isFunction := x.(*ast.FuncLit) // traced where it is called
		if !isFunction && (len(left) != len(right) || !t.emit(x, event{action: copies})) {
			t.walk(x)
		}
	}
	for i, x := range left {
		e := event{action: mayWrite, from: from}
		if again {
			switch value := ast.Unparen(right[min(i, len(right)-1)]).(type) {
			case *ast.CallExpr:
				if e.call = t.call(value); e.call.Name != "append" {
					e.action = writes
				}
			case *ast.CompositeLit, *ast.Ident, *ast.SelectorExpr, *ast.IndexExpr, *ast.StarExpr:
				e.action = writes
			}
		}
		t.unbind(x)
		t.emit(x, e)
	}
}
