package gosrc_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/gonvvm/gonvvm/device/sim"
	"github.com/gonvvm/gonvvm/internal/testing/gputest"
	"github.com/gonvvm/gonvvm/kernel/gosrc"
	"github.com/gonvvm/gonvvm/nvptx"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// printCases has verbs, and what they print of n and x, in the source and in Go.
var printCases = []struct {
	verbs, source string
	operand       func(n int64, x float64) any
}{
	{"%c %3c %-3c %03c", "n", func(n int64, _ float64) any { return n }},
	{"%c %#v %+d %#o", "uint8(n)", func(n int64, _ float64) any { return uint8(n) }},
	{"%c %d %-05d %+v %x %#X %#08x %b %+.0d", "int32(n)", func(n int64, _ float64) any { return int32(n) }},
	{"%v %#b %6.3o", "uint64(n)", func(n int64, _ float64) any { return uint64(n) }},
	{"%t %06v", "n < 0", func(n int64, _ float64) any { return n < 0 }},
	{"%v %f %.0f %+012.2E %-9.3g %#g %#.0e %+v", "x", func(_ int64, x float64) any { return x }},
	{"%v %F %#v %.20G", "float32(x)", func(_ int64, x float64) any { return float32(x) }},
	{"%.1f", "complex(2, x)", func(_ int64, x float64) any { return complex(2, x) }},
}

const printFrame = `package k
import "github.com/gonvvm/gonvvm/kernel/gpu"

func pair() (uint8, bool) { return 200, false }

//gonvvm:kernel
func K(integers []int64, floats []float64) {
	for i, n := range integers {
		x := floats[i]
		%s
	}
	var none *int
	gpu.Printf("%%v %%p %%7v %%v %%4s %%q 100%%%% %%c%% d\n", none, none, none, gpu.ToF16(1.25), "5%%", "q", 'é', len(floats)*0)
	println(pair())
	print("a", 1e-7, none, "\n")
}`

func TestPrintfPrintsAsGoDoes(t *testing.T) {
	integers := []int64{0, 1, -1, 'g', 0x7f, 0x80, 233, 0x7ff, 0x800, 0xd800, 0xffff, 0x10000, 0x10ffff, 0x110000, 1<<32 + 'a', math.MinInt64, math.MaxInt64, -255}
	floats := []float64{
		0, math.Copysign(0, -1), 0.5, 2.5, -0.1, 1e-5, 999999.5, 1e6, 1e23, 123456789, 0x1p-44, 9.995,
		math.MaxFloat64, 5e-324, math.Inf(1), math.Inf(-1), math.NaN(), math.MaxFloat32,
	}
	for random := rand.New(rand.NewPCG(1, 2)); *every && len(floats) < 1000; {
		integers = append(integers, int64(random.Uint64())>>random.IntN(64), random.Int64N(0x11000))
		floats = append(floats, math.Float64frombits(random.Uint64()&^(1<<random.IntN(53)-1)), math.Round(random.NormFloat64()*1e4)/1e3)
	}
	var format, want string
	var operands []string
	for _, c := range printCases {
		for verb := range strings.FieldsSeq(c.verbs) {
			format, operands = format+verb+"|", append(operands, c.source)
		}
	}
	for i, n := range integers {
		for _, c := range printCases {
			for verb := range strings.FieldsSeq(c.verbs) {
				want += fmt.Sprintf(verb+"|", c.operand(n, floats[i]))
			}
		}
		want += "\n"
	}
	want += "<nil> 0x0   <nil> 1.25   5% \"q\" 100% é 0\n200 false\na1e-070x0\n"
	m := must(gosrc.Text("k.go", fmt.Sprintf(printFrame, fmt.Sprintf("gpu.Printf(%q, %s)", format+"\n", strings.Join(operands, ", "))), gosrc.Options{}))
	launch := func(g *gputest.GPU) {
		g.Launch("K", gputest.Shape(1, 1), gputest.Upload(g, integers), gputest.Upload(g, floats))
	}
	compare := func(t *testing.T, got string) {
		lines := strings.Split(got, "\n")
		for i, line := range strings.Split(strings.TrimSuffix(want, "\n"), "\n") {
			if i >= len(lines) || lines[i] != line {
				t.Fatalf("line %d:\ngot  %q\nwant %q", i+1, lines[min(i, len(lines)-1)], line)
			}
		}
	}
	gputest.RunBest(t, target.SM50, m, func(t *testing.T, g *gputest.GPU) {
		const childVariable = "GONVVM_TEST_CHILD"
		switch {
		case g.Simulated():
			var out strings.Builder
			dev := must(sim.Open(t.Context(), sim.Options{Stdout: &out}))
			t.Cleanup(func() { g.Must(dev.Close()) })
			launch(gputest.Loaded(t, must(dev.Compile(t.Context(), m, nvptx.Options{}))))
			compare(t, out.String())
		case os.Getenv(childVariable) != "":
			launch(g)
		default: // the driver writes to the process's own output
			child := exec.CommandContext(t.Context(), os.Args[0], fmt.Sprint("-every=", *every), "-test.run", "^"+strings.ReplaceAll(regexp.QuoteMeta(t.Name()), "/", "$/^")+"$")
			child.Env = append(os.Environ(), childVariable+"=1")
			out, err := child.Output()
			g.Must(err)
			compare(t, string(out))
		}
	})
}
