package sim

import "iter"

// location is a place in memory, whatever the pointer to it.
type location struct {
	*object
	offset uint64
}

// handovers holds what the writers of each location have released within one scope.
//
// Views that grow apart take ever longer to join. So beyond mostLocations, all locations count as
// one. That only adds order: it can hide a race, but raises no alarm.
type handovers struct {
	views  map[location]*view
	merged *view
}

const mostLocations = 64

func (h *handovers) at(l location) *view {
	if h.merged != nil {
		return h.merged
	}
	return h.views[l]
}

func (h *handovers) set(l location, v *view, keep bool) {
	switch {
	case h.merged != nil:
		h.merged = join(h.merged, v)
	case v == nil && !keep:
		delete(h.views, l)
	case v == nil:
	case h.views == nil:
		h.views = map[location]*view{l: v}
	case keep:
		h.views[l] = join(h.views[l], v)
	default:
		h.views[l] = v
	}
	if len(h.views) > mostLocations {
		for _, v := range h.views {
			h.merged = join(h.merged, v)
		}
		h.views = nil
	}
}

// released gives each scope in which an atomic access to o synchronises, with what the writers of
// each location have handed on there. The device's is used only in a cluster's turn.
//
// There is none if the kernel never looks at what an atomic reads: then no thread can tell which
// came first, so an order that came from one would only hide races.
func (w *warp) released(a *access, o *object) iter.Seq2[scope, *handovers] {
	return func(yield func(scope, *handovers) bool) {
		if !w.launch.kernel.listens || !yield(blockScope, &w.block.released) {
			return
		}
		if a.scope >= clusterScope && len(w.cluster.blocks) > 1 && !yield(clusterScope, &w.cluster.released) {
			return
		}
		if a.scope == deviceScope && o.isGlobal() {
			yield(deviceScope, &w.launch.released)
		}
	}
}

// acquire is called when a lane has read a location atomically.
func (w *warp) acquire(a *access, lane int, at location) {
	for s, released := range w.released(a, at.object) {
		if v := released.at(at); v == nil {
			continue
		} else if k := w.knows(lane); acquires(a.ordering) {
			k.seen = join(k.seen, v)
		} else {
			k.read[s] = join(k.read[s], v)
		}
	}
}

// release is called when a lane has written a location atomically. An update carries on what
// earlier writers released, and a store does not.
func (w *warp) release(a *access, lane int, at location, update bool) {
	var given *view
	for s, released := range w.released(a, at.object) {
		if !releases(a.ordering) {
			given = w.fenced(lane, s)
		} else if given == nil {
			given = w.past(1 << lane)
		}
		released.set(at, given, update)
	}
}
