package main

import (
	"io"
	"os"
	"syscall"

	"github.com/pkg/errors"
)

// reserveStdout returns the only writer that still leads where out does. The NVIDIA
// driver writes a kernel's printf to descriptor 1, which becomes standard error for
// the rest of the process, since the C library may hold some of it back.
func reserveStdout(out io.Writer) (io.Writer, error) {
	if out != os.Stdout {
		return out, nil
	}
	kept, err := syscall.Dup(syscall.Stdout)
	if err != nil {
		return nil, errors.Wrap(err, "duplicate standard output")
	}
	syscall.CloseOnExec(kept)
	return os.NewFile(uintptr(kept), os.Stdout.Name()), errors.Wrap(syscall.Dup3(syscall.Stderr, syscall.Stdout, 0), "redirect standard output")
}
