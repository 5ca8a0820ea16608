package ll

import (
	"math"
	"math/big"

	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/base/floatbits"
)

// Format is the layout of a floating-point type.
type Format = floatbits.Format

// FormatOf returns the format of half, bfloat, float or double.
func FormatOf(t types.Type) Format {
	switch {
	case IsBFloat(t):
		return floatbits.BFloat
	case Bits(t) == 16:
		return floatbits.Half
	case Bits(t) == 32:
		return floatbits.Single
	}
	return floatbits.Double
}

// FloatFromBits returns the constant of type t with exactly these bits.
func FloatFromBits(t types.Type, bits uint64) constant.Constant {
	x := FormatOf(t).Value(bits)
	if ft, ok := t.(*types.FloatType); ok && !math.IsNaN(x) {
		return &constant.Float{Typ: ft, X: big.NewFloat(x)}
	}
	return &RawFloat{Typ: t, Bits: bits}
}

// Float returns the constant nearest to x, in every lane if t is a vector.
func Float(t types.Type, x float64) constant.Constant {
	return Splat(t, FloatFromBits(Scalar(t), FormatOf(Scalar(t)).Round(x)))
}

// FloatBits returns the bits of a scalar floating-point constant. One of llir's
// that its type cannot hold is rounded to nearest.
func FloatBits(v value.Value) (bits uint64, ok bool) {
	switch c := v.(type) {
	case *RawFloat:
		return c.Bits, true
	case *constant.ZeroInitializer:
		return 0, IsFloat(c.Typ)
	case *constant.Float:
		f := FormatOf(c.Typ)
		if !c.NaN {
			x, _ := c.X.Float64()
			return f.Round(x), true
		}
		if c.X != nil && c.X.Signbit() {
			bits = f.Sign()
		}
		return bits | f.Inf() | f.Quiet(), true
	}
	return 0, false
}
