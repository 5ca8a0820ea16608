package sim

import (
	"slices"

	llir "github.com/llir/llvm/ir"
)

// The GPU does not wait for a thread that has ended, so a thread may leave before a barrier or a
// warp operation. It may not go round one, and on to work that can follow it. Compilers merge a
// kernel's returns, so a thread counts as leaving where it has nothing more to do.

// An exit is where some lanes left the kernel.
type exit struct {
	step  *step
	bit   uint64 // in step.exits
	lanes mask
}

// markExits gives a bit to each of the first 64 blocks that do something last, and tells each
// step which of those can follow it. order is a reverse postorder.
func (c *compiler) markExits(order []int, code func(block int) []step) {
	g := c.ssa.Graph
	idle, bits, bit := make([]bool, len(g.Blocks)), make([]uint64, len(g.Blocks)), uint64(1)
	for _, b := range slices.Backward(order) {
		_, returns := g.Blocks[b].Term.(*llir.TermRet)
		ends := returns || slices.ContainsFunc(g.Succs[b], func(to int) bool { return idle[to] })
		idle[b] = ends && !slices.ContainsFunc(g.Succs[b], func(to int) bool { return !idle[to] }) &&
			!slices.ContainsFunc(code(b)[:len(code(b))-1], func(s step) bool { return !s.kind.isPure() })
		if !ends || idle[b] || bit == 0 {
			continue
		}
		for work := []int{b}; len(work) > 0; work = work[1:] {
			if from := work[0]; g.Reachable(from) && code(from)[0].exits&bit == 0 {
				for i := range code(from) {
					code(from)[i].exits |= bit
				}
				work = append(work, g.Preds[from]...)
			}
		}
		bits[b], bit = bit, bit<<1
	}
	for _, e := range c.edges {
		if idle[e.to] {
			e.exit = bits[e.from]
		}
	}
}

// end ends the threads of the running strand.
func (w *warp) end() {
	for f := w.frame; f != nil; f = f.caller {
		w.leave(f, w.lanes)
	}
	w.live, w.stop = w.live&^w.lanes, true
	w.retryCollectives()
	w.block.threadsEnded(w)
}

// skipped returns one of the given lanes that ended by going round the step where t waits.
func (w *warp) skipped(t *strand, among mask) (other thread, found bool) {
	at := t.step()
	for f := t.frame; f.caller != nil; f = f.caller {
		at = f.call()
	}
	for _, e := range w.exits {
		if e.lanes&among != 0 && at.exits&e.bit != 0 {
			return w.thread((e.lanes & among).first(), e.step), true
		}
	}
	return other, false
}
