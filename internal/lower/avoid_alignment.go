package lower

import (
	"slices"
	"strings"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/catalog/workaround"
	"github.com/gonvvm/gonvvm/internal/check/typecheck"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// Unnamed stands for inline PTX and for calls through a pointer, in a list of callees.
const Unnamed = "*"

// hideAlignment returns the result of a call, with a zero added to its pointers that the optimiser cannot see. That would
// keep a variable in memory, so it waits until a first compile has shown which calls are not inlined.
func (f *function) hideAlignment(src *llir.InstCall, result value.Value) value.Value {
	if !holds(ll.TypeOf(src), types.IsPointer) || !f.avoids(workaround.PropagatedAlignment) {
		return result
	}
	name := Unnamed
	if callee, direct := src.Callee.(*llir.Func); direct && typecheck.IsBuiltin(callee) {
		return result
	} else if direct {
		name = f.functions.Get(callee).GlobalName
	}
	if !slices.Contains(f.PointerCallees, name) {
		f.PointerCallees = append(f.PointerCallees, name)
	}
	if !slices.Contains(strings.Fields(f.Hide.Callees), name) {
		return result
	}
	return f.addHiddenZero(result)
}

func (f *function) addHiddenZero(x value.Value) value.Value {
	switch t := ll.TypeOf(x); {
	case types.IsPointer(t):
		return f.offset(ll.Pointee(t), x, f.hide(ll.Const(types.I64, 0)))
	case holds(t, types.IsPointer):
		return f.build(t, func(i int) value.Value { return f.addHiddenZero(f.member(x, i)) })
	}
	return x
}
