// Package gpu holds the benchmarks that need a GPU and the CUDA toolkit.
package gpu

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/device/cuda"
	"github.com/gonvvm/gonvvm/internal/cmd/bench/measure"
	"github.com/gonvvm/gonvvm/internal/device/library"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx"
)

// Suite is a GPU with its baselines.
type Suite struct {
	dev       *device.Device
	baselines func() (*baselines, error)
	python    func() (*python, error)
	numbers   func() []float32
	words     func() []uint32
	caches    []*library.Cache // of the libraries' kernels, for each back end
	saved     string
	progress  io.Writer
}

// Open opens the first GPU. saved is a folder that [SaveLLC] filled, or "" to run llc here.
func Open(ctx context.Context, saved string, progress io.Writer) (*Suite, error) {
	dev, err := cuda.Open(0)
	if err != nil {
		return nil, err
	}
	fmt.Fprintf(progress, "on %s\n", dev.Info().Name)
	s := &Suite{
		dev: dev, saved: saved, progress: progress,
		baselines: sync.OnceValues(func() (*baselines, error) { return loadBaselines(ctx, dev.Info().Arch) }),
		python:    sync.OnceValues(func() (*python, error) { return startPython(ctx, progress) }),
		numbers:   sync.OnceValue(func() []float32 { return normal(streamLength, 1) }),
		words:     sync.OnceValue(func() []uint32 { return drawn(streamLength, 3, (*rand.Rand).Uint32) }),
	}
	s.caches = []*library.Cache{library.NewCache(s.throughLibNVVM, library.Capacity), library.NewCache(s.throughLLC, library.Capacity)}
	return s, nil
}

// Close frees the GPU.
func (s *Suite) Close() error { return s.dev.Close() }

// Benchmarks returns them in the order of the report.
func (s *Suite) Benchmarks() []measure.Benchmark {
	return slices.Concat([]measure.Benchmark{
		{Name: "jit", Run: s.withBaselines(s.jit)}, {Name: "launch", Run: s.withBaselines(s.launch)},
		{Name: "upload", Run: s.withRig((*rig).copies)}, {Name: "alloc", Run: s.withRig((*rig).alloc)},
		{Name: "graph", Run: s.withRig((*rig).graph)}, {Name: "overlap", Run: s.withRig((*rig).overlap)},
		{Name: "saxpy", Run: s.saxpy}, {Name: "transpose", Run: s.transpose}, {Name: "softmax", Run: s.softmax},
		{Name: "sgemm", Run: s.withBaselines(s.sgemm)},
		{Name: "go-saxpy", Run: s.goSaxpy}, {Name: "go-sum", Run: s.goSum}, {Name: "go-matmul", Run: s.goMatmul},
		s.frontEnd("clang"), s.frontEnd("triton"),
	}, s.algorithms(), s.tiles())
}

// withBaselines gives a benchmark the baselines, which are built for the first that needs them.
func (s *Suite) withBaselines(run func(context.Context, *baselines) ([]measure.Row, error)) func(context.Context) ([]measure.Row, error) {
	return func(ctx context.Context) ([]measure.Row, error) {
		b, err := s.baselines()
		if err != nil {
			return nil, err
		}
		return run(ctx, b)
	}
}

// variant is a kernel of package fast.
type variant interface{ Define(*ir.Module) }

// contest is a kernel against its baseline.
type contest struct {
	name    string
	variant variant
	launch  func(*device.Module) error
	// check spoils the output, calls run, and compares the result with plain Go's.
	check    func(run func() error) error
	baseline func() error
	// elsewhere stands for a baseline in another process, which checks and times itself.
	elsewhere measure.Sample
	// copies is 0 if the baseline does the same work, and is then checked too. Otherwise the
	// baseline is a copy, and the kernel moves as many bytes as so many of those.
	copies float64
	// work is in the units of rate, for one second.
	work float64
	rate string
	// batch is the launches in a sample.
	batch int
}

const rounds = 15

// run gives a row for libNVVM, and one for llc if that is to be had.
func (s *Suite) run(ctx context.Context, c contest) ([]measure.Row, error) {
	modules, err := s.compile(ctx, c.name, built{c.variant})
	if err != nil {
		return nil, err
	}
	var works []func() error
	for _, mod := range modules {
		defer mod.Close()
		works = append(works, func() error { return c.launch(mod) })
	}
	return s.race(ctx, c, works)
}

// race checks and times the work of each back end.
func (s *Suite) race(ctx context.Context, c contest, works []func() error) ([]measure.Row, error) {
	samples := []measure.Sample{c.elsewhere}
	if c.baseline != nil {
		samples[0] = s.sample(c.batch, c.baseline)
	}
	if c.baseline != nil && c.copies == 0 {
		if err := c.check(c.baseline); err != nil {
			return nil, errors.WithMessage(err, "the baseline is wrong")
		}
	}
	for i, work := range works {
		if err := c.check(work); err != nil {
			return nil, errors.WithMessagef(err, "%s%s is wrong", c.name, suffixes[i])
		}
		samples = append(samples, s.sample(c.batch, work))
	}
	times, err := measure.Medians(ctx, rounds, samples...)
	if err != nil {
		return nil, err
	}
	var rows []measure.Row
	for i := range works {
		row := measure.Costs(c.name+suffixes[i], times[1+i].Seconds(), times[0].Seconds()*cmp.Or(c.copies, 1))
		if row.Note = fmt.Sprintf("%.4g against %.4g %s", c.work/row.Ours, c.work/row.Baseline, c.rate); c.variant != nil {
			row.Note += fmt.Sprintf(", %+v", c.variant)
		}
		rows = append(rows, row)
	}
	return rows, nil
}

// suffixes end the names of the rows for the modules of [Suite.compile].
var suffixes = [...]string{"", "-llc"}

// compile loads src through libNVVM, and through llc if that is to be had.
func (s *Suite) compile(ctx context.Context, name string, src source) ([]*device.Module, error) {
	m, options, err := src.build()
	if err != nil {
		return nil, err
	}
	first, err := s.throughLibNVVM(ctx, m, options)
	if err != nil {
		return nil, err
	}
	second, err := s.throughLLC(ctx, m, options)
	if s.lacksLLC(name, err) {
		return []*device.Module{first}, nil
	}
	return []*device.Module{first, second}, err
}

func (s *Suite) throughLibNVVM(ctx context.Context, m *ir.Module, options nvptx.Options) (*device.Module, error) {
	options.Backend = nvptx.LibNVVM
	return s.dev.Compile(ctx, m, options)
}

// lacksLLC reports whether that is why a row's compile failed, and says so.
func (s *Suite) lacksLLC(name string, err error) bool {
	lacks := errors.Is(err, nvptx.ErrNoBackend)
	if lacks {
		fmt.Fprintf(s.progress, "%s-llc is left out: no llc here serves this GPU; see -save-llc\n", name)
	}
	return lacks
}

func (s *Suite) sample(batch int, work func() error) measure.Sample {
	return func() (time.Duration, error) {
		if err := work(); err != nil { // so that the GPU is busy when the clock starts
			return 0, err
		}
		return s.dev.Time(nil, batch, work)
	}
}

// source is a module with the options to compile it.
type source interface {
	build() (*ir.Module, nvptx.Options, error)
}

type built struct{ variant }

func (b built) build() (*ir.Module, nvptx.Options, error) {
	m := ir.NewModule()
	b.Define(m)
	return m, nvptx.Options{}, m.Err()
}
