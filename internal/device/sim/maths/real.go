package maths

import (
	"math"
	"strings"
	"sync"
)

// curve is a function that the GPU approximates.
//
// Go's own cannot define it: they differ among processors, and some lose many digits.
// They are much quicker, though, and settle nearly every result in a narrow format.
type curve struct {
	precise func(x float64) float64
	// quick, if set, is within quickError of precise for every f32 operand, or not finite, or 0.
	quick func(x float64) float64
}

const quickError = 0x1p-36

var curves = sync.OnceValue(func() map[string]curve {
	order := func(f func(n int, x float64) float64, n int) func(float64) float64 {
		return func(x float64) float64 { return f(n, x) }
	}
	return map[string]curve{
		"exp": {exp, math.Exp}, "exp2": {exp2, math.Exp2}, "expm1": {expm1, math.Expm1},
		"exp10": {exp10, func(x float64) float64 { return math.Exp(x * math.Ln10) }},
		"log":   {log, math.Log}, "log10": {log10, math.Log10}, "log1p": {log1p, math.Log1p},
		"log2": {log2, func(x float64) float64 { return math.Log(x) * math.Log2E }},
		"sinh": {sinh, math.Sinh}, "cosh": {cosh, math.Cosh}, "tanh": {tanh, math.Tanh},
		"asinh": {asinh, math.Asinh}, "acosh": {acosh, math.Acosh}, "atanh": {atanh, math.Atanh},
		"sin": {sin, math.Sin}, "cos": {cos, math.Cos}, "tan": {tan, math.Tan},
		"sinpi": {sinpi, nil}, "cospi": {cospi, nil},
		"asin": {asin, nil}, "acos": {acos, nil}, "atan": {atan, math.Atan},
		"cbrt": {cbrt, math.Cbrt}, "rcbrt": {rcbrt, nil},
		"rsqrt": {rsqrt, func(x float64) float64 { return 1 / math.Sqrt(x) }},
		"erf":   {erf, math.Erf}, "erfc": {erfc, math.Erfc}, "erfcx": {erfcx, nil},
		"erfinv": {erfinv, nil}, "erfcinv": {erfcinv, nil},
		"normcdf": {normcdf, nil}, "normcdfinv": {normcdfinv, nil},
		"lgamma": {lgamma, nil}, "tgamma": {tgamma, nil},
		"j0": {order(jn, 0), nil}, "j1": {order(jn, 1), nil}, "y0": {order(yn, 0), nil}, "y1": {order(yn, 1), nil},
		"cyl_bessel_i0": {besselI0, nil}, "cyl_bessel_i1": {besselI1, nil},
	}
})

// settled returns the bits of a quick result, if its error cannot change them.
func (m mode) settled(quick float64) (uint64, bool) {
	r := m.result(quick * (1 - quickError))
	return r, quick != 0 && finite(quick) && r == m.result(quick*(1+quickError))
}

func (m mode) curve(name string) func(x uint64) uint64 {
	c, ok := curves()[name]
	if !ok {
		return nil
	}
	if c.quick == nil || m.Format == double {
		return m.apply(c.precise)
	}
	return func(x uint64) uint64 {
		v := m.value(x)
		if r, ok := m.settled(c.quick(v)); ok {
			return r
		}
		return m.result(c.precise(v))
	}
}

func (m mode) pow(x, y uint64) uint64 {
	base, exponent := m.value(x), m.value(y)
	if m.Format != double {
		if r, ok := m.settled(math.Exp(exponent * math.Log(base))); ok {
			return r
		}
	}
	return m.result(pow(base, exponent))
}

// realFunction returns a function of libdevice that the GPU approximates, or nil.
func realFunction(name string, m mode) Func {
	switch name {
	case "pow":
		return binary(1, m.pow)
	case "powi":
		return binary(1, m.powi)
	case "atan2":
		return binary(1, m.apply2(atan2))
	case "jn":
		return binary(1, func(n, x uint64) uint64 { return m.result(jn(int(int32(n)), m.value(x))) })
	case "yn":
		return binary(1, func(n, x uint64) uint64 { return m.result(yn(int(int32(n)), m.value(x))) })
	case "sincos", "sincospi":
		unit := strings.TrimPrefix(name, "sincos")
		sine, cosine := m.curve("sin"+unit), m.curve("cos"+unit)
		return func(out, in []uint64) { out[0], out[1] = sine(in[0]), cosine(in[0]) }
	case "hypot", "rhypot":
		return func(out, in []uint64) { out[0] = m.norm(in[:2], name[0] == 'r') }
	case "norm3d", "rnorm3d":
		return func(out, in []uint64) { out[0] = m.norm(in[:3], name[0] == 'r') }
	case "norm4d", "rnorm4d":
		return func(out, in []uint64) { out[0] = m.norm(in[:4], name[0] == 'r') }
	case "norm", "rnorm":
		return func(out, in []uint64) { out[0] = m.norm(in[1:][:max(int32(in[0]), 0)], name[0] == 'r') }
	case "rcp64h":
		return approximation("rcp", mode{Format: double, ftz: true}, 1)
	}
	if short, ok := strings.CutPrefix(name, "fast_"); ok {
		return fastFunction(short, m)
	}
	if f := m.curve(name); f != nil {
		return unary(1, f)
	}
	return nil
}
