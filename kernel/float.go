package kernel

import (
	"unsafe"

	"github.com/gonvvm/gonvvm/ir"
)

// Float is a floating-point number on the device. Arithmetic and Sqrt round as
// IEEE 754 says, and nothing is fused but FMA, unless the compile is told
// otherwise. The transcendental functions are libdevice's.
type Float[T float32 | float64] struct {
	_ [0]func(T) // so that Go can neither convert nor compare it
	val
}

// The floating-point types.
type (
	// F32 is a float32.
	F32 = Float[float32]
	// F64 is a float64.
	F64 = Float[float64]
)

func (Float[T]) from(x val) Value { return Float[T]{val: x} }
func (Float[T]) signed() bool     { return true }

func (Float[T]) irType() ir.Type {
	if unsafe.Sizeof(T(0)) == 4 {
		return ir.F32
	}
	return ir.F64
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

// Pow returns x to the power y.
func (x Float[T]) Pow(y Float[T]) Float[T] { return Float[T]{val: x.call("pow", y.val)} }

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

// Exp returns e to the power x.
func (x Float[T]) Exp() Float[T] { return Float[T]{val: x.call("exp")} }

// Exp2 returns 2 to the power x.
func (x Float[T]) Exp2() Float[T] { return Float[T]{val: x.call("exp2")} }

// Log returns the natural logarithm of x.
func (x Float[T]) Log() Float[T] { return Float[T]{val: x.call("log")} }

// Log2 returns the binary logarithm of x.
func (x Float[T]) Log2() Float[T] { return Float[T]{val: x.call("log2")} }

// Sin returns the sine of x radians.
func (x Float[T]) Sin() Float[T] { return Float[T]{val: x.call("sin")} }

// Cos returns the cosine of x radians.
func (x Float[T]) Cos() Float[T] { return Float[T]{val: x.call("cos")} }

// Tanh returns the hyperbolic tangent of x.
func (x Float[T]) Tanh() Float[T] { return Float[T]{val: x.call("tanh")} }

// IsNaN returns whether x is a NaN.
func (x Float[T]) IsNaN() Bool { return x.compare(ir.Unordered, x.val) }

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
func (x Float[T]) I32() I32 { return Convert[I32](x) }

// I64 returns x as an [I64]; see [Convert].
func (x Float[T]) I64() I64 { return Convert[I64](x) }

// U32 returns x as a [U32]; see [Convert].
func (x Float[T]) U32() U32 { return Convert[U32](x) }

// U64 returns x as a [U64]; see [Convert].
func (x Float[T]) U64() U64 { return Convert[U64](x) }

// F32 returns x as an [F32]; see [Convert].
func (x Float[T]) F32() F32 { return Convert[F32](x) }

// F64 returns x as an [F64]; see [Convert].
func (x Float[T]) F64() F64 { return Convert[F64](x) }
