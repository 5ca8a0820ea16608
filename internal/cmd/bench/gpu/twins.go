package gpu

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/internal/cmd/bench/measure"
	"github.com/gonvvm/gonvvm/internal/cmd/bench/twins"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel/gosrc"
)

// definer makes a function a variant.
type definer func(*ir.Module)

func (d definer) Define(m *ir.Module) { d(m) }

// twinVariants are the same kernels from the builder, from Go source, and from that with its checks.
var twinVariants = []variant{
	definer(twins.AddBuilt),
	definer(func(m *ir.Module) { _ = twins.AddSource(m, gosrc.Options{NoChecks: true}) }), // m keeps any fault
	definer(func(m *ir.Module) { _ = twins.AddSource(m, gosrc.Options{}) }),
}

func (s *Suite) goSaxpy(ctx context.Context) ([]measure.Row, error) {
	x := s.numbers()
	return s.twins(ctx, "go-saxpy", twins.Saxpy(len(x)), [][]float32{x}, func(i int, got float32) error {
		return near(i, got, 2*float64(x[i]), 0)
	})
}

func (s *Suite) goSum(ctx context.Context) ([]measure.Row, error) {
	x, blocks := s.numbers(), 8*s.dev.Info().Multiprocessors
	launch, want := twins.Sum(len(x), blocks), make([]float64, blocks)
	for block, part := 0, launch.Config.Block.X; block*part < len(x); block++ {
		for _, v := range x[block*part:][:part] {
			want[block%blocks] += float64(v)
		}
	}
	return s.twins(ctx, "go-sum", launch, [][]float32{x}, func(i int, got float32) error { return near(i, got, want[i], 0.01) })
}

func (s *Suite) goMatmul(ctx context.Context) ([]measure.Row, error) {
	a, b := normal(order*order, 3), normal(order*order, 4)
	want := multiply(a, b)
	return s.twins(ctx, "go-matmul", twins.Matmul(order), [][]float32{a, b}, func(i int, got float32) error {
		return near(i, got, want[i], 0.005+0x1p-23*math.Abs(want[i]))
	})
}

// twins times a kernel in Go source against its twin, with each back end. The output starts as zeros.
func (s *Suite) twins(ctx context.Context, name string, l twins.Launch, inputs [][]float32, verify func(i int, got float32) error) (rows []measure.Row, err error) {
	memory, args := &arena{dev: s.dev}, slices.Clone(l.Scalars)
	defer memory.free()
	for _, input := range inputs {
		args = append(args, upload(memory, input))
	}
	out := alloc[float32](memory, l.Buffers[len(inputs)])
	args = append(args, out)
	check := checkOutput(out, func(got []float32) error { return each(len(got), func(i int) error { return verify(i, got[i]) }) })

	var samples [2][]measure.Sample // by back end, then by variant
	for _, v := range twinVariants {
		modules, err := s.compile(ctx, name, built{v})
		if err = cmp.Or(memory.err, err); err != nil {
			return nil, err
		}
		for i, mod := range modules {
			defer mod.Close()
			work := func() error { return launchNamed(mod, l.Kernel, l.Config, args) }
			if err := check(work); err != nil {
				return nil, errors.WithMessagef(err, "%s%s is wrong", name, suffixes[i])
			}
			samples[i] = append(samples[i], s.sample(2, work))
		}
	}
	for i := 0; i < len(samples) && samples[i] != nil; i++ {
		times, err := measure.Medians(ctx, rounds, samples[i]...)
		if err != nil {
			return nil, err
		}
		rows = append(rows, measure.Times(name+suffixes[i], times[1], times[0]), measure.Times(name+"-checked"+suffixes[i], times[2], times[0]))
	}
	return rows, nil
}

func launchNamed(mod *device.Module, name string, config device.Config, args []any) error {
	k, err := mod.Kernel(name)
	if err != nil {
		return err
	}
	return k.Launch(config, args...)
}
