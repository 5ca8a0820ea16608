package sim

import "slices"

// A collective is an operation that the lanes in a mask do together. Its step takes the mask first.
type collective struct {
	// name is the same for the operations that can meet each other. It is empty for one that
	// all 32 lanes must reach at one step.
	name string
	do   func(g *group)
}

// A group is the lanes that have met, with their operands and a place for their results.
type group struct {
	*warp
	present mask
	in, out []row
	// undefinedIn is for a shuffle's value, and undefinedOut for its result.
	undefinedIn, undefinedOut undefined
	at                        *step
}

// A participant is a strand that waits in a collective.
type participant struct {
	strand
	op      *collective
	members mask
}

func (m *participant) joins(n *participant) bool {
	return m.members == n.members && m.op.name == n.op.name && (m.op.name != "" || m.op == n.op)
}

// collective adds a step that waits for the lanes in members, and then has results.
func (c *compiler) collective(kind stepKind, name string, results int, members reg, in []reg, do func(g *group)) []reg {
	op := &collective{name, do}
	return c.act(kind, results, append([]reg{members}, in...), func(w *warp, s *step) {
		masks, alone := &w.regs[s.in[0]], len(w.waiting) == 0
		for rest := w.lanes; rest != 0; {
			m := participant{w.strand, op, mask(masks[rest.first()])}
			if m.lanes = rest.where(masks, uint64(m.members)); m.lanes&^m.members != 0 {
				panic(w.fault((m.lanes &^ m.members).first(), ruleMask, "set the bit of every lane that makes the call",
					"is lane %d, which is not in its own mask %#08x", (m.lanes &^ m.members).first(), m.members))
			}
			w.waiting, rest = append(w.waiting, m), rest&^m.lanes
		}
		if m := &w.waiting[0]; alone && len(w.waiting) == 1 && m.lanes == m.members&w.live { // the usual case
			w.converge(w.waiting)
			w.waiting = w.waiting[:0]
			return
		}
		w.stop = true
		w.retryCollectives()
	})
}

// retryCollectives carries out each collective that all its live members have come to.
func (w *warp) retryCollectives() {
	for i := 0; i < len(w.waiting); i++ {
		first, present := w.waiting[i], mask(0)
		for _, m := range w.waiting {
			if m.joins(&first) {
				present |= m.lanes
			}
		}
		if present != first.members&w.live {
			continue
		}
		met := slices.DeleteFunc(slices.Clone(w.waiting), func(m participant) bool { return !m.joins(&first) })
		w.waiting, i = slices.DeleteFunc(w.waiting, func(m participant) bool { return m.joins(&first) }), -1
		w.converge(met)
		for _, m := range met {
			w.resume(m.strand)
		}
	}
}

func (w *warp) converge(met []participant) {
	first, g := &met[0], &w.group
	s := first.step()
	rows := w.rows(len(s.in) - 1 + len(s.out))
	*g = group{warp: w, in: rows[:len(s.in)-1], out: rows[len(s.in)-1:], at: s}
	for _, m := range met {
		g.present |= m.lanes
		for i, r := range m.step().in[1:] {
			m.lanes.copyRow(&g.in[i], &m.frame.registers[r])
		}
		if s.kind == shuffling {
			g.undefinedIn.add(m.frame.undefinedIn(m.step().in[1]), m.lanes)
		}
	}
	if missing := first.members &^ g.present; missing != 0 {
		w.checkMissing(first, missing)
	}
	first.op.do(g)
	for _, m := range met {
		for i, r := range m.step().out {
			m.lanes.copyRow(&m.frame.registers[r], &g.out[i])
		}
		if s.kind == shuffling {
			m.frame.setUndefined(m.step().out[0], m.lanes, g.undefinedOut)
		}
	}
}

const hintMask = "name only the lanes that reach the call, with a ballot before the branch"

// checkMissing allows members that have left by an early exit, or that the block does not have.
func (w *warp) checkMissing(m *participant, missing mask) {
	me := w.thread(m.lanes.first(), m.step())
	if m.op.name == "" {
		panic(w.launch.fault(me, ruleMask, "keep all 32 lanes running", "needs its whole warp, but lane %d has ended or does not exist", missing.first()))
	}
	if other, found := w.skipped(&m.strand, missing); found {
		f := w.launch.fault(me, ruleMask, hintMask, "waits for the lanes of the mask %#08x", m.members)
		panic(w.launch.with(f, ", but", other, "went past this call and ended"))
	}
}

// neverConverges describes the warp's first participant, when no thread can go on.
func (w *warp) neverConverges() *Fault {
	m := &w.waiting[0]
	f := w.launch.fault(w.thread(m.lanes.first(), m.step()), ruleMask, hintMask, "waits for the lanes of the mask %#08x", m.members)
	for _, n := range w.waiting {
		if absent := n.lanes & m.members; absent != 0 && !n.joins(m) {
			return w.launch.with(f, ", but", w.thread(absent.first(), n.step()), "waits with another mask or operation")
		}
	}
	for _, t := range w.cluster.waiting() {
		if t.block == w.block.id && t.index/warpSize == w.index && t.at != m.step().site.node {
			return w.launch.with(f, ", but", t, "waits")
		}
	}
	return f
}
