package sim_test

import (
	"strings"
	"testing"
	"time"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/device/sim"
	"github.com/gonvvm/gonvvm/internal/testing/kernels"
	"github.com/gonvvm/gonvvm/internal/testing/must"
	"github.com/gonvvm/gonvvm/nvptx"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

//go:noinline
func goSaxpy(a float32, x, y []float32) {
	for i := range y {
		y[i] = a*x[i] + y[i]
	}
}

// BenchmarkKernels gives each of 2^20 threads one element. It reports millions of threads a
// second, and how many times as long as saxpy in plain Go that takes.
func BenchmarkKernels(b *testing.B) {
	const n = 1 << 20
	for _, mode := range []struct {
		name    string
		options sim.Options
	}{{"checked", sim.Options{Workers: 1}}, {"unchecked", sim.Options{Workers: 1, NoRaceChecks: true}}, {"checked, all cores", sim.Options{}}} {
		for _, name := range []string{"saxpy", "saxpy from PTX", "reduce", "reduce from PTX"} {
			b.Run(name+"/"+mode.name, func(b *testing.B) {
				name, fromPTX := strings.CutSuffix(name, " from PTX")
				dev, x, y := open(b, mode.options), make([]float32, n), make([]float32, n)
				for i := range x {
					x[i] = float32(i % 7)
				}
				m := must.Get(dev.Compile(b.Context(), kernels.Module(name), nvptx.Options{}))
				if fromPTX {
					m = must.Get(dev.Load(must.Get(nvptx.Compile(b.Context(), kernels.Module(name), nvptx.Options{Arch: target.SM90}))))
				}
				k := must.Get(m.Kernel(name))
				in, out := must.Get(device.Upload(dev, x)), must.Get(device.Upload(dev, y))
				args := map[string][]any{"saxpy": {n, 2, in, out}, "reduce": {n, in, out}}[name]
				var ours, plain time.Duration
				for b.Loop() {
					start := time.Now()
					must.Succeed(b, k.Launch(shape(n/kernels.Threads, kernels.Threads), args...))
					must.Succeed(b, dev.Synchronize())
					middle := time.Now()
					goSaxpy(2, x, y)
					ours, plain = ours+middle.Sub(start), plain+time.Since(middle)
				}
				want := map[string]float32{"saxpy": y[1], "reduce": 36*21 + 4 + 5 + 6 + 0}[name]
				if got := must.Get(out.Download())[1]; got != want {
					b.Fatalf("element 1 is %v, want %v", got, want)
				}
				b.ReportMetric(float64(b.N)*n/ours.Seconds()/1e6, "Mthreads/s")
				b.ReportMetric(float64(ours)/float64(plain), "x-Go")
			})
		}
	}
}
