package typed

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gonvvm/gonvvm/kernel"
	"github.com/gonvvm/gonvvm/minifloat"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

var roundings = []kernel.Rounding{kernel.ToNearestEven, kernel.ToZero, kernel.ToNegativeInf, kernel.ToPositiveInf}

// exactly has room for any sum or product of the operands here.
func exactly(x float64) *big.Float { return new(big.Float).SetPrec(4400).SetFloat64(x) }

// rounded returns the bits of x, by a search among those of the format.
func (f format) rounded(x *big.Float, mode kernel.Rounding) uint64 {
	size, inf := new(big.Float).Abs(x), f.encode(math.Inf(1))
	below, above := uint64(0), inf
	for above-below > 1 {
		if middle := below + (above-below)/2; exactly(f.value(middle)).Cmp(size) <= 0 {
			below = middle
		} else {
			above = middle
		}
	}
	low := exactly(f.value(below))
	up := mode == kernel.ToNegativeInf && x.Signbit() || mode == kernel.ToPositiveInf && !x.Signbit()
	if mode == kernel.ToNearestEven {
		gap := f.value(above) - f.value(below)
		if above == inf {
			gap = f.value(below) - f.value(below-1)
		}
		c := exactly(0).Mul(exactly(0).Sub(size, low), exactly(2)).Cmp(exactly(gap))
		up = c > 0 || c == 0 && below%2 == 1
	}
	return below + number(up && low.Cmp(size) != 0) | number(x.Signbit())<<(f.bits-1)
}

func (f format) finite(r *rand.Rand) uint64 {
	for {
		if bits := f.anything(r); math.Abs(f.value(bits)) <= math.MaxFloat64 && f.value(bits) != 0 {
			return bits
		}
	}
}

func roundedArithmetic[T float32 | float64](f format, mode kernel.Rounding) (ops []op) {
	type F = kernel.Float[T]
	add := func(name string, build func(x kernel.Rounded[T], y, z F) F, want func(x, y, z *big.Float) *big.Float) {
		ops = append(ops, op{fmt.Sprint(name, f.name, "_", mode), func(k *kernel.Builder, x, y, z kernel.U64) kernel.U64 {
			return bitsOf(k, build(kernel.WithRounding(as[F](k, x), mode), as[F](k, y), as[F](k, z)))
		}, f.finite, func(x, y, z, got uint64) uint64 {
			exact := want(exactly(f.value(x)), exactly(f.value(y)), exactly(f.value(z)))
			switch {
			case exact == nil:
				return f.near(got, math.NaN(), 0)
			case exact.Sign() == 0:
				return number(mode == kernel.ToNegativeInf) << (f.bits - 1)
			}
			return f.rounded(exact, mode)
		}})
	}
	add("add", func(x kernel.Rounded[T], y, _ F) F { return x.Add(y) }, func(x, y, _ *big.Float) *big.Float { return x.Add(x, y) })
	add("sub", func(x kernel.Rounded[T], y, _ F) F { return x.Sub(y) }, func(x, y, _ *big.Float) *big.Float { return x.Sub(x, y) })
	add("mul", func(x kernel.Rounded[T], y, _ F) F { return x.Mul(y) }, func(x, y, _ *big.Float) *big.Float { return x.Mul(x, y) })
	add("div", func(x kernel.Rounded[T], y, _ F) F { return x.Div(y) }, func(x, y, _ *big.Float) *big.Float { return x.SetPrec(200).Quo(x, y) })
	add("fma", kernel.Rounded[T].FMA, func(x, y, z *big.Float) *big.Float { return x.Add(x.Mul(x, y), z) })
	add("sqrt", func(x kernel.Rounded[T], _, _ F) F { return x.Sqrt() }, func(x, _, _ *big.Float) *big.Float {
		if x.Signbit() {
			return nil
		}
		return x.SetPrec(200).Sqrt(x)
	})
	return ops
}

func toFloat[To kernel.Floating, From kernel.Scalar](to format, name string, operand func(*rand.Rand) uint64, value func(uint64) *big.Float, mode kernel.Rounding) op {
	return op{fmt.Sprint(name, "_to_", to.name, "_", mode), func(k *kernel.Builder, x, _, _ kernel.U64) kernel.U64 {
		return bitsOf(k, kernel.Convert[kernel.Float[To]](as[From](k, x), mode))
	}, operand, func(x, _, _, _ uint64) uint64 { return to.rounded(value(x), mode) }}
}

func conversionsTo[To kernel.Floating](to format, mode kernel.Rounding) []op {
	of := func(f format) func(uint64) *big.Float {
		return func(x uint64) *big.Float { return exactly(f.value(x)) }
	}
	return []op{
		toFloat[To, kernel.F64](to, "f64", f64.finite, of(f64), mode), toFloat[To, kernel.F32](to, "f32", f32.finite, of(f32), mode),
		toFloat[To, kernel.F16](to, "f16", f16.finite, of(f16), mode), toFloat[To, kernel.BF16](to, "bf16", bf16.finite, of(bf16), mode),
		toFloat[To, kernel.I16](to, "i16", anyBits, func(x uint64) *big.Float { return exactly(float64(int16(x))) }, mode),
		toFloat[To, kernel.U32](to, "u32", anyBits, func(x uint64) *big.Float { return exactly(float64(uint32(x))) }, mode),
		toFloat[To, kernel.I64](to, "i64", anyBits, func(x uint64) *big.Float { return exactly(0).SetInt64(int64(x)) }, mode),
	}
}

func toInt[To kernel.Integer, From kernel.Floating](f format, low, high float64, mode kernel.Rounding) op {
	round := []func(float64) float64{math.RoundToEven, math.Trunc, math.Floor, math.Ceil}[slices.Index(roundings, mode)]
	return op{fmt.Sprintf("%s_to_%T_%d", f.name, To(0), mode), func(k *kernel.Builder, x, _, _ kernel.U64) kernel.U64 {
		return kernel.Convert[kernel.Int[To]](as[kernel.Float[From]](k, x), mode).U64()
	}, func(r *rand.Rand) uint64 {
		return f.encode(math.Round(f.value(f.between(low, high)(r))*4) / 4)
	}, func(x, _, _, _ uint64) uint64 { return uint64(To(round(f.value(x)))) }}
}

func TestRoundings(t *testing.T) {
	t.Parallel()
	var ops []op
	for _, mode := range roundings {
		ops = slices.Concat(ops, roundedArithmetic[float32](f32, mode), roundedArithmetic[float64](f64, mode),
			conversionsTo[float64](f64, mode), conversionsTo[float32](f32, mode),
			conversionsTo[minifloat.Float16](f16, mode), conversionsTo[minifloat.BFloat16](bf16, mode), []op{
				toInt[int32, float32](f32, -1e5, 1e5, mode), toInt[uint32, float64](f64, 0, 4e9, mode), toInt[int64, float64](f64, -1e12, 1e12, mode),
				toInt[uint64, float32](f32, 0, 1e6, mode), toInt[int8, minifloat.Float16](f16, -120, 120, mode), toInt[uint16, minifloat.BFloat16](bf16, 0, 60, mode),
			})
	}
	for i := range ops { // the reference is slow, and the same for every back end
		want, known := ops[i].want, map[[4]uint64]uint64{}
		ops[i].want = func(x, y, z, got uint64) uint64 {
			if _, ok := known[[4]uint64{x, y, z, got}]; !ok {
				known[[4]uint64{x, y, z, got}] = want(x, y, z, got)
			}
			return known[[4]uint64{x, y, z, got}]
		}
	}
	runOps(t, anywhere, ops)
}

func packedOps[T kernel.Floating16](f format, pack func(low, high kernel.F32) kernel.Packed[T]) (ops []op) {
	type P = kernel.Packed[T]
	add := func(name string, build func(x, y, z P) P, want func(x, y, z float64) float64) {
		ops = append(ops, op{name + "_" + f.name, func(k *kernel.Builder, x, y, z kernel.U64) kernel.U64 {
			return bitsOf(k, build(as[P](k, x), as[P](k, y), as[P](k, z)))
		}, func(r *rand.Rand) uint64 { return f.finite(r)<<16 | f.finite(r) }, func(x, y, z, _ uint64) uint64 {
			return f.encode(want(f.value(x>>16), f.value(y>>16), f.value(z>>16)))<<16 | f.encode(want(f.value(x&0xffff), f.value(y&0xffff), f.value(z&0xffff)))
		}})
	}
	add("add", func(x, y, _ P) P { return x.Add(y) }, func(x, y, _ float64) float64 { return x + y })
	add("sub", func(x, y, _ P) P { return x.Sub(y) }, func(x, y, _ float64) float64 { return x - y })
	add("mul", func(x, y, _ P) P { return x.Mul(y) }, func(x, y, _ float64) float64 { return x * y })
	add("div", func(x, y, _ P) P { return x.Div(y) }, func(x, y, _ float64) float64 { return x / y })
	add("signs", func(x, y, z P) P { return x.Abs().Neg().Max(y).Min(z) }, func(x, y, z float64) float64 { return min(max(-math.Abs(x), y), z) })
	add("parts", func(x, y, _ P) P { return kernel.Pack(x.Low().Max(y.Low()), x.High().Max(y.High())) }, func(x, y, _ float64) float64 { return max(x, y) })
	add("fma", P.FMA, func(x, y, z float64) float64 {
		return f.value(f.rounded(exactly(0).Add(exactly(x*y), exactly(z)), kernel.ToNearestEven))
	})
	return append(ops, op{"pack_" + f.name, func(k *kernel.Builder, x, y, _ kernel.U64) kernel.U64 {
		return bitsOf(k, pack(as[kernel.F32](k, x), as[kernel.F32](k, y)))
	}, f32.finite, func(x, y, _, _ uint64) uint64 { return f.encode(f32.value(y))<<16 | f.encode(f32.value(x)) }})
}

func TestPacked(t *testing.T) {
	t.Parallel()
	runOps(t, anywhere, append(packedOps(f16, kernel.PackF32[kernel.F16x2]), packedOps(bf16, kernel.PackF32[kernel.BF16x2])...))
}

func TestTF32(t *testing.T) {
	t.Parallel()
	runOps(t, from(target.SM80, 70, "tf32"), []op{{"round", func(k *kernel.Builder, x, _, _ kernel.U64) kernel.U64 {
		return bitsOf(k, kernel.ToTF32(as[kernel.F32](k, x)).F32())
	}, f32.finite, func(x, _, _, _ uint64) uint64 { return (x + 0x1000) &^ 0x1fff }}})
}

func eightOps[V kernel.AnyFloat8](f format, widen func(V) kernel.F32) []op {
	return []op{{"two_" + f.name, func(k *kernel.Builder, x, y, _ kernel.U64) kernel.U64 {
		return bitsOf(k, kernel.ToFloat8x2[V](as[kernel.F32](k, x), as[kernel.F32](k, y)))
	}, f32.anything, func(x, y, _, _ uint64) uint64 { return f.encode(f32.value(y))<<8 | f.encode(f32.value(x)) },
	}, {"there_and_back_" + f.name, func(k *kernel.Builder, x, _, _ kernel.U64) kernel.U64 {
		return bitsOf(k, widen(kernel.ToFloat8[V](as[kernel.F32](k, x))))
	}, f32.anything, func(x, _, _, got uint64) uint64 { return f32.near(got, f.value(f.encode(f32.value(x))), 0) },
	}, {"widen_" + f.name, func(k *kernel.Builder, x, _, _ kernel.U64) kernel.U64 {
		return bitsOf(k, kernel.FromFloat8x2(as[kernel.Vec2[V]](k, x)))
	}, (*rand.Rand).Uint64, func(x, _, _, got uint64) uint64 {
		return f16.near(got>>16, f.value(x>>8&0xff), 0)<<16 | f16.near(got&0xffff, f.value(x&0xff), 0)
	}}}
}

func TestFloat8(t *testing.T) {
	t.Parallel()
	runOps(t, from(target.SM89, 81, "e4m3x2", "e5m2x2"), append(eightOps(e4m3, kernel.E4M3.F32), eightOps(e5m2, kernel.E5M2.F32)...))
}
