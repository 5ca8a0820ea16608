package sim

import (
	"cmp"
	"context"
	"sync/atomic"
	"time"

	"github.com/gonvvm/gonvvm/internal/device/blame"
	"github.com/gonvvm/gonvvm/internal/device/driver"
)

// All work runs in the order in which it was queued. So streams and events decide only how far a wait goes,
// which faults it returns, and which accesses race.

// reach waits for the work up to a number, which is all that comes before w.
func (s *simulator) reach(ctx context.Context, w blame.Waiter, number uint64) error {
	err := s.queue.wait(ctx, number)
	if err == nil {
		s.finish(w)
	}
	return err
}

func (s *simulator) Synchronize(ctx context.Context) error {
	return s.log.Wait(nil, func() error { return s.reach(ctx, nil, s.queue.last()) })
}

func (s *simulator) Flush() error {
	return s.log.Peek(func() error { return s.reach(driver.Spin, nil, s.queue.last()) })
}

// note is told of each piece of work.
func (s *simulator) note(in driver.Stream, number uint64) {
	own, _ := in.(*stream)
	for own = cmp.Or(own, &s.defaultStream); ; {
		if last := own.last.Load(); last >= number || own.last.CompareAndSwap(last, number) {
			return
		}
	}
}

type stream struct {
	device *simulator
	handle uintptr
	last   atomic.Uint64 // the number of its latest work
	owners atomic.Int32
}

func (s *simulator) NewStream() (driver.Stream, error) {
	const spacing = 16
	s.mu.Lock()
	defer s.mu.Unlock()
	s.handles += spacing
	in := &stream{device: s, handle: s.handles}
	s.streams[in.handle] = in
	in.owners.Add(1)
	return in, nil
}

func (s *simulator) BorrowStream(handle uintptr) (driver.Stream, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	in := s.streams[handle]
	if in == nil {
		return nil, driver.Errorf(driver.ErrArgument, "%#x is no stream of this simulator", handle)
	}
	in.owners.Add(1)
	return in, nil
}

func (s *stream) Handle() uintptr { return s.handle }

func (s *stream) Wait(e driver.Event) error {
	return s.device.log.Follow(s, e, func() error {
		s.device.follow(s, e)
		s.device.note(s, s.device.queue.last())
		return nil
	})
}

func (s *stream) Follow(other driver.Stream) error {
	s.device.follow(s, other)
	s.device.note(s, s.device.queue.last())
	return nil
}

func (s *stream) Synchronize(ctx context.Context) error {
	d := s.device
	return d.log.Wait(s, func() error { return d.reach(ctx, s, max(s.last.Load(), d.defaultStream.last.Load())) })
}

func (s *stream) Close() error {
	if s.owners.Add(-1) == 0 {
		s.device.queue.add(piece{run: s.device.log.Forget(s)})
		s.device.mu.Lock()
		defer s.device.mu.Unlock()
		delete(s.device.streams, s.handle)
	}
	return nil
}

type event struct {
	device *simulator
	mark   atomic.Pointer[mark]
}

// A mark is where an event was recorded. It has the host's time, once its turn has come.
type mark struct {
	number uint64
	at     time.Time
}

func (s *simulator) NewEvent() (driver.Event, error) { return &event{device: s}, nil }

func (e *event) Record(in driver.Stream) error {
	s := e.device
	s.queue.makeRoom()
	return s.log.Record(e, in, func() error {
		s.follow(e, in)
		m := new(mark)
		m.number = s.queue.add(piece{run: func() { m.at = time.Now() }})
		s.note(in, m.number)
		e.mark.Store(m)
		return nil
	})
}

func (e *event) Synchronize(ctx context.Context) error {
	return e.device.log.Wait(e, func() error { return e.device.reach(ctx, e, e.mark.Load().number) })
}

func (e *event) Done() (bool, error) {
	if !e.device.queue.ask(e.mark.Load().number) {
		return false, nil
	}
	return true, e.Synchronize(driver.Spin)
}

func (e *event) Since(start driver.Event) (time.Duration, error) {
	from, to := start.(*event).mark.Load(), e.mark.Load()
	err := cmp.Or(e.Synchronize(driver.Spin), start.Synchronize(driver.Spin))
	return to.at.Sub(from.at), err
}

func (e *event) Close() error {
	e.device.log.Forget(e)
	return nil
}
