package sim

import (
	"math"

	"github.com/gonvvm/gonvvm/internal/ptx"
)

// A multiplier sums products as Hopper's tensor cores do. They take the products exactly, some at a time. They
// align those and the sum so far to the largest exponent, cut each off after so many bits, and add them up.
type multiplier struct {
	a, b, sum ptx.Type
	depth     int
	// together is how many products make one step. kept counts the bits after the point.
	together, kept int
}

func (in *ptxOp) multiplier(a, b, sum ptx.Type, depth int) multiplier {
	in.require(a.IsFloat() == b.IsFloat() && (a.IsFloat() && sum.Format().Fraction > 0 || !a.IsFloat() && sum.Name == "s32"))
	m := multiplier{a, b, sum, depth, depth, 25}
	if a.Bits == 8 {
		m.kept = 13
	}
	return m
}

// exponent returns that of x in a type, where a subnormal has the least normal one. It is far below all
// others for zero, and far above for what is not finite.
func exponent(x float64, t ptx.Type) int {
	switch {
	case x == 0:
		return -1 << 16
	case exponentOf(x) > 1023:
		return 1 << 20
	case t.Name == "e4m3":
		return max(exponentOf(x), -6)
	case t.Name == "e5m2" || t.Name == "f16":
		return max(exponentOf(x), -14)
	}
	return max(exponentOf(x), -126)
}

func exponents(numbers []float64, t ptx.Type) []int {
	list := make([]int, len(numbers))
	for i, x := range numbers {
		list[i] = exponent(x, t)
	}
	return list
}

func exponentOf(x float64) int { return int(math.Float64bits(x)>>52&0x7ff) - 1023 }

// addProduct adds the product of rows and columns to sum.
func (m *multiplier) addProduct(sum, rows, columns []float64, probe *Probe) {
	width, aligns := len(columns)/m.depth, m.a.IsFloat() && m.a.Bits < 64
	ofRows, ofColumns := exponents(rows, m.a), exponents(columns, m.b)
	for i := range sum {
		for k := 0; k < m.depth; k += m.together {
			x, y := i/width*m.depth+k, i%width*m.depth+k
			row, column, total := rows[x:][:m.together], columns[y:][:m.together], sum[i]
			top := exponent(total, m.sum)
			for j, e := range ofRows[x:][:m.together] {
				top = max(top, e+ofColumns[y+j])
			}
			if !aligns || top < -500 || top > 500 { // only zeros, or something that is not finite
				for j, a := range row {
					total = math.FMA(a, column[j], total)
				}
				sum[i] = total
				continue
			}
			scale := math.Float64frombits(uint64(1023+m.kept-top) << 52)
			units := int64(total * scale)
			for j, a := range row {
				units += int64(a * column[j] * scale)
			}
			sum[i] = m.round(probe.jittered(float64(units), 16) / scale)
		}
	}
}

// round cuts an f32 off, and rounds an f16 to nearest.
func (m *multiplier) round(x float64) float64 {
	if f := m.sum.Format(); m.sum.Bits == 16 {
		return f.Value(f.Round(x))
	}
	dropped := 52 - min(m.kept, 23, max(exponentOf(x)+149, 0))
	return math.Float64frombits(math.Float64bits(x) >> dropped << dropped)
}
