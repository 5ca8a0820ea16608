package proc

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/internal/base/temporary"
)

// Scratch is a temporary folder, for tools that take only files.
type Scratch struct{ dir string }

// NewScratch makes the folder. The caller must call Remove.
func NewScratch() (Scratch, error) {
	dir, err := os.MkdirTemp("", "gonvvm-")
	if err != nil {
		return Scratch{}, errors.Wrap(err, "making a temporary folder; set TMPDIR to one that can be written")
	}
	temporary.Add(dir)
	return Scratch{dir}, nil
}

// Remove deletes the folder.
func (s Scratch) Remove() { temporary.Remove(s.dir) }

// Write adds a file.
func (s Scratch) Write(name string, data []byte) error {
	return errors.WithStack(os.WriteFile(filepath.Join(s.dir, name), data, 0o600))
}

// Read returns a file that a tool has written.
func (s Scratch) Read(name string) ([]byte, error) {
	data, err := os.ReadFile(filepath.Join(s.dir, name))
	return data, errors.WithStack(err)
}

// Enter makes cmd run in the folder. Files then go by their bare names, so that no
// path ends up in the output or is split at a comma.
func (s Scratch) Enter(cmd *exec.Cmd) *exec.Cmd {
	cmd.Dir = s.dir
	return cmd
}

// Run runs a tool in the folder, and returns the file that it writes and all that it prints.
func (s Scratch) Run(ctx context.Context, result, tool string, args ...string) (data []byte, log string, err error) {
	printed, log, err := Pipe(nil, s.Enter(Command(ctx, tool, args...)))
	if log += string(printed); err == nil {
		data, err = s.Read(result)
	}
	return data, log, err
}
