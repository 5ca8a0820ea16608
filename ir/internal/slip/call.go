package slip

import (
	"go/ast"
	"slices"
)

// These bound the tracing of calls in place.
const (
	maxCalls  = 8
	maxEvents = 1 << 14
)

var (
	// runsBodies names what runs each function that it is given, at once.
	runsBodies = []string{"If", "IfElse", "Switch", "While"}
	// takesHostValues starts the names in package kernel that have numbers of Go as arguments.
	takesHostValues = []string{
		"BF16", "CopyAsync", "F16", "F32", "F64", "Fragment", "Get", "Grow", "I32", "I64", "LoadMatrices", "New", "Shrink", "U32", "U64", "Wait",
	}
)

// function is a function, method or literal of the file.
type function struct {
	receiver *ast.FieldList
	typ      *ast.FuncType
	body     *ast.BlockStmt
}

// A binding is the variable that a parameter was given.
type binding struct {
	path   path
	shared bool // by a pointer or a slice
}

// functionOf returns the function that x stands for, if that is known and can be traced.
func (t *trace) functionOf(x ast.Expr) (f function, ok bool) {
	var n ast.Node = x
	switch x := x.(type) {
	case *ast.SelectorExpr:
		if list := t.methods[x.Sel.Name]; len(list) == 1 && t.pathOf(x.X) != nil {
			n = list[0]
		}
	case *ast.Ident:
		n = declaration(x)
		if a, ok := n.(*ast.AssignStmt); ok && len(a.Lhs) == len(a.Rhs) {
			n = a.Rhs[slices.IndexFunc(a.Lhs, func(l ast.Expr) bool { name, ok := l.(*ast.Ident); return ok && name.Name == x.Name })]
		} else if v, ok := n.(*ast.ValueSpec); ok && len(v.Names) == 1 && len(v.Values) == 1 {
			n = v.Values[0]
		}
	}
	switch n := n.(type) {
	case *ast.FuncLit:
		f = function{nil, n.Type, n.Body}
	case *ast.FuncDecl:
		f = function{n.Recv, n.Type, n.Body}
	}
	return f, f.body != nil && !slices.Contains(t.calls, f.body) && len(t.calls) < maxCalls && len(t.events) < maxEvents
}

func (t *trace) visitCall(e *ast.CallExpr, alone bool) {
	use := event{action: reads, call: t.call(e)}
	if use.call.Name == "len" || use.call.Name == "cap" {
		return
	}
	f, traced := t.functionOf(callee(e))
	if traced {
		use.action = passes
	}
	args := e.Args
	if method, ok := callee(e).(*ast.SelectorExpr); ok {
		if !t.emit(method.X, event{action: use.action, call: use.call, alone: alone}) {
			t.walk(method.X)
		}
		if f.receiver != nil {
			args = append([]ast.Expr{method.X}, args...)
		}
	}
	own := use.call
	if startsWithAny(use.call.Name, takesHostValues) {
		use.call = Call{}
	}
	for _, x := range e.Args {
		t.argument(e, x, use)
	}
	switch {
	case traced && f.receiver != nil:
		t.guarded(guard{unless: own}, func() { t.inline(f, args) })
	case traced:
		t.inline(f, args)
	}
}

// argument traces x, which is an argument of the call or a member of one.
func (t *trace) argument(call *ast.CallExpr, x ast.Expr, use event) {
	if f, ok := t.functionOf(x); ok {
		run := func() { t.inline(f, nil) }
		if slices.Contains(runsBodies, use.call.Name) {
			t.body(call, f.body, run)
		} else {
			t.body(call, f.body, func() { t.guarded(guard{}, run) })
		}
		return
	}
	switch e := x.(type) {
	case *ast.CompositeLit:
		for _, member := range e.Elts {
			t.argument(call, member, use)
		}
		return
	case *ast.KeyValueExpr:
		t.argument(call, e.Value, use)
		return
	}
	if use.action == passes && t.pathOf(referent(x)) != nil {
		x = referent(x)
	}
	if !t.emit(x, use) {
		t.walk(x)
	}
}

// referent returns v for &v and v[:], and else x.
func referent(x ast.Expr) ast.Expr {
	switch x := x.(type) {
	case *ast.UnaryExpr:
		return x.X
	case *ast.SliceExpr:
		if x.Low == nil {
			return x.X
		}
	}
	return x
}

// inline traces the body of f, whose parameters stand for the variables among args.
func (t *trace) inline(f function, args []ast.Expr) {
	i := 0
	for _, list := range []*ast.FieldList{f.receiver, f.typ.Params, f.typ.Results} {
		if list == nil {
			continue
		}
		for _, field := range list.List {
			_, pointer := field.Type.(*ast.StarExpr)
			array, _ := field.Type.(*ast.ArrayType)
			_, variadic := field.Type.(*ast.Ellipsis)
			for j, name := range field.Names {
				delete(t.bound, name)
				t.emit(name, event{action: mayWrite})
				if i+j < len(args) && !variadic && list != f.typ.Results {
					t.bound[name] = binding{t.pathOf(referent(args[i+j])), pointer || array != nil && array.Len == nil}
				}
			}
			i += max(len(field.Names), 1)
		}
	}
	guard, exits := t.guard, t.exits
	t.calls = append(t.calls, f.body)
	t.walk(f.body)
	t.guard, t.exits, t.calls = guard, exits, t.calls[:len(t.calls)-1]
}

// unbind parts a parameter from its argument, if assigning x changes only the parameter.
func (t *trace) unbind(x ast.Expr) {
	root := rootOf(x)
	if root == nil {
		return
	}
	name := definition(root)
	if b := t.bound[name]; b.path != nil && (!b.shared || x == root) {
		if x != root { // a member can be a pointer or a slice
			t.emit(x, event{action: mayWrite})
		}
		delete(t.bound, name)
	}
}
