package randgo

import "fmt"

// closureStatement declares a function literal, which reads and writes the variables
// around it, and calls it before and after they change.
func (g *generator) closureStatement() {
	t, name := g.valueType(), g.name("closure")
	param := variable{name: g.name("p"), typ: t}
	g.line("%s := func(%s %s) %[3]s {", name, param.name, t)
	fn, jumps := g.fn, g.jumps
	g.fn, g.jumps, g.vars = &function{results: []*typ{t}}, nil, append(g.vars, param)
	g.repeated(func() {
		g.block()
		g.returnStatement()
	})
	g.fn, g.jumps, g.vars = fn, jumps, g.vars[:len(g.vars)-1]
	g.line("}")
	for range 1 + g.IntN(2) {
		g.assignment()
		x, result := g.expr(t, 1), g.name("v")
		g.line("%s := %s", result, g.oneOf(name+"("+x+")", name+"("+x+")", "twice("+name+", "+x+")"))
		g.bring(result, t)
	}
}

// iteratorStatement ranges over a function.
func (g *generator) iteratorStatement() {
	key := variable{name: g.name("k"), typ: g.known["int"]}
	if x, t, ok := g.anyReference(); ok && t.kind == sliceKind {
		value := variable{name: g.name("e"), typ: t.elem}
		g.loop(fmt.Sprintf("%s, %s := range backward(s, %s)", key.name, value.name, x), "", key, value)
		return
	}
	key.typ = g.typeOfKind(intKind)
	g.loop(fmt.Sprintf("%s := range upTo(%s)", key.name, g.bound(key.typ)), "", key)
}
