package kernel

import (
	"fmt"
	"reflect"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
	"github.com/gonvvm/gonvvm/ir"
)

// Ptr points to elements V in the address space S. Indices count elements, and
// are widened to 64 bits first.
type Ptr[V Value, S addrspace.Writable] struct {
	_ [0]func(V, S) // so that Go cannot convert it to another space or element
	address
}

// ReadOnly is a [Ptr] that cannot be stored through.
type ReadOnly[V Value, S addrspace.Marker] struct {
	_ [0]func(V) S
	address
}

// The pointers by address space.
type (
	// Global points into device memory.
	Global[V Value] = Ptr[V, addrspace.GlobalSpace]
	// In points to device memory that the kernel only reads.
	In[V Value] = ReadOnly[V, addrspace.GlobalSpace]
	// Shared points into the block's shared memory.
	Shared[V Value] = Ptr[V, addrspace.SharedSpace]
	// Constant points into constant memory.
	Constant[V Value] = ReadOnly[V, addrspace.ConstantSpace]
	// Local points into the thread's own memory.
	Local[V Value] = Ptr[V, addrspace.LocalSpace]
	// ClusterShared points into the shared memory of any block of the cluster; see [InBlock].
	ClusterShared[V Value] = Ptr[V, addrspace.ClusterSharedSpace]
	// Generic points into any of the other spaces.
	Generic[V Value] = Ptr[V, addrspace.GenericSpace]
)

// Pointer is a [Ptr] or a [ReadOnly] to V, in any space.
type Pointer[V Value] interface {
	Value
	Load(i Index, options ...ir.AccessOption) V
	place() address
}

// address is a pointer, with the indices that are valid if those are known.
type address struct {
	val
	first, end int64
}

func (p address) place() address { return p }

// placeOf takes a nil pointer as one that was never set.
func placeOf[V Value](p Pointer[V]) address {
	if ll.IsNil(p) {
		return address{}
	}
	return p.place()
}

func (Ptr[V, S]) from(x val) Value      { return Ptr[V, S]{address: address{val: x}} }
func (ReadOnly[V, S]) from(x val) Value { return ReadOnly[V, S]{address: address{val: x}} }

func (Ptr[V, S]) target() (elem reflect.Type, space addrspace.Space, readOnly bool) {
	return reflect.TypeFor[V](), spaceOf[S](), false
}

func (ReadOnly[V, S]) target() (elem reflect.Type, space addrspace.Space, readOnly bool) {
	return reflect.TypeFor[V](), spaceOf[S](), true
}

func spaceOf[S addrspace.Marker]() addrspace.Space {
	var marker S
	if reflect.TypeFor[S]().Kind() != reflect.Struct {
		return ^addrspace.Space(0) // an interface or a pointer, which names no space
	}
	return marker.Space()
}

// at returns the address of element i, where n elements are about to be used.
//
//go:noinline
func (p address) at(i Index, n int64) address {
	index := indexOf(i)
	c, constant := index.v.Int()
	var moved address
	if constant && p.first != p.end {
		moved.first, moved.end = p.first-c, p.end-c
	}
	moved.val = apply(func(b *ir.Builder) ir.Value {
		if moved.first > 0 || moved.first != moved.end && moved.end < n {
			return fail(b, fmt.Sprintf("index %d is out of range", c), fmt.Sprintf("use %d to %d", p.first, p.end-n))
		}
		return b.GEP(p.v, index.v)
	}, p.val, index)
	return moved
}

// view returns the address of the W that starts at element i and covers n of them.
//
//go:noinline
func view[W Value](p address, i Index, n int64) val {
	element := p.at(i, n).val
	if n == 1 {
		return element
	}
	return apply(func(b *ir.Builder) ir.Value {
		s := shapeOf(reflect.TypeFor[W]())
		if s.problem != nil {
			return fail(b, s.problem.message, s.problem.hint)
		}
		return b.Bitcast(element.v, ir.Pointer(s.typ, element.v.Type().Space()))
	}, element)
}

//go:noinline
func load[W Value](p address, i Index, n int64, options []ir.AccessOption) W {
	from := view[W](p, i, n)
	return decode[W](act(func(b *ir.Builder) ir.Value { return b.Load(from.v, options...) }, from))
}

//go:noinline
func store[W Value](p address, i Index, n int64, x W, options []ir.AccessOption) {
	to := view[W](p, i, n)
	act(func(b *ir.Builder) ir.Value {
		b.Store(to.v, encode(b, x), options...)
		return ir.Value{}
	}, to, holder(x))
}

//go:noinline
func (p address) generic() address {
	p.val = apply(func(b *ir.Builder) ir.Value { return b.SpaceCast(p.v, addrspace.Generic) }, p.val)
	return p
}

//go:noinline
func (p address) isNil() Bool { return p.compare(ir.Eq, val{v: ir.Zero(p.v.Type())}) }

// Load returns element i. An ordering or a scope makes it atomic, as it does Store; V is
// then one number of 8 to 64 bits, or a pointer.
func (p Ptr[V, S]) Load(i Index, options ...ir.AccessOption) V {
	return load[V](p.address, i, 1, options)
}

// Store sets element i.
func (p Ptr[V, S]) Store(i Index, x V, options ...ir.AccessOption) {
	store(p.address, i, 1, x, options)
}

// Load2 returns elements i and i+1 in one access. Their address must be a multiple of their size.
func (p Ptr[V, S]) Load2(i Index, options ...ir.AccessOption) Vec2[V] {
	return load[Vec2[V]](p.address, i, 2, options)
}

// Store2 is the opposite of Load2.
func (p Ptr[V, S]) Store2(i Index, x Vec2[V], options ...ir.AccessOption) {
	store(p.address, i, 2, x, options)
}

// Load4 returns elements i to i+3 in one access. Their address must be a multiple of their size.
func (p Ptr[V, S]) Load4(i Index, options ...ir.AccessOption) Vec4[V] {
	return load[Vec4[V]](p.address, i, 4, options)
}

// Store4 is the opposite of Load4.
func (p Ptr[V, S]) Store4(i Index, x Vec4[V], options ...ir.AccessOption) {
	store(p.address, i, 4, x, options)
}

// At returns a pointer to element i.
func (p Ptr[V, S]) At(i Index) Ptr[V, S] { return Ptr[V, S]{address: p.at(i, 0)} }

// IsNil returns whether p is the null pointer.
func (p Ptr[V, S]) IsNil() Bool { return p.isNil() }

// ReadOnly returns p without the right to store.
func (p Ptr[V, S]) ReadOnly() ReadOnly[V, S] { return ReadOnly[V, S]{address: p.address} }

// Generic returns p as a pointer that can point into any space.
func (p Ptr[V, S]) Generic() Ptr[V, addrspace.GenericSpace] {
	// The alias Generic[V] in this signature would deadlock the Go 1.26 compiler in importing packages.
	return Generic[V]{address: p.generic()}
}

// Load returns element i.
func (p ReadOnly[V, S]) Load(i Index, options ...ir.AccessOption) V {
	return load[V](p.address, i, 1, options)
}

// Load2 is like [Ptr.Load2].
func (p ReadOnly[V, S]) Load2(i Index, options ...ir.AccessOption) Vec2[V] {
	return load[Vec2[V]](p.address, i, 2, options)
}

// Load4 is like [Ptr.Load4].
func (p ReadOnly[V, S]) Load4(i Index, options ...ir.AccessOption) Vec4[V] {
	return load[Vec4[V]](p.address, i, 4, options)
}

// At returns a pointer to element i.
func (p ReadOnly[V, S]) At(i Index) ReadOnly[V, S] { return ReadOnly[V, S]{address: p.at(i, 0)} }

// IsNil returns whether p is the null pointer.
func (p ReadOnly[V, S]) IsNil() Bool { return p.isNil() }

// Generic returns p as a pointer that can point into any space.
func (p ReadOnly[V, S]) Generic() ReadOnly[V, addrspace.GenericSpace] {
	return ReadOnly[V, addrspace.GenericSpace]{address: p.generic()}
}

// Field returns a pointer to one field of the struct that p points to, so that it
// can be stored or updated alone. If the field is an array, F is its element.
func Field[F, V Value, S addrspace.Writable](p Ptr[V, S], name string) Ptr[F, S] {
	var first address
	first.val = apply(func(b *ir.Builder) ir.Value {
		for i, f := range shapeOf(reflect.TypeFor[V]()).fields {
			if f.Name != name {
				continue
			}
			t := f.Type
			for first.end = 1; t.Kind() == reflect.Array; t = t.Elem() {
				first.end *= int64(t.Len())
			}
			if t != reflect.TypeFor[F]() {
				return fail(b, fmt.Sprintf("field %s holds %v, not %v", name, typeName(t), typeName(reflect.TypeFor[F]())), "name that type")
			}
			return b.Bitcast(b.GEP(p.v, ir.Int(ir.I32, 0), ir.Int(ir.I32, int64(i))), TypeOf[Ptr[F, S]]())
		}
		return fail(b, fmt.Sprintf("%v has no field %q", typeName(reflect.TypeFor[V]()), name), "name one of its exported fields")
	}, p.val)
	return Ptr[F, S]{address: first}
}
