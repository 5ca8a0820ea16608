package typed

import (
	"math/rand/v2"
	"testing"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/internal/testing/gputest"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

func clusters(n, blocks, threads int) device.Config {
	c := gputest.Shape(n*blocks, threads)
	c.Cluster.X = blocks
	return c
}

// expecting returns a barrier that the block can use, whose first phase waits for so many bytes.
func expecting(k *kernel.Builder, bytes int32) kernel.MBarrier {
	done := kernel.NewMBarriers(k, "done", 1)
	k.If(k.ThreadX().Eq(k.I32(0)), func() {
		done.Init(k, k.I32(1))
		k.FenceAsync(addrspace.Shared)
		done.ArriveExpecting(k, k.I32(bytes))
	})
	k.Barrier()
	return done
}

// storing has one thread start stores of what the block wrote, and wait for them.
func storing(k *kernel.Builder, start func()) {
	k.FenceAsync(addrspace.Shared)
	k.Barrier()
	k.If(k.ThreadX().Eq(k.I32(0)), func() {
		start()
		k.CommitBulk()
		k.WaitBulkRead(0)
		k.WaitBulk(0)
	})
}

func TestBulkCopies(t *testing.T) {
	t.Parallel()
	const n = 256
	m := ir.NewModule()
	kernel.Define(m, "spread", func(k *kernel.Builder, p copyArgs) {
		tile, thread := kernel.NewShared[kernel.U32](k, "tile", n), k.ThreadX()
		done := expecting(k, 4*n)
		k.ClusterBarrier()
		k.If(thread.Eq(k.I32(0)), func() { // each block has its own half, and block 0 fetches the other for both
			kernel.LoadBulk(k, tile, p.In.At(k.BlockX().Mul(k.I32(n))), k.I32(n/2), done, kernel.CacheHint(ir.Streaming))
			k.If(k.ClusterRank().Eq(k.I32(0)), func() {
				kernel.LoadBulk(k, tile.At(k.I32(n/2)), p.In.At(k.I32(n/2)), k.I32(n/2), done, kernel.Multicast(kernel.Const[kernel.U16](k, 3)))
			})
		})
		done.Wait(k, k.I32(0))
		tile.Store(thread, tile.Load(thread).Not())
		storing(k, func() {
			kernel.StoreBulk(k, p.Out.At(k.BlockX().Mul(k.I32(n))), tile, k.I32(n), kernel.CacheHint(ir.EvictLast))
		})
		k.ClusterBarrier()
	})
	in := random(2*n, (*rand.Rand).Uint32)
	run(t, from(target.SM90, 80, "cp.async.bulk.global", "cp.async.bulk.shared", "fence.proxy.async", "expect.tx"), m, func(t *testing.T, g *gputest.GPU) {
		out := gputest.Alloc[uint32](g, len(in))
		g.Launch("spread", clusters(1, 2, n), gputest.Upload(g, in), out)
		same(t, "the copy", gputest.Download(g, out), func(i int) uint32 { return ^in[i-i/(n+n/2)*n] })
	})
}

func TestTensorCopies(t *testing.T) {
	t.Parallel()
	m := ir.NewModule()
	type maps struct{ In, Out, Sums kernel.TensorMap[kernel.I32] }
	// A box is 32 by 8, with further axes of 1. The kernel adds each element's place in it.
	for rank := 1; rank <= 5; rank++ {
		kernel.Define(m, "rank"+string(rune('0'+rank)), func(k *kernel.Builder, p maps) {
			at, size := []kernel.I32{k.BlockX().Mul(k.I32(32)), k.BlockY().Mul(k.I32(8)), k.I32(0), k.I32(0), k.I32(0)}[:rank], int32(32*min(rank*8-7, 8))
			tile, thread := kernel.NewShared[kernel.I32](k, "tile", 256), k.ThreadX()
			done := expecting(k, 4*size)
			k.If(thread.Eq(k.I32(0)), func() {
				p.In.Prefetch(k, at)
				p.In.Load(k, tile, at, done, kernel.CacheHint(ir.Streaming))
			})
			done.Wait(k, k.I32(0))
			k.If(thread.Lt(k.I32(size)), func() {
				mine := kernel.Swizzled(k, tile.At(thread), target.Swizzle128)
				mine.Store(k.I32(0), mine.Load(k.I32(0)).Add(thread))
			})
			storing(k, func() {
				p.Out.Store(k, tile, at)
				p.Sums.Reduce(k, kernel.ReduceAdd, tile, at)
			})
		})
	}
	run(t, from(target.SM90, 80, "tensor.g2s", "tensor.s2g", "tensor.reduce", "tensor.prefetch"), m, func(t *testing.T, g *gputest.GPU) {
		for rank := 1; rank <= 5; rank++ {
			const columns = 100
			rows := min(rank*20-19, 21)
			in := random(rows*columns, (*rand.Rand).Int32)
			out, sums := gputest.Alloc[int32](g, len(in)), gputest.Upload(g, in)
			var args []any
			for _, buffer := range []*device.Buffer[int32]{gputest.Upload(g, in), out, sums} {
				tensor, err := device.NewTensorMap(buffer, device.TensorSpec{
					Shape: []int{columns, rows, 1, 1, 1}[:rank], Box: []int{32, 8, 1, 1, 1}[:rank], Swizzle: target.Swizzle128,
				})
				g.Must(err)
				args = append(args, tensor)
			}
			name := "rank" + string(rune('0'+rank))
			g.Launch(name, device.Config{Grid: device.Dim{X: 4, Y: (rows + 7) / 8}, Block: device.Dim{X: 256}}, args...)
			want := func(i int) int32 { return in[i] + int32(i/columns%8*32+i%columns%32) }
			same(t, name, gputest.Download(g, out), want)
			same(t, name+", reduced", gputest.Download(g, sums), func(i int) int32 { return in[i] + want(i) })
		}
	})
}

func TestATensorStoreWritesWholeUnitsOf16Bytes(t *testing.T) {
	t.Parallel()
	m := ir.NewModule()
	kernel.Define(m, "store", func(k *kernel.Builder, p struct{ Out kernel.TensorMap[kernel.I32] }) {
		tile := kernel.NewShared[kernel.I32](k, "tile", 32)
		tile.Store(k.ThreadX(), k.ThreadX().Add(k.I32(1)))
		storing(k, func() { p.Out.Store(k, tile, []kernel.I32{k.I32(0), k.I32(0)}) })
	})
	run(t, from(target.SM90, 80, "tensor.s2g"), m, func(t *testing.T, g *gputest.GPU) {
		out := gputest.Alloc[int32](g, 32)
		tensor, err := device.NewTensorMap(out, device.TensorSpec{Shape: []int{5, 2}, Strides: []int{16}, Box: []int{16, 2}})
		g.Must(err)
		g.Launch("store", gputest.Shape(1, 32), tensor)
		same(t, "rows of 5", gputest.Download(g, out), func(i int) int32 { return int32((i + 1) * (1 - i%16/8)) })
	})
}

func TestDistributedSharedMemory(t *testing.T) {
	t.Parallel()
	const threads, size = 64, 4
	m := ir.NewModule()
	kernel.Define(m, "ring", func(k *kernel.Builder, p copyArgs) {
		zero, thread, next := k.I32(0), k.ThreadX(), k.ClusterRank().Add(k.I32(1)).Rem(k.ClusterSize())
		inbox, count := kernel.NewShared[kernel.U32](k, "inbox", threads), kernel.NewShared[kernel.U32](k, "count", 1)
		mail := kernel.NewMBarriers(k, "mail", 1)
		k.If(thread.Eq(zero), func() {
			mail.Init(k, k.I32(threads))
			count.Store(zero, k.U32(0))
		})
		k.ClusterBarrier()
		kernel.InBlock(k, inbox, next).Store(thread, p.In.Load(k.GlobalX()))
		mail.ArriveInBlock(k, next, ir.ClusterScope)
		first := kernel.InBlock(k, count, zero)
		first.AtomicAdd(zero, k.ClusterX().Add(k.ClusterY()).Add(k.ClusterZ()).U32(), ir.ClusterScope)
		k.ClusterArrive()
		mail.Wait(k, zero, ir.ClusterScope)
		got := inbox.Load(thread)
		k.ClusterWait()
		p.Out.Store(k.GlobalX(), got.Add(first.Load(zero)))
		k.ClusterBarrier()
	})
	in := random(3*size*threads, (*rand.Rand).Uint32)
	run(t, from(target.SM90, 80, "mapa", "barrier.cluster", "ctarank"), m, func(t *testing.T, g *gputest.GPU) {
		out := gputest.Alloc[uint32](g, len(in))
		g.Launch("ring", clusters(3, size, threads), gputest.Upload(g, in), out)
		same(t, "the ring", gputest.Download(g, out), func(i int) uint32 {
			const all = size * threads
			return in[i/all*all+(i+all-threads)%all] + uint32(i/all*all)
		})
	})
}
