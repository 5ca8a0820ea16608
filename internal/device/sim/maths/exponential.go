package maths

import "math"

var (
	ln2  = wide{math.Ln2, math.Ln2 - 0x1.62e42fefa39efp-1}
	ln10 = wide{math.Ln10, math.Ln10 - 0x1.26bb1bbb55516p1}
)

// tiny is the size below which a series is its first term.
const tiny = 0x1p-60

// expScaled returns e^x as y × 2^n. Far out of a double's range, only n is of use.
func (x wide) expScaled() (y wide, n int) {
	if math.Abs(x.hi) > 3000 {
		return widen(1), int(math.Copysign(5000, x.hi))
	}
	whole := math.Round(x.hi / math.Ln2)
	r := x.sub(ln2.times(whole))
	return series(widen(1), func(term wide, k float64) wide { return term.mul(r).over(k) }), int(whole)
}

func (x wide) exp() wide {
	y, n := x.expScaled()
	return y.scale(n)
}

// expTimes returns factor × e^x, of which the second alone may be out of range.
func (x wide) expTimes(factor wide) float64 {
	y, n := x.expScaled()
	return math.Ldexp(y.mul(factor).hi, n)
}

func (x wide) expm1() wide {
	if math.Abs(x.hi) > 0.25 {
		return x.exp().plus(-1)
	}
	return series(x, func(term wide, k float64) wide { return term.mul(x).over(k + 1) })
}

// arcSeries returns atanh(x) if sign is 1, and atan(x) if it is -1, for a small x.
func (x wide) arcSeries(sign float64) wide {
	square := x.mul(x).times(sign)
	return series(x, func(term wide, k float64) wide { return term.mul(square).times(k + k - 1).over(k + k + 1) })
}

func (x wide) log() wide {
	fraction, n := math.Frexp(x.hi)
	if fraction < math.Sqrt2/2 {
		n--
	}
	x = x.scale(-n)
	return x.plus(-1).div(x.plus(1)).arcSeries(1).times(2).add(ln2.times(float64(n)))
}

func (x wide) log1p() wide {
	if math.Abs(x.hi) > 0.25 {
		return x.plus(1).log()
	}
	return x.div(x.plus(2)).arcSeries(1).times(2)
}

// power returns e^(x × logBase).
func power(logBase wide, x float64) float64 {
	switch rough := x * logBase.hi; {
	case math.IsNaN(rough):
		return rough
	case rough > 1000:
		return math.Inf(1)
	case rough < -1000:
		return 0
	}
	return logBase.times(x).expTimes(widen(1))
}

func exp(x float64) float64   { return power(widen(1), x) }
func exp2(x float64) float64  { return power(ln2, x) }
func exp10(x float64) float64 { return power(ln10, x) }

func expm1(x float64) float64 {
	switch {
	case !(math.Abs(x) > tiny):
		return x
	case math.Abs(x) > 100:
		return exp(x) - 1
	}
	return widen(x).expm1().hi
}

func logarithm(logBase wide, x float64) float64 {
	if !(x > 0 && finite(x)) {
		return math.Log(x)
	}
	return widen(x).log().div(logBase).hi
}

func log(x float64) float64   { return logarithm(widen(1), x) }
func log2(x float64) float64  { return logarithm(ln2, x) }
func log10(x float64) float64 { return logarithm(ln10, x) }

func log1p(x float64) float64 {
	switch {
	case math.Abs(x) < tiny:
		return x
	case !(x > -1 && finite(x)):
		return math.Log1p(x)
	}
	return widen(x).log1p().hi
}

func pow(x, y float64) float64 {
	if x == 0 || x == 1 || y == 0 || !finite(x) || !finite(y) {
		return math.Pow(x, y)
	}
	r := power(widen(math.Abs(x)).log(), y)
	switch {
	case x > 0:
		return r
	case y != math.Trunc(y):
		return math.NaN()
	case math.Mod(y, 2) != 0:
		return -r
	}
	return r
}

// odd completes a function that is given for positive numbers and is x near 0.
func odd(x float64, f func(size float64) float64) float64 {
	if !(math.Abs(x) > tiny) {
		return x
	}
	return math.Copysign(1, x) * f(math.Abs(x))
}

func sinh(x float64) float64 {
	return odd(x, func(x float64) float64 {
		if x > 40 {
			return cosh(x)
		}
		e := widen(x).expm1()
		return e.add(e.div(e.plus(1))).hi / 2
	})
}

func cosh(x float64) float64 {
	switch x = math.Abs(x); {
	case math.IsNaN(x):
		return x
	case x > 40:
		return widen(x).expTimes(widen(0.5))
	}
	e := widen(x).exp()
	return e.add(e.inverse()).hi / 2
}

func tanh(x float64) float64 {
	return odd(x, func(x float64) float64 {
		e := widen(min(x+x, 80)).expm1()
		return e.div(e.plus(2)).hi
	})
}

func asinh(x float64) float64 {
	return odd(x, func(x float64) float64 {
		if x > 1/tiny {
			return acosh(x)
		}
		square := twoProduct(x, x)
		return square.div(square.plus(1).sqrt().plus(1)).plus(x).log1p().hi
	})
}

func acosh(x float64) float64 {
	switch {
	case !(x >= 1 && finite(x)):
		return math.Acosh(x)
	case x > 1/tiny:
		return widen(x).log().add(ln2).hi
	}
	return twoProduct(x, x).plus(-1).sqrt().plus(x).log().hi
}

func atanh(x float64) float64 {
	return odd(x, func(x float64) float64 {
		if x >= 1 {
			return math.Atanh(x)
		}
		return widen(x+x).div(twoSum(1, -x)).log1p().hi / 2
	})
}
