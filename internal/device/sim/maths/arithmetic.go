package maths

import (
	"math"
	"math/big"
)

// This file holds the operations that round once. The narrow formats are computed in
// float64, which has digits enough to round again. A double is rounded to nearest, and
// then moved by the sign of its error.

func (m mode) add(x, y uint64) uint64 { return m.fused(m.value(x), 1, m.value(y)) }

func (m mode) sub(x, y uint64) uint64 { return m.fused(m.value(x), 1, -m.value(y)) }

func (m mode) fma(x, y, z uint64) uint64 { return m.fused(m.value(x), m.value(y), m.value(z)) }

func (m mode) mul(x, y uint64) uint64 {
	a, b := m.value(x), m.value(y)
	return m.fused(a, b, math.Copysign(0, a*b))
}

func (m mode) fused(x, y, z float64) uint64 {
	if m.Format != double {
		product := float64(x * y) // exact
		sum := twoSum(product, z)
		if sum.hi == 0 && m.rounding == down {
			return m.result(zeroDown(x, y, z))
		}
		return m.result(sum.odd())
	}
	r := math.FMA(x, y, z)
	if m.rounding == nearest || !finite(x) || !finite(y) || !finite(z) {
		return m.result(r)
	}
	excess := residue(x, y, z, r)
	if r == 0 && excess == 0 && m.rounding == down {
		r = zeroDown(x, y, z)
	}
	return m.directed(r, excess)
}

// zeroDown returns x*y+z where that is exactly zero, rounded down: -0 unless both terms are +0.
func zeroDown(x, y, z float64) float64 {
	if math.Signbit(x) != math.Signbit(y) || math.Signbit(z) {
		return math.Copysign(0, -1)
	}
	return 0
}

func (m mode) div(x, y uint64) uint64 { return m.quotient(m.value(x), m.value(y)) }

func (m mode) rcp(x uint64) uint64 { return m.quotient(1, m.value(x)) }

func (m mode) quotient(x, y float64) uint64 {
	q := x / y
	if m.Format != double || m.rounding == nearest || !finite(x) || !finite(y) || y == 0 {
		return m.result(q)
	}
	if y < 0 {
		x, y = -x, -y
	}
	return m.directed(q, -residue(q, y, 0, x))
}

func (m mode) sqrt(x uint64) uint64 {
	v := m.value(x)
	r := math.Sqrt(v)
	if m.Format != double || m.rounding == nearest || !finite(r) {
		return m.result(r)
	}
	return m.directed(r, -residue(r, r, 0, v))
}

// directed rounds the number that is nearest to the double r, on the given side of it.
func (m mode) directed(r float64, side int) uint64 {
	switch {
	case side > 0 && (m.rounding == up || m.rounding == towardZero && r < 0):
		r = math.Nextafter(r, math.Inf(1))
	case side < 0 && (m.rounding == down || m.rounding == towardZero && r > 0):
		r = math.Nextafter(r, math.Inf(-1))
	}
	return m.result(r)
}

// residue returns the sign of x*y + z - r.
func residue(x, y, z, r float64) int {
	const digits = 4400 // from the largest product to the last digit of the smallest
	exact := new(big.Float).SetPrec(digits).Mul(big.NewFloat(x), big.NewFloat(y))
	return exact.Add(exact, big.NewFloat(z)).Cmp(big.NewFloat(r))
}

func (m mode) min(x, y uint64) uint64 { return m.pick(x, y, false) }

func (m mode) max(x, y uint64) uint64 { return m.pick(x, y, true) }

func (m mode) pick(x, y uint64, larger bool) uint64 {
	x, y = m.flush(x), m.flush(y)
	var sign uint64
	if m.xorsign {
		sign, x, y = (x^y)&m.Sign(), x&^m.Sign(), y&^m.Sign()
	}
	switch badX, badY := m.isNaN(x), m.isNaN(y); {
	case badX && badY, m.keepNaN && (badX || badY):
		return m.nan()
	case badX, !badY && (m.rank(x) < m.rank(y)) == larger:
		return sign | y
	}
	return sign | x
}

// rank orders numbers, with -0 below +0.
func (m mode) rank(x uint64) int64 {
	if x&m.Sign() != 0 {
		return ^int64(x &^ m.Sign())
	}
	return int64(x)
}

func finite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }
