package cuda

import (
	"cmp"
	"context"
	"sync"
	"time"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/internal/device/cudriver"
	"github.com/gonvvm/gonvvm/internal/device/driver"
)

// stream implements [driver.Stream].
type stream struct {
	gpu    *gpu
	handle cudriver.Stream
	// A loose stream is borrowed, and is not ordered against the default one.
	borrowed, loose bool
	sleepers        sleepers
}

func (g *gpu) NewStream() (driver.Stream, error) {
	handle, err := g.ctx.NewStream(0)
	if err != nil {
		return nil, g.explain("make a stream", err)
	}
	return &stream{gpu: g, handle: handle}, nil
}

func (g *gpu) BorrowStream(handle uintptr) (driver.Stream, error) {
	flags, own, err := g.ctx.DescribeStream(cudriver.Stream(handle))
	if err != nil || !own {
		return nil, driver.Errorf(device.ErrArgument, "%#x is no stream of this GPU's primary context", handle)
	}
	s := &stream{gpu: g, handle: cudriver.Stream(handle), borrowed: true, loose: flags&cudriver.NonBlocking != 0}
	if s.loose {
		g.loose.Add(1)
		err = g.drain(driver.Spin)
	}
	return s, err
}

// ordered has queue add work to s. It keeps the promise of the default stream even where the driver does not.
func (g *gpu) ordered(s driver.Stream, queue func() error) error {
	if s != nil || g.loose.Load() == 0 {
		return queue()
	}
	return cmp.Or(g.ctx.Synchronize(), queue(), g.ctx.Synchronize())
}

// streamHandle gives the default stream for nil.
func streamHandle(s driver.Stream) cudriver.Stream {
	if s, ok := s.(*stream); ok {
		return s.handle
	}
	return 0
}

func (s *stream) Handle() uintptr { return uintptr(s.handle) }

func (s *stream) Wait(e driver.Event) error {
	return s.gpu.log.Follow(s, e, func() error {
		return s.gpu.explain("queue a wait for an event", s.gpu.ctx.WaitEvent(s.handle, e.(*event).handle))
	})
}

func (s *stream) Follow(other driver.Stream) error {
	g := s.gpu
	mark, err := g.ctx.NewEvent(cudriver.NoTiming)
	if err == nil { // a queued wait outlasts its event
		err = cmp.Or(g.ordered(other, func() error { return g.ctx.Record(mark, streamHandle(other)) }), g.ctx.WaitEvent(s.handle, mark), g.ctx.DestroyEvent(mark))
	}
	return g.explain("order two streams", err)
}

func (s *stream) Synchronize(ctx context.Context) error {
	return s.gpu.log.Wait(s, func() error {
		if ctx != driver.Spin {
			return s.gpu.await(ctx, s)
		}
		return s.gpu.explain("wait for a stream", s.gpu.ctx.SynchronizeStream(s.handle))
	})
}

func (s *stream) Close() (err error) {
	ended := s.gpu.log.Forget(s)
	switch err = s.gpu.returnSpare(s.handle); {
	case s.loose:
		defer s.gpu.loose.Add(-1)
		err = cmp.Or(err, s.gpu.ctx.SynchronizeStream(s.handle))
	case !s.borrowed: // the driver does not promise that the default stream waits for one that is destroyed
		s.gpu.asleep.Go(func() {
			if cmp.Or(s.gpu.await(context.Background(), s), s.gpu.ctx.DestroyStream(s.handle)) == nil { // only a fault fails them
				ended()
			}
		})
	}
	return s.gpu.explain("close a stream", err)
}

func (g *gpu) Synchronize(ctx context.Context) error {
	return g.log.Wait(nil, func() error { return g.drain(ctx) })
}

func (g *gpu) Flush() error { return g.log.Peek(func() error { return g.drain(driver.Spin) }) }

// drain waits for the work now in all streams, and leaves its failed checks to the log.
func (g *gpu) drain(ctx context.Context) error {
	if ctx != driver.Spin {
		return g.await(ctx, nil)
	}
	return g.explain("wait for the GPU", g.ctx.Synchronize())
}

// sleepers are the waits for one stream or event. Each sleeps in the driver, which takes a thread, so they take turns.
type sleepers struct {
	mu   sync.Mutex
	last chan struct{}
}

// sleep runs wait and then finish, after those before it. It returns when they have, or when ctx ends.
func (g *gpu) sleep(ctx context.Context, s *sleepers, wait func() error, finish func()) error {
	var err error
	done := make(chan struct{})
	s.mu.Lock()
	before := s.last
	s.last = done
	s.mu.Unlock()
	g.asleep.Go(func() {
		if before != nil {
			<-before
		}
		if ctx.Err() == nil {
			err = wait()
		}
		finish()
		close(done)
	})
	select {
	case <-done:
		if ctx.Err() == nil {
			return g.explain("wait for the GPU", err)
		}
	case <-ctx.Done():
	}
	return errors.WithStack(ctx.Err())
}

// await waits for the work now in a stream, which may be nil.
func (g *gpu) await(ctx context.Context, s *stream) error {
	if s == nil && g.loose.Load() > 0 {
		return g.sleep(ctx, &g.defaultStream.sleepers, g.ctx.Synchronize, func() {})
	}
	s = cmp.Or(s, &g.defaultStream)
	mark, err := g.ctx.NewEvent(cudriver.BlockingSync | cudriver.NoTiming)
	if err != nil {
		return g.explain("wait for the GPU", err)
	}
	recorded := g.ctx.Record(mark, s.handle)
	return g.sleep(ctx, &s.sleepers, func() error { return cmp.Or(recorded, g.ctx.SynchronizeEvent(mark)) },
		func() { _ = g.ctx.DestroyEvent(mark) }) // only a fault fails it
}

// event implements [driver.Event].
type event struct {
	gpu      *gpu
	handle   cudriver.Event
	sleepers sleepers
	asleep   sync.WaitGroup
}

func (g *gpu) NewEvent() (driver.Event, error) {
	handle, err := g.ctx.NewEvent(cudriver.BlockingSync)
	if err != nil {
		return nil, g.explain("make an event", err)
	}
	return &event{gpu: g, handle: handle}, nil
}

func (e *event) Record(s driver.Stream) error {
	g := e.gpu
	return g.log.Record(e, s, func() error {
		e.sleepers.mu.Lock()
		e.sleepers.last = nil // those sleep on other work
		e.sleepers.mu.Unlock()
		return g.explain("record an event", g.ordered(s, func() error { return g.ctx.Record(e.handle, streamHandle(s)) }))
	})
}

func (e *event) Synchronize(ctx context.Context) error {
	g := e.gpu
	wait := func() error { return g.ctx.SynchronizeEvent(e.handle) }
	return g.log.Wait(e, func() error {
		if ctx != driver.Spin {
			e.asleep.Add(1)
			return g.sleep(ctx, &e.sleepers, wait, e.asleep.Done)
		}
		return g.explain("wait for an event", wait())
	})
}

func (e *event) Done() (bool, error) {
	done := false
	err := e.gpu.log.Wait(e, func() (err error) {
		if done, err = e.gpu.ctx.Happened(e.handle); err == nil && !done {
			return cudriver.NotReady
		}
		return e.gpu.explain("ask about an event", err)
	})
	if errors.Is(err, cudriver.NotReady) {
		err = nil
	}
	return done, err
}

func (e *event) Since(start driver.Event) (time.Duration, error) {
	if err := cmp.Or(e.Synchronize(driver.Spin), start.Synchronize(driver.Spin)); err != nil {
		return 0, err
	}
	elapsed, err := e.gpu.ctx.Elapsed(start.(*event).handle, e.handle)
	return elapsed, e.gpu.explain("time two events", err)
}

// Close leaves the event to a wait that has been given up and still sleeps on it.
func (e *event) Close() error {
	g := e.gpu
	g.log.Forget(e)
	g.asleep.Go(func() {
		e.asleep.Wait()
		_ = g.ctx.DestroyEvent(e.handle) // only a fault fails it
	})
	return nil
}
