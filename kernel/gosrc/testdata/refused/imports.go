package refused

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"sort"

	"github.com/gonvvm/gonvvm/kernel/gpu"
)

func made() []int { return make([]int, 4) } // want go-escape: the memory of make outlives

//gonvvm:kernel
func Imports(x []int, b []byte, h []gpu.F16) {
	x[0] = slices.Max(x)
	h[0] = slices.Max(h)                // want go-subset: use its methods
	_ = slices.Clone(x)                 // want go-subset: not for the device
	_ = slices.Concat(x, x)             // want go-subset: cannot make a new slice
	_ = slices.Sorted(slices.Values(x)) // want go-subset: cannot make a new slice
	_ = bytes.Runes(b)                  // want go-subset: a constant capacity
	x[0] = rand.Int()                   // want go-subset: rand.New(rand.NewPCG(
	sort.IntSlice(x).Sort()
	var last *rand.PCG
	for range x {
		last = rand.NewPCG(1, 2) // want go-escape: beyond its round
	}
	_, _ = last, made()
}

type steady struct{}

func (steady) Uint64() uint64 { return 4 }

//gonvvm:kernel
func OtherSource(x []int) {
	x[0] = rand.New(steady{}).Int() // want go-subset: only a *rand.PCG works
}
