// Package wholefile replaces a file whole or not at all.
package wholefile

import (
	"cmp"
	"crypto/rand"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/pkg/errors"
)

// Write writes data beside path and renames it into place. It keeps an existing
// file's permissions, follows a symbolic link, and writes straight to a device or pipe.
func Write(path string, data []byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	old, statErr := os.Stat(path)
	if statErr == nil && !old.Mode().IsRegular() {
		return errors.WithStack(os.WriteFile(path, data, 0o666))
	}
	temporary := filepath.Join(filepath.Dir(path), ".gonvvm-"+rand.Text()+".tmp")
	f, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return failed(path, err)
	}
	_, err = f.Write(data)
	if err = cmp.Or(err, f.Sync(), f.Close()); err == nil && statErr == nil {
		err = os.Chmod(temporary, old.Mode().Perm())
	}
	if err == nil {
		err = os.Rename(temporary, path)
	}
	if err != nil {
		_ = os.Remove(temporary) // the first error is the one to tell
		return failed(path, err)
	}
	return nil
}

// failed names the user's file instead of the temporary one.
func failed(path string, err error) error {
	return errors.WithStack(&fs.PathError{Op: "write", Path: path, Err: cmp.Or(errors.Unwrap(err), err)})
}
