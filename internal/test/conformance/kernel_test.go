package conformance

import (
	"math"
	"math/bits"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/internal/testing/gputest"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel"
)

// A probe is typed code that each thread t of a block of 64 runs, with the same in Go.
type probe struct {
	name  string
	build func(k *kernel.Builder, t kernel.I32) kernel.I64
	want  func(t int32) int64
}

type node struct {
	kernel.Struct
	Flag   kernel.Bool
	Weight [2]kernel.F64
	Next   kernel.Shared[node]
}

func number(b bool) int64 { return truth(b).Int64() }

var probes = []probe{
	{"shifts", func(k *kernel.Builder, t kernel.I32) kernel.I64 {
		return k.I32(-77).Shr(t).I64().Add(k.U32(1 << 31).Shr(t).I64()).Add(kernel.Const[kernel.I8](k, 3).Shl(t.Mul(k.I32(5))).I64()).
			Add(t.Shl(k.I32(40)).I64()).Add(t.Neg().Shr(k.I32(40)).I64())
	}, func(t int32) int64 {
		return int64(int32(-77)>>t) + int64(uint32(1<<31)>>t) + int64(int8(3)<<(t*5)) + int64(-t>>31)
	}},
	{"signs", func(k *kernel.Builder, t kernel.I32) kernel.I64 {
		s := t.Sub(k.I32(9))
		u := s.U32()
		return u.Div(k.U32(7)).Add(u.Rem(k.U32(5))).Add(u.Min(k.U32(20))).I64().Add(s.Div(k.I32(2)).Add(s.Rem(k.I32(4))).Add(s.Max(k.I32(-3))).Add(s.Abs()).I64()).
			Add(kernel.Convert[kernel.I64](u.Lt(k.U32(3)).Or(s.Lt(k.I32(-5))))).Add(u.F64().I64()).Add(u.F32().Mul(k.F32(0.75)).U32().I64())
	}, func(t int32) int64 {
		s := t - 9
		u := uint32(s)
		return int64(u/7+u%5+min(u, 20)) + int64(s/2+s%4+max(s, -3)+max(s, -s)) + number(u < 3 || s < -5) + int64(u) + int64(uint32(float32(u)*0.75))
	}},
	{"bits", func(k *kernel.Builder, t kernel.I32) kernel.I64 {
		return t.OnesCount().Add(t.LeadingZeros().Mul(k.I32(100))).Add(t.TrailingZeros().Mul(k.I32(10000))).Xor(kernel.Bitcast[kernel.I32](t.F32())).I64()
	}, func(t int32) int64 {
		u := uint32(t)
		return int64(uint32(bits.OnesCount32(u)+100*bits.LeadingZeros32(u)+10000*bits.TrailingZeros32(u)) ^ math.Float32bits(float32(t)))
	}},
	{"shuffles", func(k *kernel.Builder, t kernel.I32) kernel.I64 {
		wide := t.I64().Shl(k.I32(33)).Add(t.I64())
		v := kernel.ShuffleXor(k, kernel.Vec2[kernel.F64]{X: t.F64(), Y: t.Neg().F64()}, k.I32(5))
		return kernel.ShuffleDown(k, wide, k.I32(3), kernel.Width(8)).Add(kernel.ShuffleUp(k, kernel.Convert[kernel.I8](t.Neg()), k.I32(2), kernel.Width(16)).I64()).
			Add(v.X.Sub(v.Y).I64()).Add(kernel.Shuffle(k, t, t.Mul(k.I32(7))).I64())
	}, func(t int32) int64 {
		down, up := int64(t)+3*number(t%8 < 5), int64(t)-2*number(t%16 >= 2)
		return down<<33 + down - up + 2*int64(t^5) + int64(t&32+t*7%32)
	}},
	{"votes", func(k *kernel.Builder, t kernel.I32) kernel.I64 {
		result := kernel.NewVar(k, k.Ballot(t.Rem(k.I32(3)).Eq(k.I32(0))).I64())
		k.If(k.Lane().Lt(k.I32(4)), func() {
			few := kernel.Lanes(k.U32(15))
			k.SyncWarp(few)
			result.Set(kernel.Select(k.All(t.Lt(k.I32(4)), few), k.I64(-1), kernel.Select(k.Any(t.Eq(k.I32(33)), few), k.I64(-2), k.I64(0))))
		})
		return result.Get()
	}, func(t int32) int64 {
		if t%32 < 4 {
			return -1 - int64(t/32)
		}
		return []int64{0x49249249, 0x92492492}[t/32]
	}},
	{"barriers", func(k *kernel.Builder, t kernel.I32) kernel.I64 {
		some, all := t.Gt(k.I32(40)), t.Ge(k.I32(0))
		agreed := k.BarrierAll(all).And(k.BarrierAny(some)).And(k.BarrierAll(some).Not()).And(k.BarrierAny(all.Not()).Not())
		return k.BarrierCount(some).I64().Add(kernel.Convert[kernel.I64](agreed))
	}, func(int32) int64 { return 23 + 1 }},
	{"registers", func(k *kernel.Builder, _ kernel.I32) kernel.I64 {
		digits := k.I32(0)
		for _, r := range []kernel.I32{k.BlockDimX(), k.BlockDimY(), k.BlockDimZ(), k.GridDimX(), k.GridDimY(), k.GridDimZ(), k.ThreadZ(), k.BlockY(), k.Lane()} {
			digits = digits.Mul(k.I32(3)).Add(r)
		}
		return digits.I64().Add(k.GlobalX()).Add(k.GlobalZ()).Add(kernel.Convert[kernel.I64](k.Clock().Ge(k.I64(0))))
	}, func(t int32) int64 { return 64*6561 + 2187 + 729 + 243 + 81 + 27 + int64(t%32+t) + 1 }},
	{"linked structs", func(k *kernel.Builder, t kernel.I32) kernel.I64 {
		nodes := kernel.NewShared[node](k, "nodes", 64)
		nodes.Store(t, node{Flag: t.Gt(k.I32(9)), Weight: [2]kernel.F64{t.F64(), k.F64(0)}, Next: nodes.At(t.Add(k.I32(1)).And(k.I32(63)))})
		kernel.Field[kernel.F64](nodes.At(t), "Weight").Store(k.I32(1), k.F64(1000))
		k.Barrier()
		next := nodes.Load(t).Next.Load(k.I32(0))
		return kernel.Select(next.Flag, next.Weight[0], next.Weight[1]).I64()
	}, func(t int32) int64 {
		if next := (t + 1) % 64; next > 9 {
			return int64(next)
		}
		return 1000
	}},
	{"dynamic shared memory", func(k *kernel.Builder, t kernel.I32) kernel.I64 {
		words, far := kernel.DynamicShared[kernel.U32](k), t.Mul(k.I32(4)).Add(k.I32(20_000))
		words.Store4(far, kernel.Vec4[kernel.U32]{X: t.U32(), Y: k.U32(1), Z: k.U32(2), W: k.U32(3)})
		k.Barrier()
		return kernel.DynamicShared[kernel.I64](k).Load(far.Xor(k.I32(4)).Div(k.I32(2))).Add(kernel.Bitcast[kernel.Shared[kernel.U8]](words.At(far)).Load(k.I32(12)).I64())
	}, func(t int32) int64 { return 1<<32 + int64(t^1) + 3 }},
	{"local arrays and functions", func(k *kernel.Builder, t kernel.I32) kernel.I64 {
		type args struct {
			From kernel.Generic[kernel.I32]
			N    kernel.I32
		}
		sum := kernel.NewFunc[args, kernel.I32](k.IR().Module(), "sum")
		sum.Define(func(k *kernel.Builder, p args) kernel.I32 {
			k.If(p.N.Eq(k.I32(0)).Or(p.From.IsNil()), func() { sum.Return(k, k.I32(0)) })
			return p.From.Load(k.I32(0)).Add(sum.Call(k, args{p.From.At(k.I32(1)), p.N.Sub(k.I32(1))}))
		})
		squares := kernel.NewLocal[kernel.I32](k, 8)
		for i := range kernel.Range(k, k.I32(0), k.I32(8)) {
			squares.Store(i, i.Mul(i))
		}
		return sum.Call(k, args{squares.Generic(), t.And(k.I32(7))}).I64()
	}, func(t int32) int64 { n := int64(t & 7); return (n - 1) * n * (2*n - 1) / 6 }},
}

func TestTypedLayer(t *testing.T) {
	t.Parallel()
	m := ir.NewModule()
	kernel.Define(m, "probes", func(k *kernel.Builder, p struct{ Out kernel.Global[kernel.I64] }) {
		for i, probe := range probes {
			p.Out.At(k.I32(int32(64*i))).Store(k.ThreadX(), probe.build(k, k.ThreadX()))
		}
	})
	gputest.Run(t, m, func(t *testing.T, g *gputest.GPU) {
		out, shape := gputest.Alloc[int64](g, 64*len(probes)), gputest.Shape(1, 64)
		shape.Shared = 90_000
		g.Launch("probes", shape, out)
		for i, got := range gputest.Download(g, out) {
			if probe := probes[i/64]; got != probe.want(int32(i%64)) {
				t.Errorf("%s in thread %d: got %d, want %d", probe.name, i%64, got, probe.want(int32(i%64)))
			}
		}
	})
}

type filterArgs struct {
	Enabled kernel.Bool
	Config  struct {
		Bias  kernel.I8
		Scale kernel.Vec2[kernel.F64]
		Taps  [3]kernel.I16
		In    kernel.In[kernel.F32]
	}
	Out kernel.Global[kernel.Vec4[kernel.F32]]
}

func TestParametersAndVariables(t *testing.T) {
	t.Parallel()
	m := ir.NewModule()
	weights := kernel.NewConstant[kernel.F32](m, "filter.weights", []float32{1, 2, 3, float32(math.Copysign(0, -1))})
	calls := kernel.NewGlobal[kernel.U32](m, "calls", make([]uint32, 1))
	kernel.Define(m, "filter", func(k *kernel.Builder, p filterArgs) {
		k.If(p.Enabled.Not(), k.Return)
		t, c := k.ThreadX(), p.Config
		x, w := c.In.Load4(t.Mul(k.I32(4))), weights.Ptr(k).Load4(k.I32(0))
		p.Out.Store(t, kernel.Vec4[kernel.F32]{X: x.X.Mul(w.X), Y: x.Y.Add(c.Bias.F32()), Z: x.Z.Mul(c.Scale.Y.F32()), W: x.W.Add(c.Taps[2].F32()).Copysign(w.W)})
		calls.Ptr(k).AtomicAdd(k.I32(0), k.U32(1))
	})
	type config struct {
		Bias  int8
		Scale [2]float64
		Taps  [3]int16
		In    *device.Buffer[float32]
	}
	gputest.Run(t, m, func(t *testing.T, g *gputest.GPU) {
		if ptx := g.Module.Program().PTX; !g.Simulated() && (!strings.Contains(ptx, "st.global.v") || !strings.Contains(ptx, "ld.global.v")) {
			t.Errorf("the accesses are not vectors:\n%s", ptx)
		}
		table, err := device.Variable[float32](g.Module, "filter.weights")
		g.Must(err)
		g.Must(table.Slice(0, 1).CopyFrom([]float32{10}))
		out, c := gputest.Alloc[float32](g, 8), config{-3, [2]float64{9, 0.5}, [3]int16{1, 2, 300}, gputest.Upload(g, []float32{1, 2, 3, 4, 5, 6, 7, 8})}
		g.Launch("filter", gputest.Shape(1, 2), true, c, out)
		g.Launch("filter", gputest.Shape(1, 2), false, c, out)
		counter, err := device.Variable[uint32](g.Module, calls.Name())
		g.Must(err)
		if diff := cmp.Diff([]float32{10, -1, 1.5, -304, 50, 3, 3.5, -308}, gputest.Download(g, out)); diff != "" || gputest.Download(g, counter)[0] != 2 {
			t.Errorf("%d calls; %s", gputest.Download(g, counter), diff)
		}
	})
}

func TestIndicesBeyondTwoToThe31(t *testing.T) {
	m := ir.NewModule()
	kernel.Define(m, "mark", func(k *kernel.Builder, p struct {
		I   kernel.U32
		Out kernel.Global[kernel.U8]
	}) {
		i := k.GlobalX()
		k.If(i.Eq(k.I64(1<<32+5)), func() {
			p.Out.Store(i, kernel.Const[kernel.U8](k, 1))
			p.Out.Store(p.I, kernel.Const[kernel.U8](k, 2))
			p.Out.Store(k.U32(1<<31+1), kernel.Const[kernel.U8](k, 3))
		})
	})
	gputest.Run(t, m, func(t *testing.T, g *gputest.GPU) {
		if g.Device.Info().Memory < 1<<34 {
			t.Skip("the GPU has too little memory")
		}
		out := gputest.Alloc[uint8](g, 1<<32+6)
		g.Launch("mark", gputest.Shape(1<<22+1, 1024), uint32(1<<31+9), out)
		for want, i := range []int{5, 1<<32 + 5, 1<<31 + 9, 1<<31 + 1} {
			if got := gputest.Download(g, out.Slice(i, i+1))[0]; int(got) != want {
				t.Errorf("element %d is %d, want %d", i, got, want)
			}
		}
	})
}
