package main

import (
	"errors"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/gonvvm/gonvvm/internal/testing/testenv"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel"
	"github.com/gonvvm/gonvvm/nvptx"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// TestMain lets the test binary stand in for the command.
func TestMain(m *testing.M) {
	if os.Getenv("SAXPY_AS_COMMAND") != "" {
		main()
		return
	}
	os.Exit(m.Run())
}

func output(t *testing.T, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), os.Args[0], args...)
	cmd.Env = append(os.Environ(), "SAXPY_AS_COMMAND=1")
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %v\n%s", args, err, out)
	}
	return string(out)
}

func TestEmitIR(t *testing.T) {
	if out := output(t, "-emit", "ir"); !strings.HasPrefix(out, "target datalayout") || !strings.Contains(out, "define void @saxpy(") {
		t.Error(out)
	}
}

func TestRunWithNoToolchain(t *testing.T) {
	t.Setenv("GONVVM_DEVICE", "sim")
	testenv.HideToolchains(t)
	m := ir.NewModule()
	kernel.Define(m, "saxpy", saxpy)
	options := nvptx.Options{Arch: target.SM120}
	if err := errors.Join(compile(m, options, false), run(m, options)); err != nil {
		t.Error(err)
	}
	if err := compile(m, options, true); !errors.Is(err, nvptx.ErrNoBackend) {
		t.Errorf("-emit ptx gives %v", err)
	}
}

func TestCompile(t *testing.T) {
	for backend, toolchain := range map[string]string{"llc": "llc-22", "libnvvm": "libnvvm-13.0"} {
		t.Run(backend, func(t *testing.T) {
			testenv.Named(t, toolchain)
			out := output(t, "-arch", "sm_80", "-backend", backend, "-emit", "ptx")
			if !strings.HasPrefix(out, "//") || !strings.Contains(out, ".target sm_80") || !strings.Contains(out, ".entry saxpy") {
				t.Error(out)
			}
			if out := output(t, "-backend", backend); !strings.Contains(out, "values are right") || !strings.Contains(out, "bytes of PTX") {
				t.Error(out)
			}
		})
	}
}
