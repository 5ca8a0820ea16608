package proc

import (
	"os"
	"os/exec"
	"syscall"
)

// Self returns a path that starts this program, even if its file has since been
// replaced or deleted.
func Self() (string, error) {
	const path = "/proc/self/exe"
	_, err := os.Stat(path)
	return path, err
}

func dieWithParent(cmd *exec.Cmd) { cmd.SysProcAttr.Pdeathsig = syscall.SIGKILL }
