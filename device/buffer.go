package device

import (
	"math"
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
	isView  bool
	err     error // from a Slice that was out of range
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

// Alloc returns a buffer of n zeros. A kernel sees one of no elements as a null pointer.
func Alloc[T any](d *Device, n int) (*Buffer[T], error) {
	return newBuffer(d, n, (*Buffer[T]).Clear)
}

// Upload returns a buffer with a copy of data.
func Upload[T any](d *Device, data []T) (*Buffer[T], error) {
	return newBuffer(d, len(data), func(b *Buffer[T]) error { return b.CopyFrom(data) })
}

func newBuffer[T any](d *Device, n int, fill func(*Buffer[T]) error) (*Buffer[T], error) {
	r, err := d.allocate(reflect.TypeFor[T](), n)
	if err != nil {
		return nil, err
	}
	b := &Buffer[T]{r: r}
	if err := fill(b); err != nil {
		_ = b.Free() // the first error says more
		return nil, err
	}
	return b, nil
}

func (d *Device) allocate(t reflect.Type, n int) (region, error) {
	elem, err := elementType(t)
	switch {
	case err != nil:
		return region{}, err
	case n < 0:
		return region{}, driver.Errorf(ErrArgument, "a buffer cannot have %d elements", n)
	case n > math.MaxInt/elem.size:
		return region{}, driver.Errorf(ErrOutOfMemory, "%d elements of %v are more than any device holds", n, t)
	}
	r := region{owner: new(resource), elem: elem, n: n}
	err = d.with(func() (err error) {
		free := func() error { return nil }
		if n > 0 {
			if r.address, err = d.impl.Alloc(r.size()); err != nil {
				return err
			}
			free = func() error { return d.impl.Free(r.address) }
		}
		d.adopt(r.owner, bufferResource, free)
		return nil
	})
	return r, err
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
// buffer that has no memory.
func (b *Buffer[T]) Address() uintptr {
	if b == nil {
		return 0
	}
	return uintptr(b.r.address)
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
	r.n, r.isView = hi-lo, true
	return &Buffer[T]{r: r}
}

// Clear sets every element to zero, after earlier work.
func (b *Buffer[T]) Clear() error {
	return b.region().with(func(impl driver.Device) error {
		if b.r.n == 0 {
			return nil
		}
		return impl.Clear(b.r.address, b.r.size())
	})
}

// CopyFrom copies src, which is as long as b, to the device after earlier work.
// The caller may change src as soon as it returns.
func (b *Buffer[T]) CopyFrom(src []T) error {
	return b.region().with(func(impl driver.Device) error {
		if err := checkLengths(b.r.n, len(src)); err != nil || len(src) == 0 {
			return err
		}
		return impl.Write(b.r.address, bytesOf(src))
	})
}

// CopyTo waits for earlier work and copies b to dst, which is as long as b.
func (b *Buffer[T]) CopyTo(dst []T) error {
	return b.region().with(func(impl driver.Device) error {
		if err := checkLengths(len(dst), b.r.n); err != nil {
			return err
		}
		if len(dst) == 0 {
			return impl.Synchronize()
		}
		return impl.Read(bytesOf(dst), b.r.address)
	})
}

// Download waits for earlier work and returns the elements in a new slice.
func (b *Buffer[T]) Download() ([]T, error) {
	data := make([]T, b.Len())
	if err := b.CopyTo(data); err != nil {
		return nil, err
	}
	return data, nil
}

// Copy copies src to dst after earlier work. They are on one device, are equally
// long and do not overlap.
func Copy[T any](dst, src *Buffer[T]) error {
	return dst.region().with(func(impl driver.Device) error {
		if err := src.region().check(); err != nil {
			return err
		}
		return dst.r.owner.dev.with(func() error {
			if err := checkLengths(dst.r.n, src.r.n); err != nil || src.r.n == 0 {
				return err
			}
			if dst.r.overlaps(&src.r) {
				return driver.Errorf(ErrArgument, "the two sides of a copy overlap; copy by way of another buffer")
			}
			return impl.Copy(dst.r.address, src.r.address, src.r.size())
		}, src.r.owner)
	})
}

// Free waits for earlier work and frees the memory, which ends every view of it
// too. It is an error to free a view.
func (b *Buffer[T]) Free() error {
	switch {
	case b != nil && b.r.isView:
		return driver.Errorf(ErrArgument, "a view owns no memory; free its buffer, or close the module of its variable")
	case b == nil || b.r.owner == nil:
		return nil
	}
	return b.r.owner.close()
}

func checkLengths(dst, src int) error {
	if dst != src {
		return driver.Errorf(ErrArgument, "cannot copy %d elements to %d; slice the longer side", src, dst)
	}
	return nil
}

func bytesOf[T any](s []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(&s[0])), len(s)*int(unsafe.Sizeof(s[0])))
}
