// Package matrices makes tensors for the tests and benchmarks of tiles, and computes their answers in float64.
package matrices

import (
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/device/tiled"
	"github.com/gonvvm/gonvvm/internal/base/parallel"
	"github.com/gonvvm/gonvvm/internal/testing/must"
	"github.com/gonvvm/gonvvm/kernel"
	"github.com/gonvvm/gonvvm/kernel/tile"
	"github.com/gonvvm/gonvvm/minifloat"
)

// Tensor is a dense tensor on a device, followed by a guard of NaNs.
type Tensor struct {
	tiled.Tensor
	// Values are those that it was made with, after rounding.
	Values []float64
	// Epsilon is the greatest relative error of that rounding.
	Epsilon float64
	Address func() uintptr
	// Spoil fills it with NaNs, and Free frees it.
	Spoil, Free func() error
	read        func() ([]float64, error)
}

const guard = 256

// New returns a tensor of V with value(i) as element i.
func New[V tile.Float](dev *device.Device, value func(i int) float64, shape ...int) Tensor {
	switch any(*new(V)).(type) {
	case kernel.F16:
		return small[minifloat.Float16](dev, value, shape, 0x1p-11)
	case kernel.BF16:
		return small[minifloat.BFloat16](dev, value, shape, 0x1p-8)
	case kernel.E4M3:
		return small[minifloat.E4M3](dev, value, shape, 0x1p-4)
	case kernel.E5M2:
		return small[minifloat.E5M2](dev, value, shape, 0x1p-3)
	}
	return upload(dev, value, shape, 0x1p-24, func(x float64) float32 { return float32(x) }, func(x float32) float32 { return x })
}

func small[T interface {
	minifloat.Float
	tiled.Element
}](dev *device.Device, value func(int) float64, shape []int, epsilon float64,
) Tensor {
	return upload(dev, value, shape, epsilon, minifloat.From[T], T.Float32)
}

func upload[T tiled.Element](dev *device.Device, value func(int) float64, shape []int, epsilon float64, round func(float64) T, widen func(T) float32) Tensor {
	n := 1
	for _, extent := range shape {
		n *= extent
	}
	elements, values := make([]T, n+guard), make([]float64, n+guard)
	const piece = 1 << 16
	each(len(elements)/piece+1, func(part int) {
		for i := part * piece; i < min((part+1)*piece, len(elements)); i++ {
			if elements[i] = round(math.NaN()); i < n {
				elements[i] = round(value(i))
			}
			values[i] = float64(widen(elements[i]))
		}
	})
	b := must.Get(device.Upload(dev, elements))
	spoil := func() error { return b.FillAsync(nil, round(math.NaN())) }
	return Tensor{tiled.NewTensor(b.Slice(0, n), shape...), values[:n], epsilon, b.Address, spoil, b.Free, func() ([]float64, error) {
		err := b.CopyTo(elements)
		got := make([]float64, len(elements))
		for i, x := range elements {
			got[i] = float64(widen(x))
		}
		return got, err
	}}
}

func each(n int, f func(int)) { parallel.For(n, runtime.GOMAXPROCS(0), f) }

// Normal gives numbers of the standard normal distribution.
func Normal(seed uint64) func(int) float64 {
	return func(i int) float64 {
		source := rand.NewPCG(seed, uint64(i)*0x9e3779b97f4a7c15)
		radius := math.Sqrt(-2 * math.Log(1-float64(source.Uint64()>>11)/(1<<53)))
		return radius * math.Cos(2*math.Pi*float64(source.Uint64()>>11)/(1<<53))
	}
}

// Poison gives NaN, for an output.
func Poison(int) float64 { return math.NaN() }

// Check compares every stride-th row of t with want, which also says how far off each may be besides t's own rounding. In the other rows
// it looks for NaNs, and after the tensor for writes.
func (t Tensor) Check(stride int, want func(row int) (values []float64, slack float64)) error {
	got, err := t.read()
	if err != nil {
		return err
	}
	for i, x := range got {
		if math.IsNaN(x) == (i < len(t.Values)) {
			return fmt.Errorf("element %d of %v is %v", i, t.Shape(), x)
		}
	}
	columns := t.Shape()[len(t.Shape())-1]
	rows := len(t.Values) / max(columns, 1)
	errs := make([]error, (rows+stride-1)/stride)
	each(len(errs), func(i int) {
		row := rows - 1 - i*stride
		values, slack := want(row)
		for column, want := range values {
			if got := got[row*columns+column]; !(math.Abs(got-want) <= slack+t.Epsilon*math.Abs(want)) {
				errs[i] = fmt.Errorf("row %d, column %d of %v is %v, not %v", row, column, t.Shape(), got, want)
			}
		}
	})
	for _, err := range errs {
		if err != nil {
			return err
		}
	}
	return nil
}
