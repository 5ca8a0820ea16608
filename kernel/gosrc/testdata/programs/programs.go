// Package programs holds kernels that the tests run twice: as Go has compiled them, and as
// gosrc does. Each takes pairs of operands, and notes what it computes from them.
package programs

import (
	"embed"
	"math"

	"github.com/gonvvm/gonvvm/kernel/gpu"
)

// Source is this package.
//
//go:embed *.go
var Source embed.FS

// Notes is how many notes there is room for, for each pair.
const Notes = 400

// Exact lists the kernels whose notes must have the same bits everywhere.
var Exact = map[string]func(in [][2]uint64, out [][Notes]uint64){
	"Integers": Integers, "Floats": Floats, "Bits": Bits, "Control": Control,
	"Data": Data, "Functions": Functions, "Generics": Generics,
}

type log struct {
	notes *[Notes]uint64
	n     int
}

//go:noinline
func (l *log) bits(x uint64) {
	l.notes[l.n] = x
	l.n++
}

func (l *log) int(x int) { l.bits(uint64(x)) }

func (l *log) bool(x bool) {
	n := 2
	if x {
		n = 1
	}
	l.int(n)
}

//go:noinline
func (l *log) float(x float64) {
	if x != x {
		x = math.NaN()
	}
	l.bits(math.Float64bits(x))
}

func (l *log) complex(x complex128) {
	l.float(real(x))
	l.float(imag(x))
}

func each(in [][2]uint64, out [][Notes]uint64, test func(l *log, a, b uint64)) {
	for i := range gpu.GridStride(len(in)) {
		test(&log{notes: &out[i]}, in[i][0], in[i][1])
	}
}
