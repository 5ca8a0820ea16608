package compile

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/gonvvm/gonvvm/kernel/internal/gosrc/mono"
	"github.com/gonvvm/gonvvm/kernel/internal/gosrc/source"
)

// closure is a function as a value. Which one it is, is known when compiling.
type closure struct {
	// A declared function or method, with its type arguments.
	decl     *source.Decl
	args     []*mono.Type
	receiver *value
	// A literal, and where it stands.
	lit   *ast.FuncLit
	scope *frame
	// A method expression such as T.Add.
	method       *types.Func
	receiverType *mono.Type
	// The body of a loop.
	yield *yield

	env *mono.Env
}

func (c *closure) signature() *types.Signature {
	if c.lit != nil {
		return c.scope.pkg.Info.TypeOf(c.lit).(*types.Signature)
	}
	return c.decl.Object.(*types.Func).Signature()
}

func (c *closure) environment() *mono.Env {
	switch {
	case c.lit != nil:
		return c.scope.env
	case c.env == nil && c.signature().Recv() != nil:
		c.env = new(mono.NewEnv(c.signature().RecvTypeParams(), c.args))
	case c.env == nil:
		c.env = new(mono.NewEnv(c.signature().TypeParams(), c.args))
	}
	return c.env
}

// method binds x to its method of the same name as wanted, which may be a constraint's.
func (f *function) method(x value, wanted *types.Func) *closure {
	base := x.typ
	if base.Kind == mono.Pointer {
		base = base.Elem
	}
	obj, path, _ := types.LookupFieldOrMethod(base.Source, true, wanted.Pkg(), wanted.Name())
	d := f.prog.Decl(obj)
	if d == nil {
		f.giveUp(f.pos)
	}
	x = f.follow(x, path[:len(path)-1])
	_, byPointer := types.Unalias(d.Object.(*types.Func).Signature().Recv().Type()).(*types.Pointer)
	if byPointer && x.typ.Kind != mono.Pointer {
		x = f.address(x)
	} else if !byPointer && x.typ.Kind == mono.Pointer {
		x = f.deref(x)
	}
	if base = x.typ; byPointer {
		base = base.Elem
	}
	return &closure{decl: d, args: base.Args, receiver: new(f.load(x))}
}

// call compiles a call that is no conversion.
func (f *function) call(e *ast.CallExpr) []value {
	f.at(e.Pos())
	fun := ast.Unparen(e.Fun)
	switch obj := f.pkg.Info.Uses[nameOf(f.pkg, fun)].(type) {
	case *types.Builtin:
		return f.builtin(e, obj.Name())
	case *types.Func:
		if libraryFunc(f.pkg, e) == "Printf" {
			f.printf(e)
			return nil
		}
	}
	f.hoist(fun)
	f.hoist(e.Args...)
	var callee *closure
	if s, ok := fun.(*ast.SelectorExpr); ok && f.pkg.Info.Selections[s] != nil && f.pkg.Info.Selections[s].Kind() == types.MethodVal {
		x := f.operand(s.X)
		f.at(s.Sel.Pos())
		callee = f.method(x, f.pkg.Info.Selections[s].Obj().(*types.Func))
	} else {
		callee = f.expr(fun).fn
	}
	if callee != nil && callee.decl != nil { // they can be why an argument has no type
		leave := f.via(f.seenAt(e.Lparen))
		f.record(f.prog.Diagnostics(callee.decl)...)
		leave()
	}
	cores := signaturesOf(f.pkg.Info.TypeOf(fun))
	if len(cores) == 0 {
		f.giveUp(f.pos)
	}
	core := cores[0]
	sig := f.signatureOf(core, f.env)
	sig.params = sig.params[len(sig.params)-core.Params().Len():] // without a receiver
	args := f.arguments(e, sig, callee.inGPU())
	f.at(e.Lparen)
	return f.invoke(callee, args, sig.results)
}

// signaturesOf returns that of a function type, or those that a type parameter can stand for. One that can be called has only one.
func signaturesOf(t types.Type) (list []*types.Signature) {
	switch t := t.Underlying().(type) {
	case *types.Signature:
		return append(list, t)
	case *types.Union:
		for term := range t.Terms() {
			list = append(list, signaturesOf(term.Type())...)
		}
	case *types.Interface:
		for embedded := range t.EmbeddedTypes() {
			if allowed := signaturesOf(embedded); list == nil {
				list = allowed
			} else if allowed != nil {
				list = slices.DeleteFunc(list, func(a *types.Signature) bool {
					return !slices.ContainsFunc(allowed, func(b *types.Signature) bool { return types.Identical(a, b) })
				})
			}
		}
	}
	return list
}

// arguments returns one value for each parameter, with the variadic ones in a slice. That also
// lists them for a callee which leaves it unchanged.
func (f *function) arguments(e *ast.CallExpr, sig signature, unchanged bool) []value {
	fixed := len(sig.params)
	if sig.variadic && !e.Ellipsis.IsValid() {
		fixed--
	}
	args := f.values(e.Args, func(i int) *mono.Type {
		if i < fixed {
			return sig.params[i].typ
		}
		return sig.params[fixed].typ.Elem
	})
	if fixed == len(sig.params) {
		return args
	}
	f.at(e.Lparen)
	t, rest := f.usable(f.pos, sig.params[fixed].typ), args[fixed:]
	if len(rest) == 0 {
		return append(args, f.zero(t))
	}
	array := f.temporary(f.usable(f.pos, f.types.ArrayOf(int64(len(rest)), t.Elem)))
	for i, x := range rest {
		f.initialize(f.element(array, i64(int64(i))), x)
	}
	list := f.sliceOf(array)
	if unchanged {
		list.listed = rest
	}
	return append(args[:fixed:fixed], list)
}

// invoke calls a function. expected has the results, in case it is nil.
func (f *function) invoke(callee *closure, args []value, expected []parameter) (results []value) {
	switch {
	case callee == nil:
		f.trap(nilDereference)
		f.revive()
		for _, r := range expected {
			results = append(results, f.zero(f.usable(f.pos, r.typ)))
		}
		return results
	case callee.yield != nil:
		return f.callYield(callee.yield, args)
	case callee.method != nil:
		return f.invoke(f.method(f.retype(args[0], callee.receiverType), callee.method), args[1:], expected)
	case callee.receiver != nil:
		args = append([]value{*callee.receiver}, args...)
	}
	sig, d := f.signatureOf(callee.signature(), callee.environment()), callee.decl
	defer f.via(f.pos)()
	if d != nil && f.trails[d] == nil {
		f.trails[d] = f.trail
	}
	library := d != nil && d.Package.Library || d == nil && callee.scope.pkg.Library
	for _, p := range sig.all() {
		if library {
			f.usable(f.pos, p.typ)
		}
	}
	if d != nil && d.Intrinsic == nil && (!library || d.NoInline) && (!sig.hasFuncs() && !isConstructor(d) || d.Extern != "") {
		return f.callInstance(f.instanceOf(f.pos, callee), f.retypeAll(args, sig))
	}
	f.checkSignature(sig)
	switch args = f.retypeAll(args, sig); {
	case d != nil && d.Intrinsic != nil:
		return f.intrinsic(d, sig, args)
	case library && d != nil:
		if results, ok := f.primitive(callee, sig, args); ok {
			return results
		}
	}
	return f.inline(callee, sig, args)
}

// isConstructor reports whether d only returns the address of a literal. It is compiled in
// place, as Go's compiler does it, so that the literal is a variable of the caller.
func isConstructor(d *source.Decl) bool {
	if d.NoInline || d.Package.Qualifier == "" || d.Func.Body == nil || len(d.Func.Body.List) != 1 {
		return false
	}
	only, ok := d.Func.Body.List[0].(*ast.ReturnStmt)
	if !ok || len(only.Results) != 1 {
		return false
	}
	address, ok := ast.Unparen(only.Results[0]).(*ast.UnaryExpr)
	if ok {
		_, ok = ast.Unparen(address.X).(*ast.CompositeLit)
	}
	return ok
}

// retypeAll is for a function that is called through a value, whose type is another but alike.
func (f *function) retypeAll(args []value, sig signature) []value {
	for i, p := range sig.params {
		args[i] = f.retype(f.load(args[i]), p.typ)
	}
	return args
}
