package typecheck

import (
	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// Constant checks a constant and those inside it.
func (c *Checker) Constant(v value.Value) *ll.Diagnostic { return c.constant(v, 0) }

func (c *Checker) constant(v value.Value, depth int) *ll.Diagnostic {
	if depth <= MaxDepth && isPlainNumber(v) {
		return nil
	}
	if ll.IsNil(v) {
		return mismatch("a constant is missing").Fix("set every operand of the llir value")
	}
	if depth > MaxDepth {
		return tooDeep()
	}
	if inst := ll.AsInstruction(v); inst != nil {
		for _, op := range ll.Operands(nil, inst) {
			if f := c.constant(*op, depth+1); f != nil {
				return f
			}
		}
		return c.Instruction(inst)
	}
	switch v.(type) {
	case *llir.Global, *llir.Func, *llir.Alias:
		return nil
	case *constant.BlockAddress, *constant.DSOLocalEquivalent, *constant.NoCFI, *constant.NoneToken, *llir.IFunc:
		return ll.Errorf(ll.RuleUnsupported, "NVVM IR has no constant like %s", v.Ident()).Fix("use a switch or a direct call")
	}
	t := ll.TypeOf(v)
	if f := c.Sized(t); f != nil {
		return f
	}
	switch v := v.(type) {
	case *constant.Int:
		if !ll.Fits(v.X, ll.Bits(t)) {
			return mismatch("%v does not fit in %s", v.X, str(t)).Fix("use a wider type")
		}
	case *constant.CharArray:
		if !ll.Equal(t, types.NewArray(uint64(len(v.X)), types.I8)) {
			return mismatch("a string of %d bytes is not a %s", len(v.X), str(t)).Fix("make its type [%d x i8]", len(v.X))
		}
	}
	return c.elements(v, t, depth)
}

func (c *Checker) elements(v value.Value, t types.Type, depth int) *ll.Diagnostic {
	elems, ok := ll.Elements(v)
	if ok && len(elems) != ll.Len(t) {
		return mismatch("%s has %d elements, but the constant lists %d", str(t), ll.Len(t), len(elems)).Fix("list every element")
	}
	for i, e := range elems {
		if f := c.constant(e, depth+1); f != nil {
			return f
		}
		if got, want := ll.TypeOf(e), ll.Member(t, i); !ll.Equal(got, want) {
			return mismatch("element %d of a %s is %s", i, str(t), str(got)).Fix("make it %s", str(want))
		}
	}
	return nil
}

// isPlainNumber reports whether v is a valid number of one of the usual types.
func isPlainNumber(v value.Value) bool {
	switch v := v.(type) {
	case *constant.Int:
		return v != nil && isPlainScalar(v.Typ) && ll.Fits(v.X, int(v.Typ.BitSize))
	case *constant.Float:
		return v != nil && isPlainScalar(v.Typ)
	}
	return false
}
