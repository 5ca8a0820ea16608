package sim

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/gonvvm/gonvvm/internal/device/driver"
)

// Work is done when it is queued, so all that streams and events decide is which waits return
// a fault: those that would have waited for its launch.

// A waiter is a stream or an event. Nil is the default stream, which waits for all work.
type waiter any

// An incident is a fault that some wait has yet to return.
type incident struct {
	fault  *Fault
	stream waiter          // of the launch
	due    map[waiter]bool // those whose next wait returns it
	// reported is set by any wait that returns it, and settled by one that is meant for its stream.
	reported, settled bool
}

func (i *incident) isDue(w waiter) bool { return i.due[w] || w == nil && !i.reported }

// enqueue is called, with s.mu held, for each piece of work in a stream. That work comes after the
// default stream's, and leaves the settled faults behind.
func (s *simulator) enqueue(in waiter) {
	for _, i := range s.incidents {
		if i.settled {
			delete(i.due, in)
		} else if i.stream == nil && !i.reported {
			i.due[in] = true
		}
	}
}

// launched notes a launch, and its fault unless that is nil.
func (s *simulator) launched(in waiter, fault *Fault) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.enqueue(in); fault != nil {
		s.incidents = append(s.incidents, &incident{fault: fault, stream: in, due: map[waiter]bool{in: true}})
	}
}

// wait returns the first fault of each stream that is due to w. meant tells the streams that the
// caller asked about, where others only come before them.
func (s *simulator) wait(w waiter, meant func(stream waiter) bool) error {
	s.finish(w)
	s.mu.Lock()
	defer s.mu.Unlock()
	var faults []error
	var streams []waiter
	for _, i := range s.incidents {
		if !i.isDue(w) {
			continue
		}
		if !slices.Contains(streams, i.stream) {
			faults, streams = append(faults, i.fault), append(streams, i.stream)
		}
		delete(i.due, w)
		if i.reported = true; meant(i.stream) {
			i.settled = true
			delete(i.due, nil)
		}
	}
	s.incidents = slices.DeleteFunc(s.incidents, func(i *incident) bool { return i.reported && len(i.due) == 0 })
	return errors.Join(faults...)
}

func (s *simulator) waitFor(stream waiter) error {
	return s.wait(stream, func(other waiter) bool { return other == stream })
}

func (s *simulator) Synchronize() error { return s.wait(nil, func(waiter) bool { return true }) }

// forget is for a waiter that is closed. The device's waits still return what none has reported.
func (s *simulator) forget(w waiter) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, i := range s.incidents {
		delete(i.due, w)
	}
	return nil
}

type stream struct{ device *simulator }

func (s *simulator) NewStream() (driver.Stream, error) { return &stream{s}, nil }

func (s *stream) Wait(e driver.Event) error {
	s.device.follow(s, e)
	s.device.mu.Lock()
	defer s.device.mu.Unlock()
	s.device.enqueue(s)
	for _, i := range s.device.incidents {
		if i.due[e] {
			i.due[s] = true
		}
	}
	return nil
}

func (s *stream) Synchronize() error { return s.device.waitFor(s) }
func (s *stream) Close() error       { return s.device.forget(s) }

// event holds the host's time.
type event struct {
	device *simulator
	stream waiter
	at     time.Time
}

func (s *simulator) NewEvent() (driver.Event, error) { return &event{device: s}, nil }

func (e *event) Record(in driver.Stream) error {
	if e.device.follow(e, in); in == nil {
		e.device.finish(nil)
	}
	e.device.mu.Lock()
	defer e.device.mu.Unlock()
	e.device.enqueue(in)
	for _, i := range e.device.incidents {
		if delete(i.due, e); i.isDue(in) {
			i.due[e] = true
		}
	}
	e.stream, e.at = in, time.Now()
	return nil
}

func (e *event) Synchronize() error {
	return e.device.wait(e, func(stream waiter) bool { return stream == e.stream })
}

func (e *event) Since(start driver.Event) (time.Duration, error) {
	err := cmp.Or(e.Synchronize(), start.Synchronize())
	e.device.mu.Lock()
	defer e.device.mu.Unlock()
	return e.at.Sub(start.(*event).at), err
}

func (e *event) Close() error { return e.device.forget(e) }
