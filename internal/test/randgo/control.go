package randgo

import (
	"fmt"
	"strings"
)

// A jump is a statement that can be left or continued, or a label that lies ahead.
type jump struct {
	label          string
	isLoop, isGoto bool
	used           bool // Go refuses a label that is not
}

// labelled writes a loop or a switch, with a label if something in it jumps there.
func (g *generator) labelled(isLoop bool, write func()) {
	j, start := &jump{label: g.name("L"), isLoop: isLoop}, len(g.text)
	g.jumps = append(g.jumps, j)
	write()
	if g.jumps = g.jumps[:len(g.jumps)-1]; j.used {
		g.text = g.text[:start] + j.label + ":\n" + g.text[start:]
	}
}

// jumpStatement leaves under a condition, so that what follows can still run.
func (g *generator) jumpStatement() {
	g.line("if %s {", g.condition(2))
	defer g.line("}")
	if g.fn != nil && (len(g.jumps) == 0 || g.oneIn(4)) {
		g.returnStatement()
		return
	}
	if len(g.jumps) == 0 {
		g.assignment()
		return
	}
	j, word := pick(g, g.jumps), "break"
	inner := where(g.jumps, func(j *jump) bool { return !j.isGoto })
	if j.isGoto {
		word = "goto"
	} else if j.isLoop && g.oneIn(2) {
		word, inner = "continue", where(inner, func(j *jump) bool { return j.isLoop })
	}
	if j.isGoto || inner[len(inner)-1] != j || g.oneIn(4) {
		word, j.used = word+" "+j.label, true
	}
	g.line("%s", word)
}

// initial returns the first part of a head, if any, and brings its variable into scope.
func (g *generator) initial() (text string, declared []variable) {
	switch g.IntN(5) {
	case 0:
		return g.simpleStatement() + "; ", nil
	case 1:
		v := variable{name: g.name("h"), typ: g.valueType()}
		text = v.name + " := " + g.expr(v.typ, 2) + "; "
		g.vars = append(g.vars, v)
		return text, []variable{v}
	}
	return "", nil
}

// use puts the variables, which also keeps Go from refusing them.
func (g *generator) use(declared []variable) {
	for _, v := range declared {
		g.put(v.typ, v.name)
	}
}

func (g *generator) ifStatement() {
	outer := len(g.vars)
	for head := "if "; ; head = "} else if " {
		text, declared := g.initial()
		g.line("%s%s%s {", head, text, g.condition(2))
		g.use(declared)
		if g.block(); !g.oneIn(4) {
			break
		}
	}
	if g.oneIn(2) {
		g.line("} else {")
		g.block()
	}
	g.line("}")
	g.vars = g.vars[:outer]
}

func (g *generator) switchStatement() {
	outer := len(g.vars)
	g.labelled(false, func() {
		text, declared := g.initial()
		tag, next := g.switchTag()
		g.line("switch %s%s {", text, tag)
		n := 1 + g.IntN(4)
		defaultAt := g.IntN(n + 2)
		for i := range n {
			switch {
			case i == defaultAt:
				g.line("default:")
			case g.oneIn(3):
				g.line("case %s, %s:", next(), next())
			default:
				g.line("case %s:", next())
			}
			g.use(declared)
			if g.block(); i < n-1 && g.oneIn(4) {
				g.line("fallthrough")
			}
		}
		g.line("}")
	})
	g.vars = g.vars[:outer]
}

// switchTag returns a tag, which may be empty, and a source of cases for it.
func (g *generator) switchTag() (tag string, next func() string) {
	switch g.IntN(4) {
	case 0:
		return "", func() string { return g.condition(1) }
	case 1:
		t := g.valueType()
		return "tick(s, 1, " + g.expr(t, 1) + ")", func() string { return g.expr(t, 1) }
	}
	t, values := g.typeOfKind(intKind), g.Perm(8)
	computed := g.oneIn(3)
	return g.expr(t, 2) + " & 7", func() string {
		if computed && g.oneIn(2) {
			return g.expr(t, 1) + " & 7"
		}
		value := values[0]
		values = values[1:]
		return fmt.Sprint(value)
	}
}

// loopRounds is about how often a loop runs. A range over a table can take twice that.
const loopRounds = 4

// loop writes a loop with the given head, first statement and variables.
func (g *generator) loop(head, first string, vars ...variable) {
	g.labelled(true, func() {
		g.line("for %s {", head)
		if first != "" {
			g.line("%s", first)
		}
		g.repeated(func() { g.block(vars...) })
		g.line("}")
	})
}

func (g *generator) repeated(write func()) {
	g.rounds *= loopRounds
	write()
	g.rounds /= loopRounds
}

// bound returns a number of rounds, of type t.
func (g *generator) bound(t *typ) string {
	if g.oneIn(3) {
		return fmt.Sprintf("%s(%d)", t, 1+g.IntN(loopRounds))
	}
	return "(" + g.expr(t, 1) + g.oneOf(" & 3)", " & 3 + 1)", " % 5)")
}

// forStatement counts with a variable that nothing else writes.
func (g *generator) forStatement() {
	t := g.typeOfKind(intKind)
	i := variable{name: g.name("i"), typ: t, fixed: true}
	switch g.IntN(7) {
	case 0:
		g.loop(fmt.Sprintf("%s := %s; %[1]s > 0; %[1]s--", i.name, g.bound(t)), "", i)
	case 1: // only the wrap-around ends it
		i.typ = g.known["uint8"]
		g.loop(fmt.Sprintf("%s := uint8(%d); %[1]s > 9; %[1]s += 2", i.name, 250+g.IntN(6)), "", i)
	case 2:
		j := variable{name: g.name("j"), typ: g.valueType()}
		g.loop(fmt.Sprintf("%s, %s := %s(0), %s; %[1]s < 3; %[1]s, %[2]s = %[1]s+1, %[5]s", i.name, j.name, t, g.expr(j.typ, 1), g.expr(j.typ, 2)), "", i, j)
	case 3:
		g.line("var %s %s", i.name, t)
		g.vars = append(g.vars, i)
		g.loop(fmt.Sprintf("%s < 4 && %s", i.name, g.condition(1)), i.name+"++")
	case 4:
		g.line("var %s %s", i.name, t)
		g.vars = append(g.vars, i)
		g.loop("", fmt.Sprintf("if %s++; %[1]s > %s {\nbreak\n}", i.name, g.bound(t)))
	default:
		g.loop(fmt.Sprintf("%s := %s(0); %[1]s < %[3]s; %[1]s++", i.name, t, g.bound(t)), "", i)
	}
}

// rangeStatement lets the body write the variables, and what is ranged over.
func (g *generator) rangeStatement() {
	x, t := g.sequence()
	key, value := variable{name: g.name("k"), typ: g.known["int"]}, variable{name: g.name("e"), typ: t.elem}
	if t.kind == intKind {
		key.typ = t
	}
	keyPlace, canAssignKey := g.place(key.typ, true, 0)
	switch n := g.IntN(8); {
	case n == 0:
		g.loop("range "+x, "")
	case n == 1 && canAssignKey:
		g.loop(keyPlace+" = range "+x, "")
	case n == 2 || t.kind == intKind:
		g.loop(key.name+" := range "+x, "", key)
	case n == 3:
		g.loop("_, "+value.name+" := range "+x, "", value)
	default:
		if place, ok := g.place(t.elem, true, 0); ok && n == 4 {
			g.loop("_, "+place+" = range "+x, "")
		} else {
			g.loop(key.name+", "+value.name+" := range "+x, "", key, value)
		}
	}
}

// sequence returns something to range over. For a pointer, the type is that of its array.
func (g *generator) sequence() (string, *typ) {
	array := pick(g, where(g.values, func(t *typ) bool { return t.kind == arrayKind }))
	switch g.IntN(6) {
	case 0:
		return g.expr(array, 1), array
	case 1:
		if x, ok := g.pointer(array); ok {
			return x, array
		}
	case 2:
		if x, t, ok := g.anyReference(); ok && t.kind == sliceKind {
			return x + g.oneOf("", "", "[1:]"), t
		}
	case 3, 4:
		if list := where(g.vars, func(v variable) bool { return v.typ.kind == arrayKind || v.typ.kind == sliceKind }); len(list) > 0 {
			v := pick(g, list)
			return v.name, v.typ
		}
	}
	t := g.known[g.oneOf("int", "int8", "int32", "uint16", "uint64")]
	return g.bound(t), t
}

// gotoStatement keeps its statements in blocks, since a goto may not pass a declaration.
func (g *generator) gotoStatement() {
	first, second, count := g.name("L"), g.name("L"), g.name("n")
	braced := func() {
		g.line("{")
		g.block()
		g.line("}")
	}
	g.line("{")
	switch form := g.oneOf("ahead", "ahead", "back", "back, entered twice"); form {
	case "ahead":
		g.line("if %s {\ngoto %s\n}", g.condition(1), first)
		g.jumps = append(g.jumps, &jump{label: first, isGoto: true})
		braced()
		g.jumps = g.jumps[:len(g.jumps)-1]
		g.line("%s:", first)
		g.assignment()
	default:
		g.line("%s := 0", count)
		twice := strings.HasSuffix(form, "twice")
		if twice {
			g.line("if %s {\ngoto %s\n}", g.condition(1), second)
		}
		g.line("%s:", first)
		g.repeated(braced)
		if twice {
			g.line("%s:", second)
			g.repeated(braced)
		}
		g.line("if %s++; %[1]s < 3 && %s {\ngoto %s\n}", count, g.condition(1), first)
	}
	g.line("}")
}
