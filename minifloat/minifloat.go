// Package minifloat lets the host make and read the GPU's small floating-point numbers: [Float16] and
// [BFloat16] with 16 bits, and [E4M3] and [E5M2] with 8. [From] rounds a number to one of these types, and
// each type's Float32 method converts back.
//
// A value holds exactly the bits that the GPU uses, so a slice of them can be uploaded as it is.
package minifloat

import (
	"math"
	"strconv"

	"github.com/x448/float16"

	"github.com/gonvvm/gonvvm/internal/base/floatbits"
)

type (
	// Float16 is IEEE 754's binary16, with 11 bits of precision and a range of 65504.
	Float16 = float16.Float16
	// BFloat16 has 8 bits of precision and the range of float32.
	BFloat16 uint16
	// E4M3 has 4 bits of precision, a range of 448, and no infinity.
	E4M3 uint8
	// E5M2 has 3 bits of precision and a range of 57344.
	E5M2 uint8
)

// Float is any of this package's types.
type Float interface {
	Float16 | BFloat16 | E4M3 | E5M2
	Float32() float32
}

var (
	e5m2 = floatbits.Format{Exponent: 5, Fraction: 2}
	// e4m3 is E4M3 with a spare exponent bit, so that the top exponent holds numbers.
	// Its values are smaller by the difference in bias.
	e4m3 = floatbits.Format{Exponent: 5, Fraction: 3}
)

const (
	e4m3Scale = 1 << 8
	nan8      = 0x7f
	nan16     = 0x7fff
)

// From returns the T nearest to x, ties to even, as the GPU converts: a number out of
// range becomes infinite in 16 bits, and the largest finite one in 8.
func From[T Float](x float64) T {
	var bits uint64
	switch any(T(0)).(type) {
	case Float16:
		bits = round(floatbits.Half, x, nan16)
	case BFloat16:
		bits = round(floatbits.BFloat, x, nan16)
	case E5M2:
		bits = round(e5m2, max(-57344, min(x, 57344)), nan8)
	case E4M3:
		bits = round(e4m3, max(-448, min(x, 448))/e4m3Scale, nan8)
		bits = bits&nan8 | bits&e4m3.Sign()>>1
	}
	return T(bits)
}

func round(f floatbits.Format, x float64, nan uint64) uint64 {
	if math.IsNaN(x) {
		return nan
	}
	return f.Round(x)
}

// Float32 returns the value of x, exactly.
func (x BFloat16) Float32() float32 { return math.Float32frombits(uint32(x) << 16) }

// Float32 returns the value of x, exactly.
func (x E5M2) Float32() float32 { return float32(e5m2.Value(uint64(x))) }

// Float32 returns the value of x, exactly.
func (x E4M3) Float32() float32 {
	if x&nan8 == nan8 {
		return float32(math.NaN())
	}
	return float32(e4m3.Value(uint64(x&nan8)|uint64(x&^nan8)<<1) * e4m3Scale)
}

// String returns the value of x in decimal.
func (x BFloat16) String() string { return decimal(x.Float32()) }

// String returns the value of x in decimal.
func (x E4M3) String() string { return decimal(x.Float32()) }

// String returns the value of x in decimal.
func (x E5M2) String() string { return decimal(x.Float32()) }

func decimal(x float32) string { return strconv.FormatFloat(float64(x), 'g', -1, 32) }
