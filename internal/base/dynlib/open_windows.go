package dynlib

import "syscall"

// Open loads the library at path and returns its handle.
func Open(path string) (uintptr, error) {
	handle, err := syscall.LoadLibrary(path)
	return uintptr(handle), err
}

// Symbol returns the address of a name in an open library.
func Symbol(handle uintptr, name string) (uintptr, error) {
	return syscall.GetProcAddress(syscall.Handle(handle), name)
}
