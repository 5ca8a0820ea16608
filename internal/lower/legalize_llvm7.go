package lower

import (
	"math"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// forLLVM7 replaces fneg and freeze, which came after LLVM 7.
func (f *function) forLLVM7(inst llir.Instruction) (value.Value, bool) {
	if !f.llvm7() {
		return nil, false
	}
	if i, ok := inst.(*llir.InstFNeg); ok {
		return f.add(ll.NewBinary(ll.FSub, ll.Float(ll.TypeOf(i.X), math.Copysign(0, -1)), i.X, ll.MathFlags(i.FastMathFlags))), true
	}
	return f.freeze(inst.(*llir.InstFreeze).X), true
}
