package maths

import "math"

var (
	rootPi  = wide{math.SqrtPi, math.SqrtPi - 0x1.c5bf891b4ef6bp0}
	rootTwo = wide{math.Sqrt2, math.Sqrt2 - 0x1.6a09e667f3bcdp0}
)

// erfTail is where the continued fraction takes over from the series.
const erfTail = 4

// erfScaled returns erf(x) × e^(x²), for an x below erfTail in size.
func (x wide) erfScaled() wide {
	square := x.mul(x)
	return series(x, func(term wide, k float64) wide { return term.mul(square).over(k + 0.5) }).times(2).div(rootPi)
}

// erfcx returns erfc(x) × e^(x²), for an x above -erfTail.
func (x wide) erfcx() wide {
	if x.hi < erfTail {
		return x.mul(x).exp().sub(x.erfScaled())
	}
	fraction := x
	for k := 24.0; k > 0; k -= 0.5 {
		fraction = x.add(widen(k).div(fraction))
	}
	return rootPi.inverse().div(fraction)
}

// erfc returns factor × erfc(x).
func (x wide) erfc(factor float64) float64 {
	if x.hi < 0 {
		return x.mul(x).neg().exp().mul(x.neg().erfcx()).plus(-2).times(-factor).hi
	}
	return x.mul(x).neg().expTimes(x.erfcx().times(factor))
}

// bounded returns x within the range beyond which the error functions are flat.
func bounded(x float64) wide { return widen(max(-50, min(x, 50))) }

func erf(x float64) float64 {
	switch {
	case !(math.Abs(x) > tiny):
		return x * (2 / math.SqrtPi)
	case math.Abs(x) >= erfTail:
		return math.Copysign(1-erfc(math.Abs(x)), x)
	}
	return twoProduct(x, -x).expTimes(widen(x).erfScaled())
}

func erfc(x float64) float64 {
	if math.IsNaN(x) {
		return x
	}
	return bounded(x).erfc(1)
}

func normcdf(x float64) float64 {
	if math.IsNaN(x) {
		return x
	}
	return bounded(-x).div(rootTwo).erfc(0.5)
}

func erfcx(x float64) float64 {
	switch {
	case !(x < 1/tiny):
		return 1 / math.SqrtPi / x
	case x < 0:
		w := bounded(x)
		return w.mul(w).expTimes(widen(w.erfc(1)))
	}
	return widen(x).erfcx().hi
}

// newton refines a root by steps that converge.
func newton(x wide, step func(x wide) wide) wide {
	for {
		change := step(x)
		if x = x.add(change); !(math.Abs(change.hi) > 0x1p-40*math.Abs(x.hi)) {
			return x
		}
	}
}

// inverseErfc returns the x at which erfc is p, for a p between 0 and 2.
func inverseErfc(p wide) wide {
	y := p.neg().plus(1)
	switch {
	case p.hi > 1.5:
		return inverseErfc(y.plus(1)).neg()
	case p.hi >= 0.5:
		return newton(y, func(x wide) wide { return y.mul(x.mul(x).exp()).sub(x.erfScaled()).mul(rootPi).times(0.5) })
	}
	// The logarithm of erfc is concave, so the steps come down from this bound.
	logP := p.log()
	return newton(logP.neg().sqrt(), func(x wide) wide {
		scaled := x.erfcx()
		return scaled.log().sub(x.mul(x)).sub(logP).mul(scaled).mul(rootPi).times(0.5)
	})
}

func erfinv(x float64) float64 {
	switch {
	case math.Abs(x) < tiny:
		return x * (math.SqrtPi / 2)
	case !(math.Abs(x) < 1):
		return math.Erfinv(x)
	}
	return inverseErfc(twoSum(1, -x)).hi
}

func erfcinv(p float64) float64 {
	if !(p > 0 && p < 2) {
		return inverseAtEnds(p)
	}
	return inverseErfc(widen(p)).hi
}

func normcdfinv(p float64) float64 {
	if !(p > 0 && p < 1) {
		return -inverseAtEnds(p + p)
	}
	return 0 - inverseErfc(widen(p+p)).mul(rootTwo).hi
}

// inverseAtEnds is erfcinv where that is not finite.
func inverseAtEnds(p float64) float64 {
	if p == 0 || p == 2 {
		return math.Inf(int(1 - p))
	}
	return math.NaN()
}
