package randkernel

import (
	"math/big"
	"math/bits"
	"slices"

	"github.com/gonvvm/gonvvm/internal/base/floatbits"
	"github.com/gonvvm/gonvvm/ir"
)

var (
	plainInts = []ir.Type{ir.I8, ir.I16, ir.I32, ir.I64}
	floats    = []ir.Type{ir.F16, ir.BF16, ir.F32, ir.F64}
	formats   = map[ir.Type]floatbits.Format{ir.F16: floatbits.Half, ir.BF16: floatbits.BFloat, ir.F32: floatbits.Single, ir.F64: floatbits.Double}
)

func (g *generator) choosePalette() {
	odd := ir.IntType(pick(g, 2+g.IntN(30), 2+g.IntN(126), 8*(3+g.IntN(13))))
	g.palette = []ir.Type{pick(g, plainInts...), pick(g, ir.I1, ir.I8, ir.I16, ir.I32, ir.I64, ir.I128, odd, odd), pick(g, floats...), pick(g, floats...)}
	lane := pick(g, g.palette...)
	if lane.Bits() > 64 {
		lane = ir.I32
	}
	lanes := pick(g, 2, 2, 3, 4, 4)
	if lane.Bits() <= 16 && g.chance(10) {
		lanes = 8
	}
	g.palette = append(g.palette, ir.Vector(lanes, lane))
}

func (g *generator) anyType() ir.Type { return pick(g, g.palette...) }

func (g *generator) scalarType() ir.Type { return scalar(g.anyType()) }

func isVector(t ir.Type) bool { return t.Kind() == ir.VectorKind }

func isFloat(t ir.Type) bool { return scalar(t).Kind() == ir.FloatKind }

func scalar(t ir.Type) ir.Type {
	if isVector(t) {
		return t.Elem()
	}
	return t
}

// like returns lane in the shape of t.
func like(t, lane ir.Type) ir.Type {
	if isVector(t) {
		return ir.Vector(t.Len(), lane)
	}
	return lane
}

// asInts returns the integers of the shape and width of t.
func asInts(t ir.Type) ir.Type { return like(t, ir.IntType(scalar(t).Bits())) }

// fillsBytes reports whether a store of t defines every byte that it touches, and fits a cell.
func fillsBytes(t ir.Type) bool { return t.Bits()%8 == 0 && t.Size() <= cellSize }

func member(t ir.Type, i int) ir.Type {
	if t.Kind() == ir.StructKind {
		return t.Fields()[i]
	}
	return t.Elem()
}

func pow2(n int) *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(n)) }

// splat returns the scalar constant c in every lane of t.
func splat(t ir.Type, c ir.Value) ir.Value {
	if !isVector(t) {
		return c
	}
	return ir.Composite(t, slices.Repeat([]ir.Value{c}, t.Len())...)
}

// constant returns a constant of any type. It holds no signalling NaN, since LLVM's
// releases fold minnum of one differently.
func (g *generator) constant(t ir.Type) ir.Value {
	switch {
	case t.Kind() == ir.IntKind:
		return ir.BigInt(t, g.intBits(t.Bits()).big())
	case t.Kind() == ir.FloatKind:
		f := formats[t]
		x := g.floatBits(f)
		if x&^f.Sign() > f.Inf() {
			x |= f.Quiet()
		}
		return ir.FloatBits(t, x)
	case isVector(t) && g.chance(50):
		return splat(t, g.constant(t.Elem()))
	}
	members := make([]ir.Value, t.Len())
	for i := range members {
		members[i] = g.constant(member(t, i))
	}
	return ir.Composite(t, members...)
}

// sample returns the bits of a number or vector that fits a cell.
func (g *generator) sample(t ir.Type) (c Cell) {
	switch t.Kind() {
	case ir.IntKind:
		return g.intBits(t.Bits())
	case ir.FloatKind:
		return Cell{g.floatBits(formats[t])}
	}
	for range t.Len() {
		c = c.shifted(t.Elem().Bits())
		c[0] |= g.sample(t.Elem())[0]
	}
	return c
}

// intBits favours small numbers and those next to a power of two, of either sign.
func (g *generator) intBits(width int) Cell {
	c := Cell{g.Uint64(), g.Uint64()}
	switch g.IntN(8) {
	case 0:
		c = Cell{c[0] % 9}
	case 1:
		c = Cell{1}.shifted(pick(g, width-1, g.IntN(width)))
		c[0] |= g.Uint64N(2)
	case 2, 3:
		c = c.low(1 + g.IntN(width))
	}
	if g.chance(35) {
		c = Cell{^c[0], ^c[1]}
	}
	return c.low(width)
}

// floatBits favours numbers near 1, whose sums and products stay finite.
func (g *generator) floatBits(f floatbits.Format) uint64 {
	sign, fraction := g.Uint64()&f.Sign(), g.Uint64N(1<<f.Fraction)
	switch g.IntN(10) {
	case 0:
		return sign | pick(g, 0, 0, 1, fraction, 1<<f.Fraction, f.Inf()-1, f.Inf(), f.Inf()|fraction, f.Round(0.5)-1)
	case 1:
		return sign | g.Uint64N(f.Inf())
	case 2, 3:
		return sign | f.Round(float64(g.IntN(33))/4)
	case 4: // around the limits of the integers
		power := min(pick(g, 7, 8, 15, 16, 23, 31, 32, 52, 63, 64, 127), f.Bias())
		return sign | (uint64(f.Bias()+power)<<f.Fraction + g.Uint64N(3) - 1)
	}
	return sign | uint64(f.Bias()-4+g.IntN(12))<<f.Fraction | fraction
}

func (c Cell) shifted(n int) Cell {
	if n >= 64 {
		return Cell{0, c[0] << (n - 64)}
	}
	return Cell{c[0] << n, c[1]<<n | c[0]>>(64-n)}
}

func (c Cell) low(n int) Cell {
	above := Cell{^uint64(0), ^uint64(0)}.shifted(n)
	return Cell{c[0] &^ above[0], c[1] &^ above[1]}
}

func (c Cell) big() *big.Int {
	x := new(big.Int).SetUint64(c[1])
	return x.Lsh(x, 64).Or(x, new(big.Int).SetUint64(c[0]))
}

func log2(n int) int { return bits.Len(uint(n)) - 1 }
