package lower

import (
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/ll"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// LLVM 7 has no bfloat, and llc 14 and 16 abort on it. So a bfloat is carried as
// an i16, and arithmetic that the target lacks is done in float.

// carried reports whether t is a float, or a vector of them, that is written as i16.
func (f *function) carried(t types.Type) bool { return f.Speller.Carries(ll.Scalar(t)) }

// promote returns a half or bfloat, or a vector of them, as float.
func (f *function) promote(x value.Value) value.Value {
	if bits, constant := ll.FloatBits(x); constant && !types.IsVector(ll.TypeOf(x)) {
		return ll.Float(types.Float, ll.FormatOf(ll.TypeOf(x)).Value(bits))
	}
	return f.convert(x, ll.Like(ll.TypeOf(x), types.Float), true)
}

func (f *function) widenBFloat(x value.Value) value.Value {
	return f.reinterpret(f.immediate(ll.Shl, f.convert(f.bits(x), types.I32, false), 16), types.Float)
}

// toBFloat rounds a float, a double or an integer of up to 64 bits, once.
func (f *function) toBFloat(x value.Value, signed bool) value.Value {
	switch t := ll.TypeOf(x); {
	case types.IsInt(t) && ll.Bits(t) <= 24: // float holds it exactly
		x = f.convert(x, types.Float, signed)
	case types.IsInt(t) && signed:
		x = f.roundToOdd("nvvm.ll2f.", "", f.convert(x, types.I64, true))
	case types.IsInt(t):
		x = f.roundToOdd("nvvm.ull2f.", "", f.convert(x, types.I64, false))
	case ll.Bits(t) == 64:
		x = f.roundToOdd("nvvm.d2f.", "", x)
	}
	if f.Arch.Has(target.SM80) {
		return f.reinterpret(f.ptx("cvt.rn.bf16.f32 $0, $1;", types.I16, x), ll.BFloat)
	}
	const quietNaN = 0x7fff // as cvt gives it
	bits := f.bits(x)
	half := f.immediate(ll.Add, f.immediate(ll.And, f.immediate(ll.LShr, bits, 16), 1), 0x7fff)
	rounded := f.convert(f.immediate(ll.LShr, f.binary(ll.Add, bits, half), 16), types.I16, false)
	return f.reinterpret(f.choose(f.fcmp(enum.FPredUNO, x, x), like(rounded, quietNaN), rounded), ll.BFloat)
}

// roundToOdd computes a float by an intrinsic with a rounding mode in its name.
// If the result is inexact it takes the neighbour with an odd significand, which
// can then be rounded to fewer bits without the error of rounding twice.
func (f *function) roundToOdd(prefix, suffix string, args ...value.Value) value.Value {
	down, up := f.builtin(prefix+"rm"+suffix, args...), f.builtin(prefix+"rp"+suffix, args...)
	return f.choose(f.convert(f.bits(down), types.I1, false), down, up)
}
