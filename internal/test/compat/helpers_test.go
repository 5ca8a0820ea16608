package compat

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/device/sim"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx"
)

func must[T any](x T, err error) T {
	if err != nil {
		panic(err)
	}
	return x
}

func succeed(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(path string) string { return string(must(os.ReadFile(path))) }

func simulator(t *testing.T) *device.Device {
	dev := must(sim.Open(t.Context(), sim.Options{}))
	t.Cleanup(func() { succeed(t, dev.Close()) })
	return dev
}

func compile(t *testing.T, dev *device.Device, m *ir.Module) *device.Module {
	return must(dev.Compile(t.Context(), m, nvptx.Options{}))
}

func upload[T any](dev *device.Device, values ...T) *device.Buffer[T] {
	return must(device.Upload(dev, values))
}

func block(threads int) device.Config {
	return device.Config{Grid: device.Dim{X: 1}, Block: device.Dim{X: threads}}
}

// launch runs one block.
func launch(t *testing.T, mod *device.Module, name string, threads int, args ...any) {
	t.Helper()
	succeed(t, must(mod.Kernel(name)).Launch(block(threads), args...))
}

func holds[T comparable](t *testing.T, b *device.Buffer[T], want ...T) {
	t.Helper()
	if got, err := b.Download(); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
}

func contains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in:\n%.3000s", part, text)
		}
	}
}

// runsSaxpy takes the kernel of the README or of saxpy.ll.
func runsSaxpy(t *testing.T, dev *device.Device, mod *device.Module) {
	t.Helper()
	y := upload[float32](dev, 10, 20, 30)
	launch(t, mod, "saxpy", 32, 3, 2.0, upload[float32](dev, 1, 2, 3), y)
	holds(t, y, 12, 24, 36)
}
