package maths

import "math"

// exactFunction returns a function of C's library that has one right answer.
func exactFunction(name string, m mode) Func {
	switch name {
	case "fabs", "floor", "ceil", "trunc", "fmin", "fmax", "fma", "sqrt", "saturate":
		return floatOp(name, m, 1)
	case "rint", "nearbyint":
		return floatOp("round", m, 1)
	case "round":
		return unary(1, m.apply(math.Round))
	case "llrint", "llround":
		if name == "llround" {
			m.rounding = nearestAway
		}
		if m.Format == single {
			return conversion("f", "ll", m)
		}
		return conversion("d", "ll", m)
	case "copysign":
		return binary(1, func(x, y uint64) uint64 { return x&^m.Sign() | y&m.Sign() })
	case "signbit", "signbitd":
		return unary(1, func(x uint64) uint64 { return x / m.Sign() })
	case "isnan", "isnand":
		return unary(1, func(x uint64) uint64 { return bit(m.isNaN(x)) })
	case "isinf", "isinfd":
		return unary(1, func(x uint64) uint64 { return bit(x&^m.Sign() == m.Inf()) })
	case "finite", "isfinited":
		return unary(1, func(x uint64) uint64 { return bit(x&^m.Sign() < m.Inf()) })
	case "nan":
		return func(out, _ []uint64) { out[0] = m.Inf() | m.Quiet() }
	case "fdim":
		return binary(1, m.fdim)
	case "nextafter":
		return binary(1, m.nextafter)
	case "fmod":
		return binary(1, m.apply2(math.Mod))
	case "remainder":
		return binary(1, m.apply2(func(x, y float64) float64 {
			r, _ := remquo(x, y)
			return r
		}))
	case "remquo":
		return func(out, in []uint64) {
			r, q := remquo(m.value(in[0]), m.value(in[1]))
			out[0], out[1] = m.result(r), u32.wrap(uint64(q))
		}
	case "ldexp", "scalbn":
		return binary(1, m.ldexp)
	case "logb":
		return unary(1, m.apply(math.Logb))
	case "ilogb":
		return unary(1, func(x uint64) uint64 {
			if m.isNaN(x) {
				return 1 << 31
			}
			return u32.wrap(uint64(math.Ilogb(m.value(x))))
		})
	case "frexp":
		return func(out, in []uint64) {
			fraction, exponent := math.Frexp(m.value(in[0]))
			out[0], out[1] = m.result(fraction), u32.wrap(uint64(exponent))
		}
	case "modf":
		return func(out, in []uint64) {
			x := m.value(in[0])
			whole, fraction := math.Trunc(x), 0.0
			if whole != x {
				fraction = x - whole
			}
			out[0], out[1] = m.result(math.Copysign(fraction, x)), m.result(whole)
		}
	}
	return nil
}

func (m mode) fdim(x, y uint64) uint64 {
	if m.value(x) <= m.value(y) {
		return 0
	}
	return m.sub(x, y)
}

func (m mode) nextafter(x, y uint64) uint64 {
	switch from, to := m.value(x), m.value(y); {
	case m.isNaN(x) || m.isNaN(y):
		return m.nan()
	case from == to:
		return y
	case from == 0:
		return y&m.Sign() | 1
	case (from < to) == (from > 0):
		return x + 1
	}
	return x - 1
}

func (m mode) ldexp(x, n uint64) uint64 {
	v := m.value(x)
	if !finite(v) {
		return m.result(v)
	}
	fraction, exponent := math.Frexp(math.Abs(v))
	return m.pack(math.Signbit(v), uint64(fraction*(1<<53)), exponent-53+max(-4096, min(int(int32(n)), 4096)))
}

// remquo returns IEEE's remainder, and the low three bits of the quotient with its sign.
func remquo(x, y float64) (float64, int) {
	if !finite(x) || math.IsNaN(y) || y == 0 {
		return math.NaN(), 0
	}
	size := math.Abs(y)
	r, q := math.Mod(math.Abs(x), 8*size), 0
	for n := 4; n > 0; n /= 2 {
		if part := float64(float64(n) * size); r >= part {
			r, q = r-part, q+n
		}
	}
	if r+r > size || r+r == size && q%2 == 1 && finite(size) {
		r, q = r-size, (q+1)%8
	}
	if math.Signbit(x) {
		r = -r
	}
	if math.Signbit(x) != math.Signbit(y) {
		q = -q
	}
	return r, q
}
