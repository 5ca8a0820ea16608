package main

import (
	"fmt"
	"strconv"

	"github.com/gonvvm/gonvvm/ir"
)

// emitter builds checked expressions for one element. It tests nothing for
// failure: the builder passes a failed value on in silence.
type emitter struct {
	b      *ir.Builder
	values map[string]ir.Value
}

func (e emitter) expr(x *expr) ir.Value {
	m := e.b.Module()
	defer m.SetPos(m.SetPos(x.pos))
	args := make([]ir.Value, len(x.args))
	for i, arg := range x.args {
		args[i] = e.expr(arg)
	}
	switch x.kind {
	case literal:
		return e.literal(x)
	case variable:
		return e.values[x.text]
	case convert:
		if x.args[0].typ.isFloat() && !x.typ.isFloat() {
			// Convert is undefined out of range; this clamps, and turns NaN into 0.
			return e.b.Intrinsic("fptosi.sat."+x.typ.inRegister().String(), args[0])
		}
		return e.b.Convert(args[0], x.typ.inRegister())
	default:
		return e.call(x, args)
	}
}

func (e emitter) literal(x *expr) ir.Value {
	t := x.typ.inRegister()
	if x.typ.isFloat() {
		if f, err := strconv.ParseFloat(x.text, 64); err == nil {
			return e.b.Module().CheckConstant(ir.Float(t, f))
		}
	} else if n, err := strconv.ParseInt(x.text, 10, t.Bits()); err == nil { // ir.Int would take 2^31 as an unsigned i32
		return ir.Int(t, n)
	}
	return e.b.Module().Fail(fmt.Sprintf("%s does not fit in %v", x.text, x.typ), "")
}

var predicates = map[string]ir.Predicate{"==": ir.Eq, "!=": ir.Ne, "<": ir.Lt, "<=": ir.Le, ">": ir.Gt, ">=": ir.Ge}

// call needs few cases, because the builder picks the instruction or the overload
// by the types of the operands.
func (e emitter) call(x *expr, args []ir.Value) ir.Value {
	b := e.b
	if p, ok := predicates[x.text]; ok {
		return b.Compare(p, args[0], args[1])
	}
	switch x.text {
	case "+":
		return b.Add(args[0], args[1])
	case "-":
		return b.Sub(args[0], args[1])
	case "*":
		return b.Mul(args[0], args[1])
	case "/":
		return b.Div(args[0], args[1])
	case "unary -":
		return b.Neg(args[0])
	case "&&":
		return b.And(args[0], args[1])
	case "||":
		return b.Or(args[0], args[1])
	case "unary !":
		return b.Not(args[0])
	case "where":
		return b.Select(args[0], args[1], args[2])
	case "min", "max":
		if x.typ.isFloat() {
			return b.Intrinsic(x.text+"num", args...)
		}
		return b.Intrinsic("s"+x.text, args...)
	case "abs":
		if x.typ.isFloat() {
			return b.Intrinsic("fabs", args[0])
		}
		return b.Intrinsic("abs", args[0], ir.Bool(false)) // the least integer stays as it is
	default: // sqrt, exp and log have the same names in the catalogue
		return b.Intrinsic(x.text, args...)
	}
}
