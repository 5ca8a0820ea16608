package typecheck

import (
	"cmp"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// Instruction checks that the operands of an instruction or terminator have the
// types that it needs. The operands themselves must have been checked.
func (c *Checker) Instruction(n any) *ll.Diagnostic {
	if b, ok := ll.AsBinary(n); ok {
		return binary(b)
	}
	if cast, ok := ll.AsCast(n); ok {
		return c.cast(cast.Op, ll.TypeOf(*cast.From), *cast.To)
	}
	switch i := n.(type) {
	case *llir.InstLoad, *llir.InstStore, *llir.InstAtomicRMW, *llir.InstCmpXchg:
		return c.access(n)
	case *llir.InstFence:
		return fence(i)
	case *llir.InstAlloca:
		return c.alloca(i)
	case *llir.InstGetElementPtr:
		return c.gep(i)
	case *llir.InstCall:
		return c.call(i)
	case *llir.InstICmp:
		t := ll.TypeOf(i.X)
		return cmp.Or(want("icmp", t, ll.IsInt(t) || ll.IsPointer(t), "integers or pointers"), same("icmp", i.X, i.Y))
	case *llir.InstFCmp:
		return cmp.Or(floats("fcmp", i.X), same("fcmp", i.X, i.Y))
	case *llir.InstFNeg:
		return floats("fneg", i.X)
	case *llir.InstSelect:
		if t := ll.TypeOf(i.Cond); !ll.Equal(t, ll.Like(ll.TypeOf(i.ValueTrue), types.I1)) && !ll.IsBool(t) {
			return condition(i.Cond)
		}
		return same("select", i.ValueTrue, i.ValueFalse)
	case *llir.InstPhi:
		return c.phi(i)
	case *llir.InstExtractValue:
		return member(i.X, i.Indices, nil)
	case *llir.InstInsertValue:
		return member(i.X, i.Indices, i.Elem)
	case *llir.InstExtractElement:
		return lane(i.X, i.Index, nil)
	case *llir.InstInsertElement:
		return lane(i.X, i.Index, i.Elem)
	case *llir.InstShuffleVector:
		return shuffle(i)
	case *llir.TermCondBr:
		return condition(i.Cond)
	case *llir.TermSwitch:
		return cases(i)
	}
	return nil
}

// Return checks a ret in a function with the given result type.
func Return(ret *llir.TermRet, result types.Type) *ll.Diagnostic {
	var got types.Type = types.Void
	if ret.X != nil {
		got = ll.TypeOf(ret.X)
	}
	if !ll.Equal(got, result) {
		return mismatch("the function returns %s, not %s", str(result), str(got)).Fix("return %s", str(result))
	}
	return nil
}

func want(op string, t types.Type, ok bool, what string) *ll.Diagnostic {
	if ok {
		return nil
	}
	return mismatch("%s needs %s, not %s", op, what, str(t)).Fix("convert the operand, or use the operation for its type")
}

func floats(op string, x value.Value) *ll.Diagnostic {
	t := ll.TypeOf(x)
	return want(op, t, ll.IsFloat(t), "floating-point operands")
}

func same(op string, x, y value.Value) *ll.Diagnostic {
	if tx, ty := ll.TypeOf(x), ll.TypeOf(y); !ll.Equal(tx, ty) {
		return mismatch("the operands of %s differ: %s and %s", op, str(tx), str(ty)).Fix("convert one of them")
	}
	return nil
}

func condition(v value.Value) *ll.Diagnostic {
	if t := ll.TypeOf(v); !ll.IsBool(t) {
		return mismatch("a condition is i1, not %s", str(t)).Fix("compare it with something")
	}
	return nil
}

func binary(b ll.Binary) *ll.Diagnostic {
	switch op, t := b.Op.String(), ll.TypeOf(*b.X); {
	case !ll.Equal(t, ll.TypeOf(*b.Y)):
		return same(op, *b.X, *b.Y)
	case b.Op.OnFloats():
		return want(op, t, ll.IsFloat(t), "floating-point operands")
	default:
		return want(op, t, ll.IsInt(t), "integers")
	}
}

func (c *Checker) phi(phi *llir.InstPhi) *ll.Diagnostic {
	t := ll.TypeOf(phi)
	if f := c.Sized(t); f != nil {
		return f
	}
	for _, inc := range phi.Incs {
		if f := Incoming(t, inc.X); f != nil {
			return f
		}
	}
	return nil
}

// Incoming checks one value of a phi of type t.
func Incoming(t types.Type, v value.Value) *ll.Diagnostic {
	if got := ll.TypeOf(v); !ll.Equal(got, t) {
		return mismatch("a phi of %s is given %s", str(t), str(got)).Fix("convert the value in the block that it comes from")
	}
	return nil
}

func member(aggregate value.Value, indices []uint64, elem value.Value) *ll.Diagnostic {
	t := ll.TypeOf(aggregate)
	m := ll.MemberAt(t, indices)
	if m == nil || len(indices) == 0 {
		return mismatch("%s has no member %v", str(t), indices).Fix("index a struct or array, from 0 to one less than its length")
	}
	return holds(t, m, elem)
}

func holds(container, slot types.Type, elem value.Value) *ll.Diagnostic {
	if elem != nil && !ll.Equal(ll.TypeOf(elem), slot) {
		return mismatch("cannot put %s into %s", str(ll.TypeOf(elem)), str(container)).Fix("convert it to %s", str(slot))
	}
	return nil
}

func lane(vector, index, elem value.Value) *ll.Diagnostic {
	t, it := ll.TypeOf(vector), ll.TypeOf(index)
	if f := cmp.Or(want("a lane access", t, types.IsVector(t), "a vector"), want("a lane index", it, types.IsInt(it), "an integer")); f != nil {
		return f
	}
	if n, ok := ll.IntValue(index); ok && (n < 0 || n >= int64(ll.Lanes(t))) {
		return mismatch("%s has no lane %d", str(t), n).Fix("use 0 to %d", ll.Lanes(t)-1)
	}
	return holds(t, ll.Scalar(t), elem)
}

func shuffle(i *llir.InstShuffleVector) *ll.Diagnostic {
	t, mask := ll.TypeOf(i.X), ll.TypeOf(i.Mask)
	if f := cmp.Or(want("shufflevector", t, types.IsVector(t), "vectors"), same("shufflevector", i.X, i.Y)); f != nil {
		return f
	}
	_, isConstant := i.Mask.(constant.Constant)
	ok := isConstant && types.IsVector(mask) && ll.Equal(ll.Scalar(mask), types.I32)
	lanes, _ := ll.Elements(i.Mask)
	for _, e := range lanes {
		n, isInt := ll.IntValue(e)
		ok = ok && (ll.IsUndef(e) || isInt && n >= 0 && n < 2*int64(ll.Lanes(t)))
	}
	if !ok {
		return mismatch("bad mask for a shuffle of two %s", str(t)).Fix("list constant i32 lanes from 0 to %d", 2*ll.Lanes(t)-1)
	}
	return nil
}

func cases(s *llir.TermSwitch) *ll.Diagnostic {
	t := ll.TypeOf(s.X)
	if f := want("switch", t, types.IsInt(t), "an integer"); f != nil {
		return f
	}
	seen := make(map[string]bool, len(s.Cases))
	for _, c := range s.Cases {
		n, ok := c.X.(*constant.Int)
		if !ok || !ll.Equal(n.Typ, t) {
			return mismatch("a case of a switch on %s is not a constant of that type", str(t)).Fix("use an integer constant")
		}
		key := ll.Wrap(n.X, ll.Bits(t)).String()
		if seen[key] {
			return mismatch("the switch has two cases for %s", key).Fix("remove one")
		}
		seen[key] = true
	}
	return nil
}

func fence(f *llir.InstFence) *ll.Diagnostic {
	if f.Ordering < enum.AtomicOrderingAcquire {
		return mismatch("a relaxed fence orders nothing").Fix("use acquire, release, acq_rel or seq_cst")
	}
	return scope(f.SyncScope)
}
