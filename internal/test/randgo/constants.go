package randgo

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// edgeWord returns bits that are at an edge for integers of some width.
func (g *generator) edgeWord() uint64 {
	width := 8 << g.IntN(4)
	switch g.IntN(8) {
	case 0:
		return ^uint64(0) << (width - 1) // the least signed number
	case 1:
		return 1<<(width-1) - 1
	case 2:
		return pick(g, []uint64{0, 1, math.MaxUint64, math.MaxUint64})
	case 3:
		return uint64(width - 1 + g.IntN(3)) // a shift count
	case 4:
		return uint64(g.IntN(20) - 8)
	}
	return g.Uint64()
}

func (g *generator) edgeFloat() float64 {
	switch g.IntN(6) {
	case 0:
		return pick(g, []float64{math.NaN(), math.Inf(1), math.Inf(-1), 0, math.Copysign(0, -1), math.Copysign(0, -1)})
	case 1:
		return math.Copysign(pick(g, []float64{
			math.MaxFloat32, math.MaxFloat64, math.SmallestNonzeroFloat32, math.SmallestNonzeroFloat64, 0x1p-130, 0x1p-1030,
			0.49999999999999994, 1<<24 + 1, 1<<31 - 1, 1 << 31, 1<<52 + 1, 1 << 63,
		}), g.NormFloat64())
	case 2:
		return float64(g.IntN(40)-20) / 2
	}
	return math.Ldexp(g.NormFloat64(), g.IntN(24)-6)
}

func (g *generator) input() (words [inputWords]uint64) {
	for i := range words {
		switch {
		case i < intWords:
			words[i] = g.edgeWord()
		case i < intWords+floatWords:
			words[i] = math.Float64bits(g.edgeFloat())
		default:
			words[i] = uint64(math.Float32bits(float32(g.edgeFloat())))
		}
	}
	return words
}

// constant returns a constant that a scalar of type t can hold. It is most often untyped.
func (g *generator) constant(t *typ) string {
	if named := g.constants[t]; len(named) > 0 && g.oneIn(4) {
		return pick(g, named)
	}
	switch {
	case t.kind == boolKind:
		return g.oneOf("true", "false", "(1 < 2.5)", "(huge == 0)")
	case t.kind == complexKind:
		return fmt.Sprintf("(%s + %di)", g.oneOf("0", "-1.5", "0.1", "1e30"), g.IntN(9))
	case t.open:
		return strconv.Itoa(g.IntN(128))
	case g.oneIn(8):
		return g.oneOf("(huge >> 97)", "(huge / (huge >> 5))", "'a'", "0b1011", "0o17", "4.0", "1e2", "(7 / 2)", "(-7%4 + 9)", "(^-6)", "min(3, 9)")
	case t.kind == intKind:
		return g.intLiteral(t)
	case g.oneIn(4):
		return g.oneOf("(1.0 / 3)", "math.Pi", "0.1", "-0.0", "0x1p-149", "16777217", "(huge * 1e-29)", "1.00000005960464478", "math.MaxFloat32")
	}
	x := g.edgeFloat()
	if limit := map[int]float64{32: math.MaxFloat32, 64: math.MaxFloat64}[t.bits]; !(math.Abs(x) <= limit) {
		x = -2.5
	}
	return "(" + strconv.FormatFloat(x, 'g', -1, 64) + ")"
}

func (g *generator) intLiteral(t *typ) string {
	word := g.edgeWord() << (64 - t.bits)
	if t.signed {
		return fmt.Sprintf("(%d)", int64(word)>>(64-t.bits))
	}
	return fmt.Sprintf(g.oneOf("%d", "%#x"), word>>(64-t.bits))
}

// divisor returns a constant that is not zero.
func (g *generator) divisor(t *typ) string {
	switch {
	case t.kind == floatKind:
		return g.oneOf("2", "3", "0.1", "(-7.5)", "0x1p-100")
	case t.signed && !t.open && g.oneIn(2):
		return g.oneOf("(-1)", "(-1)", "(-2)", "(-7)", fmt.Sprintf("(-1 << %d)", t.bits-1))
	}
	return g.oneOf("1", "2", "3", "7", "10", "16", "127")
}

func (g *generator) declareConstants() {
	g.declare("const huge = 1 << 100")
	for _, t := range g.scalars {
		if g.oneIn(2) {
			continue
		}
		first, second, third := g.name("c"), g.name("c"), g.name("c")
		g.declare("const (\n%s %s = %s\n_\n%s\n%s = %[2]s(%[6]s)\n)", first, t, g.oneOf("iota*3 + 1", "1 << iota", "100 / (iota + 1)"),
			second, third, g.constant(t))
		g.constants[t] = append(g.constants[t], first, second, third)
	}
}

// declareTables declares variables of the package, which are only read.
func (g *generator) declareTables() {
	for range 1 + g.IntN(3) {
		t := pick(g, g.values)
		switch g.IntN(3) {
		case 0:
			t = g.arrayOf(2+g.IntN(6), t)
		case 1:
			t = g.sliceOf(t)
		}
		v := variable{name: g.name("table"), typ: t, fixed: true}
		g.declare("var %s %s = %s", v.name, t, g.constantValue(t))
		g.tables = append(g.tables, v)
	}
}

func (g *generator) constantValue(t *typ) string {
	if t.kind < arrayKind {
		return g.constant(t)
	}
	return g.composite(t, g.constantValue)
}

// composite returns a literal of an array, slice or struct, with or without keys.
func (g *generator) composite(t *typ, member func(*typ) string) string {
	var parts []string
	keyed, name := g.oneIn(2), t.name
	value := func(of *typ) string {
		x := member(of)
		if inner, ok := strings.CutPrefix(x, of.name+"{"); ok && t.kind != structKind && g.oneIn(2) {
			return "{" + inner // an element may leave out its type
		}
		return x
	}
	switch {
	case t.kind == structKind:
		for _, f := range t.fields {
			keyed = keyed || f.name == "_"
		}
		for i, j := range g.Perm(len(t.fields)) {
			if !keyed {
				parts = append(parts, value(t.fields[i].typ))
			} else if f := t.fields[j]; f.name != "_" && !g.oneIn(4) {
				parts = append(parts, f.name+": "+value(f.typ))
			}
		}
	case keyed && t.kind == arrayKind:
		for _, i := range g.Perm(t.n)[:g.IntN(t.n+1)] {
			parts = append(parts, fmt.Sprintf("%d: %s", i, value(t.elem)))
		}
	default:
		n := t.n
		if t.kind == sliceKind {
			n = 1 + g.IntN(5)
		} else if !t.declared && g.oneIn(3) {
			name = "[...]" + t.elem.name
		}
		for range n {
			parts = append(parts, value(t.elem))
		}
	}
	return name + "{" + strings.Join(parts, ", ") + "}"
}
