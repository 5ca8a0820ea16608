package lower

import (
	"math"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/llvm/ll"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// LLVM 7 has no bfloat, and llc 14 and 16 abort on it. So a bfloat is carried as
// an i16, and arithmetic that the target lacks is done in float. Under [workaround.HalfAsI16]
// the same holds for a half.

// carried reports whether t is a float, or a vector of them, that is written as i16.
func (f *function) carried(t types.Type) bool { return f.Speller.Carries(ll.Scalar(t)) }

func (f *function) carriedArithmetic(inst llir.Instruction) (value.Value, bool) {
	switch i := inst.(type) {
	case *llir.InstFNeg:
		if t := ll.TypeOf(i.X); f.carried(t) {
			return f.reinterpret(f.immediate(ll.Xor, f.reinterpret(i.X, ll.Like(t, types.I16)), math.MinInt16), t), true
		}
	case *llir.InstFCmp:
		if f.carried(ll.TypeOf(i.X)) {
			i.X, i.Y = f.promote(i.X), f.promote(i.Y)
			return f.emit(i), true
		}
	default:
		if b, _ := ll.AsBinary(inst); f.carried(ll.TypeOf(*b.X)) {
			if result, ok := f.splitLanes(inst); ok {
				return result, true
			}
			return f.inFloat(b), true
		}
	}
	return nil, false
}

// inFloat computes on 16-bit floats. float has more than twice the precision, so rounding twice is harmless.
func (f *function) inFloat(b ll.Binary) value.Value {
	return f.convert(f.emit(ll.NewBinary(b.Op, f.promote(*b.X), f.promote(*b.Y), b.Flags)), ll.TypeOf(*b.X), true)
}

func (f *function) convertFromCarried(inst llir.Instruction) (value.Value, bool) {
	c, _ := ll.AsCast(inst)
	switch from := ll.TypeOf(*c.From); {
	case !f.carried(from):
		return nil, false
	case types.IsVector(from):
		return f.splitLanes(inst)
	case ll.IsBFloat(from):
		return f.convert(f.widenBFloat(*c.From), *c.To, isSigned(c)), true
	}
	return f.convert(f.ptx("cvt.f32.f16 $0, $1;", types.Float, *c.From), *c.To, isSigned(c)), true
}

func (f *function) convertToCarried(inst llir.Instruction) (value.Value, bool) {
	switch c, _ := ll.AsCast(inst); {
	case !f.carried(*c.To):
		return nil, false
	case types.IsVector(*c.To):
		return f.splitLanes(inst)
	case ll.IsBFloat(*c.To):
		return f.toBFloat(*c.From, isSigned(c)), true
	default:
		return f.toHalf(*c.From, isSigned(c)), true
	}
}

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
	if f.Target.Has(target.SM80) {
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

// toHalf rounds a number for a back end that has no half. An integer goes through float,
// which holds every one that does not become infinite.
func (f *function) toHalf(x value.Value, signed bool) value.Value {
	if types.IsInt(ll.TypeOf(x)) {
		x = f.convert(x, types.Float, signed)
	}
	return f.ptx("cvt.rn.f16.f"+width(ll.TypeOf(x))+" $0, $1;", types.Half, x)
}
