package randgo

import (
	"fmt"
	"slices"
	"strings"
)

// function is one that later ones can call. Its first parameter is the state.
type function struct {
	name string
	// receiver is nil unless it is a method.
	receiver        *typ
	params, results []*typ
	// open is its type parameter, or nil.
	open *typ
	// named holds the results if they have names.
	named []variable
	cost  int
}

// writes reports whether f can change its caller's variables. Such a call stands alone
// in its statement, since Go does not say when the rest would read them.
func (f *function) writes() bool {
	return slices.ContainsFunc(f.params, (*typ).isReference) || f.receiver != nil && f.receiver.isReference()
}

func (g *generator) begin(f *function, statements, budget int) {
	g.body = body{fn: f, vars: slices.Clone(g.tables), left: statements, rounds: 1, budget: budget}
}

func (g *generator) declareFunction() {
	f := &function{name: g.name("fn")}
	g.begin(f, 7, 100)
	head := "func " + f.name
	switch g.IntN(4) {
	case 0:
		f.open = g.intern(pick(g, []typ{
			{kind: intKind, name: "I", bits: 7, open: true}, {kind: floatKind, name: "F", bits: 32, open: true},
		}))
		head += map[kind]string{intKind: "[I integer]", floatKind: "[F float]"}[f.open.kind]
		f.params, f.results = []*typ{f.open}, []*typ{f.open}
	case 1:
		if f.receiver = pick(g, where(g.values, func(t *typ) bool { return t.declared })); g.oneIn(2) {
			f.receiver = g.pointerTo(f.receiver)
		}
		head = fmt.Sprintf("func (this %s) %s", f.receiver, f.name)
		g.bring("this", f.receiver)
	}
	g.chooseSignature(f)
	head += "(s *state"
	for _, t := range f.params {
		g.bring(g.name("p"), t)
		head += ", " + g.vars[len(g.vars)-1].name + " " + t.name
	}
	var results []string
	for named := g.oneIn(2); len(results) < len(f.results); {
		t, name := f.results[len(results)], ""
		if named {
			name = g.name("out")
			g.bring(name, t)
			f.named = append(f.named, g.vars[len(g.vars)-1])
		}
		results = append(results, name+" "+t.name)
	}
	scalars := g.scalars
	if f.open != nil {
		g.scalars = append(slices.Clone(scalars), f.open, f.open, f.open)
	}
	g.statements()
	g.returnStatement()
	g.scalars, f.cost = scalars, g.cost
	g.declare("%s) (%s) {\n%s}", head, strings.Join(results, ", "), g.text)
	g.funcs = append(g.funcs, f)
}

func (g *generator) chooseSignature(f *function) {
	for range 1 + g.IntN(3) {
		t := g.valueType()
		if g.oneIn(5) {
			t = g.pointerTo(t)
		} else if g.oneIn(4) {
			t = g.sliceOf(pick(g, where(g.values, func(t *typ) bool { return t.kind == arrayKind })).elem)
		}
		f.params = append(f.params, t)
	}
	for n := pick(g, []int{0, 1, 1, 1, 1, 2, 2, 3}); len(f.results) < n; {
		f.results = append(f.results, g.valueType())
	}
}

// statements writes as many as the function may have, and leaves their variables in scope.
func (g *generator) statements() {
	outer := len(g.vars)
	for g.left > 0 {
		g.statement()
	}
	g.use(g.vars[outer:])
}

// declareThread declares what each thread runs, and returns the element of its device memory.
func (g *generator) declareThread() (work *typ) {
	work = pick(g, g.values)
	g.begin(nil, 24, 1500)
	g.line("s := &state{in: in, out: out}")
	g.scope(func() {
		g.bring("work", g.sliceOf(work))
		g.line("for i := range work {\nwork[i] = %s\n}", g.expr(work, 2))
		for _, t := range g.values {
			name := g.name("v")
			g.line("%s := %s", name, g.expr(t, 1))
			g.bring(name, t)
		}
		for g.left > 0 {
			g.statement()
		}
		for _, f := range g.funcs { // so that none is dead code
			g.callAlone(f)
		}
	})
	g.put(g.known["uint64"], "s.trace")
	g.declare("func thread(in, out []uint64, work []%s) {\n%s}", work, g.text)
	return work
}

func (g *generator) returnStatement() {
	var values []string
	if len(g.fn.named) == 0 || g.oneIn(2) {
		for _, t := range g.fn.results {
			values = append(values, g.operand(t, 2))
		}
	}
	g.line("return %s", strings.Join(values, ", "))
}

// affordable returns the functions that this place may call.
func (g *generator) affordable() []*function {
	return where(g.funcs, func(f *function) bool { return !g.quiet && g.cost+g.rounds*f.cost <= g.budget })
}

// pureCall returns a call with the one result t that changes nothing but the state.
func (g *generator) pureCall(t *typ, depth int) (string, bool) {
	list := where(g.affordable(), func(f *function) bool {
		return !f.writes() && len(f.results) == 1 && (f.results[0] == t || f.open != nil && f.open.kind == t.kind)
	})
	if len(list) == 0 {
		return "", false
	}
	callee, args, ok := g.call(pick(g, list), t, min(depth, 1))
	return callee + args, ok
}

// call takes the type for the type parameter, if f has one.
func (g *generator) call(f *function, instance *typ, depth int) (callee, arguments string, complete bool) {
	g.cost += g.rounds * f.cost
	complete = true
	argument := func(t *typ, value func(*typ, int) string) string {
		if !t.isReference() {
			return value(t, depth)
		}
		x, ok := g.reference(t)
		complete = complete && ok
		return x
	}
	callee, args := f.name, []string{"s"}
	if f.open != nil && g.oneIn(2) {
		callee += "[" + instance.name + "]"
	}
	if f.receiver != nil {
		switch x := argument(f.receiver, g.expr); {
		case g.oneIn(4): // a method expression
			callee, args = fmt.Sprintf("(%s).%s", f.receiver, f.name), []string{x, "s"}
		case strings.HasPrefix(x, "(&"): // Go takes the address itself
			callee = "(" + x[2:] + "." + f.name
		default:
			callee = x + "." + f.name
		}
	}
	for _, t := range f.params {
		if t == f.open {
			args = append(args, g.expr(instance, depth))
		} else {
			args = append(args, argument(t, g.operand))
		}
	}
	return callee, "(" + strings.Join(args, ", ") + ")", complete
}

func (g *generator) callStatement() {
	if list := g.affordable(); len(list) > 0 {
		g.callAlone(pick(g, list))
	} else {
		g.assignment()
	}
}

// callAlone calls f in a statement of its own, and keeps or drops its results.
func (g *generator) callAlone(f *function) {
	var instance *typ
	if f.open != nil {
		instance = g.typeOfKind(f.open.kind)
	}
	callee, args, ok := g.call(f, instance, 2)
	if !ok {
		g.referenceStatement()
		return
	}
	if f.receiver != nil && g.oneIn(4) { // a method value holds the receiver as it was
		name := g.name("method")
		g.line("%s := %s", name, callee)
		g.assignment()
		callee = name
	}
	call := callee + args
	if len(f.results) == 0 || g.oneIn(8) {
		g.line("%s", call)
		return
	}
	var names, places []string
	var results []variable
	for _, t := range f.results {
		if t == f.open {
			t = instance
		}
		place, ok := g.place(t, true, 1)
		if !ok || g.oneIn(5) {
			place = "_"
		}
		v := variable{name: g.name("v"), typ: t}
		names, places, results = append(names, v.name), append(places, place), append(results, v)
	}
	if !f.writes() && g.oneIn(2) {
		g.line("%s = %s", strings.Join(places, ", "), call)
		return
	}
	g.line("%s := %s", strings.Join(names, ", "), call)
	g.vars = append(g.vars, results...)
}
