package libnvvm_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/internal/backend"
	"github.com/gonvvm/gonvvm/internal/backend/libnvvm"
	"github.com/gonvvm/gonvvm/internal/testing/testenv"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// Bodies of a kernel. All but the first are kept from the library in real use.
const (
	good          = `store float %x, float* %p`
	syntaxError   = `nonsense`
	crash         = `%y = call float @llvm.exp.f32(float %x)  store float %y, float* %p`
	badConstraint = `%y = call float asm "mov.b32 $0, $1;", "=z,z"(float %x)  store float %y, float* %p`
	hang          = `%a = add i32 %b, 1  %b = add i32 %a, 1  %y = bitcast i32 %b to float  store float %y, float* %p`
)

func job(body string, arch target.Arch) *backend.Job {
	return &backend.Job{Arch: arch, IR: []byte(libnvvm.EmptyModule + `
declare float @llvm.exp.f32(float)
define void @k(float* %p, float %x) { ` + body + ` ret void }
!nvvm.annotations = !{!1}
!1 = !{void (float*, float)* @k, !"kernel", i32 1}
`)}
}

func children() []int { return testenv.Children(os.Getpid()) }

// library returns libNVVM with no child running. When the test ends it checks that
// a compile still works, and that no process or file is left.
func library(t *testing.T) libnvvm.Compiler {
	t.Helper()
	testenv.NeedLinux(t)
	c := libnvvm.Compiler{Path: testenv.Named(t, "libnvvm-13.0").Options.LibNVVM}
	libnvvm.Shutdown()
	temp := t.TempDir()
	t.Setenv("TMPDIR", temp)
	t.Cleanup(func() {
		works(t, c)
		libnvvm.Shutdown()
		testenv.Eventually(t, "no child is left", func() bool { return len(children()) == 0 })
		if files, _ := os.ReadDir(temp); len(files) > 0 {
			t.Errorf("temporary files are left: %v", files)
		}
	})
	return c
}

func works(t *testing.T, c libnvvm.Compiler) {
	t.Helper()
	if ptx, log, err := c.Compile(context.Background(), job(good, target.SM80)); err != nil || !strings.Contains(ptx, ".entry k") {
		t.Fatalf("%v\n%s%s", err, log, ptx)
	}
}

func kill(t *testing.T, pid int) {
	t.Helper()
	p, err := os.FindProcess(pid)
	if err == nil {
		err = p.Kill()
	}
	if err != nil {
		t.Fatal(err)
	}
}

// spinning waits until a process has computed for longer than any start-up takes.
func spinning(t *testing.T, pid int) {
	t.Helper()
	testenv.Eventually(t, "the child hangs", func() bool {
		var onCPU time.Duration
		text, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
		if fields := strings.Fields(string(text[strings.LastIndexByte(string(text), ')')+1:])); len(fields) > 11 {
			onCPU, _ = time.ParseDuration(fields[11] + "0ms") // user time, in hundredths of a second
		}
		return onCPU > 300*time.Millisecond
	})
}

func TestFailures(t *testing.T) {
	for _, c := range []struct {
		name, body string
		arch       target.Arch
		err, log   string
	}{
		{"error", syntaxError, target.SM80, "NVVM_ERROR_COMPILATION", "parse"},
		{"crash", crash, target.SM80, "crashed", "SIGSEGV"},
		{"false success", badConstraint, target.SM100, "logged an error", "constraint"},
	} {
		t.Run(c.name, func(t *testing.T) {
			_, log, err := library(t).Compile(t.Context(), job(c.body, c.arch))
			if err == nil || !strings.Contains(err.Error(), c.err) || !strings.Contains(log, c.log) {
				t.Errorf("got %v with the log %q", err, log)
			}
		})
	}
}

func TestHang(t *testing.T) {
	for _, how := range []string{"cancelled", "killed"} {
		t.Run(how, func(t *testing.T) {
			c := library(t)
			works(t, c)
			hung := children()[0]
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			result := make(chan error, 1)
			go func() {
				_, _, err := c.Compile(ctx, job(hang, target.SM80))
				result <- err
			}()
			spinning(t, hung)
			works(t, c) // in another child
			if how == "killed" {
				kill(t, hung)
			} else {
				cancel()
			}
			if err := <-result; err == nil || errors.Is(err, context.Canceled) != (how == "cancelled") {
				t.Errorf("got %v", err)
			}
			if slices.Contains(children(), hung) {
				t.Error("the child is still there")
			}
		})
	}
}

func TestTheChildIsKeptAndReplaced(t *testing.T) {
	c := library(t)
	works(t, c)
	first := children()
	works(t, c)
	if len(first) != 1 || !slices.Equal(first, children()) {
		t.Fatalf("the children are %v, then %v", first, children())
	}
	kill(t, first[0])
	works(t, c)
	if libnvvm.Shutdown(); len(children()) > 0 {
		t.Errorf("Shutdown leaves %v", children())
	}
}

func TestIdleChildrenEnd(t *testing.T) {
	c := library(t)
	libnvvm.SetMaxIdle(t, time.Millisecond)
	works(t, c)
	testenv.Eventually(t, "the child is reaped", func() bool { return len(children()) == 0 })
}

func TestInProcess(t *testing.T) {
	c := library(t)
	c.InProcess = true
	if _, log, err := c.Compile(t.Context(), job(syntaxError, target.SM80)); err == nil || log == "" {
		t.Errorf("got %v with the log %q", err, log)
	}
	if works(t, c); len(children()) > 0 {
		t.Error("a child was started")
	}
}

// The stand-in is a real shared library, which chatters and then calls exit.
func TestLibraryThatCallsExit(t *testing.T) {
	dir := t.TempDir()
	library(t)
	cc, err := exec.LookPath("cc")
	if err != nil {
		testenv.Missing(t, "a C compiler")
	}
	source := `#include <stdio.h>
#include <stdlib.h>
int nvvmCompileProgram() { puts("noise"); fputs("giving up\n", stderr); exit(0); }
`
	for name := range strings.FieldsSeq(`CreateProgram DestroyProgram AddModuleToProgram LazyAddModuleToProgram GetErrorString
		GetCompiledResultSize GetCompiledResult GetProgramLogSize GetProgramLog`) {
		source += "int nvvm" + name + "() { return 0; }\n"
	}
	c := libnvvm.Compiler{Path: filepath.Join(dir, "libnvvm.so")}
	build := exec.Command(cc, "-shared", "-fPIC", "-o", c.Path, "-xc", "-")
	build.Stdin = strings.NewReader(source)
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	if _, log, err := c.Compile(t.Context(), job(good, target.SM80)); err == nil || !strings.Contains(log, "giving up") {
		t.Errorf("got %v with the log %q", err, log)
	}
}

func TestNoiseFromTheChild(t *testing.T) {
	c := library(t)
	t.Setenv("GODEBUG", "inittrace=1,gctrace=1")
	t.Setenv("LD_DEBUG", "libs")
	if _, log, err := c.Compile(t.Context(), job(good, target.SM80)); err != nil || log != "" {
		t.Errorf("got %v with the log %q", err, log)
	}
}

func TestAHungChildEndsWithItsParent(t *testing.T) {
	const variable = "GONVVM_TEST_HANG_IN"
	if path := os.Getenv(variable); path != "" {
		_, _, err := libnvvm.Compiler{Path: path}.Compile(t.Context(), job(hang, target.SM80))
		t.Fatal(err)
	}
	c := library(t)
	parent := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	parent.Env = append(os.Environ(), variable+"="+c.Path)
	if err := parent.Start(); err != nil {
		t.Fatal(err)
	}
	var child int
	testenv.Eventually(t, "there is a child", func() bool {
		for _, pid := range testenv.Children(parent.Process.Pid) {
			if name, _ := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", pid)); strings.HasPrefix(string(name), "gonvvm-libnvvm") {
				child = pid
			}
		}
		return child != 0
	})
	spinning(t, child)
	kill(t, parent.Process.Pid)
	_ = parent.Wait()
	testenv.Eventually(t, "the child ends", func() bool { return !testenv.Running(child) })
}
