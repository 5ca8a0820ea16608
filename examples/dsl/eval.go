package main

import (
	"cmp"
	"math"
	"strconv"
)

// number is a value on the host. An integer or a bool is in i and a float in f; the
// other field is zero.
type number struct {
	i int64
	f float64
}

func truth(ok bool) number {
	if ok {
		return number{i: 1}
	}
	return number{}
}

// compare orders two numbers of one type. NaN is the least, and equals itself.
func compare(x, y number) int { return cmp.Or(cmp.Compare(x.i, y.i), cmp.Compare(x.f, y.f)) }

// as wraps or rounds x to the width of t.
func (x number) as(t dtype) number {
	switch t {
	case i32:
		x.i = int64(int32(x.i))
	case f32:
		x.f = float64(float32(x.f))
	}
	return x
}

// apply computes the top of e, which is no variable, in plain Go. It works on both
// fields at once where it can, since the unused one stays zero.
func apply(e *expr, args [3]number) number {
	x, y := args[0], args[1]
	switch {
	case e.kind == convert:
		return convertNumber(x, e.args[0].typ, e.typ)
	case e.kind == literal && e.typ.isFloat():
		f, _ := strconv.ParseFloat(e.text, 64) // it has been compiled, so it fits
		return number{f: f}
	case e.kind == literal:
		i, _ := strconv.ParseInt(e.text, 10, 64)
		return number{i: i}
	}
	switch e.text {
	case "+":
		return number{x.i + y.i, x.f + y.f}
	case "-":
		return number{x.i - y.i, x.f - y.f}
	case "*":
		return number{x.i * y.i, x.f * y.f}
	case "unary -":
		return number{-x.i, -x.f}
	case "abs":
		return number{max(x.i, -x.i), math.Abs(x.f)}
	case "min":
		return number{min(x.i, y.i), min(unlessNaN(x.f, y.f), unlessNaN(y.f, x.f))}
	case "max":
		return number{max(x.i, y.i), max(unlessNaN(x.f, y.f), unlessNaN(y.f, x.f))}
	case "/":
		return number{f: x.f / y.f}
	case "sqrt":
		return number{f: math.Sqrt(x.f)}
	case "exp":
		return number{f: math.Exp(x.f)}
	case "log":
		return number{f: math.Log(x.f)}
	case "==":
		return truth(x == y)
	case "!=":
		return truth(x != y)
	case "<":
		return truth(x.i < y.i || x.f < y.f)
	case "<=":
		return truth(x.i <= y.i && x.f <= y.f)
	case ">":
		return truth(x.i > y.i || x.f > y.f)
	case ">=":
		return truth(x.i >= y.i && x.f >= y.f)
	case "&&":
		return number{i: x.i & y.i}
	case "||":
		return number{i: x.i | y.i}
	case "unary !":
		return number{i: x.i ^ 1}
	default: // where
		return args[2-x.i]
	}
}

func unlessNaN(x, otherwise float64) float64 {
	if math.IsNaN(x) {
		return otherwise
	}
	return x
}

func convertNumber(x number, from, to dtype) number {
	switch {
	case from.isFloat() == to.isFloat():
		return x
	case to == f32:
		return number{f: float64(float32(x.i))} // by way of f64 it would be rounded twice
	case to == f64:
		return number{f: float64(x.i)}
	}
	greatest := int64(math.MaxInt64) >> (64 - to.inRegister().Bits())
	switch f := unlessNaN(x.f, 0); {
	case f >= float64(greatest):
		return number{i: greatest}
	case f <= float64(^greatest):
		return number{i: ^greatest}
	default:
		return number{i: int64(f)}
	}
}
