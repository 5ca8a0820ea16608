package conformance

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/gonvvm/gonvvm/ir"
)

func TestIntegers(t *testing.T) {
	t.Parallel()
	runTables(t, intTable(8), intTable(16), intTable(24), intTable(32), intTable(64))
}

func TestWideIntegers(t *testing.T) {
	t.Parallel()
	runTables(t, intTable(128))
}

func intTable(bits int) *table {
	var edges []*big.Int
	for _, base := range []*big.Int{new(big.Int), pow2(bits / 2), pow2(bits - 1)} {
		for d := int64(-2); d <= 2; d++ {
			edges = append(edges, wrap(new(big.Int).Add(base, big.NewInt(d)), bits))
		}
	}
	// Just past a tie of bfloat and of float, by less than a double can hold.
	for _, precision := range []int{8, 24} {
		if bits > precision+3 {
			edges = append(edges, new(big.Int).Add(new(big.Int).Add(pow2(bits-2), pow2(bits-2-precision)), big.NewInt(1)))
		}
	}
	edges = append(edges, big.NewInt(7), big.NewInt(int64(bits-1)))
	random := func(r *rand.Rand) *big.Int {
		x := wrap(cell{r.Uint64(), r.Uint64(), r.Uint64(), r.Uint64()}.int(), bits)
		return x.Rsh(x, uint(r.IntN(2)*r.IntN(bits)))
	}
	tb := &table{typ: ir.IntType(bits), inputs: triples(edges, random)}
	tb.ops = append(append(intArithmetic(bits), intBits(bits)...), intConversions(bits)...)
	if bits == 16 || bits == 32 {
		for _, o := range intArithmetic(bits)[:3] {
			tb.ops = append(tb.ops, inLanes(tb.typ, o))
		}
	}
	return tb
}

func clamp(x *big.Int, bits int, isSigned bool) *big.Int {
	low, high := new(big.Int), new(big.Int).Sub(pow2(bits), big.NewInt(1))
	if isSigned {
		low, high = new(big.Int).Neg(pow2(bits-1)), new(big.Int).Sub(pow2(bits-1), big.NewInt(1))
	}
	switch {
	case x.Cmp(low) < 0:
		return low
	case x.Cmp(high) > 0:
		return high
	}
	return x
}

type bigOp = func(z, x, y *big.Int) *big.Int

func intArithmetic(bits int) []op {
	// on applies f to the operands taken as signed or as unsigned.
	on := func(isSigned bool, f bigOp) func(x, y, _ *big.Int) *big.Int {
		return func(x, y, _ *big.Int) *big.Int {
			if isSigned {
				x, y = signed(x, bits), signed(y, bits)
			}
			return f(new(big.Int), x, y)
		}
	}
	dividing := func(f bigOp) bigOp {
		return func(z, x, y *big.Int) *big.Int {
			if y.Sign() == 0 || x.Sign() < 0 && x.BitLen() == bits && y.Cmp(big.NewInt(-1)) == 0 {
				return nil
			}
			return f(z, x, y)
		}
	}
	pick := func(sign int) bigOp {
		return func(_, x, y *big.Int) *big.Int { return map[bool]*big.Int{true: x, false: y}[x.Cmp(y) == sign] }
	}
	ops := []op{
		{name: "add", build: arith((*ir.Builder).Add), want: on(false, (*big.Int).Add)},
		{name: "mul", build: arith((*ir.Builder).Mul), want: on(false, (*big.Int).Mul)},
		{name: "abs", build: intrinsic("abs", 1, ir.Bool(false)), want: on(true, func(z, x, _ *big.Int) *big.Int { return z.Abs(x) })},
		{name: "sub", build: arith((*ir.Builder).Sub), want: on(false, (*big.Int).Sub)},
		{name: "div", build: nonzero(arith((*ir.Builder).Div)), want: on(true, dividing((*big.Int).Quo))},
		{name: "udiv", build: nonzero(arith((*ir.Builder).UDiv)), want: on(false, dividing((*big.Int).Quo))},
		{name: "rem", build: nonzero(binary((*ir.Builder).Rem)), want: on(true, dividing((*big.Int).Rem))},
		{name: "urem", build: nonzero(binary((*ir.Builder).URem)), want: on(false, dividing((*big.Int).Rem))},
		{name: "neg", build: func(b *ir.Builder, x, _, _ ir.Value) ir.Value { return b.Neg(b.Freeze(x)) },
			want: func(x, _, _ *big.Int) *big.Int { return new(big.Int).Neg(x) }},
	}
	for prefix, isSigned := range map[string]bool{"s": true, "u": false} {
		ops = append(ops,
			op{name: prefix + "min", build: intrinsic(prefix+"min", 2), want: on(isSigned, pick(-1))},
			op{name: prefix + "max", build: intrinsic(prefix+"max", 2), want: on(isSigned, pick(1))},
			op{name: prefix + "cmp", build: intrinsic(prefix+"cmp.i8", 2), want: on(isSigned, func(z, x, y *big.Int) *big.Int { return z.SetInt64(int64(x.Cmp(y))) })},
		)
		for name, f := range map[string]bigOp{"add": (*big.Int).Add, "sub": (*big.Int).Sub, "mul": (*big.Int).Mul} {
			overflows := func(z, x, y *big.Int) *big.Int { return truth(clamp(f(z, x, y), bits, isSigned).Cmp(z) != 0) }
			ops = append(ops, op{name: prefix + name + ".with.overflow", want: on(isSigned, overflows), build: func(b *ir.Builder, x, y, _ ir.Value) ir.Value {
				return b.Extract(b.Intrinsic(prefix+name+".with.overflow", x, y), 1)
			}})
			if name != "mul" {
				ops = append(ops, op{name: prefix + name + ".sat", build: intrinsic(prefix+name+".sat", 2),
					want: on(isSigned, func(z, x, y *big.Int) *big.Int { return clamp(f(z, x, y), bits, isSigned) })})
			}
		}
	}
	for p, holds := range map[ir.Predicate][3]bool{
		ir.Eq: {1: true}, ir.Ne: {true, false, true}, ir.Lt: {true}, ir.Le: {true, true}, ir.Gt: {2: true}, ir.Ge: {false, true, true},
		ir.ULt: {true}, ir.ULe: {true, true}, ir.UGt: {2: true}, ir.UGe: {false, true, true},
	} {
		ops = append(ops, op{name: fmt.Sprint("compare ", p), build: func(b *ir.Builder, x, y, _ ir.Value) ir.Value { return b.Compare(p, x, y) },
			want: on(p < ir.ULt, func(_, x, y *big.Int) *big.Int { return truth(holds[x.Cmp(y)+1]) })})
	}
	return sorted(ops, 3)
}

func intBits(bits int) []op {
	shift := func(f func(x *big.Int, n uint) *big.Int) func(x, y, _ *big.Int) *big.Int {
		return func(x, y, _ *big.Int) *big.Int {
			if y.Cmp(big.NewInt(int64(bits))) >= 0 {
				return nil
			}
			return f(x, uint(y.Uint64()))
		}
	}
	count := func(f func(x *big.Int) int) func(x, _, _ *big.Int) *big.Int {
		return func(x, _, _ *big.Int) *big.Int { return big.NewInt(int64(f(x))) }
	}
	permute := func(source func(i int) int) func(x, _, _ *big.Int) *big.Int {
		return func(x, _, _ *big.Int) *big.Int {
			z := new(big.Int)
			for i := range bits {
				z.SetBit(z, i, x.Bit(source(i)))
			}
			return z
		}
	}
	funnel := func(left bool) func(x, y, z *big.Int) *big.Int {
		return func(x, y, z *big.Int) *big.Int {
			n := new(big.Int).Mod(z, big.NewInt(int64(bits))).Uint64()
			if left {
				n = uint64(bits) - n
			}
			both := new(big.Int).Lsh(x, uint(bits))
			return both.Rsh(both.Or(both, y), uint(n))
		}
	}
	ops := []op{
		{name: "and", build: binary((*ir.Builder).And), want: func(x, y, _ *big.Int) *big.Int { return new(big.Int).And(x, y) }},
		{name: "or", build: binary((*ir.Builder).Or), want: func(x, y, _ *big.Int) *big.Int { return new(big.Int).Or(x, y) }},
		{name: "xnor", build: func(b *ir.Builder, x, y, _ ir.Value) ir.Value { return b.Not(b.Xor(x, y)) },
			want: func(x, y, _ *big.Int) *big.Int { return new(big.Int).Not(new(big.Int).Xor(x, y)) }},
		{name: "shl", build: arith((*ir.Builder).Shl), want: shift(func(x *big.Int, n uint) *big.Int { return new(big.Int).Lsh(x, n) })},
		{name: "shr", build: arith((*ir.Builder).Shr), want: shift(func(x *big.Int, n uint) *big.Int { return new(big.Int).Rsh(signed(x, bits), n) })},
		{name: "ushr", build: arith((*ir.Builder).UShr), want: shift(func(x *big.Int, n uint) *big.Int { return new(big.Int).Rsh(x, n) })},
		{name: "ctlz", build: intrinsic("ctlz", 1, ir.Bool(false)), want: count(func(x *big.Int) int { return bits - x.BitLen() })},
		{name: "cttz", build: intrinsic("cttz", 1, ir.Bool(false)), want: count(func(x *big.Int) int { return int(new(big.Int).Or(x, pow2(bits)).TrailingZeroBits()) })},
		{name: "ctpop", build: intrinsic("ctpop", 1), want: count(func(x *big.Int) (n int) {
			for i := range bits {
				n += int(x.Bit(i))
			}
			return n
		})},
		{name: "bitreverse", build: intrinsic("bitreverse", 1), want: permute(func(i int) int { return bits - 1 - i })},
		{name: "fshl", build: intrinsic("fshl", 3), want: funnel(true)},
		{name: "fshr", build: intrinsic("fshr", 3), want: funnel(false)},
		{name: "reduce.add", want: func(x, y, z *big.Int) *big.Int { return new(big.Int).Add(new(big.Int).Add(x, y), z) },
			build: func(b *ir.Builder, x, y, z ir.Value) ir.Value {
				return b.Intrinsic("vector.reduce.add", b.Compose(ir.Vector(3, x.Type()), x, y, z))
			}},
	}
	if bits%16 == 0 {
		ops = append(ops, op{name: "bswap", build: intrinsic("bswap", 1), want: permute(func(i int) int { return bits - 8 - i/8*8 + i%8 })})
	}
	return ops
}

func intConversions(bits int) []op {
	var ops []op
	for _, to := range []ir.Type{ir.I8, ir.I64, ir.F16, ir.BF16, ir.F32, ir.F64} {
		for _, isSigned := range []bool{true, false} {
			name, build := convert(to, isSigned)
			ops = append(ops, op{name: name, build: build, want: func(x, _, _ *big.Int) *big.Int {
				if isSigned {
					x = signed(x, bits)
				}
				if to.Kind() == ir.IntKind {
					return x
				}
				return round(to, new(big.Float).SetInt(x))
			}})
		}
	}
	return ops
}

// nonzero divides by one in place of zero, which would be undefined for the whole kernel.
func nonzero(divide func(b *ir.Builder, x, y, z ir.Value) ir.Value) func(b *ir.Builder, x, y, z ir.Value) ir.Value {
	return func(b *ir.Builder, x, y, z ir.Value) ir.Value {
		return divide(b, x, b.Select(b.Compare(ir.Eq, y, ir.Zero(y.Type())), ir.Int(y.Type(), 1), y), z)
	}
}
