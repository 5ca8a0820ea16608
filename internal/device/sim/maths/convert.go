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
	in, out := mode{Format: floatNamed(from), ftz: m.ftz}, m
	out.Format = floatNamed(to)
	switch {
	case fromInt && out.Fraction > 0:
		return unary(1, func(x uint64) uint64 {
			negative, size := source.split(x)
			return out.pack(negative, size, 0)
		})
	case in.Fraction == 0:
		return nil
	case toInt:
		return unary(1, func(x uint64) uint64 {
			if in.isNaN(x) {
				return bit(in.Format == double || result.bits == 64) << (result.bits - 1)
			}
			return result.clamp(m.rounding.integral(in.value(x)))
		})
	case to == "tf32":
		return unary(1, m.toTF32)
	case out.Fraction == 0:
		return nil
	}
	// Only an f32 is ever flushed.
	in.ftz, out.ftz = m.ftz && in.Format == single, m.ftz && out.Format == single
	if from == "ff" { // the first operand is the upper half
		return func(o, i []uint64) { o[0], o[1] = out.result(in.value(i[1])), out.result(in.value(i[0])) }
	}
	return unary(1, func(x uint64) uint64 {
		if in.Format == double && in.isNaN(x) {
			return out.Round(math.Float64frombits(x | in.Quiet()))
		}
		return out.result(in.value(x))
	})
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

func pack8[T minifloat.Float](from floatbits.Format, relu bool) Func {
	one := func(x uint64) uint64 {
		v := from.Value(x)
		if relu && v <= 0 {
			return 0
		}
		return uint64(minifloat.From[T](v))
	}
	if from == single { // the first operand is the upper half
		return binary(1, func(x, y uint64) uint64 { return one(x)<<8 | one(y) })
	}
	return binary(1, func(x, y uint64) uint64 { return one(y)<<8 | one(x) })
}
