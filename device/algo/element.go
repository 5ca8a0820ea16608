package algo

import (
	"math"
	"reflect"
	"sync"
	"unsafe"

	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel/gpu"
	"github.com/gonvvm/gonvvm/minifloat"
)

// Number is an integer or a float. The types of package minifloat, and the small floats of package gpu, count as floats.
// A type that is declared from one of those is an integer, as it is to Go; use device.View.
type Number interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~uintptr | ~float32 | ~float64
}

// maxElement is the size of the largest element. Each thread of a tile must hold one.
const maxElement = 128

// element describes a Go type. There is one for each, so they compare by address.
type element struct {
	goType      reflect.Type
	size, align int
	// The rest is for a number or a bool.
	typ           ir.Type // I8 for an 8-bit float
	float, signed bool
	greatest      uint64 // the bits of the greatest number, which may be infinite
}

var elements sync.Map // from reflect.Type to *element

func elementFor[T any]() *element { return elementOf(reflect.TypeFor[T]()) }

func elementOf(t reflect.Type) *element {
	e, ok := elements.Load(t)
	if !ok {
		e, _ = elements.LoadOrStore(t, newElement(t))
	}
	return e.(*element)
}

func newElement(t reflect.Type) *element {
	e, x := &element{goType: t, size: int(t.Size()), align: t.Align()}, reflect.New(t).Elem()
	switch {
	case t.Kind() == reflect.Bool:
		e.typ = ir.I1
	case t.Kind() == reflect.Float32:
		e.typ, e.float, e.greatest = ir.F32, true, uint64(math.Float32bits(float32(math.Inf(1))))
	case t.Kind() == reflect.Float64:
		e.typ, e.float, e.greatest = ir.F64, true, math.Float64bits(math.Inf(1))
	case x.CanInt():
		e.typ, e.signed, e.greatest = ir.IntType(8*e.size), true, e.signBit()-1
	case x.CanUint():
		e.typ, e.greatest = ir.IntType(8*e.size), 2*e.signBit()-1
		if f, ok := smallFloats[t]; ok {
			e.typ, e.float, e.greatest = f.typ, true, f.greatest
		}
	}
	return e
}

// smallFloats has the floats that are unsigned integers to Go.
var smallFloats = map[reflect.Type]struct {
	typ      ir.Type
	greatest uint64
}{
	reflect.TypeFor[minifloat.Float16](): {ir.F16, 0x7c00}, reflect.TypeFor[gpu.F16](): {ir.F16, 0x7c00},
	reflect.TypeFor[minifloat.BFloat16](): {ir.BF16, 0x7f80}, reflect.TypeFor[gpu.BF16](): {ir.BF16, 0x7f80},
	reflect.TypeFor[minifloat.E4M3](): {ir.I8, 0x7e}, reflect.TypeFor[gpu.E4M3](): {ir.I8, 0x7e},
	reflect.TypeFor[minifloat.E5M2](): {ir.I8, 0x7c}, reflect.TypeFor[gpu.E5M2](): {ir.I8, 0x7c},
}

func (e *element) words() int      { return ceilDiv(e.size, 4) }
func (e *element) signBit() uint64 { return 1 << (8*e.size - 1) }
func (e *element) isFloat8() bool  { return e.float && e.size == 1 }

// least returns the bits of the least number.
func (e *element) least() uint64 {
	if e.float {
		return e.greatest | e.signBit()
	}
	return ^e.greatest & (2*e.signBit() - 1)
}

// part is a number or a bool within an element.
type part struct {
	*element
	offset int
}

// parts appends those of an element that lies at offset, in order.
func (e *element) parts(list []part, offset int) []part {
	switch t := e.goType; t.Kind() {
	case reflect.Struct:
		for f := range t.Fields() {
			if f.Name != "_" {
				list = elementOf(f.Type).parts(list, offset+int(f.Offset))
			}
		}
	case reflect.Array:
		for i := range t.Len() {
			list = elementOf(t.Elem()).parts(list, offset+i*int(t.Elem().Size()))
		}
	case reflect.Complex64:
		list = elementFor[[2]float32]().parts(list, offset)
	case reflect.Complex128:
		list = elementFor[[2]float64]().parts(list, offset)
	default:
		list = append(list, part{e, offset})
	}
	return list
}

// wordsOf returns x as the arguments for [valueArg].
func wordsOf[T any](x T) []any {
	var words [maxElement / 4]uint32
	size := int(unsafe.Sizeof(x))
	copy(unsafe.Slice((*byte)(unsafe.Pointer(&words)), maxElement), unsafe.Slice((*byte)(unsafe.Pointer(&x)), size))
	args := make([]any, min(ceilDiv(size, 4), len(words)))
	for i := range args {
		args[i] = words[i]
	}
	return args
}

// fromBits returns the number that has these bits.
func fromBits[T Number](bits uint64) T { return *(*T)(unsafe.Pointer(&bits)) }
