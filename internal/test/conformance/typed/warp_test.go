package typed

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/internal/testing/gputest"
	"github.com/gonvvm/gonvvm/internal/testing/must"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel"
	"github.com/gonvvm/gonvvm/kernel/gosrc"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// A probe is code that each thread of a block of 128 runs on its x, with the same in Go.
type probe struct {
	name  string
	build func(k *kernel.Builder, x kernel.I32) kernel.U64
	want  func(xs []int32, thread int) uint64
}

func runProbes(t *testing.T, n need, probes ...probe) {
	t.Helper()
	const threads = 128
	m, names := ir.NewModule(), make([]string, len(probes))
	for i, probe := range probes {
		names[i] = kernel.Define(m, fmt.Sprint(probe.name, i), func(k *kernel.Builder, p struct {
			X   kernel.In[kernel.I32]
			Out kernel.Global[kernel.U64]
		}) {
			k.SetBounds(kernel.Bounds{Block: kernel.Dim{X: threads}})
			p.Out.Store(k.ThreadX(), probe.build(k, p.X.Load(k.ThreadX())))
		}).Name()
	}
	xs := random(threads, func(r *rand.Rand) int32 { return r.Int32N(9) - 4 })
	run(t, n, m, func(t *testing.T, g *gputest.GPU) {
		for i, probe := range probes {
			out := gputest.Alloc[uint64](g, threads)
			g.Launch(names[i], gputest.Shape(1, threads), gputest.Upload(g, xs), out)
			same(t, probe.name, gputest.Download(g, out), func(i int) uint64 { return probe.want(xs, i) })
		}
	})
}

// fold combines the xs of the thread's warp.
func fold(xs []int32, thread int, start uint64, f func(sofar uint64, lane int, x int32) uint64) uint64 {
	for lane, x := range xs[thread&^31:][:32] {
		start = f(start, lane, x)
	}
	return start
}

func TestVotesAndNamedBarriers(t *testing.T) {
	t.Parallel()
	runProbes(t, anywhere, probe{"unanimous", func(k *kernel.Builder, x kernel.I32) kernel.U64 {
		return kernel.Convert[kernel.U64](k.Unanimous(k.ThreadX().Lt(k.I32(40)).Xor(x.Gt(k.I32(99)))))
	}, func(_ []int32, i int) uint64 { return number(i/32 != 1) },
	}, probe{"masks", func(k *kernel.Builder, _ kernel.I32) kernel.U64 {
		return k.ActiveMask().Xor(k.LanesBelow()).U64()
	}, func(_ []int32, i int) uint64 { return uint64(^uint32(0) << (i % 32)) },
	}, probe{"packed shuffles", func(k *kernel.Builder, x kernel.I32) kernel.U64 {
		h := kernel.Convert[kernel.F16](x)
		v := kernel.ShuffleXor(k, kernel.Vec4[kernel.F16]{X: h, Y: k.F16(1), Z: k.F16(2), W: h.Neg()}, k.I32(1))
		pair := kernel.ShuffleXor(k, kernel.Pack(k.BF16(100), kernel.Convert[kernel.BF16](x)), k.I32(2))
		return v.X.Sub(v.W).Add(v.Z).I64().Add(pair.Low().I64().Mul(pair.High().I64())).U64()
	}, func(xs []int32, i int) uint64 { return uint64(2*xs[i^1] + 2 + 100*xs[i^2]) },
	}, probe{"producer and consumer", func(k *kernel.Builder, x kernel.I32) kernel.U64 {
		box, thread := kernel.NewShared[kernel.I32](k, "box", 128), k.ThreadX()
		pair := kernel.NamedBarrier{ID: thread.Shr(k.I32(6)).Add(k.I32(1)), Threads: k.I32(64)}
		got := kernel.NewVar(k, x)
		k.IfElse(thread.And(k.I32(32)).Eq(k.I32(0)), func() {
			box.Store(thread, x)
			k.ArriveNamed(pair)
		}, func() {
			k.SyncNamed(pair)
			got.Set(box.Load(thread.Sub(k.I32(32))))
		})
		return got.Get().U64()
	}, func(xs []int32, i int) uint64 { return uint64(xs[i&^32]) }})
}

func TestMatch(t *testing.T) {
	t.Parallel()
	runProbes(t, from(target.SM70, 60, "match.any", "match.all"), probe{"any", func(k *kernel.Builder, x kernel.I32) kernel.U64 {
		return kernel.MatchAny(k, kernel.Vec2[kernel.F64]{X: x.Abs().F64(), Y: x.Max(k.I32(0)).F64()}).U64()
	}, func(xs []int32, i int) uint64 {
		return fold(xs, i, 0, func(mask uint64, lane int, x int32) uint64 { return mask | number(x == xs[i])<<lane })
	}}, probe{"all", func(k *kernel.Builder, x kernel.I32) kernel.U64 {
		return kernel.Convert[kernel.U64](kernel.MatchAll(k, x.Mul(k.ThreadX().And(k.I32(32))).I64().Shl(k.I32(32))))
	}, func(_ []int32, i int) uint64 { return number(i&32 == 0) }})
}

func TestRedux(t *testing.T) {
	t.Parallel()
	var probes []probe
	for r, f := range []func(a, b int64) int64{
		kernel.ReduceAdd: func(a, b int64) int64 { return a + b }, kernel.ReduceXor: func(a, b int64) int64 { return a ^ b },
		kernel.ReduceMin: func(a, b int64) int64 { return min(a, b) }, kernel.ReduceMax: func(a, b int64) int64 { return max(a, b) },
		kernel.ReduceAnd: func(a, b int64) int64 { return a & b }, kernel.ReduceOr: func(a, b int64) int64 { return a | b },
	}[1:] {
		probes = append(probes, probe{"redux", func(k *kernel.Builder, x kernel.I32) kernel.U64 {
			x = x.Mul(k.I32(256)).Or(k.I32(5))
			return bitsOf(k, kernel.Vec2[kernel.U32]{X: kernel.Redux(k, kernel.Reduction(r+1), x).U32(), Y: kernel.Redux(k, kernel.Reduction(r+1), x.U32())})
		}, func(xs []int32, i int) uint64 {
			warp := xs[i&^31:][:32]
			signed, unsigned := int64(warp[0]*256|5), int64(uint32(warp[0]*256|5))
			for _, x := range warp[1:] {
				signed, unsigned = f(signed, int64(x*256|5)), f(unsigned, int64(uint32(x*256|5)))
			}
			return uint64(unsigned)<<32 | uint64(uint32(signed))
		}})
	}
	runProbes(t, from(target.SM80, 70, "redux.sync.add", "redux.sync.umin"), probes...)
}

func TestElect(t *testing.T) {
	t.Parallel()
	runProbes(t, from(target.SM90, 80, "elect"), probe{"one", func(k *kernel.Builder, _ kernel.I32) kernel.U64 {
		first := k.Ballot(k.Elect())
		return first.Or(k.Ballot(k.Elect())).OnesCount().U64()
	}, func([]int32, int) uint64 { return 1 }})
}

// affine is the function x*A + B. Composing them does not commute.
type affine struct {
	kernel.Struct
	A kernel.U32
	B kernel.U64
}

type hostAffine struct {
	A uint32
	B uint64
}

func (f affine) then(g affine) affine {
	return affine{A: f.A.Mul(g.A), B: f.B.U32().Mul(g.A).Add(g.B.U32()).U64()}
}

func compose(first hostAffine, rest ...hostAffine) hostAffine {
	for _, g := range rest {
		first = hostAffine{first.A * g.A, uint64(uint32(first.B)*g.A + uint32(g.B))}
	}
	return first
}

type scanArgs struct {
	X   kernel.In[affine]
	Out kernel.Global[affine]
}

func TestReduceAndScan(t *testing.T) {
	t.Parallel()
	first, m := hostAffine{3, 7}, ir.NewModule()
	store := func(k *kernel.Builder, p scanArgs, i kernel.I32, results ...affine) {
		for j, r := range results {
			p.Out.Store(i.Mul(k.I32(int32(len(results)))).Add(k.I32(int32(j))), r)
		}
	}
	kernel.Define(m, "warps", func(k *kernel.Builder, p scanArgs) {
		x, start := p.X.Load(k.ThreadX()), affine{A: k.U32(first.A), B: k.U64(first.B)}
		var results []affine
		for _, width := range []kernel.WarpOption{{}, kernel.Width(8)} {
			results = append(results, kernel.WarpReduce(k, x, affine.then, width), kernel.WarpScan(k, x, affine.then, width),
				kernel.WarpExclusiveScan(k, x, start, affine.then, width))
		}
		store(k, p, k.ThreadX(), results...)
	})
	blocks := func(k *kernel.Builder, p scanArgs) {
		threads := k.BlockDimX().Mul(k.BlockDimY()).Mul(k.BlockDimZ())
		for round := range kernel.Range(k, k.I32(0), k.I32(3)) { // each round uses the same shared memory
			k.Unroll(1)
			i := round.Mul(threads).Add(k.ThreadZ().Mul(k.BlockDimY()).Add(k.ThreadY()).Mul(k.BlockDimX()).Add(k.ThreadX()))
			x := p.X.Load(i)
			inclusive, total := kernel.BlockScan(k, x, affine.then)
			exclusive, again := kernel.BlockExclusiveScan(k, x, affine{A: k.U32(first.A), B: k.U64(first.B)}, affine.then)
			store(k, p, i, kernel.BlockReduce(k, x, affine.then), inclusive, exclusive, total, again)
		}
	}
	kernel.Define(m, "blocks", blocks).SetBounds(kernel.Bounds{MaxBlock: kernel.Dim{X: 1024}})
	shapes, names := []device.Dim{{X: 1}, {X: 5}, {X: 32}, {X: 33}, {X: 100}, {X: 256}, {X: 1000}, {X: 1024}, {X: 7, Y: 5, Z: 3}, {X: 16, Y: 16}}, []string{}
	for range shapes {
		names = append(names, "blocks")
	}
	for _, block := range []device.Dim{{X: 16, Y: 16}, {X: 8, Y: 8, Z: 8}, {X: 1, Y: 64}, {X: 5, Y: 7}, {X: 33}, {X: 48}, {X: 100}} {
		exact := kernel.Define(m, fmt.Sprint("exact", len(names)), blocks)
		exact.SetBounds(kernel.Bounds{Block: block})
		shapes, names = append(shapes, block), append(names, exact.Name())
	}
	xs := random(3*1024, func(r *rand.Rand) hostAffine { return hostAffine{r.Uint32() | 1, uint64(r.Uint32())} })
	want := func(thread, width, result int) hostAffine {
		group := xs[thread-thread%width:][:width]
		switch result {
		case 1:
			return compose(group[0], group[1:thread%width+1]...)
		case 2:
			return compose(first, group[:thread%width]...)
		}
		return compose(group[0], group[1:]...)
	}
	run(t, anywhere, m, func(t *testing.T, g *gputest.GPU) {
		in, out := gputest.Upload(g, xs), gputest.Alloc[hostAffine](g, 6*64)
		g.Launch("warps", gputest.Shape(1, 64), in, out)
		same(t, "warps", gputest.Download(g, out), func(i int) hostAffine { return want(i/6, []int{32, 8}[i%6/3], i%3) })
		for j, block := range shapes {
			out := gputest.Alloc[hostAffine](g, 3*5*block.Count())
			g.Launch(names[j], device.Config{Grid: device.Dim{X: 1}, Block: block}, in, out)
			same(t, names[j]+" of "+block.String(), gputest.Download(g, out), func(i int) hostAffine { return want(i/5, block.Count(), i%5) })
		}
	})
}

// A sum of floats shows the order of the steps.
func TestBlockReduceAgreesWithGoSource(t *testing.T) {
	t.Parallel()
	m := must.Get(gosrc.Text("sum.go", `package p
import (
	"github.com/gonvvm/gonvvm/kernel/gpu"
)
//gonvvm:kernel
func Plain(x, sums []float32) {
	sums[gpu.ThreadX()] = gpu.BlockReduce(x[gpu.ThreadX()], func(a, b float32) float32 { return a + b })
}`, gosrc.Options{}))
	kernel.Define(m, "typed", func(k *kernel.Builder, p struct{ X, Sums kernel.Global[kernel.F32] }) {
		p.Sums.Store(k.ThreadX(), kernel.BlockReduce(k, p.X.Load(k.ThreadX()), kernel.F32.Add))
	})
	xs := random(1024, func(r *rand.Rand) float32 { return float32(r.NormFloat64() * math.Exp(3*r.NormFloat64())) })
	run(t, anywhere, m, func(t *testing.T, g *gputest.GPU) {
		in := gputest.Upload(g, xs)
		for _, threads := range []int{1, 3, 7, 32, 33, 45, 96, 100, 160, 224, 416, 1000, 1024} {
			plain, typed := gputest.Alloc[float32](g, threads), gputest.Alloc[float32](g, threads)
			g.Launch("Plain", gputest.Shape(1, threads), in, plain)
			g.Launch("typed", gputest.Shape(1, threads), in, typed)
			want := gputest.Download(g, typed)[0]
			same(t, fmt.Sprint(threads, " threads"), gputest.Download(g, plain), func(int) float32 { return want })
		}
	})
}
