//go:build unix

package dynlib

import (
	"runtime"

	"github.com/ebitengine/purego"
)

// Open loads the library at path and returns its handle.
func Open(path string) (uintptr, error) {
	runtime.LockOSThread() // the reason for a failure is kept by the thread
	defer runtime.UnlockOSThread()
	return purego.Dlopen(path, purego.RTLD_NOW|purego.RTLD_LOCAL)
}

// Symbol returns the address of a name in an open library.
func Symbol(handle uintptr, name string) (uintptr, error) { return purego.Dlsym(handle, name) }
