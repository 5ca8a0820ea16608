package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gonvvm/gonvvm/ir"
)

// A typing is the rule that gives an operation its type.
type typing uint8

const (
	arithmetic typing = iota // numbers, promoted to one type
	floating                 // likewise, with integers taken as floats
	comparison               // numbers, promoted; gives bool
	logical                  // bools
	selection                // a bool, then two numbers or two bools
	cast                     // anything; gives the type that it names
	reduction                // anything; gives i64 or f64
)

var operations = map[string]struct {
	arity  int
	typing typing
}{
	"+": {2, arithmetic}, "-": {2, arithmetic}, "*": {2, arithmetic}, "unary -": {1, arithmetic},
	"min": {2, arithmetic}, "max": {2, arithmetic}, "abs": {1, arithmetic},
	"/": {2, floating}, "sqrt": {1, floating}, "exp": {1, floating}, "log": {1, floating},
	"==": {2, comparison}, "!=": {2, comparison}, "<": {2, comparison}, "<=": {2, comparison}, ">": {2, comparison}, ">=": {2, comparison},
	"&&": {2, logical}, "||": {2, logical}, "unary !": {1, logical},
	"i32": {1, cast}, "i64": {1, cast}, "f32": {1, cast}, "f64": {1, cast},
	"where": {3, selection},
	"sum":   {1, reduction},
}

type symbol struct {
	typ   dtype
	total bool
}

type checker struct {
	module  *ir.Module // takes the errors
	symbols map[string]symbol
}

// check returns the statements that have no error. In them every expression has a
// strong type, and every conversion is explicit.
func check(m *ir.Module, inputs []input, statements []*statement) []*statement {
	c := &checker{m, map[string]symbol{}}
	for _, in := range inputs {
		c.symbols[in.name] = symbol{typ: in.typ}
	}
	return slices.DeleteFunc(statements, func(s *statement) bool { return !c.statement(s) })
}

func (c *checker) statement(s *statement) (ok bool) {
	if e := s.value; s.role == array && e.kind == call && e.text == "sum" && len(e.args) == 1 {
		s.role, s.value = total, e.args[0]
	}
	t := c.expr(s.value).strong()
	if _, taken := c.symbols[s.name.text]; taken {
		c.fail(s.name, s.name.text+" is already defined", "give this value a name of its own")
		return false
	}
	if t != invalid {
		s.value = coerce(s.value, t)
		if s.role == total && t.isFloat() {
			s.value = coerce(s.value, f64)
		} else if s.role == total {
			s.value = coerce(s.value, i64)
		}
	}
	c.symbols[s.name.text] = symbol{t, s.role == total}
	return t != invalid
}

func (c *checker) expr(e *expr) dtype {
	switch {
	case e.kind == call:
		e.typ = c.call(e)
	case e.kind == variable:
		e.typ = c.variable(e.token)
	case strings.ContainsAny(e.text, ".eE"):
		e.typ = weakFloat
	default:
		e.typ = weakInt
	}
	return e.typ
}

func (c *checker) variable(name token) dtype {
	s, ok := c.symbols[name.text]
	switch {
	case !ok:
		return c.fail(name, "unknown name "+name.text, suggest(name.text, maps.Keys(c.symbols), "declare it with -in or -scalar"))
	case s.total:
		return c.fail(name, name.text+" is a sum, which is not known until the kernel ends", "pass it to a second program with -scalar")
	}
	return s.typ
}

func (c *checker) call(e *expr) dtype {
	sound := true
	for _, arg := range e.args {
		sound = c.expr(arg) != invalid && sound
	}
	op, known := operations[e.text]
	switch {
	case !known:
		functions := slices.DeleteFunc(slices.Sorted(maps.Keys(operations)), func(name string) bool { return !isName(name) })
		return c.fail(e.token, "unknown function "+e.text, suggest(e.text, slices.Values(functions), "there are "+strings.Join(functions, ", ")))
	case len(e.args) != op.arity:
		wanted := [...]string{1: "1 argument", 2: "2 arguments", 3: "3 arguments"}[op.arity]
		return c.fail(e.token, fmt.Sprintf("%s takes %s, not %d", e.text, wanted, len(e.args)), "")
	case op.typing == reduction:
		return c.fail(e.token, "a sum is not known until the kernel ends, so it must be a whole output", "write NAME = sum(...)")
	case !sound:
		return invalid
	}

	switch op.typing {
	case floating:
		return c.promote(e, e.args, weakFloat)
	case comparison:
		t := c.promote(e, e.args, weakInt)
		if t == invalid {
			return invalid
		}
		c.promote(e, e.args, t.strong()) // a bool passes no type down to its operands
		return boolean
	case logical:
		return c.conditions(e, e.args)
	case selection:
		if c.conditions(e, e.args[:1]) == invalid {
			return invalid
		}
		if e.args[1].typ == boolean && e.args[2].typ == boolean {
			return boolean
		}
		return c.promote(e, e.args[1:], weakInt)
	case cast:
		*e = *coerce(e.args[0], typeNamed(e.text))
		return e.typ
	default:
		return c.promote(e, e.args, weakInt)
	}
}

// promote gives some operands of e the greatest of their types and t, and returns that.
func (c *checker) promote(e *expr, operands []*expr, t dtype) dtype {
	for _, x := range operands {
		if x.typ == boolean {
			return c.fail(x.token, e.text+" needs a number here, not bool", "i32(x) turns a bool into 0 or 1")
		}
		t = max(t, x.typ)
	}
	for i, x := range operands {
		operands[i] = coerce(x, t)
	}
	return t
}

func (c *checker) conditions(e *expr, operands []*expr) dtype {
	for _, x := range operands {
		if x.typ != boolean {
			return c.fail(x.token, fmt.Sprintf("%s needs a bool here, not %v", e.text, x.typ), "compare it, as in x != 0")
		}
	}
	return boolean
}

func (c *checker) fail(at token, message, hint string) dtype {
	report(c.module, at, message, hint)
	return invalid
}

// coerce returns e with type t. A weak expression is computed in t from the start,
// unless that would turn its floats into integers.
func coerce(e *expr, t dtype) *expr {
	switch {
	case e.typ == t:
		return e
	case e.typ.isWeak() && e.typ < t:
		settle(e, t)
		return e
	default:
		settle(e, e.typ.strong())
		return &expr{token: e.token, kind: convert, args: []*expr{e}, typ: t}
	}
}

// settle gives type t to the weak part at the top of e.
func settle(e *expr, t dtype) {
	if e.typ.isWeak() {
		e.typ = t
		for _, arg := range e.args {
			settle(arg, t)
		}
	}
}
