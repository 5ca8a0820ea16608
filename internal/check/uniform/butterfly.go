package uniform

import (
	"strings"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/catalog"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// butterfly returns what is known of n if it is a step of an all-reduce: an operation
// that commutes, on a value and on that of the lane across.
func (f *function) butterfly(n ll.Node) (result fact, ok bool) {
	x, y := f.commuting(n)
	if x == nil {
		return result, false
	}
	for _, pair := range [][2]value.Value{{x, y}, {y, x}} {
		shuffle, isCall := f.uncast(pair[1]).(*llir.InstCall)
		if !isCall || f.Invalid[shuffle] || !strings.HasPrefix(ll.RawName(shuffle.Callee), "llvm.nvvm.shfl.sync.bfly.") || f.uncast(shuffle.Args[1]) != f.uncast(pair[0]) {
			continue
		}
		own, across := f.of(pair[0]), f.of(shuffle.Args[2])
		result = mixed(own)
		if result.agreed = own.agreed; across.constant && across.value&(across.value-1) == 0 {
			result.agreed |= uint8(across.value)
		}
		if result.agreed == target.WarpSize-1 {
			return fact{}, true
		}
		return result, true
	}
	return result, false
}

// commuting returns the two operands of n, or nil unless they can change places.
func (f *function) commuting(n ll.Node) (x, y value.Value) {
	if b, ok := ll.AsBinary(n); ok {
		switch b.Op {
		case ll.Add, ll.FAdd, ll.Mul, ll.FMul, ll.And, ll.Or, ll.Xor:
			return *b.X, *b.Y
		default:
		}
	}
	if call, ok := n.(*llir.InstCall); ok && len(call.Args) == 2 {
		if in := f.entry(call); in != nil && catalog.Match("*min* *max*", in.Name) {
			return call.Args[0], call.Args[1]
		}
	}
	return nil, nil
}

func (f *function) uncast(v value.Value) value.Value {
	for {
		cast, ok := f.Resolve(v).(*llir.InstBitCast)
		if !ok {
			return f.Resolve(v)
		}
		v = cast.From
	}
}
