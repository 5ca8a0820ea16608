//go:build unix

package proc

import (
	"os"
	"os/exec"
	"slices"
	"syscall"
)

func ownGroup(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error {
		if syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) != nil {
			return cmd.Process.Kill()
		}
		return nil
	}
}

// Inherit hands f to a command made by [Command], and returns its descriptor there.
func Inherit(cmd *exec.Cmd, f *os.File) uintptr {
	cmd.ExtraFiles = append(cmd.ExtraFiles, f)
	return uintptr(2 + len(cmd.ExtraFiles))
}

func lostReader(state *os.ProcessState) bool {
	if state == nil {
		return false
	}
	const (
		llvmStatus  = 74 // EX_IOERR, from LLVM's handler of the signal
		shellStatus = 128 + int(syscall.SIGPIPE)
	)
	status, _ := state.Sys().(syscall.WaitStatus)
	return status.Signal() == syscall.SIGPIPE || state.ExitCode() == llvmStatus || state.ExitCode() == shellStatus
}

func stoppedFromOutside(state *os.ProcessState) bool {
	status, _ := state.Sys().(syscall.WaitStatus)
	return slices.Contains([]syscall.Signal{syscall.SIGKILL, syscall.SIGTERM, syscall.SIGINT, syscall.SIGHUP}, status.Signal())
}
