package algo_test

import (
	"math/rand/v2"
	"reflect"
	"testing"
	"unsafe"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/device/sim"
	"github.com/gonvvm/gonvvm/internal/testing/gputest"
	"github.com/gonvvm/gonvvm/internal/testing/must"
)

// rig is a device under test.
type rig struct {
	*testing.T
	dev    *device.Device
	random *rand.Rand
	// large is set for a GPU that has its own back end, and so can compile a kernel for any length.
	large bool
}

func newRig(t *testing.T, g *gputest.GPU, large bool) rig {
	return rig{t, g.Device, rand.New(rand.NewPCG(1, 2)), large}
}

func everywhere(t *testing.T, test func(r rig)) {
	t.Helper()
	gputest.Everywhere(t, func(t *testing.T, g *gputest.GPU, large bool) { test(newRig(t, g, large)) })
}

func simulated(t *testing.T, options sim.Options) rig {
	t.Helper()
	return newRig(t, gputest.NewSimulator(t, options), false)
}

func onGPU(t *testing.T) rig {
	t.Helper()
	return newRig(t, gputest.NewGPU(t), true)
}

func (r rig) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

// lengths returns the given ones, and on a GPU longer ones too.
func (r rig) lengths(lengths ...int) []int {
	if r.large {
		return append(lengths, 31, 257, 8192, 11264, 11265, 65536, 400_003, 1<<21+r.random.IntN(1<<20))
	}
	return lengths
}

// noise returns n elements of random bits.
func noise[T any](r rig, n int) []T {
	x := make([]T, n)
	for i, b := 0, bytesOf(x); i < len(b); i++ {
		b[i] = byte(r.random.Uint32())
	}
	return x
}

func bytesOf[T any](x []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(x))), len(x)*int(reflect.TypeFor[T]().Size()))
}

// upload returns a view of x between two guards, which the test's end checks. One of odd length is not aligned.
func upload[T any](r rig, x []T) *device.Buffer[T] {
	r.Helper()
	lead := 16 + len(x)%2
	all := noise[T](r, lead+len(x)+1)
	copy(all[lead:], x)
	b := must.Get(device.Upload(r.dev, all))
	r.Cleanup(func() {
		same(r, "what lies before a buffer", b.Slice(0, lead), all[:lead])
		same(r, "what lies after a buffer", b.Slice(lead+len(x), len(all)), all[lead+len(x):])
	})
	return b.Slice(lead, lead+len(x))
}

// room returns a buffer that holds noise.
func room[T any](r rig, n int) *device.Buffer[T] { return upload(r, noise[T](r, n)) }

func download[T any](r rig, b *device.Buffer[T]) []T {
	r.Helper()
	got, err := b.Download()
	r.must(err)
	return got
}

// same compares the bits of b with those of want.
func same[T any](r rig, what string, b *device.Buffer[T], want []T) {
	r.Helper()
	got := download(r, b)
	if string(bytesOf(got)) == string(bytesOf(want)) {
		return
	}
	for i := range min(len(got), len(want)) {
		if string(bytesOf(got[i:i+1])) != string(bytesOf(want[i:i+1])) {
			r.Fatalf("%s: element %d of %d of %T is %v, not %v", what, i, len(got), got[i], got[i], want[i])
		}
	}
	r.Fatalf("%s has %d elements, not %d", what, len(got), len(want))
}
