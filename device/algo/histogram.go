package algo

import (
	"math"
	"math/big"
	"math/bits"
	"slices"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel"
)

// Histogram divides the numbers from lo to hi, both included, into as many equal bins as counts has elements, and
// sets each to how many of src fall into that bin. Other numbers, and NaN, are not counted.
//
// An integer x is in bin (x-lo) * bins / (hi-lo+1), computed exactly. A float is in bin (x-lo) * bins / (hi-lo),
// computed in float64, and hi itself is in the last.
func Histogram[T Number](s *device.Stream, counts *device.Buffer[int], src *device.Buffer[T], lo, hi T) error {
	c, e := call{name: "Histogram", stream: s}, elementFor[T]()
	out, in := use(&c, "counts", counts), use(&c, "src", src)
	c.needApart(out, in)
	c.need(out.n > 0 && out.n <= math.MaxInt32, "counts has an element for each bin, and needs 1 to 2^31-1")
	var scale []any
	switch from, to := floatOf(lo), floatOf(hi); {
	case e.isFloat8():
		c.fail(errFloat8)
	case e.float && from < to && !math.IsInf(from, 0) && !math.IsInf(to, 0):
		c.need(!math.IsInf((to-from)*float64(out.n), 0), "the width of the range from %v to %v, times %d bins, overflows a float64; use a narrower range", lo, hi, out.n)
		scale = []any{math.Float64bits(from), math.Float64bits(to), uint64(0), uint64(0), uint64(0)}
	case !e.float && lo <= hi:
		scale = integerScale(uint64(lo), uint64(hi)-uint64(lo), out.n)
	default:
		c.need(false, "there are no bins from %v to %v; give a finite range, with the lower end first", lo, hi)
	}
	if fill(&c, counts, 0); c.err == nil && in.n > 0 {
		const room = 32 << 10 // for the counters
		p := histogram{e, tallyFor(256, room)}
		if e.size > 1 {
			p.tally = tallyFor(1<<bits.Len(uint(max(out.n, 256)-1)), room)
		}
		c.launch(p, nil, p.grid(c.dev.Info(), in.n, e.size), append([]any{counts, out.n, src, in.n}, scale...)...)
	}
	return c.end()
}

func floatOf[T Number](x T) float64 {
	if e := elementFor[T](); e.float && e.size <= 2 {
		return float64(any(x).(interface{ Float32() float32 }).Float32())
	}
	return float64(x)
}

// integerScale returns the arguments for [histogram.bin]. They have bins/(width+1) with 128 bits after
// the point, rounded up, which is enough to make its product with any 64-bit number round down exactly.
func integerScale(lo, width uint64, bins int) []any {
	divisor := new(big.Int).SetUint64(width)
	x := new(big.Int).Lsh(big.NewInt(int64(bins)), 128)
	x.Add(x, divisor).Div(x, divisor.Add(divisor, big.NewInt(1)))
	var words [3]uint64
	for i, word := range x.Bits() {
		words[i] = uint64(word)
	}
	return []any{lo, width, words[2], words[1], words[0]}
}

// histogram counts bytes by their value, and finds the bin of each value afterwards. With no copies of the
// counters, it counts in global memory.
type histogram struct {
	*element
	tally
}

// scale is the range. For floats it is the bits of its ends.
type scale struct{ lo, width, whole, high, low u64 }

func (p histogram) define(m *ir.Module, _ *function) *ir.Func {
	var (
		counts kernel.Global[u64]
		bins   i32
		src    pointer
		n      i64
		s      scale
	)
	params := slices.Concat(arg("counts", &counts), arg("bins", &bins), arg("src", &src), arg("n", &n),
		arg("lo", &s.lo), arg("width", &s.width), arg("whole", &s.whole), arg("high", &s.high), arg("low", &s.low))
	return define(m, "histogram", tallyThreads, tallyRegisters, params, func(k builder) {
		inBin := func(x value, then func(bin i32)) {
			bin, ok := p.bin(k, x, s, bins)
			k.If(ok, func() { then(bin) })
		}
		if p.copies == 0 {
			k.eachElement(k.global(src, p.element), n, tallyVectors, func(x value) { inBin(x, func(bin i32) { counts.AtomicAdd(bin, k.U64(1)) }) })
			return
		}
		total := p.count(k, k.global(src, p.element), n, func(x value, add func(i32)) {
			if p.size == 1 {
				add(x[0].I32())
			} else {
				inBin(x, add)
			}
		})
		for i := range k.across(k.int(0), k.int(p.counters)) {
			sum := total(i).U64()
			k.If(sum.Ne(k.U64(0)), func() {
				if p.size == 1 {
					inBin(value{i.U32()}, func(bin i32) { counts.AtomicAdd(bin, sum) })
				} else {
					counts.AtomicAdd(i, sum)
				}
			})
		}
	})
}

// bin returns that of x, if it has one.
func (p histogram) bin(k builder, x value, s scale, bins i32) (bin i32, ok kernel.Bool) {
	b, number := k.IR(), k.as(p.typ, x)
	if p.float {
		x, lo, hi := kernel.FromIR[kernel.F64](k.Builder, b.Convert(number, ir.F64)), kernel.Bitcast[kernel.F64](s.lo), kernel.Bitcast[kernel.F64](s.width)
		return x.Sub(lo).Mul(bins.F64()).Div(hi.Sub(lo)).I32().Min(bins.Sub(k.int(1))), x.Ge(lo).And(x.Le(hi))
	}
	widen := b.UConvert
	if p.signed {
		widen = b.Convert
	}
	d := kernel.FromIR[u64](k.Builder, widen(number, ir.I64)).Sub(s.lo)
	fraction := d.Mul(s.high)
	carry := kernel.Select(fraction.Add(d.MulHigh(s.low)).Lt(fraction), k.U64(1), k.U64(0))
	return d.Mul(s.whole).Add(d.MulHigh(s.high)).Add(carry).I32(), d.Le(s.width)
}
