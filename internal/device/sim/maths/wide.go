package maths

import "math"

// wide is the unevaluated sum of two doubles, which has about 106 bits. Its operations
// need finite operands and results.
//
// Every product that feeds a sum is converted, so that the compiler cannot fuse the two.
type wide struct{ hi, lo float64 }

func widen(x float64) wide { return wide{x, 0} }

// twoSum returns x+y exactly.
func twoSum(x, y float64) wide {
	sum := x + y
	part := sum - x
	return wide{sum, (x - (sum - part)) + (y - part)}
}

// twoProduct returns x*y exactly.
func twoProduct(x, y float64) wide {
	product := float64(x * y)
	return wide{product, math.FMA(x, y, -product)}
}

// normal returns x+y exactly, for a y no larger than x.
func normal(x, y float64) wide {
	sum := x + y
	return wide{sum, y - (sum - x)}
}

// odd returns x rounded to odd, which can be rounded again to a narrower format.
func (x wide) odd() float64 {
	if x.lo == 0 || !finite(x.hi) || math.Float64bits(x.hi)&1 == 1 {
		return x.hi
	}
	return math.Nextafter(x.hi, math.Copysign(math.Inf(1), x.lo))
}

func (x wide) neg() wide { return wide{-x.hi, -x.lo} }

func (x wide) add(y wide) wide {
	high, low := twoSum(x.hi, y.hi), twoSum(x.lo, y.lo)
	high = normal(high.hi, high.lo+low.hi)
	return normal(high.hi, high.lo+low.lo)
}

func (x wide) sub(y wide) wide { return x.add(y.neg()) }

func (x wide) mul(y wide) wide {
	p := twoProduct(x.hi, y.hi)
	return normal(p.hi, p.lo+(float64(x.hi*y.lo)+float64(x.lo*y.hi)))
}

func (x wide) div(y wide) wide {
	q := float64(x.hi / y.hi)
	rest := math.FMA(-q, y.hi, x.hi) + math.FMA(-q, y.lo, x.lo)
	return normal(q, float64(rest/y.hi))
}

func (x wide) plus(y float64) wide  { return x.add(widen(y)) }
func (x wide) times(y float64) wide { return x.mul(widen(y)) }
func (x wide) over(y float64) wide  { return x.div(widen(y)) }
func (x wide) inverse() wide        { return widen(1).div(x) }

// scale returns x × 2^n.
func (x wide) scale(n int) wide { return wide{math.Ldexp(x.hi, n), math.Ldexp(x.lo, n)} }

func (x wide) sqrt() wide {
	if x.hi == 0 {
		return x
	}
	r := math.Sqrt(x.hi)
	return normal(r, (math.FMA(-r, r, x.hi)+x.lo)/(r+r))
}

// series sums first and the terms that next makes, each from the one before and its own
// index, until they are too small to count.
func series(first wide, next func(term wide, k float64) wide) wide {
	sum, term := first, first
	for k := 1.0; math.Abs(term.hi) > 0x1p-100*math.Abs(sum.hi); k++ {
		term = next(term, k)
		sum = sum.add(term)
	}
	return sum
}
