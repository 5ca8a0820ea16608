package sim

import (
	"slices"

	"github.com/gonvvm/gonvvm/internal/device/blame"
	"github.com/gonvvm/gonvvm/internal/device/driver"
	"github.com/gonvvm/gonvvm/internal/device/sim"
)

// work is a launch or a transfer in a stream that could still be running on a GPU. It has its footprint once it has run.
type work struct {
	*sim.Footprint
	before map[blame.Waiter]bool // the streams and events that come after it
}

// mostUnfinished bounds the memory that the search for races between streams takes.
const mostUnfinished = 16

// begin adds work to a stream, and returns what that does not come after.
func (s *simulator) begin(in driver.Stream) (w *work, concurrent []*work) {
	s.mu.Lock()
	defer s.mu.Unlock()
	w = &work{before: map[blame.Waiter]bool{in: true}}
	if in == nil || s.Unchecked {
		s.unfinished = nil
		return w, nil
	}
	for _, other := range s.unfinished {
		if !other.before[in] {
			concurrent = append(concurrent, other)
		}
	}
	s.unfinished = append(s.unfinished, w)
	s.unfinished = slices.Delete(s.unfinished, 0, max(len(s.unfinished)-mostUnfinished, 0))
	return w, concurrent
}

// follow makes one waiter come after all that another does. An event forgets what it came after before.
func (s *simulator) follow(later, earlier blame.Waiter) {
	if earlier == nil { // all later work comes after the default stream too
		s.finish(nil)
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	_, isEvent := later.(*event)
	for _, w := range s.unfinished {
		w.before[later] = w.before[earlier] || w.before[later] && !isEvent
	}
}

// finish drops the work that comes before a waiter. All comes before the default stream.
func (s *simulator) finish(before blame.Waiter) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.unfinished = slices.DeleteFunc(s.unfinished, func(w *work) bool { return before == nil || w.before[before] })
}
