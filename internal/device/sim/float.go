package sim

import (
	"math"

	"github.com/llir/llvm/ir/enum"

	"github.com/gonvvm/gonvvm/internal/base/floatbits"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

func single(bits uint64) float32 { return math.Float32frombits(uint32(bits)) }

// fromSingle gives every NaN the bits that the GPU's arithmetic does.
func fromSingle(x float32) uint64 {
	bits := math.Float32bits(x)
	if bits<<1 > 0xff<<24 {
		bits = math.MaxInt32
	}
	return uint64(bits)
}

// valueOf is Format.Value, with the usual formats first.
func valueOf(f ll.Format, bits uint64) float64 {
	switch f {
	case floatbits.Single:
		return float64(single(bits))
	case floatbits.Double:
		return math.Float64frombits(bits)
	}
	return f.Value(bits)
}

// nearest is the opposite of valueOf. A float64 has more than twice the precision of the
// other formats, so to compute in it and round is to round once.
func nearest(f ll.Format, x float64) uint64 {
	switch {
	case f == floatbits.Single:
		return fromSingle(float32(x))
	case f == floatbits.Double:
		return math.Float64bits(x)
	case math.IsNaN(x):
		return f.Sign() - 1
	}
	return f.Round(x)
}

func flushSingle(x uint64) uint64 {
	if x&floatbits.Single.Inf() == 0 {
		return x & floatbits.Single.Sign()
	}
	return x
}

// flushed returns x, or zero for a subnormal float32 in a function that flushes those.
func (c *compiler) flushed(f ll.Format, x reg) reg {
	return c.flushedIf(c.flush && f == floatbits.Single, f, x)
}

// flushedIn is flushed for an operand or result of libdevice, which a flag of the module can make flush.
func (c *compiler) flushedIn(function string, f ll.Format, x reg) reg {
	return c.flushedIf((c.flush || c.flushLibdevice) && f == floatbits.Single && ll.ComputesOnFloats(function), f, x)
}

func (c *compiler) flushedIf(flush bool, f ll.Format, x reg) reg {
	if !flush {
		return x
	}
	exponent, sign := f.Inf(), f.Sign()
	return c.compute(slow(func(x, _, _ uint64) uint64 { return x & (sign | -truth(x&exponent != 0)) }), x)
}

// arithmetic computes a float from floats of the same format.
func (c *compiler) arithmetic(f ll.Format, op formula, in ...reg) reg {
	operands := make([]reg, len(in))
	for i, r := range in {
		operands[i] = c.flushed(f, r)
	}
	return c.flushed(f, c.compute(op, operands...))
}

// inDouble returns the formula that computes op on the values of one or two floats.
func inDouble(f ll.Format, op func(x, y float64) float64) formula {
	return slow(func(x, y, _ uint64) uint64 { return nearest(f, op(valueOf(f, x), valueOf(f, y))) })
}

func (c *compiler) floatBinary(op ll.BinaryOp, f ll.Format, x, y reg) reg {
	var code formula
	switch {
	case f == floatbits.Single && op == ll.FAdd:
		code = func(d, x, y, _ *row, lo, hi int) {
			each(d, x, y, lo, hi, func(x, y uint64) uint64 { return fromSingle(single(x) + single(y)) })
		}
	case f == floatbits.Single && op == ll.FSub:
		code = func(d, x, y, _ *row, lo, hi int) {
			each(d, x, y, lo, hi, func(x, y uint64) uint64 { return fromSingle(single(x) - single(y)) })
		}
	case f == floatbits.Single && op == ll.FMul:
		code = func(d, x, y, _ *row, lo, hi int) {
			each(d, x, y, lo, hi, func(x, y uint64) uint64 { return fromSingle(single(x) * single(y)) })
		}
	default:
		code = inDouble(f, floatOp(op))
	}
	return c.arithmetic(f, code, x, y)
}

func floatOp(op ll.BinaryOp) func(x, y float64) float64 {
	switch op {
	case ll.FAdd:
		return func(x, y float64) float64 { return x + y }
	case ll.FSub:
		return func(x, y float64) float64 { return x - y }
	case ll.FMul:
		return func(x, y float64) float64 { return x * y }
	case ll.FDiv:
		return func(x, y float64) float64 { return x / y }
	default:
		return math.Mod
	}
}

// ignoringNaN returns op, but where one operand is a NaN the other.
func ignoringNaN(op func(x, y float64) float64) func(x, y float64) float64 {
	return func(x, y float64) float64 {
		switch {
		case math.IsNaN(x):
			return y
		case math.IsNaN(y):
			return x
		}
		return op(x, y)
	}
}

// extremum returns the function behind minnum, maximum and their kin. Each takes -0 as less than 0.
func extremum(name string) func(x, y float64) float64 {
	op := func(x, y float64) float64 { return max(x, y) }
	if name[1] == 'i' {
		op = func(x, y float64) float64 { return min(x, y) }
	}
	if name == "minimum" || name == "maximum" {
		return op
	}
	return ignoringNaN(op)
}

func (c *compiler) fcmp(p enum.FPred, f ll.Format, x, y reg) reg {
	const less, equal, greater, unordered = 1, 2, 4, 8
	name := p.String()
	holds := map[string]uint64{
		"lt": less, "le": less | equal, "eq": equal, "ge": equal | greater, "gt": greater, "ne": less | greater,
		"rd": less | equal | greater, "rue": less | equal | greater | unordered,
	}[name[1:]]
	if name[0] == 'u' {
		holds |= unordered
	}
	return c.compute(slow(func(x, y, _ uint64) uint64 {
		a, b := valueOf(f, x), valueOf(f, y)
		relation := less*truth(a < b) | equal*truth(a == b) | greater*truth(a > b)
		return truth((relation|unordered*truth(relation == 0))&holds != 0)
	}), c.flushed(f, x), c.flushed(f, y))
}
