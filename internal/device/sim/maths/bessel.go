package maths

import "math"

// modifiedBessel returns I₀ or I₁.
func modifiedBessel(order, x float64) float64 {
	const headroom = 64 // bits, so that no term overflows before the sum
	first, size := widen(1).scale(-headroom), math.Abs(x)
	switch {
	case order == 1 && !(size > tiny):
		return x / 2
	case math.IsNaN(x):
		return x
	case order == 1:
		first = first.times(x).times(0.5)
	}
	if size > 720 {
		return math.Inf(1 - 2*int(bit(order == 1 && x < 0)))
	}
	square := twoProduct(x, x).times(0.25)
	sum := series(first, func(term wide, k float64) wide { return term.mul(square).over(float64(k * (k + order))) })
	return math.Ldexp(sum.hi, headroom)
}

func besselI0(x float64) float64 { return modifiedBessel(0, x) }
func besselI1(x float64) float64 { return modifiedBessel(1, x) }

// bessel returns J and Y of order 0 or 1, for a positive finite x.
func bessel(order, x float64) (j, y wide) {
	if x >= 28 {
		return hankel(order, x)
	}
	term, harmonics := widen(1), widen(order) // H(k) + H(k + order)
	if order == 1 {
		term = widen(x).times(0.5)
	}
	square := twoProduct(x, x).times(-0.25)
	for k := 1.0; k == 1 || math.Abs(term.hi) > 0x1p-110; k++ {
		j, y = j.add(term), y.sub(term.mul(harmonics))
		term = term.mul(square).over(float64(k * (k + order)))
		harmonics = harmonics.add(widen(k + k + order).over(float64(k * (k + order))))
	}
	y = y.add(widen(x).log().sub(ln2).add(eulerGamma).mul(j).times(2)).div(pi)
	if order == 1 {
		y = y.sub(halfPi.inverse().over(x))
	}
	return j, y
}

// hankel is bessel by the asymptotic series.
func hankel(order, x float64) (j, y wide) {
	var sums [2]wide // of the even terms and of the odd
	term := widen(1)
	for k := range 48 {
		sums[k%2] = sums[k%2].add(term.times(float64(1 - k&2)))
		term = term.times(float64(4*int(order) - (2*k+1)*(2*k+1))).over(float64(8 * (k + 1))).over(x)
	}
	a := radians(x)
	a.quarters -= int(order)
	s, c := a.sin(), a.cos()
	s, c = s.sub(c), s.add(c) // √2 times those of π/4 less
	divisor := rootPi.mul(widen(x).times(0.25).sqrt()).times(2)
	return sums[0].mul(c).sub(sums[1].mul(s)).div(divisor), sums[0].mul(s).add(sums[1].mul(c)).div(divisor)
}

// climb returns the function of order n from those of orders 0 and 1. It stops at an overflow.
func climb(before, current wide, n int, x float64) wide {
	if n == 0 {
		return before
	}
	for k := 1; k < n && finite(current.hi); k++ {
		before, current = current, current.over(x).times(float64(2*k)).sub(before)
	}
	return current
}

// jn and yn are NaN for a negative order, as in libdevice.
func jn(n int, x float64) float64 {
	switch {
	case n < 0 || math.IsNaN(x):
		return math.NaN()
	case math.Signbit(x):
		return float64(1-n%2*2) * jn(n, -x)
	case x == 0:
		return float64(bit(n == 0))
	case !finite(x), float64(n) > x+x+2000:
		return 0
	}
	// Climbing is stable up to order x. Beyond, the ratios are found on the way down.
	turn := int(min(float64(n), x))
	j0, _ := bessel(0, x)
	j1, _ := bessel(1, x)
	j, scale := climb(j0, j1, turn, x), 0
	var ratio wide
	for k := n + 40 + 8*int(math.Sqrt(float64(n))); turn < n && k > turn; k-- {
		if ratio = widen(x).div(ratio.times(-x).plus(float64(2 * k))); k <= n {
			_, shift := math.Frexp(j.hi)
			j, scale = j.scale(-shift).mul(ratio), scale+shift
		}
	}
	return math.Ldexp(j.hi, scale)
}

func yn(n int, x float64) float64 {
	switch {
	case n < 0 || !(x >= 0):
		return math.NaN()
	case x == 0:
		return math.Inf(-1)
	case !finite(x):
		return 0
	}
	_, y0 := bessel(0, x)
	_, y1 := bessel(1, x)
	if y := climb(y0, y1, n, x); finite(y.hi) {
		return y.hi
	}
	return math.Inf(-1)
}
