package compile

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	llir "github.com/llir/llvm/ir"

	"github.com/gonvvm/gonvvm/internal/check/friend"
	"github.com/gonvvm/gonvvm/internal/ptx/checks"
	"github.com/gonvvm/gonvvm/ir"
)

// label is a place to jump to. It gets a block once something does.
type label struct {
	name  string
	frame *frame
	block *ir.Block
}

// jumpTarget is a loop or a switch. The latter has no next.
type jumpTarget struct {
	name      *types.Label
	end, next *label
}

func (f *function) newLabel(name string) *label { return &label{name: name, frame: f.frame} }

func (f *function) blockOf(l *label) *ir.Block {
	if l.block == nil {
		l.block = f.b.NewBlock(l.name)
	}
	return l.block
}

// dead reports whether no thread can get here.
func (f *function) dead() bool { return f.b.Terminated() }

// revive goes on in a block that nothing leads to.
func (f *function) revive() {
	if f.dead() {
		f.b.SetBlock(f.b.NewBlock("unreached"))
	}
}

// jump goes to l, if any thread is here.
func (f *function) jump(l *label) {
	switch {
	case f.dead():
	case l.frame != f.frame:
		f.leaveLoopBody(l)
	default:
		f.b.Branch(f.blockOf(l))
	}
}

// enter goes on at l. If nothing has jumped there yet, nothing may.
func (f *function) enter(l *label) {
	if l.block != nil {
		f.jump(l)
		f.b.SetBlock(l.block)
		clear(f.notNil)
	}
}

// enterHead goes on at a label that later code can jump back to.
func (f *function) enterHead(l *label) {
	f.blockOf(l)
	f.enter(l)
}

// fork goes to one of two labels of this frame.
func (f *function) fork(cond ir.Value, then, otherwise *label) {
	switch known, constant := cond.Int(); {
	case !constant:
		f.b.BranchIf(cond, f.blockOf(then), f.blockOf(otherwise))
	case known != 0:
		f.jump(then)
	default:
		f.jump(otherwise)
	}
}

// branch goes where the condition e says. After an error it goes both ways.
func (f *function) branch(e ast.Expr, then, otherwise *label) {
	if f.dead() {
		return
	}
	if f.pkg.Info.Types[e].Value == nil {
		switch e := ast.Unparen(e).(type) {
		case *ast.UnaryExpr:
			if e.Op == token.NOT {
				f.branch(e.X, otherwise, then)
				return
			}
		case *ast.BinaryExpr:
			if isLogical(e) {
				f.shortCircuit(e, then, otherwise)
				return
			}
		}
	}
	cond := ir.Undef(ir.I1)
	if !f.attempt(func() {
		f.hoist(e)
		cond = f.expr(e).v
	}) {
		f.revive()
	}
	f.fork(cond, then, otherwise)
}

func isLogical(e *ast.BinaryExpr) bool { return e.Op == token.LAND || e.Op == token.LOR }

func (f *function) shortCircuit(e *ast.BinaryExpr, then, otherwise *label) {
	second := f.newLabel("or")
	if e.Op == token.LAND {
		second.name = "and"
		f.branch(e.X, second, otherwise)
	} else {
		f.branch(e.X, then, second)
	}
	f.enter(second)
	f.branch(e.Y, then, otherwise)
}

// logical returns the value of && or ||.
func (f *function) logical(e *ast.BinaryExpr) value {
	yes, no, end := f.newLabel("true"), f.newLabel("false"), f.newLabel("logical.end")
	f.shortCircuit(e, yes, no)
	if yes.block == nil || no.block == nil {
		f.enter(yes)
		f.enter(no)
		return value{typ: f.typeOf(e), v: ir.Bool(yes.block != nil)}
	}
	for _, l := range []*label{yes, no} {
		f.enter(l)
		f.jump(end)
	}
	f.enter(end)
	result := f.b.Phi(ir.I1)
	result.Add(ir.Bool(true), yes.block)
	result.Add(ir.Bool(false), no.block)
	return value{typ: f.typeOf(e), v: result.Value()}
}

func (f *function) branchStmt(s *ast.BranchStmt) {
	name, _ := f.pkg.Info.Uses[s.Label].(*types.Label)
	if s.Tok == token.GOTO {
		for scope := f.frame; scope != nil; scope = scope.outer {
			if l := scope.labels[name]; l != nil {
				f.jump(l)
				return
			}
		}
	}
	for _, t := range slices.Backward(f.targets) {
		switch {
		case name != nil && name != t.name:
		case s.Tok == token.BREAK:
			f.jump(t.end)
			return
		case s.Tok == token.CONTINUE && t.next != nil:
			f.jump(t.next)
			return
		}
	}
}

func (f *function) hasChecks() bool { return !f.NoChecks && !f.unchecked }

// check traps unless ok holds, where Go would panic. It takes no operands, or two that stand for $1 and $2 in
// the format of package checks.
func (f *function) check(ok ir.Value, format string, operands ...ir.Value) {
	if known, constant := ok.Int(); constant && known != 0 {
		return
	}
	failed, next := f.b.NewBlock("panic"), f.b.NewBlock("checked")
	f.b.BranchIf(ok, next, failed)
	if f.b.SetBlock(failed); len(operands) > 0 {
		f.b.Asm(ir.Asm{Text: checks.Operands + format, Constraints: "=r,l,l", Pure: true}, operands...)
	}
	f.trap(withoutOperands(format))
	f.b.SetBlock(next)
}

// withoutOperands returns the message for a runtime that knows nothing of them.
func withoutOperands(format string) string {
	message, _, _ := strings.Cut(format, " [")
	return strings.NewReplacer(" with length $2", "", " with length $1", "").Replace(message)
}

// require checks that x and y stand in a relation, unless checks are off.
func (f *function) require(p ir.Predicate, x, y ir.Value, format string) {
	a, knownX := x.Int()
	b, knownY := y.Int()
	holds := map[ir.Predicate]bool{ir.ULt: uint64(a) < uint64(b), ir.ULe: uint64(a) <= uint64(b), ir.Ne: a != b, ir.Ge: a >= b}[p]
	obvious := knownX && knownY && holds || p == ir.ULe && (x == y || knownX && a == 0)
	switch {
	case !f.hasChecks() || obvious:
	case strings.Contains(format, "$1"):
		f.check(f.b.Compare(p, x, y), format, x, y)
	default:
		f.check(f.b.Compare(p, x, y), format)
	}
}

// trap ends the launch with a message and the position.
func (f *function) trap(message string) {
	f.b.Assert(ir.Bool(false), message)
	f.b.Intrinsic("trap") // which does not return, so later code can rely on the check
	f.b.Unreachable()
}

// joinIdleBranches folds a branch with two empty arms. In Go that is harmless, but the
// verifier knows it as a slip of the builder's users.
func joinIdleBranches(fn *ir.Func) {
	forwards := func(to any) any {
		if k := to.(*llir.Block); len(k.Insts) == 0 {
			if jump, ok := k.Term.(*llir.TermBr); ok {
				return jump.Target
			}
		}
		return nil
	}
	for _, k := range friend.Func(fn).Blocks {
		fork, ok := k.Term.(*llir.TermCondBr)
		if !ok {
			continue
		}
		join, _ := forwards(fork.TargetTrue).(*llir.Block)
		if join == nil || join != fork.TargetFalse && join != forwards(fork.TargetFalse) {
			continue
		}
		if len(join.Insts) > 0 {
			if _, isPhi := join.Insts[0].(*llir.InstPhi); isPhi {
				continue
			}
		}
		fork.TargetFalse = fork.TargetTrue
	}
}
