// Package library holds kernels that import other packages. The tests run them twice: as Go has
// compiled them, and as gosrc does. Each takes seeds, and notes what it computes from them.
package library

import (
	"math"
	"math/rand/v2"

	"github.com/gonvvm/gonvvm/kernel/gpu"
)

// Notes is how many notes there is room for, for each seed.
const Notes = 200

// Exact lists the kernels whose notes must have the same bits everywhere.
var Exact = map[string]func(seeds []uint64, out [][Notes]uint64){
	"Sorts": Sorts, "Slices": Slices, "Bytes": Bytes, "Text": Text, "Numbers": Numbers, "Language": Language, "Own": Own,
}

type log struct {
	notes *[Notes]uint64
	n     int
	*rand.Rand
}

//go:noinline
func (l *log) bits(x uint64) {
	l.notes[l.n] = x
	l.n++
}

func (l *log) ints(all ...int) {
	for _, x := range all {
		l.bits(uint64(x))
	}
}

func (l *log) bools(all ...bool) {
	bits := uint64(1)
	for _, x := range all {
		if bits <<= 1; x {
			bits++
		}
	}
	l.bits(bits)
}

func (l *log) float(x float64) {
	if x != x {
		x = math.NaN()
	}
	l.bits(math.Float64bits(x))
}

// digest notes the elements of s, and their order.
func digest[T gpu.Integer](l *log, s []T) {
	sum := uint64(len(s))
	for _, x := range s {
		sum = sum*1_000_003 + uint64(x)
	}
	l.bits(sum)
}

// fill gives each element a random value below n.
func fill[T gpu.Integer](l *log, s []T, n int) []T {
	for i := range s {
		s[i] = T(l.IntN(n))
	}
	return s
}

func each(seeds []uint64, out [][Notes]uint64, test func(l *log, seed int)) {
	for i := range gpu.GridStride(len(seeds)) {
		test(&log{notes: &out[i], Rand: rand.New(rand.NewPCG(seeds[i], 1))}, int(seeds[i]))
	}
}
