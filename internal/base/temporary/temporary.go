// Package temporary knows the temporary files and folders of this process, so that
// a command can end without waiting for the work that made them.
package temporary

import (
	"os"
	"sync"
)

var paths sync.Map

// Add records a file or folder. The caller must call [Remove].
func Add(path string) { paths.Store(path, nil) }

// Remove deletes a file or folder, if it is still there.
func Remove(path string) {
	_ = os.RemoveAll(path) // nothing depends on it
	paths.Delete(path)
}

// RemoveAll deletes all that are recorded. The work that uses them then fails.
func RemoveAll() {
	for path := range paths.Range {
		Remove(path.(string))
	}
}
