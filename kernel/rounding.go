package kernel

import (
	"fmt"

	"github.com/gonvvm/gonvvm/ir"
)

// Rounding is the way in which a result that is not exact becomes a number of its type.
type Rounding uint8

// The roundings.
const (
	ToNearestEven Rounding = iota + 1
	ToZero
	ToNegativeInf
	ToPositiveInf
)

// suffix returns the word for r in PTX, or reports that there is none.
func (r Rounding) suffix(b *ir.Builder) string {
	if r < ToNearestEven || r > ToPositiveInf {
		fail(b, fmt.Sprintf("there is no rounding %d", r), "use one of the kernel.Rounding constants")
		r = ToZero
	}
	return [...]string{ToNearestEven: ".rn", ToZero: ".rz", ToNegativeInf: ".rm", ToPositiveInf: ".rp"}[r]
}

// Rounded is a number whose arithmetic rounds in a chosen way, and is never fused.
type Rounded[T float32 | float64] struct {
	x    Float[T]
	mode Rounding
}

// WithRounding returns x with arithmetic that rounds by mode, as in
// kernel.WithRounding(x, kernel.ToPositiveInf).Add(y).
func WithRounding[T float32 | float64](x Float[T], mode Rounding) Rounded[T] {
	return Rounded[T]{x, mode}
}

func (r Rounded[T]) call(name string, more ...val) Float[T] {
	return Float[T]{val: apply(func(b *ir.Builder) ir.Value {
		return val{b, r.x.v}.call("nvvm."+name+r.mode.suffix(b)+"."+letterOf(r.x.irType(), true), more...).v
	}, append(more, r.x.val)...)}
}

// Add returns x + y.
func (r Rounded[T]) Add(y Float[T]) Float[T] { return r.call("add", y.val) }

// Sub returns x - y.
func (r Rounded[T]) Sub(y Float[T]) Float[T] { return r.Add(y.Neg()) }

// Mul returns x * y.
func (r Rounded[T]) Mul(y Float[T]) Float[T] { return r.call("mul", y.val) }

// Div returns x / y.
func (r Rounded[T]) Div(y Float[T]) Float[T] { return r.call("div", y.val) }

// FMA returns x*y + z, rounded once.
func (r Rounded[T]) FMA(y, z Float[T]) Float[T] { return r.call("fma", y.val, z.val) }

// Sqrt returns the square root of x.
func (r Rounded[T]) Sqrt() Float[T] { return r.call("sqrt") }

// Convert returns x as another kind of number, as a conversion in Go does, or with
// the given rounding. A Bool becomes 0 or 1. The result is undefined if a float does
// not fit the integer.
func Convert[To Number[To], From Scalar](x From, mode ...Rounding) To {
	var to To
	from, t := holder(x), TypeOf[To]()
	return decode[To](apply(func(b *ir.Builder) ir.Value {
		fromFloat := TypeOf[From]().Kind() == ir.FloatKind
		signed := fromFloat && to.signed() || !fromFloat && x.signed()
		switch {
		case len(mode) > 1:
			return fail(b, fmt.Sprintf("a conversion has one rounding, not %d", len(mode)), "keep one")
		case len(mode) == 0, !fromFloat && t.Kind() == ir.IntKind, from.v.Failed():
			return convert(b, from.v, t, signed)
		}
		return convertRounded(b, from.v, t, signed, mode[0])
	}, from))
}

func convert(b *ir.Builder, x ir.Value, t ir.Type, signed bool) ir.Value {
	if signed {
		return b.Convert(x, t)
	}
	return b.UConvert(x, t)
}

// letterOf returns a type of 32 or 64 bits as the names of conversions spell it.
func letterOf(t ir.Type, signed bool) string {
	letter := map[ir.Type]string{ir.F32: "f", ir.F64: "d", ir.I32: "i", ir.I64: "ll"}[t]
	if t.Kind() == ir.IntKind && !signed {
		return "u" + letter
	}
	return letter
}

// atLeast32 returns the type of 32 bits or more that holds every value of t.
func atLeast32(t ir.Type) ir.Type {
	switch {
	case t.Bits() >= 32:
		return t
	case t.Kind() == ir.FloatKind:
		return ir.F32
	}
	return ir.I32
}

// convertRounded goes by way of 32 or 64 bits. Rounding twice in one direction is harmless.
func convertRounded(b *ir.Builder, x ir.Value, t ir.Type, signed bool, mode Rounding) ir.Value {
	suffix := mode.suffix(b)
	if mode == ToNearestEven && t.Kind() == ir.FloatKind {
		return convert(b, x, t, signed)
	}
	from, to := atLeast32(x.Type()), atLeast32(t)
	if x = convert(b, x, from, signed && x.Type() != ir.I1); from == to || from == ir.F32 && to == ir.F64 {
		x = b.Convert(x, to)
	} else {
		x = b.Intrinsic("nvvm."+letterOf(from, signed)+"2"+letterOf(to, signed)+suffix, x)
	}
	nearest := b.Convert(x, t)
	if t == to || t.Kind() == ir.IntKind {
		return nearest
	}
	// Where the nearest 16-bit float lies on the wrong side, its neighbour is the answer.
	back, bits := b.Convert(nearest, ir.F32), b.Bitcast(nearest, ir.I16)
	negative, one, minusOne := b.Compare(ir.Lt, bits, ir.Zero(ir.I16)), ir.Int(ir.I16, 1), ir.Int(ir.I16, -1)
	var wrong, step ir.Value
	switch mode {
	case ToNegativeInf:
		wrong, step = b.Compare(ir.Gt, back, x), b.Select(negative, one, minusOne)
	case ToPositiveInf:
		wrong, step = b.Compare(ir.Lt, back, x), b.Select(negative, minusOne, one)
	default:
		wrong, step = b.Compare(ir.Gt, b.Intrinsic("fabs", back), b.Intrinsic("fabs", x)), minusOne
	}
	return b.Bitcast(b.Select(wrong, b.Add(bits, step), bits), t)
}
