package sim

import (
	"fmt"
	"slices"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// An mbarrier is kept beside the shared memory that it stands in.
type mbarrier struct {
	count, pending int
	bytes          int    // that copies have yet to bring in this phase
	channel        uint32 // of the barrierEngine
	phase          uint64 // which is the token; each initialisation starts far from the others
	past, done     *view  // of the arrivals so far, and of those in phases that have ended
	releasing      mask   // the lanes that have just arrived and are not yet in past: one view serves a run of them
}

const channels = 1 << threadBits

func (c *compiler) mbarrierAccess(space addrspace.Space) *access {
	a := c.newAccess(atomicWrite, space, 8, 8)
	a.scope = clusterScope
	return a
}

// onMBarrier adds a step that calls do with the barrier that each lane's first operand points to.
func (c *compiler) onMBarrier(kind stepKind, call *call, do func(w *warp, lane int, b *mbarrier, out, in []uint64)) []reg {
	a := c.mbarrierAccess(ll.Space(ll.TypeOf(call.operands[0])))
	if call.parts[1] == "init" {
		a.class = plainWrite
	}
	return c.act(kind, len(c.widths(call.result)), call.flatArgs(), func(w *warp, s *step) {
		w.eachLane(s, func(lane int, out, in []uint64) {
			b, at := w.mbarrierAt(a, lane, in[0])
			if do(w, lane, b, out, in); call.parts[1] == "inval" {
				delete(w.cluster.mbarriers, at)
			}
		})
	})
}

// mbarrierAt makes a new one for a plain write.
func (w *warp) mbarrierAt(a *access, lane int, address uint64) (*mbarrier, location) {
	o, offset := w.locateOne(a, lane, address)
	at, c := location{o, offset}, w.cluster
	switch {
	case o.space != addrspace.Shared:
		panic(w.fault(lane, ruleSpace, "put it in shared memory", "uses %s as a barrier", w.launch.nameOf(o)))
	case a.class == plainWrite:
		c.mbarriers[at] = &mbarrier{phase: c.mbarrierInits << 32, channel: uint32(c.mbarrierInits % channels)}
		c.mbarrierInits++
	case c.mbarriers[at] == nil:
		panic(w.fault(lane, ruleUnwritten, "initialise it in one thread, and then pass a barrier", "uses a barrier in %s that is not initialised", o.name))
	}
	return c.mbarriers[at], at
}

// arrivals returns the operand that counts them.
func (w *warp) arrivals(lane int, count uint64) int {
	if count < 1 || count > ll.MaxMBarrierCount {
		panic(w.fault(lane, ruleUndefined, fmt.Sprint("use a count of 1 to ", ll.MaxMBarrierCount), "gives an mbarrier the count %d", int32(count)))
	}
	return int(count)
}

func (w *warp) arriveAt(b *mbarrier, lane, count int, releases bool) {
	if count > b.pending {
		panic(w.fault(lane, ruleBarrier, "give the barrier the count of all that arrive in a phase", "makes %d arrivals at a barrier that waits for %d", count, b.pending))
	}
	b.pending, b.releasing = b.pending-count, b.releasing|mask(truth(releases))<<lane
	addresses, later := &w.regs[w.step().in[0]], w.lanes&(allLanes<<lane<<1)
	if b.releasing != 0 && (b.pending == 0 || later == 0 || addresses[later.first()] != addresses[lane]) {
		b.past, b.releasing = join(b.past, w.past(b.releasing)), 0
	}
	w.expectBytes(b, 0)
}

// expectBytes adds to the bytes that b waits for, and ends its phase if it waits for nothing.
func (w *warp) expectBytes(b *mbarrier, n int) {
	if b.bytes += n; b.pending == 0 && b.bytes == 0 {
		b.phase, b.pending, b.done = b.phase+1, b.count, b.past
	}
	w.cluster.changes++
}

func (c *compiler) mbarrier(call *call) []reg {
	has := func(part string) bool { return slices.Contains(call.parts, part) }
	ordered, drops, byParity, mayComplete := !has("relaxed"), has("drop"), has("parity"), !has("noComplete")
	switch {
	case has("pending"):
		return c.asPTX(call)
	case has("tx") && !has("arrive"):
		sign, releases := 1-2*int(truth(has("complete"))), has("release")
		return c.onMBarrier(busy, call, func(w *warp, lane int, b *mbarrier, _, in []uint64) {
			if releases {
				b.past = join(b.past, w.past(1<<lane))
			}
			w.expectBytes(b, sign*int(uint32(in[1])))
		})
	case has("wait"):
		return c.onMBarrier(quiet, call, func(w *warp, lane int, b *mbarrier, out, in []uint64) {
			age := b.phase - in[1]
			if !byParity && age > 1 {
				panic(w.fault(lane, ruleUndefined, "wait with the token of an arrival at this barrier, before the phase after it can end",
					"waits with a token that is of neither the barrier's current phase nor the one before"))
			}
			switch out[0] = age & 1; {
			case out[0] == 0: // the loop around it may not be idle
				w.budget = 0
			case b.done == nil:
			case ordered:
				w.learn(1<<lane, b.done)
			default:
				k := w.knows(lane)
				k.read[blockScope] = join(k.read[blockScope], b.done)
			}
		})
	case has("arrive"):
		expects := has("tx")
		return c.onMBarrier(busy, call, func(w *warp, lane int, b *mbarrier, out, in []uint64) {
			count := 1
			if expects {
				b.bytes += int(uint32(in[1]))
			} else if len(in) > 1 {
				count = w.arrivals(lane, in[1])
			}
			if !mayComplete && count == b.pending {
				panic(w.fault(lane, ruleUndefined, "leave the last arrival to a form without noComplete", "completes a phase with an arrival that must not"))
			}
			if len(out) > 0 {
				out[0] = b.phase
			}
			b.count -= count * int(truth(drops))
			w.arriveAt(b, lane, count, ordered)
		})
	}
	return c.onMBarrier(busy, call, func(w *warp, lane int, b *mbarrier, _, in []uint64) {
		if len(in) > 1 { // init, and not inval
			b.count = w.arrivals(lane, in[1])
			b.pending = b.count
		}
		w.cluster.changes++
	})
}
