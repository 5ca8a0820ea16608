package randgo

import "fmt"

// variable is a name in scope, or another expression that is as free of effects.
//
// A pointer is never nil, and a slice never empty. Neither outlives what it refers to,
// since it is given only references to variables that were declared before it.
type variable struct {
	name string
	typ  *typ
	// fixed marks one that is not written, nor is anything that it leads to.
	fixed bool
}

// place returns an operand of type t that is, or is part of, a variable.
func (g *generator) place(t *typ, writable bool, depth int) (string, bool) {
	list := where(g.vars, func(v variable) bool { return v.typ.reaches(t) && (!writable || !v.fixed) })
	if len(list) == 0 {
		return "", false
	}
	v := list[max(g.IntN(len(list)), g.IntN(len(list)))] // the later, the likelier
	return g.descend(v.name, v.typ, t, depth), true
}

// descend leads from x, of type t, to a part of type want.
func (g *generator) descend(x string, t, want *typ, depth int) string {
	switch {
	case t == want:
		return x
	case t.kind == pointerKind:
		if t.elem == want || g.oneIn(3) {
			x = "(*" + x + ")"
		}
		return g.descend(x, t.elem, want, depth)
	case t.kind != structKind:
		return g.descend(x+"["+g.index(x, t, depth)+"]", t.elem, want, depth)
	}
	f := pick(g, where(t.fields, func(f field) bool { return f.name != "_" && f.typ.reaches(want) }))
	if !f.embedded || f.typ == want || f.typ.kind != structKind || g.oneIn(3) {
		x += "." + f.name // otherwise its fields are promoted
	}
	return g.descend(x, f.typ, want, depth)
}

// index returns one that is in range for x, an array or a slice.
func (g *generator) index(x string, t *typ, depth int) string {
	switch {
	case t.kind == sliceKind && (depth <= 0 || g.oneIn(3)):
		return g.oneOf("0", "len("+x+")-1", "len("+x+")/2")
	case t.kind == sliceKind:
		return g.below("len("+x+")", depth-1)
	case depth <= 0 || g.oneIn(3):
		return fmt.Sprint(g.IntN(t.n))
	}
	return g.below(fmt.Sprint(t.n), depth-1)
}

// below returns an integer of any type from 0 to n-1, for a small n.
func (g *generator) below(n string, depth int) string {
	unsigned := g.oneOf("uint", "uint8", "uint32", "uint64")
	x := fmt.Sprintf("%s(%s)%%%[1]s(%[3]s)", unsigned, g.expr(g.typeOfKind(intKind), depth), n)
	if g.oneIn(2) {
		return g.oneOf("int", "int", "int8", "int32", "uint16") + "(" + x + ")"
	}
	return x
}

// target returns an operand that can be assigned to, and its type.
func (g *generator) target(suits func(*typ) bool) (string, *typ, bool) {
	for range 8 {
		if t := g.valueType(); suits(t) {
			if x, ok := g.place(t, true, 2); ok {
				return x, t, true
			}
		}
	}
	return "", nil, false
}

func anyType(*typ) bool { return true }

// reference returns a pointer or a slice of type t, if there is something to refer to.
func (g *generator) reference(t *typ) (string, bool) {
	one := g.pointer
	if t.kind == sliceKind {
		one = g.slice
	}
	x, ok := one(t.elem)
	if ok && g.oneIn(5) {
		y, _ := one(t.elem)
		x = fmt.Sprintf("choose(%s, %s, %s)", g.condition(1), x, y)
	}
	return x, ok
}

func (g *generator) pointer(elem *typ) (string, bool) {
	if x, ok := g.place(g.pointerTo(elem), true, 1); ok && g.oneIn(3) {
		return x, true
	}
	x, ok := g.place(elem, true, 2)
	return "(&" + x + ")", ok
}

func (g *generator) slice(elem *typ) (string, bool) {
	list := where(g.vars, func(v variable) bool { return !v.fixed && v.typ.kind == sliceKind && v.typ.elem == elem })
	for _, t := range g.values {
		if t.kind == arrayKind && t.elem == elem {
			if x, ok := g.place(t, true, 0); ok {
				list = append(list, variable{name: g.oneOf(x, "(&"+x+")"), typ: t})
			}
		}
	}
	if len(list) == 0 {
		return "", false
	}
	x := pick(g, list).name
	length, capacity := "len("+x+")", "cap("+x+")"
	switch g.IntN(6) {
	case 0:
		return x + "[:]", true
	case 1:
		return fmt.Sprintf("%s[%s:]", x, g.below(length, 1)), true
	case 2:
		return fmt.Sprintf("%s[:1+%s]", x, g.below(capacity, 1)), true
	case 3:
		return fmt.Sprintf("%s[%s:%s]", x, g.below(capacity, 1), capacity), true
	case 4:
		return fmt.Sprintf("%s[%s:%s:%[3]s]", x, g.below(length, 1), length), true
	}
	return fmt.Sprintf("%s[%s:][:1]", x, g.below(length, 1)), true
}

// anyReference returns a pointer or slice, and its type.
func (g *generator) anyReference() (string, *typ, bool) {
	for range 8 {
		t := pick(g, []func(*typ) *typ{g.pointerTo, g.sliceOf, g.sliceOf})(pick(g, g.values))
		if x, ok := g.reference(t); ok {
			return x, t, true
		}
	}
	return "", nil, false
}
