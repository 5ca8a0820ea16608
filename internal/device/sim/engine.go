package sim

import (
	"github.com/gonvvm/gonvvm/addrspace"
)

// An asynchronous operation is done at once. Its accesses are recorded as those of an engine: a twin of
// its block beyond the grid, which no barrier orders. A wait hands out a view of that engine.
type engine uint8

const (
	noEngine   engine = iota
	copyEngine        // cp.async
	// The others belong to the async proxy.
	barrierEngine // a bulk copy that ends at an mbarrier. In place of threads it has a channel for each mbarrier.
	bulkReader    // the two sides of a bulk copy that ends with its group
	bulkWriter
	tensorCore // wgmma
	engines
)

// twin returns the id of the block that stands for an engine of w's.
func (w *warp) twin(e engine) uint32 { return w.block.id + uint32(e)*uint32(w.launch.blocks) }

// before returns the view of what an engine did for some lanes of a warp before a time.
func (w *warp) before(e engine, warp int, lanes mask, time uint32) *view {
	return w.viewOf(w.twin(e), warp, lanes, time, 0, 0)
}

// tick starts a new time in the block, and returns it.
func (w *warp) tick() uint32 {
	w.block.now++
	return w.block.now
}

func (c *compiler) asyncAccess(e engine, class class, space addrspace.Space, size, align int) *access {
	a := c.newAccess(class, space, size, align)
	c.async, a.engine, a.scope = true, e, deviceScope
	return a
}

// fenceProxy compiles fence.proxy.async. It serves the whole cluster, and all that its thread comes after.
func (c *compiler) fenceProxy() {
	c.act(quiet, 0, nil, func(w *warp, _ *step) { w.cluster.proxied = join(w.cluster.proxied, w.past(w.lanes)) })
}

// checkProxy is for a read of shared memory by the async proxy, after the given write.
func (w *warp) checkProxy(o *object, lane int, offset uint64, write stamp) {
	l := w.launch
	if s := l.kernel.program.sites[write.who>>threadBits]; s != nil && s.engine == noEngine && !w.cluster.proxied.has(write, l.levels) {
		f := w.fault(lane, ruleRace, "put a fence.proxy.async, which is FenceAsync in Go, between the write and the barrier after it",
			"has the async proxy read byte %d of %s, with no proxy fence", offset, o.name)
		panic(l.with(f, " since", thread{write.block, write.thread(), s.node}, "wrote it"))
	}
}

// twins returns how many ids each block takes.
func (k *Kernel) twins() uint64 { return max(1, uint64(engines)*truth(k.program.async)) }
