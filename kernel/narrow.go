package kernel

import (
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/minifloat"
)

// The types here are for storage and for the tensor cores. They have no arithmetic.

// TF32 is a float32 of which the tensor cores read only 11 bits of precision. In
// memory it is a float32, so one that is loaded is cut off, not rounded.
type TF32 struct {
	_ [0]func(TF32) // so that Go can neither convert nor compare it
	val
}

func (TF32) from(x val) Value { return TF32{val: x} }
func (TF32) irType() ir.Type  { return ir.F32 }

// ToTF32 rounds x to nearest, ties away from zero. It needs sm_80.
func ToTF32(x F32) TF32 { return TF32{val: x.call("f2tf32.rna").bitcast(ir.F32)} }

// F32 returns x as the float32 with the same bits.
func (x TF32) F32() F32 { return F32{val: x.val} }

// Float8 is a float of 8 bits. Its conversions need sm_89.
type Float8[T minifloat.E4M3 | minifloat.E5M2] struct {
	_ [0]func(T) // so that Go can neither convert nor compare it
	val
}

// The 8-bit floats.
type (
	// E4M3 has 4 bits of precision and a range of 448.
	E4M3 = Float8[minifloat.E4M3]
	// E5M2 has 3 bits of precision and a range of 57344.
	E5M2 = Float8[minifloat.E5M2]
)

func (Float8[T]) from(x val) Value { return Float8[T]{val: x} }
func (Float8[T]) irType() ir.Type  { return ir.I8 }

func (Float8[T]) format() string {
	if _, ok := any(T(0)).(minifloat.E4M3); ok {
		return "e4m3"
	}
	return "e5m2"
}

// AnyFloat8 is an [E4M3] or an [E5M2].
type AnyFloat8 interface {
	Value
	format() string
}

// ToFloat8 rounds x to nearest. A number out of range, infinite or not, becomes the
// largest finite one.
func ToFloat8[V AnyFloat8](x F32) V { return ToFloat8x2[V](x, x).X }

// ToFloat8x2 is [ToFloat8] for two numbers in one instruction.
func ToFloat8x2[V AnyFloat8](x, y F32) Vec2[V] {
	var v V
	return Bitcast[Vec2[V]](U16{val: y.call("ff.to."+v.format()+"x2.rn", x.val)})
}

// FromFloat8x2 returns the values of two 8-bit floats, exactly and in one instruction.
func FromFloat8x2[V AnyFloat8](x Vec2[V]) F16x2 {
	return F16x2{val: Bitcast[U16](x).call(x.X.format() + "x2.to.f16x2.rn")}
}

// F32 returns the value of x, exactly.
func (x Float8[T]) F32() F32 { return FromFloat8x2(Vec2[Float8[T]]{X: x, Y: x}).Low().F32() }
