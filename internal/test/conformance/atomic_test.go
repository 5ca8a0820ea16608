package conformance

import (
	"fmt"
	"math/big"
	"strings"
	"testing"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/internal/testing/gputest"
	"github.com/gonvvm/gonvvm/internal/testing/testenv"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// A contest has every thread of a block apply one atomic to one of four neighbouring values.
type contest struct {
	typ     ir.Type
	op      ir.AtomicOp
	options []ir.AccessOption
}

const contestants = 128

func (c contest) operand(thread int) int64 {
	if c.op == ir.AtomicInc || c.op == ir.AtomicDec {
		return 9
	}
	return int64(thread%7 - 3)
}

// want applies the operations one after another; none depends on their order.
func (c contest) want(slot int) *big.Int {
	bits := c.typ.Bits()
	v := big.NewInt(2)
	for thread := slot; thread < contestants; thread += 4 {
		x := big.NewInt(c.operand(thread))
		unsignedLess := wrap(x, bits).Cmp(wrap(v, bits)) < 0
		switch {
		case c.op == ir.AtomicAdd || c.op == 0:
			v.Add(v, x)
		case c.op == ir.AtomicSub:
			v.Sub(v, x)
		case c.op == ir.AtomicAnd:
			v.And(v, x)
		case c.op == ir.AtomicOr:
			v.Or(v, x)
		case c.op == ir.AtomicXor:
			v.Xor(v, x)
		case c.op == ir.AtomicInc:
			v.SetInt64((v.Int64() + 1) % 10)
		case c.op == ir.AtomicDec:
			v.SetInt64((v.Int64() + 9) % 10)
		case c.op == ir.AtomicMin && x.Cmp(v) < 0, c.op == ir.AtomicMax && x.Cmp(v) > 0,
			c.op == ir.AtomicUMin && unsignedLess, c.op == ir.AtomicUMax && !unsignedLess:
			v = x
		}
	}
	if c.typ.Kind() == ir.FloatKind {
		return encode(c.typ, float64(v.Int64()))
	}
	return wrap(v, bits)
}

// build holds the contest in memory. With no op it adds by compare-and-swap.
func (c contest) build(b *ir.Builder, memory, result ir.Value) {
	thread := b.Intrinsic("sreg.tid.x")
	x := b.Sub(b.URem(thread, ir.Int(ir.I32, 7)), ir.Int(ir.I32, 3))
	if c.op == ir.AtomicInc || c.op == ir.AtomicDec {
		x = ir.Int(ir.I32, 9)
	}
	x = b.Convert(x, c.typ)
	slot := b.And(thread, ir.Int(ir.I32, 3))
	p := b.GEP(b.Bitcast(memory, ir.Pointer(c.typ, memory.Type().Space())), slot)
	b.If(b.Compare(ir.Eq, thread, slot), func() { b.Atomic(ir.AtomicSwap, p, b.Convert(ir.Int(ir.I32, 2), c.typ), c.options...) })
	b.Intrinsic("barrier0")
	if c.op != 0 {
		b.Atomic(c.op, p, x, c.options...)
	} else {
		expected := b.Var(b.Load(p, ir.Relaxed))
		b.While(nil, func() {
			old, swapped := b.CompareAndSwap(p, expected.Get(), b.Add(expected.Get(), x), c.options...)
			b.If(swapped, b.Break)
			expected.Set(old)
		})
	}
	b.Intrinsic("barrier0")
	b.Store(b.GEP(result, slot), b.UConvert(b.Bitcast(b.Load(p, ir.Relaxed), ir.IntType(c.typ.Bits())), ir.I64), ir.Relaxed)
	b.Intrinsic("barrier0")
}

func runContests(t *testing.T, least target.Arch, contests []contest) {
	m := ir.NewModule()
	words := ir.Pointer(ir.I64, addrspace.Global)
	shared := m.NewVariable(ir.Variable{Name: "shared", Type: ir.Array(4, ir.I64), Space: addrspace.Shared})
	m.NewKernel("contests", ir.Param{Type: words}, ir.Param{Type: words}).Define(func(b *ir.Builder) {
		places := []ir.Value{b.Param(0), shared, b.SpaceCast(b.Param(0), addrspace.Generic)}
		for i, c := range contests {
			c.build(b, places[i%len(places)], b.GEP(b.Param(1), ir.Int(ir.I32, int64(4*i))))
		}
	})
	gputest.RunFrom(t, least, m, func(t *testing.T, g *gputest.GPU) {
		results := gputest.Alloc[uint64](g, 4*len(contests))
		g.Launch("contests", gputest.Shape(1, contestants), gputest.Alloc[uint64](g, 4), results)
		for i, got := range gputest.Download(g, results) {
			if c := contests[i/4]; got != c.want(i%4).Uint64() {
				t.Errorf("contest %d, %+v, slot %d: got %#x, want %#x", i/4, c, i%4, got, c.want(i%4))
			}
		}
	})
}

func TestAtomics(t *testing.T) {
	t.Parallel()
	var contests []contest
	for _, typ := range []ir.Type{ir.I8, ir.I16, ir.I32, ir.I64, ir.F16, ir.BF16, ir.F32, ir.F64} {
		for op := ir.AtomicOp(0); op <= ir.AtomicDec; op++ {
			if op != ir.AtomicSwap && (typ.Kind() == ir.IntKind || op <= ir.AtomicMax) {
				contests = append(contests, contest{typ: typ, op: op})
			}
		}
	}
	runContests(t, target.SM50, contests)
}

func TestOrderedAtomics(t *testing.T) {
	t.Parallel()
	var contests []contest
	orderings, scopes := []ir.Ordering{ir.Relaxed, ir.Acquire, ir.Release, ir.AcquireRelease, ir.SeqCst}, []ir.Scope{ir.SystemScope, ir.BlockScope, ir.DeviceScope, ir.SystemScope}
	for _, typ := range []ir.Type{ir.I8, ir.I32, ir.I64, ir.F16, ir.F32, ir.F64} {
		for _, op := range []ir.AtomicOp{0, ir.AtomicAdd, ir.AtomicSub, ir.AtomicMin} {
			i := len(contests)
			contests = append(contests, contest{typ, op, []ir.AccessOption{orderings[i%len(orderings)], scopes[i/2%len(scopes)]}})
		}
	}
	runContests(t, target.SM70, contests)
}

// Every back end would drop these orderings and scopes if it were left to.
func TestOrderingsReachThePTX(t *testing.T) {
	t.Parallel()
	m := ir.NewModule()
	m.NewKernel("k", ir.Param{Type: ir.Pointer(ir.I32, addrspace.Global)}).Define(func(b *ir.Builder) {
		p := b.Param(0)
		x := b.Load(p, ir.Acquire)
		x = b.Atomic(ir.AtomicAdd, p, x, ir.AcquireRelease, ir.BlockScope)
		x = b.Atomic(ir.AtomicMax, p, x, ir.SystemScope)
		x, _ = b.CompareAndSwap(p, x, ir.Zero(ir.I32), ir.SeqCst)
		b.Fence(ir.Release, ir.SystemScope)
		b.Store(p, x, ir.Release, ir.SystemScope)
	})
	for _, tc := range testenv.Toolchains(t) {
		for _, arch := range []target.Arch{target.SM80, target.SM100} {
			if tc.Options.Arch = arch; !tc.Serves(arch) {
				continue
			}
			p, err := nvptx.Compile(t.Context(), m, tc.Options)
			if err != nil {
				t.Fatal(err)
			}
			rest := p.PTX
			for _, want := range []string{
				"ld.acquire.gpu.global", "atom.acq_rel.cta.global.add", "atom.relaxed.sys.global.max",
				"fence.sc.gpu", "atom.acq_rel.gpu.global.cas", "fence.acq_rel.sys", "st.release.sys.global",
			} {
				var found bool
				if _, rest, found = strings.Cut(rest, want); !found {
					t.Fatal(fmt.Sprint(tc.Name, " ", arch), "lacks, in order,", want, "\n", p.PTX)
				}
			}
		}
	}
}
