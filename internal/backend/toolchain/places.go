package toolchain

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

const libdeviceName = "libdevice.10.bc"

// SystemRoot stands in front of the folders that belong to the system, such as
// /usr/lib. Tests set it to hide what is installed.
var SystemRoot = "/"

// env is all that a search depends on, besides the files.
type env struct {
	root, home, path, libraryPath string
	cudaHome, cudaPath            string
	conda, venv, pythonPath       string
	toolchains, cacheHome         string
	programFiles                  string
}

func currentEnv() env {
	home, _ := os.UserHomeDir() // without one, its folders are left out
	return env{
		root: SystemRoot, home: home, path: os.Getenv("PATH"), libraryPath: os.Getenv("LD_LIBRARY_PATH"),
		cudaHome: os.Getenv("CUDA_HOME"), cudaPath: os.Getenv("CUDA_PATH"),
		conda: os.Getenv("CONDA_PREFIX"), venv: os.Getenv("VIRTUAL_ENV"), pythonPath: os.Getenv("PYTHONPATH"),
		toolchains: os.Getenv("GONVVM_TOOLCHAINS"), cacheHome: os.Getenv("XDG_CACHE_HOME"),
		programFiles: os.Getenv("ProgramFiles"),
	}
}

// under returns each pattern inside the folder base. A relative base gives none:
// what runs must not depend on the working directory.
func under(base string, patterns ...string) []string {
	if !filepath.IsAbs(base) {
		return nil
	}
	return inside([]string{escape(base)}, patterns...)
}

// inside returns each pattern inside each of dirs, which are patterns too.
func inside(dirs []string, patterns ...string) []string {
	var joined []string
	for _, dir := range dirs {
		for _, p := range patterns {
			joined = append(joined, filepath.Join(dir, p))
		}
	}
	return joined
}

// list returns the folders of a variable such as PATH.
func list(variable string) []string {
	var dirs []string
	for _, dir := range filepath.SplitList(variable) {
		dirs = append(dirs, under(dir, ".")...)
	}
	return dirs
}

func holding(dirs []string, names ...string) []place {
	places := make([]place, len(dirs))
	for i, dir := range dirs {
		places[i] = place{dir, names}
	}
	return places
}

func program(name string) string {
	if runtime.GOOS == "windows" {
		return name + ".exe"
	}
	return name
}

func (e env) llc() []place {
	return holding(slices.Concat(
		list(e.path),
		under(e.root, "usr/lib/llvm-*/bin", "usr/lib64/llvm*/bin", "usr/lib/llvm[0-9]*/bin", "usr/lib/llvm/*/bin",
			"opt/homebrew/opt/llvm*/bin", "usr/local/opt/llvm*/bin"),
		under(e.programFiles, "LLVM/bin"),
		inside(e.condaRoots(), "bin"),
		under(e.toolchainHome(), "llvm-*/bin"),
	), program("llc-[0-9][0-9]"), program("llc"))
}

func (e env) condaRoots() []string {
	if runtime.GOOS == "windows" {
		return under(e.conda, "Library")
	}
	return under(e.conda, ".")
}

// toolkits returns the folders that may hold a CUDA toolkit's bin and nvvm.
func (e env) toolkits() []string {
	return slices.Concat(
		under(e.cudaHome, "."), under(e.cudaPath, "."),
		e.toolkitsInPath(),
		under(e.root, "usr/local/cuda", "usr/local/cuda-*", "opt/cuda", "usr/lib/cuda", "usr/lib/nvidia-cuda-toolkit"),
		under(e.programFiles, "NVIDIA GPU Computing Toolkit/CUDA/v*"),
		e.condaRoots(),
		inside(e.sitePackages(), "nvidia/cu[0-9]*", "nvidia/cuda_nvcc"),
		under(e.toolchainHome(), "cuda-*"),
	)
}

func (e env) toolkitsInPath() []string {
	var roots []string
	for _, p := range holding(list(e.path), program("nvcc"), program("ptxas")) {
		for _, tool := range p.files() {
			roots = append(roots, under(filepath.Dir(withTarget(tool)[0]), "..")...)
		}
	}
	return roots
}

func (e env) sitePackages() []string {
	site := "lib/python3*/site-packages"
	if runtime.GOOS == "windows" {
		site = "Lib/site-packages"
	}
	return slices.Concat(
		under(e.venv, site), under(e.conda, site), list(e.pythonPath), under(e.home, ".local/"+site),
		under(e.root, "usr/local/lib/python3*/*-packages"),
	)
}

// libraries returns the folders in which the dynamic loader looks.
func (e env) libraries() []string {
	dirs := slices.Concat(list(e.libraryPath), under(e.root, "usr/lib/*-linux-gnu", "usr/lib64", "usr/lib"))
	for _, p := range holding(under(e.root, "etc/ld.so.conf.d"), "*.conf") {
		for _, conf := range p.files() {
			text, _ := os.ReadFile(conf) // an unreadable one adds nothing
			for line := range strings.Lines(string(text)) {
				if dir := strings.TrimSpace(line); strings.HasPrefix(dir, "/") {
					dirs = append(dirs, under(filepath.Join(e.root, dir), ".")...)
				}
			}
		}
	}
	return dirs
}

func (e env) libNVVM() []place {
	if runtime.GOOS == "windows" {
		return holding(e.toolkits(), "nvvm/bin/nvvm64_40_0.dll", "nvvm/bin/x64/nvvm64_40_0.dll", "bin/x86_64/nvvm64_40_0.dll")
	}
	return slices.Concat(
		holding(e.toolkits(), "nvvm/lib64/libnvvm.so.4", "nvvm/lib64/libnvvm.so", "lib/libnvvm.so.4"),
		holding(e.libraries(), "libnvvm.so.4"),
	)
}

func (e env) driverNVVM() []place {
	return holding(append(e.libraries(), under(e.root, "usr/local/nvidia/lib64")...), "libnvidia-nvvm.so.4")
}

func (e env) libdevice() []place {
	return holding(e.toolkits(), "nvvm/libdevice/"+libdeviceName, "libdevice/"+libdeviceName)
}

func (e env) ptxas() []place { return holding(e.toolkits(), "bin/"+program("ptxas")) }
