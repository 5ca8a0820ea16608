package maths

import (
	"strings"

	"github.com/gonvvm/gonvvm/intrinsics"
)

// libdevice returns the function with the given name, less its prefix, or nil.
func libdevice(name string, entry *intrinsics.Intrinsic) Func {
	if f := libdeviceBits(name); f != nil {
		return f
	}
	var m mode
	for _, o := range append(entry.Params, entry.Results...) {
		if f, lanes := formatOf(o); lanes > 0 {
			m.Format = f
			break
		}
	}
	if m.Fraction == 0 {
		return libdeviceInteger(name)
	}
	if i := strings.LastIndexByte(name, '_'); i >= 0 {
		if r, ok := parseRounding(name[i+1:]); ok {
			m.rounding = r
			return libdeviceRounded(name[:i], m)
		}
	}
	if m.Format == single {
		name = strings.TrimSuffix(name, "f")
	}
	if f := exactFunction(name, m); f != nil {
		return f
	}
	return realFunction(name, m)
}

func libdeviceBits(name string) Func {
	switch name {
	case "double_as_longlong", "longlong_as_double", "float_as_int", "float_as_uint", "int_as_float", "uint_as_float":
		return bitOp("move.i64", false)
	case "double2hiint":
		return bitOp("d2i.hi", false)
	case "double2loint":
		return bitOp("d2i.lo", false)
	case "hiloint2double":
		return binary(1, func(high, low uint64) uint64 { return join(low, high) })
	case "byte_perm":
		return ternary(1, func(x, y, selector uint64) uint64 { return permute(x, y, selector&0x7777) })
	case "half2float":
		return conversion("h", "f", mode{})
	}
	return nil
}

// libdeviceInteger reads names such as "ullmax", "clzll" and "umul64hi".
func libdeviceInteger(name string) Func {
	op, unsigned := strings.CutPrefix(name, "u")
	short := strings.NewReplacer("ll", "", "64", "").Replace(op)
	return integerOp(short, integer{32 << bit(short != op), !unsigned})
}

// libdeviceRounded returns a function whose name ended in its rounding.
func libdeviceRounded(name string, m mode) Func {
	letters := strings.NewReplacer("double", "d", "float", "f", "half", "h", "int", "i")
	if from, to, ok := strings.Cut(letters.Replace(name), "2"); ok {
		return conversion(from, to, m)
	}
	switch name {
	case "fma", "fmaf", "fmaf_ieee":
		return floatOp("fma", m, 1)
	case "frsqrt":
		return realFunction("rsqrt", m)
	}
	return floatOp(name[1:], m, 1) // after "f" or "d"
}
