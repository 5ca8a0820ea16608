package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/gonvvm/gonvvm/internal/backend/toolchain"
)

// HideToolchains makes the machine look bare until the test ends. It returns the
// empty folder that stands for "/"; the home folder is "home" inside it.
func HideToolchains(t *testing.T) (root string) {
	t.Helper()
	installed() // so that this package does not remember the bare machine
	assemblers()
	root, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	for name := range strings.FieldsSeq(`PATH LD_LIBRARY_PATH CUDA_HOME CUDA_PATH CONDA_PREFIX VIRTUAL_ENV PYTHONPATH ProgramFiles
		XDG_CACHE_HOME GONVVM_TOOLCHAINS GONVVM_LLC GONVVM_LIBNVVM GONVVM_LIBDEVICE GONVVM_PTXAS`) {
		t.Setenv(name, "")
	}
	t.Setenv("HOME", filepath.Join(root, "home"))
	t.Setenv("USERPROFILE", filepath.Join(root, "home"))
	before := toolchain.SystemRoot
	toolchain.SystemRoot = root
	t.Cleanup(func() { toolchain.SystemRoot = before })
	return root
}

// WriteFile writes an executable file, and the folders above it.
func WriteFile(t testing.TB, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o755); err != nil {
		t.Fatal(err)
	}
}

// NeedLinux skips a test that uses shell scripts or looks at processes.
func NeedLinux(t testing.TB) {
	t.Helper()
	if runtime.GOOS != "linux" {
		skip(t, "the tests of child processes need Linux")
	}
}

// NeedGo skips a test that runs the go command, which a machine that replays tests may lack.
func NeedGo(t testing.TB) {
	t.Helper()
	if _, err := exec.LookPath("go"); err != nil {
		skip(t, "the go command is not on PATH")
	}
}

// status returns the state and the parent of a process; the state is "" if there is none.
func status(pid int) (state string, parent int) {
	text, _ := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/stat") // the process may end at any time
	fields := strings.Fields(string(text[strings.LastIndexByte(string(text), ')')+1:]))
	if len(fields) < 2 {
		return "", 0
	}
	parent, _ = strconv.Atoi(fields[1])
	return fields[0], parent
}

// Running reports whether a process exists and has not ended.
func Running(pid int) bool {
	state, _ := status(pid)
	return state != "" && state != "Z"
}

// Children returns the children of a process, with those that it has yet to wait for.
func Children(of int) []int {
	entries, _ := os.ReadDir("/proc") // see NeedLinux
	var pids []int
	for _, e := range entries {
		if pid, err := strconv.Atoi(e.Name()); err == nil {
			if _, parent := status(pid); parent == of {
				pids = append(pids, pid)
			}
		}
	}
	return pids
}

// Eventually waits for something that another process brings about. Its limit
// only keeps a broken test from hanging.
func Eventually(t testing.TB, what string, done func() bool) {
	t.Helper()
	for limit := time.Now().Add(time.Minute); !done(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(limit) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}
