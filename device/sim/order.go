package sim

import (
	"slices"

	"github.com/gonvvm/gonvvm/internal/device/sim"
)

// work is a launch in a stream that could still be running on a GPU.
type work struct {
	*sim.Footprint
	before map[waiter]bool // the streams and events that come after it
}

// mostUnfinished bounds the memory that the search for races between streams takes.
const mostUnfinished = 16

// concurrentWith returns the launches that one in a stream does not come after. s.order is held.
func (s *simulator) concurrentWith(in *stream) (list []*sim.Footprint) {
	if in == nil || s.Unchecked {
		s.unfinished = nil
	}
	for _, w := range s.unfinished {
		if !w.before[in] {
			list = append(list, w.Footprint)
		}
	}
	return list
}

// leave adds the footprint of a launch, unless that is nil. s.order is held.
func (s *simulator) leave(in *stream, f *sim.Footprint) {
	if f != nil {
		s.unfinished = append(s.unfinished, &work{f, map[waiter]bool{in: true}})
		s.unfinished = slices.Delete(s.unfinished, 0, max(len(s.unfinished)-mostUnfinished, 0))
	}
}

// follow makes one waiter come after all that another does. An event forgets what it came after before.
func (s *simulator) follow(later, earlier waiter) {
	s.order.Lock()
	defer s.order.Unlock()
	_, isEvent := later.(*event)
	for _, w := range s.unfinished {
		w.before[later] = w.before[earlier] || w.before[later] && !isEvent
	}
}

// finish drops the launches that come before a waiter. All come before the default stream.
func (s *simulator) finish(before waiter) {
	s.order.Lock()
	defer s.order.Unlock()
	s.unfinished = slices.DeleteFunc(s.unfinished, func(w *work) bool { return before == nil || w.before[before] })
}
