package randgo

import (
	"fmt"
	"slices"
	"strings"
)

type kind uint8

const (
	boolKind kind = iota
	intKind
	floatKind
	complexKind
	arrayKind
	structKind
	pointerKind
	sliceKind
)

// typ is a Go type. There is one for each name, so they compare by address.
type typ struct {
	kind   kind
	name   string
	bits   int // of a number
	signed bool
	// open marks a type parameter. Its bits and sign are those that all its instances can hold.
	open bool
	// declared marks a type that can have methods.
	declared bool
	elem     *typ // also the parts of a complex number
	n        int
	fields   []field
	// hash names the function that makes a word of an array or struct, once it is declared.
	hash string
}

type field struct {
	name     string
	typ      *typ
	embedded bool
}

func (t *typ) String() string { return t.name }

func (t *typ) isNumber() bool    { return t.kind == intKind || t.kind == floatKind }
func (t *typ) isReference() bool { return t.kind == pointerKind || t.kind == sliceKind }

// leaves counts the scalars in a value.
func (t *typ) leaves() (n int) {
	switch t.kind {
	case arrayKind:
		return t.n * t.elem.leaves()
	case structKind:
		for _, f := range t.fields {
			n += f.typ.leaves()
		}
		return n
	}
	return 1
}

// reaches reports whether t is want, or leads to it by selectors, indices and pointers.
func (t *typ) reaches(want *typ) bool {
	return t == want || t.kind != complexKind && t.elem != nil && t.elem.reaches(want) ||
		slices.ContainsFunc(t.fields, func(f field) bool { return f.name != "_" && f.typ.reaches(want) })
}

func (g *generator) intern(t typ) *typ {
	if g.known[t.name] == nil {
		g.known[t.name] = &t
	}
	return g.known[t.name]
}

func (g *generator) pointerTo(t *typ) *typ {
	return g.intern(typ{kind: pointerKind, name: "*" + t.name, elem: t})
}

func (g *generator) sliceOf(t *typ) *typ {
	return g.intern(typ{kind: sliceKind, name: "[]" + t.name, elem: t})
}

func (g *generator) arrayOf(n int, t *typ) *typ {
	return g.intern(typ{kind: arrayKind, name: fmt.Sprintf("[%d]%s", n, t), elem: t, n: n})
}

func (g *generator) pairOf(a, b *typ) *typ {
	return g.intern(typ{kind: structKind, name: fmt.Sprintf("pair[%s, %s]", a, b), fields: []field{{name: "first", typ: a}, {name: "second", typ: b}}})
}

// declareTypes chooses few types, so that results meet again.
func (g *generator) declareTypes() {
	var ints, floats []*typ
	for _, name := range strings.Fields("int8 int16 int32 int64 int uint8 uint16 uint32 uint64 uint uintptr") {
		t := typ{kind: intKind, name: name, bits: 64, signed: name[0] == 'i'}
		for _, t.bits = range []int{8, 16, 32, 64} {
			if strings.HasSuffix(name, fmt.Sprint(t.bits)) {
				break
			}
		}
		ints = append(ints, g.intern(t))
	}
	for _, bits := range []int{32, 64} {
		t := g.intern(typ{kind: floatKind, name: fmt.Sprint("float", bits), bits: bits})
		g.intern(typ{kind: complexKind, name: fmt.Sprint("complex", 2*bits), elem: t})
		floats = append(floats, t)
	}
	g.scalars = []*typ{pick(g, ints), pick(g, ints), pick(g, ints), pick(g, floats), g.declareLike(pick(g, append(ints, floats...)))}
	g.values = append(slices.Clone(g.scalars), g.intern(typ{kind: boolKind, name: "bool"}))
	if g.oneIn(4) {
		g.values = append(g.values, g.known[g.oneOf("complex64", "complex128")])
	}
	for i := range 4 {
		g.values = append(g.values, g.aggregate(i))
	}
}

// declareLike declares a type with the underlying type of t.
func (g *generator) declareLike(t *typ) *typ {
	named := *t
	named.name, named.declared, named.hash = g.name("T"), true, ""
	g.declare("type %s %s", named.name, t)
	return g.intern(named)
}

// aggregate returns an array for 0, a struct for 1, and else either.
func (g *generator) aggregate(i int) *typ {
	small := where(g.values, func(t *typ) bool { return t.leaves() <= 4 })
	switch {
	case i == 0 || i > 1 && g.oneIn(2):
		elem := pick(g, small)
		t := g.arrayOf(1+g.IntN(min(5, 9/elem.leaves())), elem)
		if g.oneIn(3) {
			return g.declareLike(t)
		}
		return t
	case i > 1 && g.oneIn(3):
		return g.pairOf(pick(g, small), pick(g, small))
	}
	t, text := typ{kind: structKind, name: g.name("T"), declared: true}, ""
	for j := range 2 + g.IntN(3) {
		f := field{name: g.name("f"), typ: pick(g, small)}
		switch {
		case j == 0 && f.typ.declared:
			f.name, f.embedded = f.typ.name, true
			text += f.name + "\n"
		case j > 0 && g.oneIn(10):
			f.name = "_"
			fallthrough
		default:
			text += fmt.Sprintf("%s %s\n", f.name, f.typ)
		}
		t.fields = append(t.fields, f)
	}
	g.declare("type %s struct {\n%s}", t.name, text)
	return g.intern(t)
}

// typeOfKind returns one of the program's types if it can, and now and then any other.
func (g *generator) typeOfKind(k kind) *typ {
	list := where(g.scalars, func(t *typ) bool { return t.kind == k })
	switch {
	case len(list) > 0 && !g.oneIn(8):
		return pick(g, list)
	case k == floatKind:
		return g.known[g.oneOf("float32", "float64")]
	}
	return g.known[g.oneOf("int8", "int16", "int32", "int64", "int", "uint8", "uint16", "uint32", "uint64", "uint")]
}

// valueType returns a type without references, most often a number.
func (g *generator) valueType() *typ {
	if g.oneIn(2) {
		return pick(g, g.scalars)
	}
	return pick(g, g.values)
}

// hash returns a word that depends on all of x, which is evaluated once.
func (g *generator) hash(t *typ, x string) string {
	switch t.kind {
	case boolKind:
		return "hashBool(" + x + ")"
	case intKind:
		return "uint64(" + x + ")"
	case floatKind:
		return "hashFloat(" + x + ")"
	case complexKind:
		return "hashComplex(complex128(" + x + "))"
	case pointerKind:
		return g.hash(t.elem, "*"+x)
	}
	if t.hash == "" {
		t.hash = g.name("hash")
		text := ""
		if t.kind == sliceKind {
			text = "h = uint64(len(x)<<8 | cap(x))\n"
		}
		if t.elem != nil {
			text += "for i := range x {\nh = mix(h, " + g.hash(t.elem, "x[i]") + ")\n}\n"
		}
		for _, f := range where(t.fields, func(f field) bool { return f.name != "_" }) {
			text += "h = mix(h, " + g.hash(f.typ, "x."+f.name) + ")\n"
		}
		g.declare("func %s(x %s) (h uint64) {\n%sreturn h\n}", t.hash, t, text)
	}
	return t.hash + "(" + x + ")"
}
