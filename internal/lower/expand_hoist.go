package lower

import (
	"slices"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/catalog/workaround"
	"github.com/gonvvm/gonvvm/internal/check"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
	"github.com/gonvvm/gonvvm/internal/lower/hoist"
)

// Package hoist plans versions of loops that have fewer checks. Each is made by lowering the loop's blocks once more.

// planHoisting runs before the bodies. It takes the functions from Go source, whose checks name their operands.
func (l *lowering) planHoisting() {
	if l.reporter == nil || l.Debug {
		return
	}
	l.plans = map[*llir.Func]hoist.Plan{}
	for _, failure := range l.source.Failures() {
		if _, done := l.plans[failure.Func]; !done && failure.Operands != nil {
			l.plans[failure.Func] = l.planFor(failure.Func)
		}
	}
}

func (l *lowering) planFor(fn *llir.Func) hoist.Plan {
	graph := l.source.Graph(fn)
	if !slices.Contains(graph.MaybeInLoop(), true) {
		return hoist.Plan{}
	}
	checks, users := map[int]bool{}, usesIn([]*llir.Func{fn})
	for _, b := range graph.Order {
		if _, ok := graph.Blocks[b].Term.(*llir.TermCondBr); ok {
			failed := graph.Succs[b][1]
			checks[b] = len(graph.Succs[failed]) == 0 && slices.ContainsFunc(graph.Blocks[failed].Insts, func(inst llir.Instruction) bool { return check.IsFailure(inst) })
		}
	}
	return hoist.Func{
		SSA: l.source.SSA(fn), Kernel: l.source.Kernel(fn), Checks: checks,
		Meets: func(n ll.Node) bool { return involvesOthers(n) || l.reporter.waits[ll.Callee(n)] },
		Users: func(v value.Value) []ll.Node { return users[v] },
	}.Plan()
}

// A guard reads its inputs from variables, since the block that computes one may itself get two versions.

// keepVariables runs at the start of a block, for the phis of the SSA view.
func (f *function) keepVariables() {
	if f.kept == nil {
		return
	}
	ssa := f.source.SSA(f.src)
	for _, phi := range ssa.Phis[f.current] {
		if f.hoisting.Inputs[phi] {
			f.keepInput(phi, f.emit(&llir.InstLoad{ElemType: phi.Typ, Src: f.operand(ssa.VariableOf(phi))}))
		}
	}
}

// keepResults runs at its end.
func (f *function) keepResults() {
	if f.kept == nil {
		return
	}
	for _, inst := range f.graph.Blocks[f.current].Insts {
		if v := ll.Result(inst); f.hoisting.Inputs[v] {
			f.keepInput(v, f.operand(v))
		}
	}
}

func (f *function) keepInput(v, ours value.Value) {
	if f.kept[v] == nil {
		slot := &llir.InstAlloca{ElemType: ll.TypeOf(ours), Align: f.align(ll.TypeOf(ours))}
		ll.Retype(slot)
		f.kept[v], f.hoisted = slot, append(f.hoisted, slot)
	}
	f.emit(&llir.InstStore{Src: ours, Dst: f.kept[v]})
}

// addVersion runs when the body has been lowered as it stands.
func (f *function) addVersion(v *hoist.Version) {
	f.current, f.at = v.Entry, f.graph.Blocks[v.Entry].Term
	g := guard{function: f, version: v, terms: map[*hoist.Term]value.Value{}, early: map[value.Value]value.Value{}}
	var holds value.Value = constant.True
	for _, q := range v.Guard {
		holds = f.binary(ll.And, f.icmp(enum.IPredSLE, g.compute(q.Less), g.compute(q.More)), holds)
	}
	ll.HeadOf(holds).Ident.LocalName, f.named = "guard", true
	entry, header := f.block(), v.Blocks[0]
	checked := f.pieces[header][0]
	for _, b := range v.Blocks {
		f.replaced = append(f.replaced, f.pieces[b]...)
		f.pieces[b] = []*llir.Block{{LocalIdent: llir.LocalIdent{LocalName: f.graph.Blocks[b].LocalName}}}
	}
	entry.Term = &llir.TermCondBr{Cond: holds, TargetTrue: f.pieces[header][0], TargetFalse: checked}
	f.note(entry.Term, f.at)
	f.lowerBlocks(v.Blocks, v.Proved)
}

// guard is the state of computing one.
type guard struct {
	*function
	version *hoist.Version
	terms   map[*hoist.Term]value.Value
	early   map[value.Value]value.Value
}

var termOps = map[hoist.Op]ll.BinaryOp{hoist.Add: ll.Add, hoist.Sub: ll.Sub, hoist.Mul: ll.Mul, hoist.Div: ll.SDiv}

// compute returns the value of t.
func (g *guard) compute(t *hoist.Term) value.Value {
	if t == nil || g.terms[t] != nil {
		return g.terms[t]
	}
	x, y := g.compute(t.X), g.compute(t.Y)
	switch t.Op {
	case hoist.Constant:
		x = ll.Const(types.I64, t.Min)
	case hoist.Leaf:
		x = g.convert(g.ahead(t.Value), types.I64, true)
	case hoist.BlockDim:
		x = g.convert(g.builtin("sreg.ntid."+t.Axis), types.I64, false)
	case hoist.Least:
		x = g.extreme("min", x, y)
	case hoist.Greatest:
		x = g.extreme("max", x, y)
	case hoist.AtLeast, hoist.AtMost, hoist.Given:
	default:
		x = g.binary(termOps[t.Op], x, y)
	}
	g.terms[t] = x
	return x
}

func (g *guard) extreme(name string, x, y value.Value) value.Value {
	if g.avoids(workaround.InvertedExtreme) {
		return g.ptx(name+".s64 $0, $1, $2;", types.I64, x, y)
	}
	return g.builtin("s"+name, x, y)
}

// ahead returns a value that the loop does not change, before the loop.
func (g *guard) ahead(v value.Value) value.Value {
	switch v = g.source.SSA(g.src).Resolve(v); {
	case g.early[v] != nil:
	case g.version.Defines[v]:
		for _, x := range ll.Operands(nil, v) {
			if x := ll.Bare(*x); g.version.Defines[x] {
				g.values.Set(x, g.ahead(x))
			}
		}
		g.instruction(v.(llir.Instruction))
		g.early[v] = g.values.Get(v)
	case g.kept[v] != nil:
		g.early[v] = g.emit(&llir.InstLoad{ElemType: g.kept[v].ElemType, Src: g.kept[v]})
	default:
		g.early[v] = g.operand(v)
	}
	return g.early[v]
}
