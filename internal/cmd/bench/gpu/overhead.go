package gpu

import (
	"cmp"
	"context"
	"strings"
	"unsafe"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/internal/cmd/bench/measure"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel"
	"github.com/gonvvm/gonvvm/nvptx"
)

const saxpySource = `extern "C" __global__ void saxpy(int n, float a, const float *x, float *y) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) y[i] = fmaf(a, x[i], y[i]);
}`

type saxpyArgs struct {
	N kernel.I32
	A kernel.F32
	X kernel.In[kernel.F32]
	Y kernel.Global[kernel.F32]
}

// saxpy is the twin of saxpySource.
func saxpy(k *kernel.Builder, p saxpyArgs) {
	i := k.BlockX().Mul(k.BlockDimX()).Add(k.ThreadX())
	k.If(i.Lt(p.N), func() { p.Y.Store(i, p.A.FMA(p.X.Load(i), p.Y.Load(i))) })
}

func (s *Suite) compileSaxpy(ctx context.Context) (*nvptx.Program, error) {
	m := ir.NewModule()
	kernel.Define(m, "saxpy", saxpy)
	return nvptx.Compile(ctx, m, nvptx.Options{Arch: s.dev.Info().Arch, Backend: nvptx.LibNVVM, Cache: "off"})
}

const tiny = 32 // elements

// checkSaxpy passes if run adds x to y so many times.
func (s *Suite) checkSaxpy(times int, run func(x, y *device.Buffer[float32]) error) error {
	memory, host := &arena{dev: s.dev}, normal(tiny, 5)
	defer memory.free()
	x, y := upload(memory, host), alloc[float32](memory, tiny)
	return cmp.Or(memory.err, checkOutput(y, func(got []float32) error {
		return each(tiny, func(i int) error {
			var want float32
			for range times {
				want += host[i]
			}
			return near(i, got[i], float64(want), 0)
		})
	})(func() error { return run(x, y) }))
}

// launcher loads p, and returns the function that launches it so many times and waits.
func (s *Suite) launcher(p *nvptx.Program, times int) (func(x, y *device.Buffer[float32]) error, error) {
	mod, err := s.dev.Load(p)
	if err != nil {
		return nil, err
	}
	k, err := mod.Kernel("saxpy")
	return func(x, y *device.Buffer[float32]) error {
		for range times {
			if err := k.Launch(device.Config{Grid: device.Dim{X: 1}, Block: device.Dim{X: tiny}}, int32(tiny), float32(1), x, y); err != nil {
				return err
			}
		}
		return s.dev.Synchronize()
	}, err
}

func (s *Suite) jit(ctx context.Context, b *baselines) ([]measure.Row, error) {
	var ours *nvptx.Program
	var theirs *byte
	arch := "--gpu-architecture=" + strings.Replace(s.dev.Info().Arch.String(), "sm", "compute", 1)
	compile := func() (err error) { ours, err = s.compileSaxpy(ctx); return err }
	nvrtc := func() error { return failure(b.jit(saxpySource, arch, &theirs)) }
	if err := cmp.Or(compile(), nvrtc()); err != nil {
		return nil, err
	}
	twin := *ours
	twin.PTX = cString(theirs)
	for name, p := range map[string]*nvptx.Program{"gonvvm": ours, "NVRTC": &twin} {
		run, err := s.launcher(p, 1)
		if err == nil {
			err = s.checkSaxpy(1, run)
		}
		if err != nil {
			return nil, errors.WithMessagef(err, "the PTX of %s is wrong", name)
		}
	}
	times, err := measure.Medians(ctx, 51, measure.Wall(compile), measure.Wall(nvrtc))
	if err != nil {
		return nil, err
	}
	return []measure.Row{measure.Times("jit", times[0], times[1])}, nil
}

func cString(p *byte) string {
	n := 0
	for *(*byte)(unsafe.Add(unsafe.Pointer(p), n)) != 0 {
		n++
	}
	return string(unsafe.Slice(p, n))
}

func (s *Suite) launch(ctx context.Context, b *baselines) ([]measure.Row, error) {
	const launches = 5000
	p, err := s.compileSaxpy(ctx)
	if err != nil {
		return nil, err
	}
	ours, err := s.launcher(p, launches)
	theirs := func(x, y *device.Buffer[float32]) error {
		return failure(b.launchSaxpy(launches, tiny, x.Address(), y.Address()))
	}
	if err := cmp.Or(err, failure(b.loadSaxpy(p.PTX))); err != nil {
		return nil, err
	}
	memory := &arena{dev: s.dev}
	defer memory.free()
	x, y := upload(memory, normal(tiny, 6)), alloc[float32](memory, tiny)
	if err := cmp.Or(memory.err, s.checkSaxpy(launches, ours), s.checkSaxpy(launches, theirs)); err != nil {
		return nil, err
	}
	times, err := measure.Medians(ctx, 31, measure.Wall(func() error { return ours(x, y) }), measure.Wall(func() error { return theirs(x, y) }))
	if err != nil {
		return nil, err
	}
	return []measure.Row{measure.Costs("launch", times[0].Seconds()/launches, times[1].Seconds()/launches)}, nil
}
