package gpu

import "github.com/gonvvm/gonvvm/minifloat"

// Floating16 is a 16-bit float.
type Floating16 interface {
	F16 | BF16
	Float32() float32
}

// Packed is the bits of two 16-bit floats, with the low one first in memory. Each method
// works on both at once. As for [F16], Go's operators are refused on the device.
type Packed[T Floating16] uint32

// The packed types.
type (
	// F16x2 is two [F16].
	F16x2 = Packed[F16]
	// BF16x2 is two [BF16].
	BF16x2 = Packed[BF16]
)

// Pack returns low and high in one register.
func Pack[T Floating16](low, high T) Packed[T] {
	return Packed[T](uint32(uint16(low)) | uint32(uint16(high))<<16)
}

// Low returns the first of the two.
func (x Packed[T]) Low() T { return T(uint16(uint32(x))) }

// High returns the second of the two.
func (x Packed[T]) High() T { return T(uint16(uint32(x) >> 16)) }

const signs = 0x8000_8000

// Neg returns -x.
func (x Packed[T]) Neg() Packed[T] { return Packed[T](uint32(x) ^ signs) }

// Abs returns x without its signs.
func (x Packed[T]) Abs() Packed[T] { return Packed[T](uint32(x) &^ signs) }

// The rest are primitives, or are for the host.

// PackF32 rounds two numbers to nearest and packs them, from sm_80 in one instruction.
func PackF32[P F16x2 | BF16x2](low, high float32) P {
	if _, ok := any(P(0)).(F16x2); ok {
		return P(Pack(ToF16(low), ToF16(high)))
	}
	return P(Pack(ToBF16(low), ToBF16(high)))
}

// Add returns x + y.
func (x Packed[T]) Add(y Packed[T]) Packed[T] {
	return x.each(y, func(x, y float32) float32 { return x + y })
}

// Sub returns x - y.
func (x Packed[T]) Sub(y Packed[T]) Packed[T] {
	return x.each(y, func(x, y float32) float32 { return x - y })
}

// Mul returns x * y.
func (x Packed[T]) Mul(y Packed[T]) Packed[T] {
	return x.each(y, func(x, y float32) float32 { return x * y })
}

// Div returns x / y. It has no instruction of its own.
func (x Packed[T]) Div(y Packed[T]) Packed[T] {
	return x.each(y, func(x, y float32) float32 { return x / y })
}

// Min returns the lesser of x and y; if one is a NaN, the other.
func (x Packed[T]) Min(y Packed[T]) Packed[T] {
	return x.each(y, func(x, y float32) float32 { return pick(x, y, 1) })
}

// Max returns the greater of x and y; if one is a NaN, the other.
func (x Packed[T]) Max(y Packed[T]) Packed[T] {
	return x.each(y, func(x, y float32) float32 { return pick(x, y, -1) })
}

// FMA returns x*y + z, rounded once.
func (x Packed[T]) FMA(y, z Packed[T]) Packed[T] {
	fma := func(x, y, z T) T { return nearest[T](oddFMA(x.Float32(), y.Float32(), z.Float32())) }
	return Pack(fma(x.Low(), y.Low(), z.Low()), fma(x.High(), y.High(), z.High()))
}

func (x Packed[T]) each(y Packed[T], op func(x, y float32) float32) Packed[T] {
	lane := func(x, y T) T { return nearest[T](float64(op(x.Float32(), y.Float32()))) }
	return Pack(lane(x.Low(), y.Low()), lane(x.High(), y.High()))
}

func nearest[T Floating16](x float64) T {
	if _, ok := any(T(0)).(F16); ok {
		return T(minifloat.From[minifloat.Float16](x))
	}
	return T(minifloat.From[minifloat.BFloat16](x))
}
