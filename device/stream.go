package device

import (
	"cmp"
	"sync/atomic"
	"time"

	"github.com/gonvvm/gonvvm/internal/device/driver"
)

// Stream is a queue of work that runs in order, and may overlap with that of other
// streams. Where a stream is asked for, nil is the default stream, which overlaps
// with none: its work, which includes every copy, starts after all earlier work on
// the device and ends before later work starts.
type Stream struct {
	res  resource
	impl driver.Stream
}

// NewStream returns an empty stream.
func (d *Device) NewStream() (s *Stream, err error) {
	err = d.with(func() error {
		impl, err := d.impl.NewStream()
		if err != nil {
			return err
		}
		s = &Stream{impl: impl}
		d.adopt(&s.res, streamResource, impl.Close)
		return nil
	})
	return s, err
}

// parts returns nil twice for the default stream.
func (s *Stream) parts() (*resource, driver.Stream) {
	if s == nil {
		return nil, nil
	}
	return &s.res, s.impl
}

// Wait holds later work in s back until e, as last recorded, has happened. The
// host does not wait.
func (s *Stream) Wait(e *Event) error {
	if s == nil {
		return errNotMade()
	}
	if err := e.checkRecorded(); err != nil {
		return err
	}
	return s.res.dev.with(func() error { return s.impl.Wait(e.impl) }, &s.res, &e.res)
}

// Synchronize waits for the work in s.
func (s *Stream) Synchronize() error {
	if s == nil {
		return errNotMade()
	}
	return s.res.dev.with(func() error { return s.impl.Synchronize() }, &s.res)
}

// Close frees the stream. Work that it holds still runs.
func (s *Stream) Close() error {
	if s == nil {
		return nil
	}
	return s.res.close()
}

// Event marks a point in a stream, to wait for or to measure time by.
type Event struct {
	res      resource
	impl     driver.Event
	recorded atomic.Bool
}

// NewEvent returns an event that is yet to be recorded.
func (d *Device) NewEvent() (e *Event, err error) {
	err = d.with(func() error {
		impl, err := d.impl.NewEvent()
		if err != nil {
			return err
		}
		e = &Event{impl: impl}
		d.adopt(&e.res, eventResource, impl.Close)
		return nil
	})
	return e, err
}

// Record makes e happen when the work now in s, which may be nil, is done. An
// event can be recorded again.
func (e *Event) Record(s *Stream) error {
	if e == nil {
		return errNotMade()
	}
	stream, impl := s.parts()
	return e.res.dev.with(func() error {
		if err := e.impl.Record(impl); err != nil {
			return err
		}
		e.recorded.Store(true)
		return nil
	}, &e.res, stream)
}

// Synchronize waits until e has happened.
func (e *Event) Synchronize() error {
	if err := e.checkRecorded(); err != nil {
		return err
	}
	return e.res.dev.with(func() error { return e.impl.Synchronize() }, &e.res)
}

// Since waits for both events and returns the time from start to e, by the
// device's clock.
func (e *Event) Since(start *Event) (elapsed time.Duration, err error) {
	if err := cmp.Or(start.checkRecorded(), e.checkRecorded()); err != nil {
		return 0, err
	}
	err = e.res.dev.with(func() (err error) {
		elapsed, err = e.impl.Since(start.impl)
		return err
	}, &e.res, &start.res)
	return elapsed, err
}

// Close frees the event.
func (e *Event) Close() error {
	if e == nil {
		return nil
	}
	return e.res.close()
}

// checkRecorded refuses what CUDA would treat as an event that has already happened.
func (e *Event) checkRecorded() error {
	if e == nil {
		return errNotMade()
	}
	if !e.recorded.Load() {
		return driver.Errorf(ErrArgument, "the event has not been recorded; call Record first")
	}
	return nil
}
