package sim

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/internal/ll"
)

// An asynchronous copy moves its bytes at once. They are marked as in flight until the thread
// waits for them, which is when they count as written.

type asyncCopy struct {
	write *access
	to    location
	group int
}

// asyncCopies are those of one thread that it has yet to wait for.
type asyncCopies struct {
	pending []asyncCopy
	groups  int // that have been committed
}

func (c *compiler) copyAsync(call *call) []reg {
	switch name := strings.TrimPrefix(call.name, "cp.async."); {
	case name == "commit.group":
		return c.act(busy, 0, nil, func(w *warp, _ *step) {
			for lane := range w.lanes.lanes() {
				w.copies[lane].groups++
			}
		})
	case name == "wait.all":
		return c.act(busy, 0, nil, func(w *warp, _ *step) { w.finishCopies(0, true) })
	case name == "wait.group":
		newest := int(c.known[call.args[0][0]])
		return c.act(busy, 0, nil, func(w *warp, _ *step) { w.finishCopies(newest, false) })
	case strings.HasPrefix(name, "mbarrier.arrive"):
		arrivals := int(truth(strings.Contains(name, ".noinc"))) // the other form raises the count as it arrives
		c.act(busy, 0, nil, func(w *warp, _ *step) { w.finishCopies(0, true) })
		return c.onMBarrier(busy, call, func(w *warp, lane int, b *mbarrier, _, _ []uint64) { w.arriveAt(b, lane, arrivals, true) })
	case name[0] != 'c':
		return c.refuse(call)
	}
	size, _ := strconv.Atoi(call.parts[5])
	read, write := c.newAccess(plainRead, addrspace.Global, size, size), c.newAccess(plainWrite, addrspace.Shared, size, size)
	return c.act(busy, 0, append(call.flatArgs(), c.constant(uint64(size))), func(w *warp, s *step) {
		w.cluster.copying = true
		w.eachLane(s, func(lane int, _, in []uint64) {
			if in[2] > uint64(size) {
				panic(w.fault(lane, ruleUndefined, "read no more than is copied", "reads %d bytes for a copy of %d", in[2], size))
			}
			to := w.write(write, lane, in[0])
			o, _ := w.window(in[0])
			at := location{o, w.offsets[lane]}
			if clear(to); in[2] > 0 {
				copy(to, w.read(read.sized(in[2]), lane, in[1]))
			}
			if copies := &w.copies[lane]; o.state != nil {
				o.setState(at.offset, write.size, inFlight)
				copies.pending = append(copies.pending, asyncCopy{write, at, copies.groups})
			}
		})
	})
}

// finishCopies ends the running lanes' copies: all, or all but the newest so many groups.
func (w *warp) finishCopies(newest int, all bool) {
	for lane := range w.lanes.lanes() {
		copies := &w.copies[lane]
		copies.pending = slices.DeleteFunc(copies.pending, func(p asyncCopy) bool {
			if !all && p.group >= copies.groups-newest {
				return false
			}
			p.to.setState(p.to.offset, p.write.size, written)
			w.offsets[lane] = p.to.offset
			w.record(p.write, p.to.object, 1<<lane)
			return true
		})
	}
}

func (w *warp) inFlight(lane int, at location) *Fault {
	f := w.fault(lane, ruleRace, "commit the copy and wait for it, and then pass a barrier", "uses byte %d of %s", at.offset, at.name)
	for _, other := range w.cluster.warps {
		for i := range other.copies {
			for _, p := range other.copies[i].pending {
				if p.to.object == at.object && at.offset-p.to.offset < p.write.size {
					return w.launch.with(f, " in a data race with", thread{other.block.id, other.index*warpSize + i, p.write.node}, "which has not waited for its copy")
				}
			}
		}
	}
	return f
}

// An mbarrier is kept beside the shared memory that it stands in.
type mbarrier struct {
	count, pending int
	phase          uint64
	past, done     *view // of the arrivals so far, and of those in phases that have ended
}

// onMBarrier adds a step that calls do with the barrier that each lane's first operand points to.
func (c *compiler) onMBarrier(kind stepKind, call *call, do func(w *warp, lane int, b *mbarrier, out, in []uint64)) []reg {
	a, starts := c.newAccess(atomicWrite, ll.Space(ll.TypeOf(call.operands[0])), 8, 8), call.parts[1] == "init"
	if a.scope = clusterScope; starts {
		a.class = plainWrite
	}
	return c.act(kind, len(c.widths(call.result)), call.flatArgs(), func(w *warp, s *step) {
		w.eachLane(s, func(lane int, out, in []uint64) {
			o, offset := w.locateOne(a, lane, in[0])
			at, all := location{o, offset}, w.cluster.mbarriers
			switch {
			case o.space != addrspace.Shared:
				panic(w.fault(lane, ruleSpace, "put it in shared memory", "uses %s as a barrier", w.launch.nameOf(o)))
			case starts:
				all[at] = new(mbarrier)
			case all[at] == nil:
				panic(w.fault(lane, ruleUnwritten, "initialise it in one thread, and then pass a barrier", "uses a barrier in %s that is not initialised", o.name))
			}
			if do(w, lane, all[at], out, in); call.parts[1] == "inval" {
				delete(all, at)
			}
		})
	})
}

func (w *warp) arriveAt(b *mbarrier, lane, count int, releases bool) {
	if count > b.pending {
		panic(w.fault(lane, ruleBarrier, "give the barrier the count of all that arrive in a phase", "makes %d arrivals at a barrier that waits for %d", count, b.pending))
	}
	if releases {
		b.past = join(b.past, w.past(1<<lane))
	}
	if b.pending -= count; b.pending == 0 {
		b.phase, b.pending, b.done = b.phase+1, b.count, b.past
	}
	w.cluster.changes++
}

// mbarrier compiles the operations that do not count the bytes of bulk copies.
func (c *compiler) mbarrier(call *call) []reg {
	has := func(part string) bool { return slices.Contains(call.parts, part) }
	ordered, drops, byParity := !has("relaxed"), has("drop"), has("parity")
	switch {
	case has("tx") || has("pending"):
		return c.refuse(call)
	case has("wait"):
		return c.onMBarrier(quiet, call, func(w *warp, lane int, b *mbarrier, out, in []uint64) {
			if out[0] = truth(in[1] != b.phase); byParity {
				out[0] = (in[1] ^ b.phase) & 1
			}
			if out[0] == 0 { // the loop around it may not be idle
				w.budget = 0
			} else if ordered && b.done != nil {
				w.learn(1<<lane, b.done)
			}
		})
	case has("arrive"):
		return c.onMBarrier(busy, call, func(w *warp, lane int, b *mbarrier, out, in []uint64) {
			count := 1
			if len(in) > 1 {
				count = int(in[1])
			}
			if len(out) > 0 {
				out[0] = b.phase
			}
			b.count -= count * int(truth(drops))
			w.arriveAt(b, lane, count, ordered)
		})
	}
	return c.onMBarrier(busy, call, func(w *warp, _ int, b *mbarrier, _, in []uint64) {
		b.count = int(in[len(in)-1])
		b.pending = b.count
		w.cluster.changes++
	})
}
