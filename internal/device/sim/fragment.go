package sim

import (
	"math"

	"github.com/gonvvm/gonvvm/internal/ptx"
	"github.com/gonvvm/gonvvm/minifloat"
)

// A fragment is how a warp holds a matrix in its registers. The matrix is a list of lines: the rows of the
// left factor and of the sum, and the columns of the right factor.
type fragment struct {
	element       ptx.Type
	lines, length int
	// bands is how many groups of 8 lines make a tile, and run how many neighbours in a line one lane holds.
	bands, run int
	words      int  // in each lane, which may repeat the elements
	transposed bool // the lanes hold the lines' places as if they were lines
}

func (f *fragment) perWord() int { return max(1, 32/f.element.Bits) }

// newFragment makes one that holds each element once.
func newFragment(element ptx.Type, lines, length, bands, run int) *fragment {
	f := &fragment{element: element, lines: lines, length: length, bands: min(bands, lines/8), run: run}
	f.words = lines * length / warpSize / f.perWord()
	return f
}

func factorFragment(element ptx.Type, lines, depth, bands int) *fragment {
	return newFragment(element, lines, depth, bands, max(1, 32/element.Bits))
}

func sumFragment(element ptx.Type, rows, columns int) *fragment {
	return newFragment(element, rows, columns, 2, 2)
}

// valid reports whether the lanes can share the elements evenly.
func (f *fragment) valid() bool {
	return f.element.Lanes == 1 && 4 <= f.element.Bits && f.element.Bits <= 64 && f.words > 0 && f.lines%(8*f.bands) == 0 && f.length%(4*f.run) == 0
}

// each visits every element of every lane, with its index in the matrix.
func (f *fragment) each(visit func(lane, word, shift, index int)) {
	perWord, spans := f.perWord(), f.length/(4*f.run)
	for i := range f.words * perWord {
		group := i / f.run % (f.lines / 8 * spans)
		line, place := (group/f.bands/spans*f.bands+group%f.bands)*8, group/f.bands%spans*4*f.run+i%f.run
		for lane := range warpSize {
			index := (line+lane/4)*f.length + place + lane%4*f.run
			if f.transposed {
				index = index%f.length*f.lines + index/f.length
			}
			visit(lane, i/perWord, i%perWord*f.element.Bits, index)
		}
	}
}

func (f *fragment) gather(words []row) []float64 {
	matrix, value := make([]float64, f.lines*f.length), elementValue(f.element)
	f.each(func(lane, word, shift, index int) {
		matrix[index] = value(words[word][lane] >> shift & ones(f.element.Bits))
	})
	return matrix
}

// scatter rounds a sum. An integer wraps unless it saturates.
func (f *fragment) scatter(words []row, matrix []float64, saturates bool) {
	clear(words)
	format := f.element.Format()
	f.each(func(lane, word, shift, index int) {
		switch x := matrix[index]; {
		case format.Fraction > 0:
			words[word][lane] |= nearest(format, x) << shift
		case saturates:
			words[word][lane] = uint64(uint32(int32(max(math.MinInt32, min(x, math.MaxInt32)))))
		default:
			words[word][lane] = uint64(uint32(int64(x)))
		}
	})
}

func elementValue(t ptx.Type) func(bits uint64) float64 {
	switch f := t.Format(); {
	case t.Name == "tf32":
		return func(x uint64) float64 { return valueOf(f, x&0xffffe000) }
	case t.Name == "e4m3":
		return func(x uint64) float64 { return float64(minifloat.E4M3(x).Float32()) }
	case t.Name == "e5m2":
		return func(x uint64) float64 { return float64(minifloat.E5M2(x).Float32()) }
	case t.IsFloat():
		return func(x uint64) float64 { return valueOf(f, x) }
	case t.Signed():
		return func(x uint64) float64 { return float64(signed(x, t.Bits)) }
	}
	return func(x uint64) float64 { return float64(x) }
}
