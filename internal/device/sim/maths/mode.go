package maths

import (
	"math"
	"math/bits"

	"github.com/gonvvm/gonvvm/internal/base/floatbits"
)

type rounding uint8

const (
	nearest rounding = iota // ties to even
	nearestAway
	towardZero
	down
	up
)

// roundingNames has the names of PTX and of libdevice.
var roundingNames = [...]struct {
	name string
	rounding
}{{"rn", nearest}, {"rna", nearestAway}, {"rz", towardZero}, {"rm", down}, {"rd", down}, {"rp", up}, {"ru", up}}

func parseRounding(name string) (rounding, bool) {
	for _, r := range &roundingNames {
		if r.name == name {
			return r.rounding, true
		}
	}
	return nearest, false
}

// outward reports whether r takes every inexact number of that sign away from zero.
func (r rounding) outward(negative bool) bool { return r == up && !negative || r == down && negative }

// integral rounds x to a whole number.
func (r rounding) integral(x float64) float64 {
	switch r {
	case nearestAway:
		return math.Round(x)
	case towardZero:
		return math.Trunc(x)
	case down:
		return math.Floor(x)
	case up:
		return math.Ceil(x)
	}
	return math.RoundToEven(x)
}

// mode is a format with the modifiers of an instruction.
type mode struct {
	floatbits.Format
	rounding  rounding
	ftz       bool // subnormal operands and results are zero
	sat       bool // the result is clamped to [0, 1]
	relu      bool // a negative result is 0
	satfinite bool // an infinite result is the largest finite one
	keepNaN   bool // min and max are NaN if either operand is
	xorsign   bool // min and max compare magnitudes, and multiply the signs
}

// nan returns the NaN that the GPU makes.
func (m mode) nan() uint64 {
	if m.Format == double {
		return m.Sign() | m.Inf() | m.Quiet()
	}
	return m.Sign() - 1
}

func (m mode) isNaN(x uint64) bool { return x&^m.Sign() > m.Inf() }

func (m mode) flush(x uint64) uint64 {
	if m.ftz && x&m.Inf() == 0 {
		return x & m.Sign()
	}
	return x
}

// value reads an operand.
func (m mode) value(x uint64) float64 {
	switch x = m.flush(x); m.Format {
	case single:
		return float64(math.Float32frombits(uint32(x)))
	case double:
		return math.Float64frombits(x)
	}
	return m.Value(x)
}

// result rounds x and applies the modifiers.
func (m mode) result(x float64) uint64 {
	switch {
	case m.sat && !(x > 0), m.relu && x <= 0:
		return 0
	case m.sat:
		x = min(x, 1)
	case math.IsNaN(x):
		return m.nan()
	}
	r := m.round(x)
	// What would be too small with all its digits is flushed, even if it rounds up as a subnormal.
	if m.ftz && r&^m.Sign() <= 1<<m.Fraction && m.round(x+x)&^m.Sign() < 2<<m.Fraction {
		return r & m.Sign()
	}
	if m.satfinite && r&^m.Sign() == m.Inf() {
		r--
	}
	return r
}

// round returns the bits of x, which is not NaN.
func (m mode) round(x float64) uint64 {
	switch {
	case m.Format == double:
		return math.Float64bits(x)
	case m.Format == single && m.rounding == nearest && math.Abs(x) <= math.MaxFloat32:
		return uint64(math.Float32bits(float32(x)))
	case math.IsInf(x, 0):
		return m.Round(x)
	}
	fraction, exponent := math.Frexp(math.Abs(x))
	return m.pack(math.Signbit(x), uint64(fraction*(1<<53)), exponent-53)
}

// pack rounds ±digits × 2^exponent.
func (m mode) pack(negative bool, digits uint64, exponent int) uint64 {
	sign := bit(negative) * m.Sign()
	if digits == 0 {
		return sign
	}
	zeros := bits.LeadingZeros64(digits)
	digits, exponent = digits<<zeros, exponent-zeros
	top := max(exponent+63, 1-m.Bias())
	if top > m.Bias() {
		return sign | (m.Inf() - bit(m.rounding > nearestAway && !m.rounding.outward(negative)))
	}
	// rest is the part that is dropped, as a fraction of a step.
	kept, rest := uint64(0), uint64(1)
	if drop := top - m.Fraction - exponent; drop <= 64 {
		kept, rest = digits>>drop, digits<<(64-drop)
	}
	switch m.rounding {
	case nearest:
		kept += bit(rest > 1<<63 || rest == 1<<63 && kept&1 == 1)
	case nearestAway:
		kept += rest >> 63
	default:
		kept += bit(rest != 0 && m.rounding.outward(negative))
	}
	// The leading 1 carries into the exponent field, as does rounding up.
	return sign | (uint64(top+m.Bias()-1)<<m.Fraction + kept)
}

// apply turns a function of numbers into one of bits.
func (m mode) apply(f func(x float64) float64) func(x uint64) uint64 {
	return func(x uint64) uint64 { return m.result(f(m.value(x))) }
}

func (m mode) apply2(f func(x, y float64) float64) func(x, y uint64) uint64 {
	return func(x, y uint64) uint64 { return m.result(f(m.value(x), m.value(y))) }
}
