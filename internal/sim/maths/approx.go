package maths

import "math"

// approximation returns an instruction with the modifier .approx.
func approximation(name string, m mode, lanes int) Func {
	switch name {
	case "ex2":
		return unary(lanes, m.apply(math.Exp2))
	}
	return nil
}
