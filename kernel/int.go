package kernel

import (
	"unsafe"

	"github.com/gonvvm/gonvvm/ir"
)

// Integer lists the Go types that an [Int] can stand for.
type Integer interface {
	int8 | int16 | int32 | int64 | uint8 | uint16 | uint32 | uint64
}

// Int is an integer on the device. Arithmetic wraps around as it does for T in Go.
type Int[T Integer] struct {
	_ [0]func(T) // so that Go can neither convert nor compare it
	val
}

// The integer types.
type (
	// I8 is a signed integer of 8 bits.
	I8 = Int[int8]
	// I16 is a signed integer of 16 bits.
	I16 = Int[int16]
	// I32 is a signed integer of 32 bits.
	I32 = Int[int32]
	// I64 is a signed integer of 64 bits.
	I64 = Int[int64]
	// U8 is an unsigned integer of 8 bits.
	U8 = Int[uint8]
	// U16 is an unsigned integer of 16 bits.
	U16 = Int[uint16]
	// U32 is an unsigned integer of 32 bits.
	U32 = Int[uint32]
	// U64 is an unsigned integer of 64 bits.
	U64 = Int[uint64]
)

func (Int[T]) from(x val) Value { return Int[T]{val: x} }
func (Int[T]) signed() bool     { return ^T(0) < 0 }
func (Int[T]) bits() int        { return 8 * int(unsafe.Sizeof(T(0))) }

//go:noinline
func (x Int[T]) irType() ir.Type { return ir.IntType(x.bits()) }

// bySign returns the first of two things if T is signed, and else the second.
func bySign[T Integer, E any](_ Int[T], ifSigned, ifUnsigned E) E {
	if (Int[T]{}).signed() {
		return ifSigned
	}
	return ifUnsigned
}

// index widens x by its own sign, so that no element beyond 2^31 is lost.
func (x Int[T]) index() val { return x.converted(ir.I64, x.signed()) }

// Add returns x + y.
func (x Int[T]) Add(y Int[T]) Int[T] { return Int[T]{val: x.arith((*ir.Builder).Add, y.val)} }

// Sub returns x - y.
func (x Int[T]) Sub(y Int[T]) Int[T] { return Int[T]{val: x.arith((*ir.Builder).Sub, y.val)} }

// Mul returns x * y.
func (x Int[T]) Mul(y Int[T]) Int[T] { return Int[T]{val: x.arith((*ir.Builder).Mul, y.val)} }

// Div returns x / y, rounded toward zero. It is undefined if y is 0 or the quotient overflows.
func (x Int[T]) Div(y Int[T]) Int[T] {
	return Int[T]{val: x.arith(bySign(x, (*ir.Builder).Div, (*ir.Builder).UDiv), y.val)}
}

// Rem returns x % y. It is undefined where Div is.
func (x Int[T]) Rem(y Int[T]) Int[T] {
	return Int[T]{val: x.binary(bySign(x, (*ir.Builder).Rem, (*ir.Builder).URem), y.val)}
}

// And returns x & y.
func (x Int[T]) And(y Int[T]) Int[T] { return Int[T]{val: x.binary((*ir.Builder).And, y.val)} }

// Or returns x | y.
func (x Int[T]) Or(y Int[T]) Int[T] { return Int[T]{val: x.binary((*ir.Builder).Or, y.val)} }

// Xor returns x ^ y.
func (x Int[T]) Xor(y Int[T]) Int[T] { return Int[T]{val: x.binary((*ir.Builder).Xor, y.val)} }

// Neg returns -x.
func (x Int[T]) Neg() Int[T] { return Int[T]{val: x.unary((*ir.Builder).Neg)} }

// Not returns ^x.
func (x Int[T]) Not() Int[T] { return Int[T]{val: x.unary((*ir.Builder).Not)} }

// Shl returns x << n. As in Go, a shift by the width or more gives 0.
func (x Int[T]) Shl(n Index) Int[T] {
	return Int[T]{val: x.shift(x.irType(), (*ir.Builder).Shl, n, false)}
}

// Shr returns x >> n. As in Go, a shift by the width or more leaves only the sign.
func (x Int[T]) Shr(n Index) Int[T] {
	return Int[T]{val: x.shift(x.irType(), bySign(x, (*ir.Builder).Shr, (*ir.Builder).UShr), n, x.signed())}
}

// Min returns the lesser of x and y.
func (x Int[T]) Min(y Int[T]) Int[T] { return Int[T]{val: x.call(bySign(x, "smin", "umin"), y.val)} }

// Max returns the greater of x and y.
func (x Int[T]) Max(y Int[T]) Int[T] { return Int[T]{val: x.call(bySign(x, "smax", "umax"), y.val)} }

// Abs returns x without its sign. The least signed number stays as it is.
func (x Int[T]) Abs() Int[T] {
	if !x.signed() {
		return x
	}
	return Int[T]{val: x.call("abs", val{v: ir.Bool(false)})}
}

// Eq returns x == y.
func (x Int[T]) Eq(y Int[T]) Bool { return x.compare(ir.Eq, y.val) }

// Ne returns x != y.
func (x Int[T]) Ne(y Int[T]) Bool { return x.compare(ir.Ne, y.val) }

// Lt returns x < y.
func (x Int[T]) Lt(y Int[T]) Bool { return x.compare(bySign(x, ir.Lt, ir.ULt), y.val) }

// Le returns x <= y.
func (x Int[T]) Le(y Int[T]) Bool { return x.compare(bySign(x, ir.Le, ir.ULe), y.val) }

// Gt returns x > y.
func (x Int[T]) Gt(y Int[T]) Bool { return x.compare(bySign(x, ir.Gt, ir.UGt), y.val) }

// Ge returns x >= y.
func (x Int[T]) Ge(y Int[T]) Bool { return x.compare(bySign(x, ir.Ge, ir.UGe), y.val) }

// I32 returns x as an [I32]; see [Convert].
func (x Int[T]) I32() I32 { return I32{val: x.converted(ir.I32, x.signed())} }

// I64 returns x as an [I64]; see [Convert].
func (x Int[T]) I64() I64 { return I64{val: x.converted(ir.I64, x.signed())} }

// U32 returns x as a [U32]; see [Convert].
func (x Int[T]) U32() U32 { return U32{val: x.converted(ir.I32, x.signed())} }

// U64 returns x as a [U64]; see [Convert].
func (x Int[T]) U64() U64 { return U64{val: x.converted(ir.I64, x.signed())} }

// F16 returns x as an [F16]; see [Convert].
func (x Int[T]) F16() F16 { return F16{val: x.converted(ir.F16, x.signed())} }

// BF16 returns x as a [BF16]; see [Convert].
func (x Int[T]) BF16() BF16 { return BF16{val: x.converted(ir.BF16, x.signed())} }

// F32 returns x as an [F32]; see [Convert].
func (x Int[T]) F32() F32 { return F32{val: x.converted(ir.F32, x.signed())} }

// F64 returns x as an [F64]; see [Convert].
func (x Int[T]) F64() F64 { return F64{val: x.converted(ir.F64, x.signed())} }
