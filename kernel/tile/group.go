package tile

import (
	"github.com/gonvvm/gonvvm/kernel"
)

// Group builds the code of the warp groups that consume. Each has 128 threads, which all must reach every
// operation on tiles.
type Group struct {
	*Block
	// Index tells the groups apart, from 0.
	Index kernel.I32

	warp  i32 // within the group
	steps schedule
	// scratches has where the scratch memory of each size starts.
	scratches map[int]int
}

// The named barriers. Each group has one of each kind.
const (
	syncBarriers = 1
	turnBarriers = syncBarriers + maxGroups
)

func (b *Block) consume(body func(*Group)) {
	// The shuffle tells ptxas that all lanes agree, so the descriptors of wgmma stay in uniform registers.
	warp := kernel.Shuffle(b.Builder, b.ThreadX().Shr(b.Int(5)), b.Int(0))
	g := &Group{Block: b, Index: warp.Shr(b.Int(2)), warp: warp.And(b.Int(groupWarps - 1)), steps: schedule{}, scratches: map[int]int{}}
	b.group = new(kernel.ToIR(b.Builder, g.Index))
	if b.groups > 1 {
		b.If(g.Index.Eq(b.Int(b.groups-1)), func() { b.ArriveNamed(g.turn(b.Int(0))) })
	}
	first := b.IR().Block()
	body(g)
	g.planUse(func(any) bool { return true }, "the consumer ends while a product may still be running")
	g.checkSteps(first)
	if b.groups > 1 {
		b.If(g.Index.Eq(b.Int(0)), func() { b.SyncNamed(g.turn(b.Int(0))) })
	}
	g.awaitStores()
}

// isSet reports a nil group to b.
func (g *Group) isSet(b *Block) bool {
	return g != nil || b != nil && b.need(false, "the group is nil", "pass the one that Run gives to the consumer")
}

func (g *Group) turn(index i32) kernel.NamedBarrier {
	return kernel.NamedBarrier{ID: index.Add(g.Int(turnBarriers)), Threads: g.Int(2 * groupSize)}
}

// InTurn runs body in one group after the other, round and round. If body starts products, the tensor cores work for one
// group while the others do their arithmetic. All groups must take the same number of turns.
func (g *Group) InTurn(body func()) {
	if !g.need(body != nil, "the function is nil", "pass one") {
		return
	}
	if g.groups == 1 {
		body()
		return
	}
	g.SyncNamed(g.turn(g.Index))
	body()
	g.ArriveNamed(g.turn(kernel.Select(g.Index.Eq(g.Int(g.groups-1)), g.Int(0), g.Index.Add(g.Int(1)))))
}

// sync waits for the threads of the group, and makes their writes visible to each other.
func (g *Group) sync() {
	g.SyncNamed(kernel.NamedBarrier{ID: g.Index.Add(g.Int(syncBarriers)), Threads: g.Int(groupSize)})
}

// scratchSize is the scratch memory that pipelines leave for each group. It serves TMA's stores, or a reduction of columns.
func (b *Block) scratchSize() int {
	if b.hopper() {
		return groupWarps * boxBuffers * boxSize
	}
	return groupWarps * maxExtent * 4
}

// scratch returns memory of the group's own for one operation. Operations share it, so each ends with a sync unless only TMA still reads it.
func (g *Group) scratch(size int) kernel.Shared[kernel.U8] {
	size = padded(max(size, g.scratchSize()))
	if _, ok := g.scratches[size]; !ok {
		g.scratches[size] = g.made.Shared
		g.allocate(g.groups * size)
	}
	g.awaitStores()
	return g.sharedFrom(g.scratches[size]).At(g.Index.Mul(g.Int(size)))
}

// storesByTMA reports whether the kernel can. That is worth its shared memory if a pipeline has more work waiting.
func (b *Block) storesByTMA() bool { return b.hopper() && len(b.pipelines) > 0 }

// awaitStores lets the warp go on as if its stores through TMA had been plain ones.
func (g *Group) awaitStores() {
	if g.storesByTMA() {
		g.WaitBulk(0)
		g.SyncWarp()
	}
}

// allocateEach returns bytes of shared memory for this group alone.
func (g *Group) allocateEach(size int) kernel.Shared[kernel.U8] {
	size = padded(size)
	return g.allocate(g.groups * size).At(g.Index.Mul(g.Int(size)))
}

func (b *Block) lane() i32   { return b.ThreadX().And(b.Int(warpSize - 1)) }
func (b *Block) thread() i32 { return b.ThreadX().And(b.Int(groupSize - 1)) } // within its group
