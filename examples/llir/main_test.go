package main

import (
	_ "embed"
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gonvvm/gonvvm/internal/testing/gputest"
	"github.com/gonvvm/gonvvm/internal/testing/testenv"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx"
)

// To renew it: go run . -emit ir >testdata/square.ll
//
//go:embed testdata/square.ll
var squareIR string

func TestLLIRSquareIR(t *testing.T) {
	got, err := ir.FromLLIR(build()).Text(ir.Typed, 0)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(strings.ReplaceAll(squareIR, "\r\n", "\n"), got); diff != "" {
		t.Errorf("testdata/square.ll (-committed +built):\n%s", diff)
	}
}

func TestRunWithNoToolchain(t *testing.T) {
	testenv.HideToolchains(t)
	t.Setenv("GONVVM_DEVICE", "sim")
	m := ir.FromLLIR(build())
	if err := errors.Join(compile(m, nvptx.Options{}, false), run(m, nvptx.Options{})); err != nil {
		t.Error(err)
	}
}

func TestLLIRSquareValues(t *testing.T) {
	gputest.Run(t, ir.FromLLIR(build()), func(_ *testing.T, g *gputest.GPU) { g.Must(check(g.Device, g.Module)) })
}
