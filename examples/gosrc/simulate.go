package main

// The simulator loads no PTX, so there the kernels run from their source. A program for
// GPUs alone does without this file.

import (
	"context"
	_ "embed" // for the sources

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel/gosrc"
	"github.com/gonvvm/gonvvm/kernel/tmpl"
	"github.com/gonvvm/gonvvm/nvptx"
)

var (
	//go:embed dot.go.tmpl
	dotTemplate string
	//go:embed particles.go
	particlesSource string
)

func dotIR() (*ir.Module, error) {
	t, err := tmpl.Parse("dot.go.tmpl", dotTemplate)
	if err != nil {
		return nil, err
	}
	return t.Module(map[string]any{"T": "float32", "Threads": threads}, map[string]any{"T": "int64", "Threads": threads})
}

func particlesIR() (*ir.Module, error) {
	return gosrc.Text("particles.go", particlesSource, gosrc.Options{})
}

func simulateDot(dev *device.Device) (mod *DotModule, err error) {
	mod = new(DotModule)
	mod.Module, err = simulate(dev, dotIR, mod.kernels[:])
	return mod, err
}

func simulateParticles(dev *device.Device) (mod *ParticlesModule, err error) {
	mod = new(ParticlesModule)
	mod.Module, err = simulate(dev, particlesIR, mod.kernels[:])
	return mod, err
}

// simulate loads a module, and fills in the kernels of a generated type.
func simulate(dev *device.Device, source func() (*ir.Module, error), kernels []*device.Kernel) (*device.Module, error) {
	m, err := source()
	if err != nil {
		return nil, err
	}
	loaded, err := dev.Compile(context.Background(), m, nvptx.Options{})
	if err != nil {
		return nil, err
	}
	for i, k := range loaded.Program().Kernels {
		if kernels[i], err = loaded.Kernel(k.Name); err != nil {
			return nil, err
		}
	}
	return loaded, nil
}
