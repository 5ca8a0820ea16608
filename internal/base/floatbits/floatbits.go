// Package floatbits converts between float64 and the bits of narrower formats.
package floatbits

import "math"

// Format is an IEEE 754 binary format, by the widths of its fields.
type Format struct{ Exponent, Fraction int }

// The formats of the IR's types.
var (
	Half   = Format{5, 10}
	BFloat = Format{8, 7}
	Single = Format{8, 23}
	Double = Format{11, 52}
)

// Bias returns the exponent's bias, which is also the largest exponent.
func (f Format) Bias() int { return 1<<(f.Exponent-1) - 1 }

// Inf returns the bits of positive infinity.
func (f Format) Inf() uint64 { return (1<<f.Exponent - 1) << f.Fraction }

// Sign returns the sign bit.
func (f Format) Sign() uint64 { return 1 << (f.Exponent + f.Fraction) }

// Quiet returns the bit that makes a NaN quiet.
func (f Format) Quiet() uint64 { return 1 << (f.Fraction - 1) }

// Round returns the bits of the value nearest to x, ties to even. It rounds
// once: going through float32 would round twice. A NaN keeps the top of its payload.
func (f Format) Round(x float64) uint64 {
	bits := math.Float64bits(x)
	if f == Double {
		return bits
	}
	sign := bits >> 63 * f.Sign()
	if math.IsNaN(x) {
		payload := bits & (1<<52 - 1) >> (52 - f.Fraction)
		if payload == 0 {
			payload = f.Quiet()
		}
		return sign | f.Inf() | payload
	}
	if f == Single && math.Abs(x) <= math.MaxFloat32 {
		return uint64(math.Float32bits(float32(x)))
	}
	x = math.Abs(x)
	if x == 0 {
		return sign
	}
	exponent := max(math.Ilogb(x), 1-f.Bias())
	if exponent > f.Bias() {
		return sign | f.Inf()
	}
	// The leading 1 of steps carries into the exponent field, as does rounding up.
	steps := uint64(math.RoundToEven(math.Ldexp(x, f.Fraction-exponent)))
	return sign | (uint64(exponent+f.Bias()-1)<<f.Fraction + steps)
}

// Widen returns the bits of the double with the same value or NaN payload.
func (f Format) Widen(bits uint64) uint64 {
	if f == Double {
		return bits
	}
	if f == Single && bits&f.Inf() != f.Inf() {
		return math.Float64bits(float64(math.Float32frombits(uint32(bits))))
	}
	sign, rest := bits/f.Sign()<<63, bits&(f.Sign()-1)
	fraction, exponent := rest&(1<<f.Fraction-1), int(rest>>f.Fraction)
	if rest >= f.Inf() {
		return sign | Double.Inf() | fraction<<(52-f.Fraction)
	}
	if exponent > 0 {
		fraction |= 1 << f.Fraction
	}
	return sign | math.Float64bits(math.Ldexp(float64(fraction), max(exponent, 1)-f.Bias()-f.Fraction))
}

// Value returns the number that bits encode.
func (f Format) Value(bits uint64) float64 { return math.Float64frombits(f.Widen(bits)) }
