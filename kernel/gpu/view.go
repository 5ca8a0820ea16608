package gpu

import (
	"fmt"
	"reflect"
	"slices"
	"unsafe"
)

// View returns the memory of s as elements of another type, as in gpu.View[uint32](bytes).
// Neither type holds a pointer or a slice. It panics unless the bytes of s are a whole
// number of the new elements and are aligned for them. The view's capacity is its length.
func View[To, From any](s []From) []To {
	to, from := reflect.TypeFor[To](), reflect.TypeFor[From]()
	if to.Size() == 0 || !isPlain(to) || !isPlain(from) {
		panic(fmt.Sprintf("[]%v cannot be viewed as []%v", from, to))
	}
	if len(s) == 0 {
		if s == nil {
			return nil
		}
		return []To{}
	}
	bytes, start := len(s)*sizeOf[From](), unsafe.Pointer(&s[0])
	if past := bytes % sizeOf[To](); past != 0 {
		panic(fmt.Sprintf("wrong size [%d bytes past a multiple of %d]", past, to.Size()))
	}
	if past := uintptr(start) % uintptr(to.Align()); past != 0 {
		// Printing the address moves a local array to the heap, which aligns it by its size.
		panic(fmt.Sprintf("misaligned address [%d bytes past a multiple of %d] at %p", past, to.Align(), start))
	}
	return unsafe.Slice((*To)(start), bytes/sizeOf[To]())
}

// isPlain reports whether t is made of numbers and bools.
func isPlain(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Array:
		return isPlain(t.Elem())
	case reflect.Struct:
		return !slices.ContainsFunc(slices.Collect(t.Fields()), func(f reflect.StructField) bool { return !isPlain(f.Type) })
	}
	return t.Kind() <= reflect.Complex128
}

// The rest are primitives for this package's own code.

func sizeOf[T any]() int { return int(reflect.TypeFor[T]().Size()) }

// at returns the address of s[i] as that of a To. The device checks nothing.
func at[To, From any](s []From, i int) *To { return (*To)(unsafe.Pointer(&s[i])) }

// inShared reports whether s lies in shared memory.
func inShared[T any]([]T) bool { return false }

// checked reports whether the caller is compiled with checks.
func checked() bool { return true }

// requireAligned checks on the device that s starts at a multiple of so many bytes.
func requireAligned[T any]([]T, int) {}
