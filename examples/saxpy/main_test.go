package main

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/gonvvm/gonvvm/internal/testenv"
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

func TestCompile(t *testing.T) {
	for backend, toolchain := range map[string]string{"llc": "llc-22", "libnvvm": "libnvvm-13.0"} {
		t.Run(backend, func(t *testing.T) {
			testenv.Named(t, toolchain)
			out := output(t, "-arch", "sm_80", "-backend", backend, "-emit", "ptx")
			if !strings.HasPrefix(out, "//") || !strings.Contains(out, ".target sm_80") || !strings.Contains(out, ".entry saxpy") {
				t.Error(out)
			}
			if out := output(t, "-backend", backend); !strings.Contains(out, "values are right") && !strings.Contains(out, "not run") {
				t.Error(out)
			}
		})
	}
}
