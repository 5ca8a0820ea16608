package proc

import (
	"os"
	"os/exec"
	"syscall"
)

func ownGroup(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}

// Inherit hands f, an end of an os.Pipe, to a command made by [Command], and
// returns its handle there.
func Inherit(cmd *exec.Cmd, f *os.File) uintptr {
	cmd.SysProcAttr.AdditionalInheritedHandles = append(cmd.SysProcAttr.AdditionalInheritedHandles, syscall.Handle(f.Fd()))
	return f.Fd()
}

func lostReader(*os.ProcessState) bool { return false }

func stoppedFromOutside(*os.ProcessState) bool { return false }
