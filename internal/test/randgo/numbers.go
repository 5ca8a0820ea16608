package randgo

import (
	"fmt"
	"math"
)

func (g *generator) integer(t *typ, depth int) string {
	switch g.IntN(20) {
	case 0:
		return "(" + g.oneOf("-", "^", "+") + g.expr(t, depth) + ")"
	case 1, 2:
		return "(" + g.expr(t, depth) + g.oneOf(" / ", " % ") + g.safeDivisor(t, depth) + ")"
	case 3, 4:
		return "(" + g.expr(t, depth) + g.oneOf(" << ", " >> ") + g.shiftCount(depth) + ")"
	case 5:
		if !t.open { // the constant takes its type from the sum
			return fmt.Sprintf("(%s + %d<<uint8(%s))", g.expr(t, depth), 1+g.IntN(3), g.expr(g.typeOfKind(intKind), depth))
		}
	case 6, 7:
		return t.name + "(" + g.expr(g.typeOfKind(intKind), depth) + ")"
	case 8:
		return g.truncation(t, depth)
	case 9:
		return g.extreme(t, depth)
	case 10:
		return t.name + "(" + g.bitsCall(depth) + ")"
	case 11:
		bits := pick(g, []int{32, 64})
		return fmt.Sprintf("%s(math.Float%dbits(tame(%s)))", t, bits, g.expr(g.known[fmt.Sprint("float", bits)], depth))
	case 12:
		if x, ok := g.slice(t); ok {
			return "total(" + x + "...)"
		}
		return fmt.Sprintf("total(%s, %s)", g.expr(t, depth), g.operand(t, depth))
	case 13:
		if list := where(g.vars, func(v variable) bool { return v.typ.kind == sliceKind }); len(list) > 0 {
			return fmt.Sprintf("%s(%s(%s))", t, g.oneOf("len", "cap"), pick(g, list).name)
		}
	}
	return g.binary(t, depth, "+", "+", "-", "-", "*", "*", "^", "^", "&", "|", "&^")
}

func (g *generator) safeDivisor(t *typ, depth int) string {
	switch g.IntN(3) {
	case 0:
		return g.divisor(t)
	case 1:
		return "(" + g.expr(t, depth) + " | 1)"
	}
	return "nonzero(" + g.expr(t, depth) + ")"
}

// shiftCount is not negative, but may be far above any width.
func (g *generator) shiftCount(depth int) string {
	t := g.typeOfKind(intKind)
	switch x := g.expr(t, depth); {
	case g.oneIn(4):
		return g.oneOf("0", "1", "3", "7", "8", "15", "16", "31", "32", "33", "63", "64", "200")
	case g.oneIn(2):
		return "(" + x + " & " + g.oneOf("7", "15", "63", "127") + ")"
	case t.signed:
		return "max(" + x + ", 0)"
	default:
		return x
	}
}

// truncation converts a float that is in the range of t.
func (g *generator) truncation(t *typ, depth int) string {
	lo, hi := -0.75, math.Ldexp(1-0x1p-24, t.bits) // each is exact as a float32
	if t.signed {
		lo, hi = -math.Ldexp(1, t.bits-1), hi/2
	}
	if t.open {
		lo = 0
	}
	return fmt.Sprintf("%s(within(%s, %x, %x))", t, g.expr(g.typeOfKind(floatKind), depth), lo, hi)
}

func (g *generator) extreme(t *typ, depth int) string {
	x, y := g.operands(t, depth)
	if g.oneIn(3) {
		y += ", " + g.expr(t, depth)
	}
	return g.oneOf("min", "max") + "(" + x + ", " + y + ")"
}

// bitsCall returns an integer from package math/bits.
func (g *generator) bitsCall(depth int) string {
	width := g.oneOf("", "8", "16", "32", "64")
	x := g.expr(g.known["uint"+width], depth)
	switch name := g.oneOf("LeadingZeros", "TrailingZeros", "OnesCount", "Len", "Reverse", "ReverseBytes", "RotateLeft"); {
	case name == "RotateLeft":
		return fmt.Sprintf("bits.RotateLeft%s(%s, %s)", width, x, g.operand(g.known["int"], depth))
	case name == "ReverseBytes" && width == "8":
		return x
	default:
		return "bits." + name + width + "(" + x + ")"
	}
}

// twoResults returns a call of package math or math/bits that has two results.
func (g *generator) twoResults() (call string, first, second *typ) {
	double, width := g.known["float64"], g.oneOf("", "32", "64")
	t := g.known["uint"+width]
	x, y := g.expr(t, 2), g.expr(t, 2)
	switch name := g.oneOf("Add", "Sub", "Mul", "Div", "Frexp", "Modf"); name {
	case "Frexp":
		return "math.Frexp(" + g.expr(double, 2) + ")", double, g.known["int"]
	case "Modf":
		return "math.Modf(" + g.expr(double, 2) + ")", double, double
	case "Mul":
		return fmt.Sprintf("bits.Mul%s(%s, %s)", width, x, y), t, t
	case "Div": // the high word is below the divisor
		return fmt.Sprintf("bits.Div%s(%s&0xffff, %s, %s|0x10000)", width, x, y, g.expr(t, 2)), t, t
	default:
		return fmt.Sprintf("bits.%s%s(%s, %s, %s&1)", name, width, x, y, g.expr(t, 1)), t, t
	}
}

// float puts each product and quotient in a conversion, which forbids fusing it.
func (g *generator) float(t *typ, depth int) string {
	switch g.IntN(16) {
	case 0:
		return "(-" + g.expr(t, depth) + ")"
	case 1, 2, 3:
		return t.name + g.binary(t, depth, "*")
	case 4:
		return t.name + "(" + g.operand(t, depth) + " / " + g.expr(t, depth) + ")"
	case 5:
		return t.name + "(" + g.expr(t, depth) + " / " + g.divisor(t) + ")"
	case 6:
		return t.name + "(" + g.expr(g.typeOfKind(intKind), depth) + ")"
	case 7:
		return t.name + "(" + g.expr(g.typeOfKind(floatKind), depth) + ")"
	case 8:
		return g.extreme(t, depth)
	case 9, 10:
		return t.name + "(" + g.mathCall(depth) + ")"
	case 11:
		if list := where(g.values, func(t *typ) bool { return t.kind == complexKind }); len(list) > 0 {
			return fmt.Sprintf("%s(%s(%s))", t, g.oneOf("real", "imag"), g.expr(list[0], depth))
		}
	}
	return g.binary(t, depth, "+", "-")
}

// mathCall returns a float64 from a function that has one exact result.
func (g *generator) mathCall(depth int) string {
	double := g.known["float64"]
	x := g.expr(double, depth)
	switch g.IntN(10) {
	case 0, 1, 2:
		return fmt.Sprintf("math.%s(%s, %s)", g.oneOf("Min", "Max", "Dim", "Mod", "Remainder", "Nextafter"), x, g.operand(double, depth))
	case 3:
		return fmt.Sprintf("math.Copysign(%s, tame(%s))", x, g.expr(double, depth))
	case 4:
		return fmt.Sprintf("math.FMA(%s, %s, %s)", x, g.operand(double, depth), g.operand(double, depth))
	case 5:
		return fmt.Sprintf("math.Ldexp(%s, int(%s))", x, g.expr(g.known[g.oneOf("int8", "int16")], depth))
	}
	return "math." + g.oneOf("Abs", "Floor", "Ceil", "Trunc", "Round", "RoundToEven", "Sqrt", "Logb") + "(" + x + ")"
}
