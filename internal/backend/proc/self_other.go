//go:build !linux

package proc

import (
	"os"
	"os/exec"
)

// Self returns a path that starts this program.
func Self() (string, error) { return os.Executable() }

// dieWithParent has no counterpart here: an orphan ends when it writes its output.
func dieWithParent(*exec.Cmd) {}
