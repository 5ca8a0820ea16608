package cudriver

import (
	"cmp"
	"os"
	"path/filepath"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/internal/base/dynlib"
)

// libraryPaths gives a full path, so that the working directory is not searched.
func libraryPaths() []string {
	return []string{filepath.Join(cmp.Or(os.Getenv("SystemRoot"), `C:\Windows`), "System32", "nvcuda.dll")}
}

func openLibrary(path string) (uintptr, error) {
	library, err := dynlib.Open(path)
	return library, errors.WithMessage(err, path)
}
