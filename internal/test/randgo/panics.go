package randgo

import "fmt"

// riskyStatement writes one that panics for some inputs. No generated function is
// called in it, so the line of the panic is certain.
func (g *generator) riskyStatement() {
	g.quiet = true
	defer func() { g.quiet = false }()
	t := g.typeOfKind(intKind)
	switch g.IntN(8) {
	case 0:
		g.put(t, fmt.Sprintf("%s %s (%s & 15)", g.operand(t, 1), g.oneOf("/", "%"), g.expr(t, 1)))
	case 1:
		g.put(t, fmt.Sprintf("%s %s (int8(%s)&15 - 1)", g.expr(t, 1), g.oneOf("<<", ">>"), g.expr(t, 1)))
	case 2:
		g.line("if %s&7 == 3 {\npanic(%q)\n}", g.expr(t, 1), g.name("reason "))
	case 3:
		g.riskyPointer()
	case 4:
		g.riskySlicing()
	default:
		g.riskyIndex()
	}
}

// nearly returns an integer that is usually below n. Otherwise it is just outside the
// range, or is an edge value.
func (g *generator) nearly(n string) string {
	t := g.typeOfKind(intKind)
	outside := g.oneOf(fmt.Sprintf("%s(%s)", t, n), "^"+t.name+"(0)", g.expr(t, 1))
	return fmt.Sprintf("choose(%s&7 == 5, %s, %s(%s))", g.expr(g.typeOfKind(intKind), 1), outside, t, g.below(n, 1))
}

func (g *generator) riskyIndex() {
	list := where(g.vars, func(v variable) bool {
		return v.typ.kind == arrayKind || v.typ.kind == sliceKind || v.typ.kind == pointerKind && v.typ.elem.kind == arrayKind
	})
	if len(list) == 0 {
		return
	}
	v := pick(g, list)
	x, elem := v.name+"["+g.nearly("len("+v.name+")")+"]", v.typ.elem
	if v.typ.kind == pointerKind {
		elem = elem.elem
	}
	switch {
	case g.oneIn(5):
		g.line("_ = %s", x)
	case v.fixed || g.oneIn(2):
		g.put(elem, x)
	default:
		g.line("%s = %s", x, g.operand(elem, 1))
	}
}

func (g *generator) riskySlicing() {
	list := where(g.vars, func(v variable) bool { return v.typ.kind == sliceKind })
	if len(list) == 0 {
		return
	}
	v := pick(g, list)
	x, length, capacity := v.name, "len("+v.name+")+1", "cap("+v.name+")+1"
	switch g.IntN(5) {
	case 0:
		g.put(v.typ, fmt.Sprintf("%s[%s:]", x, g.nearly(length)))
	case 1:
		g.put(v.typ, fmt.Sprintf("%s[:%s]", x, g.nearly(capacity)))
	case 2:
		g.put(v.typ, fmt.Sprintf("%s[%s:%s]", x, g.below("2", 1), g.nearly(capacity)))
	case 3:
		g.put(v.typ, fmt.Sprintf("%s[:%s:%s]", x, g.below("2", 1), g.nearly(capacity)))
	default:
		array := g.arrayOf(2, v.typ.elem)
		g.put(array, fmt.Sprintf("%s(%s)", array, x))
	}
}

func (g *generator) riskyPointer() {
	t := pick(g, g.values)
	x, ok := g.pointer(t)
	if !ok {
		return
	}
	name := g.name("r")
	g.line("%s := choose(%s&7 == 2, nil, %s)", name, g.expr(g.typeOfKind(intKind), 1), x)
	if g.oneIn(2) {
		g.put(t, "*"+name)
	} else {
		g.line("*%s = %s", name, g.operand(t, 1))
	}
}
