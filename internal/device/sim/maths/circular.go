package maths

import (
	"math"
	"math/big"
	"sync"
)

// π is the sum of these three.
const (
	pi1 = 0x1.921fb54442d18p1
	pi2 = 0x1.1a62633145c07p-53
	pi3 = math.Pi - pi1 - pi2
)

var (
	pi     = wide{pi1, pi2}
	halfPi = wide{pi1 / 2, pi2 / 2}
)

// angle is a number of quarter turns and a rest of at most about π/4.
type angle struct {
	quarters int
	rest     wide
}

// places is how many bits after the point are kept to reduce the largest doubles.
const places = 1280

// longHalfPi is π/2 × 2^places, by the series 1 + 1/3 + (1×2)/(3×5) + ...
var longHalfPi = sync.OnceValue(func() *big.Int {
	sum, term := new(big.Int), new(big.Int).Lsh(big.NewInt(1), places)
	for k := int64(1); term.Sign() > 0; k++ {
		sum.Add(sum, term)
		term.Quo(term.Mul(term, big.NewInt(k)), big.NewInt(2*k+1))
	}
	return sum
})

// radians reduces a finite x.
func radians(x float64) angle {
	if math.Abs(x) < 1<<30 {
		n := math.Round(x / (math.Pi / 2))
		return angle{int(n), widen(x).sub(twoProduct(n, pi1/2)).sub(twoProduct(n, pi2/2)).sub(twoProduct(n, pi3/2))}
	}
	whole, _ := new(big.Float).SetMantExp(big.NewFloat(x), places).Int(nil)
	eighth := new(big.Int).Rsh(longHalfPi(), 1)
	n, r := new(big.Int).DivMod(whole.Add(whole, eighth), longHalfPi(), new(big.Int))
	rest := new(big.Float).SetInt(r.Sub(r, eighth))
	hi, _ := rest.SetMantExp(rest, -places).Float64()
	lo, _ := rest.Sub(rest, big.NewFloat(hi)).Float64()
	return angle{int(2*n.Bit(1) + n.Bit(0)), wide{hi, lo}}
}

// halfTurns reduces πx exactly, for a finite x.
func halfTurns(x float64) angle {
	x = math.Mod(x, 2)
	n := math.Round(x + x)
	return angle{int(n), pi.times(math.FMA(n, -0.5, x))}
}

func (a angle) sin() wide {
	term, offset := a.rest, 1.0
	if a.quarters&1 != 0 {
		term, offset = widen(1), -1
	}
	if a.quarters&2 != 0 {
		term = term.neg()
	}
	square := a.rest.mul(a.rest).neg()
	return series(term, func(term wide, k float64) wide { return term.mul(square).over(float64((k + k) * (k + k + offset))) })
}

func (a angle) cos() wide { return angle{a.quarters + 1, a.rest}.sin() }

func sin(x float64) float64 {
	if !finite(x) || x == 0 {
		return math.Sin(x)
	}
	return radians(x).sin().hi
}

func cos(x float64) float64 {
	if !finite(x) {
		return math.NaN()
	}
	return radians(x).cos().hi
}

func tan(x float64) float64 {
	if !finite(x) || x == 0 {
		return math.Tan(x)
	}
	a := radians(x)
	return a.sin().div(a.cos()).hi
}

func sinpi(x float64) float64 {
	switch {
	case !finite(x):
		return math.NaN()
	case x == math.Trunc(x):
		return math.Copysign(0, x)
	}
	return halfTurns(x).sin().hi
}

func cospi(x float64) float64 {
	switch {
	case !finite(x):
		return math.NaN()
	case math.Mod(math.Abs(x), 1) == 0.5:
		return 0
	}
	return halfTurns(x).cos().hi
}

// phase returns the angle of a point that is not the origin, and whose y is not negative.
func phase(y, x wide) wide {
	switch {
	case x.hi < 0:
		return pi.sub(phase(y, x.neg()))
	case y.hi > x.hi:
		return halfPi.sub(phase(x, y))
	}
	t := y.div(x)
	if t.hi < tiny {
		return t
	}
	for range 2 { // halve the angle
		t = t.div(t.mul(t).plus(1).sqrt().plus(1))
	}
	return t.arcSeries(-1).times(4)
}

func atan2(y, x float64) float64 {
	if x == 0 || y == 0 || !finite(x) || !finite(y) {
		return math.Copysign(math.Atan2(y, x), y)
	}
	a, b := widen(math.Abs(y)), widen(x)
	if min(a.hi, math.Abs(x)) < 0x1p-900 && max(a.hi, math.Abs(x)) < 0x1p800 { // keep the division's rest from underflowing
		a, b = a.scale(200), b.scale(200)
	}
	return math.Copysign(phase(a, b).hi, y)
}

func atan(x float64) float64 { return atan2(x, 1) }

// leg returns √(1 - x²).
func leg(x float64) wide { return twoProduct(x, -x).plus(1).sqrt() }

func asin(x float64) float64 {
	if !(math.Abs(x) <= 1) {
		return math.NaN()
	}
	return math.Copysign(phase(widen(math.Abs(x)), leg(x)).hi, x)
}

func acos(x float64) float64 {
	if !(math.Abs(x) <= 1) {
		return math.NaN()
	}
	return phase(leg(x), widen(x)).hi
}
