//go:build !windows

package cudriver

import "github.com/gonvvm/gonvvm/internal/base/dynlib"

// libraryPaths lists the name that the loader knows, then the places that it may not.
func libraryPaths() []string {
	return []string{
		"libcuda.so.1",
		"/usr/local/nvidia/lib64/libcuda.so.1", // Kubernetes
		"/usr/lib/wsl/lib/libcuda.so.1",        // WSL
		"/run/opengl-driver/lib/libcuda.so.1",  // NixOS
	}
}

func openLibrary(path string) (uintptr, error) { return dynlib.Open(path) }
