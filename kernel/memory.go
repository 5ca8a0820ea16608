package kernel

import (
	"fmt"
	"math"
	"reflect"

	llir "github.com/llir/llvm/ir"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/internal/check/friend"
	"github.com/gonvvm/gonvvm/internal/check/typecheck"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/minifloat"
)

// vectorAlign is the alignment of every array, so that Load4 and Store4 work on it.
const vectorAlign = 16

// arrayOf returns the type of n elements V and its alignment, or reports why there is none.
func arrayOf[V Value](m *ir.Module, n int) (t ir.Type, align int, failure ir.Value, ok bool) {
	s := shapeOf(reflect.TypeFor[V]())
	switch {
	case s.problem != nil:
		return t, 0, m.Fail(s.problem.message, s.problem.hint), false
	case s.gridConstant:
		return t, 0, m.Fail(mapInMemory.message, mapInMemory.hint), false
	case n < 1:
		return t, 0, m.Fail(fmt.Sprintf("an array cannot have %d elements", n), "give it at least one"), false
	}
	if align = max(vectorAlign, s.typ.Align()); s.fields == nil && s.typ.Size() == 8 {
		align *= 2 // four 64-bit numbers
	}
	return ir.Array(n, s.typ), align, failure, true
}

// firstOf returns the address of the first of n elements, which is 0 if unknown.
func firstOf(b *ir.Builder, array ir.Value, n int) address {
	zero := ir.Int(ir.I64, 0)
	return address{val: val{b, b.GEP(array, zero, zero).Named(array.Name())}, end: int64(n)}
}

// NewShared returns n elements of shared memory. Each block has its own, and they
// start with no defined value. A kernel's arrays can take 48 KiB together; for
// more, use [DynamicShared]. The array is aligned to 16 bytes, or as much more as is asked
// or as a swizzle or a [TensorMap] needs.
func NewShared[V Value](k *Builder, name string, n int, more ...ir.Align) Shared[V] {
	t, align, array, ok := arrayOf[V](k.IR().Module(), n)
	for _, a := range more {
		if int(a) > align || typecheck.Align(int(a)) != nil { // a wrong one is reported below
			align = int(a)
		}
	}
	if ok {
		array = k.IR().Module().NewVariable(ir.Variable{Name: name, Type: t, Space: addrspace.Shared, Align: align})
	}
	return Shared[V]{address: firstOf(k.IR(), array, n)}
}

// DynamicShared returns the shared memory whose size is given at launch. Every call
// returns its start, whatever V is; use At and [Bitcast] to divide it. It is aligned
// like [NewShared].
func DynamicShared[V Value](k *Builder, more ...ir.Align) Shared[V] {
	_, _, array, ok := arrayOf[V](k.IR().Module(), 1)
	if ok {
		array = k.IR().Module().DynamicShared(TypeOf[V](), more...)
	}
	return Shared[V]{address: firstOf(k.IR(), array, 0)}
}

// NewLocal returns n elements for the thread's own use, with no defined value.
// They stay in registers if every index is constant once loops are unrolled.
func NewLocal[V Value](k *Builder, n int) Local[V] {
	t, align, array, ok := arrayOf[V](k.IR().Module(), n)
	if ok {
		array = k.IR().Alloca(t, ir.Align(align)).Named("local")
	}
	return Local[V]{address: firstOf(k.IR(), array, n)}
}

// Variable is an array of the module that all its kernels can use through the
// pointer P, and that the host can read and write by name.
type Variable[P Value] struct {
	array ir.Value
	n     int
	wrap  func(address) P
}

// NewConstant adds an array in constant memory, with a copy of initial. H is the
// Go type with the layout of V: float32 for [F32], [4]float32 for a [Vec4] of it,
// a struct for a struct. No other variable that the host can reach may be given the same name,
// unless each is made inside a function's body; those get unique names.
func NewConstant[V Value, H any](m *ir.Module, name string, initial []H) Variable[Constant[V]] {
	array := newArray[V](m, name, addrspace.Constant, reflect.ValueOf(initial))
	return Variable[Constant[V]]{array, len(initial), func(a address) Constant[V] { return Constant[V]{address: a} }}
}

// NewGlobal is like [NewConstant] for global memory, which kernels can also write.
func NewGlobal[V Value, H any](m *ir.Module, name string, initial []H) Variable[Global[V]] {
	array := newArray[V](m, name, addrspace.Global, reflect.ValueOf(initial))
	return Variable[Global[V]]{array, len(initial), func(a address) Global[V] { return Global[V]{address: a} }}
}

// Name returns the final name, by which the host finds the array.
func (s Variable[P]) Name() string { return s.array.Name() }

// Ptr returns a pointer to the first element.
func (s Variable[P]) Ptr(k *Builder) (p P) {
	if first := firstOf(k.IR(), s.array, s.n); s.wrap != nil {
		p = s.wrap(first)
	}
	return p
}

func newArray[V Value](m *ir.Module, name string, space addrspace.Space, initial reflect.Value) ir.Value {
	t, align, failure, ok := arrayOf[V](m, initial.Len())
	if !ok {
		return failure
	}
	init, ok := hostConstant(t, initial)
	if !ok {
		return m.Fail(fmt.Sprintf("%v does not have the layout of %v", typeName(initial.Type().Elem()), typeName(reflect.TypeFor[V]())),
			"use Go numbers of the same width, in arrays and structs of the same shape")
	}
	friend.Reserve(m, friend.Variable, name)
	array := m.NewVariable(ir.Variable{Name: name, Space: space, Init: init, Align: align})
	if g, ok := friend.Value(array).(*llir.Global); ok {
		g.FuncAttrs = append(g.FuncAttrs, holding(shapeOf(reflect.TypeFor[V]()).goType))
	}
	return array
}

// hostConstant returns the Go value x as a constant of type t, if their shapes agree.
func hostConstant(t ir.Type, x reflect.Value) (c ir.Value, ok bool) {
	sameWidth := 8*int(x.Type().Size()) == t.Bits()
	switch {
	case t == ir.I1:
		return ir.Bool(!x.IsZero()), x.Kind() == reflect.Bool
	case t.Kind() == ir.IntKind && x.CanInt():
		return ir.Int(t, x.Int()), sameWidth
	case t.Kind() == ir.IntKind && x.CanUint():
		return ir.Uint(t, x.Uint()), sameWidth
	case t == ir.F16 && x.Type() == reflect.TypeFor[minifloat.Float16](), t == ir.BF16 && x.Type() == reflect.TypeFor[minifloat.BFloat16]():
		return ir.FloatBits(t, x.Uint()), true
	case t == ir.F32 && x.CanFloat():
		return ir.FloatBits(t, uint64(math.Float32bits(float32(x.Float())))), sameWidth
	case t == ir.F64 && x.CanFloat():
		return ir.FloatBits(t, math.Float64bits(x.Float())), sameWidth
	}
	count, member := 0, x.Index
	switch x.Kind() {
	case reflect.Struct:
		count, member = x.NumField(), x.Field
	case reflect.Array, reflect.Slice:
		count = x.Len()
	default:
	}
	if count == 0 || count != t.Len() {
		return c, false
	}
	members, fields, zero := make([]ir.Value, count), t.Fields(), true
	for i := range members {
		memberType := t.Elem()
		if fields != nil {
			memberType = fields[i]
		}
		if members[i], ok = hostConstant(memberType, member(i)); !ok {
			return c, false
		}
		zero = zero && isZero(member(i))
	}
	if zero { // a large empty table stays small in print
		return ir.Zero(t), true
	}
	return ir.Composite(t, members...), true
}

// isZero reports whether every bit of x is clear; reflect's IsZero also accepts -0.
func isZero(x reflect.Value) bool {
	switch x.Kind() {
	case reflect.Float32, reflect.Float64:
		return math.Float64bits(x.Float()) == 0
	case reflect.Struct:
		for i := range x.NumField() {
			if !isZero(x.Field(i)) {
				return false
			}
		}
	case reflect.Array:
		for i := range x.Len() {
			if !isZero(x.Index(i)) {
				return false
			}
		}
	default:
	}
	return x.IsZero()
}

// Prefetch starts to bring the cache line that p points to into L2.
func Prefetch[V Value](k *Builder, p In[V]) { k.IR().Intrinsic("prefetch.global.L2", p.v) }
