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

// recording is what a stream has been given in place of running it.
type recording struct {
	mu    sync.Mutex
	steps []driver.Step
	uses  []*resource
	seen  map[*resource]bool
	// releases give back what a library has lent to the steps.
	releases []func()
	ended    bool
}

// keep reports whether release will be called at the recording's end.
func (r *recording) keep(release func()) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.releases = append(r.releases, release)
	return !r.ended
}

// end comes when no graph has the steps any more.
func (r *recording) end() {
	r.mu.Lock()
	releases := r.releases
	r.releases, r.ended = nil, true
	r.mu.Unlock()
	for _, release := range releases {
		release()
	}
}

func (r *recording) add(used *resource, steps ...driver.Step) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.steps = append(r.steps, steps...); !r.seen[used] {
		r.seen[used], r.uses = true, append(r.uses, used)
	}
}

// NewGraph records the launches, copies and fills that record puts in s. None of them runs, and s ends with
// the call. They keep their order and the values of their arguments.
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
	if err := cmp.Or(record(s), s.res.closeBy(func() error { return nil })); err != nil {
		return errors.WithMessage(err, "record a graph")
	}
	return d.with(func() error { return build(s.recording) }, append(slices.Clip(s.recording.uses), graph)...)
}

// Launch queues the graph in s, which may be nil. It is an error if a buffer or module that it uses has been freed.
func (g *Graph) Launch(s *Stream) error {
	if g == nil || g.res.dev == nil {
		return errNotMade()
	}
	if err := s.checkRuns(); err != nil {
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
