package compile

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"

	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel/internal/gosrc/escape"
	"github.com/gonvvm/gonvvm/kernel/internal/gosrc/mono"
	"github.com/gonvvm/gonvvm/kernel/internal/gosrc/source"
)

// function is the state of compiling one function of the module.
type function struct {
	*compiler
	*frame
	b    *ir.Builder
	in   *instance
	flow *escape.Func

	pos     token.Pos // of the operation being built, in the user's code
	loop    *escape.Loop
	nesting int
	// notNil has the pointers that have been checked since paths last met.
	notNil map[ir.Value]bool
	// buffers has the memory that prints share.
	buffers map[bufferKey]value
}

// frame is one expansion of a body of Go: the function's own, one in place of a call, or
// that of a loop over a function.
type frame struct {
	pkg   *source.Package
	env   *mono.Env
	outer *frame // whose variables a function literal or a loop's body sees
	// site is the user's call that led into the library. It stands for every position there.
	site token.Pos
	// unchecked is set in a function with //gonvvm:nochecks, and in an instance of the library, whose panic no user could correct.
	unchecked bool

	vars    map[*types.Var]value
	hoisted map[ast.Expr][]value
	labels  map[*types.Label]*label
	targets []jumpTarget
	exit    *exit
	yield   *yield // set for the body of a loop over a function
	naming  string // the variable that is being declared
}

// exit is where the return statements of a body go.
type exit struct {
	signature
	label *label
	// slots has the results, unless only is the one return statement.
	slots  []value
	only   *ast.ReturnStmt
	values []value
	// isOwn is set if the results leave the function of the module.
	isOwn bool
	// invalid is set if a result has been refused.
	illFormed bool
}

// at makes pos the position of what is built next, and counts a step.
func (f *function) at(pos token.Pos) {
	if pos = f.seenAt(pos); pos != f.pos {
		f.pos = pos
		f.m.SetPos(f.prog.Pos(pos))
	}
	if f.steps++; f.steps > MaxSteps {
		f.exceed(f.pos, fmt.Sprintf("the program is too large: it takes more than %d steps to compile", MaxSteps),
			"function literals, and functions that take them, are compiled again at each call; call them from fewer places")
	}
}

func (f *function) seenAt(pos token.Pos) token.Pos {
	if f.site.IsValid() {
		return f.site
	}
	return pos
}

// refuse reports code outside the subset, and gives up the statement.
func (f *function) refuse(pos token.Pos, message, hint string) {
	f.fail(f.seenAt(pos), source.RuleSubset, message, hint)
}

// typeOf returns the type of e, which the device must have.
func (f *function) typeOf(e ast.Expr) *mono.Type {
	return f.usable(f.seenAt(e.Pos()), f.types.Of(f.pkg.Info.TypeOf(e), f.env))
}

// within runs build in another frame.
func (f *function) within(inner *frame, build func()) {
	outer, pos := f.frame, f.pos
	if f.nesting >= MaxInlining {
		f.exceed(pos, fmt.Sprintf("calls that are compiled in place are nested more than %d deep", MaxInlining),
			"a function that takes or returns a function cannot be recursive; use a loop, or a type parameter with a method")
	}
	f.frame, f.nesting = inner, f.nesting+1
	defer func() { f.frame, f.nesting = outer, f.nesting-1 }()
	build()
	f.frame = outer
	f.at(pos)
}

// inline compiles a call in place.
func (f *function) inline(callee *closure, sig signature, args []value) (results []value) {
	inner, block, name := &frame{env: callee.environment()}, (*ast.BlockStmt)(nil), "func"
	if callee.lit != nil {
		inner.pkg, inner.outer, inner.unchecked, block = callee.scope.pkg, callee.scope, callee.scope.unchecked, callee.lit.Body
	} else {
		f.record(f.prog.Diagnostics(callee.decl)...)
		f.needBody(callee.decl)
		inner.pkg, block, name = callee.decl.Package, callee.decl.Func.Body, callee.decl.Name()
		inner.unchecked = callee.decl.NoChecks || inner.pkg.Library && f.unchecked
	}
	if inner.pkg.Library {
		inner.site = f.pos
	}
	for i := range args { // before the body can change them
		args[i] = f.settle(args[i])
	}
	f.within(inner, func() { f.scoped(name, func() { results = f.body(sig, block, args) }) })
	if f.dead() { // it never returns
		f.revive()
		results = results[:0]
		for _, r := range sig.results {
			results = append(results, f.zero(r.typ))
		}
	}
	return results
}

// body compiles the body of a function in the current frame, and returns its results.
func (f *function) body(sig signature, block *ast.BlockStmt, args []value) []value {
	x := &exit{signature: sig, label: f.newLabel("return"), only: onlyReturn(block), isOwn: f.nesting == 0}
	f.exit = x
	for i, p := range sig.params {
		if args[i].typ != nil {
			f.attempt(func() { f.declare(p.Var, args[i], i+1) })
		}
	}
	for _, r := range sig.results {
		sound := f.attempt(func() {
			f.at(r.Pos())
			if f.usable(f.pos, r.typ).Kind == mono.Func && (x.only == nil || r.Name() != "") {
				f.refuse(r.Pos(), "the function that is returned must be known when compiling", "return it from one return statement, at the end, with no name for the result")
			}
			if r.Name() != "" {
				x.only = nil
				x.slots = append(x.slots, f.variable(r.Var, f.zero(r.typ), f.loop))
				f.describe(r.Var, x.slots[len(x.slots)-1], 0)
			} else if x.only == nil {
				x.slots = append(x.slots, f.temporary(r.typ))
			}
		})
		x.illFormed = x.illFormed || !sound
	}
	f.statements(block.List)
	if f.at(block.Rbrace); len(x.values) < len(sig.results) && !f.dead() { // Go has made sure that nothing gets here
		f.b.Unreachable()
	}
	if f.enter(x.label); f.dead() {
		return nil
	}
	if x.illFormed {
		f.giveUp(f.pos)
	}
	if x.only != nil {
		return x.values
	}
	results := make([]value, len(x.slots))
	for i, slot := range x.slots {
		results[i] = f.load(slot)
	}
	return results
}

// onlyReturn returns the last statement of block, if that is its one return statement.
func onlyReturn(block *ast.BlockStmt) (only *ast.ReturnStmt) {
	if n := len(block.List); n > 0 {
		only, _ = block.List[n-1].(*ast.ReturnStmt)
	}
	ast.Inspect(block, func(n ast.Node) bool {
		if r, ok := n.(*ast.ReturnStmt); ok && r != only {
			only = nil
		}
		_, isLiteral := n.(*ast.FuncLit)
		return only != nil && !isLiteral
	})
	return only
}

func (f *function) returnStmt(s *ast.ReturnStmt) {
	x := f.exit
	if x.illFormed {
		f.giveUp(s.Pos())
	}
	values := x.slots
	if len(s.Results) > 0 {
		f.hoist(s.Results...)
		values = f.values(s.Results, func(i int) *mono.Type { return x.results[i].typ })
	}
	f.at(s.Pos())
	for i := range values {
		if x.isOwn {
			f.flow.Return(f.pos, i, f.pointees(values[i]))
		}
		// Only a function's own last result is copied before anything else happens.
		if len(s.Results) > 0 && (x.only == nil && len(values) > 1 || x.only != nil && !x.isOwn) {
			values[i] = f.settle(values[i])
		}
	}
	if x.only != nil {
		x.values = values // and it is at the end already
		return
	}
	for i := 0; i < len(values) && len(s.Results) > 0; i++ {
		slot := x.slots[i]
		if x.isOwn && x.results[i].Name() == "" {
			slot.to = 0 // the analysis has seen the result already
		}
		if f.store(slot, values[i]); x.isOwn && f.nesting > 0 { // an iterator goes on, and can change a named result
			f.flow.Return(f.pos, i, f.pointees(slot))
		}
	}
	f.jump(x.label)
}

// declare gives a new variable its first value. One that never changes needs no memory. param counts from 1, or is 0.
func (f *function) declare(v *types.Var, x value, param int) {
	switch {
	case v.Name() == "" || v.Name() == "_":
	case f.pkg.Changes(v):
		f.describe(v, f.variable(v, x, f.loop), param)
	default:
		if x = f.settle(x); x.place == fresh {
			x.place = unchanging
		}
		if x.v.Name() == "" {
			x.v.Named(v.Name())
		}
		f.bind(v, x)
		f.describe(v, x, param)
	}
}

// variable gives v memory of its own, whose contents must last as long as the given loop.
func (f *function) variable(v *types.Var, x value, holds *escape.Loop) value {
	if x.typ.Kind == mono.Func {
		f.refuse(v.Pos(), fmt.Sprintf("%s is a function that changes, but each must be known when compiling", v.Name()),
			"give it its value where it is declared; for recursion, use a function of the package")
	}
	slot := value{typ: x.typ, v: x.v, to: f.flow.Local(v.Name(), f.loop, holds), place: changing}
	if x.place == fresh {
		f.flow.Store(f.pos, slot.to, f.pointees(x))
	} else {
		slot.v = f.alloca(x.typ)
		f.initialize(slot, x)
	}
	slot.v.Named(v.Name())
	f.bind(v, slot)
	return slot
}

func (f *function) bind(v *types.Var, x value) {
	if f.vars == nil {
		f.vars = map[*types.Var]value{}
	}
	f.vars[v] = x
}

// lookup returns a variable of this frame or of those that it sees.
func (f *function) lookup(id *ast.Ident, v *types.Var) value {
	for scope := f.frame; scope != nil; scope = scope.outer {
		if x, ok := scope.vars[v]; ok {
			return x
		}
	}
	d := f.prog.Decl(v)
	if d == nil {
		f.giveUp(f.seenAt(id.Pos()))
	}
	return f.packageVariable(id, d)
}
