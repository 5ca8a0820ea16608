package conformance

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/internal/testing/gputest"
	"github.com/gonvvm/gonvvm/internal/testing/testenv"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// sanitizedVariable is set in the copy of the test binary that runs under compute-sanitizer.
const sanitizedVariable = "GONVVM_TEST_SANITIZED"

// overrun returns the kernel k, whose second store is one past the end, and that store's place.
func overrun() (m *ir.Module, place string) {
	m = ir.NewModule()
	m.NewKernel("k", ir.Param{Type: ir.Pointer(ir.I32, addrspace.Global)}, ir.Param{Type: ir.I32}).Define(func(b *ir.Builder) {
		b.Store(b.Param(0), i32(1))
		end := b.GEP(b.Param(0), b.Param(1))
		_, file, line, _ := runtime.Caller(0)
		b.Store(end, i32(2))
		place = fmt.Sprintf("%s:%d", filepath.Base(file), line+1)
	})
	return m, place
}

func TestSanitizerNamesTheGoLine(t *testing.T) {
	m, place := overrun()
	for _, toolchain := range []string{"libnvvm-13.0", "llc-22"} {
		t.Run(toolchain, func(t *testing.T) {
			g := gputest.Load(t, gputest.Recorded(t, func() *nvptx.Program {
				options := testenv.Named(t, toolchain).Options
				options.Arch, options.LineInfo = target.SM75, true
				p, err := nvptx.Compile(t.Context(), m, options)
				if err != nil {
					t.Fatal(err)
				}
				return p
			}))
			if os.Getenv(sanitizedVariable) != "" { // the fault ends this process's use of the GPU
				g.Launch("k", gputest.Shape(1, 1), gputest.Alloc[int32](g, 4), 4)
				return
			}
			report := sanitize(t)
			if !strings.Contains(report, "Invalid __global__ write") || !regexp.MustCompile(regexp.QuoteMeta(place)+`\b`).MatchString(report) {
				t.Errorf("the report does not name a write at %s", place)
			}
			t.Log(report)
		})
	}
}

// sanitize runs the current subtest again under compute-sanitizer, and returns the lines of its report.
func sanitize(t *testing.T) string {
	t.Helper()
	tool, err := exec.LookPath("compute-sanitizer")
	if err != nil {
		if tool, err = exec.LookPath("/usr/local/cuda/bin/compute-sanitizer"); err != nil {
			t.Skip("compute-sanitizer is not installed")
		}
	}
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	pattern := "^" + strings.ReplaceAll(regexp.QuoteMeta(t.Name()), "/", "$/^") + "$"
	cmd := exec.CommandContext(t.Context(), tool, "--show-backtrace", "device", self, "-test.run", pattern)
	cmd.Env = append(os.Environ(), sanitizedVariable+"=1")
	out, err := cmd.CombinedOutput()
	report := regexp.MustCompile(`(?m)^=========.*\n`).FindAllString(string(out), -1) // the test's own output names Go lines too
	if len(report) == 0 {
		t.Fatalf("compute-sanitizer gave no report: %v\n%s", err, out)
	}
	return strings.Join(report, "")
}
