package lower

import (
	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/llvm/ll"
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
	f.mapOperands(inst)
	return f.emit(inst)
}
