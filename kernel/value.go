package kernel

import (
	"fmt"
	"reflect"

	"github.com/gonvvm/gonvvm/ir"
)

// Value is a value on the device: a number, a [Bool], a pointer, a vector, or a
// struct that embeds [Struct]. The zero value of any of them holds nothing, and
// is reported where it first meets the builder or a value that holds something.
type Value interface{ deviceValue() }

// Struct makes a Go struct a [Value] when it is embedded, so that it can be
// loaded, stored, shuffled and held in a [Var]. The other fields must be exported,
// and be values, or arrays or structs of them. They are laid out as in C.
//
//	type Particle struct {
//		kernel.Struct
//		Position [3]kernel.F32
//		Charge   kernel.I32
//	}
type Struct struct{}

func (Struct) deviceValue() {}

// Vec2 is two numbers that are loaded and stored in one access. Its address is a
// multiple of its size.
type Vec2[V Value] struct{ X, Y V }

// Vec4 is four numbers that are loaded and stored in one access, of 16 bytes for
// [F32]. Its address is a multiple of its size.
type Vec4[V Value] struct{ X, Y, Z, W V }

// vector tells those two from the structs of this package.
type vector interface{ lanes() }

func (Vec2[V]) deviceValue() {}
func (Vec4[V]) deviceValue() {}
func (Vec2[V]) lanes()       {}
func (Vec4[V]) lanes()       {}

// val is a dynamic value with the builder that can add code for it. The zero
// val has no builder, so operations look for one among all their operands.
type val struct {
	b *ir.Builder
	v ir.Value
}

func (x val) deviceValue() {}
func (x val) raw() val     { return x }

// leaf is a value that is one dynamic value.
type leaf interface {
	raw() val
	from(val) Value
}

// ToIR returns x as a value of the dynamic builder.
func ToIR[V Value](k *Builder, x V) ir.Value { return encode(k.IR(), x) }

func encode[V Value](b *ir.Builder, x V) ir.Value {
	if !reflect.ValueOf(x).IsValid() {
		return fail(b, "a value is nil", "pass a value of this package")
	}
	s := shapeOf(reflect.TypeOf(x)) // V may be an interface
	if s.problem != nil {
		return fail(b, s.problem.message, s.problem.hint)
	}
	return s.encode(b, reflect.ValueOf(x))
}

func encodeAll[V Value](b *ir.Builder, list []V) []ir.Value {
	values := make([]ir.Value, len(list))
	for i, x := range list {
		values[i] = encode(b, x)
	}
	return values
}

// sizeOf returns the bytes of a V, or 1 if it is not valid, which is reported elsewhere.
func sizeOf[V Value]() int { return max(TypeOf[V]().Size(), 1) }

// FromIR returns the dynamic value v as a V. Its type must be [TypeOf] V.
func FromIR[V Value](k *Builder, v ir.Value) V {
	if want := TypeOf[V](); !v.Failed() && want.Kind() != ir.InvalidKind && v.Type() != want {
		v = fail(k.IR(), fmt.Sprintf("the value is %v, but %v is %v", v.Type(), typeName(reflect.TypeFor[V]()), want), "convert it first")
	}
	return decode[V](val{k.IR(), v})
}

func decode[V Value](x val) (result V) {
	if x.b == nil {
		return result
	}
	if s, ok := shapeFor[V](x.b.Module()); ok {
		s.decode(x.b, x.v, reflect.ValueOf(&result).Elem())
	}
	return result
}

// holder returns a part of x that has a builder, if there is one.
func holder[V Value](x V) val { return shapeOf(reflect.TypeFor[V]()).holder(reflect.ValueOf(x)) }

// TypeOf returns the dynamic type of V, or the zero Type if V is not a valid [Value].
func TypeOf[V Value]() ir.Type { return shapeOf(reflect.TypeFor[V]()).typ }

// Select returns x in the threads for which cond is true, and y in the rest.
func Select[V Value](cond Bool, x, y V) V {
	return decode[V](apply(func(b *ir.Builder) ir.Value { return b.Select(cond.v, encode(b, x), encode(b, y)) }, cond.val, holder(x), holder(y)))
}

// Bitcast returns the bits of x as another number or vector of the same width.
// It also changes the element type of a pointer, but never its address space, and
// never makes a read-only one writable.
func Bitcast[To, From Value](x From) To {
	from, to := shapeOf(reflect.TypeFor[From]()), shapeOf(reflect.TypeFor[To]())
	return decode[To](apply(func(b *ir.Builder) ir.Value {
		if from.space != to.space && from.pointer && to.pointer || from.readOnly && to.pointer && !to.readOnly {
			return fail(b, fmt.Sprintf("cannot bitcast %v to %v", typeName(reflect.TypeFor[From]()), typeName(reflect.TypeFor[To]())),
				"a pointer keeps its address space, and a read-only one stays so")
		}
		if to.problem != nil { // decode reports it
			return ir.Value{}
		}
		return b.Bitcast(encode(b, x), to.typ)
	}, holder(x)))
}
