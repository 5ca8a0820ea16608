package gpu

import (
	"context"
	"math"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/device/tune"
	"github.com/gonvvm/gonvvm/examples/fast"
	"github.com/gonvvm/gonvvm/internal/cmd/bench/measure"
	"github.com/gonvvm/gonvvm/minifloat"
	"github.com/gonvvm/gonvvm/nvptx"
)

const order = 4096

var cube = fast.Shape{M: order, N: order, K: order}

// product is a matrix product of elements T, and its baseline.
type product[T any] struct {
	name    string
	variant interface {
		variant
		Launch(mod *device.Module, c, a, b *device.Buffer[T]) error
	}
	baseline func(c, a, b uintptr, n int32) string
	round    func(float32) T
	value    func(T) float32
	epsilon  float64 // the relative error of round
	// batch lasts about 100 ms. The clock swings as the GPU meets its power limit, and a shorter sample sees only one side.
	batch int
}

func (s *Suite) tuning() tune.Options {
	return tune.Options{Compile: nvptx.Options{Backend: nvptx.LibNVVM}, Progress: s.progress}
}

func (s *Suite) sgemm(ctx context.Context, b *baselines) ([]measure.Row, error) {
	best, err := fast.TuneSgemm(ctx, s.dev, cube, s.tuning())
	if err != nil {
		return nil, err
	}
	defer best.Module.Close()
	same := func(x float32) float32 { return x }
	return product[float32]{"sgemm", best.Variant, b.sgemm, same, same, 0, 40}.run(ctx, s)
}

func (s *Suite) gemmBF16(ctx context.Context, b *baselines) ([]measure.Row, error) {
	best, err := fast.TuneGemmBF16(ctx, s.dev, cube, s.tuning())
	if err != nil {
		return nil, err
	}
	defer best.Module.Close()
	round := func(x float32) minifloat.BFloat16 { return minifloat.From[minifloat.BFloat16](float64(x)) }
	return product[minifloat.BFloat16]{"gemm-bf16", best.Variant, b.gemmBF16, round, minifloat.BFloat16.Float32, 0x1p-8, 500}.run(ctx, s)
}

func (p product[T]) run(ctx context.Context, s *Suite) ([]measure.Row, error) {
	memory := &arena{dev: s.dev}
	defer memory.free()
	factor := func(seed uint64) ([]float32, *device.Buffer[T]) {
		values, elements := normal(order*order, seed), make([]T, order*order)
		for i := range values {
			elements[i] = p.round(values[i])
			values[i] = p.value(elements[i])
		}
		return values, upload(memory, elements)
	}
	left, a := factor(3)
	right, b := factor(4)
	c := alloc[T](memory, order*order)
	if memory.err != nil {
		return nil, memory.err
	}
	want := multiply(left, right)
	return s.run(ctx, contest{
		name: p.name, variant: p.variant, work: 2.0 * order * order * order / 1e12, rate: "TFLOP/s", batch: p.batch,
		launch:   func(mod *device.Module) error { return p.variant.Launch(mod, c, a, b) },
		baseline: func() error { return failure(p.baseline(c.Address(), a.Address(), b.Address(), order)) },
		check: checkOutput(c, func(got []T) error {
			// A typical element is 64. The slack is too little for products in TF32.
			return each(len(got), func(i int) error { return near(i, p.value(got[i]), want[i], 0.005+p.epsilon*math.Abs(want[i])) })
		}),
	})
}

// multiply returns the whole product, in float64.
func multiply(a, b []float32) []float64 {
	c := make([]float64, order*order)
	row := func(m []float32, i int) *[order]float32 { return (*[order]float32)(m[i*order:]) }
	_ = inParts(order, order/16, func(_, lo, hi int) error {
		for depth := 0; depth < order; depth += 4 {
			b0, b1, b2, b3 := row(b, depth), row(b, depth+1), row(b, depth+2), row(b, depth+3)
			for i := lo; i < hi; i++ {
				x, sums := row(a, i)[depth:], (*[order]float64)(c[i*order:])
				a0, a1, a2, a3 := float64(x[0]), float64(x[1]), float64(x[2]), float64(x[3])
				for j := range sums {
					sums[j] += a0*float64(b0[j]) + a1*float64(b1[j]) + a2*float64(b2[j]) + a3*float64(b3[j])
				}
			}
		}
		return nil
	})
	return c
}
