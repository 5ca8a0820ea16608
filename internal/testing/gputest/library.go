package gputest

import (
	"cmp"
	"context"
	"crypto/sha256"
	"flag"
	"fmt"
	"testing"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/device/cuda"
	"github.com/gonvvm/gonvvm/device/sim"
	"github.com/gonvvm/gonvvm/internal/device/library"
	"github.com/gonvvm/gonvvm/internal/testing/must"
	"github.com/gonvvm/gonvvm/internal/testing/testenv"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// What is here serves the tests of packages that compile their own kernels, such as algo and tiled.

var everyBackend = flag.Bool("backends", false, "run each test from the PTX of every back end, and not only of a share")

// NewSimulator returns one that lasts as long as the test.
func NewSimulator(t *testing.T, options sim.Options) *GPU {
	t.Helper()
	return owned(t, must.Get(sim.Open(context.WithoutCancel(t.Context()), options)))
}

// NewGPU opens the GPU anew for the test, or skips it.
func NewGPU(t *testing.T) *GPU {
	t.Helper()
	dev, err := cuda.Open(0)
	testenv.SkipNoGPU(t, err)
	return owned(t, dev)
}

func owned(t *testing.T, dev *device.Device) *GPU {
	t.Helper()
	g := &GPU{t: t, Device: dev}
	t.Cleanup(func() { g.Must(dev.Close()) })
	return g
}

// Everywhere runs a test on the simulator and on the GPU, and with -backends as [ThroughBackends] does. large is
// set on the GPU with its own back end, where a test can afford large inputs and can compile kernels that were not recorded.
func Everywhere(t *testing.T, test func(t *testing.T, g *GPU, large bool)) {
	t.Helper()
	t.Run("sim", func(t *testing.T) { test(t, NewSimulator(t, sim.Options{Seed: 7}), false) })
	t.Run("gpu", func(t *testing.T) { test(t, NewGPU(t), true) })
	if *everyBackend {
		ThroughBackends(t, test)
	}
}

// ThroughBackends runs a test from the PTX of the newest llc and libNVVM, on the simulator and on the GPU.
func ThroughBackends(t *testing.T, test func(t *testing.T, g *GPU, large bool)) {
	t.Helper()
	for _, toolchain := range []string{"llc-22", "libnvvm-13.0"} {
		t.Run(toolchain+"/sim", func(t *testing.T) { test(t, NewSimulator(t, sim.Options{}).Through(toolchain), false) })
		t.Run(toolchain+"/gpu", func(t *testing.T) { test(t, NewGPU(t).Through(toolchain), false) })
	}
}

// Through has the libraries compile and assemble for g with a toolchain, and returns g. Any warning fails the test.
func (g *GPU) Through(toolchain string) *GPU {
	library.NewCache(func(_ context.Context, m *ir.Module, options nvptx.Options) (*device.Module, error) {
		arch := cmp.Or(options.Arch, g.Device.Info().Arch)
		text := must.Get(m.Text(ir.Opaque, arch))
		for _, lib := range options.Link {
			text += must.Get(lib.Module.Text(ir.Opaque, arch))
		}
		return g.Device.Load(recordedAs(g.t, fmt.Sprintf("%s-%v-%.8x", toolchain, arch, sha256.Sum256([]byte(text))), func() *nvptx.Program {
			return compileLinked(g.t, m, options.Link, toolchain, arch)
		}))
	}, library.Capacity).Install(g.Device)
	return g
}

// Need skips the test unless g runs code for that target.
func (g *GPU) Need(arch target.Arch) {
	g.t.Helper()
	if !arch.RunsOn(g.Device.Info().Chip) {
		g.t.Skipf("the GPU does not run %v", arch)
	}
}
