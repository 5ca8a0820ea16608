package maths

import "math"

// realFunction returns a function of libdevice that the GPU approximates.
func realFunction(name string, m mode) Func {
	if name == "exp" {
		return unary(1, m.apply(math.Exp))
	}
	return nil
}
