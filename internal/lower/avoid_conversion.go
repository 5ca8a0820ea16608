package lower

import (
	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// convertThroughWord converts a float to an integer of fewer than 32 bits by way of an i32.
func (f *function) convertThroughWord(inst llir.Instruction) (value.Value, bool) {
	c, _ := ll.AsCast(inst)
	if ll.Bits(ll.Scalar(*c.To)) >= 32 {
		return nil, false
	}
	return f.convert(f.convert(*c.From, ll.Like(*c.To, types.I32), isSigned(c)), *c.To, false), true
}

// chooseFloat converts an i1 to a float.
func (f *function) chooseFloat(inst llir.Instruction) (value.Value, bool) {
	c, _ := ll.AsCast(inst)
	if !ll.IsBool(ll.Scalar(ll.TypeOf(*c.From))) {
		return nil, false
	}
	one := 1.0
	if isSigned(c) {
		one = -1
	}
	return f.choose(*c.From, ll.Float(*c.To, one), ll.Float(*c.To, 0)), true
}

func isSigned(c ll.Cast) bool { return c.Op == ll.SIToFP || c.Op == ll.FPToSI }
