package compat

import (
	"errors"
	"path/filepath"
	"slices"
	"testing"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/gen"
	"github.com/gonvvm/gonvvm/internal/testing/testenv"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

func TestWriteAndCheck(t *testing.T) {
	testenv.Toolchains(t)
	path, options := filepath.Join(t.TempDir(), "physics_gen.go"), gen.Options{Package: "main"}
	succeed(t, gen.Write(t.Context(), path, saxpyModule(), options))
	contains(t, read(path), "func LoadPhysics(", "LaunchSaxpy(")
	succeed(t, gen.Check(path, saxpyModule(), options))
	if err := gen.Check(path, square(ir.F32), options); !errors.Is(err, gen.ErrStale) {
		t.Errorf("another module gives %v", err)
	}
}

func TestStoredLaunchersFromPTX(t *testing.T) {
	dev := simulator(t)
	x, y, sum := upload[float32](dev, 1, 2, 3), upload[float32](dev, 1, 1, 1, 1), upload[float32](dev, 0)
	succeed(t, launchSaxpy(dev, 3, x, y))
	holds(t, y, 3.5, 6, 8.5, 1)

	dot := must(LoadDot(dev))
	succeed(t, launchDot(dot, block(32), 3, x, y, sum))
	holds(t, sum, 41)
	succeed(t, launchDot(dot, block(32), 2, x, y, sum))
	if err := dev.Synchronize(); !errors.Is(err, device.ErrFault) {
		t.Errorf("an index out of range gives %v", err)
	}

	want := []Particle{{Position: [3]float32{0, 0, 5}, Velocity: [3]float32{1, 2, 3}}, {Velocity: [3]float32{0, 0, -1}}}
	all := upload(dev, slices.Clone(want)...)
	succeed(t, launchStep(must(LoadParticles(dev)), block(32), all))
	Step(want, 0.125)
	holds(t, all, want...)

	for _, m := range []*TargetsModule{must(LoadTargets(dev)), must(LoadTargetsFor(dev, target.SM80))} {
		y := upload[float32](dev, 10, 20, 30)
		succeed(t, m.LaunchScale(block(2), 2, y))
		holds(t, y, 20, 40, 30)
	}
}
