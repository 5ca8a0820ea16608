package algo_test

import (
	"math"
	"math/big"
	"testing"

	"github.com/gonvvm/gonvvm/device/algo"
	"github.com/gonvvm/gonvvm/minifloat"
)

func checkHistogram[T algo.Number](r rig, x []T, bins int, lo, hi T, bin func(T) int) {
	r.Helper()
	want, counts := make([]int, bins), room[int](r, bins)
	for _, x := range x {
		if i := bin(x); i >= 0 {
			want[i]++
		}
	}
	r.must(algo.Histogram(nil, counts, upload(r, x), lo, hi))
	same(r, "Histogram", counts, want)
}

// checkIntegerBins adds to noise the numbers on each side of the edges of some bins.
func checkIntegerBins[T int8 | uint8 | int16 | uint32 | int64 | uint64](r rig, n, bins int, lo, hi T) {
	r.Helper()
	width := new(big.Int).SetUint64(uint64(hi) - uint64(lo))
	width.Add(width, big.NewInt(1))
	x := append(noise[T](r, n), lo, hi, lo-1, hi+1)
	for range 50 {
		edge := big.NewInt(int64(r.random.IntN(bins)))
		at := lo + T(edge.Mul(edge, width).Div(edge, big.NewInt(int64(bins))).Uint64())
		x = append(x, at-1, at, at+1)
	}
	checkHistogram(r, x, bins, lo, hi, func(x T) int {
		if x < lo || x > hi {
			return -1
		}
		d := new(big.Int).SetUint64(uint64(x) - uint64(lo))
		return int(d.Mul(d, big.NewInt(int64(bins))).Div(d, width).Int64())
	})
}

func TestHistogramOfIntegers(t *testing.T) {
	everywhere(t, func(r rig) {
		for _, n := range r.lengths(0, 20_001) {
			checkIntegerBins[uint8](r, n, 256, 0, 255)
		}
		checkIntegerBins[int8](r, 500, 7, -100, 90)
		checkIntegerBins[int8](r, 500, 1000, -3, 3)
		checkIntegerBins[int16](r, 501, 3000, -20000, 30000)
		checkIntegerBins[uint32](r, 500, 20_000, 5, math.MaxUint32)
		checkIntegerBins[int64](r, 9001, 77, math.MinInt64, math.MaxInt64)
		checkIntegerBins[uint64](r, 500, 13, 1<<63, math.MaxUint64-12345)
		checkIntegerBins[uint64](r, 0, 1, 9, 9)
		checkHistogram(r, nil, 3, 0, uint8(2), nil)
	})
}

func TestHistogramOfFloats(t *testing.T) {
	everywhere(t, func(r rig) {
		bin := func(x float64) int { // 49 bins from -7 to 42, where multiplying by 1/49 would round down
			if x >= -7 && x <= 42 {
				return min(int(math.Floor(x))+7, 48)
			}
			return -1
		}
		x := []float32{float32(math.NaN()), float32(math.Inf(1))}
		var halves []minifloat.Float16
		for i := -40; i < 200; i++ {
			x, halves = append(x, float32(i)/4), append(halves, minifloat.From[minifloat.Float16](float64(i)/4))
		}
		checkHistogram(r, x, 49, -7, 42, func(x float32) int { return bin(float64(x)) })
		checkHistogram(r, halves, 49, halves[12], halves[208], func(x minifloat.Float16) int { return bin(smallFloat(x)) })
	})
}
