package testenv

import (
	"fmt"
	"os"
	"path/filepath"
	"sync"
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
// of a package that passes, so the line goes to the file that `make test` names
// and sums up, or else straight to the terminal.
func announce(line string) {
	path, flags := os.Getenv("GONVVM_SKIP_LOG"), os.O_WRONLY|os.O_APPEND
	if path == "" {
		path = "/dev/tty"
	}
	f, err := os.OpenFile(path, flags, 0)
	if err != nil {
		fmt.Fprint(os.Stderr, line)
		return
	}
	defer f.Close()
	fmt.Fprint(f, line)
}
