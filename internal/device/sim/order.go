package sim

import (
	"slices"

	"github.com/llir/llvm/ir/enum"

	"github.com/gonvvm/gonvvm/internal/llvm/ll"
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
	scopes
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

// knowledge is what a block has learnt at its barriers, or a thread beyond that.
type knowledge struct {
	seen *view
	// read is what relaxed reads have met, which a fence makes seen. fenced is what the
	// last fence gathered, which relaxed writes hand on. Each is kept by scope.
	read, fenced [scopes]*view
}

// add pools what two threads know when they meet at a barrier. So one thread's fence serves
// another's atomic beyond the barrier, as the total order of PTX's fences makes it.
func (k *knowledge) add(other *knowledge) {
	k.seen = join(k.seen, other.seen)
	for s := range scopes {
		k.read[s], k.fenced[s] = join(k.read[s], other.read[s]), join(k.fenced[s], other.fenced[s])
	}
}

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
	seen := b.seen
	for i := range lanes.lanes() {
		seen = join(seen, w.knowledge[i].seen)
	}
	return join(seen, w.viewOf(b.id, w.index, lanes, b.now, w.floor, b.floor))
}

// viewOf returns the accesses in a block before three times: of the lanes, their warp and any thread.
func (w *warp) viewOf(block uint32, warp int, lanes mask, ofLanes, ofWarp, ofBlock uint32) *view {
	inWarp := &view{time: ofWarp, digits: lanes, below: slices.Repeat([]*view{{time: ofLanes}}, lanes.count())}
	v := inWarp.above(uint32(warp), ofBlock)
	for level := 2; level < w.launch.levels; level, block = level+1, block/fanOut {
		v = v.above(block, 0)
	}
	return v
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
	} else if pooled := (knowledge{seen: w.past(lanes)}); pooled.seen != nil {
		for i := range lanes.lanes() {
			pooled.add(&w.knowledge[i])
		}
		for i := range lanes.lanes() {
			*w.knows(i) = pooled
		}
	}
}

// shareKnowledge gives each of the lanes what any has acquired. It does not order their own accesses.
func (w *warp) shareKnowledge(lanes mask) {
	var seen *view
	for i := range lanes.lanes() {
		seen = join(seen, w.knowledge[i].seen)
	}
	w.learn(lanes, seen)
}

// orderThreads is orderLanes for the whole block. A thread that has ended counts as having arrived.
func (b *block) orderThreads() {
	b.now++
	b.floor = b.now
	for _, w := range b.warps {
		if w.learned {
			for i := range w.knowledge {
				b.add(&w.knowledge[i])
			}
			w.knowledge, w.learned = [warpSize]knowledge{}, false
		}
	}
}

func (w *warp) fence(ordering enum.AtomicOrdering, s scope) {
	if w.launch.Unchecked {
		return
	}
	for lane := range w.lanes.lanes() {
		k := w.knows(lane)
		for i := blockScope; i <= s && acquires(ordering); i++ {
			k.seen, k.read[i] = join(join(k.seen, w.block.read[i]), k.read[i]), nil
		}
		if releases(ordering) {
			past := w.past(1 << lane)
			for i := range s + 1 {
				k.fenced[i] = past
			}
		}
	}
}

// fenced returns what a relaxed write of the lane hands on within a scope.
func (w *warp) fenced(lane int, s scope) *view {
	return join(w.block.fenced[s], w.knowledge[lane].fenced[s])
}

func acquires(o enum.AtomicOrdering) bool {
	return o == enum.AtomicOrderingAcquire || o >= enum.AtomicOrderingAcquireRelease
}

func releases(o enum.AtomicOrdering) bool { return o >= enum.AtomicOrderingRelease }
