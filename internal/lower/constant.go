package lower

import (
	"math/bits"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/ll"
)

// constant returns c in terms of the new symbols. Leaves are shared with the source.
func (l *lowering) constant(c constant.Constant) constant.Constant {
	switch c := c.(type) {
	case *constant.Int, *constant.Float:
		return c
	case *llir.Global, *llir.Func, *llir.Alias:
		return l.symbols.Get(c)
	case *constant.Poison:
		if l.llvm7() {
			return &constant.Undef{Typ: c.Typ}
		}
	}
	if elems, ok := ll.Elements(c); ok {
		mapped := make([]constant.Constant, len(elems))
		for i, e := range elems {
			mapped[i] = l.constant(e)
		}
		return ll.Aggregate(ll.TypeOf(c), mapped)
	}
	inst := ll.AsInstruction(c)
	if inst == nil {
		return c
	}
	for _, op := range ll.Operands(nil, inst) {
		operand, _ := (*op).(constant.Constant)
		*op = l.constant(operand)
	}
	if mapped := ll.AsExpression(inst); mapped != nil {
		return mapped
	}
	return c // a well-formed initialiser has no others
}

// materialize returns the value of c, with instructions for what is not portable.
func (f *function) materialize(c constant.Constant) value.Value {
	if ll.PortableConstant(c) {
		return f.constant(c)
	}
	if elems, ok := ll.Elements(c); ok {
		return f.build(ll.TypeOf(c), func(i int) value.Value { return f.materialize(elems[i]) })
	}
	inst := ll.AsInstruction(c)
	for _, op := range ll.Operands(nil, inst) {
		*op = f.operand(*op)
	}
	return f.emit(inst)
}

// padded returns the type, of the same layout, in which the back ends write an initialiser
// of type t correctly. They put no padding after a vector of three lanes, and libNVVM up to
// sm_90a none after an i1.
func padded(t types.Type) types.Type {
	if !ll.IsAggregate(t) {
		return t
	}
	done := map[types.Type]types.Type{} // a struct can be nested in others many times
	var replace func(t types.Type) types.Type
	replace = func(t types.Type) types.Type {
		switch lanes := uint(ll.Lanes(t)); {
		case ll.IsBool(t):
			return types.I8
		case bits.OnesCount(lanes) > 1:
			return types.NewVector(1<<bits.Len(lanes), ll.Scalar(t))
		case !ll.IsAggregate(t):
			return t
		case done[t] == nil:
			done[t] = withParts(t, replace)
		}
		return done[t]
	}
	return replace(t)
}

// retyped returns c in the type that padded made of its own.
func retyped(c constant.Constant, t types.Type) constant.Constant {
	if ll.Equal(ll.TypeOf(c), t) {
		return c
	}
	if elems, ok := ll.Elements(c); ok {
		mapped := make([]constant.Constant, ll.Len(t))
		for i := range mapped {
			if i < len(elems) {
				mapped[i] = retyped(elems[i], ll.Member(t, i))
			} else {
				mapped[i] = ll.Zero(ll.Member(t, i))
			}
		}
		return ll.Aggregate(t, mapped)
	}
	if n, _ := ll.IntValue(c); n != 0 {
		return ll.Const(t, 1)
	}
	return ll.Zero(t)
}
