package gosrc_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gonvvm/gonvvm/device/sim"
	"github.com/gonvvm/gonvvm/internal/gputest"
	"github.com/gonvvm/gonvvm/kernel/gosrc"
	"github.com/gonvvm/gonvvm/nvptx"
)

func TestPrintfHasGosVerbs(t *testing.T) {
	const format = "%d %v %5d|%-4d|%03x %X %o %c %t %6v %.2f %+e %g %v %.1f %4s %q 100%%\n"
	m, err := gosrc.Text("k.go", `package k
import "github.com/gonvvm/gonvvm/kernel/gpu"

func pair() (uint8, bool) { return 200, false }

//gonvvm:kernel
func K(n int8, x float32) {
	gpu.Printf(`+fmt.Sprintf("%q", format)+`, n, uint64(n), int(n)<<40, 7, uint8(n), 255, 8, 'g', n < 0, n > 0, x, 1e10, x, gpu.ToF16(x), complex(x, 2), "5%", "q")
	println(pair())
	print("a", n, "\n")
}`, gosrc.Options{})
	if err != nil {
		t.Fatal(err)
	}
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	var out strings.Builder
	dev, err := sim.Open(t.Context(), sim.Options{Stdout: &out})
	must(err)
	defer dev.Close()
	mod, err := dev.Compile(t.Context(), m, nvptx.Options{})
	must(err)
	k, err := mod.Kernel("K")
	must(err)
	n, x := int8(-3), float32(1.25)
	must(k.Launch(gputest.Shape(1, 1), n, x))
	must(dev.Synchronize())
	want := fmt.Sprintf(format, n, uint64(n), int(n)<<40, 7, uint8(n), 255, 8, 'g', n < 0, n > 0, x, 1e10, x, x, complex(x, 2), "5%", "q") + "200 false\na-3\n"
	if out.String() != want {
		t.Errorf("got  %q\nwant %q", &out, want)
	}
}
