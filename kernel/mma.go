package kernel

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel/internal/mma"
)

func elementName[V Value]() string {
	var x V
	switch x := Value(x).(type) {
	case AnyFloat8:
		return x.format()
	case interface{ suffix() string }:
		return x.suffix()
	case TF32:
		return "tf32"
	case U8:
		return "u8"
	}
	return fmt.Sprint("s", TypeOf[V]().Bits())
}

// productOf reports types that the tensor cores cannot combine.
func productOf[A, B MatrixElement, C SumElement](k *Builder) (p mma.Product, ok bool) {
	p = mma.Product{A: elementName[A](), B: elementName[B](), Sum: elementName[C](), Depth: mma.FactorBytes / sizeOf[A]()}
	if p.Exists() {
		return p, true
	}
	fail(k.IR(), fmt.Sprintf("the tensor cores cannot add products of %v and %v to %v",
		typeName(reflect.TypeFor[A]()), typeName(reflect.TypeFor[B]()), typeName(reflect.TypeFor[C]())),
		"use factors of one kind, with sums of I32 for integers and F32 for floats; F16 and 8-bit floats can also sum in F16")
	return p, false
}

// MMA has the warp's tensor core compute a*b + c. All 32 lanes must reach the same call.
//
//	Factors        Sum          Needs
//	F16            F32 or F16   sm_80
//	BF16 or TF32   F32          sm_80
//	I8 and U8      I32          sm_80
//	E4M3 and E5M2  F32 or F16   sm_89
//
// Integer sums wrap around. The order and the rounding of float sums are the hardware's.
func MMA[A, B MatrixElement, C SumElement](k *Builder, a FragmentA[A], b FragmentB[B], c FragmentC[C]) FragmentC[C] {
	p, ok := productOf[A, B, C](k)
	if !ok {
		return c
	}
	words := encodeAll(k.IR(), slices.Concat(a.Words[:], b.Words[:]))
	return fragmentOf[C](k.IR(), p.Multiply(k.IR(), words, encodeAll(k.IR(), c.Values[:])))
}

// registers returns the values as the tensor cores take them: 16-bit ones in pairs.
func (c FragmentC[V]) registers(b *ir.Builder) []ir.Value {
	values := encodeAll(b, c.Values[:])
	if sizeOf[V]() == 2 {
		return mma.Pair(b, values)
	}
	return values
}

// fragmentOf is the opposite of registers.
func fragmentOf[V SumElement](b *ir.Builder, registers []ir.Value) (c FragmentC[V]) {
	for i, x := range mma.Values(b, registers) {
		c.Values[i] = decode[V](val{b, x})
	}
	return c
}
