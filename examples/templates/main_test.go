package main

import (
	"testing"

	"github.com/gonvvm/gonvvm/internal/testing/gputest"
	"github.com/gonvvm/gonvvm/internal/testing/testenv"
)

func TestRunWithNoToolchain(t *testing.T) {
	testenv.HideToolchains(t)
	t.Setenv("GONVVM_DEVICE", "sim")
	if err := run(); err != nil {
		t.Error(err)
	}
}

func TestTemplateVariants(t *testing.T) {
	m, err := build()
	if err != nil {
		t.Fatal(err)
	}
	gputest.Run(t, m, func(_ *testing.T, g *gputest.GPU) { g.Must(checkAll(g.Device, g.Module)) })
}
