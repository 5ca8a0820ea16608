package fast_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/examples/fast"
	"github.com/gonvvm/gonvvm/internal/testing/gputest"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// whole returns small whole numbers, whose sums are exact in any order.
func whole(n int, seed uint64) []float32 {
	random, x := rand.New(rand.NewPCG(seed, uint64(n))), make([]float32, n)
	for i := range x {
		x[i] = float32(random.IntN(9) - 4)
	}
	return x
}

// guarded is an output with poison in it, and after it.
type guarded[T comparable] struct {
	*device.Buffer[T]
	all    *device.Buffer[T]
	poison T
}

func output[T comparable](g *gputest.GPU, n int, poison T) guarded[T] {
	all := gputest.Upload(g, slices.Repeat([]T{poison}, n+4096))
	return guarded[T]{all.Slice(0, n), all, poison}
}

func (o guarded[T]) read(t *testing.T, g *gputest.GPU) []T {
	t.Helper()
	got := gputest.Download(g, o.all)
	if i := slices.IndexFunc(got[o.Len():], func(x T) bool { return x != o.poison }); i >= 0 {
		t.Fatalf("element %d past the end was written", i)
	}
	return got[:o.Len()]
}

func equal[T comparable](t *testing.T, what string, got, want []T) {
	t.Helper()
	for i := range want {
		if got[i] != want[i] {
			t.Fatalf("%s: element %d is %v, want %v", what, i, got[i], want[i])
		}
	}
}

const poison = float32(1e30)

var (
	transposes = []fast.Transpose{fast.DefaultTranspose}
	softmaxes  = []fast.Softmax{fast.SoftmaxFor(1), fast.SoftmaxFor(301), fast.SoftmaxFor(1028), fast.SoftmaxFor(4096)}
)

func TestStreamingKernels(t *testing.T) {
	t.Parallel()
	m := ir.NewModule()
	fast.DefaultSaxpy.Define(m)
	defineAll(m, transposes)
	defineAll(m, softmaxes)
	gputest.RunBest(t, target.SM80, m, func(t *testing.T, g *gputest.GPU) {
		lengths, shapes := []int{0, 1, 3, 4, 127, 1025, 8192, 20_003}, [][2]int{{0, 5}, {1, 1}, {1, 70}, {65, 1}, {64, 128}, {131, 67}}
		if !g.Simulated() {
			lengths, shapes = append(lengths, 1<<20, 30_000_001), append(shapes, [2]int{3001, 2999}, [2]int{2, 5_000_000})
		}
		for _, n := range lengths {
			checkSaxpy(t, g, n)
		}
		for _, shape := range shapes {
			checkTranspose(t, g, shape[0], shape[1])
		}
		for _, s := range softmaxes {
			checkSoftmax(t, g, s)
		}
	})
}

func defineAll[V interface{ Define(*ir.Module) }](m *ir.Module, variants []V) {
	for _, v := range variants {
		v.Define(m)
	}
}

func checkSaxpy(t *testing.T, g *gputest.GPU, n int) {
	x, want, y := whole(n, 1), whole(n, 2), output(g, n, poison)
	g.Must(y.CopyFrom(want))
	for i := range want {
		want[i] += 2.5 * x[i]
	}
	g.Must(fast.DefaultSaxpy.Launch(g.Module, 2.5, gputest.Upload(g, x), y.Buffer))
	equal(t, fmt.Sprint("saxpy of ", n), y.read(t, g), want)
}

func checkTranspose(t *testing.T, g *gputest.GPU, rows, columns int) {
	x, want := make([]float32, rows*columns), make([]float32, rows*columns)
	for i := range x {
		x[i], want[i%columns*rows+i/columns] = float32(i), float32(i)
	}
	for _, v := range transposes {
		y := output(g, len(x), poison)
		g.Must(v.Launch(g.Module, y.Buffer, gputest.Upload(g, x), rows, columns))
		equal(t, fmt.Sprintf("%+v of %d by %d", v, rows, columns), y.read(t, g), want)
	}
}

func checkSoftmax(t *testing.T, g *gputest.GPU, s fast.Softmax) {
	offsets := []float32{0, 500, -500} // exp alone would overflow, and underflow
	x := whole(len(offsets)*s.Columns, 4)
	for i := range x {
		x[i] += offsets[i/s.Columns]
	}
	if s.Columns > 1 {
		x[0] = float32(math.Inf(-1))
	}
	y := output(g, len(x), poison)
	g.Must(s.Launch(g.Module, y.Buffer, gputest.Upload(g, x)))
	got := y.read(t, g)
	for row, offset := range offsets {
		exp := func(i int) float64 { return math.Exp(float64(x[row*s.Columns+i] - offset)) }
		var sum float64
		for i := range s.Columns {
			sum += exp(i)
		}
		for i, got := range got[row*s.Columns:][:s.Columns] {
			if want := exp(i) / sum; !(math.Abs(float64(got)-want) <= 1e-6*want) {
				t.Fatalf("%+v: element %d of row %d is %v, want %v", s, i, row, got, want)
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	t.Parallel()
	shape := fast.Shape{M: 8, N: 8, K: 8}
	for _, v := range []interface{ Define(*ir.Module) }{
		fast.Saxpy{}, fast.Transpose{}, fast.SoftmaxFor(32769), fast.SoftmaxFor(-1),
		fast.Sgemm{}, fast.Sgemm{Shape: shape}, fast.SgemmVariants(fast.Shape{})[0],
	} {
		m := ir.NewModule()
		if v.Define(m); m.Err() == nil || !strings.Contains(m.Err().Error(), "it needs") {
			t.Errorf("%T%+[1]v gives %v", v, m.Err())
		}
	}

	m := ir.NewModule()
	fast.DefaultSaxpy.Define(m)
	g := gputest.Simulate(t, m)
	x, y := gputest.Alloc[float32](g, 64), gputest.Alloc[float32](g, 64)
	for what, c := range map[string]struct{ got, want error }{
		"lengths differ":  {fast.DefaultSaxpy.Launch(g.Module, 1, x.Slice(0, 8), y), device.ErrArgument},
		"not aligned":     {fast.DefaultSaxpy.Launch(g.Module, 1, x.Slice(1, 9), y.Slice(0, 8)), device.ErrArgument},
		"overlap":         {fast.DefaultSaxpy.Launch(g.Module, 1, x, x), device.ErrArgument},
		"another variant": {fast.Saxpy{}.Launch(g.Module, 1, x, y), device.ErrNotFound},
		"part of a row":   {fast.SoftmaxFor(5).Launch(g.Module, y, x), device.ErrArgument},
		"bad view":        {fast.SoftmaxFor(5).Launch(g.Module, y.Slice(0, 65), x.Slice(0, 65)), device.ErrArgument},
		"negative rows":   {fast.DefaultTranspose.Launch(g.Module, y, x, -8, -8), device.ErrArgument},
		"another shape":   {fast.SgemmVariants(fast.Shape{M: 8, N: 8, K: 9})[0].Launch(g.Module, y, x, x), device.ErrArgument},
	} {
		if !errors.Is(c.got, c.want) {
			t.Errorf("%s: got %v, want %v", what, c.got, c.want)
		}
	}
}
