package device

import (
	"cmp"
	"slices"
	"sync"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/internal/device/driver"
)

// Graph is launches, copies and fills that were checked once, and that one call then queues. It
// owns none of your buffers and modules.
type Graph struct {
	res  resource
	mu   sync.Mutex
	impl driver.Graph
	made *recording
}

// NewGraph records the launches, copies and fills that record puts in s. None of them runs, and s ends with
// the call. They keep their order and the values of their arguments. It is an error if record puts any in another stream.
func (d *Device) NewGraph(record func(s *Stream) error) (g *Graph, err error) {
	err = d.record(record, func(r *recording) error {
		impl, err := d.impl.NewGraph(r.steps)
		if err == nil {
			g = &Graph{impl: impl, made: r}
			d.adopt(&g.res, graphResource, func() error {
				defer g.made.end()
				return g.impl.Close()
			})
		}
		return err
	}, nil)
	return g, err
}

// Update records the graph anew, for later launches. That is quick if only arguments and shapes have changed.
// After an error the graph is as it was.
func (g *Graph) Update(record func(s *Stream) error) error {
	if g == nil {
		return errNotMade()
	}
	return g.res.dev.record(record, func(r *recording) error {
		g.mu.Lock()
		defer g.mu.Unlock()
		err := g.replace(r.steps)
		if err == nil {
			g.made.end()
			g.made = r
		}
		return err
	}, &g.res)
}

// replace builds the graph anew if something of it has been freed, since the same address may now stand for another thing.
func (g *Graph) replace(steps []driver.Step) error {
	if !slices.ContainsFunc(g.made.uses, func(r *resource) bool { return r.ended.Load() }) {
		return g.impl.Update(steps)
	}
	impl, err := g.res.dev.impl.NewGraph(steps)
	if err != nil {
		return err
	}
	impl, g.impl = g.impl, impl
	return impl.Close()
}

// record hands the recording to build, while all that it uses and a graph, which may be nil, are certain to stay open.
func (d *Device) record(record func(*Stream) error, build func(*recording) error, graph *resource) (err error) {
	if err := d.with(func() error { return nil }, graph); err != nil {
		return err
	}
	if record == nil {
		return driver.Errorf(ErrArgument, "the function that records the graph is nil")
	}
	s := &Stream{recording: &recording{seen: map[*resource]bool{}}}
	s.res.dev, s.res.kind = d, "stream of a recording"
	defer func() {
		if err != nil {
			s.recording.end()
		}
	}()
	if err := cmp.Or(runRecorder(record, s), s.res.closeBy(func() error { return nil })); err != nil {
		return errors.WithMessage(err, "record a graph")
	}
	return d.with(func() error { return build(s.recording) }, append(slices.Clip(s.recording.uses), graph)...)
}

// Launch queues the graph in s, which may be nil. It is an error if a buffer or module that it uses has been freed.
func (g *Graph) Launch(s *Stream) error {
	if g == nil || g.res.dev == nil {
		return errNotMade()
	}
	if err := cmp.Or(s.checkRuns(), s.checkRecorder()); err != nil {
		return err
	}
	d := g.res.dev
	stream, in := s.parts()
	return d.with(func() error {
		g.mu.Lock()
		defer g.mu.Unlock()
		d.launches.RLock()
		defer d.launches.RUnlock()
		for _, r := range g.made.uses {
			if !r.liveOn(d) {
				return driver.Errorf(ErrClosed, "the graph cannot run: %w; Update it with another", r.refusal(d))
			}
			if r.pool != nil {
				if err := r.pool.useIn(s, false); err != nil {
					return err
				}
			}
		}
		return g.impl.Launch(in)
	}, &g.res, stream)
}

// Close frees the graph. Its queued launches still run.
func (g *Graph) Close() error {
	if g == nil {
		return nil
	}
	return g.res.close()
}
