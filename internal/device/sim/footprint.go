package sim

import (
	"cmp"
	"fmt"
	"slices"
)

// A Footprint holds the accesses of a launch to global memory, for those that may run at the same time.
type Footprint struct {
	*launch
	pages map[location]*page // by their numbers
	order []location
}

// footprint is nil in the default stream, with which nothing is concurrent.
func (l *launch) footprint() *Footprint {
	if l.Stream == nil || l.Unchecked {
		return nil
	}
	l.params.data, l.idle = slices.Clone(l.params.data), nil
	f := &Footprint{launch: l, pages: map[location]*page{}}
	for _, at := range l.touched {
		if !at.freed {
			f.pages[at], f.order = at.pages[at.offset].Load(), append(f.order, at)
		}
	}
	slices.SortFunc(f.order, func(a, b location) int {
		return cmp.Or(cmp.Compare(a.region, b.region), cmp.Compare(a.offset, b.offset))
	})
	return f
}

// raceWith returns the first conflict with an earlier launch. Two atomics have none.
func (f *Footprint) raceWith(earlier *Footprint) *Fault {
	for _, at := range f.order {
		p, q := f.pages[at], earlier.pages[at]
		for offset := 0; q != nil && offset < p.size; offset += 1 << min(p.cellBits, q.cellBits) {
			for _, conflict := range conflicts {
				if mine := p.first(offset, conflict.class); mine.who != 0 {
					if theirs := q.first(offset, conflict.with...); theirs.who != 0 {
						return f.race(at.object, int(at.offset)*pageSize+offset, mine, earlier, theirs)
					}
				}
			}
		}
	}
	return nil
}

var conflicts = []struct {
	class class
	with  []class
}{
	{plainWrite, []class{plainWrite, plainRead, atomicWrite, atomicRead}}, {plainRead, []class{plainWrite, atomicWrite}},
	{atomicWrite, []class{plainWrite, plainRead}}, {atomicRead, []class{plainWrite}},
}

func (f *Footprint) race(o *object, offset int, mine stamp, earlier *Footprint, theirs stamp) *Fault {
	verb := func(l *launch, s stamp) string { return l.kernel.program.sites[s.who>>threadBits].verb() }
	fault := f.fault(f.kernel.threadOf(mine, f.blocks), ruleRace, "use one stream for both, or have this stream wait for an event of the other",
		"%ss byte %d of %s", verb(f.launch, mine), offset, f.nameOf(o))
	return earlier.with(fault, " in a data race with", earlier.kernel.threadOf(theirs, earlier.blocks),
		fmt.Sprintf("of kernel %s in another stream, which %ss it", earlier.kernel.name, verb(earlier.launch, theirs)))
}
