package sim

import (
	"cmp"
	"fmt"
	"strings"
	"sync/atomic"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// An access is what a step does to memory, for each lane.
type access struct {
	*site
	size, align uint64
	space       addrspace.Space // of the pointer's type
	counts      *Counts         // of its line, for a profile
	stored      []part          // of a store that may repeat another thread's
}

// window returns the object whose window holds address, and where that object starts.
func (w *warp) window(address uint64) (o *object, start uint64) {
	switch region := regionOf(address); region {
	case sharedRegion:
		b := w.block
		if rank := int(address >> rankShift & 0xff); rank > len(w.cluster.blocks) {
			return nil, 0
		} else if rank > 0 {
			b = w.cluster.blocks[rank-1]
		}
		if o = b.sharedVariable(int(uint32(address) >> sharedBits)); o != nil {
			return o, middle(address, sharedBits) + o.start
		}
	case localRegion:
		if i := int(address & ones(regionBits) >> localBits); i < len(w.locals) {
			return w.locals[i], middle(address, localBits)
		}
	case paramRegion:
		return &w.launch.params, middle(address, regionBits)
	default:
		if objects := w.launch.objects; region < uint64(len(objects)) {
			return objects[region], middle(address, regionBits)
		}
	}
	return nil, 0
}

// locate returns the object that the first of the lanes reaches, with all those that reach it
// too, and sets their offsets. It is a fault if that first lane may not make the access.
func (w *warp) locate(a *access, addresses *row, lanes mask) (o *object, found mask) {
	lane := lanes.first()
	o, start := w.window(addresses[lane])
	if o == nil || !a.mayUse(o) {
		panic(w.badAccess(a, lane, addresses[lane]))
	}
	last, low, offsets := uint64(o.size)-a.size, a.align-1, &w.offsets
	if lanes == allLanes {
		var anyBits, beyond uint64 // the top bit of one is set if an offset is out of range
		for i, address := range addresses {
			offset := address - start
			offsets[i], anyBits, beyond = offset, anyBits|offset, beyond|(last-offset)
		}
		if anyBits&low == 0 && int64(anyBits|beyond) >= 0 {
			found = allLanes
		}
	}
	if found == 0 {
		for i := range lanes.lanes() {
			if offsets[i] = addresses[i] - start; offsets[i] <= last && offsets[i]&low == 0 {
				found |= 1 << i
			}
		}
	}
	if o.whole != nil {
		for i := range found.lanes() {
			found &^= mask(truth(offsets[i] < o.from)) << i
		}
		o = o.whole
	}
	if !found.has(lane) {
		panic(w.badAccess(a, lane, addresses[lane]))
	}
	if o.space == addrspace.Local {
		for i := range found.lanes() {
			offsets[i] += uint64(i * o.size)
		}
	} else if regionOf(start) == sharedRegion && start>>rankShift&0xff != 0 {
		w.checkNeighbour(lane, int(start>>rankShift&0xff)-1)
	}
	return o, found
}

// locateLane is locate for one lane. What goes lane by lane takes as long as many steps, and counts so.
func (w *warp) locateLane(a *access, lane int, address uint64) (o *object, offset uint64) {
	const bytesPerStep = 32
	w.addresses[lane] = address
	o, _ = w.locate(a, &w.addresses, 1<<lane)
	w.spend(1 + int(a.size/bytesPerStep))
	return o, w.offsets[lane]
}

// locateOne is locateLane, and checks the access against those before it.
func (w *warp) locateOne(a *access, lane int, address uint64) (o *object, offset uint64) {
	if o, offset = w.locateLane(a, lane, address); o.pages != nil {
		w.record(a, o, 1<<lane)
	}
	return o, offset
}

func (w *warp) checkNeighbour(lane, rank int) {
	if b := w.cluster.blocks[rank]; b.liveWarps == 0 {
		panic(w.fault(lane, ruleFreed, "end every block of the cluster with a cluster barrier",
			"uses the shared memory of the cluster's block %d, which has ended", rank))
	}
}

func (w *warp) badAccess(a *access, lane int, address uint64) *Fault {
	o, start := w.window(address)
	what := fmt.Sprintf("%ss %s", a.verb(), byteCount(a.size))
	if o == nil && address < 1<<regionBits {
		return w.fault(lane, ruleBounds, "pass a buffer that is not empty, or test the pointer", "%s through a null pointer, at offset %d", what, address)
	}
	if o == nil && regionOf(address) <= localRegion {
		space := map[uint64]addrspace.Space{sharedRegion: addrspace.Shared, localRegion: addrspace.Local}[regionOf(address)]
		return w.fault(lane, ruleBounds, "guard the index: it may be negative, or never set", "%s far outside any %v variable", what, space)
	}
	if o == nil {
		return w.fault(lane, ruleBounds, "check how the pointer was computed", "%s at %#x, where there is no memory", what, address)
	}
	offset, size, name := int64(address-start-o.from), uint64(o.size)-o.from, w.launch.nameOf(o)
	switch {
	case o.freed && o.space == addrspace.Local:
		return w.fault(lane, ruleFreed, "do not keep a pointer to a function's own variable", "%s of %s, whose function has returned", what, name)
	case o.freed:
		return w.fault(lane, ruleFreed, "free memory only after its last use", "%s of %s, which has been freed", what, name)
	case !a.reaches(o):
		return w.fault(lane, ruleSpace, "keep the pointer generic", "%s of %s through a pointer to %v memory", what, name, a.space)
	case o.readOnly && a.writes():
		return w.fault(lane, ruleSpace, "copy the data to global or local memory", "%s of %s, which cannot be written", what, name)
	case offset < 0 || uint64(offset)+a.size > size:
		return w.fault(lane, ruleBounds, "guard the index, or make the memory larger", "%s at offset %d of %s, which has %s", what, offset, name, byteCount(size))
	}
	return w.fault(lane, ruleAlignment, "align the address, or state a smaller alignment",
		"%s at offset %d of %s, which is not a multiple of %d", what, address-start, w.launch.nameOf(cmp.Or(o.whole, o)), a.align)
}

func byteCount(n uint64) string {
	if n == 1 {
		return "1 byte"
	}
	return fmt.Sprint(n, " bytes")
}

// nameOf names a buffer after the parameter that leads to it.
func (l *launch) nameOf(o *object) string {
	switch {
	case o.whole != nil:
		return "a view of " + cmp.Or(o.whole.name, l.argumentFor(o))
	case o.name != "":
		return o.name
	}
	return l.argumentFor(o)
}

func (l *launch) argumentFor(o *object) string {
	for i, slot := range l.kernel.slots {
		if !ll.IsPointer(slot.Type) && (!l.kernel.program.isPTX || slot.Size != 8) {
			continue
		}
		address := l.params.load(uint64(slot.Offset), 8)
		if o.whole == nil {
			address = l.unsliced(address)
		}
		if region := regionOf(address); region < uint64(len(l.objects)) && l.objects[region] == o {
			if name := l.kernel.source.Params[i].LocalName; !isNumber(name) {
				return "buffer " + name
			}
			return fmt.Sprint("the buffer of argument ", i+1)
		}
	}
	return "a buffer"
}

// isNumber reports whether a value's name is a mere number, or nothing.
func isNumber(name string) bool { return strings.Trim(name, "0123456789") == "" }

// sharedVariable returns the block's own copy of a variable, or nil if there is none.
func (b *block) sharedVariable(i int) *object {
	if i >= len(b.shared) {
		return nil
	}
	if b.shared[i] == nil {
		l := b.cluster.launch
		v := l.kernel.program.shared[i]
		o := &object{name: v.name, space: addrspace.Shared, size: v.size, start: uint64(v.offset)}
		if i == dynamicShared {
			o.size = l.Shared
		}
		if o.data = make([]byte, o.size); !l.Unchecked {
			o.state, o.pages = make([]byteState, o.size), make([]atomic.Pointer[page], (o.size+pageSize-1)/pageSize)
		}
		if v.name == reservedName {
			o.state = nil
		}
		b.shared[i], b.sharedInUse = o, append(b.sharedInUse, o)
	}
	return b.shared[i]
}

// reset makes shared or local memory as new. Its zeros keep unchecked runs deterministic.
func (o *object) reset() {
	clear(o.data)
	clear(o.state)
	for i := range o.pages {
		if p := o.pages[i].Load(); p != nil {
			p.forget()
		}
	}
}

// reaches reports whether the type of the access's pointer suits o.
func (a *access) reaches(o *object) bool {
	return a.space == o.space || a.space == addrspace.Generic || a.space == addrspace.ClusterShared && o.space == addrspace.Shared
}

// mayUse reports whether the access is right for some offset in o.
func (a *access) mayUse(o *object) bool {
	return !o.freed && (!o.readOnly || !a.writes()) && a.size <= uint64(o.size) && a.reaches(o)
}
