package fast

import (
	"cmp"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel"
	"github.com/gonvvm/gonvvm/minifloat"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// GemmBF16 computes C = A·B in bfloat16, with sums in float32, on Hopper's tensor cores.
// N and K are multiples of 8. It needs sm_90a.
//
// One block stays on each multiprocessor and takes tile after tile of C. Its first warp group
// has the copy engine fill a ring of slices of A and B. Each of the other two multiplies 64
// rows of the tile with wgmma, and hands them to the copy engine. The blocks of a cluster
// have tiles one above the other, so each fetches a part of B's slice for all.
type GemmBF16 struct {
	Shape
	Columns int // of a block's tile: 64, 128, 192 or 256
	Stages  int // slices in the ring
	Buffers int // for each warp's part of C on its way out: 1 to 4
	Cluster int // blocks that share B: 1 or 2
	Band    int // rows of tiles that are walked together, for the sake of L2
}

type bf16 = kernel.BF16

const (
	span      = 64 // the elements in one swizzled line of 128 bytes: a slice's depth, and a box's width
	groupSize = 4 * warpSize
	groups    = 2 // that multiply
	groupRows = 64
	warpRows  = 16
	gemmRows  = groups * groupRows // of a block's tile
)

func (g GemmBF16) stageSize() int { return (gemmRows + g.Columns) * span }

// tiles returns how many a cluster's tiles are, down and across.
func (g GemmBF16) tiles() (down, across int) {
	return ceilDiv(g.M, gemmRows*g.Cluster), ceilDiv(g.N, g.Columns)
}

type gemmArgs struct{ A, B, C kernel.TensorMap[bf16] }

// Define adds the kernel to m.
func (g GemmBF16) Define(m *ir.Module) {
	define(m, g, cmp.Or(g.check(),
		need(g.N%8 == 0 && g.K%8 == 0, "N and K that are multiples of 8"),
		need(g.Cluster == 1 || g.Cluster == 2, "a cluster of 1 or 2"),
		need(within(g.Columns, span, 256) && g.Columns%(span*max(g.Cluster, 1)) == 0, "up to 256 columns, a multiple of 64 for each block of the cluster"),
		need(within(g.Stages, 2, 16) && within(g.Buffers, 1, 4) && within(g.Band, 1, 64), "2 to 16 stages, 1 to 4 buffers and a band of 1 to 64"),
	), g.body)
}

// pipeline is one thread's view of the ring.
type pipeline struct {
	GemmBF16
	k           *kernel.Builder
	c           func(int) i32
	memory      kernel.Shared[bf16] // the ring, then the buffers
	full, empty kernel.MBarrier     // one of each for a stage
	stage, lap  *kernel.Var[i32]
}

func (g GemmBF16) body(k *kernel.Builder, p gemmArgs) {
	k.SetBounds(kernel.Bounds{Block: kernel.Dim{X: (1 + groups) * groupSize}, MinBlocksPerSM: 1})
	c := constants[i32](k)
	r := pipeline{
		GemmBF16: g, k: k, c: c, memory: kernel.DynamicShared[bf16](k, ir.Align(1024)),
		full: kernel.NewMBarriers(k, "full", g.Stages), empty: kernel.NewMBarriers(k, "empty", g.Stages),
		stage: kernel.NewVar(k, c(0)), lap: kernel.NewVar(k, c(0)),
	}
	k.If(k.ThreadX().Lt(c(g.Stages)), func() {
		r.full.At(k, k.ThreadX()).Init(k, c(1))
		r.empty.At(k, k.ThreadX()).Init(k, c(g.Cluster*groups*groupSize/warpSize))
		k.FenceAsync(addrspace.Shared)
	})
	k.ClusterBarrier()
	k.IfElse(k.ThreadX().Lt(c(groupSize)), func() {
		k.ShrinkRegisters(40)
		k.If(k.ThreadX().Eq(c(0)), func() { r.produce(p) })
	}, func() {
		k.GrowRegisters(232)
		r.consume(p)
	})
	k.ClusterBarrier() // no block may end while another can still reach its barriers
}

// eachTile is a loop on the device over the block's tiles.
func (r pipeline) eachTile(body func(top, left i32)) {
	k, c := r.k, r.c
	down, across := r.tiles()
	for i := range kernel.RangeStep(k, k.ClusterX(), c(down*across), k.GridDimX().Div(c(r.Cluster))) {
		row, column := banded(k, i, c(down), c(across), r.Band)
		body(row.Mul(c(r.Cluster)).Add(k.ClusterRank()).Mul(c(gemmRows)), column.Mul(c(r.Columns)))
	}
}

// eachSlice is a loop on the device over the slices of a tile, each in the next stage.
func (r pipeline) eachSlice(body func(slice, stage i32, a, b kernel.Shared[bf16])) {
	k, c := r.k, r.c
	for slice := range kernel.Range(k, c(0), c(ceilDiv(r.K, span))) {
		k.Unroll(1)
		stage := r.stage.Get()
		a := r.memory.At(stage.Mul(c(r.stageSize())))
		body(slice, stage, a, a.At(c(gemmRows*span)))
		last := stage.Eq(c(r.Stages - 1))
		r.stage.Set(kernel.Select(last, c(0), stage.Add(c(1))))
		r.lap.Set(r.lap.Get().Add(kernel.Convert[i32](last)))
	}
}

func (r pipeline) produce(p gemmArgs) {
	k, c, boxes := r.k, r.c, r.Columns/span/r.Cluster
	var toAll []kernel.CopyOption
	if r.Cluster > 1 {
		toAll = append(toAll, kernel.Multicast(kernel.Const[kernel.U16](k, 1<<r.Cluster-1)))
	}
	r.eachTile(func(top, left i32) {
		r.eachSlice(func(slice, stage i32, a, b kernel.Shared[bf16]) {
			depth, full := slice.Mul(c(span)), r.full.At(k, stage)
			r.empty.At(k, stage).Wait(k, r.lap.Get().Sub(c(1)))
			full.ArriveExpecting(k, c(2*r.stageSize()))
			p.A.Load(k, a, []i32{depth, top}, full)
			for j := range boxes {
				column := k.ClusterRank().Mul(c(boxes)).Add(c(j)).Mul(c(span))
				p.B.Load(k, b.At(column.Mul(c(span))), []i32{left.Add(column), depth}, full, toAll...)
			}
		})
	})
}

func (r pipeline) consume(p gemmArgs) {
	k, c := r.k, r.c
	// The shuffle tells the compiler that all lanes agree, so the descriptors stay in uniform registers.
	warp := kernel.Shuffle(k, k.ThreadX().Sub(c(groupSize)).Shr(c(5)), c(0))
	sum, previous := kernel.NewAccumulator[f32](k, r.Columns), kernel.NewVar(k, c(0))
	release := func() {
		k.If(k.Lane().Lt(c(r.Cluster)), func() { r.empty.At(k, previous.Get()).ArriveInBlock(k, k.Lane()) })
	}
	r.eachTile(func(top, left i32) {
		r.eachSlice(func(slice, stage i32, a, b kernel.Shared[bf16]) {
			rows := kernel.NewDescriptor(k, a.At(warp.Shr(c(2)).Mul(c(groupRows*span))), kernel.TileLayout{Swizzle: target.Swizzle128})
			columns := kernel.NewDescriptor(k, b, kernel.TileLayout{Swizzle: target.Swizzle128, Across: 2 * span * span})
			started := slice.Gt(c(0))
			r.full.At(k, stage).Wait(k, r.lap.Get())
			k.FenceWGMMA()
			for depth := 0; depth < span; depth += 16 {
				kernel.WGMMA(k, sum, rows.At(c(depth)), columns.At(c(depth*span)), started.Or(k.Bool(depth > 0)))
			}
			k.CommitWGMMA()
			k.WaitWGMMA(1) // the tensor cores always have the next slice to go on with
			k.If(started, release)
			previous.Set(stage)
		})
		k.WaitWGMMA(0)
		release()
		r.store(p.C, sum, warp, top.Add(warp.Mul(c(warpRows))), left)
	})
	k.WaitBulk(0)
}

// store sends a warp's 16 rows out in boxes of 64 columns. It waits only for a free buffer, so
// the last boxes leave while the next tile is multiplied.
func (r pipeline) store(out kernel.TensorMap[bf16], sum *kernel.Accumulator[f32], warp, top, left i32) {
	k, c, lane := r.k, r.c, r.k.Lane()
	boxes := r.Columns / span
	for box := range boxes {
		buffer := r.memory.At(c(r.Stages * r.stageSize())).At(warp.Mul(c(r.Buffers)).Add(c(box % r.Buffers)).Mul(c(warpRows * span)))
		since := r.Buffers // the boxes since this buffer's last
		if box < r.Buffers {
			since = (boxes-box-1)%r.Buffers + 1 + box
		}
		k.WaitBulkRead(since - 1)
		k.SyncWarp()
		line := buffer.At(lane.And(c(warpRows - 1)).Mul(c(span))).At(lane.Shr(c(4)).Mul(c(8)))
		for column := 0; column < span; column += 16 {
			var words []kernel.U32
			for j := range 2 {
				v := sum.Get((box*span+column)/8 + j).Values
				words = append(words, packWord(v[0], v[1]), packWord(v[2], v[3]))
			}
			kernel.StoreMatrices(k, kernel.Swizzled(k, line.At(c(column)), target.Swizzle128), words, kernel.RowMajor)
		}
		k.FenceAsync(addrspace.Shared)
		k.SyncWarp()
		k.If(lane.Eq(c(0)), func() {
			out.Store(k, buffer, []i32{left.Add(c(box * span)), top})
			k.CommitBulk()
		})
	}
}

func packWord(low, high f32) kernel.U32 {
	return kernel.Bitcast[kernel.U32](kernel.PackF32[kernel.BF16x2](low, high))
}

// Launch queues the kernel. c overlaps neither factor.
func (g GemmBF16) Launch(mod *device.Module, c, a, b *device.Buffer[minifloat.BFloat16]) error {
	err := g.fits(c.Len(), a.Len(), b.Len())
	describe := func(matrix *device.Buffer[minifloat.BFloat16], rows, columns, boxRows int) (m *device.TensorMap) {
		if err == nil {
			m, err = device.NewTensorMap(matrix, device.TensorSpec{
				Shape: []int{columns, rows}, Box: []int{span, boxRows}, Swizzle: target.Swizzle128, L2Promotion: 128,
			})
		}
		return m
	}
	mapA, mapB, mapC := describe(a, g.M, g.K, gemmRows), describe(b, g.K, g.N, span), describe(c, g.M, g.N, warpRows)
	if err != nil {
		return err
	}
	config := func() device.Config {
		down, across := g.tiles()
		config := line(min(down*across, mod.Device().Info().Multiprocessors/g.Cluster)*g.Cluster, (1+groups)*groupSize)
		config.Cluster, config.Shared = device.Dim{X: g.Cluster}, 2*(g.Stages*g.stageSize()+g.Buffers*gemmRows*span)
		return config
	}
	return launch(mod, g, config, mapA, mapB, mapC)
}
