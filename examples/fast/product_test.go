package fast_test

import (
	"flag"
	"fmt"
	"testing"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/device/cuda"
	"github.com/gonvvm/gonvvm/device/tune"
	"github.com/gonvvm/gonvvm/examples/fast"
	"github.com/gonvvm/gonvvm/internal/testing/gputest"
	"github.com/gonvvm/gonvvm/internal/testing/testenv"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

var every = flag.Bool("every", false, "on a GPU, try every variant of the product on many shapes")

// checker returns the test of a product of that shape against plain Go.
func checker(s fast.Shape) func(*testing.T, *gputest.GPU, fast.Sgemm) {
	a, b, c := whole(s.M*s.K, 5), whole(s.K*s.N, 6), make([]float32, s.M*s.N)
	for i := range a {
		row := c[i/s.K*s.N:][:s.N]
		for j, x := range b[i%s.K*s.N:][:s.N] {
			row[j] += a[i] * x
		}
	}
	return func(t *testing.T, g *gputest.GPU, v fast.Sgemm) {
		t.Helper()
		out := output(g, len(c), poison)
		g.Must(v.Launch(g.Module, out.Buffer, gputest.Upload(g, a), gputest.Upload(g, b)))
		equal(t, fmt.Sprintf("%+v", v), out.read(t, g), c)
	}
}

func TestSgemm(t *testing.T) {
	t.Parallel()
	var variants []fast.Sgemm
	for _, shape := range []fast.Shape{{M: 32, N: 64, K: 40}, {M: 1, N: 1, K: 1}, {M: 35, N: 36, K: 27}, {M: 17, N: 67, K: 16}} {
		variants = append(variants, fast.Sgemm{Shape: shape, Rows: 32, Columns: 32, ThreadRows: 4, ThreadColumns: 4, Depth: 8, Stages: 3, Band: 2})
	}
	variants = append(variants, fast.SgemmVariants(fast.Shape{M: 130, N: 132, K: 20})[0])
	m := ir.NewModule()
	defineAll(m, variants)
	gputest.RunBest(t, target.SM80, m, func(t *testing.T, g *gputest.GPU) {
		for _, v := range variants {
			checker(v.Shape)(t, g, v)
		}
	})
}

func openGPU(t *testing.T) *device.Device {
	dev, err := cuda.Open(0)
	testenv.SkipNoGPU(t, err)
	t.Cleanup(func() { _ = dev.Close() })
	return dev
}

func TestTuning(t *testing.T) {
	dev, shape := openGPU(t), fast.Shape{M: 200, N: 264, K: 136}
	r, err := fast.TuneSgemm(t.Context(), dev, shape, tune.Options{Budget: 1})
	if err != nil {
		t.Fatal(err)
	}
	for _, trial := range r.Trials {
		if trial.Err != nil {
			t.Errorf("%+v was dropped: %v", trial.Variant, trial.Err)
		}
	}
	checker(shape)(t, gputest.Loaded(t, r.Module), r.Variant)
}

func TestEveryVariant(t *testing.T) {
	if !*every {
		t.Skip("it needs -every")
	}
	dev := openGPU(t)
	for _, s := range []fast.Shape{{M: 1, N: 1, K: 1}, {M: 512, N: 512, K: 96}, {M: 257, N: 519, K: 131}, {M: 3000, N: 260, K: 64}} {
		runEach(t, dev, fast.SgemmVariants(s), checker(s))
	}
}

func runEach(t *testing.T, dev *device.Device, variants []fast.Sgemm, check func(*testing.T, *gputest.GPU, fast.Sgemm)) {
	for _, v := range variants {
		t.Run(fmt.Sprintf("%T%[1]v", v), func(t *testing.T) {
			t.Parallel()
			m := ir.NewModule()
			v.Define(m)
			mod, err := dev.Compile(t.Context(), m, nvptx.Options{})
			if err != nil {
				t.Fatal(err)
			}
			check(t, gputest.Loaded(t, mod), v)
		})
	}
}
