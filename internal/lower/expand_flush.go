package lower

import (
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// flushLibdevice calls libdevice as if it were built to flush subnormals, which the module asks of it
// alone. libNVVM could flush only in all functions or in none.
func (f *function) flushLibdevice(op operation) (value.Value, bool) {
	if !f.flushesLibdevice || !op.IsLibdevice() || !ll.ComputesOnFloats(op.Name) || f.checker.Note(op.Intrinsic).Inline {
		return nil, false
	}
	for i, arg := range op.args {
		op.args[i] = f.flushed(arg)
	}
	result, _ := f.callEntry(op)
	return f.flushed(result), true
}

// flushed returns x, or zero if it is a subnormal float.
func (f *function) flushed(x value.Value) value.Value {
	if x == nil || !ll.Equal(ll.TypeOf(x), types.Float) {
		return x
	}
	return f.builtin("mul.rn.ftz.f", f.hide(x), ll.Float(types.Float, 1))
}
