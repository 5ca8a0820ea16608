package conformance

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"sort"
	"testing"

	"github.com/x448/float16"

	"github.com/gonvvm/gonvvm/ir"
)

func TestFloats(t *testing.T) {
	t.Parallel()
	runTables(t, floatTable(ir.F32), floatTable(ir.F64))
}

func TestSmallFloats(t *testing.T) {
	t.Parallel()
	runTables(t, floatTable(ir.F16), floatTable(ir.BF16))
}

func decode(t ir.Type, x *big.Int) float64 {
	switch bits := x.Uint64(); t {
	case ir.F16:
		return float64(float16.Frombits(uint16(bits)).Float32())
	case ir.BF16:
		return float64(math.Float32frombits(uint32(bits) << 16))
	case ir.F32:
		return float64(math.Float32frombits(uint32(bits)))
	default:
		return math.Float64frombits(bits)
	}
}

// round returns the bits of the t nearest to x. For 16 bits it searches all values,
// so that it shares no method with the code under test.
func round(t ir.Type, x *big.Float) *big.Int {
	switch t {
	case ir.F64:
		f, _ := x.Float64()
		return new(big.Int).SetUint64(math.Float64bits(f))
	case ir.F32:
		f, _ := x.Float32()
		return big.NewInt(int64(math.Float32bits(f)))
	}
	inf := map[ir.Type]int{ir.F16: 0x7c00, ir.BF16: 0x7f80}[t]
	value := func(bits int) float64 {
		if bits == inf { // where the next number would be
			return 2*decode(t, big.NewInt(int64(inf-1))) - decode(t, big.NewInt(int64(inf-2)))
		}
		return decode(t, big.NewInt(int64(bits)))
	}
	bits := sort.Search(inf, func(bits int) bool {
		c := new(big.Float).Abs(x).Cmp(big.NewFloat((value(bits) + value(bits+1)) / 2))
		return c < 0 || c == 0 && bits%2 == 0
	})
	if x.Signbit() {
		bits |= 0x8000
	}
	return big.NewInt(int64(bits))
}

func encode(t ir.Type, x float64) *big.Int {
	if math.IsNaN(x) {
		return new(big.Int).Sub(pow2(t.Bits()-1), big.NewInt(1))
	}
	return round(t, big.NewFloat(x))
}

func floatTable(t ir.Type) *table {
	edges := []*big.Int{big.NewInt(1), new(big.Int).Sub(encode(t, 0.5), big.NewInt(1)), new(big.Int).Sub(encode(t, math.Inf(1)), big.NewInt(1))}
	for _, x := range []float64{0, 0.5, 1, 1.5, 2.5, 3, 128, 255.5, 1 << 31, 1<<23 + 1, 1e30, math.Inf(1)} {
		edges = append(edges, encode(t, x), encode(t, -x))
	}
	edges = append(edges, encode(t, math.NaN()), encode(t, 1+0x1p-8+0x1p-40), encode(t, 1+0x1p-11+0x1p-40))
	random := func(r *rand.Rand) *big.Int {
		if x := wrap(new(big.Int).SetUint64(r.Uint64()), t.Bits()); r.IntN(3) == 0 && !math.IsNaN(decode(t, x)) {
			return x
		}
		return encode(t, r.NormFloat64()*10)
	}
	tb := &table{typ: t, inputs: triples(edges, random)}
	tb.ops = append(append(floatArithmetic(t), floatTests(t)...), floatConversions(t)...)
	for _, o := range floatArithmetic(t)[:5] {
		tb.ops = append(tb.ops, inLanes(t, o))
	}
	return tb
}

func floatArithmetic(t ir.Type) []op {
	// A double has over twice the precision of the other types, so rounding its
	// sum, product, quotient or root again is exact.
	of2 := func(f func(x, y float64) float64) func(x, y, _ *big.Int) *big.Int {
		return func(x, y, _ *big.Int) *big.Int { return encode(t, f(decode(t, x), decode(t, y))) }
	}
	of1 := func(f func(x float64) float64) func(x, _, _ *big.Int) *big.Int {
		return of2(func(x, _ float64) float64 { return f(x) })
	}
	fma := func(x, y, z *big.Int) *big.Int {
		a, b, c := decode(t, x), decode(t, y), decode(t, z)
		if r := math.FMA(a, b, c); t == ir.F64 || r == 0 || math.IsNaN(r) || math.IsInf(r, 0) {
			return encode(t, r)
		}
		exact := new(big.Float).SetPrec(2000).Mul(big.NewFloat(a), big.NewFloat(b))
		return round(t, exact.Add(exact, big.NewFloat(c)))
	}
	number := func(f func(x, y float64) float64) func(x, y, _ *big.Int) *big.Int {
		return func(x, y, z *big.Int) *big.Int {
			switch a, b := decode(t, x), decode(t, y); {
			case a == 0 && b == 0: // either zero will do
				return nil
			case math.IsNaN(a):
				return y
			case math.IsNaN(b):
				return x
			}
			return of2(f)(x, y, z)
		}
	}
	lesser, greater := func(x, y float64) float64 { return min(x, y) }, func(x, y float64) float64 { return max(x, y) }
	part := func(name string, i int) func(b *ir.Builder, x, _, _ ir.Value) ir.Value {
		return func(b *ir.Builder, x, _, _ ir.Value) ir.Value { return b.Extract(b.Intrinsic(name, x), i) }
	}
	ops := []op{
		{name: "add", build: arith((*ir.Builder).Add), want: of2(func(x, y float64) float64 { return x + y })},
		{name: "div", build: arith((*ir.Builder).Div), want: of2(func(x, y float64) float64 { return x / y })},
		{name: "rem", build: binary((*ir.Builder).Rem), want: of2(math.Mod)},
		{name: "fma", build: intrinsic("fma", 3), want: fma},
		{name: "neg", build: func(b *ir.Builder, x, _, _ ir.Value) ir.Value { return b.Neg(b.Freeze(x)) }, want: of1(func(x float64) float64 { return -x })},
		{name: "sub", build: arith((*ir.Builder).Sub), want: of2(func(x, y float64) float64 { return x - y })},
		{name: "fmuladd", build: intrinsic("fmuladd", 3), want: fma},
		{name: "mul then add", build: func(b *ir.Builder, x, y, z ir.Value) ir.Value { return b.Add(b.Mul(x, y), z) },
			want: func(x, y, z *big.Int) *big.Int {
				return encode(t, decode(t, encode(t, decode(t, x)*decode(t, y)))+decode(t, z))
			}},
		{name: "minnum", build: intrinsic("minnum", 2), want: number(lesser)},
		{name: "maximumnum", build: intrinsic("maximumnum", 2), want: number(greater)},
		{name: "minimum", build: intrinsic("minimum", 2), want: of2(lesser)},
		{name: "maximum", build: intrinsic("maximum", 2), want: of2(greater)},
		{name: "copysign", build: intrinsic("copysign", 2), want: of2(math.Copysign)},
		{name: "modf", build: part("modf", 0), want: of1(func(x float64) float64 {
			if math.IsInf(x, 0) {
				return math.Copysign(0, x)
			}
			_, fraction := math.Modf(x)
			return math.Copysign(fraction, x)
		})},
		{name: "frexp", build: part("frexp."+suffix(t)+".i32", 0), want: of1(func(x float64) float64 { fraction, _ := math.Frexp(x); return fraction })},
		{name: "ldexp", build: intrinsic("ldexp", 1, ir.Int(ir.I32, -3)), want: of1(func(x float64) float64 { return x / 8 })},
	}
	for name, f := range map[string]func(float64) float64{
		"sqrt": math.Sqrt, "fabs": math.Abs, "floor": math.Floor, "ceil": math.Ceil, "trunc": math.Trunc,
		"round": math.Round, "rint": math.RoundToEven, "nearbyint": math.RoundToEven, "roundeven": math.RoundToEven,
	} {
		ops = append(ops, op{name: name, build: intrinsic(name, 1), want: of1(f)})
	}
	// Go's own functions lose accuracy far out, and near the zeros of sin and log2.
	for name, f := range map[string]func(float64) float64{"exp": math.Exp, "exp2": math.Exp2, "log": math.Log, "tanh": math.Tanh, "atan": math.Atan} {
		ops = append(ops, op{name: name, build: intrinsic(name, 1), ulps: 4, want: func(x, y, z *big.Int) *big.Int {
			if a := math.Abs(decode(t, x)); a > 80 || a < 1e-300 {
				return nil
			}
			return of1(f)(x, y, z)
		}})
	}
	return sorted(ops, 5)
}

func suffix(t ir.Type) string {
	if t == ir.BF16 {
		return "bf16"
	}
	return fmt.Sprint("f", t.Bits())
}

func floatTests(t ir.Type) []op {
	var ops []op
	for p, f := range map[ir.Predicate]func(x, y float64) bool{
		ir.Eq: func(x, y float64) bool { return x == y }, ir.Ne: func(x, y float64) bool { return x != y },
		ir.Lt: func(x, y float64) bool { return x < y }, ir.Ge: func(x, y float64) bool { return x >= y },
		ir.ULe:       func(x, y float64) bool { return x <= y || math.IsNaN(x) || math.IsNaN(y) },
		ir.Unordered: func(x, y float64) bool { return math.IsNaN(x) || math.IsNaN(y) },
	} {
		ops = append(ops, op{name: fmt.Sprint("compare ", p), build: func(b *ir.Builder, x, y, _ ir.Value) ir.Value { return b.Compare(p, x, y) },
			want: func(x, y, _ *big.Int) *big.Int { return truth(f(decode(t, x), decode(t, y))) }})
	}
	normal := map[ir.Type]float64{ir.F16: 0x1p-14, ir.BF16: 0x1p-126, ir.F32: 0x1p-126, ir.F64: 0x1p-1022}[t]
	for mask, f := range map[int64]func(x float64) bool{
		0x003: math.IsNaN,
		0x204: func(x float64) bool { return math.IsInf(x, 0) },
		0x020: func(x float64) bool { return x == 0 && math.Signbit(x) },
		0x090: func(x float64) bool { return x != 0 && math.Abs(x) < normal },
		0x100: func(x float64) bool { return x >= normal && !math.IsInf(x, 0) },
	} {
		ops = append(ops, op{name: fmt.Sprint("is.fpclass ", mask), build: intrinsic("is.fpclass", 1, ir.Int(ir.I32, mask)),
			want: func(x, _, _ *big.Int) *big.Int { return truth(f(decode(t, x))) }})
	}
	return sorted(ops, 0)
}

func floatConversions(t ir.Type) []op {
	var ops []op
	for _, to := range []ir.Type{ir.F16, ir.BF16, ir.F32, ir.F64} {
		name, build := convert(to, true)
		ops = append(ops, op{name: name, build: build, want: func(x, _, _ *big.Int) *big.Int { return encode(to, decode(t, x)) }})
	}
	for _, to := range []ir.Type{ir.I8, ir.I32, ir.I64, ir.I128} {
		for sign, isSigned := range map[string]bool{"s": true, "u": false} {
			whole := func(x *big.Int) (saturated *big.Int, fits bool) {
				f := decode(t, x)
				if math.IsNaN(f) {
					return new(big.Int), false
				}
				n, _ := big.NewFloat(max(min(f, 1e60), -1e60)).Int(nil)
				return clamp(n, to.Bits(), isSigned), clamp(n, to.Bits(), isSigned).Cmp(n) == 0
			}
			name, build := convert(to, isSigned)
			saturating := fmt.Sprintf("fpto%si.sat.%v", sign, to)
			ops = append(ops,
				op{name: name, build: build, want: func(x, _, _ *big.Int) *big.Int {
					if n, fits := whole(x); fits {
						return n
					}
					return nil
				}},
				op{name: saturating, build: intrinsic(saturating, 1), want: func(x, _, _ *big.Int) *big.Int { n, _ := whole(x); return n }})
		}
	}
	return sorted(ops, 0)
}
