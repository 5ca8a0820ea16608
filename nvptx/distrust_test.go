package nvptx_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/internal/testing/testenv"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// honestPTX is what a back end should make of the module in fakeLLVM.
const honestPTX = `.version 7.0
.target sm_80
.address_size 64
.visible .global .align 4 .u32 counter;
.visible .entry k(.param .u64 k_param_0, .param .f32 k_param_1, .param .f32 k_param_2, .param .f32 k_param_3)
.maxntid 128, 1, 1
{ ret; }
`

// fakeLLVM is an installation made of shell scripts, and a module for it.
type fakeLLVM struct {
	t      *testing.T
	dir    string
	module *ir.Module
	opts   nvptx.Options
}

// newFakeLLVM also checks, when the test ends, that no process or file is left.
func newFakeLLVM(t *testing.T) *fakeLLVM {
	t.Helper()
	testenv.NeedLinux(t)
	f := &fakeLLVM{t: t, dir: t.TempDir(), module: multiplyAdd()}
	f.opts = nvptx.Options{Arch: target.SM80, Backend: nvptx.LLC, LLC: filepath.Join(f.dir, "llc")}
	f.module.Func("k").SetBounds(target.Bounds{MaxBlock: target.Dim{X: 128}})
	f.module.NewVariable(ir.Variable{Name: "counter", Type: ir.I32, Space: addrspace.Global})
	for _, tool := range []string{"llc", "opt", "llvm-link"} {
		testenv.WriteFile(t, filepath.Join(f.dir, tool), `#!/bin/sh
case "$*" in
--version) echo "LLVM version 19.1.0" ;;
*-mcpu=help) printf '  sm_80 - Select.\n  ptx70 - Use.\n' >&2 ;;
*) . "$0.does" ;;
esac
`)
	}
	f.repair()

	nvptx.Shutdown()
	temp := t.TempDir()
	t.Setenv("TMPDIR", temp)
	t.Cleanup(func() {
		if files, _ := os.ReadDir(temp); len(files) > 0 {
			t.Errorf("temporary files are left: %v", files)
		}
		if pids := testenv.Children(os.Getpid()); len(pids) > 0 {
			t.Errorf("processes are left: %v", pids)
		}
	})
	return f
}

func (f *fakeLLVM) does(tool, script string) {
	testenv.WriteFile(f.t, filepath.Join(f.dir, tool+".does"), script)
}

func writes(ptx string) string { return "cat >/dev/null; cat <<'END'\n" + ptx + "\nEND\n" }

// repair makes the tools behave.
func (f *fakeLLVM) repair() {
	f.does("opt", "cat")
	f.does("llc", writes(honestPTX))
}

func (f *fakeLLVM) nextCompileWorks() {
	f.t.Helper()
	f.repair()
	f.opts.Timeout = 0
	compile(f.t, f.module, f.opts)
}

func TestMisbehavingLLC(t *testing.T) {
	changed := func(old, with string) string { return writes(strings.Replace(honestPTX, old, with, 1)) }
	for _, c := range []struct{ name, tool, script, want string }{
		{"crash", "llc", "echo last words >&2; ulimit -c 0; kill -SEGV $$", "segmentation fault\n\tlast words"},
		{"exit", "llc", "echo LLVM ERROR: no >&2; exit 3", "exit status 3\n\tLLVM ERROR: no"},
		{"opt fails", "opt", "echo bad input >&2; exit 1", "opt: exit status 1\n\tbad input"},
		{"silence", "llc", "cat >/dev/null", "not PTX"},
		{"cut short", "llc", changed("ret; }", "ret;"), "not PTX"},
		{"ignores a flag", "llc", "echo \"'+ptx70' is not a recognized feature\" >&2;" + writes(honestPTX), "ignored"},
		{"drops the kernel", "llc", changed(".entry", ".func"), "dropped the kernel k"},
		{"comments it out", "llc", changed(".visible .entry k", "// .entry k(\n.entry other"), "dropped the kernel k"},
		{"drops a bound", "llc", changed(".maxntid 128, 1, 1", ""), "dropped the bound .maxntid 128x1x1"},
		{"changes a bound", "llc", changed("128, 1", "128, 2"), "dropped the bound"},
		{"drops a variable", "llc", changed("counter", "other"), "dropped the variable counter"},
		{"drops a parameter", "llc", changed(", .param .f32 k_param_3", ""), "3 parameters, and not 4"},
		{"moves a parameter", "llc", changed(".f32 k_param_2", ".align 8 .b8 k_param_2[4]"), "4 bytes at offset 16, and not 4 at 12"},
		{"other target", "llc", changed("sm_80", "sm_20"), "for sm_20"},
		{"other version", "llc", changed("7.0", "3.2"), "PTX 3.2"},
		{"leaves an intrinsic", "llc", writes(honestPTX + ".extern .func llvm.nvvm.x();"), "llvm.nvvm.x"},
		{"leaves libdevice", "llc", writes(honestPTX + ".extern .func (.param .b32 r) __nv_sinf(.param .b32 x);"), "__nv_sinf"},
		{"makes up a call", "llc", writes(honestPTX + ".extern .func __divti3();"), "__divti3"},
	} {
		t.Run(c.name, func(t *testing.T) {
			f := newFakeLLVM(t)
			f.does(c.tool, c.script)
			err := refused(t, f.module, f.opts, "llc 19.1.0", c.want)
			if failure := new(nvptx.BackendError); !errors.As(err, &failure) || !strings.Contains(failure.IR, "define void @k(") {
				t.Errorf("%#v does not keep the IR", err)
			}
			f.nextCompileWorks()
		})
	}
}

func TestHangingLLC(t *testing.T) {
	t.Run("cancelled", func(t *testing.T) {
		f := newFakeLLVM(t)
		pidFile := filepath.Join(f.dir, "pid")
		f.does("llc", fmt.Sprintf("sleep 1000 & echo $! >%q; wait", pidFile))
		ctx, cancel := context.WithCancel(t.Context())
		result := make(chan error, 1)
		go func() {
			_, err := nvptx.Compile(ctx, f.module, f.opts)
			result <- err
		}()
		var sleeper int
		testenv.Eventually(t, "llc hangs", func() bool {
			text, _ := os.ReadFile(pidFile)
			sleeper, _ = strconv.Atoi(strings.TrimSpace(string(text)))
			return sleeper != 0
		})
		cancel()
		if err := <-result; !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
		testenv.Eventually(t, "llc's own child is gone", func() bool { return !testenv.Running(sleeper) })
		f.nextCompileWorks()
	})
	t.Run("timeout", func(t *testing.T) {
		f := newFakeLLVM(t)
		f.does("opt", "exec sleep 1000")
		f.opts.Timeout = 100 * time.Millisecond
		if err := refused(t, f.module, f.opts, "did not finish in 100ms"); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("got %v", err)
		}
		f.nextCompileWorks()
	})
}

func TestWarningsAreShown(t *testing.T) {
	f := newFakeLLVM(t)
	f.does("opt", "echo 'warning: loop not unrolled' >&2; cat")
	warnings := compile(t, f.module, f.opts).Warnings
	if contains(t, warnings.Error(), "loop not unrolled"); warnings.Err() != nil {
		t.Error("the warning is an error")
	}
}

func TestToolsOfMixedVersionsAreRefused(t *testing.T) {
	f := newFakeLLVM(t)
	testenv.WriteFile(t, filepath.Join(f.dir, "opt"), "#!/bin/sh\necho LLVM version 22.1.0\n")
	_ = refused(t, f.module, f.opts, "19.1.0", "22.1.0")
	if err := os.Remove(filepath.Join(f.dir, "opt")); err != nil {
		t.Fatal(err)
	}
	_ = refused(t, f.module, f.opts, "no opt beside it")
}
