package maths

import (
	"strings"

	"github.com/gonvvm/gonvvm/internal/base/floatbits"
	"github.com/gonvvm/gonvvm/internal/ptx"
	"github.com/gonvvm/gonvvm/minifloat"
)

func integerOf(t ptx.Type) integer { return integer{t.Lane().Bits, t.Signed()} }

// saturate returns the number of type t that is nearest to x, which is of another type.
func (t integer) saturate(x uint64, from integer) uint64 {
	most := uint64(1)<<(t.bits-int(bit(t.signed))) - 1
	negative, size := from.split(x)
	if negative {
		return t.wrap(-min(size, (most+1)*bit(t.signed)))
	}
	return min(size, most)
}

// convert returns cvt. Two f32 can make one pair, with the first as its upper half.
func convert(to, from ptx.Type, modifiers *ptx.Modifiers) Instruction {
	whole, isWhole := parseRounding(strings.TrimSuffix(modifiers.Take("rni", "rzi", "rmi", "rpi"), "i"))
	m := takeMode(to.Format(), modifiers)
	if isWhole {
		m.rounding = whole
	}
	one := convertLane(to.Lane(), from.Lane(), m, isWhole)
	switch bits, width := to.Lane().Bits, from.Lane().Bits; {
	case one == nil || to.Lanes < from.Lanes:
		return Instruction{}
	case to.Lanes > from.Lanes:
		return uniform(from, 2, binary(1, func(x, y uint64) uint64 { return one(x)<<bits | one(y) }))
	case to.Lanes == 2:
		return uniform(from, 1, unary(1, func(x uint64) uint64 { return one(x>>width)<<bits | one(x&(1<<width-1)) }))
	}
	return uniform(from, 1, unary(1, one))
}

func convertLane(to, from ptx.Type, m mode, toWhole bool) func(x uint64) uint64 {
	switch {
	case !to.IsFloat() && !from.IsFloat() && m.sat:
		return func(x uint64) uint64 { return integerOf(to).saturate(x, integerOf(from)) }
	case !to.IsFloat() && !from.IsFloat():
		return func(x uint64) uint64 { return integerOf(to).wrap(integerOf(from).extend(x)) }
	case from.Name == "e4m3" && m.Fraction > 0:
		return func(x uint64) uint64 { return m.result(float64(minifloat.E4M3(x).Float32())) }
	case from.Name == "e5m2" && m.Fraction > 0:
		return func(x uint64) uint64 { return m.result(float64(minifloat.E5M2(x).Float32())) }
	case from.IsFloat() == (from.Format().Fraction == 0):
		return nil
	case from.IsFloat():
		return fromFloat(to, from.Format(), m, toWhole)
	case m.Fraction == 0:
		return nil
	}
	exact := fromInteger(integerOf(from), m)
	if !m.sat {
		return exact
	}
	return func(x uint64) uint64 { return m.result(m.value(exact(x))) }
}

func fromFloat(to ptx.Type, from floatbits.Format, m mode, toWhole bool) func(x uint64) uint64 {
	switch {
	case !to.IsFloat():
		return toInteger(from, integerOf(to), m)
	case to.Name == "e4m3":
		return toFloat8[minifloat.E4M3](from, m.relu)
	case to.Name == "e5m2":
		return toFloat8[minifloat.E5M2](from, m.relu)
	case to.Name == "tf32":
		return m.toTF32
	case toWhole && from == m.Format:
		return m.apply(m.rounding.integral)
	}
	return betweenFloats(from, m)
}

// convertAndPack returns cvt.pack, which puts two clamped numbers below the bits of a third.
func convertAndPack(types []ptx.Type, modifiers *ptx.Modifiers) Instruction {
	to := integerOf(types[0])
	if len(types) < 2 || !modifiers.Flag("sat") || to.bits > 16 {
		return Instruction{}
	}
	return uniform(b32, min(len(types), 3), func(out, in []uint64) {
		out[0] = u32.wrap(in[len(in)-1]<<(2*to.bits) | to.saturate(in[0], s32)<<to.bits | to.saturate(in[1], s32))
	})
}
