package lower

import (
	"fmt"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/catalog/workaround"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
	"github.com/gonvvm/gonvvm/internal/lower/hoist"
)

// guard is the state of computing one, ahead of the blocks that define some values.
type guard struct {
	*function
	defines map[value.Value]bool
	terms   map[*hoist.Term]value.Value
	copies  map[value.Value]value.Value
}

func (f *function) newGuard(defines map[value.Value]bool) *guard {
	return &guard{f, defines, map[*hoist.Term]value.Value{}, map[value.Value]value.Value{}}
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
		x = g.extreme("smin", x, y)
	case hoist.Greatest:
		x = g.extreme("smax", x, y)
	case hoist.AtLeast, hoist.AtMost, hoist.Given:
	default:
		x = g.binary(termOps[t.Op], x, y)
	}
	g.terms[t] = x
	return x
}

// extreme takes the name of an intrinsic such as smin.
func (g *guard) extreme(name string, x, y value.Value) value.Value {
	if g.avoids(workaround.InvertedExtreme) {
		return g.ptx(fmt.Sprintf("%s.%c%d $0, $1, $2;", name[1:], name[0], ll.Bits(ll.TypeOf(x))), ll.TypeOf(x), x, y)
	}
	return g.builtin(name, x, y)
}

// all returns whether all conditions hold. Of the 32-bit indices into one slice it compares only the greatest, as unsigned.
func (g *guard) all(conds []value.Value) value.Value {
	var holds value.Value = constant.True
	var lengths []value.Value
	greatest := map[value.Value]value.Value{}
	for _, cond := range conds {
		index, length := narrowIndex(cond)
		if index == nil {
			holds = g.binary(ll.And, g.early(cond), holds)
			continue
		}
		if index, length = g.early(index), g.early(length); greatest[length] != nil {
			index = g.extreme("umax", greatest[length], index)
		} else {
			lengths = append(lengths, length)
		}
		greatest[length] = index
	}
	for _, length := range lengths {
		holds = g.binary(ll.And, g.icmp(enum.IPredULT, g.convert(greatest[length], types.I64, true), length), holds)
	}
	return holds
}

// early returns an operand of the blocks, or of what leads to them.
func (g *guard) early(v value.Value) value.Value {
	if g.defines[v] {
		return g.ahead(v)
	}
	return g.operand(v)
}

// narrowIndex returns the operands of a check of an int32 against a length, or nil. The optimisers can often prove one against a constant.
func narrowIndex(cond value.Value) (index, length value.Value) {
	if test, ok := cond.(*llir.InstICmp); ok && test.Pred == enum.IPredULT && !isLiteral(test.Y) {
		if wide, ok := test.X.(*llir.InstSExt); ok && ll.Bits(ll.TypeOf(wide.From)) == 32 {
			return wide.From, test.Y
		}
	}
	return nil, nil
}

// ahead returns a value that the blocks do not change, before them.
func (g *guard) ahead(v value.Value) value.Value {
	switch v = g.source.SSA(g.src).Resolve(v); {
	case g.copies[v] != nil:
	case g.defines[v]:
		for _, x := range ll.Operands(nil, v) {
			if x := ll.Bare(*x); g.defines[x] {
				g.values.Set(x, g.ahead(x))
			}
		}
		g.instruction(v.(llir.Instruction))
		g.copies[v] = g.values.Get(v)
	case g.kept[v] != nil:
		g.copies[v] = g.emit(&llir.InstLoad{ElemType: g.kept[v].ElemType, Src: g.kept[v]})
	default:
		g.copies[v] = g.operand(v)
	}
	return g.copies[v]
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
