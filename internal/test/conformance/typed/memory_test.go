package typed

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/gonvvm/gonvvm/internal/testing/gputest"
	"github.com/gonvvm/gonvvm/internal/testing/testenv"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel"
	"github.com/gonvvm/gonvvm/minifloat"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

type copyArgs struct {
	In  kernel.In[kernel.U32]
	Out kernel.Global[kernel.U32]
}

// inPTX checks that each back end's PTX matches every pattern.
func inPTX(t *testing.T, m *ir.Module, arch target.Arch, patterns ...string) {
	t.Helper()
	for _, tc := range testenv.Toolchains(t) {
		if !tc.Serves(arch) {
			continue
		}
		ptx := gputest.Compile(t, m, tc.Name, arch).PTX
		for _, pattern := range patterns {
			if !regexp.MustCompile(pattern).MatchString(ptx) {
				t.Errorf("the PTX of %s has no %s:\n%s", tc.Name, pattern, ptx)
			}
		}
	}
}

func hinted() *ir.Module {
	m := ir.NewModule()
	kernel.Define(m, "hints", func(k *kernel.Builder, p copyArgs) {
		at := k.ThreadX().Mul(k.I32(12))
		in, out := p.In.At(at), p.Out.At(at)
		kernel.Prefetch(k, in)
		out.Store4(k.I32(0), in.Load4(k.I32(0), ir.Invariant, ir.NoAllocate), ir.Streaming)
		out.Store2(k.I32(4), in.Load2(k.I32(4), ir.Streaming), ir.BypassL1)
		out.Store(k.I32(6), in.Load(k.I32(6), ir.LastUse), ir.WriteThrough)
		out.Generic().Store(k.I32(7), in.Generic().Load(k.I32(7), ir.Refetch), ir.EvictLast)
		kernel.Bitcast[kernel.Global[kernel.F16x2]](out).Store(k.I32(8), kernel.Bitcast[kernel.In[kernel.F16x2]](in).Load(k.I32(8), ir.BypassL1), ir.NoAllocate)
		kernel.Bitcast[kernel.Global[kernel.F64]](out).Store(k.I32(5), kernel.Bitcast[kernel.In[kernel.F64]](in).Load(k.I32(5), ir.EvictLast))
		for i := range int32(4) {
			kernel.Bitcast[kernel.Global[kernel.I8]](out).Store(k.I32(36+i), kernel.Bitcast[kernel.In[kernel.I8]](in).Load(k.I32(36+i), ir.Streaming), ir.Streaming)
		}
	})
	return m
}

func TestCacheHints(t *testing.T) {
	t.Parallel()
	in := random(12*64, (*rand.Rand).Uint32)
	run(t, from(target.SM70, 74, "no_allocate", "evict_last"), hinted(), func(t *testing.T, g *gputest.GPU) {
		out := gputest.Alloc[uint32](g, len(in))
		g.Launch("hints", gputest.Shape(1, 64), gputest.Upload(g, in), out)
		same(t, "the copy", gputest.Download(g, out), func(i int) uint32 { return in[i] })
	})
}

func TestCacheHintsReachThePTX(t *testing.T) {
	t.Parallel()
	inPTX(t, hinted(), target.SM80, `ld\.global\.nc\.L1::no_allocate\.v4`, `st\.global\.cs\.v4`, `ld\.global\.lu`, `st\.global\.wt`, `ld\.cv`, `st\.L1::evict_last`,
		`ld\.global\.cg`, `prefetch\.global\.L2`)
}

func TestUnrollReachesThePTX(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		name           string
		count, rounds  int // 0 rounds are not known
		least, most    int // copies of the body
		continuesEarly bool
	}{{"never", 1, 4, 1, 1, false}, {"never, while", 1, 4, 1, 1, true}, {"sixteen", 16, 0, 16, 31, false}, {"fully", ir.UnrollFully, 300, 300, 300, false}} {
		m := ir.NewModule()
		kernel.Define(m, "loop", func(k *kernel.Builder, p copyArgs) {
			n := k.I32(int32(c.rounds))
			if c.rounds == 0 {
				n = p.In.Load(n).I32()
			}
			if i := kernel.NewVar(k, k.I32(0)); c.continuesEarly {
				k.While(func() kernel.Bool { return i.Get().Lt(n) }, func() {
					k.Unroll(c.count)
					i.Set(i.Get().Add(k.I32(1)))
					k.If(p.In.Load(i.Get()).Eq(k.U32(0)), k.Continue)
					p.Out.Store(i.Get(), k.U32(1), ir.Volatile)
				})
				return
			}
			for i := range kernel.Range(k, k.I32(0), n) {
				k.Unroll(c.count)
				p.Out.Store(i, i.U32(), ir.Volatile)
			}
		})
		for _, tc := range testenv.Toolchains(t) {
			if n := strings.Count(gputest.Compile(t, m, tc.Name, target.SM80).PTX, "st.volatile"); n < c.least || n > c.most {
				t.Errorf("%s: %s has the body %d times", c.name, tc.Name, n)
			}
		}
	}
}

type counters struct {
	Words  kernel.Global[kernel.U32]
	Halves kernel.Global[kernel.F16x2]
	Brains kernel.Global[kernel.BF16x2]
	Floats kernel.Global[kernel.F32]
}

func TestMoreAtomics(t *testing.T) {
	t.Parallel()
	m := ir.NewModule()
	kernel.Define(m, "count", func(k *kernel.Builder, p counters) {
		zero := k.I32(0)
		p.Words.AtomicSub(zero, k.U32(3))
		p.Words.AtomicInc(k.I32(1), k.U32(16))
		p.Words.AtomicDec(k.I32(2), k.U32(16), ir.BlockScope)
		p.Halves.AtomicAdd(zero, kernel.Pack(k.F16(1), k.F16(-0.5)))
		p.Brains.AtomicSub(zero, kernel.Pack(k.BF16(2), k.BF16(-1)))
		kernel.Bitcast[kernel.Global[kernel.F16]](p.Halves).AtomicAdd(k.I32(3), k.F16(4))
		kernel.Bitcast[kernel.Global[kernel.BF16]](p.Brains).AtomicMax(k.I32(2), kernel.Convert[kernel.BF16](k.ThreadX()))
		old := kernel.Bitcast[kernel.Global[kernel.Vec4[kernel.F32]]](p.Floats).AtomicAdd(zero, kernel.Vec4[kernel.F32]{X: k.F32(1), Y: k.F32(2), Z: k.F32(3), W: k.F32(4)})
		kernel.Bitcast[kernel.Global[kernel.Vec2[kernel.F32]]](p.Floats).AtomicAdd(k.I32(2), kernel.Vec2[kernel.F32]{X: old.Y, Y: old.W})
	})
	run(t, anywhere, m, func(t *testing.T, g *gputest.GPU) {
		const n = 200
		words, floats := gputest.Alloc[uint32](g, 3), gputest.Alloc[float32](g, 8)
		halves, brains := gputest.Alloc[minifloat.Float16](g, 4), gputest.Alloc[minifloat.BFloat16](g, 4)
		g.Launch("count", gputest.Shape(1, n), words, halves, brains, floats)
		same(t, "words", gputest.Download(g, words), func(i int) uint32 { return []uint32{1<<32 - 3*n, n % 17, 17 - n%17}[i] })
		same(t, "halves", gputest.Download(g, halves), func(i int) minifloat.Float16 {
			return minifloat.From[minifloat.Float16]([]float64{n, -n / 2, 0, 4 * n}[i])
		})
		same(t, "bfloats", gputest.Download(g, brains), func(i int) minifloat.BFloat16 {
			return minifloat.From[minifloat.BFloat16]([]float64{-2 * n, n, n - 1, 0}[i])
		})
		same(t, "floats", gputest.Download(g, floats), func(i int) float32 { return []float32{n, 2 * n, 3 * n, 4 * n, n * (n - 1), 2 * n * (n - 1), 0, 0}[i] })
	})
}

func TestWideAtomics(t *testing.T) {
	t.Parallel()
	type pair = kernel.Vec2[kernel.U64]
	m := ir.NewModule()
	kernel.Define(m, "count", func(k *kernel.Builder, p struct{ Out kernel.Global[pair] }) {
		seen := kernel.NewVar(k, pair{X: k.U64(0), Y: k.U64(0)})
		k.While(nil, func() {
			x := seen.Get()
			old, swapped := p.Out.CompareAndSwap(k.I32(0), x, pair{X: x.X.Add(k.U64(1)), Y: x.Y.Add(x.X)}, ir.AcquireRelease)
			k.If(swapped, k.Break)
			seen.Set(old)
		})
		k.If(k.GlobalX().Eq(k.I64(0)), func() {
			p.Out.Store(k.I32(2), p.Out.AtomicSwap(k.I32(1), pair{X: k.U64(5), Y: k.U64(6)}, ir.SystemScope))
		})
	})
	run(t, from(target.SM90, 84, "128"), m, func(t *testing.T, g *gputest.GPU) {
		const n = 256
		out := gputest.Upload(g, []uint64{0, 0, 3, 4, 0, 0})
		g.Launch("count", gputest.Shape(4, n/4), out)
		same(t, "the pairs", gputest.Download(g, out), func(i int) uint64 { return []uint64{n, n * (n - 1) / 2, 5, 6, 3, 4}[i] })
	})
}

// Each thread copies a piece of each of 8 tiles through two stages, and reads its neighbour's.
func TestAsyncCopies(t *testing.T) {
	t.Parallel()
	const threads, tiles = 64, 8
	m := ir.NewModule()
	for _, n := range []int32{1, 2, 4} {
		kernel.Define(m, "groups"+string('0'+n), func(k *kernel.Builder, p copyArgs) {
			stages, thread := kernel.NewShared[kernel.U32](k, "stages", int(2*threads*n)), k.ThreadX()
			place := func(tile int32, thread kernel.I32) kernel.I32 { return thread.Add(k.I32(tile * threads)).Mul(k.I32(n)) }
			for tile := range int32(tiles + 1) {
				if tile < tiles {
					kernel.CopyAsync(k, stages.At(place(tile%2, thread)), p.In.At(place(tile, thread)), int(n), kernel.ZeroFrom(thread.Rem(k.I32(7)).Sub(k.I32(1))))
				}
				k.CommitCopies()
				k.WaitCopies(1)
				k.Barrier()
				for i := int32(0); i < n && tile > 0; i++ {
					p.Out.At(place(tile-1, thread)).Store(k.I32(i), stages.At(place((tile-1)%2, thread.Xor(k.I32(33)))).Load(k.I32(i)))
				}
				k.Barrier()
			}
		})
	}
	kernel.Define(m, "barriers", func(k *kernel.Builder, p copyArgs) {
		stage, full, thread := kernel.NewShared[kernel.U32](k, "stage", threads), kernel.NewMBarriers(k, "barriers", 2), k.ThreadX()
		empty := full.At(k, k.I32(1))
		k.If(thread.Eq(k.I32(0)), func() {
			full.Init(k, k.I32(threads))
			empty.Init(k, k.I32(threads))
		})
		k.Barrier()
		for tile := range kernel.Range(k, k.I32(0), k.I32(tiles)) {
			i := tile.Mul(k.I32(threads)).Add(thread)
			empty.Wait(k, tile.Sub(k.I32(1)))
			kernel.CopyAsync(k, stage.At(thread), p.In.At(i), 1)
			full.ArriveAfterCopies(k)
			full.Wait(k, tile)
			p.Out.Store(i, kernel.Select(full.Test(k, tile).And(empty.Test(k, tile).Not()), stage.Load(thread.Xor(k.I32(33))), k.U32(0)))
			empty.Arrive(k)
		}
		k.Barrier()
		k.If(thread.Eq(k.I32(0)), func() { full.Invalidate(k) })
	})
	run(t, from(target.SM80, 71, "cp.async.ca", "cp.async.wait", "mbarrier.init", "mbarrier.try.wait"), m, func(t *testing.T, g *gputest.GPU) {
		for name, n := range map[string]int{"groups1": 1, "groups2": 2, "groups4": 4, "barriers": 1} {
			in, out := random(threads*tiles*n, (*rand.Rand).Uint32), gputest.Alloc[uint32](g, threads*tiles*n)
			g.Launch(name, gputest.Shape(1, threads), gputest.Upload(g, in), out)
			same(t, name, gputest.Download(g, out), func(i int) uint32 {
				if name != "barriers" && i%n >= (i/n%threads^33)%7-1 {
					return 0
				}
				return in[i^(33*n)]
			})
		}
	})
}
