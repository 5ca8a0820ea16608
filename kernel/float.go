package kernel

import (
	"math"

	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/minifloat"
)

// Floating lists the Go types that a [Float] can stand for.
type Floating interface {
	minifloat.Float16 | minifloat.BFloat16 | float32 | float64
}

// Float is a floating-point number on the device. Arithmetic and Sqrt round as
// IEEE 754 says, and nothing is fused but FMA, unless the compile is told
// otherwise. The transcendental functions are libdevice's.
type Float[T Floating] struct {
	_ [0]func(T) // so that Go can neither convert nor compare it
	val
}

// The floating-point types.
type (
	// F16 is a half, with 11 bits of precision. [F16x2] computes on two at once.
	F16 = Float[minifloat.Float16]
	// BF16 is a bfloat16, with 8 bits of precision and the range of a float32.
	BF16 = Float[minifloat.BFloat16]
	// F32 is a float32.
	F32 = Float[float32]
	// F64 is a float64.
	F64 = Float[float64]
)

func (Float[T]) from(x val) Value { return Float[T]{val: x} }
func (Float[T]) signed() bool     { return true }

//go:noinline
func (Float[T]) irType() ir.Type {
	switch any(T(0)).(type) {
	case minifloat.Float16:
		return ir.F16
	case minifloat.BFloat16:
		return ir.BF16
	case float32:
		return ir.F32
	}
	return ir.F64
}

// suffixOf returns a float type as the names of intrinsics spell it.
//
//go:noinline
func suffixOf(t ir.Type) string {
	return map[ir.Type]string{ir.F16: "f16", ir.BF16: "bf16", ir.F32: "f32", ir.F64: "f64"}[t]
}

// Add returns x + y.
func (x Float[T]) Add(y Float[T]) Float[T] { return Float[T]{val: x.arith((*ir.Builder).Add, y.val)} }

// Sub returns x - y.
func (x Float[T]) Sub(y Float[T]) Float[T] { return Float[T]{val: x.arith((*ir.Builder).Sub, y.val)} }

// Mul returns x * y.
func (x Float[T]) Mul(y Float[T]) Float[T] { return Float[T]{val: x.arith((*ir.Builder).Mul, y.val)} }

// Div returns x / y.
func (x Float[T]) Div(y Float[T]) Float[T] { return Float[T]{val: x.arith((*ir.Builder).Div, y.val)} }

// Rem returns the exact remainder of x / y, like math.Mod.
func (x Float[T]) Rem(y Float[T]) Float[T] { return Float[T]{val: x.binary((*ir.Builder).Rem, y.val)} }

// Neg returns -x.
func (x Float[T]) Neg() Float[T] { return Float[T]{val: x.unary((*ir.Builder).Neg)} }

// FMA returns x*y + z, rounded once.
func (x Float[T]) FMA(y, z Float[T]) Float[T] { return Float[T]{val: x.call("fma", y.val, z.val)} }

// Min returns the lesser of x and y; if one is a NaN, the other.
func (x Float[T]) Min(y Float[T]) Float[T] { return Float[T]{val: x.call("minnum", y.val)} }

// Max returns the greater of x and y; if one is a NaN, the other.
func (x Float[T]) Max(y Float[T]) Float[T] { return Float[T]{val: x.call("maxnum", y.val)} }

// Copysign returns x with the sign of y.
func (x Float[T]) Copysign(y Float[T]) Float[T] { return Float[T]{val: x.call("copysign", y.val)} }

// Abs returns x without its sign.
func (x Float[T]) Abs() Float[T] { return Float[T]{val: x.call("fabs")} }

// Sqrt returns the square root of x.
func (x Float[T]) Sqrt() Float[T] { return Float[T]{val: x.call("sqrt")} }

// Floor returns x rounded down.
func (x Float[T]) Floor() Float[T] { return Float[T]{val: x.call("floor")} }

// Ceil returns x rounded up.
func (x Float[T]) Ceil() Float[T] { return Float[T]{val: x.call("ceil")} }

// Trunc returns x rounded toward zero.
func (x Float[T]) Trunc() Float[T] { return Float[T]{val: x.call("trunc")} }

// Round returns the nearest whole number, ties away from zero.
func (x Float[T]) Round() Float[T] { return Float[T]{val: x.call("round")} }

// RoundToEven returns the nearest whole number, ties to even.
func (x Float[T]) RoundToEven() Float[T] { return Float[T]{val: x.call("rint")} }

// IsNaN returns whether x is a NaN.
func (x Float[T]) IsNaN() Bool { return x.compare(ir.Unordered, x.val) }

// IsInf returns whether x is an infinity of either sign.
func (x Float[T]) IsInf() Bool {
	return x.Abs().compare(ir.Eq, val{v: ir.Float(x.irType(), math.Inf(1))})
}

// Signbit returns whether x has a minus sign, as -0 does.
func (x Float[T]) Signbit() Bool {
	bits := ir.IntType(x.irType().Bits())
	return x.bitcast(bits).compare(ir.Lt, val{v: ir.Zero(bits)})
}

// Eq returns x == y.
func (x Float[T]) Eq(y Float[T]) Bool { return x.compare(ir.Eq, y.val) }

// Ne returns x != y.
func (x Float[T]) Ne(y Float[T]) Bool { return x.compare(ir.Ne, y.val) }

// Lt returns x < y.
func (x Float[T]) Lt(y Float[T]) Bool { return x.compare(ir.Lt, y.val) }

// Le returns x <= y.
func (x Float[T]) Le(y Float[T]) Bool { return x.compare(ir.Le, y.val) }

// Gt returns x > y.
func (x Float[T]) Gt(y Float[T]) Bool { return x.compare(ir.Gt, y.val) }

// Ge returns x >= y.
func (x Float[T]) Ge(y Float[T]) Bool { return x.compare(ir.Ge, y.val) }

// I32 returns x as an [I32]; see [Convert].
func (x Float[T]) I32() I32 { return I32{val: x.converted(ir.I32, true)} }

// I64 returns x as an [I64]; see [Convert].
func (x Float[T]) I64() I64 { return I64{val: x.converted(ir.I64, true)} }

// U32 returns x as a [U32]; see [Convert].
func (x Float[T]) U32() U32 { return U32{val: x.converted(ir.I32, false)} }

// U64 returns x as a [U64]; see [Convert].
func (x Float[T]) U64() U64 { return U64{val: x.converted(ir.I64, false)} }

// F16 returns x as an [F16]; see [Convert].
func (x Float[T]) F16() F16 { return F16{val: x.converted(ir.F16, true)} }

// BF16 returns x as a [BF16]; see [Convert].
func (x Float[T]) BF16() BF16 { return BF16{val: x.converted(ir.BF16, true)} }

// F32 returns x as an [F32]; see [Convert].
func (x Float[T]) F32() F32 { return F32{val: x.converted(ir.F32, true)} }

// F64 returns x as an [F64]; see [Convert].
func (x Float[T]) F64() F64 { return F64{val: x.converted(ir.F64, true)} }

func (x Float[T]) suffix() string { return suffixOf(x.irType()) }
