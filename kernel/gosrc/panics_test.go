package gosrc_test

import (
	_ "embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"

	"github.com/gonvvm/gonvvm/device/sim"
	"github.com/gonvvm/gonvvm/internal/testing/gputest"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel/gosrc"
	"github.com/gonvvm/gonvvm/kernel/gosrc/testdata/panics"
	"github.com/gonvvm/gonvvm/nvptx"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

const panicsFile = "testdata/panics/panics.go"

//go:embed testdata/panics/panics.go
var panicsText string

// hostPanic returns the line and the text of Go's own panic.
func hostPanic(way int) (line int, text string) {
	defer func() {
		text = fmt.Sprint(recover())
		for skip := 0; line == 0 && skip < 20; skip++ {
			if _, file, n, _ := runtime.Caller(skip); strings.HasSuffix(file, panicsFile) {
				line = n
			}
		}
	}()
	panics.Fail(way, 0, make([]int, 4))
	return 0, ""
}

func TestPanicsNameGosLine(t *testing.T) {
	m, err := gosrc.Text(panicsFile, panicsText, gosrc.Options{})
	if err != nil {
		t.Fatal(err)
	}
	g := gputest.Simulate(t, m)
	k, err := g.Module.Kernel("Fail")
	g.Must(err)
	for way := range panics.Ways {
		g.Must(k.Launch(gputest.Shape(1, 1), way, 0, gputest.Alloc[int](g, 4)))
		diag, ok := errors.AsType[*sim.Fault](g.Device.Synchronize())
		if !ok {
			t.Errorf("way %d does not fail", way)
			continue
		}
		line, text := hostPanic(way)
		_, message, _ := strings.Cut(diag.Error(), `assertion "`)
		message, place, _ := strings.Cut(message, `" of `)
		message, _, _ = strings.Cut(message, ":")
		if diag.Pos.Line != line || !strings.HasPrefix(place, fmt.Sprintf("panics.go:%d ", line)) || !strings.Contains(text, message) {
			t.Errorf("way %d: %v\nbut Go says %q at line %d", way, diag, text, line)
		}
	}
}

func TestUncheckedLeavesOnlyCallsOfPanic(t *testing.T) {
	m, err := gosrc.Text(panicsFile, panicsText, gosrc.Options{NoChecks: true})
	if err != nil {
		t.Fatal(err)
	}
	text, err := m.Text(ir.Opaque, target.SM90)
	const calls = 3 // one in the kernel, and two in bits.Div64
	if n := strings.Count(text, "call void @__assertfail"); err != nil || n != calls {
		t.Errorf("there are %d assertions, not %d; error %v", n, calls, err)
	}
}

// The driver writes to the process's own output, and a trap ends the use of the GPU.
// So the kernel runs in a process of its own.
func TestTheGPUNamesGosLine(t *testing.T) {
	const childVariable, way = "GONVVM_TEST_CHILD", 10
	m, err := gosrc.Text(panicsFile, panicsText, gosrc.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for _, toolchain := range []string{"llc-22", "libnvvm-13.0"} {
		t.Run(toolchain, func(t *testing.T) {
			g := gputest.Load(t, gputest.Recorded(t, func() *nvptx.Program { return gputest.Compile(t, m, toolchain, target.SM80) }))
			if os.Getenv(childVariable) != "" {
				g.Launch("Fail", gputest.Shape(1, 1), way, 0, gputest.Alloc[int](g, 4))
				return
			}
			child := exec.CommandContext(t.Context(), os.Args[0], "-test.run", t.Name())
			child.Env = append(os.Environ(), childVariable+"=1")
			out, _ := child.CombinedOutput() // it fails, as it should
			line, _ := hostPanic(way)
			want := fmt.Sprintf("panics.go:%d: Fail: block: [0,0,0], thread: [0,0,0] Assertion `integer divide by zero` failed", line)
			if !strings.Contains(string(out), want) {
				t.Errorf("the output lacks %q:\n%s", want, out)
			}
		})
	}
}
