package lower

import (
	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// exactRemainder calls libdevice, since the back ends' own frem is inexact.
func (f *function) exactRemainder(inst llir.Instruction) (value.Value, bool) {
	if result, ok := f.splitLanes(inst); ok {
		return result, true
	}
	b, _ := ll.AsBinary(inst)
	if ll.Bits(ll.TypeOf(*b.X)) == 16 {
		return f.inFloat(b), true
	}
	return f.libdevice("__nv_fmod", *b.X, *b.Y), true
}
