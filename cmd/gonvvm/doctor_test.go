package main

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/gonvvm/gonvvm/internal/testing/testenv"
)

func TestDoctorWithNothingInstalled(t *testing.T) {
	root := testenv.HideToolchains(t)
	status, stdout, stderr := gonvvm("doctor")
	if status != exitFailure || !strings.Contains(stderr, "no back end") {
		t.Errorf("status %d, stderr %q", status, stderr)
	}
	for _, want := range []string{filepath.Join(root, "usr/local/cuda"), "llvm-tools", "cuda-nvvm-impl", "GONVVM_PTXAS", "GPU", "Simulator"} {
		if !strings.Contains(stdout, want) {
			t.Errorf("the report lacks %q:\n%s", want, stdout)
		}
	}
}

func TestDoctorMeasuresTargets(t *testing.T) {
	for _, tt := range []struct{ name, variable, serves, lacks string }{
		{"llc-14", "GONVVM_LLC", "sm_50", "sm_90"},
		{"libnvvm-13.0", "GONVVM_LIBNVVM", "sm_121a", "sm_70"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			opts := testenv.Named(t, tt.name).Options
			testenv.HideToolchains(t)
			t.Setenv("CUDA_VISIBLE_DEVICES", "")
			t.Setenv(tt.variable, opts.LLC+opts.LibNVVM)
			status, stdout, stderr := gonvvm("doctor")
			if status != 0 || !strings.Contains(stdout, tt.serves) || strings.Contains(stdout, tt.lacks) || !strings.Contains(stdout, "compiles a kernel") {
				t.Errorf("status %d\n%s%s", status, stdout, stderr)
			}
		})
	}
}

func TestDoctorReportsAWrongVariable(t *testing.T) {
	t.Setenv("GONVVM_LLC", filepath.Join(testenv.HideToolchains(t), "missing"))
	if status, stdout, stderr := gonvvm("doctor"); status != exitFailure || !strings.Contains(stdout, "error: llc") || !strings.Contains(stderr, "GONVVM_LLC") {
		t.Errorf("status %d\n%s%s", status, stdout, stderr)
	}
}
