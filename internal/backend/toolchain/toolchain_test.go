package toolchain_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gonvvm/gonvvm/internal/backend/toolchain"
	"github.com/gonvvm/gonvvm/internal/testing/testenv"
)

// machine makes a machine with only these files, and returns a function that
// makes a path absolute on it.
func machine(t *testing.T, files ...string) (abs func(string) string) {
	t.Helper()
	testenv.NeedLinux(t)
	root := testenv.HideToolchains(t)
	abs = func(path string) string { return filepath.Join(root, path) }
	for _, file := range files {
		testenv.WriteFile(t, abs(file), "BC\xc0\xde")
	}
	return abs
}

func expect(t *testing.T, kind toolchain.Kind, abs func(string) string, files ...string) {
	t.Helper()
	var want []string
	for _, file := range files {
		want = append(want, abs(file))
	}
	if diff := cmp.Diff(want, toolchain.Find(kind).Found); diff != "" {
		t.Errorf("%v:\n%s", kind, diff)
	}
}

func TestOrderOfLLC(t *testing.T) {
	order := []string{
		"first/llc", "usr/bin/llc-22", "usr/bin/llc-14", "usr/lib/llvm-19/bin/llc", "usr/lib/llvm-9/bin/llc",
		"opt/homebrew/opt/llvm@20/bin/llc", "conda/bin/llc", "home/.cache/gonvvm/toolchains/llvm-16/bin/llc",
	}
	abs := machine(t, slices.Concat(order, []string{"usr/bin/llc-helper", "relative/llc", "first/llc-20/file"})...)
	if err := os.Symlink("llc-14", abs("usr/bin/llc")); err != nil {
		t.Fatal(err)
	}
	t.Chdir(abs("."))
	t.Setenv("PATH", "relative:"+abs("first")+"::"+abs("usr/bin"))
	t.Setenv("CONDA_PREFIX", abs("conda"))
	expect(t, toolchain.LLC, abs, order...)
}

func TestOrderOfCUDA(t *testing.T) {
	const site = "venv/lib/python3.12/site-packages/nvidia/"
	layouts := []struct{ library, libdevice string }{
		{"odd [*] name/nvvm/lib64/libnvvm.so", "odd [*] name/nvvm/libdevice"},
		{"sdk/nvvm/lib64/libnvvm.so.4", "sdk/nvvm/libdevice"},
		{"usr/local/cuda-12.10/nvvm/lib64/libnvvm.so.4", "usr/local/cuda-12.10/nvvm/libdevice"},
		{"usr/local/cuda-12.9/nvvm/lib64/libnvvm.so.4", "usr/local/cuda-12.9/nvvm/libdevice"},
		{"conda/nvvm/lib64/libnvvm.so.4", "conda/nvvm/libdevice"},
		{site + "cu13/lib/libnvvm.so.4", site + "cu13/nvvm/libdevice"},
		{site + "cuda_nvcc/nvvm/lib64/libnvvm.so", site + "cuda_nvcc/nvvm/libdevice"},
		{"tools/gonvvm/toolchains/cuda-13.0/nvvm/lib64/libnvvm.so.4", "tools/gonvvm/toolchains/cuda-13.0/nvvm/libdevice"},
		{"usr/lib/x86_64-linux-gnu/libnvvm.so.4", "odd [*] name/nvvm/libdevice"}, // it has none, and borrows
	}
	abs := machine(t, "sdk/bin/nvcc", "sdk/bin/ptxas", "wsl/libnvidia-nvvm.so.4")
	var libraries []string
	for _, l := range layouts {
		libraries = append(libraries, l.library)
		testenv.WriteFile(t, abs(l.library), "")
		testenv.WriteFile(t, abs(l.libdevice+"/libdevice.10.bc"), "BC\xc0\xde")
	}
	testenv.WriteFile(t, abs("etc/ld.so.conf.d/wsl.conf"), "# comment\n/wsl\n")
	for name, dir := range map[string]string{
		"CUDA_HOME": "odd [*] name", "PATH": "sdk/bin", "CONDA_PREFIX": "conda", "VIRTUAL_ENV": "venv", "GONVVM_TOOLCHAINS": "tools",
	} {
		t.Setenv(name, abs(dir))
	}
	expect(t, toolchain.LibNVVM, abs, libraries...)
	expect(t, toolchain.DriverNVVM, abs, "wsl/libnvidia-nvvm.so.4")
	expect(t, toolchain.PTXAS, abs, "sdk/bin/ptxas")
	for _, l := range layouts {
		if got := toolchain.LibdeviceFor(abs(l.library)); filepath.Dir(got) != abs(l.libdevice) {
			t.Errorf("%s is given %s", l.library, got)
		}
	}
}

func TestSearchesAreRememberedUntilAVariableChanges(t *testing.T) {
	abs := machine(t, "a/bin/ptxas", "b/bin/ptxas")
	t.Setenv("CUDA_PATH", abs("a"))
	if first := toolchain.Find(toolchain.PTXAS); first != toolchain.Find(toolchain.PTXAS) {
		t.Error("the search is repeated")
	}
	t.Setenv("CUDA_PATH", abs("b"))
	expect(t, toolchain.PTXAS, abs, "b/bin/ptxas")
}

func TestNamed(t *testing.T) {
	abs := machine(t, "bin/llc-19", "-option/llc")
	t.Chdir(abs("."))
	t.Setenv("PATH", abs("bin"))
	t.Setenv("GONVVM_LLC", "llc-19")
	for option, want := range map[string]string{"": "bin/llc-19", "-option/llc": "-option/llc"} {
		if got, err := toolchain.LLC.Named(option); got != abs(want) || err != nil {
			t.Errorf("%q gives %q and %v", option, got, err)
		}
	}
	t.Setenv("GONVVM_LLC", "llc-20")
	if _, err := toolchain.LLC.Named(""); err == nil || !strings.Contains(err.Error(), "GONVVM_LLC") {
		t.Errorf("a missing file gives %v", err)
	}
}

func TestCompanion(t *testing.T) {
	abs := machine(t, "bin/llc-19", "bin/opt-19", "bin/opt", "llvm/bin/llc", "llvm/bin/opt")
	if err := os.Symlink(abs("llvm/bin/llc"), abs("bin/llc")); err != nil {
		t.Fatal(err)
	}
	for llc, want := range map[string]string{"bin/llc-19": "bin/opt-19", "bin/llc": "llvm/bin/opt"} {
		if got, err := toolchain.Companion(abs(llc), "opt"); got != abs(want) || err != nil {
			t.Errorf("%s gives %q and %v", llc, got, err)
		}
	}
}
