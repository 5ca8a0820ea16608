package compile

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel/internal/gosrc/escape"
	"github.com/gonvvm/gonvvm/kernel/internal/gosrc/source"
)

// yield is the body of a loop over a function, which that function calls.
type yield struct {
	stmt   *ast.RangeStmt
	name   *types.Label
	scope  *frame
	inside []jumpTarget // the loops and switches around the statement
	end    *label
	// A jump out of the body must let the function finish first. It stores its number among
	// exits, counted from 1, in state, and makes the call return false by way of stop.
	state *ir.Var
	exits []*label
	stop  *label
}

func (f *function) rangeFunc(s *ast.RangeStmt, name *types.Label, iterator value) {
	if f.pkg.Unroll(s) != 0 {
		f.fail(s.Pos(), source.RuleDirective, "a loop over a function has no rounds of its own to unroll", "put the directive on the loop in that function")
	}
	y := &yield{stmt: s, name: name, scope: f.frame, inside: slices.Clone(f.targets), end: f.newLabel("for.end"), state: f.b.Var(i32(0))}
	f.invoke(iterator.fn, []value{{typ: iterator.typ, fn: &closure{yield: y}}}, nil)
	for i, to := range y.exits {
		if to != y.end {
			taken, next := f.newLabel("for.exit"), f.newLabel("for.exits")
			f.fork(f.b.Compare(ir.Eq, y.state.Get(), i32(i+1)), taken, next)
			f.enter(taken)
			f.jump(to)
			f.enter(next)
		}
	}
}

// callYield compiles one round of the loop, and returns whether it goes on.
func (f *function) callYield(y *yield, args []value) []value {
	inner := &frame{
		pkg: y.scope.pkg, env: y.scope.env, outer: y.scope, site: y.scope.site, unchecked: y.scope.unchecked,
		exit: y.scope.exit, targets: slices.Clone(y.inside), yield: y,
	}
	goesOn := ir.Bool(true)
	for i := range args {
		args[i] = f.settle(args[i])
	}
	f.within(inner, func() {
		defer func(stop *label, loop *escape.Loop) { y.stop, f.loop = stop, loop }(y.stop, f.loop)
		y.stop, f.loop = f.newLabel("yield.stop"), &escape.Loop{Outer: f.loop}
		f.at(y.stmt.Pos())
		f.require(ir.ULe, y.state.Get(), i32(0), "range function continued iteration after function for loop body returned false")
		f.attempt(func() { f.rangeVariables(y.stmt, args) })
		f.loopBody(y.stmt.Body, y.name, y.end)
		if f.enter(y.stop); y.stop.block != nil {
			goesOn = f.b.Compare(ir.Eq, y.state.Get(), i32(0))
		}
	})
	f.revive()
	return []value{{typ: f.boolType(), v: goesOn}}
}

// leaveLoopBody jumps to a label outside the body of a loop over a function.
func (f *function) leaveLoopBody(to *label) {
	y := f.yield
	if !slices.Contains(y.exits, to) {
		y.exits = append(y.exits, to)
	}
	y.state.Set(i32(slices.Index(y.exits, to) + 1))
	f.jump(y.stop)
}
