package operations

import "github.com/gonvvm/gonvvm/kernel/gpu"

// Sparse is a matrix in compressed rows.
type Sparse struct {
	Scale   float32
	Starts  []int32
	Entries Entries
}

// Entries are those of a Sparse.
type Entries struct {
	Columns []uint16
	Values  []float32
}

func (m Sparse) row(i int, x []float32) (sum float32) {
	for j := m.Starts[i]; j < m.Starts[i+1]; j++ {
		sum += m.Entries.Values[j] * x[m.Entries.Columns[j]]
	}
	return m.Scale * sum
}

//gonvvm:kernel
//gonvvm:noalias y
func Multiply(m Sparse, x, y []float32) {
	for i := range gpu.GridStride(len(y)) {
		y[i] = m.row(i, x)
	}
}

// Lists is read in place, since it has an array.
type Lists struct {
	Flag bool
	Of   [3][][2]int32
	Out  []int
}

//gonvvm:kernel
func Measure(l Lists) { measure(l) }

func measure(l Lists) {
	for i := range gpu.GridStride(len(l.Of)) {
		n := 1000*len(l.Of[i]) + 100*cap(l.Of[i])
		if l.Of[i] == nil && l.Flag {
			n = -1
		}
		for _, pair := range l.Of[i] {
			n += int(pair[1])
		}
		l.Out[i] = n
	}
}

// Shorten changes its own copy of the argument.
//
//gonvvm:kernel
func Shorten(l Lists) {
	l.Of[len(l.Out)-1] = l.Of[0][1:]
	measure(l)
}
