package main

import (
	"testing"

	"github.com/gonvvm/gonvvm/device/auto"
	"github.com/gonvvm/gonvvm/examples/generate/internal/kernels"
	"github.com/gonvvm/gonvvm/gen"
	"github.com/gonvvm/gonvvm/internal/testing/testenv"
)

func TestGeneratedFileIsFresh(t *testing.T) {
	if err := gen.Check("physics_gen.go", kernels.Module(), kernels.Options); err != nil {
		t.Error(err)
	}
}

func TestPTXAssembles(t *testing.T) {
	if len(testenv.Assemble(t, physicsProgram())) == 0 {
		t.Error("the cubin is empty")
	}
}

func TestValues(t *testing.T) {
	dev, err := auto.Open(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer dev.Close()
	if err := run(dev); err != nil {
		t.Error(err)
	}
}
