package device

import (
	"cmp"
	"reflect"
	"unsafe"

	"github.com/gonvvm/gonvvm/internal/device/driver"
)

// Buffer is an array in device memory, or a view of part of one. T is made of
// numbers and bools, in arrays and structs to any depth, and is copied byte for
// byte as Go lays it out.
type Buffer[T any] struct {
	_ [0]*T // keeps one Buffer type from being converted to another
	r region
}

// region is a Buffer without its type parameter. It never changes.
type region struct {
	owner   *resource // the allocation, or the module of a variable
	elem    *hostType
	address driver.Address
	n       int
	host    unsafe.Pointer // the first element, if the host can reach it
	isView  bool
	// isBorrowed is set for the whole of another library's memory, which is a view of it but can be freed.
	isBorrowed bool
	err        error // from a Slice that was out of range
}

// anyBuffer is a *Buffer of any element type.
type anyBuffer interface{ region() *region }

func (b *Buffer[T]) region() *region {
	if b == nil {
		return nil
	}
	return &b.r
}

// check reports a region that has no memory behind it.
func (r *region) check() error {
	switch {
	case r != nil && r.err != nil:
		return r.err
	case r == nil || r.owner == nil:
		return errNotMade()
	}
	return nil
}

// with calls f while the memory of r is certain to exist.
func (r *region) with(f func(driver.Device) error) error {
	if err := r.check(); err != nil {
		return err
	}
	d := r.owner.dev
	return d.with(func() error { return f(d.impl) }, r.owner)
}

func (r *region) size() int { return r.n * r.elem.size }

func (r *region) overlaps(o *region) bool {
	return max(r.address, o.address) < min(r.address+driver.Address(r.size()), o.address+driver.Address(o.size()))
}

// Len returns the number of elements.
func (b *Buffer[T]) Len() int {
	if b == nil {
		return 0
	}
	return b.r.n
}

// Address returns where the first element lies in device memory, for libraries such as
// cuBLAS. Nothing keeps the memory from being freed while they use it. It is 0 for a
// buffer that has no memory, or that has been freed.
func (b *Buffer[T]) Address() uintptr {
	if b == nil || b.r.owner != nil && b.r.owner.ended.Load() {
		return 0
	}
	if b.r.owner != nil && b.r.owner.pool != nil {
		_ = b.r.with(func(driver.Device) error { return b.r.owner.pool.escape() }) // a fault stays for the next wait
	}
	return uintptr(b.r.address)
}

// Host returns the elements of a buffer from [AllocPinned] or [AllocManaged], and nil for any other. Leave
// them alone from when work that uses them is queued until a wait for it has returned. The slice of a managed
// buffer must not be used after Free.
func (b *Buffer[T]) Host() []T {
	if b == nil || b.r.host == nil || b.r.owner.ended.Load() {
		return nil
	}
	return unsafe.Slice((*T)(b.r.host), b.r.n)
}

// Slice returns a view of elements lo to hi-1, which shares the memory of b. If
// they are out of range, the view is empty and every use of it gives that error.
func (b *Buffer[T]) Slice(lo, hi int) *Buffer[T] {
	err := b.region().check()
	if err == nil && (lo < 0 || hi < lo || hi > b.r.n) {
		err = driver.Errorf(ErrArgument, "Slice(%d, %d) is out of range for a buffer of %d elements", lo, hi, b.r.n)
	}
	if err != nil {
		return &Buffer[T]{r: region{isView: true, err: err}}
	}
	r := b.r
	r.address += driver.Address(lo * r.elem.size)
	if r.host != nil && lo < r.n { // Go has no pointer past the end
		r.host = unsafe.Add(r.host, lo*r.elem.size)
	}
	r.n, r.isView, r.isBorrowed = hi-lo, true, false
	return &Buffer[T]{r: r}
}

// View returns the bytes of b as elements of another type. If they are not a whole number of those, or
// are not aligned for them, the view is empty and every use of it gives that error.
func View[U, T any](b *Buffer[T]) *Buffer[U] {
	t := reflect.TypeFor[U]()
	elem, err := elementType(t)
	switch err = cmp.Or(err, b.region().check()); {
	case err != nil:
	case b.r.size()%elem.size != 0:
		err = driver.Errorf(ErrArgument, "%d bytes are not a whole number of %v, which takes %d; slice the buffer first", b.r.size(), t, elem.size)
	case b.r.address%driver.Address(t.Align()) != 0:
		err = driver.Errorf(ErrArgument, "a view as %v must start at a multiple of %d bytes; start it at another element", t, t.Align())
	default:
		r := b.r
		r.elem, r.n, r.isView, r.isBorrowed = elem, b.r.size()/elem.size, true, false
		return &Buffer[U]{r: r}
	}
	return &Buffer[U]{r: region{isView: true, err: err}}
}

// Free waits for earlier work and frees the memory, which ends every view of it
// too. It is an error to free a view.
func (b *Buffer[T]) Free() error {
	switch {
	case b != nil && b.r.isView && !b.r.isBorrowed:
		return driver.Errorf(ErrArgument, "a view owns no memory; free its buffer, or close the module of its variable")
	case b == nil || b.r.owner == nil:
		return nil
	}
	return b.r.owner.close()
}
