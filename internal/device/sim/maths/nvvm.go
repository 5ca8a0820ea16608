package maths

import (
	"math"
	"strings"

	"github.com/gonvvm/gonvvm/internal/base/floatbits"
	"github.com/gonvvm/gonvvm/intrinsics"
)

// nvvm derives an intrinsic from the parts of its name, or returns nil.
func nvvm(name string, entry *intrinsics.Intrinsic, elem floatbits.Format) Func {
	if f := bitOp(name, elem == double); f != nil || len(entry.Results) != 1 {
		return f
	}
	parts := strings.Split(name, ".")
	op, rest := parts[0], parts[1:]
	switch {
	case op == "idp2a" || op == "idp4a":
		return dot(int(op[3]-'0'), rest[0] == "s", rest[1] == "s")
	case len(rest) > 1 && rest[0] == "to":
		if m, _, ok := modifiers(rest[2:]); ok {
			return conversion8(op, rest[1], m.relu)
		}
	case len(rest) == 1:
		if t, ok := integerNamed(rest[0]); ok {
			return integerOp(op, t)
		}
	}
	m, approx, ok := modifiers(rest)
	if !ok {
		return nil
	}
	if from, to, ok := strings.Cut(op, "2"); ok && to != "" {
		return conversion(from, to, m)
	}
	var lanes int
	m.Format, lanes = formatOf(entry.Results[0])
	if entry.Results[0].Type == "anyfloat" && overloads(name, elem) {
		m.Format, lanes = elem, 1
	}
	switch {
	case lanes == 0:
		return nil
	case name == "fabs" && (elem == half || elem == bfloat): // which is lowered to a mask, and so keeps a NaN
		return unary(1, func(x uint64) uint64 { return x &^ elem.Sign() })
	case approx:
		return approximation(op, m, lanes)
	}
	return floatOp(op, m, lanes)
}

// overloads reports whether PTX has the overloaded intrinsic for f.
func overloads(name string, f floatbits.Format) bool {
	switch name {
	case "fabs":
		return f == half || f == bfloat || f == single || f == double
	case "fabs.ftz", "ex2.approx":
		return f == half || f == single
	case "ex2.approx.ftz":
		return f == bfloat || f == single
	}
	return false
}

// modifiers reads the parts of a name that follow the operation. It fails on one it does not know.
func modifiers(parts []string) (m mode, approx, ok bool) {
	for _, part := range parts {
		switch part {
		case "ftz":
			m.ftz = true
		case "sat":
			m.sat = true
		case "relu":
			m.relu = true
		case "satfinite":
			m.satfinite = true
		case "nan":
			m.keepNaN = true
		case "xorsign", "abs": // always together
			m.xorsign = true
		case "approx":
			approx = true
		case "full": // a division that is good over the whole range
		default:
			if r, ok := parseRounding(part); ok {
				m.rounding = r
			} else if floatNamed(part).Fraction == 0 {
				return m, false, false
			}
		}
	}
	return m, approx, true
}

// floatOp returns an operation that is exactly defined, by its name among the intrinsics.
func floatOp(name string, m mode, lanes int) Func {
	switch name {
	case "add":
		return binary(lanes, m.add)
	case "sub":
		return binary(lanes, m.sub)
	case "mul":
		return binary(lanes, m.mul)
	case "div":
		return binary(lanes, m.div)
	case "fma":
		return ternary(lanes, m.fma)
	case "rcp":
		return unary(lanes, m.rcp)
	case "sqrt":
		return unary(lanes, m.sqrt)
	case "fmin":
		return binary(lanes, m.min)
	case "fmax":
		return binary(lanes, m.max)
	case "abs", "fabs":
		return unary(lanes, m.apply(math.Abs))
	case "neg":
		return unary(lanes, m.apply(func(x float64) float64 { return -x }))
	case "floor":
		return unary(lanes, m.apply(math.Floor))
	case "ceil":
		return unary(lanes, m.apply(math.Ceil))
	case "trunc":
		return unary(lanes, m.apply(math.Trunc))
	case "round":
		return unary(lanes, m.apply(math.RoundToEven))
	case "saturate":
		m.sat = true
		return unary(lanes, func(x uint64) uint64 { return m.result(m.value(x)) })
	}
	return nil
}
