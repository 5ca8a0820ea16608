package kernel

import (
	"fmt"

	"github.com/gonvvm/gonvvm/internal/check/friend"
	"github.com/gonvvm/gonvvm/ir"
)

// The Go compiler compiles every method of every Int, Float and Ptr anew in each package that uses
// them, four times over. So those methods only pass their operands to the helpers here, which are
// not generic and are never inlined. That halves the time to compile a user's package.

// apply builds an operation with the first builder among its operands. If none
// has one, the result holds nothing either and is reported where it is used.
//
//go:noinline
func apply(operation func(b *ir.Builder) ir.Value, operands ...val) val {
	for _, x := range operands {
		if x.b != nil {
			return val{x.b, operation(x.b)}
		}
	}
	return val{}
}

// act is apply for an operation that matters even if its result is not used.
//
//go:noinline
func act(operation func(b *ir.Builder) ir.Value, operands ...val) val {
	result := apply(operation, operands...)
	if result.b == nil {
		friend.Unset()
	}
	return result
}

type arithOp = func(b *ir.Builder, x, y ir.Value, flags ...ir.Flag) ir.Value

//go:noinline
func (x val) arith(op arithOp, y val) val {
	return apply(func(b *ir.Builder) ir.Value { return op(b, x.v, y.v) }, x, y)
}

//go:noinline
func (x val) binary(op func(b *ir.Builder, x, y ir.Value) ir.Value, y val) val {
	return apply(func(b *ir.Builder) ir.Value { return op(b, x.v, y.v) }, x, y)
}

//go:noinline
func (x val) unary(op func(b *ir.Builder, x ir.Value) ir.Value) val {
	return apply(func(b *ir.Builder) ir.Value { return op(b, x.v) }, x)
}

//go:noinline
func (x val) compare(p ir.Predicate, y val) Bool {
	return Bool{val: apply(func(b *ir.Builder) ir.Value { return b.Compare(p, x.v, y.v) }, x, y)}
}

//go:noinline
func (x val) bitcast(t ir.Type) val {
	return apply(func(b *ir.Builder) ir.Value { return b.Bitcast(x.v, t) }, x)
}

//go:noinline
func (x val) member(i int) val {
	return apply(func(b *ir.Builder) ir.Value { return b.Extract(x.v, i) }, x)
}

// call calls an intrinsic with x as its first operand.
//
//go:noinline
func (x val) call(name string, more ...val) val {
	operands := append([]val{x}, more...)
	return apply(func(b *ir.Builder) ir.Value {
		args := make([]ir.Value, len(operands))
		for i, operand := range operands {
			args[i] = operand.v
		}
		return b.Intrinsic(name, args...)
	}, operands...)
}

// converted returns x as a number of type t. signed is the sign of the integer among the two types.
//
//go:noinline
func (x val) converted(t ir.Type, signed bool) val {
	return apply(func(b *ir.Builder) ir.Value { return convert(b, x.v, t, signed) }, x)
}

// libdevice calls the version of a function for t, or for float if t is narrower.
//
//go:noinline
func (x val) libdevice(t ir.Type, name string, more ...val) val {
	wide := atLeast32(t)
	if wide == ir.F32 {
		name += "f"
	}
	for i, y := range more {
		more[i] = y.converted(wide, true)
	}
	return x.converted(wide, true).call("__nv_"+name, more...).converted(t, true)
}

// shift takes a negative count that is not constant as a large one.
//
//go:noinline
func (x val) shift(t ir.Type, op arithOp, n Index, keepsSign bool) val {
	count, last := indexOf(n), int64(t.Bits()-1)
	return apply(func(b *ir.Builder) ir.Value {
		switch c, constant := count.v.Int(); {
		case constant && c < 0:
			return fail(b, fmt.Sprintf("a shift by %d is negative", c), "shift the other way")
		case constant && (c <= last || keepsSign):
			return op(b, x.v, ir.Int(t, min(c, last)))
		}
		within, narrow := b.Compare(ir.ULe, count.v, ir.Int(ir.I64, last)), b.Convert(count.v, t)
		if keepsSign {
			return op(b, x.v, b.Select(within, narrow, ir.Int(t, last)))
		}
		return b.Select(within, op(b, x.v, b.And(narrow, ir.Int(t, last))), ir.Zero(t))
	}, x, count)
}
