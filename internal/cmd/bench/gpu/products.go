package gpu

import (
	"context"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/device/tune"
	"github.com/gonvvm/gonvvm/examples/fast"
	"github.com/gonvvm/gonvvm/internal/cmd/bench/measure"
	"github.com/gonvvm/gonvvm/nvptx"
)

const order = 4096

var cube = fast.Shape{M: order, N: order, K: order}

// A sample of a large product lasts about 100 ms. The clock swings as the GPU meets its power limit, and a shorter one sees only one side.
func (s *Suite) sgemm(ctx context.Context, base *baselines) ([]measure.Row, error) {
	best, err := fast.TuneSgemm(ctx, s.dev, cube, tune.Options{Compile: nvptx.Options{Backend: nvptx.LibNVVM}, Progress: s.progress})
	if err != nil {
		return nil, err
	}
	defer best.Module.Close()
	memory := &arena{dev: s.dev}
	defer memory.free()
	left, right := normal(order*order, 3), normal(order*order, 4)
	a, b, c := upload(memory, left), upload(memory, right), alloc[float32](memory, order*order)
	if memory.err != nil {
		return nil, memory.err
	}
	want := multiply(left, right)
	return s.run(ctx, contest{
		name: "sgemm", variant: best.Variant, work: 2.0 * order * order * order / 1e12, rate: "TFLOP/s", batch: 40,
		launch:   func(mod *device.Module) error { return best.Variant.Launch(mod, c, a, b) },
		baseline: func() error { return failure(base.sgemm(c.Address(), a.Address(), b.Address(), order)) },
		check: checkOutput(c, func(got []float32) error {
			// A typical element is 64. The slack is too little for products in TF32.
			return each(len(got), func(i int) error { return near(i, got[i], want[i], 0.005) })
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
