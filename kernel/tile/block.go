package tile

import (
	"cmp"
	"fmt"
	"iter"
	"slices"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

type i32 = kernel.I32

const (
	warpSize   = target.WarpSize
	groupWarps = 4
	groupSize  = groupWarps * warpSize
	maxGroups  = 3 // that consume
)

// Block builds one kernel. It has all the methods of a kernel.Builder.
type Block struct {
	*kernel.Builder
	made      *Kernel
	pipelines []*Pipeline

	// These are set by Run.
	groups    int
	threaded  bool // the producer's threads copy, and not the copy engine
	producing bool
	group     *ir.Value // Group.Index, once the consumer is built
}

// Team is the shape of a block.
type Team struct {
	_ struct{}

	// Groups is the number of warp groups that consume: 1 to 3.
	Groups int
	// Cluster is the number of blocks that load each [Slot.Multicast] once for all: 1, 2 or 4. Zero means 1.
	// It is ignored unless TMA fills the pipelines; see [Block.Cluster].
	Cluster int
}

// Int returns a constant.
func (b *Block) Int(n int) kernel.I32 { return kernel.Const[i32](b.Builder, n) }

// CeilDiv returns how many tiles of that size cover n elements, which is none if n is negative.
func (b *Block) CeilDiv(n kernel.I32, size int) kernel.I32 {
	b.need(size > 0, "a tile cannot have %d elements", "give a positive size", size)
	size = max(size, 1)
	return n.Max(b.Int(0)).U32().Add(b.Int(size - 1).U32()).Div(b.Int(size).U32()).I32()
}

func (b *Block) hopper() bool { return b.made.Target.Arch == target.SM90a }

// need reports an error at the user's line, and returns ok.
func (b *Block) need(ok bool, message, hint string, args ...any) bool {
	if !ok {
		b.IR().Module().Fail(fmt.Sprintf(message, args...), hint)
	}
	return ok
}

// Run gives the block its threads, and is called once. One warp group runs produce, which fills the pipelines, and
// each of the others runs consume. produce is nil if there is no pipeline.
//
// With TMA a single thread runs produce, and otherwise 128 do. So it should only work out what to load.
func (b *Block) Run(team Team, produce func(), consume func(g *Group)) {
	if !b.accepts(team, produce != nil, consume != nil) {
		return
	}
	b.threaded = !b.hopper() || slices.ContainsFunc(b.pipelines, (*Pipeline).needsThreads)
	b.made.Threads = (team.Groups + min(len(b.pipelines), 1)) * groupSize
	bounds := kernel.Bounds{Block: kernel.Dim{X: b.made.Threads}, MinBlocksPerSM: 1}
	if team.Cluster > 1 && !b.threaded && produce != nil {
		b.made.Cluster, bounds.Cluster = team.Cluster, kernel.Dim{X: team.Cluster}
	}
	b.SetBounds(bounds)
	if produce == nil {
		b.consume(consume)
		return
	}
	b.setUpPipelines()
	// The copy engine's one thread needs few registers, and two or three groups can use more than their share.
	registers, shifts := map[int][2]int{2: {40, 232}, 3: {32, 160}}[team.Groups]
	shifts = shifts && !b.threaded
	b.IfElse(b.ThreadX().Ge(b.Int(team.Groups*groupSize)), func() {
		if shifts {
			b.ShrinkRegisters(registers[0])
		}
		b.produce(produce)
	}, func() {
		if shifts {
			b.GrowRegisters(registers[1])
		}
		b.consume(consume)
	})
	if b.made.Cluster > 1 {
		b.ClusterBarrier() // no block may end while another can still reach its barriers
	}
}

func (b *Block) accepts(team Team, produces, consumes bool) bool {
	ok := b.need(b.groups == 0, "the kernel calls Run twice", "put all its work into one call") &&
		b.need(team.Groups >= 1 && team.Groups <= maxGroups, "a block cannot have %d warp groups that consume", "set Team.Groups to 1, 2 or 3", team.Groups) &&
		b.need(slices.Contains([]int{1, 2, 4}, cmp.Or(team.Cluster, 1)), "a cluster cannot have %d blocks", "use 1, 2 or 4", team.Cluster) &&
		b.need(consumes, "the consumer is nil", "pass a function") &&
		b.need(produces == (len(b.pipelines) > 0), "a kernel has a producer exactly if it has a pipeline", "make the pipelines before Run, or pass nil for the producer")
	b.groups = max(team.Groups, 1)
	return ok
}

func (b *Block) produce(body func()) {
	b.producing = true
	if b.threaded {
		body()
		b.CommitCopies()
		b.WaitCopies(0)
	} else {
		b.If(b.ThreadX().Eq(b.Int(b.groups*groupSize)), body)
	}
	b.producing = false
}

// setUpPipelines gives them their memory, with fewer stages where that is allowed and there is too little, and starts their barriers.
func (b *Block) setUpPipelines() {
	for {
		size, largest := b.made.Shared+b.groups*b.scratchSize(), b.pipelines[0]
		for _, p := range b.pipelines {
			if size += p.stages * p.stageSize(); p.stages-p.least > largest.stages-largest.least {
				largest = p
			}
		}
		if size <= b.sharedLimit() || largest.stages == largest.least {
			break
		}
		largest.stages--
	}
	for _, p := range b.pipelines {
		p.setUp()
	}
	if !b.threaded {
		b.FenceAsync(addrspace.Shared)
	}
	if b.made.Cluster > 1 {
		b.ClusterBarrier()
	} else {
		b.Barrier()
	}
}

// tileAlign is that of every piece of shared memory, which suits any swizzle. The barriers take as much.
const tileAlign = 1024

func (b *Block) sharedLimit() int { return b.made.Target.Arch.Limits().SharedPerBlock - tileAlign }

func padded(size int) int { return (size + tileAlign - 1) / tileAlign * tileAlign }

// allocate returns bytes of the block's shared memory.
func (b *Block) allocate(size int) kernel.Shared[kernel.U8] {
	start, limit := b.made.Shared, b.sharedLimit()
	b.made.Shared += padded(size)
	b.need(b.made.Shared <= limit || start > limit, "the kernel needs %d bytes of shared memory, and %v has %d for tiles",
		"use smaller tiles or fewer stages", b.made.Shared, b.made.Target.Arch, limit)
	return b.sharedFrom(start)
}

func (b *Block) sharedFrom(offset int) kernel.Shared[kernel.U8] {
	return kernel.DynamicShared[kernel.U8](b.Builder, ir.Align(tileAlign)).At(b.Int(offset))
}

// Share is a loop on the device that shares the numbers 0 to n-1 among the clusters, whose blocks all get the same. A block thus
// stays on its multiprocessor, and its producer loads the next tile while the last is finished.
func (b *Block) Share(n kernel.I32) iter.Seq[kernel.I32] {
	b.made.Persistent = true
	b.need(b.groups > 0, "work is shared before Run", "call Share in the producer and in the consumer")
	size := b.Int(b.made.Cluster).U32()
	return kernel.RangeStep(b.Builder, b.BlockX().U32().Div(size).I32(), n, b.GridDimX().U32().Div(size).I32())
}

// Place is a tile of a result.
type Place struct{ Layer, Row, Column kernel.I32 }

// Tiles is [Block.Share] for layers of so many tiles down and across. Those that run at the same time lie close together,
// for the sake of L2. The blocks of a cluster get tiles one above the other, so the last Row may be past the end.
func (b *Block) Tiles(layers, down, across kernel.I32) iter.Seq[Place] {
	return func(yield func(Place) bool) {
		const together = 16 // rows, which are walked column by column, to the right and to the left in turn
		band, rows, columns := b.Int(together/b.made.Cluster).U32(), b.CeilDiv(down, b.made.Cluster).U32(), across.Max(b.Int(0)).U32()
		for i := range b.Share(layers.Mul(rows.Mul(columns).I32())) {
			layer, n := i.U32().Div(rows.Mul(columns)), i.U32().Rem(rows.Mul(columns))
			top := n.Div(columns.Mul(band)).Mul(band)
			within, height := n.Sub(top.Mul(columns)), rows.Sub(top).Min(band)
			row := top.Add(within.Rem(height)).I32().Mul(b.Int(b.made.Cluster)).Add(b.rank())
			column, back := within.Div(height).I32(), top.And(band).Ne(b.U32(0))
			if !yield(Place{layer.I32(), row, kernel.Select(back, across.Sub(b.Int(1)).Sub(column), column)}) {
				return
			}
		}
	}
}

// Cluster returns the block's number in its cluster, and how many blocks that has. Within Run, the size is that of
// [Team.Cluster] if TMA fills the pipelines, and otherwise 1.
func (b *Block) Cluster() (rank kernel.I32, size int) { return b.rank(), b.made.Cluster }

func (b *Block) rank() i32 {
	if b.made.Cluster == 1 {
		return b.Int(0)
	}
	return b.ClusterRank()
}

// pin returns x from a statement that LLVM can neither move nor see through. It costs no instruction.
func pin[T int32 | uint32](b *Block, x kernel.Int[T]) kernel.Int[T] {
	return kernel.FromIR[kernel.Int[T]](b.Builder, b.IR().Asm(ir.Asm{Constraints: "=r,0"}, kernel.ToIR(b.Builder, x)))
}
