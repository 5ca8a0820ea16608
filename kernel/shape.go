package kernel

import (
	"fmt"
	"reflect"
	"strings"
	"sync"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
	"github.com/gonvvm/gonvvm/ir"
)

// shape is how a Go type maps to a dynamic one.
type shape struct {
	typ     ir.Type
	goType  *ll.GoType
	problem *problem // if it does not

	leaf   leaf    // a zero value, if the type is one
	fields []field // of a struct or vector
	elem   *shape  // of an array

	pointer, readOnly bool
	space             addrspace.Space
	// gridConstant is set for a pointer that a kernel is passed by value.
	gridConstant bool
	// exact is the real type of a pointer that a struct holds as a pointer to bytes.
	exact func() ir.Type
}

type problem struct{ message, hint string }

var mapInMemory = problem{"a tensor map cannot be kept in memory", "make it a parameter of its own"}

type field struct {
	reflect.StructField
	shape *shape
}

// pointerLeaf is a pointer, which can say what it points to without mapping it.
type pointerLeaf interface {
	target() (elem reflect.Type, space addrspace.Space, readOnly bool)
}

var shapes sync.Map // from reflect.Type to *shape

func shapeOf(t reflect.Type) *shape {
	s, ok := shapes.Load(t)
	if !ok {
		s, _ = shapes.LoadOrStore(t, newShape(t))
	}
	return s.(*shape)
}

// shapeFor reports at the user's line if V has no shape.
func shapeFor[V Value](m *ir.Module) (s *shape, ok bool) {
	if s = shapeOf(reflect.TypeFor[V]()); s.problem != nil {
		m.Fail(s.problem.message, s.problem.hint)
	}
	return s, s.problem == nil
}

// isOurs tells this package's types from structs that embed them.
func isOurs(t reflect.Type) bool { return t.PkgPath() == reflect.TypeFor[Struct]().PkgPath() }

func newShape(t reflect.Type) *shape {
	if t.Kind() == reflect.Array {
		elem := memberShape(t.Elem())
		return &shape{typ: ir.Array(t.Len(), elem.typ), goType: holding(elem.goType), elem: elem, problem: elem.problem}
	}
	if t.Kind() != reflect.Struct {
		return &shape{problem: &problem{fmt.Sprintf("%v is not a value on the device", typeName(t)), "use kernel.I32, kernel.F32, kernel.Global[...] and their kin"}}
	}
	if l, ok := reflect.Zero(t).Interface().(leaf); ok && isOurs(t) {
		return leafShape(l)
	}
	s := &shape{goType: new(ll.GoType)}
	if s.fields, s.problem = fieldsOf(t, memberShape); s.problem != nil {
		return s
	}
	members := make([]ir.Type, len(s.fields))
	for i, f := range s.fields {
		s.goType.Members, s.goType.Names = append(s.goType.Members, f.shape.goType), append(s.goType.Names, f.Name)
		if members[i] = f.shape.typ; f.Tag.Get("gonvvm") != "" {
			s.problem = &problem{fmt.Sprintf("field %s of %v has a tag, which only a parameter itself can have", f.Name, typeName(t)), "remove the tag"}
			return s
		}
	}
	switch name, _, _ := strings.Cut(t.Name(), "["); {
	case !isOurs(t) || !t.Implements(reflect.TypeFor[vector]()):
		s.typ = ir.NamedStruct(name, func(ir.Type) []ir.Type { return members })
	case members[0].Kind() != ir.IntKind && members[0].Kind() != ir.FloatKind || members[0] == ir.I1:
		s.problem = &problem{fmt.Sprintf("a vector holds numbers, not %v", typeName(s.fields[0].Type)), "use an array in a struct"}
	default:
		s.typ = ir.Vector(len(members), members[0])
	}
	return s
}

func leafShape(l leaf) *shape {
	if m, ok := l.(interface{ descriptorType() ir.Type }); ok {
		return &shape{leaf: l, typ: ir.Pointer(m.descriptorType(), addrspace.Generic), goType: new(ll.GoType), gridConstant: true}
	}
	p, ok := l.(pointerLeaf)
	if !ok {
		t := l.(interface{ irType() ir.Type }).irType()
		s, isScalar := l.(Scalar)
		isInt, signed := t.Kind() == ir.IntKind && t != ir.I1, isScalar && s.signed()
		return &shape{leaf: l, typ: t, goType: &ll.GoType{Signed: isInt && signed, Unsigned: isInt && !signed}}
	}
	elem, space, readOnly := p.target()
	s := &shape{leaf: l, pointer: true, readOnly: readOnly, space: space, problem: shapeOf(elem).problem}
	if shapeOf(elem).gridConstant {
		s.problem = &mapInMemory
	}
	if s.problem == nil {
		s.typ, s.goType = ir.Pointer(shapeOf(elem).typ, irSpace(space)), holding(shapeOf(elem).goType)
	}
	return s
}

func holding(elem *ll.GoType) *ll.GoType { return &ll.GoType{Members: []*ll.GoType{elem}} }

// irSpace keeps local pointers generic: LLVM 7 cannot put an array into
// registers once its address has been cast, and every back end finds the space again.
func irSpace(s addrspace.Space) addrspace.Space {
	if s == addrspace.Local {
		return addrspace.Generic
	}
	return s
}

// memberShape is shapeOf inside a struct. A pointer that leads to a struct is held
// as a pointer to bytes, so that a struct can point to its own kind.
func memberShape(t reflect.Type) *shape {
	asPointer := func(t reflect.Type) (pointerLeaf, bool) {
		p, ok := reflect.Zero(t).Interface().(pointerLeaf)
		return p, ok && isOurs(t)
	}
	p, ok := asPointer(t)
	if !ok {
		if s := shapeOf(t); !s.gridConstant {
			return s
		}
		return &shape{problem: &problem{"a tensor map cannot be part of a struct or array", "make it a parameter of its own"}}
	}
	elem, space, _ := p.target()
	for next, ok := asPointer(elem); ok; next, ok = asPointer(elem) {
		elem, _, _ = next.target()
	}
	if isOurs(elem) {
		return shapeOf(t)
	}
	return &shape{leaf: p.(leaf), typ: ir.Pointer(ir.I8, irSpace(space)), exact: func() ir.Type { return shapeOf(t).typ }}
}

func fieldsOf(t reflect.Type, shapeOf func(reflect.Type) *shape) ([]field, *problem) {
	var fields []field
	for i := range t.NumField() {
		f := t.Field(i)
		if f.Type == reflect.TypeFor[Struct]() {
			continue
		}
		if !f.IsExported() {
			return nil, &problem{fmt.Sprintf("field %s of %v is not exported", f.Name, typeName(t)), "start its name with a capital letter"}
		}
		s := shapeOf(f.Type)
		if s.problem != nil {
			return nil, &problem{fmt.Sprintf("field %s of %v: %s", f.Name, typeName(t), s.problem.message), s.problem.hint}
		}
		fields = append(fields, field{f, s})
	}
	return fields, nil
}

// members returns the parts of the struct, vector or array x, with their shapes.
func (s *shape) members(x reflect.Value, visit func(i int, member reflect.Value, s *shape)) {
	for i, f := range s.fields {
		visit(i, x.FieldByIndex(f.Index), f.shape)
	}
	for i := 0; s.elem != nil && i < x.Len(); i++ {
		visit(i, x.Index(i), s.elem)
	}
}

func (s *shape) encode(b *ir.Builder, x reflect.Value) ir.Value {
	if s.leaf != nil {
		v := x.Interface().(leaf).raw().v
		if s.exact != nil {
			v = b.Bitcast(v, s.typ)
		}
		return v
	}
	var members []ir.Value
	s.members(x, func(_ int, member reflect.Value, s *shape) { members = append(members, s.encode(b, member)) })
	return b.Compose(s.typ, members...)
}

func (s *shape) decode(b *ir.Builder, v ir.Value, into reflect.Value) {
	if s.leaf == nil {
		s.members(into, func(i int, member reflect.Value, s *shape) { s.decode(b, b.Extract(v, i), member) })
		return
	}
	if s.exact != nil {
		v = b.Bitcast(v, s.exact())
	}
	into.Set(reflect.ValueOf(s.leaf.from(val{b, v})))
}

func (s *shape) holder(x reflect.Value) (found val) {
	if s.leaf != nil {
		return x.Interface().(leaf).raw()
	}
	if s.problem == nil {
		s.members(x, func(_ int, member reflect.Value, s *shape) {
			if found.b == nil {
				found = s.holder(member)
			}
		})
	}
	return found
}
