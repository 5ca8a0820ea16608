package tiled

import (
	"math"
	"reflect"
	"slices"
	"sync/atomic"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/internal/device/driver"
	"github.com/gonvvm/gonvvm/internal/device/library"
	"github.com/gonvvm/gonvvm/kernel"
	"github.com/gonvvm/gonvvm/kernel/tile"
	"github.com/gonvvm/gonvvm/minifloat"
)

// Element lists the host's types for those of tile.Element.
type Element interface {
	float32 | minifloat.Float16 | minifloat.BFloat16 | minifloat.E4M3 | minifloat.E5M2 | int32
}

var hostTypes = map[reflect.Type]reflect.Type{
	reflect.TypeFor[kernel.F32](): reflect.TypeFor[float32](), reflect.TypeFor[kernel.I32](): reflect.TypeFor[int32](),
	reflect.TypeFor[kernel.F16](): reflect.TypeFor[minifloat.Float16](), reflect.TypeFor[kernel.BF16](): reflect.TypeFor[minifloat.BFloat16](),
	reflect.TypeFor[kernel.E4M3](): reflect.TypeFor[minifloat.E4M3](), reflect.TypeFor[kernel.E5M2](): reflect.TypeFor[minifloat.E5M2](),
}

// Tensor is the argument for a tile.Global: a buffer with a shape. It owns no memory. An error in making one is returned where
// it is used. It keeps its tensor map, so launches are quickest with tensors that are made once.
type Tensor struct{ *tensor }

type tensor struct {
	view
	err        error
	dev        *device.Device
	start, end uintptr
	aligned    bool
	args       []any // those after the map
	lastMap    atomic.Pointer[tensorMap]
}

// view is what the user gives.
type view struct {
	buffer           any
	element          reflect.Type
	length           int // of the buffer
	newMap           func(device.TensorSpec) (*device.TensorMap, error)
	shape            []int
	extents, strides [axes]int // innermost first
}

type tensorMap struct {
	box [2]int
	*device.TensorMap
}

const (
	axes = 4
	// unit is what TMA and cp.async need addresses and strides to be multiples of, in bytes.
	unit = 16
	// maxExtent leaves room for the end of the last tile in an int32.
	maxExtent = math.MaxInt32 - 1024
)

func failed(format string, args ...any) Tensor {
	return Tensor{&tensor{err: driver.Errorf(device.ErrArgument, format, args...)}}
}

// NewTensor returns the dense tensor with that shape at the start of b. It has one to four axes, outermost first, so a
// row-major matrix has the shape (rows, columns).
func NewTensor[T Element](b *device.Buffer[T], shape ...int) Tensor {
	strides, _ := dense(shape)
	return NewStrided(b, shape, strides)
}

// dense returns the strides and the length of a tensor without padding.
func dense(shape []int) (strides []int, length int) {
	strides, length = make([]int, len(shape)), 1
	for axis, extent := range slices.Backward(shape) {
		strides[axis], length = length, min(length, math.MaxInt/unit/max(extent, 1))*max(extent, 1)
	}
	return strides, length
}

// NewStrided is [NewTensor] with the distance, in elements, between neighbours along each axis. The last is 1.
func NewStrided[T Element](b *device.Buffer[T], shape, strides []int) Tensor {
	if len(shape) < 1 || len(shape) > axes || slices.Min(shape) < 0 || slices.Max(shape) > maxExtent {
		return failed("a tensor cannot have the shape %v; give 1 to 4 extents from 0 to %d", slices.Clone(shape), maxExtent)
	}
	if len(strides) != len(shape) || slices.Min(strides) < 1 || strides[len(strides)-1] != 1 {
		return failed("a tensor of %d axes cannot have the strides %v; give a positive one for each, and 1 for the last", len(shape), slices.Clone(strides))
	}
	v := view{buffer: b, element: reflect.TypeFor[T](), length: b.Len(), shape: slices.Clone(shape)}
	v.newMap = func(spec device.TensorSpec) (*device.TensorMap, error) { return device.NewTensorMap(b, spec) }
	for axis := range axes {
		v.extents[axis], v.strides[axis] = 1, unit // along a single element any stride will do, so take one that suits a map
		if i := len(shape) - 1 - axis; i >= 0 && shape[i] != 1 {
			v.extents[axis], v.strides[axis] = shape[i], strides[i]
		}
	}
	return v.locate()
}

func (v view) locate() Tensor {
	t := &tensor{view: v, args: []any{v.buffer, v.extents[0], v.extents[1], v.extents[2], v.extents[3], v.strides[1], v.strides[2], v.strides[3]}}
	if t.dev, t.start, t.err = library.Device.Locate(v.buffer); t.err != nil || slices.Contains(v.shape, 0) {
		return Tensor{t}
	}
	size, span := int(v.element.Size()), 1
	t.aligned = t.start%unit == 0 && v.extents[0]*size%unit == 0 // TMA would store to the end of the last unit
	for axis, extent := range v.extents {
		if v.length < span || extent-1 > (v.length-span)/v.strides[axis] {
			return failed("a tensor of shape %v does not fit in a buffer of %d elements", v.shape, v.length)
		}
		span += (extent - 1) * v.strides[axis]
		t.aligned = t.aligned && (axis == 0 || v.strides[axis]*size%unit == 0)
	}
	t.end = t.start + uintptr(span*size)
	return Tensor{t}
}

// overlaps reports whether two tensors may share an element. It tells apart those that take turns within some
// stride, as blocks of columns of one matrix do, or the queries, keys and values that one product gives.
func (t *tensor) overlaps(o *tensor) bool {
	if t.start > o.start {
		t, o = o, t
	}
	if o.start >= min(t.end, o.end) {
		return false
	}
	return t.element != o.element || !slices.ContainsFunc(t.strides[1:], func(period int) bool {
		offset := int((o.start-t.start)/t.element.Size()) % period
		return t.width(period) <= offset && offset+o.width(period) <= period
	})
}

// width returns how far t reaches along the axes whose strides are no multiples of a period.
func (t *tensor) width(period int) int {
	n := 1
	for axis, stride := range t.strides {
		if stride%period != 0 {
			n += (t.extents[axis] - 1) * stride
		}
	}
	return n
}

// Shape returns the extents, outermost first.
func (t Tensor) Shape() []int {
	if t.tensor == nil {
		return nil
	}
	return slices.Clone(t.shape)
}

// Device returns that of the buffer, or the error in making t.
func (t Tensor) Device() (*device.Device, error) {
	if t.tensor == nil {
		return nil, driver.Errorf(device.ErrArgument, "the tensor is zero; make it with NewTensor")
	}
	return t.dev, t.err
}

var noMap any = [16]uint64{}

// mapFor returns the argument for the tensor map of p.
func (t *tensor) mapFor(p *tile.Tensor) (any, error) {
	if p.Box == [2]int{} {
		return noMap, nil
	}
	if last := t.lastMap.Load(); last != nil && last.box == p.Box { // the swizzle follows from the box
		return last.TensorMap, nil
	}
	m, err := t.newMap(device.TensorSpec{Shape: t.extents[:], Strides: t.strides[1:], Box: []int{p.Box[0], p.Box[1], 1, 1}, Swizzle: p.Swizzle, L2Promotion: 128})
	if err == nil {
		t.lastMap.Store(&tensorMap{p.Box, m})
	}
	return m, err
}

// WithScratch calls queue with a tensor that has no defined values, for work that queue puts in s. The memory is from the
// device's pool, and goes back after that work, or if s records a graph, with the graph.
func WithScratch[T Element](dev *device.Device, s *device.Stream, shape []int, queue func(Tensor) error) error {
	if queue == nil {
		return driver.Errorf(device.ErrArgument, "the function that queues the work is nil")
	}
	size := int(reflect.TypeFor[T]().Size())
	strides, length := dense(shape)
	b, free, err := library.Device.Scratch(dev, s, length*size)
	if err != nil {
		return err
	}
	defer library.Device.After(s, free)
	return queue(NewStrided(device.View[T](b), shape, strides))
}
