package hoist

import (
	"math"
	"slices"
	"strings"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/check/typecheck"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// isFixed reports whether the guard can have v: it is the same in each round, it can be had before
// the loop, and if the threads must stay together, it is the same for all of them.
func (g *region) isFixed(v value.Value) bool {
	v = g.Resolve(v)
	fixed, known := g.fixed[v]
	if !known && g.descend() {
		g.fixed[v] = false
		fixed = g.findFixed(v)
		g.fixed[v] = fixed
		g.ascend()
	}
	return fixed
}

func (g *region) findFixed(v value.Value) bool {
	switch v.(type) {
	case *constant.Int, *constant.Null, *constant.ZeroInitializer:
		return true
	case *llir.Param:
		return !g.together || g.Kernel != nil
	}
	n, _ := v.(ll.Node)
	at, ok := g.blockOf[n]
	switch inside := g.version.Defines[v]; {
	case !ok || !inside && !g.tree.Dominates(at, g.header), inside && !isHarmless(n):
		return false
	case !inside && !g.together:
		phi, isPhi := v.(*llir.InstPhi)
		return !isPhi || g.VariableOf(phi) == nil || !g.hasPhis(at) // a variable is read at the very start of the block
	}
	switch n := n.(type) {
	case *llir.InstLoad:
		return ReadsField(n, g.Kernel, g.Users, g.allowsStore)
	case *llir.InstCall:
		if name, _ := register(n); name != "" {
			return name != "tid" || !g.together
		}
		return extreme(n) != 0 && g.isFixed(n.Args[0]) && g.isFixed(n.Args[1])
	}
	op := ll.HeadOf(n).Op
	return (op.IsBinary() || op.IsCast() || op == ll.OpICmp || op == ll.OpSelect || op == ll.OpExtractValue) &&
		!slices.ContainsFunc(ll.Operands(nil, n), func(x *value.Value) bool { return !g.isFixed(*x) })
}

// isHarmless reports whether arithmetic is defined for any operands. Go source masks the count of each shift.
func isHarmless(n ll.Node) bool {
	b, ok := ll.AsBinary(n)
	if ok && slices.Contains([]ll.BinaryOp{ll.SDiv, ll.UDiv, ll.SRem, ll.URem}, b.Op) {
		divisor, _ := ll.IntValue(*b.Y)
		return divisor > 0
	}
	return b.Flags == 0 && !b.Op.OnFloats()
}

// allowsStore reports whether a field stays fixed in spite of a store to its variable.
func (g *region) allowsStore(store *llir.InstStore) bool {
	at := g.blockOf[store]
	_, isField := variableOf(store.Dst).(*llir.InstAlloca)
	return g.step() && !g.has[at] && (!g.together || at == 0 && isField && g.isFixed(store.Src))
}

// registers has the least and the greatest value of each that never changes. All but tid are the same throughout a block.
var registers = map[string][2]int64{
	"tid": {0, 1023}, "ntid": {1, 1024}, "ctaid": {0, math.MaxInt32 - 1}, "nctaid": {1, math.MaxInt32}, "dynamic_smem_size": {0, math.MaxInt32},
}

// register returns the name and the axis of the one that v reads, if any.
func register(v value.Value) (name, axis string) {
	if call, ok := v.(*llir.InstCall); ok {
		full, ok := strings.CutPrefix(ll.RawName(call.Callee), "llvm.nvvm.read.ptx.sreg.")
		if name, axis, _ = strings.Cut(full, "."); ok && registers[name][1] > 0 && axis != "w" {
			return name, axis
		}
	}
	return "", ""
}

// extreme returns the operation of a call of min or max on signed integers, and else 0.
func extreme(call *llir.InstCall) Op {
	if in := typecheck.Entry(call); in != nil {
		return map[string]Op{"llvm.smin": Least, "llvm.smax": Greatest}[in.Name]
	}
	return 0
}

// noteInputs finds what a fixed value needs from before the loop. The operands of the loop's own instructions are at hand.
func (g *region) noteInputs(v value.Value) {
	v = g.Resolve(v)
	n, _ := v.(ll.Node)
	if _, computed := g.blockOf[n]; !computed || g.noted[v] {
		return
	}
	if g.noted[v] = true; !g.version.Defines[v] {
		g.result.Inputs[v] = true
		return
	}
	for _, x := range ll.Operands(nil, n) {
		if g.version.Defines[ll.Bare(*x)] {
			g.noteInputs(*x)
		}
	}
}
