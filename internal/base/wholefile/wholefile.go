// Package wholefile replaces a file whole or not at all.
package wholefile

import (
	"cmp"
	"crypto/rand"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"sync"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/internal/base/temporary"
)

// Write writes data beside path and renames it into place. It keeps an existing file's
// permissions, refuses a read-only file, and follows a symbolic link, even to a file that is
// yet to be made. A device, a pipe and an open descriptor, such as /dev/stdout, are added to.
func Write(path string, data []byte) error {
	if err := write(path, data); err != nil { // name the user's file instead of the temporary one
		return errors.WithStack(&fs.PathError{Op: "write", Path: path, Err: cmp.Or(errors.Unwrap(err), err)})
	}
	return nil
}

func write(path string, data []byte) error {
	old, err := os.Stat(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	target, err := follow(path)
	switch {
	case err != nil:
		return err
	case old == nil:
		return replace(target, data, nil)
	case namesDescriptor(target) || !old.Mode().IsRegular():
		return add(path, data, old)
	}
	// A rename asks only for the folder's permission.
	f, err := os.OpenFile(target, os.O_WRONLY, 0)
	if err == nil {
		_ = f.Close() // nothing was written
	}
	if errors.Is(err, fs.ErrPermission) || old.Mode()&0o222 == 0 {
		return fs.ErrPermission
	}
	return replace(target, data, old)
}

// follow returns the name at the end of a chain of links, which must have one.
// It stops at a descriptor, whose link leads to a name but not to a place in the file.
func follow(path string) (string, error) {
	for {
		dir, base := filepath.Split(path) // Dir would take link/.. for .
		dir, err := filepath.EvalSymlinks(dir + ".")
		if err != nil {
			return "", err
		}
		path = filepath.Join(dir, base)
		next, err := os.Readlink(path)
		if err != nil || namesDescriptor(path) {
			return path, nil
		}
		if path = next; !filepath.IsAbs(next) {
			path = dir + string(filepath.Separator) + next
		}
	}
}

// IsDescriptor reports whether path leads to an open descriptor, as /dev/stdout does.
func IsDescriptor(path string) bool {
	if _, err := os.Stat(path); err != nil {
		return false
	}
	target, err := follow(path)
	return err == nil && namesDescriptor(target)
}

var descriptorName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^/(dev|proc/.+)/fd/\d+$`) })

func namesDescriptor(path string) bool {
	path, _ = filepath.Abs(path) // if it fails, the path matches nothing
	return descriptorName().MatchString(path)
}

// add writes after what is there. The standard streams keep their place in the file for the next writer.
func add(path string, data []byte, info fs.FileInfo) error {
	for _, f := range []*os.File{os.Stdout, os.Stderr} {
		if own, err := f.Stat(); err == nil && os.SameFile(own, info) {
			_, err = f.Write(data)
			return err
		}
	}
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	_, err = f.Write(data)
	return cmp.Or(err, f.Close())
}

// replace puts a new file at path. old describes the one that is there, if any.
func replace(path string, data []byte, old fs.FileInfo) error {
	name := filepath.Join(filepath.Dir(path), ".gonvvm-"+rand.Text()+".tmp")
	temporary.Add(name)
	defer temporary.Remove(name)
	f, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = f.Write(data)
	if err = cmp.Or(err, f.Sync(), f.Close()); err == nil && old != nil {
		err = os.Chmod(name, old.Mode().Perm())
	}
	if err != nil {
		return err
	}
	return os.Rename(name, path)
}
