package randgo

import (
	"fmt"
	"slices"
	"strings"
)

// body is the state of the function that is being written.
type body struct {
	fn   *function
	text string
	vars []variable
	// jumps are the ways out of the statements that enclose this place, innermost last.
	jumps []*jump
	// left is how many more statements the function may have.
	left int
	// rounds bounds how often this place runs in one call, and cost how many statements do.
	rounds, cost, budget int
	nesting              int
	// quiet forbids calls of generated functions, so that a statement has one cause to panic.
	quiet bool
}

func (g *generator) line(format string, args ...any) { g.text += fmt.Sprintf(format+"\n", args...) }

// put writes a value to a column of its own.
func (g *generator) put(t *typ, x string) {
	g.line("s.put(%d, %s)", g.columns, g.hash(t, x))
	g.columns++
}

func (g *generator) bring(name string, t *typ) {
	g.vars = append(g.vars, variable{name: name, typ: t})
}

// scope runs write, and then puts the variables that it has brought into scope.
func (g *generator) scope(write func()) {
	outer := len(g.vars)
	write()
	g.use(g.vars[outer:])
	g.vars = g.vars[:outer]
}

// block writes the inside of a block, in which the given variables are new.
func (g *generator) block(vars ...variable) {
	g.nesting++
	g.scope(func() {
		g.vars = append(g.vars, vars...)
		g.assignment()
		for range g.IntN(3) {
			g.statement()
		}
	})
	g.nesting--
}

func (g *generator) statement() {
	if g.left--; g.left < 0 {
		return
	}
	g.cost += g.rounds
	switch n := g.IntN(30); {
	case n < 8 && g.nesting < 3:
		pick(g, []func(){
			g.ifStatement, g.ifStatement, g.forStatement, g.forStatement, g.rangeStatement, g.rangeStatement, g.switchStatement, g.switchStatement,
			g.gotoStatement, g.closureStatement, g.iteratorStatement,
		})()
	case n < 11 && g.nesting > 0:
		g.jumpStatement()
	case n < 14:
		g.declaration()
	case n < 17:
		g.referenceStatement()
	case n < 21:
		g.callStatement()
	case n < 23:
		g.tupleAssignment()
	case n < 25 && g.risky:
		g.riskyStatement()
	case n < 27:
		t := g.valueType()
		g.put(t, g.expr(t, 4))
	default:
		g.assignment()
	}
}

func (g *generator) declaration() {
	t, name := g.valueType(), g.name("v")
	switch g.IntN(7) {
	case 0:
		g.line("var %s %s", name, t)
	case 1:
		g.line("var %s %s = %s", name, t, g.operand(t, 3))
	case 2:
		other, second := g.valueType(), g.name("v")
		g.line("%s, %s := %s, %s", name, second, g.expr(t, 2), g.expr(other, 2))
		g.bring(second, other)
	case 3:
		call, first, second := g.twoResults()
		other := g.name("v")
		g.line("%s, %s := %s", other, name, call)
		g.bring(other, first)
		t = second
	case 4:
		if list := where(g.vars, func(v variable) bool { return v.name[0] == 'v' && !v.typ.isReference() }); len(list) > 0 {
			g.shadow(pick(g, list))
			return
		}
		fallthrough
	default:
		g.line("%s := %s", name, g.expr(t, 3))
	}
	g.bring(name, t)
}

// shadow hides v for the length of a block.
func (g *generator) shadow(v variable) {
	g.line("{\n%s := %s", v.name, g.expr(v.typ, 2))
	outer := g.vars
	g.vars = where(outer, func(other variable) bool { return other != v })
	g.block(v)
	g.vars = outer
	g.line("}")
}

func (g *generator) assignment() { g.line("%s", g.simpleStatement()) }

// simpleStatement returns one that also fits in the head of another.
func (g *generator) simpleStatement() string {
	x, t, ok := g.target(anyType)
	switch {
	case !ok:
		return "_ = " + g.expr(g.valueType(), 2)
	case !t.isNumber() || g.oneIn(3):
		return x + " = " + g.operand(t, 3)
	case g.oneIn(8):
		return x + g.oneOf("++", "--")
	case t.kind == floatKind:
		return x + g.oneOf(" += ", " -= ") + g.operand(t, 3)
	case g.oneIn(6):
		return x + g.oneOf(" /= ", " %= ") + g.safeDivisor(t, 2)
	case g.oneIn(6):
		return x + g.oneOf(" <<= ", " >>= ") + g.shiftCount(2)
	}
	return x + " " + g.oneOf("+", "+", "-", "*", "^", "^", "&", "|", "&^") + "= " + g.operand(t, 3)
}

// tupleAssignment often assigns to what its other operands read.
func (g *generator) tupleAssignment() {
	var left, right []string
	for range 1 + g.IntN(2) {
		x, t, ok := g.target(anyType)
		if !ok {
			continue
		}
		y, _ := g.place(t, true, 2)
		left, right = append(left, x, y), append(right, g.oneOf(y, g.operand(t, 2)), g.oneOf(x, g.operand(t, 2)))
		if list := where(g.vars, func(v variable) bool { return !v.fixed && v.typ.kind == sliceKind }); t.kind == intKind && len(list) > 0 {
			v := pick(g, list)
			left, right = append(left, fmt.Sprintf("%s[uint(%s)%%uint(len(%[1]s))]", v.name, x)), append(right, g.operand(v.typ.elem, 1))
		}
	}
	if len(left) == 0 || g.oneIn(4) {
		left, right = append(left, "_"), append(right, g.expr(g.valueType(), 2))
	}
	g.line("%s = %s", strings.Join(left, ", "), strings.Join(right, ", "))
}

// referenceStatement makes, changes or uses a pointer or a slice.
func (g *generator) referenceStatement() {
	x, t, ok := g.anyReference()
	if !ok {
		g.declaration()
		return
	}
	name := g.name("r")
	switch y, _ := g.reference(t); g.IntN(10) {
	case 0, 1:
		g.redirect()
	case 2:
		if t.kind == pointerKind {
			g.line("swap(%s, %s)", x, y)
		} else {
			g.put(g.known["int"], fmt.Sprintf("copy(%s, %s)", x, y))
		}
	case 3: // references in a struct
		g.line("%s := %s{%s, %s}", name, g.pairOf(t, t), x, y)
		g.bring(name+".first", t)
		g.bring(name+".second", t)
	case 4:
		g.nilStatement(name, t, x)
	case 5, 6:
		if t.kind == sliceKind {
			g.sliceStatement(name, t, x)
			break
		}
		fallthrough
	default:
		g.line("%s := %s", name, x)
		g.bring(name, t)
	}
}

// redirect assigns to a reference, and through its old value.
func (g *generator) redirect() {
	list := where(g.vars, func(v variable) bool { return !v.fixed && v.typ.isReference() })
	if len(list) == 0 {
		return
	}
	v, all := pick(g, list), g.vars
	g.vars = slices.Clone(all[:slices.Index(all, v)+1])
	x, _ := g.reference(v.typ)
	g.vars = all
	if elem := v.typ.elem; g.oneIn(2) {
		g.line("%s, %s = %s, %s", v.name, g.descend(v.name, v.typ, elem, 1), x, g.operand(elem, 1))
	} else {
		g.line("%s = %s", v.name, x)
	}
}

// nilStatement uses a reference that may be nil, where it is not.
func (g *generator) nilStatement(name string, t *typ, x string) {
	g.line("var %s %s\nif %s {\n%[1]s = %[4]s\n}", name, t, g.condition(1), x)
	if t.kind == sliceKind {
		g.put(t, name)
		g.put(t, name+"[len("+name+"):]")
	}
	g.line("if %s != nil {", name)
	g.block(variable{name: name, typ: t})
	g.line("}")
}

// sliceStatement clears a slice, or converts it.
func (g *generator) sliceStatement(name string, t *typ, x string) {
	array := g.arrayOf(1, t.elem)
	switch g.IntN(3) {
	case 0:
		g.line("clear(%s[1:])", x)
	case 1:
		g.line("%s := %s(%s)", name, array, x)
		g.bring(name, array)
	default:
		g.line("%s := (*%s)(%s)", name, array, x)
		g.bring(name, g.pointerTo(array))
	}
}
