package gosrc_test

import (
	_ "embed"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/device/sim"
	"github.com/gonvvm/gonvvm/internal/testing/gputest"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel/gosrc"
	"github.com/gonvvm/gonvvm/kernel/gosrc/testdata/panics"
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
		check, _ := errors.AsType[*device.CheckError](diag)
		if diag.Pos.Line != line || check.Stack[0].Pos.Line != line || !strings.Contains(text, strings.TrimPrefix(check.Message, "panic: ")) && check.Message != "panic" {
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
	const calls = 4 // a panic and a call of nil in the kernel, and two in bits.Div64
	if n := strings.Count(text, "call void @__assertfail"); err != nil || n != calls {
		t.Errorf("there are %d assertions, not %d; error %v", n, calls, err)
	}
}
