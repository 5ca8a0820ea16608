package algo_test

import (
	"math"
	"testing"

	"github.com/gonvvm/gonvvm/device/algo"
	"github.com/gonvvm/gonvvm/device/algo/philox"
)

const seed, stream = 0x0123456789abcdef, 0xfedcba9876543210

func draws[T any](n int, draw func(*philox.Source) T) []T {
	x, source := make([]T, n), philox.New(seed, stream)
	for i := range x {
		x[i] = draw(&source)
	}
	return x
}

func checkRandom[T algo.Number](r rig, want []T) {
	r.Helper()
	dst := room[T](r, len(want))
	r.must(algo.Random(nil, dst, seed, stream))
	same(r, "Random", dst, want)
}

func TestRandomGivesTheHostsNumbers(t *testing.T) {
	everywhere(t, func(r rig) {
		for _, n := range r.lengths(0, 1, 1102) {
			checkRandom(r, draws(n, (*philox.Source).Uint32))
			checkRandom(r, draws(n, (*philox.Source).Uint64))
			checkRandom(r, draws(n, (*philox.Source).Float32))
			checkRandom(r, draws(n, (*philox.Source).Float64))
			checkRandom(r, bytesOf(draws(n, (*philox.Source).Uint32))[:n])
		}
		dst := room[float32](r, 501)
		r.must(algo.Normal(nil, dst, seed, stream))
		want := draws(501, (*philox.Source).NormFloat64)
		for i, got := range download(r, dst) {
			if !(math.Abs(float64(got)-want[i]) <= 0x1p-23*math.Abs(want[i])) {
				r.Fatalf("Normal gives %v at %d, not %v", got, i, want[i])
			}
		}
	})
}
