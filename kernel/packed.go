package kernel

import (
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/minifloat"
)

// Floating16 lists the Go types of the 16-bit floats.
type Floating16 interface {
	minifloat.Float16 | minifloat.BFloat16
}

// Packed is two 16-bit floats in one register. Each operation works on both at once,
// as that of [Float] does on one. In memory the low one comes first.
type Packed[T Floating16] struct {
	_ [0]func(T) // so that Go can neither convert nor compare it
	val
}

// The packed types.
type (
	// F16x2 is two [F16].
	F16x2 = Packed[minifloat.Float16]
	// BF16x2 is two [BF16].
	BF16x2 = Packed[minifloat.BFloat16]
)

func (Packed[T]) from(x val) Value { return Packed[T]{val: x} }
func (Packed[T]) irType() ir.Type  { return ir.Vector(2, Float[T]{}.irType()) }

// Pack returns low and high in one register.
func Pack[T Floating16](low, high Float[T]) Packed[T] {
	return Bitcast[Packed[T]](Vec2[Float[T]]{X: low, Y: high})
}

// PackF32 rounds two numbers to nearest and packs them, from sm_80 in one instruction.
func PackF32[P interface {
	Value
	F16x2 | BF16x2
}](low, high F32) P {
	return decode[P](apply(func(b *ir.Builder) ir.Value {
		return b.Convert(b.Compose(ir.Vector(2, ir.F32), low.v, high.v), TypeOf[P]())
	}, low.val, high.val))
}

// Low returns the first of the two.
func (x Packed[T]) Low() Float[T] { return Float[T]{val: x.member(0)} }

// High returns the second of the two.
func (x Packed[T]) High() Float[T] { return Float[T]{val: x.member(1)} }

// Add returns x + y.
func (x Packed[T]) Add(y Packed[T]) Packed[T] {
	return Packed[T]{val: x.arith((*ir.Builder).Add, y.val)}
}

// Sub returns x - y.
func (x Packed[T]) Sub(y Packed[T]) Packed[T] {
	return Packed[T]{val: x.arith((*ir.Builder).Sub, y.val)}
}

// Mul returns x * y.
func (x Packed[T]) Mul(y Packed[T]) Packed[T] {
	return Packed[T]{val: x.arith((*ir.Builder).Mul, y.val)}
}

// Div returns x / y. It has no instruction of its own.
func (x Packed[T]) Div(y Packed[T]) Packed[T] {
	return Packed[T]{val: x.arith((*ir.Builder).Div, y.val)}
}

// FMA returns x*y + z, rounded once.
func (x Packed[T]) FMA(y, z Packed[T]) Packed[T] { return Packed[T]{val: x.call("fma", y.val, z.val)} }

// Neg returns -x.
func (x Packed[T]) Neg() Packed[T] { return Packed[T]{val: x.unary((*ir.Builder).Neg)} }

// Abs returns x without its signs.
func (x Packed[T]) Abs() Packed[T] { return Packed[T]{val: x.call("fabs")} }

// Min returns the lesser of x and y; if one is a NaN, the other.
func (x Packed[T]) Min(y Packed[T]) Packed[T] { return Packed[T]{val: x.call("minnum", y.val)} }

// Max returns the greater of x and y; if one is a NaN, the other.
func (x Packed[T]) Max(y Packed[T]) Packed[T] { return Packed[T]{val: x.call("maxnum", y.val)} }
