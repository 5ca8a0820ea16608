package algo_test

import (
	"cmp"
	"math"
	"slices"
	"testing"

	"github.com/gonvvm/gonvvm/device/algo"
	"github.com/gonvvm/gonvvm/minifloat"
)

// checkSort compares with Go's stable sort, ascending into other buffers and descending in place.
func checkSort[K algo.Number, V any](r rig, compare func(a, b K) int, keys []K) {
	r.Helper()
	values, n := noise[V](r, len(keys)), len(keys)
	for order, sign := range []int{algo.Ascending: 1, algo.Descending: -1} {
		places := make([]int, n)
		for i := range places {
			places[i] = i
		}
		slices.SortFunc(places, func(i, j int) int { return cmp.Or(sign*compare(keys[i], keys[j]), i-j) })
		wantKeys, wantValues := make([]K, n), make([]V, n)
		for i, from := range places {
			wantKeys[i], wantValues[i] = keys[from], values[from]
		}
		srcKeys, srcValues := upload(r, keys), upload(r, values)
		dstKeys, dstValues := srcKeys, srcValues
		if sign > 0 {
			dstKeys, dstValues = room[K](r, n), room[V](r, n)
		}
		r.must(algo.Sort(nil, dstKeys, srcKeys, algo.Order(order)))
		same(r, "Sort", dstKeys, wantKeys)
		if sign > 0 {
			same(r, "the source", srcKeys, keys)
		}
		r.must(srcKeys.CopyFrom(keys))
		r.must(algo.SortPairs(nil, dstKeys, dstValues, srcKeys, srcValues, algo.Order(order)))
		same(r, "the keys of SortPairs", dstKeys, wantKeys)
		same(r, "the values of SortPairs", dstValues, wantValues)
	}
}

// someKeys returns noise in which half of the keys are among a few.
func someKeys[K algo.Number](r rig, n int, special ...K) []K {
	keys, few := noise[K](r, n), append(noise[K](r, 3), special...)
	for range n / 2 {
		keys[r.random.IntN(n)] = few[r.random.IntN(len(few))]
	}
	return keys
}

func checkKeys[K algo.Number, V any](r rig, lengths []int, special ...K) {
	r.Helper()
	for _, n := range lengths {
		checkSort[K, V](r, cmp.Compare, someKeys(r, n, special...))
	}
}

func checkSmallFloats[K interface {
	algo.Number
	Float32() float32
}](r rig, n int, special ...K,
) {
	r.Helper()
	checkSort[K, uint16](r, func(a, b K) int { return cmp.Compare(a.Float32(), b.Float32()) }, someKeys(r, n, special...))
}

func TestSortWithWholeTiles(t *testing.T) {
	everywhere(t, func(r rig) { checkKeys[uint32, uint32](r, r.lengths(0, 1, 9000), 0, math.MaxUint32) })
}

func TestSortEveryKindOfKey(t *testing.T) {
	algo.Shrink(t)
	everywhere(t, func(r rig) {
		short, inf, minus := []int{301}, math.Inf(1), math.Copysign(0, -1)
		checkKeys[int8, [3]byte](r, []int{3000}, math.MinInt8, math.MaxInt8) // three portions
		checkKeys[int16, [16]uint64](r, []int{1400}, math.MinInt16, math.MaxInt16)
		checkKeys[int, bool](r, short, math.MinInt, math.MaxInt, 0, -1)
		checkKeys[float32, uint8](r, short, 0, float32(minus), float32(inf), float32(-inf), float32(math.NaN()))
		checkKeys[float64, [3]float32](r, short, 0, minus, inf, -inf, math.NaN(), -math.NaN())
		checkSmallFloats[minifloat.Float16](r, 300, 0, 0x8000, 0x7c00, 0xfc00, 0x7c01)
		checkSmallFloats[minifloat.BFloat16](r, 300, 0, 0x8000, 0x7f80, 0xff80, 0x7f81)
		checkSmallFloats[minifloat.E4M3](r, 600)
		checkSmallFloats[minifloat.E5M2](r, 600)
	})
}

func TestSortLongInputsOfEveryWidth(t *testing.T) {
	r, lengths := onGPU(t), []int{70_001, 3_000_000}
	checkKeys[uint8, uint64](r, lengths)
	checkKeys[int16, [5]uint32](r, lengths)
	checkKeys[float32, uint16](r, lengths, 0, float32(math.Inf(1)))
	checkKeys[int64, int32](r, lengths)
	checkKeys[float64, [16]uint64](r, []int{500_000})
}
