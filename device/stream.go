package device

import (
	"cmp"
	"context"
	"sync/atomic"

	"github.com/gonvvm/gonvvm/internal/device/driver"
)

// Stream is a queue of work that runs in order, and may overlap with that of other
// streams. Where a stream is asked for, nil is the default stream, which overlaps
// with none: its work starts after all earlier work on the device and ends
// before later work starts.
type Stream struct {
	res       resource
	impl      driver.Stream
	recording *recording // in place of impl, while a graph is recorded
	workspace atomic.Pointer[Buffer[byte]]
}

// NewStream returns an empty stream.
func (d *Device) NewStream() (*Stream, error) {
	return d.newStream(func() (driver.Stream, error) { return d.impl.NewStream() })
}

// BorrowStream returns the stream of another library, given its CUstream or cudaStream_t. That must
// outlive the result, whose Close leaves it open.
func (d *Device) BorrowStream(handle uintptr) (*Stream, error) {
	return d.newStream(func() (driver.Stream, error) {
		const lastSpecial = 2 // CU_STREAM_PER_THREAD
		if handle <= lastSpecial {
			return nil, driver.Errorf(ErrArgument, "the handle %d is that of a default stream; use a nil *Stream", handle)
		}
		return d.impl.BorrowStream(handle)
	})
}

func (d *Device) newStream(open func() (driver.Stream, error)) (s *Stream, err error) {
	err = d.with(func() error {
		impl, err := open()
		if err != nil {
			return err
		}
		s = &Stream{impl: impl}
		d.adopt(&s.res, streamResource, impl.Close)
		return nil
	})
	return s, err
}

// Handle returns the CUstream, for libraries such as cuBLAS. It is valid until Close.
func (s *Stream) Handle() uintptr {
	if s == nil || s.impl == nil {
		return 0
	}
	return s.impl.Handle()
}

// parts returns nil twice for the default stream.
func (s *Stream) parts() (*resource, driver.Stream) {
	if s == nil {
		return nil, nil
	}
	return &s.res, s.impl
}

// records reports whether s is the stream of a recording.
func (s *Stream) records() bool { return s != nil && s.recording != nil }

// checkRuns refuses the stream of a recording.
func (s *Stream) checkRuns() error {
	if s.records() {
		return driver.Errorf(ErrArgument, "a graph holds only launches, copies and fills; make this call outside its recording")
	}
	return nil
}

// checkOwn refuses the default stream too.
func (s *Stream) checkOwn() error {
	if s == nil {
		return driver.Errorf(ErrArgument, "the stream is nil, and this call does not take the default stream; use one from NewStream")
	}
	return s.checkRuns()
}

// Wait holds later work in s back until e, as last recorded, has happened. The
// host does not wait.
func (s *Stream) Wait(e *Event) error {
	if err := cmp.Or(s.checkOwn(), e.checkRecorded()); err != nil {
		return err
	}
	return s.res.dev.with(func() error { return s.impl.Wait(e.impl) }, &s.res, &e.res)
}

// Synchronize waits for the work in s.
func (s *Stream) Synchronize() error { return s.SynchronizeContext(driver.Spin) }

// SynchronizeContext is to Synchronize as [Device.SynchronizeContext] is.
func (s *Stream) SynchronizeContext(ctx context.Context) error {
	if err := s.checkOwn(); err != nil {
		return err
	}
	return s.res.dev.await(ctx, func() error { return s.impl.Synchronize(ctx) }, &s.res)
}

// Close frees the stream. Work that it holds still runs.
func (s *Stream) Close() error {
	if s == nil || s.recording != nil {
		return nil
	}
	return cmp.Or(s.workspace.Load().FreeAsync(s), s.res.close())
}
