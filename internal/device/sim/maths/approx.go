package maths

import "math"

// approximation returns an instruction with the modifier .approx, or nil.
func approximation(name string, m mode, lanes int) Func {
	switch name {
	case "ex2":
		return unary(lanes, m.curve("exp2"))
	case "lg2":
		return unary(lanes, m.curve("log2"))
	case "sin", "cos":
		m.ftz = true // even without the modifier
		return unary(lanes, m.curve(name))
	case "sqrt":
		return unary(lanes, m.sqrt)
	case "div":
		return binary(lanes, m.divApprox)
	case "rcp":
		return unary(lanes, m.upperWord(m.rcp))
	case "rsqrt":
		return unary(lanes, m.upperWord(m.curve(name)))
	}
	return nil
}

// upperWord confines an instruction of .approx.ftz.f64 to the upper words of its operand and result.
func (m mode) upperWord(op func(x uint64) uint64) func(x uint64) uint64 {
	if m.Format != double || !m.ftz {
		return op
	}
	const lower = 1<<32 - 1
	return func(x uint64) uint64 {
		r := op(x &^ lower)
		if m.isNaN(r) {
			return (m.Sign() - 1) &^ lower
		}
		return (r + 1<<31) &^ lower
	}
}

// divApprox multiplies by a reciprocal, which is zero where it would be subnormal.
func (m mode) divApprox(x, y uint64) uint64 {
	if divisor := m.value(y); math.Abs(divisor) > 0x1p126 {
		return m.result(m.value(x) * math.Copysign(0, divisor))
	}
	return m.div(x, y)
}

// fastFunction returns a __nv_fast_ function, which is made of approximate instructions.
func fastFunction(name string, m mode) Func {
	switch name {
	case "fdivide":
		return binary(1, m.divApprox)
	case "pow": // 2^(y × log2 x), which lacks pow's special cases
		return binary(1, func(x, y uint64) uint64 {
			base, exponent := m.value(x), m.value(y)
			if base > 0 && finite(base) && finite(exponent) {
				return m.pow(x, y)
			}
			return m.result(exp2(exponent * log2(base)))
		})
	case "sin", "cos", "tan", "sincos":
		m.ftz = true
	}
	return realFunction(name, m)
}
