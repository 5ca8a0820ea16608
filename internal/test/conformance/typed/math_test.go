package typed

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/gonvvm/gonvvm/kernel"
	"github.com/gonvvm/gonvvm/minifloat"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// function is an op on floats. It is right within so many steps, or else within 2^-20
// or 2^-46, which allows for the zeros of a function and for the error of Go's own.
func function[T kernel.Floating](f format, name string, build func(x, y kernel.Float[T]) kernel.Float[T], want func(x, y float64) float64,
	operand func(*rand.Rand) uint64, steps uint64,
) op {
	return op{name + "_" + f.name, func(k *kernel.Builder, x, y, _ kernel.U64) kernel.U64 {
		return bitsOf(k, build(as[kernel.Float[T]](k, x), as[kernel.Float[T]](k, y)))
	}, operand, func(x, y, _, got uint64) uint64 {
		exact := want(f.value(x), f.value(y))
		if steps > 0 && math.Abs(f.value(got)-exact) < map[int]float64{32: 0x1p-20, 64: 0x1p-46}[f.bits] {
			return got
		}
		return f.near(got, exact, steps)
	}}
}

func mathOps[T kernel.Floating](f format) (ops []op) {
	type F = kernel.Float[T]
	steps := map[int]uint64{16: 1, 32: 10, 64: 64}[f.bits]
	one := func(name string, build func(F) F, want func(float64) float64, low, high float64) {
		ops = append(ops, function(f, name, func(x, _ F) F { return build(x) }, func(x, _ float64) float64 { return want(x) }, f.between(low, high), steps))
	}
	two := func(name string, build func(x, y F) F, want func(x, y float64) float64, low, high float64) {
		ops = append(ops, function(f, name, build, want, f.between(low, high), steps))
	}
	exact := func(name string, build func(x, y F) F, want func(x, y float64) float64) {
		ops = append(ops, function(f, name, build, want, f.anything, 0))
	}
	exact("add", F.Add, func(x, y float64) float64 { return x + y })
	exact("sub", F.Sub, func(x, y float64) float64 { return x - y })
	exact("mul", F.Mul, func(x, y float64) float64 { return x * y })
	exact("div", F.Div, func(x, y float64) float64 { return x / y })
	exact("unfused", func(x, y F) F { return x.Mul(x).Sub(y) }, func(x, y float64) float64 { return f.value(f.encode(x*x)) - y })
	exact("sqrt", func(x, _ F) F { return x.Sqrt() }, func(x, _ float64) float64 { return math.Sqrt(x) })
	exact("remainder", F.Remainder, math.Remainder)
	exact("frexp", func(x, _ F) F { a, n := x.Frexp(); return a.Add(kernel.Convert[F](n)) },
		func(x, _ float64) float64 { a, n := math.Frexp(x); return a + float64(n) })
	exact("ldexp", func(x, _ F) F { _, n := x.Frexp(); return x.Ldexp(n.Neg()) }, func(x, _ float64) float64 { a, _ := math.Frexp(x); return a })
	exact("classes", func(x, y F) F { return kernel.Select(x.IsInf().Xor(y.Signbit()), x, y) }, func(x, y float64) float64 {
		return map[bool]float64{true: x, false: y}[math.IsInf(x, 0) != math.Signbit(y)]
	})
	two("modf", func(x, _ F) F { a, b := x.Modf(); return a.Sub(b) }, func(x, _ float64) float64 { a, b := math.Modf(x); return a - b }, -9, 9)
	one("exp", F.Exp, math.Exp, -10, 10)
	one("erf", F.Erf, math.Erf, -3, 3)
	two("atan2", F.Atan2, math.Atan2, -5, 5)
	if f.bits == 16 { // the rest take the same way as those three
		return ops
	}
	one("exp2", F.Exp2, math.Exp2, -30, 30)
	one("exp10", F.Exp10, func(x float64) float64 { return math.Pow(10, x) }, -9, 9)
	one("expm1", F.Expm1, math.Expm1, -2, 2)
	one("log", F.Log, math.Log, -1, 99)
	one("log2", F.Log2, math.Log2, 0, 99)
	one("log10", F.Log10, math.Log10, 0, 99)
	one("log1p", F.Log1p, math.Log1p, -1, 3)
	one("rsqrt", F.Rsqrt, func(x float64) float64 { return 1 / math.Sqrt(x) }, 0, 99)
	one("cbrt", F.Cbrt, math.Cbrt, -99, 99)
	one("sin", F.Sin, math.Sin, -1e6, 1e6)
	one("cos", F.Cos, math.Cos, -99, 99)
	one("tan", F.Tan, math.Tan, -1.5, 1.5)
	one("sinpi", F.SinPi, func(x float64) float64 { return math.Sin(math.Pi * x) }, -2, 2)
	one("cospi", F.CosPi, func(x float64) float64 { return math.Cos(math.Pi * x) }, -2, 2)
	one("asin", F.Asin, math.Asin, -0.99, 0.99)
	one("acos", F.Acos, math.Acos, -0.99, 0.99)
	one("atan", F.Atan, math.Atan, -9, 9)
	one("sinh", F.Sinh, math.Sinh, -9, 9)
	one("cosh", F.Cosh, math.Cosh, -9, 9)
	one("tanh", F.Tanh, math.Tanh, -9, 9)
	one("asinh", F.Asinh, math.Asinh, -9, 9)
	one("acosh", F.Acosh, math.Acosh, 0, 9)
	one("atanh", F.Atanh, math.Atanh, -1, 1)
	one("erfc", F.Erfc, math.Erfc, -3, 9)
	one("erfinv", F.Erfinv, math.Erfinv, -0.99, 0.99)
	one("erfcinv", F.Erfcinv, math.Erfcinv, 0.05, 1.95)
	one("normcdf", F.NormCDF, func(x float64) float64 { return math.Erfc(-x/math.Sqrt2) / 2 }, -4, 4)
	one("gamma", F.Gamma, math.Gamma, 0.1, 20)
	one("lgamma", F.Lgamma, func(x float64) float64 { y, _ := math.Lgamma(x); return y }, 0.1, 50)
	one("j0", F.J0, math.J0, -7, 7)
	one("j1", F.J1, math.J1, -7, 7)
	one("y0", F.Y0, math.Y0, 0.1, 7)
	one("y1", F.Y1, math.Y1, 0.1, 7)
	two("pow", F.Pow, math.Pow, 0, 9)
	two("hypot", F.Hypot, math.Hypot, -99, 99)
	return ops
}

// The back ends must also agree with each other to the last bit, NaNs apart, if they have
// the same libdevice. llc takes the newest.
func TestMaths(t *testing.T) {
	t.Parallel()
	formats, ops := map[string]format{}, mathOps[float32](f32)
	ops = append(append(append(ops, mathOps[float64](f64)...), mathOps[minifloat.Float16](f16)...), mathOps[minifloat.BFloat16](bf16)...)
	for _, f := range []format{f16, bf16, f32, f64} {
		formats[f.name] = f
	}
	results := runOps(t, anywhere, ops)
	reference := results[t.Name()+"/llc-22_sm_90/gpu"]
	for build, all := range results {
		for i := 0; i < min(len(reference), len(all)) && !strings.Contains(build, "libnvvm-12.9") && !strings.HasSuffix(build, "/sim"); i++ {
			f := formats[ops[i].name[strings.LastIndexByte(ops[i].name, '_')+1:]]
			same(t, build+" against llc 22, "+ops[i].name, all[i], func(j int) uint64 { return f.near(all[i][j], f.value(reference[i][j]), 0) })
		}
	}
}

func approximation(name string, build func(x kernel.Approximate, y kernel.F32) kernel.F32, want func(x, y float64) float64, low, high, tolerance float64) op {
	return op{name, func(k *kernel.Builder, x, y, _ kernel.U64) kernel.U64 {
		return bitsOf(k, build(kernel.Approx(as[kernel.F32](k, x)), as[kernel.F32](k, y)))
	}, f32.between(low, high), func(x, y, _, got uint64) uint64 {
		exact := want(f32.value(x), f32.value(y))
		if math.Abs(f32.value(got)-exact) <= tolerance*max(1, math.Abs(exact)) {
			return got
		}
		return f32.encode(exact)
	}}
}

func TestApproximations(t *testing.T) {
	t.Parallel()
	type A = kernel.Approximate
	one := func(name string, build func(A) kernel.F32, want func(float64) float64, low, high, tolerance float64) op {
		return approximation(name, func(x A, _ kernel.F32) kernel.F32 { return build(x) }, func(x, _ float64) float64 { return want(x) }, low, high, tolerance)
	}
	runOps(t, from(target.SM75, 70, "tanh"), []op{
		one("exp2", A.Exp2, math.Exp2, -20, 20, 0x1p-21), one("exp", A.Exp, math.Exp, -5, 5, 0x1p-20),
		one("log2", A.Log2, math.Log2, 0.01, 99, 0x1p-21), one("log", A.Log, math.Log, 0.01, 99, 0x1p-21),
		one("sin", A.Sin, math.Sin, -math.Pi, math.Pi, 0x1p-20), one("cos", A.Cos, math.Cos, -math.Pi, math.Pi, 0x1p-20),
		one("tanh", A.Tanh, math.Tanh, -5, 5, 0x1p-11), one("sqrt", A.Sqrt, math.Sqrt, 0, 99, 0x1p-21),
		one("rsqrt", A.Rsqrt, func(x float64) float64 { return 1 / math.Sqrt(x) }, 0.01, 99, 0x1p-21),
		approximation("pow", A.Pow, math.Pow, 0.1, 4, 0x1p-19),
		approximation("div", A.Div, func(x, y float64) float64 { return x / y }, 0.1, 99, 0x1p-21),
	})
}

func bitOps[T kernel.Integer](name string, width int) []op {
	type I = kernel.Int[T]
	mask := ^uint64(0) >> (64 - width)
	entry := func(what string, build func(x, y I, n kernel.I32) I, want func(x, y uint64, n int) uint64) op {
		return op{what + "_" + name, func(k *kernel.Builder, x, y, z kernel.U64) kernel.U64 {
			return bitsOf(k, build(as[I](k, x), as[I](k, y), z.I32()))
		}, anyBits, func(x, y, z, _ uint64) uint64 { return want(x&mask, y&mask, int(z)&(width-1)) & mask }}
	}
	return []op{
		entry("reverse", func(x, _ I, _ kernel.I32) I { return x.Reverse() }, func(x, _ uint64, _ int) uint64 { return bits.Reverse64(x) >> (64 - width) }),
		entry("bytes", func(x, _ I, _ kernel.I32) I { return x.ReverseBytes() }, func(x, _ uint64, _ int) uint64 { return bits.ReverseBytes64(x) >> (64 - width) }),
		entry("rotate", func(x, _ I, n kernel.I32) I { return x.RotateLeft(n) }, func(x, _ uint64, n int) uint64 { return x<<n | x>>(width-n) }),
		entry("funnel", func(x, y I, n kernel.I32) I { return x.FunnelLeft(y, n) }, func(x, y uint64, n int) uint64 { return x<<n | y>>(width-n) }),
		entry("high", func(x, y I, _ kernel.I32) I { return x.MulHigh(y) }, func(x, y uint64, _ int) uint64 {
			high, low := bits.Mul64(x, y)
			if high = high<<(64-width) | low>>width; ^T(0) < 0 {
				high -= x>>(width-1)*y + y>>(width-1)*x
			}
			return high
		}),
	}
}

func TestBitOperations(t *testing.T) {
	t.Parallel()
	ops := []op{{"permute", func(_ *kernel.Builder, x, y, z kernel.U64) kernel.U64 {
		return kernel.PermuteBytes(x.U32(), y.U32(), z.U32()).U64()
	}, anyBits, func(x, y, z, _ uint64) (result uint64) {
		for i := range 4 {
			digit := z >> (4 * i)
			b := int8((y<<32 | x&math.MaxUint32) >> (digit & 7 * 8))
			result |= uint64(uint8(b>>(digit&8))) << (8 * i)
		}
		return result
	}}, {"dot", func(k *kernel.Builder, x, y, z kernel.U64) kernel.U64 {
		return bitsOf(k, kernel.Dot4(as[kernel.Vec4[kernel.I8]](k, x), as[kernel.Vec4[kernel.U8]](k, y), z.I32()))
	}, anyBits, func(x, y, z, _ uint64) uint64 {
		for i := range 4 {
			z += uint64(int8(x>>(8*i))) * uint64(uint8(y>>(8*i)))
		}
		return z & math.MaxUint32
	}}, {"rotation by shifts", func(k *kernel.Builder, x, _, z kernel.U64) kernel.U64 {
		return x.Shr(z.And(k.U64(63))).Or(x.Shl(z.Neg().And(k.U64(63))))
	}, anyBits, func(x, _, z, _ uint64) uint64 { return bits.RotateLeft64(x, -int(z&63)) },
	}, {"by name", func(k *kernel.Builder, x, y, _ kernel.U64) kernel.U64 {
		type sum struct {
			kernel.Struct
			Value   kernel.U64
			Carried kernel.Bool
		}
		s := kernel.Intrinsic[sum](k, "uadd.with.overflow", x, y)
		return s.Value.Add(kernel.Convert[kernel.U64](s.Carried)).Xor(kernel.Intrinsic[kernel.U32](k, "__nv_brev", x.U32()).U64())
	}, anyBits, func(x, y, _, _ uint64) uint64 {
		sum, carry := bits.Add64(x, y, 0)
		return (sum + carry) ^ uint64(bits.Reverse32(uint32(x)))
	}}}
	for _, more := range [][]op{
		bitOps[int8]("i8", 8), bitOps[uint8]("u8", 8), bitOps[int16]("i16", 16), bitOps[uint16]("u16", 16),
		bitOps[int32]("i32", 32), bitOps[uint32]("u32", 32), bitOps[int64]("i64", 64), bitOps[uint64]("u64", 64),
	} {
		ops = append(ops, more...)
	}
	runOps(t, from(target.SM61, 50, "dp4a"), ops)
}
