package sim

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gonvvm/gonvvm/addrspace"
)

// A thread that waits for its copies by cp.async takes their accesses over from its engine.

// An asyncAccess is the read or the write of a copy.
type asyncAccess struct {
	*site
	location
	size, time uint32
}

// asyncCopies are those of one thread that it has yet to wait for. Its block's clock tells them apart.
type asyncCopies struct {
	pending []asyncAccess // oldest first
	commits []uint32      // when each group ended
	tracked uint32        // an mbarrier tracks those before this time, and they are not pending
	bulk    []uint32      // when each group of bulk copies ended
}

func (c *compiler) copyAsync(call *call) []reg {
	c.async = true
	switch name := strings.TrimPrefix(call.name, "cp.async."); {
	case name == "commit.group":
		return c.act(busy, 0, nil, func(w *warp, _ *step) { w.commitCopies() })
	case name == "wait.all":
		return c.act(busy, 0, nil, func(w *warp, _ *step) {
			w.commitCopies()
			w.waitForGroups(0)
		})
	case name == "wait.group":
		newest := int(c.known[call.args[0][0]])
		return c.act(busy, 0, nil, func(w *warp, _ *step) { w.waitForGroups(newest) })
	case strings.HasPrefix(name, "mbarrier.arrive"):
		arrivals := int(truth(strings.Contains(name, ".noinc"))) // the other form raises the count as it arrives
		return c.onMBarrier(busy, call, func(w *warp, lane int, b *mbarrier, _, in []uint64) {
			if lanes := w.lanes.where(&w.regs[w.step().in[0]], in[0]); lane == lanes.first() {
				b.past = join(b.past, w.trackCopies(lanes))
			}
			w.arriveAt(b, lane, arrivals, true)
		})
	}
	size, _ := strconv.Atoi(call.parts[5])
	read, write := c.asyncAccess(copyEngine, plainRead, addrspace.Global, size, size), c.asyncAccess(copyEngine, plainWrite, addrspace.Shared, size, size)
	return c.act(busy, 0, append(call.flatArgs(), c.constant(uint64(size))), func(w *warp, s *step) {
		w.copying = true
		if w.cluster.changes++; read.counts != nil {
			w.count(write, &w.regs[s.in[0]], w.lanes)
			w.count(read, &w.regs[s.in[1]], w.lanes)
		}
		w.eachLane(s, func(lane int, _, in []uint64) {
			if in[2] > uint64(size) {
				panic(w.fault(lane, ruleUndefined, "read no more than is copied", "reads %d bytes for a copy of %d", in[2], size))
			}
			to := w.startCopy(write, lane, in[0])
			if to.state != nil {
				to.setState(to.offset, write.size, written)
			}
			bytes := to.data[to.offset:][:size]
			if clear(bytes); in[2] > 0 {
				from := w.startCopy(read.sized(in[2]), lane, in[1])
				copy(bytes, from.data[from.offset:][:in[2]])
			}
		})
	})
}

// startCopy checks and notes one side of a copy.
func (w *warp) startCopy(a *access, lane int, address uint64) location {
	o, offset := w.locateOne(a, lane, address)
	if copies := &w.copies[lane]; o.pages != nil {
		copies.pending = append(copies.pending, asyncAccess{a.site, location{o, offset}, uint32(a.size), w.block.now})
	}
	return location{o, offset}
}

func (w *warp) commitCopies() {
	if w.launch.Unchecked {
		return
	}
	w.block.now++
	w.copying = true
	for lane := range w.lanes.lanes() {
		w.copies[lane].commits = append(w.copies[lane].commits, w.block.now)
	}
}

// waitForGroups ends the running lanes' groups of copies, but for the newest so many.
func (w *warp) waitForGroups(newest int) {
	for lane := range w.lanes.lanes() {
		copies := &w.copies[lane]
		groups := len(copies.commits) - newest
		if groups <= 0 {
			continue
		}
		until, done := copies.commits[groups-1], 0
		for ; done < len(copies.pending) && copies.pending[done].time < until; done++ {
			w.takeOver(&copies.pending[done], lane)
		}
		copies.pending, copies.commits = slices.Delete(copies.pending, 0, done), slices.Delete(copies.commits, 0, groups)
		if copies.tracked != 0 {
			w.learn(1<<lane, w.before(copyEngine, w.index, 1<<lane, min(until, copies.tracked)))
		}
	}
}

// takeOver turns the record of an access by the lane's engine into one that the lane makes now.
func (w *warp) takeOver(a *asyncAccess, lane int) {
	if a.freed {
		return
	}
	who := a.id<<threadBits | uint32(w.index*warpSize+lane)
	p, offset := w.pageOf(a.object, a.offset/pageSize, false), int(a.offset%pageSize) // being aligned, it is in one page
	for _, plane := range p.planes[2*a.class:][:2] {
		for cell := offset >> p.cellBits; plane != nil && cell<<p.cellBits < offset+int(a.size); cell++ {
			if plane[cell] == (stamp{w.twin(copyEngine), a.time, who}) {
				plane[cell] = stamp{w.block.id, w.block.now, who}
			}
		}
	}
	if a.isGlobal() {
		p.mu.Unlock()
	}
}

// trackCopies leaves the lanes' copies so far to an mbarrier, and returns the view of them.
func (w *warp) trackCopies(lanes mask) *view {
	if w.launch.Unchecked || !w.copying {
		return nil
	}
	w.block.now++
	for lane := range lanes.lanes() {
		copies := &w.copies[lane]
		copies.pending, copies.tracked = copies.pending[:0], w.block.now
	}
	return w.before(copyEngine, w.index, lanes, w.block.now)
}

// forgetCopies is for a new block.
func (w *warp) forgetCopies() {
	for lane := range w.copies {
		copies := &w.copies[lane]
		*copies = asyncCopies{pending: copies.pending[:0], commits: copies.commits[:0], bulk: copies.bulk[:0]}
	}
	w.copying = false
}
