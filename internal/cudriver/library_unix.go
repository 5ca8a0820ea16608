//go:build !windows

package cudriver

import (
	"runtime"

	"github.com/ebitengine/purego"
)

// libraryPaths lists the name that the loader knows, then the places that it may not.
func libraryPaths() []string {
	return []string{
		"libcuda.so.1",
		"/usr/local/nvidia/lib64/libcuda.so.1", // Kubernetes
		"/usr/lib/wsl/lib/libcuda.so.1",        // WSL
		"/run/opengl-driver/lib/libcuda.so.1",  // NixOS
	}
}

func openLibrary(path string) (uintptr, error) {
	runtime.LockOSThread() // the reason for a failure is kept by the thread
	defer runtime.UnlockOSThread()
	return purego.Dlopen(path, purego.RTLD_NOW|purego.RTLD_LOCAL)
}

func findSymbol(library uintptr, name string) (uintptr, error) {
	return purego.Dlsym(library, name)
}
