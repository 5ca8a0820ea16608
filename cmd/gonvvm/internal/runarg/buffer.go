package runarg

import (
	"bytes"
	"fmt"
	"os"
	"strconv"
	"unsafe"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/cmd/gonvvm/internal/npy"
	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/internal/device/compare"
	"github.com/gonvvm/gonvvm/internal/device/driver"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx"
)

// chunk is how many elements are copied at a time, so that the host need not hold a large buffer.
const chunk = 1 << 16

// buffer is device memory whose type is known only at run time.
type buffer struct {
	elem   numberType
	n      int
	memory *device.Buffer[driver.Untyped]
}

func (b buffer) view(lo, hi int) *device.Buffer[driver.Untyped] {
	return b.memory.Slice(lo*b.elem.size(), hi*b.elem.size())
}

func untyped(data []byte) []driver.Untyped {
	return unsafe.Slice((*driver.Untyped)(unsafe.SliceData(data)), len(data))
}

// fill repeats data, which is one element or all of them.
func (b buffer) fill(data []byte) error {
	size := b.elem.size()
	if len(data) == size {
		data = bytes.Repeat(data, min(b.n, chunk))
	}
	for lo := 0; lo < b.n && len(data) > 0; lo += len(data) / size {
		n := min(len(data)/size, b.n-lo)
		if err := b.view(lo, lo+n).CopyFrom(untyped(data[:n*size])); err != nil {
			return err
		}
	}
	return nil
}

// bindPointer takes the size of an element if t is the pointer of a slice, and else 0.
func (b *binder) bindPointer(s Spec, t *nvptx.Type, stride int) (v Value, err error) {
	what := "a pointer"
	if stride != 0 {
		what = "a slice"
	}
	leaf, uniform := soleNumber(t.Elem)
	if uniform && leaf.isInteger() && leaf.bits == 8 && stride == 0 {
		uniform = false // IR addresses anything by way of bytes
	}
	switch s.form {
	case numberForm, listForm:
		example := "f32"
		if _, ok := elementType(leaf.name); ok {
			example = leaf.name
		}
		return v, errors.Errorf("%s takes a buffer, such as %s[128], %[2]s[]=1,2,3 or @file.npy, or null; not %v", what, example, s.form)
	case nullForm:
		s.elem, _ = elementType("u8")
	case fileForm:
		if s, _, err = b.readFile(s.text); err != nil {
			return v, err
		}
	case bufferForm:
	}
	if s.form != nullForm && uniform && !s.elem.standsFor(leaf) {
		return v, errors.Errorf("the kernel uses it as %s, but the buffer holds %s; give one of %[1]s", leaf.name, s.elem.name)
	}
	size := s.n * s.elem.size()
	if stride != 0 && size%stride != 0 {
		return v, errors.Errorf("each element of the slice takes %d bytes, but %s[%d] has %d; give a whole number of elements",
			stride, s.elem.name, s.n, size)
	}
	if err := s.checkSigns(t.Elem); err != nil {
		return v, err
	}
	if size > b.room {
		return v, errors.Errorf("%s[%d] takes %d bytes, but %s has room for %d", s.elem.name, s.n, size, b.dev.Info().Name, b.room)
	}
	b.room -= size
	memory, err := device.Alloc[driver.Untyped](b.dev, size)
	if err != nil {
		return v, err
	}
	v = Value{Launch: memory, form: s.form, buffer: buffer{s.elem, s.n, memory}}
	return v, v.buffer.fill(s.data)
}

// checkSigns holds the integers of a buffer to the signs that Go code declared in t, the type
// that the kernel reads. Raw bytes for a struct of several types are not numbers.
func (s Spec) checkSigns(t *nvptx.Type) error {
	if _, uniform := soleNumber(t); t == nil || t.Size == 0 || len(s.data) == 0 || !s.elem.isInteger() || s.elem.bits == 8 && !uniform {
		return nil
	}
	size := s.elem.size()
	for i := range min(s.n, max(len(s.data)/size, t.Size)) { // one value can fill all members
		given := i % (len(s.data) / size)
		data := s.data[given*size:][:size]
		if data[size-1] < 0x80 || s.patterns[given] { // it suits either sign
			continue
		}
		want, ok := numberTypeOf(memberAt(t, i*size%t.Size))
		if !ok || want.bits != s.elem.bits || !want.isInteger() || want.class == s.elem.class {
			continue
		}
		if _, err := want.encode(s.elem.text(data)); err != nil {
			return errors.WithMessagef(err, "value %d", given+1)
		}
	}
	return nil
}

// memberAt returns the innermost part of t at an offset.
func memberAt(t *nvptx.Type, offset int) *nvptx.Type {
	if (t.Kind == ir.VectorKind || t.Kind == ir.ArrayKind) && t.Elem != nil && t.Elem.Size > 0 {
		return memberAt(t.Elem, offset%t.Elem.Size)
	}
	for i, f := range t.Fields {
		if f.Offset <= offset && offset < f.Offset+f.Type.Size {
			return memberAt(&t.Fields[i].Type, offset-f.Offset)
		}
	}
	return t
}

// soleNumber returns the one type of number that t is made of, if there is one. Signs do not count.
func soleNumber(t *nvptx.Type) (n numberType, ok bool) {
	switch {
	case t == nil:
		return n, false
	case t.Kind == ir.VectorKind || t.Kind == ir.ArrayKind:
		return soleNumber(t.Elem)
	case t.Kind != ir.StructKind:
		return numberTypeOf(t)
	}
	for i := range t.Fields {
		field, uniform := soleNumber(&t.Fields[i].Type)
		if !uniform || i > 0 && field != n && (field.bits != n.bits || !field.isInteger() || !n.isInteger()) {
			return numberType{}, false
		}
		n = field
	}
	return n, len(t.Fields) > 0
}

// standsFor reports whether a buffer of t suits a kernel that uses it as want.
func (t numberType) standsFor(want numberType) bool {
	switch want.class {
	case floating: // NumPy has no bfloat16, so its bits must do
		return t == want || t.name == "u16" && want.bits == 16
	case boolean:
		return t.size() == 1
	}
	// A type that no buffer has, as i24 or i128, takes the next wider, or the widest.
	return t.class != floating && t.class != boolean && (t.bits >= want.bits || t.bits == 64) && t.bits < 2*want.bits
}

// readFile returns the buffer in a .npy file, and its shape.
func (b *binder) readFile(path string) (Spec, []int, error) {
	f, err := os.Open(path)
	if err != nil {
		return Spec{}, nil, errors.WithStack(err)
	}
	defer f.Close()
	a, err := npy.Read(f, b.room)
	if err != nil {
		return Spec{}, nil, errors.WithMessage(err, path)
	}
	name := fmt.Sprintf("%c%d", a.Kind, 8*a.Size)
	if a.Kind == npy.Bool {
		name = "bool"
	}
	elem, _ := elementType(name) // package npy reads no other
	return Spec{form: bufferForm, elem: elem, n: len(a.Data) / a.Size, data: a.Data}, a.Shape, nil
}

func (b *binder) bindNumberInFile(path string, t numberType) (Value, error) {
	s, shape, err := b.readFile(path)
	if err != nil {
		return Value{}, err
	}
	if len(shape) > 0 {
		return Value{}, errors.Errorf("%s takes a number, but %s holds an array of shape %v", t.name, path, shape)
	}
	if s.elem.class == floating { // its own shortest text would be another number in a wider type
		return bindNumber(strconv.FormatFloat(s.elem.format.Value(word(s.data)), 'g', -1, 64), t)
	}
	return bindNumber(s.elem.text(s.data), t)
}

// Buffers returns those in v, in the order of their allocation.
func (v Value) Buffers(name string) (list []compare.Buffer) {
	if elem := v.buffer.elem; v.form == bufferForm {
		field := compare.Field{Size: elem.size(), Format: elem.format, Signed: elem.class == signed}
		return []compare.Buffer{{Name: name, Memory: v.buffer.memory, Stride: field.Size, Fields: []compare.Field{field}}}
	}
	for i, member := range v.members {
		list = append(list, member.Buffers(fmt.Sprint(name, ".", i+1))...)
	}
	return list
}
