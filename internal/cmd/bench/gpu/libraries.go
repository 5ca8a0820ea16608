package gpu

import (
	"cmp"
	"context"
	"errors"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/device/sim"
	"github.com/gonvvm/gonvvm/device/tiled"
	"github.com/gonvvm/gonvvm/internal/device/library"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/minifloat"
	"github.com/gonvvm/gonvvm/nvptx"
)

// queue is a call of a library that compiles its own kernels.
type queue func(s *device.Stream) error

// throughEach returns the work for each back end that is to be had.
func (s *Suite) throughEach(name string, ours queue) (works []func() error) {
	for _, cache := range s.caches {
		work := func() error {
			cache.Install(s.dev)
			return ours(nil)
		}
		if len(works) == 0 || !s.lacksLLC(name, work()) {
			works = append(works, work)
		}
	}
	return works
}

// saveLibraries learns which kernels the libraries need by recording their calls on a simulator, where nothing then runs.
func saveLibraries(ctx context.Context, dir string) error {
	dev, err := sim.Open(ctx, sim.Options{NoRaceChecks: true, Memory: 16 << 30})
	if err != nil {
		return err
	}
	library.NewCache(func(ctx context.Context, m *ir.Module, options nvptx.Options) (*device.Module, error) {
		if err := save(ctx, dir, m, options); err != nil {
			return nil, err
		}
		return dev.Compile(ctx, m, options)
	}, library.Capacity).Install(dev)
	record := func(ours queue) {
		g, failed := dev.NewGraph(ours)
		err = cmp.Or(err, failed, g.Close())
	}
	o := newOperands(&arena{dev: dev}, streamLength)
	largest := []*device.Buffer[uint32]{o.x, o.v, o.y, o.w}
	for _, n := range lengths {
		for _, a := range algorithms {
			record(a.ours(operands{o.x.Slice(0, n), o.v.Slice(0, n), o.y.Slice(0, n), o.w.Slice(0, n), o.counts}))
		}
	}
	for _, w := range tileWorks() {
		var tensors []tiled.Tensor
		for i, shape := range w.shapes {
			tensors = append(tensors, tiled.NewTensor(device.View[minifloat.BFloat16](largest[i]), shape...))
		}
		record(w.ours(tensors))
	}
	return errors.Join(err, dev.Close())
}
