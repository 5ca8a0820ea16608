package sim

// A shuffle from a lane that takes no part gives an undefined value. That is harmless as long
// as it is thrown away, so it is followed through the frame's registers, and is a fault only
// where it decides a branch or reaches memory.

// setUndefined marks the lanes bad of a register, among the given ones.
func (f *frame) setUndefined(r reg, among, bad mask) {
	if f.undefined == nil && bad != 0 {
		f.undefined = make([]mask, len(f.registers))
	}
	if f.undefined != nil {
		f.undefined[r] = f.undefined[r]&^among | bad&among
	}
}

func (f *frame) undefinedIn(r reg) mask {
	if f.undefined == nil {
		return 0
	}
	return f.undefined[r]
}

// trackUndefined comes before a step, in a frame that has held an undefined value.
func (w *warp) trackUndefined(s *step) {
	undefined, in, out := w.frame.undefined, s.in, s.out
	switch s.kind {
	case branching: // its edges carry the marks over
		in, out = in[:min(len(in), 1)], nil
	case passing:
		in = nil
	case shuffling: // it marks its result itself
		in, out = []reg{in[0], in[2], in[3]}, nil
	default:
	}
	var bad mask
	for _, r := range in {
		bad |= undefined[r] & w.lanes
	}
	switch s.kind {
	case computing:
	case selecting:
		second := w.lanes.where(&w.regs[in[0]], 0)
		bad &= undefined[in[0]] | undefined[in[1]]&^second | undefined[in[2]]&second
	case anding, oring:
		for _, r := range in {
			bad &^= w.lanes.where(&w.regs[r], truth(s.kind == oring)) &^ undefined[r]
		}
	default:
		if bad != 0 {
			f := w.fault(bad.first(), ruleMask, "read only lanes that are in the mask and still run, or discard the value", "uses an undefined value")
			panic(w.launch.with(f, ", since", w.misread, "shuffled from a lane that took no part"))
		}
	}
	for _, r := range out {
		w.frame.setUndefined(r, w.lanes, bad)
	}
}
