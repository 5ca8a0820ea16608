package gen

import (
	"fmt"
	"strconv"

	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx"
)

// hostType is a device type as Go code sees it. Both a Go type and a description
// for package device are written from it, so the two always agree. It differs from
// the module's type only where no Go type could match that:
//
//   - a value such as a vector of bits, or a misaligned field, becomes its bytes;
//   - a field of no size is left out, since Go would pad it;
//   - a pointer to nothing that a buffer can hold points to anything.
type hostType struct {
	kind             ir.Kind
	name             string // in LLVM's syntax
	size, align, len int    // on the device
	unsigned         bool
	// basic and declared are as in nvptx.Type. declared is set only if the generated
	// file can use that type.
	basic, declared string
	elem            *hostType
	fields          []hostField

	goAlign int
	// argument marks a type that suits an argument, which is packed member by
	// member, but does not have the device's layout.
	argument bool
	// altered marks a type that holds a pointer or lacks a field, so that Go source's
	// own type cannot stand for it.
	altered bool
}

type hostField struct {
	name   string // as Go code declared it, or ""
	offset int
	typ    *hostType
}

// place is where a value is. A pointer is a buffer in an argument and an address in
// memory, and only memory has padding.
type place uint8

const (
	inMemory place = iota
	inArgument
)

// maxElement bounds the bytes in one element of a buffer. Go refuses huge types.
const maxElement = 1 << 24

// hostTypes makes each type once, so that equal types have one address and the
// work stays linear however often a struct is nested in others.
type hostTypes struct {
	unique  map[string]*hostType
	structs map[structUse]*hostType
	// sourceTypes is Options.SourceTypes.
	sourceTypes bool
}

// structUse identifies a struct by its fields, which its descriptions share.
type structUse struct {
	fields   *nvptx.Field
	declared string
	place
}

func newHostTypes(sourceTypes bool) *hostTypes {
	return &hostTypes{map[string]*hostType{}, map[structUse]*hostType{}, sourceTypes}
}

func (ts *hostTypes) intern(h hostType) *hostType {
	if h.altered || !ts.sourceTypes {
		h.declared = ""
	}
	key := fmt.Sprintf("%#v", h) // members appear by their addresses
	if ts.unique[key] == nil {
		ts.unique[key] = &h
	}
	return ts.unique[key]
}

func (ts *hostTypes) of(t *nvptx.Type, at place) *hostType {
	h := hostType{kind: t.Kind, name: t.Name, size: t.Size, align: t.Align, len: t.Len, unsigned: t.Unsigned, goAlign: min(t.Size, 8)}
	h.basic, h.declared = t.Basic, t.Declared
	switch t.Kind {
	case ir.PointerKind:
		h.altered = true
		if h.argument = at == inArgument; h.argument && t.Elem != nil {
			if pointee := ts.of(t.Elem, inMemory); pointee.element() != nil {
				h.elem = pointee
			}
		}
	case ir.VectorKind, ir.ArrayKind:
		h.elem = ts.of(t.Elem, at)
		if t.Kind == ir.VectorKind && h.elem.kind == ir.IntKind && h.elem.name != "i"+strconv.Itoa(8*h.elem.size) {
			return ts.bytes(&h) // its lanes are packed bit by bit
		}
		h.goAlign, h.altered = h.elem.goAlign, h.elem.altered
		h.argument = at == inArgument && (h.elem.argument || h.len*h.elem.size != h.size)
	case ir.StructKind:
		return ts.structOf(h, t.Fields, at)
	}
	return ts.intern(h)
}

func (ts *hostTypes) structOf(h hostType, fields []nvptx.Field, at place) *hostType {
	h.goAlign = 1
	if len(fields) == 0 {
		return ts.intern(h)
	}
	use := structUse{&fields[0], h.declared, at}
	if known := ts.structs[use]; known != nil {
		return known
	}
	for _, f := range fields {
		if f.Type.Size == 0 {
			h.altered = true
			continue
		}
		typ := ts.of(&f.Type, at)
		aligned := f.Offset%typ.goAlign == 0 && h.size%typ.goAlign == 0
		if !aligned && at == inMemory {
			typ = ts.bytes(typ)
		}
		h.argument = h.argument || at == inArgument && (typ.argument || !aligned)
		h.goAlign, h.altered = max(h.goAlign, typ.goAlign), h.altered || typ.altered
		h.fields = append(h.fields, hostField{f.Name, f.Offset, typ})
	}
	ts.structs[use] = ts.intern(h)
	return ts.structs[use]
}

// byteName is the name of the type that is uninterpreted bytes in Go.
const byteName = "byte"

// bytes returns an array of bytes that takes the place of h.
func (ts *hostTypes) bytes(h *hostType) *hostType {
	elem := ts.intern(hostType{kind: ir.IntKind, name: byteName, size: 1, align: 1, goAlign: 1})
	return ts.intern(hostType{kind: ir.ArrayKind, name: h.name, size: h.size, align: h.align, len: h.size, elem: elem, goAlign: 1})
}

// element returns the type of a buffer's elements if the buffer holds h, or nil if
// none can. An array is held as its elements.
func (h *hostType) element() *hostType {
	if h.kind == ir.ArrayKind {
		h = h.elem
	}
	for h.size == 0 || h.size > maxElement {
		if h.kind != ir.ArrayKind {
			return nil
		}
		h = h.elem
	}
	return h
}
