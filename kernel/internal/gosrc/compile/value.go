package compile

import (
	"fmt"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel/internal/gosrc/escape"
	"github.com/gonvvm/gonvvm/kernel/internal/gosrc/mono"
	"github.com/gonvvm/gonvvm/kernel/internal/gosrc/source"
)

// value is a Go value, or the memory that holds one.
type value struct {
	typ   *mono.Type
	place place
	// v is the address if there is a place. Otherwise it is the number or pointer, the
	// real part, or the start of a slice. An address keeps its space until it is stored or passed.
	v        ir.Value
	imag     ir.Value
	len, cap ir.Value
	fn       *closure // nil for the nil function
	listed   []value  // the elements of a slice of variadic arguments, if they are known
	// to has the objects that v points to.
	to     escape.Set
	notNil bool
}

// place says who can change the memory that holds a value.
type place uint8

const (
	nowhere     place = iota // it is in registers, which no array or struct is
	fresh                    // the value's one user
	unchanging               // nobody, for as long as the value is used
	inParameter              // nobody, and its address must not leave the kernel's own loads
	changing                 // anybody
)

const (
	// maxWhole is the most numbers that are loaded or stored in one operation.
	maxWhole = 128

	nilDereference = "invalid memory address or nil pointer dereference"
	// maxLocal is all of a thread's local memory.
	maxLocal = 512 << 10
)

func i32(n int) ir.Value   { return ir.Int(ir.I32, int64(n)) }
func i64(n int64) ir.Value { return ir.Int(ir.I64, n) }

func (f *function) integer(x ir.Value) value { return value{typ: f.intType(), v: x} }

func (f *function) alloca(t *mono.Type) ir.Value {
	if t.Size() > maxLocal {
		f.fail(f.pos, source.RuleLimit, fmt.Sprintf("a %s takes %d bytes, but a thread has only %d", t, t.Size(), maxLocal),
			"use it through a pointer or a slice, without copying it")
	}
	return f.b.Alloca(t.IR())
}

// temporary returns new memory, which is not initialised.
func (f *function) temporary(t *mono.Type) value {
	return value{typ: t, place: fresh, v: f.alloca(t), to: f.flow.Local("a literal", f.loop, f.loop)}
}

// member returns field i of a struct in memory.
func (f *function) member(x value, i int) value {
	x.typ, x.v = x.typ.Fields[i].Type, f.b.GEP(x.v, i32(0), i32(i))
	return x
}

// element returns element i of an array in memory or of a slice, with no check.
func (f *function) element(x value, i ir.Value) value {
	if x.typ.Kind == mono.Slice {
		return value{typ: x.typ.Elem, place: changing, v: f.b.GEP(x.v, i), to: x.to}
	}
	x.typ, x.v = x.typ.Elem, f.b.GEP(x.v, i64(0), i)
	return x
}

// address returns a pointer to x, which is in memory.
func (f *function) address(x value) value {
	return value{typ: f.types.PointerTo(x.typ), v: x.v, to: x.to, notNil: true}
}

// sliceOf returns a slice of all of an array in memory.
func (f *function) sliceOf(array value) value {
	n := i64(array.typ.Len)
	return value{typ: f.types.SliceOf(array.typ.Elem), v: f.element(array, i64(0)).v, len: n, cap: n, to: array.to}
}

// deref returns the memory that p points to.
func (f *function) deref(p value) value {
	if p = f.load(p); !p.notNil && !f.notNil[p.v] && f.hasChecks() {
		f.check(f.b.Compare(ir.Ne, f.generic(p.v), ir.Zero(p.typ.IR())), nilDereference)
		if f.notNil == nil {
			f.notNil = map[ir.Value]bool{}
		}
		f.notNil[p.v] = true
	}
	return value{typ: p.typ.Elem, place: changing, v: p.v, to: p.to}
}

// pointees returns what the pointers within x point to.
func (f *function) pointees(x value) escape.Set {
	switch {
	case !x.typ.HasPointers():
		return 0
	case x.place == nowhere:
		return x.to
	}
	return f.flow.Load(x.to)
}

// load returns x in registers, unless it is an array or a struct.
func (f *function) load(x value) value {
	if x.place == nowhere || x.typ.IsAggregate() {
		return x
	}
	part := func(i int) ir.Value { return f.b.Load(f.b.GEP(x.v, i32(0), i32(i))) }
	switch x.typ.Kind {
	case mono.Complex:
		return value{typ: x.typ, v: part(0), imag: part(1)}
	case mono.Slice:
		return value{typ: x.typ, v: part(0), len: part(1), cap: part(2), to: f.pointees(x)}
	}
	return value{typ: x.typ, v: f.b.Load(x.v), to: f.pointees(x)}
}

// settle returns x in a form that later assignments cannot change.
func (f *function) settle(x value) value {
	if x = f.load(x); x.place == changing {
		return f.own(x)
	}
	return x
}

// own returns x in memory that nothing else uses.
func (f *function) own(x value) value {
	if x.place == fresh {
		return x
	}
	duplicate := f.temporary(x.typ)
	f.initialize(duplicate, x)
	return duplicate
}

// store assigns x to memory that it may overlap.
func (f *function) store(to, x value) {
	if x.typ.Kind == mono.Array && x.place == changing && (x.typ.Leaves() > maxWhole || x.typ.Hollow()) { // it would go in pieces
		f.move(f.sliceOf(to), f.sliceOf(x), i64(x.typ.Len))
	} else {
		f.initialize(to, x)
	}
}

// initialize is store where the two are the same memory or quite apart.
func (f *function) initialize(to, x value) {
	if x = f.load(x); x.typ.HasPointers() {
		f.flow.Store(f.pos, to.to, f.pointees(x))
	}
	switch x.typ.Kind {
	case mono.Array, mono.Struct:
		f.copyMemory(x.typ, to.v, x.v)
	case mono.Complex, mono.Slice:
		for i, part := range f.parts(x) {
			f.b.Store(f.b.GEP(to.v, i32(0), i32(i)), part)
		}
	default:
		f.b.Store(to.v, f.generic(x.v))
	}
}

func (f *function) parts(x value) []ir.Value {
	if x.typ.Kind == mono.Complex {
		return []ir.Value{x.v, x.imag}
	}
	return []ir.Value{f.generic(x.v), x.len, x.cap}
}

// inPieces calls do for pieces of some objects of type t that are small enough to be values.
func (f *function) inPieces(t *mono.Type, objects []ir.Value, do func(t *mono.Type, pieces []ir.Value)) {
	descend := func(part *mono.Type, i ir.Value) {
		pieces := make([]ir.Value, len(objects))
		for j, p := range objects {
			pieces[j] = f.b.GEP(p, i32(0), i)
		}
		f.inPieces(part, pieces, do)
	}
	switch f.step(); {
	case t.Size() == 0:
	case t.Leaves() <= maxWhole && !t.Hollow():
		do(t, objects)
	case t.Kind == mono.Array:
		f.count(i64(t.Len), func(i ir.Value) { descend(t.Elem, i) })
	default:
		for i, field := range t.Fields {
			descend(field.Type, i32(i))
		}
	}
}

// step counts work that is not in step with the text.
func (f *function) step() { f.at(f.pos) }

func (f *function) copyMemory(t *mono.Type, to, from ir.Value) {
	f.inPieces(t, []ir.Value{to, from}, func(_ *mono.Type, p []ir.Value) { f.b.Store(p[0], f.b.Load(p[1])) })
}

func (f *function) clearMemory(x value) {
	f.inPieces(x.typ, []ir.Value{x.v}, func(t *mono.Type, p []ir.Value) { f.b.Store(p[0], ir.Zero(t.IR())) })
}

// count builds a loop over 0 to n-1, whose body has no code of the user's.
func (f *function) count(n ir.Value, body func(i ir.Value)) {
	f.b.For(ir.Range{From: i64(0), To: n}, body)
}

// move copies n elements between slices that may overlap.
func (f *function) move(to, from value, n ir.Value) {
	if from.typ.Elem.HasPointers() {
		f.flow.Store(f.pos, to.to, f.flow.Load(from.to))
	}
	backward, last := f.b.Compare(ir.UGt, f.generic(to.v), f.generic(from.v)), f.b.Sub(n, i64(1))
	f.count(n, func(i ir.Value) {
		i = f.b.Select(backward, f.b.Sub(last, i), i)
		f.copyMemory(from.typ.Elem, f.b.GEP(to.v, i), f.b.GEP(from.v, i))
	})
}

func (f *function) zero(t *mono.Type) value {
	switch t.Kind {
	case mono.Func:
		return value{typ: t}
	case mono.Array, mono.Struct:
		x := f.temporary(t)
		f.clearMemory(x)
		return x
	case mono.Complex:
		return value{typ: t, v: ir.Zero(t.Elem.IR()), imag: ir.Zero(t.Elem.IR())}
	case mono.Slice:
		return value{typ: t, v: ir.Zero(t.Elem.Address()), len: i64(0), cap: i64(0)}
	}
	return value{typ: t, v: ir.Zero(t.IR())}
}

// pack returns x as one value of the IR.
func (f *function) pack(x value) ir.Value {
	switch {
	case x.place != nowhere:
		return f.b.Load(x.v)
	case x.typ.Kind == mono.Complex, x.typ.Kind == mono.Slice:
		return f.b.Compose(x.typ.IR(), f.parts(x)...)
	}
	return f.generic(x.v)
}

// generic returns an address without its space, and anything else as it is.
func (f *function) generic(x ir.Value) ir.Value {
	if x.Type().Kind() != ir.PointerKind {
		return x
	}
	return f.b.SpaceCast(x, addrspace.Generic)
}

// pointAt returns the address p as that of a t.
func (f *function) pointAt(p ir.Value, t *mono.Type) ir.Value {
	return f.pointAs(p, t.IR())
}

// unpack is the inverse of pack.
func (f *function) unpack(t *mono.Type, x ir.Value, pointees escape.Set) value {
	switch t.Kind {
	case mono.Array, mono.Struct:
		held := f.temporary(t)
		f.b.Store(held.v, x)
		f.flow.Store(f.pos, held.to, pointees)
		return held
	case mono.Complex:
		return value{typ: t, v: f.b.Extract(x, 0), imag: f.b.Extract(x, 1)}
	case mono.Slice:
		return value{typ: t, v: f.b.Extract(x, 0), len: f.b.Extract(x, 1), cap: f.b.Extract(x, 2), to: pointees}
	}
	return value{typ: t, v: x, to: pointees}
}

// retype returns x as another type of the same structure.
func (f *function) retype(x value, t *mono.Type) value {
	switch {
	case x.typ == t || t.Kind == mono.Func:
	case x.place != nowhere:
		x.v = f.pointAt(x.v, t)
	case t.Kind == mono.Pointer || t.Kind == mono.Slice:
		x.v = f.pointAt(x.v, t.Elem)
	}
	x.typ = t
	return x
}
