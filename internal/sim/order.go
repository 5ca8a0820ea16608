package sim

import (
	"github.com/llir/llvm/ir/enum"

	"github.com/gonvvm/gonvvm/internal/ll"
)

// This file keeps the happens-before order of the PTX memory model. Each block has a clock
// that ticks at each synchronisation in it. Barriers of a whole block or warp only raise a
// floor; all else goes through views.

// scope is the threads for which an access is atomic.
type scope uint8

const (
	blockScope scope = iota
	clusterScope
	deviceScope
)

func scopeOf(name string) scope {
	switch name {
	case ll.ScopeThread, ll.ScopeBlock:
		return blockScope
	case ll.ScopeCluster:
		return clusterScope
	}
	return deviceScope
}

// knowledge is what a thread has learnt beyond what its whole block knows.
type knowledge struct {
	seen *view
	// read is what relaxed reads have met, which a fence makes seen. fenced is what the
	// last fence gathered, which relaxed writes hand on. Each is kept for fences within
	// the cluster, and for those of the device.
	read, fenced [2]*view
}

const (
	near = iota
	far
)

// knows returns the knowledge of a lane, to be changed.
func (w *warp) knows(lane int) *knowledge {
	w.learned = true
	return &w.knowledge[lane]
}

// follows reports whether what the lane does now comes after the access s.
func (w *warp) follows(lane int, s stamp) bool {
	b := w.block
	if t := s.thread(); s.block == b.id && (s.time < b.floor || t/warpSize == w.index && (t%warpSize == lane || s.time < w.floor)) {
		return true
	}
	return b.seen.has(s, w.launch.levels) || w.learned && w.knowledge[lane].seen.has(s, w.launch.levels)
}

// past returns all that comes before this point in any of the lanes.
func (w *warp) past(lanes mask) *view {
	if w.launch.Unchecked {
		return nil
	}
	b := w.block
	b.now++
	own, seen := &view{time: b.now}, b.seen
	inWarp := &view{time: w.floor, below: new([fanOut]*view)}
	for i := range lanes.lanes() {
		inWarp.below[i], seen = own, join(seen, w.knowledge[i].seen)
	}
	v := inWarp.above(uint32(w.index), b.floor)
	for level, id := 2, b.id; level < w.launch.levels; level, id = level+1, id/fanOut {
		v = v.above(id, 0)
	}
	return join(seen, v)
}

// learn makes v come before all that the lanes do from now on.
func (w *warp) learn(lanes mask, v *view) {
	var last, joined *view
	for i := range lanes.lanes() {
		if k := w.knows(i); joined == nil || k.seen != last {
			last, joined = k.seen, join(k.seen, v)
		}
		w.knowledge[i].seen = joined
	}
}

// orderLanes orders all that the lanes have done before all that they will do.
func (w *warp) orderLanes(lanes mask) {
	if lanes == w.live && !w.learned {
		w.block.now++
		w.floor = w.block.now
	} else if v := w.past(lanes); v != nil {
		w.learn(lanes, v)
	}
}

// orderThreads is orderLanes for the whole block. A thread that has ended counts as having arrived.
func (b *block) orderThreads() {
	b.now++
	b.floor = b.now
	for _, w := range b.warps {
		for i := 0; w.learned && i < warpSize; i++ {
			b.seen, w.knowledge[i].seen = join(b.seen, w.knowledge[i].seen), nil
		}
	}
}

func (w *warp) fence(ordering enum.AtomicOrdering, s scope) {
	if w.launch.Unchecked {
		return
	}
	for lane := range w.lanes.lanes() {
		k, widest := w.knows(lane), int(truth(s == deviceScope))
		for i := 0; i <= widest && acquires(ordering); i++ {
			k.seen, k.read[i] = join(k.seen, k.read[i]), nil
		}
		if releases(ordering) {
			k.fenced[near] = w.past(1 << lane)
			k.fenced[widest] = k.fenced[near]
		}
	}
}

func acquires(o enum.AtomicOrdering) bool {
	return o == enum.AtomicOrderingAcquire || o >= enum.AtomicOrderingAcquireRelease
}

func releases(o enum.AtomicOrdering) bool { return o >= enum.AtomicOrderingRelease }

// location is a place in memory, whatever the pointer to it.
type location struct {
	*object
	offset uint64
}

// released returns, for each location, what its writers have handed on to this cluster, or
// to the device. The second is used only in a cluster's turn.
func (w *warp) released(reach int) map[location]*view {
	if reach == near {
		return w.cluster.released
	}
	return w.launch.released
}

// reachOf returns how far an atomic access to o can synchronise.
func reachOf(a *access, o *object) int {
	return int(truth(a.scope == deviceScope && o.isGlobal()))
}

// acquire is called when a lane has read a location atomically.
func (w *warp) acquire(a *access, lane int, at location) {
	for reach := range reachOf(a, at.object) + 1 {
		if v := w.released(reach)[at]; v == nil {
			continue
		} else if k := w.knows(lane); acquires(a.ordering) {
			k.seen = join(k.seen, v)
		} else {
			k.read[reach] = join(k.read[reach], v)
		}
	}
}

// release is called when a lane has written a location atomically. An update carries on what
// earlier writers released, and a store does not.
func (w *warp) release(a *access, lane int, at location, update bool) {
	given := w.knowledge[lane].fenced
	if releases(a.ordering) {
		given[near] = w.past(1 << lane)
		given[far] = given[near]
	}
	for reach := range reachOf(a, at.object) + 1 {
		switch released := w.released(reach); {
		case given[reach] != nil && update:
			released[at] = join(released[at], given[reach])
		case given[reach] != nil:
			released[at] = given[reach]
		case !update:
			delete(released, at)
		}
	}
}
