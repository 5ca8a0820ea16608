package service_test

import (
	"errors"
	"testing"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/internal/testing/must"
)

func TestGraphs(t *testing.T) {
	onBoth(t, func(r rig) {
		s, in, x, out := r.stream(), r.pinned(1, 2, 3), r.upload(0, 0, 0), r.pinned(0, 0, 0)
		adding := func(n int, amounts ...int) func(*device.Stream) error {
			return func(s *device.Stream) error {
				err := errors.Join(x.FillAsync(s, int32(n)), device.CopyAsync(s, x.Slice(0, n), in.Slice(0, n)))
				for _, amount := range amounts {
					err = errors.Join(err, r.launch(s, "Add", x, amount))
				}
				return errors.Join(err, device.CopyAsync(s, out, x))
			}
		}
		g := must.Get(r.dev.NewGraph(adding(3, 10, 100)))
		holds(r, out, 0, 0, 0)
		r.ok(g.Launch(s), g.Update(adding(1, 20, 200)))
		holds(r, out, 111, 112, 113)
		r.ok(g.Launch(nil))
		holds(r, out, 221, 221, 221)
		r.ok(g.Update(adding(2, 5)))
		r.fails(g.Update(adding(2, 1<<40)), device.ErrArgument, "kernel Add: parameter 2")
		r.ok(g.Launch(s))
		holds(r, out, 6, 7, 7)

		r.ok(in.Free())
		r.fails(g.Launch(s), device.ErrClosed, "the buffer has been freed")
		r.ok(g.Update(addingOne(r, x)), g.Launch(s), g.Close())
		holds(r, x, 7, 8, 8)
		r.fails(g.Launch(s), device.ErrClosed, "the graph has been closed")
		r.ok(must.Get(r.dev.NewGraph(func(*device.Stream) error { return nil })).Launch(s), s.Synchronize())
	})
}

func addingOne(r rig, x *device.Buffer[int32]) func(*device.Stream) error {
	return func(s *device.Stream) error { return r.launch(s, "Add", x, 1) }
}

func TestARecordingHoldsOnlyWork(t *testing.T) {
	onBoth(t, func(r rig) {
		var kept *device.Stream
		x := must.Get(device.AllocAsync[int32](r.stream(), 1))
		g := must.Get(r.dev.NewGraph(func(s *device.Stream) error {
			_, err := device.AllocAsync[int32](s, 1)
			for _, err := range []error{err, s.Synchronize(), must.Get(r.dev.NewEvent()).Record(s), x.FreeAsync(s)} {
				r.fails(err, device.ErrArgument, "outside its recording")
			}
			kept = s
			return r.launch(s, "Add", x, 1)
		}))
		r.fails(r.launch(kept, "Add", x, 1), device.ErrClosed, "recording")
		r.ok(g.Launch(r.stream()))
		holds(r, x, 1)
		r.ok(r.mod.Close())
		r.fails(g.Launch(nil), device.ErrClosed, "the module has been closed")
	})
}

func TestARecordingMustNotUseAnotherStream(t *testing.T) {
	onBoth(t, func(r rig) {
		x, outer := r.upload(5), r.stream()
		inner := must.Get(r.dev.NewGraph(addingOne(r, x)))
		g := must.Get(r.dev.NewGraph(func(s *device.Stream) error {
			for _, err := range []error{r.launch(nil, "Add", x, 1), r.launch(outer, "Add", x, 1), x.Clear(), inner.Launch(outer)} {
				r.fails(err, device.ErrArgument, "not be in the graph")
			}
			elsewhere := make(chan error)
			go func() { elsewhere <- r.launch(outer, "Add", x, 10) }()
			return errors.Join(<-elsewhere, r.launch(s, "Add", x, 100))
		}))
		holds(r, x, 15)
		r.ok(g.Launch(outer))
		holds(r, x, 115)
	})
}

func TestAGraphOutlivesAFailedCheck(t *testing.T) {
	onBoth(t, func(r rig) {
		s, x, out := r.stream(), r.upload(1, 2), r.upload(0)
		reading := func(i int) func(*device.Stream) error {
			return func(s *device.Stream) error { return r.launch(s, "Nested", x, out, i) }
		}
		g := must.Get(r.dev.NewGraph(reading(2)))
		for round := range int32(3) {
			r.ok(g.Update(reading(2)), g.Launch(s), g.Launch(s))
			r.fails(s.Synchronize(), device.ErrFault, "[2] with length 2")
			r.ok(g.Update(reading(1)), g.Launch(s), s.Synchronize())
			holds(r, out, 3*(round+1))
		}
	})
}
