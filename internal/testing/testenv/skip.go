package testenv

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"syscall"
	"testing"
)

// announced holds the reasons that this process has already shown.
var announced sync.Map

// skip skips the test, and shows each reason once even without -v.
func skip(t testing.TB, reason string) {
	t.Helper()
	if _, again := announced.LoadOrStore(reason, true); !again && !testing.Verbose() {
		dir, _ := os.Getwd() // go test runs a package in its folder
		announce(fmt.Sprintf("skip\t%s\t%s\n", filepath.Base(dir), reason))
	}
	t.Skip(reason)
}

// announce writes a line where the user sees it. "go test ./..." hides all output
// of a package that passes, so the line goes to the file that `make test` names and
// sums up, or else to the pipe or terminal that the go command itself writes to.
func announce(line string) {
	for _, path := range []string{os.Getenv("GONVVM_SKIP_LOG"), goCommandPipe(), "/dev/tty"} {
		if f, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|syscall.O_NONBLOCK, 0); err == nil {
			fmt.Fprint(f, line)
			_ = f.Close() // there is nowhere to report a failure
			return
		}
	}
	fmt.Fprint(os.Stderr, line)
}

// goCommandPipe returns the standard error of the go command that started this
// test, if the system can name it and it is a pipe. In a file, go would write over us.
func goCommandPipe() string {
	parent := "/proc/" + strconv.Itoa(os.Getppid())
	name, _ := os.ReadFile(parent + "/comm") // there is none outside Linux
	if info, err := os.Stat(parent + "/fd/2"); err != nil || string(name) != "go\n" || info.Mode()&os.ModeNamedPipe == 0 {
		return ""
	}
	return parent + "/fd/2"
}
