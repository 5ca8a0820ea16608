package ir

import (
	"bytes"
	"math"
	"math/big"

	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/types"

	"github.com/gonvvm/gonvvm/internal/check/typecheck"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

func badConstant(f *ll.Diagnostic) Value { return Value{scope: &scope{diag: f, site: caller()}} }

// constantOf checks t and calls build with it. The constant can serve any module.
func constantOf(t Type, build func(types.Type) (constant.Constant, *ll.Diagnostic)) Value {
	lt := t.llir()
	if t.Kind() != FloatKind && t != I32 && t != I64 {
		if f := new(typecheck.Checker).Sized(lt); f != nil {
			return badConstant(f)
		}
	}
	c, f := build(lt)
	if f != nil {
		return badConstant(f)
	}
	return Value{v: c}
}

// Bool returns an I1 constant.
func Bool(x bool) Value { return Value{v: constant.NewBool(x)} }

// Int returns an integer constant, in every lane if t is a vector. It must fit t
// as a signed or as an unsigned number.
func Int(t Type, x int64) Value {
	if t == I64 || t == I32 && x == int64(int32(x)) {
		return Value{v: ll.Const(t.llir(), x)}
	}
	return BigInt(t, big.NewInt(x))
}

// Uint is [Int] for an unsigned number.
func Uint(t Type, x uint64) Value { return BigInt(t, new(big.Int).SetUint64(x)) }

// BigInt is [Int] for a number of any size.
func BigInt(t Type, x *big.Int) Value {
	return constantOf(t, func(t types.Type) (constant.Constant, *ll.Diagnostic) {
		switch {
		case x == nil:
			return nil, misuse("the number is nil").Fix("pass a big.Int")
		case !ll.IsInt(t):
			return nil, ll.Errorf(ll.RuleTypes, "an integer constant cannot have type %s", ll.TypeString(t)).Fix("use Float or Zero")
		case !ll.Fits(x, ll.Bits(ll.Scalar(t))):
			return nil, ll.Errorf(ll.RuleTypes, "%v does not fit in %s", x, ll.TypeString(t)).Fix("use a wider type")
		}
		return ll.BigConst(t, new(big.Int).Set(x)), nil
	})
}

// Float returns the constant of type t nearest to x, ties to even, in every lane
// if t is a vector. A finite x that would round to infinity is refused.
func Float(t Type, x float64) Value {
	return floatOf(t, func(f ll.Format) (uint64, bool) {
		bits := f.Round(x)
		return bits, math.IsInf(x, 0) || !math.IsInf(f.Value(bits), 0)
	}, "%g is too large for %s", x)
}

// FloatBits returns the constant of type t with exactly these bits, NaN payloads included.
func FloatBits(t Type, bits uint64) Value {
	return floatOf(t, func(f ll.Format) (uint64, bool) { return bits, bits>>1 < f.Sign() }, "%#x has too many bits for %s", bits)
}

func floatOf[N float64 | uint64](t Type, encode func(ll.Format) (uint64, bool), complaint string, n N) Value {
	return constantOf(t, func(t types.Type) (constant.Constant, *ll.Diagnostic) {
		if !ll.IsFloat(t) {
			return nil, ll.Errorf(ll.RuleTypes, "a floating-point constant cannot have type %s", ll.TypeString(t)).Fix("use Int or Zero")
		}
		bits, ok := encode(ll.FormatOf(ll.Scalar(t)))
		if !ok {
			return nil, ll.Errorf(ll.RuleTypes, complaint, n, ll.TypeString(t)).Fix("use a wider type")
		}
		return ll.Splat(t, ll.FloatFromBits(ll.Scalar(t), bits)), nil
	})
}

// Zero returns the constant of type t with every bit clear: 0, 0.0, null, or an
// aggregate of them.
func Zero(t Type) Value {
	return constantOf(t, func(t types.Type) (constant.Constant, *ll.Diagnostic) { return ll.Zero(t), nil })
}

// Undef returns a value of type t whose bits do not matter.
func Undef(t Type) Value {
	return constantOf(t, func(t types.Type) (constant.Constant, *ll.Diagnostic) { return constant.NewUndef(t), nil })
}

// Bytes returns an array of I8 with a copy of data. It adds no final zero.
func Bytes(data []byte) Value { return Value{v: constant.NewCharArray(bytes.Clone(data))} }

// Composite returns the constant struct, array or vector with the given members,
// which are constants or addresses of variables and functions. For members that
// are computed, use [Builder.Compose].
func Composite(t Type, members ...Value) Value {
	elems := make([]constant.Constant, len(members))
	var home *scope
	for i, m := range members {
		if m.v == nil && m.scope != nil {
			return m
		}
		c, ok := m.v.(constant.Constant)
		if !ok {
			return badConstant(misuse("member %d of a constant is not a constant", i).Fix("use Builder.Compose"))
		}
		if elems[i] = c; m.scope != nil {
			home = m.scope
		}
	}
	v := constantOf(t, func(t types.Type) (constant.Constant, *ll.Diagnostic) {
		c := ll.Aggregate(t, elems)
		if c == nil {
			return nil, ll.Errorf(ll.RuleTypes, "%s has no members", ll.TypeString(t)).Fix("use a struct, array or vector")
		}
		return c, new(typecheck.Checker).Constant(c)
	})
	if !v.Failed() {
		v.scope = home
	}
	return v
}
