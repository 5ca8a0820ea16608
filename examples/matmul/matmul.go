// Package matmul multiplies matrices of bfloat16, half or 8-bit floats on the tensor cores, with sums in float32.
// It is written with package tile, and kernel.go is all of its device code.
//
//	product := matmul.New[kernel.BF16, kernel.BF16](matmul.Options{})
//	err := product.Launch(nil, tiled.NewTensor(c, m, n), tiled.NewTensor(a, m, k), tiled.NewTensor(b, k, n))
//
// Any size is right. The fastest path needs rows that take a multiple of 16 bytes, and for 8-bit floats, K as the
// innermost axis of both factors.
package matmul

import (
	"cmp"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/device/tiled"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel"
	"github.com/gonvvm/gonvvm/kernel/tile"
	"github.com/gonvvm/gonvvm/nvptx"
)

// Options says which product to compute.
type Options struct {
	_ struct{}

	// TransposeA says that A is stored as K by M, and TransposeB that B is stored as N by K.
	TransposeA, TransposeB bool
	// Epilogue changes each tile of the result before it is rounded and stored, and keeps its shape. It can be nil.
	Epilogue func(Result) tile.Reg[kernel.F32]
	// Variant is zero, to have one picked for each shape.
	Variant Variant
	// Compile has the options for the kernels.
	Compile nvptx.Options
}

// Product computes C = A·B, from factors of In to a result of Out. Its kernels are compiled as they are first needed.
type Product[In tile.Factor, Out tile.Float] struct {
	options Options
	kernels sync.Map // from key to *tiled.Kernel
	last    atomic.Pointer[choice]
}

type choice struct {
	dev   *device.Device
	shape Shape
	Variant
}

type key struct {
	Variant
	joins bool
	extra int
}

// New returns a product.
func New[In tile.Factor, Out tile.Float](options Options) *Product[In, Out] {
	if epilogue := options.Epilogue; epilogue != nil {
		_, file, line, _ := runtime.Caller(1)
		options.Epilogue = func(r Result) tile.Reg[f32] {
			m, changed, result := r.IR().Module(), epilogue(r), tile.NewVar(r.Sum)
			defer m.SetPos(m.SetPos(ir.Pos{File: file, Line: line}))
			result.Set(changed) // which refuses another shape, at the caller's line
			return result.Get()
		}
	}
	return &Product[In, Out]{options: options}
}

// Launch queues the product in s, which can be nil or record a graph. c is M by N, a is M by K and b is K by N, unless
// they are transposed. extra are tensors of float32 for the epilogue.
func (p *Product[In, Out]) Launch(s *device.Stream, c, a, b tiled.Tensor, extra ...tiled.Tensor) error {
	dev, err := c.Device()
	if err != nil {
		return fmt.Errorf("c: %w", err)
	}
	shape, err := p.shapeOf(c, a, b)
	if err != nil {
		return err
	}
	v := p.variant(dev, shape)
	with := func(args ...any) []any {
		for _, t := range extra {
			args = append(args, t)
		}
		return args
	}
	blocks := v.tiles(shape) * v.Parts
	if waves := ceilDiv(blocks, dev.Info().Multiprocessors); waves > 1 {
		blocks = ceilDiv(blocks, waves) // no more than it takes, so that each wave has the same shape in L2
	}
	if v.Parts == 1 || blocks == 0 {
		v.Parts = 1
		return p.kernel(key{v, false, len(extra)}).Launch(s, blocks, with(c, a, b)...)
	}
	return tiled.WithScratch[float32](dev, s, []int{v.Parts, shape.M, shape.N}, func(parts tiled.Tensor) error {
		first := v
		first.Parts = 0 // any number
		if err := p.kernel(key{Variant: first}).Launch(s, blocks, parts, a, b); err != nil {
			return err
		}
		return p.kernel(key{Variant{Parts: v.Parts}, true, len(extra)}).Launch(s, ceilDiv(shape.M, 64)*ceilDiv(shape.N, joinColumns(v.Parts)), with(c, parts)...)
	})
}

func (p *Product[In, Out]) variant(dev *device.Device, shape Shape) Variant {
	if p.options.Variant != (Variant{}) {
		return p.options.Variant
	}
	last := p.last.Load()
	if last == nil || last.dev != dev || last.shape != shape {
		last = &choice{dev, shape, choose(shape, kernel.TypeOf[In]().Size(), dev.Info(), p.options.Compile.Arch, p.options.Epilogue == nil)}
		p.last.Store(last)
	}
	return last.Variant
}

func (p *Product[In, Out]) shapeOf(c, a, b tiled.Tensor) (Shape, error) {
	_, errA := a.Device()
	_, errB := b.Device()
	if err := cmp.Or(errA, errB); err != nil {
		return Shape{}, fmt.Errorf("a factor: %w", err)
	}
	if v := p.options.Variant; v != (Variant{}) && (min(v.Groups, v.Columns, v.Parts) < 1 || v.Parts > maxParts) {
		return Shape{}, fmt.Errorf("%w: %+v is no variant; set Groups and Columns, and 1 to %d Parts", device.ErrArgument, v, maxParts)
	}
	if v := p.options.Variant; v.Swapped && v.Parts == 1 && p.options.Epilogue != nil {
		return Shape{}, fmt.Errorf("%w: the epilogue of a swapped product would get transposed tiles; clear Swapped", device.ErrArgument)
	}
	out, left, right := c.Shape(), a.Shape(), b.Shape()
	if len(out) == 2 && len(left) == 2 && len(right) == 2 {
		m, k, depth, n := left[0], left[1], right[0], right[1]
		if p.options.TransposeA {
			m, k = k, m
		}
		if p.options.TransposeB {
			depth, n = n, depth
		}
		if k == depth && m == out[0] && n == out[1] {
			return Shape{m, n, k}, nil
		}
	}
	return Shape{}, fmt.Errorf("%w: factors of %v and %v do not give a result of %v; check the shapes, TransposeA and TransposeB", device.ErrArgument, left, right, out)
}

func (p *Product[In, Out]) kernel(which key) *tiled.Kernel {
	k, ok := p.kernels.Load(which)
	if !ok {
		made := tiled.NewDynamic(func(m *ir.Module, t tile.Target) *tile.Kernel { return p.define(m, t, which) })
		made.Options = p.options.Compile
		k, _ = p.kernels.LoadOrStore(which, made)
	}
	return k.(*tiled.Kernel)
}

func (p *Product[In, Out]) define(m *ir.Module, t tile.Target, which key) *tile.Kernel {
	o, extra := p.options, make([]tile.Global[f32], which.extra)
	switch {
	case which.joins:
		args := joinArgs[Out]{Extra: extra}
		return tile.NewKernel(m, "join", t, func(b *tile.Block) { join(b, args, o, which.Parts) }, &args)
	case which.Parts == 1:
		args := productArgs[In, Out]{Extra: extra}
		return tile.NewKernel(m, "product", t, func(b *tile.Block) { product(b, args, o, which.Variant) }, &args)
	default:
		o.Epilogue = nil // that is for the join
		return tile.Define(m, "parts", t, func(b *tile.Block, args productArgs[In, f32]) { product(b, args, o, which.Variant) })
	}
}
