package gpu

import (
	"math"

	"github.com/gonvvm/gonvvm/minifloat"
)

// The types here are for storage and for the tensor cores.

type (
	// E4M3 is the bits of a float with 4 bits of precision and a range of 448. As for [F16],
	// Go's operators are refused on the device. Its conversions need sm_89.
	E4M3 uint8
	// E5M2 is like [E4M3], with 3 bits of precision and a range of 57344.
	E5M2 uint8
	// Float8 is a float of 8 bits.
	Float8 interface {
		E4M3 | E5M2
		Float32() float32
	}
)

// ToFloat8 rounds x to nearest. A number out of range, infinite or not, becomes the largest finite one.
func ToFloat8[T Float8](x float32) T { return T(uint8(narrow[T](x, x))) }

// ToFloat8x2 is [ToFloat8] for two numbers in one instruction.
func ToFloat8x2[T Float8](x, y float32) [2]T {
	bits := narrow[T](x, y)
	return [2]T{T(uint8(bits)), T(uint8(bits >> 8))}
}

// FromFloat8x2 returns the values of two 8-bit floats, exactly and in one instruction.
func FromFloat8x2[T Float8](x [2]T) F16x2 {
	return widen[T](uint16(uint8(x[0])) | uint16(uint8(x[1]))<<8)
}

// Float32 returns the value of x, exactly.
func (x E4M3) Float32() float32 { return widen[E4M3](uint16(uint8(x))).Low().Float32() }

// Float32 returns the value of x, exactly.
func (x E5M2) Float32() float32 { return widen[E5M2](uint16(uint8(x))).Low().Float32() }

// narrow is a primitive.
func narrow[T Float8](low, high float32) uint16 {
	if _, ok := any(T(0)).(E4M3); ok {
		return uint16(minifloat.From[minifloat.E4M3](float64(low))) | uint16(minifloat.From[minifloat.E4M3](float64(high)))<<8
	}
	return uint16(minifloat.From[minifloat.E5M2](float64(low))) | uint16(minifloat.From[minifloat.E5M2](float64(high)))<<8
}

// widen is a primitive.
func widen[T Float8](pair uint16) F16x2 {
	if _, ok := any(T(0)).(E4M3); ok {
		return PackF32[F16x2](minifloat.E4M3(pair).Float32(), minifloat.E4M3(pair>>8).Float32())
	}
	return PackF32[F16x2](minifloat.E5M2(pair).Float32(), minifloat.E5M2(pair>>8).Float32())
}

// TF32 is a float32 of which the tensor cores read only 11 bits of precision. So a
// conversion to it leaves the rest to be cut off, while [ToTF32] rounds.
type TF32 float32

// ToTF32 rounds x to nearest, ties away from zero. It needs sm_80.
func ToTF32(x float32) TF32 { return TF32(math.Float32frombits(roundTF32(x))) }

//gonvvm:intrinsic f2tf32.rna
func roundTF32(x float32) uint32 {
	const dropped = 1<<13 - 1
	if x != x {
		return math.MaxInt32 &^ dropped
	}
	return (math.Float32bits(x) + dropped/2 + 1) &^ dropped
}
