package maths

import "math"

// root returns a real root of x, or its inverse: |x|^(1/n) with the sign of x.
func root(x, n float64) float64 {
	switch {
	case x != 0 && finite(x):
		return math.Copysign(widen(math.Abs(x)).log().over(n).exp().hi, x)
	case n < 0:
		return 1 / x
	}
	return x
}

func cbrt(x float64) float64  { return root(x, 3) }
func rcbrt(x float64) float64 { return root(x, -3) }

func rsqrt(x float64) float64 {
	if !(x > 0 && finite(x)) {
		return 1 / math.Sqrt(x)
	}
	n := math.Ilogb(x) / 2
	return math.Ldexp(widen(math.Ldexp(x, -2*n)).sqrt().inverse().hi, -n)
}

// norm returns the length of a vector, or its inverse. An infinite element outweighs a NaN.
func (m mode) norm(elements []uint64, inverse bool) uint64 {
	var largest float64
	for _, x := range elements {
		if largest = max(largest, math.Abs(m.value(x))); x&^m.Sign() == m.Inf() {
			largest = math.Inf(1)
			break
		}
	}
	if largest == 0 || !finite(largest) {
		if inverse {
			largest = 1 / largest
		}
		return m.result(largest)
	}
	length, n := wide{}, math.Ilogb(largest)
	for _, x := range elements {
		v := math.Ldexp(m.value(x), -n)
		length = length.add(twoProduct(v, v))
	}
	if length = length.sqrt(); inverse {
		length, n = length.inverse(), -n
	}
	return m.result(math.Ldexp(length.hi, n))
}

// powi multiplies by squaring, as libdevice does, whose error grows with n.
func (m mode) powi(x, n uint64) uint64 {
	negative, left := s32.split(n)
	r := m.result(1)
	for ; left > 0; left, x = left/2, m.mul(x, x) {
		if left%2 == 1 {
			r = m.mul(r, x)
		}
	}
	if negative {
		return m.rcp(r)
	}
	return r
}
