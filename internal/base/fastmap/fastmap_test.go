package fastmap

import (
	"maps"
	"math/rand/v2"
	"strconv"
	"testing"
)

var sizes = []int{1, 8, 9, 17, 100, 20_000, 5}

func TestObjectsAgreeWithAMap(t *testing.T) {
	var got Objects[int]
	r := rand.New(rand.NewPCG(1, 2))
	for _, size := range sizes {
		keys := []any{nil, 7, "text", (*[32]byte)(nil)} // these are only asked for
		for range size {
			keys = append(keys, []any{new([32]byte), new([48]byte), new([300]*int)}[r.IntN(3)])
		}
		got.Clear()
		want := map[any]int{}
		for i := range 4 * size {
			if i == size {
				got.Grow(size)
			}
			key := keys[4+r.IntN(size)]
			if _, had := want[key]; got.Set(key, i) == had {
				t.Fatalf("size %d, step %d: Set is wrong about a key that was there: %v", size, i, had)
			}
			want[key] = i
			key = keys[r.IntN(len(keys))]
			v, ok := got.Lookup(key)
			if w, has := want[key]; v != w || ok != has {
				t.Fatalf("size %d, step %d: got %d, %v; want %d, %v", size, i, v, ok, w, has)
			}
		}
	}
}

func TestStringsAgreeWithAMap(t *testing.T) {
	var got Strings[int]
	r := rand.New(rand.NewPCG(1, 2))
	for _, size := range sizes {
		got.Clear()
		want := map[string]int{}
		for i := range 4 * size {
			if i == size {
				got.Grow(size / 2)
			}
			key := strconv.Itoa(r.IntN(size))
			place, isNew := got.At(key)
			if w, had := want[key]; isNew == had || *place != w {
				t.Fatalf("size %d, step %d: At gives %d, %v; the map has %d, %v", size, i, *place, isNew, w, had)
			}
			*place, want[key] = i, i
			key = strconv.Itoa(r.IntN(2 * size))
			v, ok := got.Lookup(key)
			if w, has := want[key]; v != w || ok != has {
				t.Fatalf("size %d, step %d: got %d, %v; want %d, %v", size, i, v, ok, w, has)
			}
		}
		if !maps.Equal(maps.Collect(got.All()), want) {
			t.Errorf("size %d: All lists other entries", size)
		}
	}
}
