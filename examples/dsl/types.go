package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gonvvm/gonvvm/ir"
)

// dtype is the type of an element. The numbers are in order of promotion: an
// operation on two of them has the greater type.
//
// Literals are weak: they take the type of what they meet, so that 2*a + 0.5 is
// f32 if a is. What is still weak at the end becomes i64 or f64.
type dtype uint8

const (
	invalid dtype = iota // of an expression whose error has been reported
	boolean
	weakInt
	i32
	i64
	weakFloat
	f32
	f64
)

var typeNames = [...]string{
	invalid: "invalid", boolean: "bool", weakInt: "integer", i32: "i32", i64: "i64", weakFloat: "float", f32: "f32", f64: "f64",
}

func (t dtype) String() string { return typeNames[t] }
func (t dtype) isFloat() bool  { return t >= weakFloat }
func (t dtype) isWeak() bool   { return t == weakInt || t == weakFloat }

// typeNamed returns the type that a user can write as name, or invalid.
func typeNamed(name string) dtype {
	if i := slices.Index(typeNames[:], name); i >= 0 && !dtype(i).isWeak() {
		return dtype(i)
	}
	return invalid
}

// strong returns the type that t becomes when nothing else decides.
func (t dtype) strong() dtype {
	switch t {
	case weakInt:
		return i64
	case weakFloat:
		return f64
	default:
		return t
	}
}

// inRegister returns the IR type that holds t during a computation.
func (t dtype) inRegister() ir.Type {
	return [...]ir.Type{boolean: ir.I1, i32: ir.I32, i64: ir.I64, f32: ir.F32, f64: ir.F64}[t]
}

// inMemory returns the IR type that holds t in an array or an argument.
func (t dtype) inMemory() ir.Type {
	if t == boolean {
		return ir.I8
	}
	return t.inRegister()
}

// input is an array or a scalar that the host supplies.
type input struct {
	name   string
	typ    dtype
	scalar bool
}

// declare appends the inputs of a list such as "a:f32,b:i64".
func declare(inputs []input, list string, scalar bool) ([]input, error) {
	for item := range strings.SplitSeq(list, ",") {
		name, typ, _ := strings.Cut(strings.TrimSpace(item), ":")
		switch {
		case !isName(name):
			return nil, fmt.Errorf("%q is not a name; write NAME:TYPE, such as a:f32", name)
		case typeNamed(typ) == invalid:
			return nil, fmt.Errorf("%s cannot have type %q; use bool, i32, i64, f32 or f64", name, typ)
		case slices.ContainsFunc(inputs, func(in input) bool { return in.name == name }):
			return nil, fmt.Errorf("%s is declared twice", name)
		}
		inputs = append(inputs, input{name, typeNamed(typ), scalar})
	}
	return inputs, nil
}
