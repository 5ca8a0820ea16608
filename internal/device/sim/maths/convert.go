package maths

import (
	"math"

	"github.com/gonvvm/gonvvm/internal/base/floatbits"
	"github.com/gonvvm/gonvvm/minifloat"
)

// conversion returns cvt between two types, each by its letters in the name of an intrinsic.
func conversion(from, to string, m mode) Func {
	source, fromInt := integerNamed(from)
	result, toInt := integerNamed(to)
	in := floatNamed(from)
	m.Format = floatNamed(to)
	switch {
	case fromInt && m.Fraction > 0:
		return unary(1, fromInteger(source, m))
	case in.Fraction == 0:
		return nil
	case toInt:
		return unary(1, toInteger(in, result, m))
	case to == "tf32":
		return unary(1, m.toTF32)
	case m.Fraction == 0:
		return nil
	case from == "ff": // the first operand is the upper half
		one := betweenFloats(in, m)
		return func(out, in []uint64) { out[0], out[1] = one(in[1]), one(in[0]) }
	}
	return unary(1, betweenFloats(in, m))
}

func fromInteger(from integer, to mode) func(x uint64) uint64 {
	return func(x uint64) uint64 {
		negative, size := from.split(x)
		return to.pack(negative, size, 0)
	}
}

func toInteger(from floatbits.Format, to integer, m mode) func(x uint64) uint64 {
	in := mode{Format: from, ftz: m.ftz && from == single}
	return func(x uint64) uint64 {
		if in.isNaN(x) {
			return bit(from == double || to.bits == 64) << (to.bits - 1)
		}
		return to.clamp(m.rounding.integral(in.value(x)))
	}
}

// betweenFloats flushes only an f32, and not on its way to an f16.
func betweenFloats(from floatbits.Format, to mode) func(x uint64) uint64 {
	in := mode{Format: from, ftz: to.ftz && from == single && to.Format != half}
	to.ftz = to.ftz && to.Format == single
	return func(x uint64) uint64 {
		if from == double && in.isNaN(x) && !to.sat {
			return to.Round(math.Float64frombits(x | in.Quiet()))
		}
		return to.result(in.value(x))
	}
}

// floatNamed returns the zero Format for what is no float.
func floatNamed(name string) floatbits.Format {
	switch name {
	case "h", "f16", "f16x2":
		return half
	case "bf16", "bf16x2":
		return bfloat
	case "f", "ff":
		return single
	case "d":
		return double
	}
	return floatbits.Format{}
}

// toTF32 rounds an f32 to one whose low 13 bits are zero.
func (m mode) toTF32(x uint64) uint64 {
	const dropped = 13
	m.Format = floatbits.Format{Exponent: 8, Fraction: 23 - dropped}
	v := single.Value(x)
	if math.IsNaN(v) && m.rounding == nearestAway { // this rounding treats a NaN as an infinity with a payload
		return (x>>dropped - bit(m.satfinite)) << dropped
	}
	return m.result(v) << dropped
}

// conversion8 returns cvt to or from a pair of 8-bit floats, which is one i16.
func conversion8(from, to string, relu bool) Func {
	switch {
	case from == "e4m3x2":
		return unpack8[minifloat.E4M3](relu)
	case from == "e5m2x2":
		return unpack8[minifloat.E5M2](relu)
	case to == "e4m3x2":
		return pack8[minifloat.E4M3](floatNamed(from), relu)
	case to == "e5m2x2":
		return pack8[minifloat.E5M2](floatNamed(from), relu)
	}
	return nil
}

func unpack8[T minifloat.Float](relu bool) Func {
	m := mode{Format: half, relu: relu}
	one := func(x uint64) uint64 { return m.result(float64(T(x).Float32())) }
	return func(out, in []uint64) { out[0], out[1] = one(in[0]&0xff), one(in[0]>>8) }
}

func toFloat8[T minifloat.Float](from floatbits.Format, relu bool) func(x uint64) uint64 {
	return func(x uint64) uint64 {
		v := from.Value(x)
		if relu && v <= 0 {
			return 0
		}
		return uint64(minifloat.From[T](v))
	}
}

func pack8[T minifloat.Float](from floatbits.Format, relu bool) Func {
	one := toFloat8[T](from, relu)
	if from == single { // the first operand is the upper half
		return binary(1, func(x, y uint64) uint64 { return one(x)<<8 | one(y) })
	}
	return binary(1, func(x, y uint64) uint64 { return one(y)<<8 | one(x) })
}
