package library

import (
	"cmp"
	"math"
	"slices"
	"sort"
)

// pattern returns keys in an order that takes a sort down one of its paths. The low bits number them.
func pattern(l *log, s []int32, kind int) []int32 {
	for i := range s {
		keys := [...]int{l.IntN(1000), l.IntN(4), i, -i, min(i, len(s)-i), i % 7, i + 40*(l.IntN(30)/29), 0}
		s[i] = int32(keys[kind%len(keys)]<<10 + i)
	}
	return s
}

func byKey(a, b int32) int { return cmp.Compare(a>>10, b>>10) }

//gonvvm:kernel
func Sorts(seeds []uint64, out [][Notes]uint64) {
	each(seeds, out, func(l *log, seed int) {
		s := make([]int32, []int{0, 1, 12, 13, 70, 150}[seed/8%6], 150)
		slices.SortFunc(pattern(l, s, seed), byKey) // equal keys too end up as on the host
		digest(l, s)
		slices.SortStableFunc(pattern(l, s, seed), byKey)
		digest(l, s)
		l.bools(slices.IsSorted(s), slices.IsSortedFunc(s, byKey))

		floats := make([]float64, len(s)/4, 40)
		for i := range floats {
			floats[i] = []float64{math.NaN(), 0, math.Copysign(0, -1), l.Float64(), math.Inf(-1)}[l.IntN(5)]
		}
		slices.Sort(floats)
		for _, x := range floats {
			l.float(x)
		}
	})
}

//gonvvm:kernel
func Slices(seeds []uint64, out [][Notes]uint64) {
	each(seeds, out, func(l *log, seed int) {
		s, odd := fill(l, make([]int16, 4+seed%9, 40), 6), func(x int16) bool { return x&1 == 1 }
		l.ints(slices.Index(s, 3), slices.IndexFunc(s, odd), int(slices.Max(s)), int(slices.Min(s)), slices.Compare(s[:2], s[2:]))
		l.ints(int(slices.MaxFunc(s, cmp.Compare)), int(slices.MinFunc(s, cmp.Compare)), slices.CompareFunc(s[1:], s, cmp.Compare))
		l.bools(slices.Contains(s, 5), slices.ContainsFunc(s, odd), slices.Equal(s[:1], s[1:2]))
		slices.Reverse(s)
		digest(l, s)
		for round := range 4 { // what is put in can be any part of the same memory
			from, i := l.IntN(20), l.IntN(len(s))
			if v := s[from : from+l.IntN(5)]; round%2 == 0 {
				s = slices.Insert(s, i, v...)
			} else {
				s = slices.Replace(s, i, min(i+2, len(s)-1), v...)
			}
			digest(l, s[:cap(s)])
		}
		digest(l, slices.Grow(slices.Delete(s, 0, 1), 3))
		digest(l, slices.DeleteFunc(slices.Compact(s), odd))
		for chunk := range slices.Chunk(slices.Clip(s), 5) {
			digest(l, chunk)
		}
		for i, x := range slices.Backward(s[:2]) {
			l.ints(i, int(x))
		}
		digest(l, slices.AppendSeq(make([]int16, 0, 40), slices.Values(s)))

		sorted := []int{1, 3, 3, 3, 8, 9}
		at, found := slices.BinarySearch(sorted, seed%11)
		byFunc, _ := slices.BinarySearchFunc(sorted, float32(seed%11)-0.5, func(x int, y float32) int { return cmp.Compare(float32(x), y) })
		l.ints(at, byFunc, sort.SearchInts(sorted, seed%11), sort.Search(100, func(i int) bool { return i*i > seed }))
		l.bools(found, sort.IntsAreSorted(sorted))
	})
}
