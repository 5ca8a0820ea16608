package sim

// A shuffle from a lane that takes no part gives an undefined value, and so does a load of what was
// never written. That is harmless as long as it is thrown away, and optimisers make such loads. So
// it is followed through the registers, and is a fault only where it decides a branch or reaches memory.

// undefined tells which lanes of a register mean nothing.
type undefined struct {
	lanes  mask
	origin *origin // of some of them
	moved  bool    // nothing has computed with it since it was loaded
}

// An origin is the step that made a value undefined in some lanes.
type origin struct {
	step    *step
	lanes   mask
	object  *object // of a load
	offsets []uint64
	group   int // of a wgmma, counted from 1
}

// isProduct reports whether u is only the outcome of a wgmma that has yet to be waited for.
func (u *undefined) isProduct() bool { return u.lanes != 0 && u.moved && u.origin.group > 0 }

// add takes in some lanes of another.
func (u *undefined) add(other undefined, among mask) {
	if other.lanes &= among; other.lanes != 0 {
		*u = undefined{u.lanes | other.lanes, other.origin, other.moved && (u.moved || u.lanes == 0)}
	}
}

// setUndefined replaces the given lanes of a register.
func (f *frame) setUndefined(r reg, among mask, u undefined) {
	if f.undefined == nil && u.lanes&among != 0 {
		f.undefined = make([]undefined, len(f.registers))
	}
	if f.undefined != nil {
		f.undefined[r].lanes &^= among
		f.undefined[r].add(u, among)
	}
}

func (f *frame) undefinedIn(r reg) undefined {
	if f.undefined == nil {
		return undefined{}
	}
	return f.undefined[r]
}

// takeUndefined goes with a copy of registers, all at once, from this frame or another.
func (f *frame) takeUndefined(to []reg, source *frame, from []reg, lanes mask) {
	if source.undefined == nil { // the call has cleared its results
		return
	}
	marks := make([]undefined, len(to))
	for i := range to {
		marks[i] = source.undefined[from[i]]
	}
	for i, r := range to {
		f.setUndefined(r, lanes, marks[i])
	}
}

// trackUndefined comes before a step, in a frame that has held an undefined value.
func (w *warp) trackUndefined(s *step) {
	marks, in, out := w.frame.undefined, s.in, s.out
	switch s.kind { // these hand the marks of their other operands on
	case branching:
		in, out = in[:1], nil
	case passing:
		in = nil
	case storing:
		in = in[:2]
	case shuffling:
		in = []reg{in[0], in[2], in[3]}
	default:
	}
	var result undefined
	for _, r := range in {
		if u := marks[r]; s.kind != accumulating || !u.isProduct() {
			result.add(u, w.lanes)
		}
	}
	switch result.moved = false; s.kind {
	case computing:
	case merging:
		result = w.merged(in)
	case selecting:
		second := w.lanes.where(&w.regs[in[0]], 0)
		result = undefined{}
		result.add(marks[in[1]], w.lanes&^second)
		result.add(marks[in[2]], second)
		result.add(undefined{lanes: marks[in[0]].lanes, origin: marks[in[0]].origin}, w.lanes)
	case anding, oring:
		for _, r := range in {
			result.lanes &^= w.lanes.where(&w.regs[r], truth(s.kind == oring)) &^ marks[r].lanes
		}
	default:
		w.useUndefined(result, w.lanes)
		result = undefined{}
	}
	for _, r := range out {
		w.frame.setUndefined(r, w.lanes, result)
	}
}

// merged returns what is undefined of a value that is put together from others: only what is so in all that are not constant.
func (w *warp) merged(in []reg) (result undefined) {
	all := w.lanes
	for _, r := range in {
		if !w.frame.fn.isConstant[r] {
			all &= w.frame.undefined[r].lanes
			result.add(w.frame.undefined[r], w.lanes)
		}
	}
	result.lanes &= all
	return result
}

// useUndefined is a fault if u is undefined in any of the lanes.
func (w *warp) useUndefined(u undefined, lanes mask) {
	if lanes &= u.lanes; lanes == 0 {
		return
	}
	from, lane := u.origin, u.origin.lanes.first()
	if both := lanes & from.lanes; both != 0 {
		lane = both.first()
	}
	if from.object != nil {
		w.readUnwritten(w.thread(lane, from.step), location{from.object, from.offsets[lane]})
		return
	}
	if from.group > 0 {
		f := w.fault(lanes.first(), ruleRace, "commit the group, and wait for it first", "uses an accumulator that was read before its wait")
		panic(w.launch.with(f, ";", w.thread(lane, from.step), "started the product"))
	}
	f := w.fault(lanes.first(), ruleMask, "read only lanes that are in the mask and still run, or discard the value", "uses an undefined value")
	panic(w.launch.with(f, ", since", w.thread(lane, from.step), "shuffled from a lane that took no part"))
}
