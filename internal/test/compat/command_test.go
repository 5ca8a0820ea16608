package compat

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gonvvm/gonvvm/internal/testing/testenv"
)

const (
	saxpyArgs = ` --grid 1 --block 32 --arg 3 --arg 2.5 --arg 'f32[]=1,2,3' --arg 'f32[3]=1'`
	elf       = "\x7fELF"
	fatbin    = "\x50\xed\x55\xba"
)

// commands holds the command lines of all pages, in an order in which each finds its input.
var commands = []struct {
	line   string
	status int
	want   []string
}{
	{"gonvvm doctor", 0, []string{"llc", "libNVVM"}},
	{"gonvvm ptx kernel.ll --arch sm_90 --backend libnvvm", 0, []string{"NVIDIA NVVM Compiler", ".target sm_90", ".entry saxpy("}},
	{"gonvvm build kernel.ll --arch sm_80,sm_90a,sm_120 --format fatbin -o kernel.fatbin && cat kernel.fatbin", 0, []string{fatbin}},
	{"gonvvm build kernel.ll --arch sm_80,sm_90a,sm_120 -o k.gonvvm && cat k.gonvvm", 0, []string{"\x89gonvvm\n", ".target sm_120", elf}},
	{"gonvvm build kernel.ll --arch sm_90 -o k.cubin && cat k.cubin", 0, []string{elf}},
	{"gonvvm run saxpy.ll" + saxpyArgs, 0, []string{"ran saxpy on simulator\n", "n = 3\na = 2.5\nx = f32[3] [1 2 3]\ny = f32[3] [3.5 6 8.5]\n"}},
	{"gonvvm run saxpy.ll --kernel saxpy --device sim --shared 16 --json" + saxpyArgs + ` | tr -d ' \n'`, 0,
		[]string{`{"device":"sim","name":"simulator","args":[3,2.5,[1,2,3],[3.5,6,8.5]]}`}},
	{"gonvvm ir kernel.ll --dialect nvvm7 --arch 9.0 -o k7.ll && cat k7.ll", 0, []string{"float addrspace(1)*", "!nvvmir.version"}},
	{"gonvvm ir kernel.ll --bitcode --line-info --arch sm_90 -o k.bc && gonvvm run k.bc" + saxpyArgs, 0, []string{"[3.5 6 8.5]"}},
	{"gonvvm ptx kernel.ll --backend libnvvm --line-info --text-ir --link library.ll -o k.ptx && cat k.ptx", 0, []string{".loc", ".entry saxpy(", ".entry scale("}},
	{"gonvvm ptx fill.ll.tmpl --set T=float32", 0, []string{".entry fill_float32(", ".maxntid 256"}},
	{"gonvvm verify reduce.ll --arch sm_80", 1, []string{"reduce.ll:6:3: error: ", "[divergent-barrier]"}},
	{`gonvvm verify reduce.ll kernel.ll --json | tr -d ' \n'`, 0, []string{`"file":"reduce.ll","line":6,"column":3,"severity":"error","rule":"divergent-barrier"`}},
	{"gonvvm intrinsics 'redux.sync.?or'", 0, []string{"llvm.nvvm.redux.sync.xor  sm_80 and later  7.0  all", "i32(i32, i32)"}},
	{`gonvvm intrinsics redux.sync.xor --json | tr -d ' \n'`, 0, []string{`"name":"llvm.nvvm.redux.sync.xor"`, `"min_arch":"sm_80"`}},
	{"$CLANG -x cuda --cuda-device-only -nocudainc -nocudalib -S -emit-llvm -o - k.cu | gonvvm ptx - --backend libnvvm --arch sm_90", 0, []string{".entry k("}},
	{"dsl -in a:f32,b:i32 -e 'out = where(a > 0, a*b, 0); dot = sum(a*b)' -emit ptx", 0, []string{".entry ", "shfl.sync"}},
	{"gonvvm gen blas.ll --arch sm_80 -o blas_gen.go && cat blas_gen.go", 0, []string{".target sm_80"}},
	{"gonvvm gen blas.ll --package compat --arch sm_80 -o blas_gen.go --check", 0, nil},
	{"gonvvm gen blas.ll --arch sm_90 -o blas_gen.go --check", 1, []string{"blas_gen.go is out of date"}},
	{"gonvvm gen dot.go.tmpl --set T=float32 --set T=int64 -o dot_gen.go && cat dot_gen.go", 0, []string{"LaunchDotInt64("}},
	{"gonvvm gen particles.go -o particles_gen.go && cat particles_gen.go", 0, []string{".entry Step("}},
}

func goCommand(t *testing.T, args ...string) string {
	t.Helper()
	out, err := exec.CommandContext(t.Context(), "go", args...).CombinedOutput()
	if err != nil {
		t.Fatalf("go %s: %v\n%s", args[0], err, out)
	}
	return string(out)
}

func TestCommands(t *testing.T) {
	testenv.NeedLinux(t)
	testenv.Named(t, "libnvvm-13.0")
	bin, dir, clang := t.TempDir(), t.TempDir(), testenv.Tool(t, "clang", 22)
	goCommand(t, "build", "-buildvcs=false", "-ldflags=-s", "-o", bin, "../../../cmd/gonvvm", "../../../examples/dsl")
	contains(t, goCommand(t, "doc", "../../../examples/dsl"), "emit.go")
	succeed(t, os.CopyFS(dir, os.DirFS("testdata")))
	succeed(t, os.Remove(filepath.Join(dir, "kernels.go")))
	succeed(t, os.Remove(filepath.Join(dir, "total.go")))
	for to, from := range map[string]string{
		"kernel.ll": "testdata/saxpy.ll", "blas.ll": "testdata/saxpy.ll", "library.ll": "testdata/stored/TestScale.opaque.ll",
		"particles.go": "particles.go", "launch.go": "launch.go",
	} {
		testenv.WriteFile(t, filepath.Join(dir, to), read(from))
	}
	for _, c := range commands {
		cmd := exec.CommandContext(t.Context(), "sh", "-c", c.line)
		cmd.Dir = dir
		cmd.Env = append(os.Environ(), "PATH="+bin+":"+os.Getenv("PATH"), "CLANG="+clang, "GOPACKAGE=compat", "GONVVM_DEVICE=sim", "GONVVM_CACHE="+filepath.Join(bin, "cache"))
		out, err := cmd.CombinedOutput()
		if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited || cmd.ProcessState.ExitCode() != c.status {
			t.Errorf("%s: %v, and not status %d\n%.3000s", c.line, err, c.status, out)
		}
		for _, want := range c.want {
			if !strings.Contains(string(out), want) {
				t.Errorf("%s: no %q in:\n%.3000s", c.line, want, out)
			}
		}
	}
	goCommand(t, append([]string{"build"}, must(filepath.Glob(filepath.Join(dir, "*.go")))...)...)
}
