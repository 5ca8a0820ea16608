package lower

import (
	"math/bits"
	"strings"

	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// These rewrites spell out integer intrinsics at the widths where a back end gets them wrong.

func (f *function) countOneBit(op operation) (value.Value, bool) {
	switch {
	case !ll.IsBool(op.result):
	case op.Name == "llvm.ctpop":
		return op.args[0], true
	case op.Name == "llvm.ctlz" || op.Name == "llvm.cttz":
		return f.immediate(ll.Xor, op.args[0], -1), true
	}
	return nil, false
}

func (f *function) narrowOverflow(op operation) (value.Value, bool) {
	if !strings.HasSuffix(op.Name, ".with.overflow") || ll.Bits(ll.TypeOf(op.args[0])) >= 8 {
		return nil, false
	}
	return f.withOverflow(op), true
}

func (f *function) funnelShift(op operation) (value.Value, bool) {
	if !strings.HasPrefix(op.Name, "llvm.fsh") || bits.OnesCount(uint(ll.Bits(op.result))) == 1 && (!f.llvm7() || !tooWide(op.result)) {
		return nil, false
	}
	high, low, count := op.args[0], op.args[1], op.args[2]
	width := int64(ll.Bits(ll.TypeOf(high)))
	n := f.immediate(ll.URem, count, width)
	rest := f.binary(ll.Sub, like(n, width-1), n) // and one more, so that no shift is by the width
	if op.Name == "llvm.fshl" {
		return f.binary(ll.Or, f.binary(ll.Shl, high, n), f.binary(ll.LShr, f.immediate(ll.LShr, low, 1), rest)), true
	}
	return f.binary(ll.Or, f.binary(ll.Shl, f.immediate(ll.Shl, high, 1), rest), f.binary(ll.LShr, low, n)), true
}

func (f *function) swapOddBytes(op operation) (value.Value, bool) {
	if op.Name != "llvm.bswap" || !ll.HasOddLayout(op.result) {
		return nil, false
	}
	x, t := op.args[0], op.result
	whole := ll.Int(ll.RoundUp(ll.Bits(t), 64))
	x = f.convert(x, whole, false)
	var swapped value.Value = ll.Const(whole, 0)
	for low := 0; low < ll.Bits(t); low += 64 {
		word := f.builtin("bswap", f.hide(f.convert(f.immediate(ll.LShr, x, int64(low)), types.I64, false)))
		swapped = f.binary(ll.Or, swapped, f.immediate(ll.Shl, f.convert(word, whole, false), int64(ll.Bits(whole)-64-low)))
	}
	return f.convert(f.immediate(ll.LShr, swapped, int64(ll.Bits(whole)-ll.Bits(t))), t, false), true
}
