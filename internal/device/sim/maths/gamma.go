package maths

import "math"

const euler = 0.57721566490153286060651209008240243104215933593992

var eulerGamma = wide{euler, euler - 0x1.2788cfc6fb619p-1}

// stirling holds the fractions B(2k) / (2k × (2k-1)) of Stirling's series.
var stirling = [...][2]float64{
	{1, 12}, {-1, 360}, {1, 1260}, {-1, 1680}, {1, 1188}, {-691, 360360}, {1, 156}, {-3617, 122400}, {43867, 244188}, {-174611, 125400},
}

// logGamma returns log |Γ(x)| and the sign of Γ(x), away from the poles and the ends of the range.
func logGamma(x wide) (size wide, sign float64) {
	if x.hi < 0 {
		sine := halfTurns(x.hi).sin()
		sign = math.Copysign(1, sine.hi)
		mirror, _ := logGamma(x.neg().plus(1))
		return pi.div(sine.times(sign)).log().sub(mirror), sign
	}
	product := widen(1)
	for ; x.hi < 24; x = x.plus(1) {
		product = product.mul(x)
	}
	sum, term := x.plus(-0.5).mul(x.log()).sub(x), x.inverse()
	square := term.mul(term)
	for _, c := range &stirling {
		sum, term = sum.add(term.times(c[0]).over(c[1])), term.mul(square)
	}
	return sum.add(rootPi.mul(rootTwo).div(product).log()), 1
}

func lgamma(x float64) float64 {
	const zeta2 = math.Pi * math.Pi / 6
	switch {
	case math.IsNaN(x):
		return x
	case x <= 0 && x == math.Trunc(x):
		return math.Inf(1)
	case math.Abs(x) < tiny:
		return -log(math.Abs(x))
	case x > 1/tiny:
		return x * (log(x) - 1)
	case x == 1 || x == 2:
		return 0
	// Next to its zeros, Stirling's series cancels.
	case math.Abs(x-1) < 0x1p-30:
		return (x - 1) * math.FMA(x-1, zeta2/2, -euler)
	case math.Abs(x-2) < 0x1p-30:
		return (x - 2) * math.FMA(x-2, (zeta2-1)/2, 1-euler)
	}
	size, _ := logGamma(widen(x))
	return size.hi
}

func tgamma(x float64) float64 {
	switch {
	case math.IsNaN(x), x < 0 && x == math.Trunc(x):
		return math.NaN()
	case math.Abs(x) < tiny:
		return 1 / x
	case x > 172:
		return math.Inf(1)
	}
	size, sign := logGamma(widen(x))
	return size.expTimes(widen(sign))
}
