package compare_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gonvvm/gonvvm/device/compare"
	"github.com/gonvvm/gonvvm/internal/testing/gputest"
	"github.com/gonvvm/gonvvm/internal/testing/must"
	"github.com/gonvvm/gonvvm/internal/testing/testenv"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/ir/parse"
	"github.com/gonvvm/gonvvm/kernel/gosrc"
)

type recorder struct {
	testing.TB
	errors []string
}

func (r *recorder) Errorf(format string, args ...any) {
	r.errors = append(r.errors, fmt.Sprintf(format, args...))
}

func check(t *testing.T, m *ir.Module, args ...any) string {
	testenv.Toolchains(t)
	r := &recorder{TB: t}
	compare.Check(r, m, "k", gputest.Shape(1, 64), args...)
	return strings.Join(r.errors, "\n")
}

type point struct{ Inexact, Cancelled, NaN float32 }

// libdevice's own code gives other last bits than the simulator's true values.
func TestInexactResultsAgree(t *testing.T) {
	testenv.NeedLibdevice(t)
	m := must.Get(gosrc.Text("k.go", `package p
import (
	"github.com/gonvvm/gonvvm/kernel/gpu"
)
type Point struct{ Inexact, Cancelled, NaN float32 }
//gonvvm:kernel
func k(points []Point, bits []int32) {
	t := gpu.ThreadX()
	x := float32(t)/7 + 0.1
	y := gpu.Tan(x) + gpu.Erfc(x)*gpu.Pow(x, 1.7)
	points[t] = Point{y, (gpu.Exp(gpu.Log(x)) - x) * 1e6, gpu.Sqrt(-x)}
	bits[t] = int32(gpu.Sinh(x) * 1e5)
}`, gosrc.Options{}))
	if said := check(t, m, make([]point, 64), make([]int32, 64)); said != "" {
		t.Error(said)
	}
}

// Without its work-around, llc converts 1.5 to the i1 that is its comparison with zero. An inexact value beside that excuses nothing.
func TestAMiscompileIsNamed(t *testing.T) {
	testenv.Named(t, "llc-22")
	testenv.NeedLibdevice(t)
	m := must.Get(parse.Text("bits.ll", `define ptx_kernel void @k(ptr %pairs) {
		%t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
		%own = getelementptr [2 x float], ptr %pairs, i32 %t
		%x = load float, ptr %own
		%sine = call float @llvm.sin.f32(float %x)
		store float %sine, ptr %own
		%bit = fptoui float %x to i1
		%y = select i1 %bit, float %sine, float 8.0
		%next = getelementptr float, ptr %own, i32 1
		store float %y, ptr %next
		ret void
	}`))
	pairs := slices.Repeat([][2]float32{{1.5, 0}}, 64)
	if said := check(t, m, pairs); said != "" {
		t.Error(said)
	}
	t.Setenv("GONVVM_DISABLE_WORKAROUNDS", "float-to-narrow")
	if said := check(t, m, pairs); !regexp.MustCompile(`llc 22.* pairs\[0\]\[1\] is 8 .* stores 0\.997.* at bits.ll:10`).MatchString(said) || pairs[0][0] != 1.5 {
		t.Errorf("got %q", said)
	}
}

func TestTheKernelsOwnFaultIsNoMiscompile(t *testing.T) {
	m := must.Get(parse.Text("race.ll", "define ptx_kernel void @k(ptr %p) { store i32 1, ptr %p ret void }"))
	if said := check(t, m, []int32{0}); !strings.Contains(said, "race.ll:1") || strings.Contains(said, "\ncompare:") {
		t.Errorf("got %q", said)
	}
}

func TestSlicesWithinAnArgumentAreBuffers(t *testing.T) {
	m := must.Get(gosrc.Text("k.go", `package p
import "github.com/gonvvm/gonvvm/kernel/gpu"
//gonvvm:kernel
func k(a struct{ n int32; x [2][]int32 }) { a.x[1][gpu.ThreadX()] = a.x[0][a.n] }`, gosrc.Options{}))
	type arg struct {
		n int32
		x [2][]int32
	}
	if said := check(t, m, arg{3, [2][]int32{{1, 2, 3}, make([]int32, 64)}}); !strings.Contains(said, "index out of range [3] with length 3") {
		t.Errorf("got %q", said)
	}
}
