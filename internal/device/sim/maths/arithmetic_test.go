package maths

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/gonvvm/gonvvm/internal/base/floatbits"
)

var bigModes = map[string]big.RoundingMode{"rn": big.ToNearestEven, "rz": big.ToZero, "rm": big.ToNegativeInf, "rp": big.ToPositiveInf}

// long returns a number with digits enough for any exact sum of products.
func long(how big.RoundingMode) *big.Float { return new(big.Float).SetPrec(4400).SetMode(how) }

// sum adds exactly. Of two zeros, math/big overlooks that they sum to -0 when rounding down.
func sum(how big.RoundingMode, x, y *big.Float) *big.Float {
	r := long(how).Add(x, y)
	if how == big.ToNegativeInf && r.Sign() == 0 && x.Signbit() != y.Signbit() {
		return big.NewFloat(math.Copysign(0, -1))
	}
	return r
}

// roundBig rounds x to f with math/big alone.
func roundBig(f floatbits.Format, how big.RoundingMode, x *big.Float) uint64 {
	r := new(big.Float).SetPrec(uint(f.Fraction + 1)).SetMode(how)
	least := big.NewFloat(math.Copysign(f.Value(1<<f.Fraction), float64(x.Sign())))
	if x.Sign() != 0 && x.MantExp(nil) < least.MantExp(nil) {
		r.Sub(r.Add(x, least), least) // which drops the digits that a subnormal lacks
	} else {
		r.Set(x)
	}
	v, _ := r.Float64()
	size := f.Round(math.Abs(v))
	if size == f.Inf() && (how == big.ToZero || how == big.ToNegativeInf && v > 0 || how == big.ToPositiveInf && v < 0) {
		size--
	}
	return bit(x.Signbit())*f.Sign() | size
}

func finiteOperands(r *rand.Rand, f floatbits.Format) (bits []uint64, exact []*big.Float) {
	for len(bits) < 3 {
		x := anyFloat(r, f)
		if len(bits) == 2 && r.IntN(4) == 0 { // to cancel a product
			x = f.Round(-f.Value(bits[0]) * f.Value(bits[1]))
		}
		if finite(f.Value(x)) {
			bits, exact = append(bits, x), append(exact, big.NewFloat(f.Value(x)))
		}
	}
	return bits, exact
}

func TestRoundings(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for suffix, f := range map[string]floatbits.Format{"f": single, "d": double} {
		for name, how := range bigModes {
			for range 1500 {
				in, x := finiteOperands(r, f)
				check := func(op string, to floatbits.Format, exact *big.Float) {
					if got, want := run(t, "llvm.nvvm."+op, in...)[0], roundBig(to, how, exact); got != want {
						t.Fatalf("%s of %#x = %#x, want %#x", op, in, got, want)
					}
				}
				tail := "." + name + "." + suffix
				check("add"+tail, f, sum(how, x[0], x[1]))
				check("mul"+tail, f, long(how).Mul(x[0], x[1]))
				check("fma"+tail, f, sum(how, long(how).Mul(x[0], x[1]), x[2]))
				if x[1].Sign() != 0 {
					check("div"+tail, f, long(how).Quo(x[0], x[1]))
				}
				if x[0].Sign() > 0 { // a root that is nearly exact is exact, and Sqrt can miss by a little
					check("sqrt"+tail, f, new(big.Float).SetPrec(200).Set(new(big.Float).SetPrec(300).Sqrt(x[0])))
				}
				if f == double {
					check("d2f."+name, single, x[0])
				}
				in[0] = anyInteger(r, 64)
				check("ll2"+suffix+"."+name, f, long(how).SetInt64(int64(in[0])))
				check("ull2"+suffix+"."+name, f, long(how).SetUint64(in[0]))
			}
		}
	}
}

func TestFMA(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	for _, f := range []floatbits.Format{half, bfloat, single, double} {
		for range 20000 {
			in, x := finiteOperands(r, f)
			exact := long(big.ToNearestEven).Mul(x[0], x[1])
			if got, want := FMA(f, in[0], in[1], in[2]), roundBig(f, big.ToNearestEven, exact.Add(exact, x[2])); got != want {
				t.Fatalf("%v: FMA of %#x = %#x, want %#x", f, in, got, want)
			}
		}
	}
	for f, want := range map[floatbits.Format]uint64{half: 0x7fff, bfloat: 0x7fff, single: 0x7fffffff, double: 0xfff8 << 48} {
		if got := FMA(f, f.Inf(), 0, 0); got != want {
			t.Errorf("%v: the NaN is %#x, want %#x", f, got, want)
		}
	}
	// The product is a tie that the addend breaks, though it is lost in a float64.
	if got := FMA(single, single.Round(1+0x1p-12), single.Round(1+0x1p-12), single.Round(0x1p-100)); got != single.Round(1+0x1p-11)+1 {
		t.Errorf("FMA rounds twice: %#x", got)
	}
}

func BenchmarkFMA(b *testing.B) {
	for name, f := range map[string]floatbits.Format{"f16": half, "f32": single, "f64": double} {
		x, y, z := f.Round(1.1), f.Round(2.3), f.Round(-0.7)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				FMA(f, x, y, z)
			}
		})
	}
}
