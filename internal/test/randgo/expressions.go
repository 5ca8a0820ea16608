package randgo

import (
	"fmt"
	"strings"
)

// expr returns an expression of type t that is no constant, so that it cannot overflow or
// divide by zero at compile time. It panics only in calls, and its only effects are on the state.
func (g *generator) expr(t *typ, depth int) string {
	if depth <= 0 || g.oneIn(8) {
		return g.leaf(t, depth)
	}
	depth--
	switch g.IntN(16) {
	case 0:
		if !g.quiet {
			return fmt.Sprintf("tick(s, %d, %s)", g.IntN(1000), g.expr(t, depth))
		}
	case 1:
		if !g.quiet {
			return fmt.Sprintf("choose[%s](%s, %s, %s)", t, g.condition(depth), g.operand(t, depth), g.operand(t, depth))
		}
	case 2, 3, 4:
		if x, ok := g.pureCall(t, depth); ok {
			return x
		}
	case 5:
		if whole := pick(g, g.values); whole != t && whole.reaches(t) { // a part of a value that is in no variable
			return g.descend("("+g.expr(whole, min(depth, 1))+")", whole, t, depth)
		}
	}
	switch t.kind {
	case boolKind:
		return g.condition(depth)
	case intKind:
		return g.integer(t, depth)
	case floatKind:
		return g.float(t, depth)
	case complexKind:
		return g.complex(t, depth)
	}
	switch {
	case g.oneIn(2):
		return g.leaf(t, depth)
	case strings.HasPrefix(t.name, "pair") && g.oneIn(2):
		return g.literal(g.pairOf(t.fields[1].typ, t.fields[0].typ), depth) + ".flip()"
	}
	return g.literal(t, depth)
}

// literal has brackets, which it needs in the head of a statement.
func (g *generator) literal(t *typ, depth int) string {
	return "(" + g.composite(t, func(member *typ) string { return g.operand(member, min(depth, 1)) }) + ")"
}

// operand is expr where an untyped constant will do.
func (g *generator) operand(t *typ, depth int) string {
	if t.kind < arrayKind && g.oneIn(4) {
		return g.constant(t)
	}
	return g.expr(t, depth)
}

// operands returns two, of which at most one is a constant.
func (g *generator) operands(t *typ, depth int) (x, y string) {
	if x, y = g.expr(t, depth), g.operand(t, depth); g.oneIn(2) {
		return y, x
	}
	return x, y
}

func (g *generator) binary(t *typ, depth int, operators ...string) string {
	x, y := g.operands(t, depth)
	return "(" + x + " " + pick(g, operators) + " " + y + ")"
}

// leaf reads a variable or the input.
func (g *generator) leaf(t *typ, depth int) string {
	if x, ok := g.place(t, false, depth); ok && (t.kind >= arrayKind || !g.oneIn(4)) {
		return x
	}
	switch {
	case t.kind == boolKind:
		return fmt.Sprintf("(s.in[%d]&%d == 0)", g.IntN(intWords), 1<<g.IntN(4))
	case t.kind == intKind:
		return fmt.Sprintf("%s(s.in[%d])", t, g.IntN(intWords))
	case t.kind == floatKind && t.bits == 64:
		return fmt.Sprintf("%s(math.Float64frombits(s.in[%d]))", t, intWords+g.IntN(floatWords))
	case t.kind == floatKind:
		return fmt.Sprintf("%s(math.Float32frombits(uint32(s.in[%d])))", t, intWords+floatWords+g.IntN(floatWords))
	case t.kind == complexKind:
		return fmt.Sprintf("complex(%s, %s)", g.leaf(t.elem, 0), g.leaf(t.elem, 0))
	}
	return g.literal(t, 0)
}

// condition returns a bool that is no constant.
func (g *generator) condition(depth int) string {
	boolean := g.known["bool"]
	switch g.IntN(12) {
	case 0, 1, 2:
		if depth > 0 {
			return g.binary(boolean, depth, "&&", "||")
		}
	case 3:
		return "!" + g.expr(boolean, depth)
	case 4:
		return g.binary(pick(g, g.values), min(depth, 1), "==", "!=")
	case 5:
		x := g.expr(g.known["float64"], depth)
		return g.oneOf("math.IsNaN("+x+")", fmt.Sprintf("math.IsInf(%s, %d)", x, g.IntN(3)-1), "math.Signbit(tame("+x+"))")
	case 6, 8, 9:
		return fmt.Sprintf("(%s&%d != 0)", g.expr(g.typeOfKind(intKind), depth), 1<<g.IntN(3))
	case 7:
		if t := pick(g, g.values); depth > 0 {
			if x, ok := g.pointer(t); ok {
				y, _ := g.pointer(t)
				return "(" + x + g.oneOf(" == ", " != ") + y + ")"
			}
		}
	}
	return g.binary(pick(g, g.scalars), depth, "<", "<=", ">", ">=", "<", ">", "==", "!=")
}

func (g *generator) complex(t *typ, depth int) string {
	small := func() string { // so that a product is exact, however it is computed
		int8 := g.known["int8"]
		return fmt.Sprintf("complex(%s(%s), %[1]s(%[3]s))", t.elem, g.expr(int8, depth), g.expr(int8, depth))
	}
	switch g.IntN(6) {
	case 0:
		return "(-" + g.expr(t, depth) + ")"
	case 1:
		x, y := g.operands(t.elem, depth)
		return "complex(" + x + ", " + y + ")"
	case 2:
		return t.name + "(" + g.expr(g.known[g.oneOf("complex64", "complex128")], depth) + ")"
	case 3:
		return "(" + small() + " * " + small() + ")"
	}
	return g.binary(t, depth, "+", "-")
}
