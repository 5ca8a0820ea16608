package conformance

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/internal/testing/gputest"
	"github.com/gonvvm/gonvvm/ir"
)

// An op is one operation on up to three operands of a table's type.
type op struct {
	name  string
	build func(b *ir.Builder, x, y, z ir.Value) ir.Value
	// want maps the operands' bits to the result's, or to nil where it is undefined.
	want func(x, y, z *big.Int) *big.Int
	// ulps is how far a float result may be from want.
	ulps int64
}

// A table is a kernel that applies each op to each triple of operands.
type table struct {
	typ     ir.Type
	ops     []op
	inputs  [][3]*big.Int
	results []ir.Type
}

// A cell holds a value of up to 256 bits.
type cell [4]uint64

func toCell(x *big.Int) (c cell) {
	for i := range c {
		c[i] = wrap(new(big.Int).Rsh(x, uint(64*i)), 64).Uint64()
	}
	return c
}

func (c cell) int() *big.Int {
	x := new(big.Int)
	for i, word := range c {
		x.Or(x, new(big.Int).Lsh(new(big.Int).SetUint64(word), uint(64*i)))
	}
	return x
}

func pow2(n int) *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(n)) }

// wrap returns the low bits of x as an unsigned number.
func wrap(x *big.Int, bits int) *big.Int { return new(big.Int).Mod(x, pow2(bits)) }

func signed(x *big.Int, bits int) *big.Int {
	if x.Bit(bits-1) == 1 {
		return new(big.Int).Sub(x, pow2(bits))
	}
	return x
}

func truth(b bool) *big.Int {
	if b {
		return big.NewInt(1)
	}
	return new(big.Int)
}

// triples pairs every edge with every other, and adds random operands.
func triples(edges []*big.Int, random func(*rand.Rand) *big.Int) [][3]*big.Int {
	r := rand.New(rand.NewPCG(1, 2))
	var all [][3]*big.Int
	for _, x := range edges {
		for _, y := range edges {
			all = append(all, [3]*big.Int{x, y, edges[r.IntN(len(edges))]})
		}
	}
	for range 1000 {
		all = append(all, [3]*big.Int{random(r), random(r), random(r)})
	}
	return all
}

func (tb *table) name() string { return "ops_" + tb.typ.String() }

func (tb *table) define(m *ir.Module) {
	cells := ir.Pointer(ir.Array(4, ir.I64), addrspace.Global)
	m.NewKernel(tb.name(), ir.Param{Name: "in", Type: cells}, ir.Param{Name: "out", Type: cells}).Define(func(b *ir.Builder) {
		at := func(p ir.Value, stride, i int, t ir.Type) ir.Value {
			index := b.Add(b.Mul(b.Intrinsic("sreg.ctaid.x"), ir.Int(ir.I32, int64(stride))), ir.Int(ir.I32, int64(i)))
			return b.Bitcast(b.GEP(p, index), ir.Pointer(t, addrspace.Global))
		}
		for i, o := range tb.ops {
			// Volatile loads keep one operation from being folded into another.
			load := func(i int) ir.Value { return b.Load(at(b.Param(0), 3, i, tb.typ), ir.Volatile, ir.Align(8)) }
			result := o.build(b, load(0), load(1), load(2))
			tb.results = append(tb.results, result.Type())
			b.Store(at(b.Param(1), len(tb.ops), i, result.Type()), result, ir.Align(8))
		}
	})
}

func (tb *table) check(t *testing.T, g *gputest.GPU) {
	var flat []cell
	for _, in := range tb.inputs {
		flat = append(flat, toCell(in[0]), toCell(in[1]), toCell(in[2]))
	}
	out := gputest.Upload(g, make([]cell, len(tb.inputs)*len(tb.ops)))
	g.Launch(tb.name(), device.Config{Grid: device.Dim{X: len(tb.inputs)}, Block: device.Dim{X: 1}}, gputest.Upload(g, flat), out)
	got := gputest.Download(g, out)
	for j, o := range tb.ops {
		defined := 0
		for i, in := range tb.inputs {
			want := o.want(in[0], in[1], in[2])
			if want == nil {
				continue
			}
			defined++
			bits := tb.results[j].Bits()
			if have := wrap(got[i*len(tb.ops)+j].int(), bits); !agree(tb.results[j], have, wrap(want, bits), o.ulps) {
				t.Errorf("%v %s(%#x, %#x, %#x) = %#x, want %#x", tb.typ, o.name, in[0], in[1], in[2], have, wrap(want, bits))
				break
			}
		}
		if defined == 0 {
			t.Errorf("%v %s is defined for no input", tb.typ, o.name)
		}
	}
}

func agree(t ir.Type, got, want *big.Int, ulps int64) bool {
	if t.Kind() == ir.FloatKind {
		if g, w := decode(t, got), decode(t, want); g != g || w != w {
			return g != g && w != w
		}
	}
	return new(big.Int).Sub(got, want).CmpAbs(big.NewInt(ulps)) <= 0
}

func runTables(t *testing.T, tables ...*table) {
	m := ir.NewModule()
	for _, tb := range tables {
		tb.define(m)
	}
	gputest.Run(t, m, func(t *testing.T, g *gputest.GPU) {
		for _, tb := range tables {
			tb.check(t, g)
		}
	})
}

// intrinsic builds a call with the first n operands and then the extra ones.
func intrinsic(name string, n int, extra ...ir.Value) func(b *ir.Builder, x, y, z ir.Value) ir.Value {
	return func(b *ir.Builder, x, y, z ir.Value) ir.Value {
		return b.Intrinsic(name, append([]ir.Value{x, y, z}[:n:n], extra...)...)
	}
}

func arith(f func(*ir.Builder, ir.Value, ir.Value, ...ir.Flag) ir.Value) func(b *ir.Builder, x, y, z ir.Value) ir.Value {
	return func(b *ir.Builder, x, y, _ ir.Value) ir.Value { return f(b, x, y) }
}

func binary(f func(*ir.Builder, ir.Value, ir.Value) ir.Value) func(b *ir.Builder, x, y, z ir.Value) ir.Value {
	return func(b *ir.Builder, x, y, _ ir.Value) ir.Value { return f(b, x, y) }
}

func convert(to ir.Type, isSigned bool) (name string, build func(b *ir.Builder, x, y, z ir.Value) ir.Value) {
	return fmt.Sprintf("convert to %v (signed %v)", to, isSigned), func(b *ir.Builder, x, _, _ ir.Value) ir.Value {
		if isSigned {
			return b.Convert(x, to)
		}
		return b.UConvert(x, to)
	}
}

// inLanes computes o in both lanes of a vector and returns the second.
func inLanes(t ir.Type, o op) op {
	scalar := o.build
	o.name, o.build = "vector "+o.name, func(b *ir.Builder, x, y, z ir.Value) ir.Value {
		v := ir.Vector(2, t)
		return b.Extract(scalar(b, b.Compose(v, z, x), b.Compose(v, y, y), b.Compose(v, x, z)), 1)
	}
	return o
}

// sorted orders all but the first n ops by name, so that the module does not
// depend on the order of a map.
func sorted(ops []op, n int) []op {
	slices.SortFunc(ops[n:], func(a, b op) int { return strings.Compare(a.name, b.name) })
	return ops
}
