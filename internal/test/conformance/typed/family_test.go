package typed

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gonvvm/gonvvm/internal/testing/gputest"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel"
	"github.com/gonvvm/gonvvm/minifloat"
	"github.com/gonvvm/gonvvm/nvptx/target"
	"github.com/gonvvm/gonvvm/verify"
)

// need is what a family asks of the target.
type need struct {
	arch target.Arch
	ptx  target.PTX
	// names are parts of the messages with which the target before arch is refused.
	names []string
}

func from(arch target.Arch, ptx target.PTX, names ...string) need { return need{arch, ptx, names} }

var anywhere = need{arch: target.SM50}

func run(t *testing.T, n need, m *ir.Module, check func(t *testing.T, g *gputest.GPU)) {
	t.Helper()
	gputest.RunWith(t, n.arch, n.ptx, m, check)
	if n.arch == target.SM50 {
		return
	}
	all := target.All()
	before := all[slices.Index(all, n.arch)-1]
	found, err := verify.Module(m, verify.Options{Arch: before})
	if err != nil || !errors.As(found.Err(), new(ir.Diagnostics)) {
		t.Fatalf("%v is not refused: %v", before, err)
	}
	for _, name := range n.names {
		if !slices.ContainsFunc(found, func(d ir.Diagnostic) bool {
			return d.Rule == "target" && strings.Contains(d.Message, name) && strings.Contains(d.Message, n.arch.String()) && strings.HasSuffix(d.Pos.File, "_test.go")
		}) {
			t.Errorf("%v does not refuse %s at the caller's line:\n%v", before, name, found)
		}
	}
}

// An op computes a result from three operands, each carried as its bits.
type op struct {
	name    string
	build   func(k *kernel.Builder, x, y, z kernel.U64) kernel.U64
	operand func(r *rand.Rand) uint64
	// want returns the right result, which is got itself if that is close enough.
	want func(x, y, z, got uint64) uint64
}

const samples = 4096

// runOps applies each op to the same random operands on every back end, and returns the
// results by the name of the subtest.
func runOps(t *testing.T, n need, ops []op) map[string][][]uint64 {
	t.Helper()
	m, names := ir.NewModule(), make([]string, len(ops))
	for i, o := range ops {
		names[i] = kernel.Define(m, o.name, func(k *kernel.Builder, p struct{ In, Out kernel.Global[kernel.U64] }) {
			i := k.GlobalX()
			in := p.In.At(i.Mul(k.I64(3)))
			p.Out.Store(i, o.build(k, in.Load(k.I32(0)), in.Load(k.I32(1)), in.Load(k.I32(2))))
		}).Name()
	}
	results := map[string][][]uint64{}
	run(t, n, m, func(t *testing.T, g *gputest.GPU) {
		out := gputest.Alloc[uint64](g, samples)
		for i, o := range ops {
			in := random(3*samples, o.operand)
			g.Launch(names[i], gputest.Shape(samples/128, 128), gputest.Upload(g, in), out)
			all := gputest.Download(g, out)
			results[t.Name()] = append(results[t.Name()], all)
			for j, got := range all {
				if x := in[3*j:]; o.want(x[0], x[1], x[2], got) != got {
					t.Errorf("%s(%#x, %#x, %#x) = %#x, want %#x", o.name, x[0], x[1], x[2], got, o.want(x[0], x[1], x[2], got))
					break
				}
			}
		}
	})
	return results
}

func random[T any](n int, one func(r *rand.Rand) T) []T {
	r, all := rand.New(rand.NewPCG(uint64(n), 5)), make([]T, n)
	for i := range all {
		all[i] = one(r)
	}
	return all
}

// as returns the low bits of x as a V.
func as[V kernel.Value](k *kernel.Builder, x kernel.U64) V {
	b, t := k.IR(), kernel.TypeOf[V]()
	return kernel.FromIR[V](k, b.Bitcast(b.Convert(kernel.ToIR(k, x), ir.IntType(t.Bits())), t))
}

// bitsOf is the opposite of as.
func bitsOf[V kernel.Value](k *kernel.Builder, x V) kernel.U64 {
	b := k.IR()
	return kernel.FromIR[kernel.U64](k, b.UConvert(b.Bitcast(kernel.ToIR(k, x), ir.IntType(kernel.TypeOf[V]().Bits())), ir.I64))
}

// format converts between numbers and the bits of a floating-point type.
type format struct {
	name   string
	bits   int
	value  func(bits uint64) float64
	encode func(x float64) uint64
}

func small[T minifloat.Float](name string, bits int) format {
	return format{name, bits, func(b uint64) float64 { return float64(T(b).Float32()) }, func(x float64) uint64 { return uint64(minifloat.From[T](x)) }}
}

var (
	f16, bf16  = small[minifloat.Float16]("f16", 16), small[minifloat.BFloat16]("bf16", 16)
	e4m3, e5m2 = small[minifloat.E4M3]("e4m3", 8), small[minifloat.E5M2]("e5m2", 8)
	f64        = format{"f64", 64, math.Float64frombits, math.Float64bits}
	f32        = format{"f32", 32, func(b uint64) float64 { return float64(math.Float32frombits(uint32(b))) },
		func(x float64) uint64 { return uint64(math.Float32bits(float32(x))) }}
)

// near returns got if it is within so many steps of want, or both are NaN, and else want's bits.
func (f format) near(got uint64, want float64, steps uint64) uint64 {
	bits := f.encode(want)
	if got>>(f.bits-1) <= 1 && (math.IsNaN(want) && math.IsNaN(f.value(got)) || max(got, bits)-min(got, bits) <= steps) {
		return got
	}
	return bits
}

func (f format) between(low, high float64) func(r *rand.Rand) uint64 {
	return func(r *rand.Rand) uint64 { return f.encode(low + (high-low)*r.Float64()) }
}

// anything returns any bits, and often a special number or one with few digits.
func (f format) anything(r *rand.Rand) uint64 {
	switch r.IntN(8) {
	case 0:
		return f.encode([]float64{0, math.Copysign(0, -1), 1, -1, math.Inf(1), math.Inf(-1), math.NaN(), 65504, 65520, 0x1p-25}[r.IntN(10)])
	case 1, 2:
		return f.encode(float64(r.IntN(8192)-4096) / 8)
	case 3, 4:
		return f.encode(r.NormFloat64() * math.Exp2(float64(r.IntN(60)-35)))
	}
	return r.Uint64() >> (64 - f.bits)
}

func anyBits(r *rand.Rand) uint64 { return uint64(int64(r.Uint64()) >> r.IntN(48)) }

func number(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

// same ends the test at the first element that differs.
func same[T comparable](t *testing.T, what string, got []T, want func(i int) T) {
	t.Helper()
	for i := range got {
		if got[i] != want(i) {
			t.Errorf("%s: element %d is %v, want %v", what, i, got[i], want(i))
			return
		}
	}
}
