package device

import (
	"cmp"
	"fmt"
	"reflect"
	"sync"

	"github.com/gonvvm/gonvvm/internal/device/driver"
	"github.com/gonvvm/gonvvm/minifloat"
)

// class is what a Go type can stand for on a device.
type class uint8

const (
	otherClass class = iota // nothing
	boolClass
	signedClass
	unsignedClass
	bfloatClass
	floatClass // minifloat.Float16 too
	arrayClass // complex numbers too
	structClass
	bufferClass
)

// hostType is what reflection says of a Go type. There is one for each type, so
// they compare by address.
type hostType struct {
	goType reflect.Type
	class  class
	size   int
	n      int         // members of an array or struct
	elem   *hostType   // of an array
	fields []hostField // of a struct, without the blank ones, which are padding
	// foreign is a part that means nothing in device memory, or nil.
	foreign reflect.Type
}

type hostField struct {
	name   string
	offset int
	typ    *hostType
}

var hostTypes sync.Map // reflect.Type to *hostType

func hostTypeOf(t reflect.Type) *hostType {
	h, ok := hostTypes.Load(t)
	if !ok {
		h, _ = hostTypes.LoadOrStore(t, newHostType(t))
	}
	return h.(*hostType)
}

func newHostType(t reflect.Type) *hostType {
	h := &hostType{goType: t, size: int(t.Size())}
	switch kind := t.Kind(); {
	case kind == reflect.Bool:
		h.class = boolClass
	case kind == reflect.Float32 || kind == reflect.Float64 || t == reflect.TypeFor[minifloat.Float16]():
		h.class = floatClass
	case t == reflect.TypeFor[minifloat.BFloat16]():
		h.class = bfloatClass
	case reflect.Int <= kind && kind <= reflect.Int64:
		h.class = signedClass
	case reflect.Uint <= kind && kind <= reflect.Uintptr:
		h.class = unsignedClass
	case kind == reflect.Complex64:
		h.class, h.n, h.elem = arrayClass, 2, hostTypeOf(reflect.TypeFor[float32]())
	case kind == reflect.Complex128:
		h.class, h.n, h.elem = arrayClass, 2, hostTypeOf(reflect.TypeFor[float64]())
	case kind == reflect.Array:
		h.class, h.n, h.elem = arrayClass, t.Len(), hostTypeOf(t.Elem())
		h.foreign = h.elem.foreign
	case kind == reflect.Struct:
		h.class = structClass
		for f := range t.Fields() {
			typ := hostTypeOf(f.Type)
			h.foreign = cmp.Or(h.foreign, typ.foreign)
			if f.Name != "_" {
				h.fields = append(h.fields, hostField{f.Name, int(f.Offset), typ})
			}
		}
		h.n = len(h.fields)
	case kind == reflect.Pointer && t.Implements(reflect.TypeFor[anyBuffer]()):
		h.class, h.foreign = bufferClass, t
	default:
		h.foreign = t
	}
	return h
}

// elementType returns t if a buffer can hold it.
func elementType(t reflect.Type) (*hostType, error) {
	h := hostTypeOf(t)
	if h.foreign != nil {
		return nil, driver.Errorf(ErrArgument, "a buffer cannot hold %v, because %v refers to Go memory; "+
			"use numbers and bools, in arrays and structs", t, h.foreign)
	}
	if h.size == 0 {
		return nil, driver.Errorf(ErrArgument, "a buffer cannot hold %v, which has no size", t)
	}
	return h, nil
}

func (h *hostType) isAggregate() bool { return h.class == arrayClass || h.class == structClass }

// member returns element or field i of an aggregate.
func (h *hostType) member(i int) (typ *hostType, offset int) {
	if h.class == arrayClass {
		return h.elem, i * h.elem.size
	}
	return h.fields[i].typ, h.fields[i].offset
}

// selector returns how Go code names member i.
func (h *hostType) selector(i int) string {
	if h.class == arrayClass {
		return fmt.Sprintf("[%d]", i)
	}
	return "." + h.fields[i].name
}
