package conformance

import (
	"math"
	"math/big"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/internal/testing/gputest"
	"github.com/gonvvm/gonvvm/internal/testing/must"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/ir/parse"
	"github.com/gonvvm/gonvvm/nvptx"
	"github.com/gonvvm/gonvvm/nvptx/target"
	"github.com/gonvvm/gonvvm/verify/golden"
)

// Each case here is the core of a random kernel that a back end or ptxas got wrong.

// fixedUp pairs code on two I64 with the same code in Go.
func fixedUp(name string, build func(b *ir.Builder, x, y ir.Value) ir.Value, want func(x, y uint64) uint64) op {
	return op{name: name, build: binary(build), want: func(x, y, _ *big.Int) *big.Int {
		return new(big.Int).SetUint64(want(x.Uint64(), y.Uint64()))
	}}
}

func runFixedUp(t *testing.T, ops ...op) {
	edges := []*big.Int{new(big.Int), big.NewInt(1), big.NewInt(2), pow2(15), pow2(31), pow2(63), wrap(big.NewInt(-1), 64)}
	inputs := triples(edges, func(r *rand.Rand) *big.Int { return new(big.Int).SetUint64(r.Uint64()) })
	runTables(t, &table{typ: ir.I64, inputs: inputs[:200], ops: ops})
}

func i64(n int64) ir.Value { return ir.Int(ir.I64, n) }

// as returns the low bits of x as a t.
func as(b *ir.Builder, x ir.Value, t ir.Type) ir.Value {
	return b.Bitcast(b.UConvert(x, ir.IntType(t.Bits())), t)
}

// throughCall passes x to a function and back.
func throughCall(b *ir.Builder, x, y ir.Value) ir.Value {
	f := b.Module().NewFunc("second", y.Type(), ir.Param{Type: x.Type()}, ir.Param{Type: y.Type()})
	f.Export()
	f.SetInline(false)
	f.Define(func(b *ir.Builder) { b.Return(b.Param(1)) })
	return b.Call(f, x, y)
}

// lookUp loads element i&1 of a constant array.
func lookUp(b *ir.Builder, i, first, second ir.Value) ir.Value {
	p := b.Module().NewVariable(ir.Variable{Space: addrspace.Constant, Init: ir.Composite(ir.Array(2, first.Type()), first, second)})
	return b.Load(b.GEP(p, i32(0), b.And(i, i64(1))))
}

func TestFixedUpCrashes(t *testing.T) {
	t.Parallel()
	runFixedUp(t,
		fixedUp("cttz of i1", func(b *ir.Builder, x, _ ir.Value) ir.Value {
			return b.Intrinsic("cttz", as(b, x, ir.I1), ir.Bool(false))
		}, func(x, _ uint64) uint64 { return ^x }),
		fixedUp("overflow of i1", func(b *ir.Builder, x, y ir.Value) ir.Value {
			return b.Extract(b.Intrinsic("smul.with.overflow", as(b, x, ir.I1), as(b, y, ir.I1)), 1)
		}, func(x, y uint64) uint64 { return x & y }),
		fixedUp("invariant load of i48", func(b *ir.Builder, x, _ ir.Value) ir.Value {
			p := b.Module().NewVariable(ir.Variable{Space: addrspace.Global, Init: ir.Composite(ir.Array(2, ir.I64), i64(-2), i64(77))})
			return b.Load(b.Bitcast(b.GEP(p, i32(0), b.And(x, i64(1))), ir.Pointer(ir.IntType(48), addrspace.Global)), ir.Invariant)
		}, func(x, _ uint64) uint64 { return [2]uint64{1<<48 - 2, 77}[x&1] }),
		fixedUp("computed lane", func(b *ir.Builder, x, y ir.Value) ir.Value {
			return b.Convert(b.ExtractAt(as(b, x, ir.Vector(4, ir.BF16)), b.And(y, i64(3))), ir.F32)
		}, func(x, y uint64) uint64 { return x >> (y & 3 * 16) << 16 }),
		fixedUp("vector of i12", func(b *ir.Builder, x, y ir.Value) ir.Value {
			t := ir.Vector(2, ir.IntType(12))
			return b.Add(as(b, x, t), as(b, y, t))
		}, func(x, y uint64) uint64 { return (x+y)&0xfff | (x>>12+y>>12)<<12 }),
	)
}

func TestFixedUpValues(t *testing.T) {
	t.Parallel()
	runFixedUp(t, slices.Concat(fixedCalls(), fixedMemory(), fixedArithmetic())...)
}

func fixedCalls() []op {
	second := func(_, y uint64) uint64 { return y }
	passing := func(t ir.Type) op {
		return fixedUp("passing "+t.String(), func(b *ir.Builder, x, y ir.Value) ir.Value {
			return b.Bitcast(throughCall(b, as(b, x, t), as(b, y, t)), ir.I16)
		}, second)
	}
	return []op{
		passing(ir.F16), passing(ir.Vector(2, ir.I8)),
		fixedUp("passing a packed struct", func(b *ir.Builder, x, y ir.Value) ir.Value {
			s := b.Compose(ir.PackedStruct(ir.I8, ir.I16, ir.I16), as(b, x, ir.I8), as(b, x, ir.I16), as(b, y, ir.I16))
			return b.Extract(throughCall(b, x, s), 2)
		}, second),
	}
}

func fixedMemory() []op {
	flagged, triple, flags := ir.Struct(ir.I1, ir.I32), ir.Vector(3, ir.I32), ir.Vector(4, ir.I1)
	yes, no := ir.Bool(true), ir.Bool(false)
	pick := func(first, second uint64) func(x, _ uint64) uint64 {
		return func(x, _ uint64) uint64 { return [2]uint64{first, second}[x&1] }
	}
	// moving moves the bytes of x up by two, through one generic and one shared pointer.
	moving := func(size func(b *ir.Builder, y ir.Value) ir.Value) func(b *ir.Builder, x, y ir.Value) ir.Value {
		return func(b *ir.Builder, x, y ir.Value) ir.Value {
			word := b.Module().NewVariable(ir.Variable{Type: ir.I64, Space: addrspace.Shared})
			from := b.Bitcast(word, ir.Pointer(ir.I8, addrspace.Shared))
			b.Store(word, x)
			to := throughCall(b, x, b.SpaceCast(from, addrspace.Generic))
			b.Intrinsic("memmove", b.GEP(to, b.And(y, i64(2))), from, size(b, y), no)
			return b.Load(word)
		}
	}
	moved := func(x, y, size uint64) uint64 {
		mask := uint64(1)<<(8*size) - 1
		return x&^(mask<<(y&2*8)) | x&mask<<(y&2*8)
	}
	return []op{
		fixedUp("initialiser with i1", func(b *ir.Builder, x, _ ir.Value) ir.Value {
			return b.Extract(lookUp(b, x, ir.Composite(flagged, yes, i32(5)), ir.Composite(flagged, no, i32(6))), 1)
		}, pick(5, 6)),
		fixedUp("initialiser with three lanes", func(b *ir.Builder, x, _ ir.Value) ir.Value {
			return b.Extract(lookUp(b, x, ir.Composite(triple, i32(1), i32(2), i32(3)), ir.Composite(triple, i32(4), i32(5), i32(6))), 0)
		}, pick(1, 4)),
		fixedUp("array of vectors of i1", func(b *ir.Builder, x, _ ir.Value) ir.Value {
			return b.Extract(lookUp(b, x, ir.Composite(flags, yes, yes, no, yes), ir.Composite(flags, no, no, yes, no)), 2)
		}, pick(0, 1)),
		fixedUp("widened vector of halves", func(b *ir.Builder, x, _ ir.Value) ir.Value {
			t := ir.Vector(8, ir.F16)
			v := b.Convert(lookUp(b, x, ir.Float(t, 3), ir.Float(t, 5)), ir.Vector(8, ir.F32))
			return b.Convert(b.Intrinsic("vector.reduce.fadd", ir.Zero(ir.F32), v), ir.I32)
		}, pick(24, 40)),
		fixedUp("memmove of 5 bytes", moving(func(*ir.Builder, ir.Value) ir.Value { return i64(5) }),
			func(x, y uint64) uint64 { return moved(x, y, 5) }),
		fixedUp("memmove of any size", moving(func(b *ir.Builder, y ir.Value) ir.Value { return b.And(y, i64(5)) }),
			func(x, y uint64) uint64 { return moved(x, y, y&5) }),
	}
}

func fixedArithmetic() []op {
	negative := func(b *ir.Builder, x ir.Value) ir.Value { return b.Compare(ir.Lt, x, ir.Zero(x.Type())) }
	// withAbs adds |x| to y, which needs the sign of |x|: that of the least integer is negative.
	withAbs := func(t ir.Type) op {
		return fixedUp("sum with abs of "+t.String(), func(b *ir.Builder, x, y ir.Value) ir.Value {
			return b.Intrinsic("sadd.sat", as(b, y, t), b.Intrinsic("abs", as(b, x, t), ir.Bool(false)))
		}, func(x, y uint64) uint64 {
			number := func(x *big.Int) *big.Int { return signed(wrap(x, t.Bits()), t.Bits()) }
			sum := number(new(big.Int).Abs(number(new(big.Int).SetUint64(x))))
			return wrap(clamp(sum.Add(sum, number(new(big.Int).SetUint64(y))), t.Bits(), true), 64).Uint64()
		})
	}
	return []op{
		withAbs(ir.I16), withAbs(ir.I32), withAbs(ir.I64),
		fixedUp("negated i16", func(b *ir.Builder, x, _ ir.Value) ir.Value {
			return b.Convert(b.Neg(as(b, x, ir.I16)), ir.I32)
		}, func(x, _ uint64) uint64 { return uint64(-int16(x)) }),
		fixedUp("three lanes plus a constant", func(b *ir.Builder, x, _ ir.Value) ir.Value {
			v := b.Permute(as(b, x, ir.Vector(4, ir.I16)), ir.Zero(ir.Vector(4, ir.I16)), 0, 1, 2)
			return b.Add(v, ir.Int(v.Type(), 700))
		}, func(x, _ uint64) uint64 { return (x+700)&0xffff | (x>>16+700)&0xffff<<16 | (x>>32+700)<<32 }),
		fixedUp("low half of a double", func(b *ir.Builder, x, _ ir.Value) ir.Value {
			return as(b, b.Bitcast(b.Convert(x, ir.F64), ir.I64), ir.I32)
		}, func(x, _ uint64) uint64 { return math.Float64bits(float64(int64(x))) }),
		fixedUp("low byte of the larger double", func(b *ir.Builder, x, y ir.Value) ir.Value {
			larger := b.Intrinsic("maxnum", b.Convert(x, ir.F64), ir.Float(ir.F64, -1.5))
			return b.Add(b.Convert(as(b, b.Bitcast(larger, ir.I64), ir.I8), ir.I64), y)
		}, func(x, y uint64) uint64 { return uint64(int8(math.Float64bits(max(float64(int64(x)), -1.5)))) + y }),
		fixedUp("own sign", func(b *ir.Builder, x, _ ir.Value) ir.Value {
			v := b.Select(negative(b, x), ir.Float(ir.F64, -0.3), ir.Float(ir.F64, 0.7))
			return b.Intrinsic("maximum", b.Intrinsic("copysign", v, v), v)
		}, func(x, _ uint64) uint64 { return math.Float64bits([2]float64{0.7, -0.3}[x>>63]) }),
		fixedUp("constant NaN", func(b *ir.Builder, _, _ ir.Value) ir.Value {
			nan := b.Div(ir.Zero(ir.F32), ir.Zero(ir.F32))
			return b.Compare(ir.Ne, nan, nan)
		}, func(_, _ uint64) uint64 { return 1 }),
		fixedUp("rotation of i128 by 128", func(b *ir.Builder, x, _ ir.Value) ir.Value {
			v := b.Shl(b.UConvert(x, ir.I128), ir.Int(ir.I128, 70))
			r := b.Intrinsic("fshl", v, v, v)
			return b.Xor(as(b, r, ir.I64), as(b, b.UShr(r, ir.Int(ir.I128, 64)), ir.I64))
		}, func(x, _ uint64) uint64 { return bits.RotateLeft64(x, 6) &^ 63 }),
	}
}

func TestCopyToAnAlignedParameter(t *testing.T) {
	t.Parallel()
	m := ir.NewModule()
	text := m.NewVariable(ir.Variable{Space: addrspace.Constant, Init: ir.Bytes([]byte("0123456789abcdef"))})
	f := m.NewFunc("fill", ir.Void, ir.Param{Type: ir.Pointer(ir.I8, addrspace.Generic)}, ir.Param{Type: ir.I32})
	f.SetInline(false)
	f.Define(func(b *ir.Builder) {
		b.Intrinsic("memcpy", b.Param(0), b.GEP(text, i32(0), b.Param(1)), i64(5), ir.Bool(false))
	})
	m.NewKernel("copy", ir.Param{Type: ir.Pointer(ir.I64, addrspace.Global)}, ir.Param{Type: ir.I32}).Define(func(b *ir.Builder) {
		in := func(space addrspace.Space) ir.Value {
			return b.SpaceCast(m.NewVariable(ir.Variable{Type: ir.I64, Space: space, Align: 16}), addrspace.Generic)
		}
		word := b.Select(b.Compare(ir.Eq, b.Param(1), i32(1)), in(addrspace.Shared), in(addrspace.Global))
		b.Store(word, i64(0))
		b.Call(f, b.Bitcast(word, ir.Pointer(ir.I8, addrspace.Generic)), b.Param(1))
		b.Store(b.Param(0), b.Load(word))
	})
	gputest.Run(t, m, func(t *testing.T, g *gputest.GPU) {
		out := gputest.Alloc[uint64](g, 1)
		g.Launch("copy", gputest.Shape(1, 1), out, 1)
		if got := gputest.Download(g, out)[0]; got != 0x3534333231 {
			t.Errorf("got %#x, want the digits 1 to 5", got)
		}
	})
}

// Without the mark, about one random kernel in 250 loses lanes. This one happens not to, so
// the test looks for the mark, and shows that it does no harm.
func TestShuffleAfterUnevenRecursion(t *testing.T) {
	t.Parallel()
	const threads = 1 << 14
	m := ir.NewModule()
	words := ir.Param{Type: ir.Pointer(ir.I32, addrspace.Global)}
	f := m.NewFunc("descend", ir.I32, words, ir.Param{Type: ir.I32})
	f.Define(func(b *ir.Builder) {
		b.If(b.Compare(ir.Eq, b.Param(1), i32(0)), func() { b.Return(b.Load(b.GEP(b.Param(0), i32(threads)))) })
		inner := b.Call(f, b.Param(0), b.Sub(b.Param(1), i32(1)))
		b.Return(b.Sub(b.Add(inner, inner), b.Load(b.GEP(b.Param(0), i32(2*threads)))))
	})
	m.NewKernel("swap", words).Define(func(b *ir.Builder) {
		p := b.GEP(b.Param(0), b.Add(b.Mul(b.Intrinsic("sreg.ctaid.x"), i32(64)), b.Intrinsic("sreg.tid.x")))
		own := b.Call(f, p, b.And(b.Load(p), i32(3))) // what p holds, at any depth
		b.Store(p, b.Intrinsic("shfl.sync.bfly.i32", i32(-1), own, i32(1), i32(31)))
	})
	if text, err := m.Text(ir.Opaque, target.SM90); err != nil || !strings.Contains(text, "bar.warp.sync") {
		t.Errorf("the recursion is not marked for ptxas: %v", err)
	}
	gputest.RunFrom(t, target.SM70, m, func(t *testing.T, g *gputest.GPU) {
		data, r := make([]int32, threads), rand.New(rand.NewPCG(1, 2))
		for warp := range slices.Chunk(data, 32) { // each has a usual depth, and some lanes with others
			usual, others := r.Int32N(4), r.IntN(12)
			for i := range warp {
				warp[i] = r.Int32()&^3 | usual
			}
			for range others {
				warp[r.IntN(32)] = r.Int32()
			}
		}
		buffer := gputest.Upload(g, slices.Repeat(data, 3))
		g.Launch("swap", gputest.Shape(threads/64, 64), buffer)
		for i, got := range gputest.Download(g, buffer)[:threads] {
			if got != data[i^1] {
				t.Fatalf("thread %d gets %d, want %d", i, got, data[i^1])
			}
		}
	})
}

// libNVVM divides in two branches, and would copy the assembly into both without its input.
func TestTiedInputAfterADivision(t *testing.T) {
	t.Parallel()
	m := must.Get(parse.Text("tied.ll", `
define ptx_kernel void @tied(ptr addrspace(1) %p, i64 %x, i64 %y) {
entry:
  %zero = icmp eq i64 %y, 0
  br i1 %zero, label %other, label %divide
other:
  %old = load i64, ptr addrspace(1) %p
  %sum = add i64 %old, %x
  br label %end
divide:
  %quotient = udiv i64 %x, %y
  %held = call i64 asm "", "=l,0"(i64 %quotient)
  br label %end
end:
  %result = phi i64 [%sum, %other], [%held, %divide]
  store i64 %result, ptr addrspace(1) %p
  ret void
}`))
	gputest.Run(t, m, func(t *testing.T, g *gputest.GPU) {
		out := gputest.Alloc[int64](g, 1)
		for _, x := range []int64{700, 7 << 40} {
			g.Launch("tied", gputest.Shape(1, 1), out, x, 7)
			if got := gputest.Download(g, out)[0]; got != x/7 {
				t.Errorf("%d / 7 is %d", x, got)
			}
		}
	})
	t.Run("the quotient is stored", func(t *testing.T) {
		p := gputest.Recorded(t, func() *nvptx.Program { return gputest.Compile(t, m, "libnvvm-13.0", target.SM90) })
		golden.Match(t, p.PTX, "CHECK: div.u64 [[Q:%rd[0-9]+]],\nCHECK: st.global.u64 {{.*}}, [[Q]];")
	})
}
