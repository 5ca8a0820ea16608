package compile

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel/internal/gosrc/escape"
	"github.com/gonvvm/gonvvm/kernel/internal/gosrc/mono"
	"github.com/gonvvm/gonvvm/kernel/internal/gosrc/source"
)

// repeat builds a loop of rounds, until one jumps out.
func (f *function) repeat(s ast.Stmt, inner *escape.Loop, round func()) {
	outer := f.loop
	f.loop = inner
	defer func() { f.loop = outer }()
	if count := f.pkg.Unroll(s); count != 0 {
		f.b.While(nil, func() {
			f.b.Unroll(count)
			clear(f.notNil)
			round()
		})
		f.b.Unreachable() // nothing uses the builder's own way out
		return
	}
	head := f.newLabel("for")
	f.enterHead(head)
	round()
	f.jump(head)
}

// loopBody compiles the statements of a round, up to where continue goes.
func (f *function) loopBody(body *ast.BlockStmt, name *types.Label, end *label) {
	next := f.newLabel("for.next")
	f.targets = append(f.targets, jumpTarget{name, end, next})
	f.block(body.List)
	f.targets = f.targets[:len(f.targets)-1]
	f.enter(next)
}

func (f *function) forStmt(s *ast.ForStmt, name *types.Label) {
	if f.statement(s.Init, nil); f.dead() {
		return
	}
	inner, end := &escape.Loop{Outer: f.loop}, f.newLabel("for.end")
	f.renewEachRound(s.Init, inner)
	f.repeat(s, inner, func() {
		if s.Cond != nil {
			start := f.newLabel("for.body")
			f.branch(s.Cond, start, end)
			f.enter(start)
		}
		if !f.dead() {
			f.loopBody(s.Body, name, end)
		}
		if !f.dead() {
			f.statement(s.Post, nil)
		}
	})
	f.enter(end)
}

// renewEachRound tells the analysis that each round has its own copy of the variables
// of init. One place serves them all, since no pointer to them may leave its round.
func (f *function) renewEachRound(init ast.Stmt, inner *escape.Loop) {
	assignment, ok := init.(*ast.AssignStmt)
	for i := 0; ok && i < len(assignment.Lhs); i++ {
		id, _ := assignment.Lhs[i].(*ast.Ident)
		v, _ := f.pkg.Info.Defs[id].(*types.Var)
		if x := f.vars[v]; x.place == changing {
			held := f.pointees(x)
			x.to = f.flow.Local(v.Name(), inner, f.loop)
			f.flow.Store(f.pos, x.to, held)
			f.bind(v, x)
		}
	}
}

func (f *function) rangeStmt(s *ast.RangeStmt, name *types.Label) {
	var over value
	if !f.attempt(func() { over = f.rangeOperand(s) }) {
		f.revive()
		end := f.newLabel("for.end")
		f.loopBody(s.Body, name, end) // for its own errors
		f.enter(end)
		return
	}
	if over.typ.Kind == mono.Func {
		f.rangeFunc(s, name, over)
		return
	}
	n := over
	if over.typ.Kind != mono.Int {
		n = f.integer(f.length(over))
	}
	inner, end := &escape.Loop{Outer: f.loop}, f.newLabel("for.end")
	round := func(i ir.Value) {
		f.attempt(func() {
			values := []value{{typ: n.typ, v: i}}
			if isWanted(s.Value) {
				values = append(values, f.load(f.element(f.indexable(over), i)))
			}
			f.rangeVariables(s, values)
		})
		f.loopBody(s.Body, name, end)
	}
	if count, known := n.v.Int(); known && count >= 0 && count <= source.MaxUnroll && f.pkg.Unroll(s) == ir.UnrollFully {
		// Done here, it leaves an outer loop the innermost, which libNVVM then unrolls in turn.
		f.loop = inner
		for i := int64(0); i < count && !f.dead(); i++ {
			round(ir.Int(n.typ.IR(), i))
		}
		f.loop = inner.Outer
	} else {
		f.countTo(s, n, inner, end, round)
	}
	f.enter(end)
}

// countTo builds a loop over 0 to n-1.
func (f *function) countTo(s ast.Stmt, n value, inner *escape.Loop, end *label, round func(i ir.Value)) {
	less, noWrap := ir.ULt, ir.NoUnsignedWrap
	if n.typ.Signed {
		less, noWrap = ir.Lt, ir.NoSignedWrap
	}
	counter := f.b.Var(f.zero(n.typ).v)
	f.repeat(s, inner, func() {
		i, start := counter.Get(), f.newLabel("for.body")
		f.fork(f.b.Compare(less, i, n.v), start, end)
		f.enter(start)
		if round(i); !f.dead() {
			f.at(s.Pos())
			counter.Set(f.b.Add(i, f.one(n.typ).v, noWrap))
		}
	})
}

func isWanted(e ast.Expr) bool {
	id, ok := e.(*ast.Ident)
	return e != nil && (!ok || id.Name != "_")
}

// rangeOperand evaluates what a loop goes over, as far as Go does.
func (f *function) rangeOperand(s *ast.RangeStmt) value {
	if t := f.types.Of(f.pkg.Info.TypeOf(s.X), f.env); !isWanted(s.Value) && isArrayOrPointer(t) && !f.hasCalls(s.X) {
		return value{typ: t}
	}
	f.hoist(s.X)
	over := f.expr(s.X)
	if f.at(s.X.Pos()); over.typ.Kind == mono.Half {
		f.refuseHalf()
	}
	if isWanted(s.Value) {
		return f.settle(over)
	}
	return over
}

func (f *function) hasCalls(e ast.Expr) bool {
	for n := range ast.Preorder(e) {
		if call, ok := n.(*ast.CallExpr); ok && f.pkg.Info.Types[call].Value == nil && !f.pkg.Info.Types[call.Fun].IsType() {
			return true
		}
	}
	return false
}

func isArrayOrPointer(t *mono.Type) bool { return t.Kind == mono.Array || t.Kind == mono.Pointer }

func (f *function) rangeVariables(s *ast.RangeStmt, values []value) {
	lhs := []ast.Expr{s.Key, s.Value}[:len(values)]
	for i, x := range values {
		if x.place == fresh { // a part of the loop's own copy
			values[i].place = unchanging
		}
		if s.Tok == token.ASSIGN { // the key may be assigned to a part of the element
			values[i] = f.settle(values[i])
		}
	}
	f.hoist(lhs...)
	for i, d := range f.destinations(lhs) {
		f.put(d, values[i])
	}
}
