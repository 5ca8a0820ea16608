package main

import (
	"testing"

	"github.com/gonvvm/gonvvm/internal/gputest"
)

func TestTemplateVariants(t *testing.T) {
	m, err := build()
	if err != nil {
		t.Fatal(err)
	}
	gputest.Run(t, m, func(_ *testing.T, g *gputest.GPU) { g.Must(checkAll(g.Device, g.Module)) })
}
