package cudriver

import (
	"cmp"
	"os"
	"path/filepath"
	"syscall"

	"github.com/pkg/errors"
)

// libraryPaths gives a full path, so that the working directory is not searched.
func libraryPaths() []string {
	return []string{filepath.Join(cmp.Or(os.Getenv("SystemRoot"), `C:\Windows`), "System32", "nvcuda.dll")}
}

func openLibrary(path string) (uintptr, error) {
	library, err := syscall.LoadLibrary(path)
	return uintptr(library), errors.WithMessage(err, path)
}

func findSymbol(library uintptr, name string) (uintptr, error) {
	return syscall.GetProcAddress(syscall.Handle(library), name)
}
