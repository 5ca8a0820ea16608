package cuda

import (
	"time"

	"github.com/gonvvm/gonvvm/internal/device/cudriver"
	"github.com/gonvvm/gonvvm/internal/device/driver"
)

// stream implements [driver.Stream].
type stream struct {
	gpu    *gpu
	handle cudriver.Stream
}

func (g *gpu) NewStream() (driver.Stream, error) {
	handle, err := g.ctx.NewStream()
	if err != nil {
		return nil, g.explain("make a stream", err)
	}
	return &stream{g, handle}, nil
}

// streamHandle gives the default stream for nil.
func streamHandle(s driver.Stream) cudriver.Stream {
	if s, ok := s.(*stream); ok {
		return s.handle
	}
	return 0
}

func (s *stream) Wait(e driver.Event) error {
	return s.gpu.explain("queue a wait for an event", s.gpu.ctx.WaitEvent(s.handle, e.(*event).handle))
}

func (s *stream) Synchronize() error {
	return s.gpu.explain("wait for a stream", s.gpu.ctx.SynchronizeStream(s.handle))
}

func (s *stream) Close() error {
	return s.gpu.explain("close a stream", s.gpu.ctx.DestroyStream(s.handle))
}

// event implements [driver.Event].
type event struct {
	gpu    *gpu
	handle cudriver.Event
}

func (g *gpu) NewEvent() (driver.Event, error) {
	handle, err := g.ctx.NewEvent()
	if err != nil {
		return nil, g.explain("make an event", err)
	}
	return &event{g, handle}, nil
}

func (e *event) Record(s driver.Stream) error {
	return e.gpu.explain("record an event", e.gpu.ctx.Record(e.handle, streamHandle(s)))
}

func (e *event) Synchronize() error {
	return e.gpu.explain("wait for an event", e.gpu.ctx.SynchronizeEvent(e.handle))
}

func (e *event) Since(start driver.Event) (time.Duration, error) {
	for _, each := range []driver.Event{start, e} {
		if err := each.Synchronize(); err != nil {
			return 0, err
		}
	}
	elapsed, err := e.gpu.ctx.Elapsed(start.(*event).handle, e.handle)
	return elapsed, e.gpu.explain("time two events", err)
}

func (e *event) Close() error {
	return e.gpu.explain("close an event", e.gpu.ctx.DestroyEvent(e.handle))
}
