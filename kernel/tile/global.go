package tile

import (
	"math"
	"reflect"

	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// Element lists what a tile in memory can hold.
type Element interface {
	kernel.Value
	kernel.F32 | kernel.F16 | kernel.BF16 | kernel.E4M3 | kernel.E5M2 | kernel.I32
}

func sizeOf[V kernel.Value]() int { return kernel.TypeOf[V]().Size() }

func zero[V kernel.Value](b *Block) V {
	return kernel.FromIR[V](b.Builder, ir.Zero(kernel.TypeOf[V]()))
}

// Global is a view of a matrix in global memory. As a parameter it is the first matrix of a tensor with up to four axes.
//
// Tiles of it are named by their row and column, counted in tiles. What lies outside the tensor reads as zero, and is not written.
type Global[V Element] struct {
	*operand
	data       kernel.Global[V]
	outer      [2]i32 // innermost first
	transposed bool
	hints      []kernel.CopyOption // for stores
}

// operand is what all views of a parameter share.
type operand struct {
	b         *Block
	described *Tensor
	aligned   bool
	tensorMap ir.Value
	extents   [4]i32        // innermost first
	strides   [3]kernel.I64 // of the outer three
}

// tensor is a *Global of any element.
type tensor interface {
	declare(s *signature, name string) *Tensor
	self() any // is not the struct that embeds it
}

func (x *Global[V]) self() any { return x }

// A tensor map is so many bytes, with that alignment.
const mapSize, mapAlign = 128, 64

func (x *Global[V]) declare(s *signature, name string) *Tensor {
	o := &operand{described: &Tensor{Name: name, Element: reflect.TypeFor[V]()}, aligned: s.made.Target.Unaligned>>s.tensors&1 == 0}
	if s.tensors++; s.tensors > 64 {
		s.m.Fail("a kernel has more than 64 tensors", "stack some along an outer axis")
	}
	if s.made.Target.Arch == target.SM90a {
		s.param(ir.Param{Name: name + "Map", Type: ir.Array(mapSize/8, ir.I64), GridConstant: true, Align: mapAlign}, func(_ *Block, m ir.Value) { o.tensorMap = m })
	}
	s.param(ir.Param{Name: name, Type: kernel.TypeOf[kernel.Global[V]]()}, func(b *Block, p ir.Value) {
		o.b, *x = b, Global[V]{operand: o, data: kernel.FromIR[kernel.Global[V]](b.Builder, p), outer: [2]i32{b.Int(0), b.Int(0)}}
	})
	for i := range o.extents {
		declare(s, name+"Extent", &o.extents[i])
	}
	for i := range o.strides {
		declare(s, name+"Stride", &o.strides[i])
	}
	return o.described
}

// Matrix returns matrix j of the tensor's part i. With three axes, i is 0.
func (x Global[V]) Matrix(i, j kernel.I32) Global[V] {
	x.outer = [2]i32{j, i}
	return x
}

// T returns the transpose, which costs nothing.
func (x Global[V]) T() Global[V] {
	x.transposed = !x.transposed
	return x
}

// Streaming returns a view whose stores through TMA are the first to leave the L2 cache.
func (x Global[V]) Streaming() Global[V] {
	x.hints = []kernel.CopyOption{kernel.CacheHint(ir.Streaming)}
	return x
}

// Extents returns the two outer extents of the tensor, which bound the arguments of [Global.Matrix].
func (x Global[V]) Extents() (i, j kernel.I32) { return x.extent(3), x.extent(2) }

// Rows returns the number of rows.
func (x Global[V]) Rows() kernel.I32 { return x.T().Columns() }

// Columns returns the number of columns.
func (x Global[V]) Columns() kernel.I32 {
	if x.transposed {
		return x.extent(1)
	}
	return x.extent(0)
}

func (o *operand) extent(axis int) (n i32) {
	if o != nil { // or else it is reported where it is used
		n = o.extents[axis]
	}
	return n
}

func (o *operand) block() *Block {
	if o == nil {
		return nil
	}
	return o.b
}

// first returns where tile i starts among those of n elements. A tile outside every tensor stays outside, and does not wrap round.
func (b *Block) first(i i32, n int) i32 {
	return i.U32().Min(b.Int((math.MaxInt32 - maxExtent) / n).U32()).I32().Mul(b.Int(n))
}

// isSet reports a view that is of no parameter.
func (o *operand) isSet(b *Block) bool {
	return b.need(o != nil && o.b == b, "the Global is not a parameter of this kernel", "make it a field of the kernel's parameters")
}

// along puts a row and a column, or their counts, in the order of memory: a line, and a place within it.
func along[T any](transposed bool, row, column T) (line, place T) {
	if transposed {
		return column, row
	}
	return row, column
}

// matrix is a view as threads reach it, in the order of memory.
type matrix[V Element] struct {
	b              *Block
	start          kernel.Global[V]
	stride         kernel.I64
	lines, lengths kernel.U32 // there are no lines if the matrix is outside the tensor
}

func (x Global[V]) inMemory() matrix[V] {
	exists := x.outer[0].U32().Lt(x.extents[2].U32()).And(x.outer[1].U32().Lt(x.extents[3].U32()))
	start := x.data.At(x.outer[0].I64().Mul(x.strides[1]).Add(x.outer[1].I64().Mul(x.strides[2])))
	return matrix[V]{x.b, start, x.strides[0], kernel.Select(exists, x.extents[1], x.b.Int(0)).U32(), x.extents[0].U32()}
}

func (m matrix[V]) has(line, place i32) kernel.Bool {
	return line.U32().Lt(m.lines).And(place.U32().Lt(m.lengths))
}

func (m matrix[V]) at(line, place i32) kernel.Global[V] {
	return m.start.At(line.I64().Mul(m.stride).Add(place.I64()))
}

func (m matrix[V]) loadOrZero(line, place i32) V {
	x := kernel.NewVar(m.b.Builder, zero[V](m.b))
	m.b.If(m.has(line, place), func() { x.Set(m.at(line, place).Load(m.b.Int(0))) })
	return x.Get()
}

// boxes returns the tensor's map, for boxes of so many lines of one span.
func (x Global[V]) boxes(lines, span int) kernel.TensorMap[V] {
	b, d, box := x.b, x.described, [2]int{span / sizeOf[V](), lines}
	b.need(d.Box == [2]int{} || d.Box == box, "%s is moved in tiles of two shapes, or both with and without Multicast, and a tensor map serves only one way",
		"give the kernel a second parameter for the same tensor", d.Name)
	d.Box, d.Swizzle = box, target.Swizzle(span)
	return kernel.FromIR[kernel.TensorMap[V]](b.Builder, b.IR().Bitcast(x.tensorMap, kernel.TypeOf[kernel.TensorMap[V]]()))
}

func (x Global[V]) coordinates(line, place i32) []i32 {
	return []i32{place, line, x.outer[0], x.outer[1]}
}
