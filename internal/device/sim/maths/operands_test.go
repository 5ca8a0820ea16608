package maths

import (
	"hash/crc32"
	"math"
	"math/rand/v2"

	"github.com/gonvvm/gonvvm/internal/base/floatbits"
)

// stride is the room for the numbers of one call, in or out.
const stride = 6

// operands returns n seeded sets of operands for c, a stride apart.
func (c call) operands(n int) []uint64 {
	r := rand.New(rand.NewPCG(uint64(crc32.ChecksumIEEE([]byte(c.String()))), 1))
	types, _ := c.slots()
	all := make([]uint64, n*stride)
	for i := range n {
		in := all[i*stride:][:len(types)]
		for j, scalar := range types {
			f := formatNamed(scalar)
			switch {
			case scalar == "i1":
				in[j] = bit(c.constant)
			case f.Fraction == 0:
				in[j] = anyInteger(r, scalars[scalar].Bits())
			case len(types) == 1 && i < 2*len(edges(f)):
				in[j] = edges(f)[i/2] | uint64(i%2)*f.Sign()
			case j > 0 && types[0] == scalar && r.IntN(8) == 0: // to cancel, or tie
				in[j] = in[0] ^ r.Uint64N(2)*f.Sign() ^ r.Uint64N(2)
			default:
				in[j] = anyFloat(r, f)
			}
		}
		c.confine(r, types, in)
	}
	return all
}

// confine keeps operands where the entry is defined and quick, and adds hard cases.
func (c call) confine(r *rand.Rand, types []string, in []uint64) {
	switch {
	case c.is("fns"):
		in[1] %= 32
	case c.is("*norm *normf"):
		in[0] = 1 + in[0]%normLength
	case c.is("[jy]n [jy]nf"):
		in[0] = u32.wrap(in[0]%24 - 1)
	case c.is("mul.* div.r* fma.* ?mul_* ?div_*") && r.IntN(8) == 0: // a result next to the least normal number
		f, lanes := formatNamed(types[0]), 1+int(bit(c.is("*x2")))
		clear(in)
		in[0], in[lanes] = 1<<f.Fraction+r.Uint64N(3), f.Round(1)-r.Uint64N(5)
		if c.is("*div*") {
			in[0], in[1] = 2<<f.Fraction-1-r.Uint64N(2), f.Round(2)+r.Uint64N(2)
		}
	case c.is("d2f.*") && r.IntN(8) == 0:
		in[0] = math.Float64bits(0x1p-126) - r.Uint64N(8)<<27 | r.Uint64N(2)<<63
	}
}

// edges returns the special numbers of f, without their signs.
func edges(f floatbits.Format) []uint64 {
	all := []uint64{0, 1, 1<<f.Fraction - 1, 1 << f.Fraction, f.Inf() - 1, f.Inf(), f.Inf() | f.Quiet(), f.Inf() | 1, f.Sign() - 1,
		f.Round(1) - 1, f.Round(1) + 1, f.Round(2) - 1, f.Round(0.5) - 1}
	for _, x := range []float64{0.5, 1, 1.5, 2, 2.5, 3, math.Pi, 448, 464, 57344, 65504, 65520, 0x1p-25, 0x1p31, 0x1p32, 0x1p63, 0x1p64, 0x1p126, 0x1p127} {
		all = append(all, f.Round(x))
	}
	return all
}

func anyFloat(r *rand.Rand, f floatbits.Format) uint64 {
	sign := r.Uint64N(2) * f.Sign()
	switch r.IntN(10) {
	case 0:
		return sign | edges(f)[r.IntN(9)]
	case 1:
		return sign | edges(f)[r.IntN(len(edges(f)))]
	case 2:
		return sign | f.Round(float64(r.IntN(1600))/8)
	case 3:
		return sign | r.Uint64N(4<<f.Fraction)
	case 4:
		return sign | f.Round(r.Float64())
	case 5, 6:
		return sign | f.Round(math.Ldexp(r.Float64(), r.IntN(11)))
	case 7: // with few digits, so that it ties when rounded
		return sign | f.Round(math.Ldexp(r.Float64(), r.IntN(70)-35))&^(1<<r.IntN(f.Fraction)-1)
	}
	return sign | r.Uint64N(f.Sign())
}

func anyInteger(r *rand.Rand, bits int) uint64 {
	x := r.Uint64()
	switch r.IntN(6) {
	case 0:
		x = 1<<r.IntN(bits+1) - r.Uint64N(2)
	case 1:
		x = r.Uint64N(80) - 10
	case 2:
		x = 1<<(bits-1)*r.Uint64N(2) + r.Uint64N(5) - 2
	case 3:
		x = uint64(int64(x) >> r.IntN(64))
	}
	return x & (1<<bits - 1)
}
