package service_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/internal/testing/must"
)

func TestPinnedAndManagedMemory(t *testing.T) {
	onBoth(t, func(r rig) {
		s, in, x, out := r.stream(), r.pinned(1, 2, 3), r.upload(0, 0), r.pinned(9, 9, 9)
		managed := must.Get(device.AllocManaged[int32](r.dev, 3))
		managed.Host()[2] = 5
		r.ok(device.CopyAsync(s, x, in.Slice(1, 3)), r.launch(s, "Add", x, 10), device.CopyAsync(s, out.Slice(0, 2), x),
			r.launch(s, "Add", managed, 1), r.launch(s, "Add", in, 1), s.Synchronize())
		kept := out.Host()
		got := slices.Concat(kept, managed.Slice(1, 3).Host(), in.Host(), x.Host())
		if r.ok(out.Free(), managed.Free()); !slices.Equal(got, []int32{12, 13, 9, 1, 6, 2, 3, 4}) || out.Host() != nil || kept[0] != 12 {
			r.Errorf("got %v", got)
		}
		r.fails(device.CopyAsync(s, x, in), device.ErrArgument, "3 elements to 2")
		r.fails(device.CopyAsync(s, in, out), device.ErrClosed, "freed")
	})
}

func fills[T comparable](r rig, x T) {
	var zero T
	for _, n := range []int{1, 2, 1001} {
		b, s := must.Get(device.Alloc[T](r.dev, n+2)), r.stream()
		r.ok(b.Slice(1, n+1).FillAsync(s, x))
		holds(r, b, slices.Concat([]T{zero}, slices.Repeat([]T{x}, n), []T{zero})...)
		g := must.Get(r.dev.NewGraph(func(s *device.Stream) error { return b.FillAsync(s, x) }))
		r.ok(g.Launch(s))
		holds(r, b, slices.Repeat([]T{x}, n+2)...)
	}
}

func TestFills(t *testing.T) {
	onBoth(t, func(r rig) {
		fills(r, true)
		fills(r, int16(-2))
		fills(r, float32(1.5))
		fills(r, 0.1)
		fills(r, int64(-1))
		fills(r, [3]byte{1, 2, 3})
		fills(r, [3]uint16{1, 1, 2})
		fills(r, [4]byte{1, 2, 3, 4})
	})
}

func TestViews(t *testing.T) {
	onBoth(t, func(r rig) {
		x := r.upload(0x3f800000, 2, 3)
		holds(r, device.View[float32](x.Slice(0, 1)), 1)
		holds(r, device.View[uint16](x).Slice(1, 3), 0x3f80, 2)
		r.ok(r.launch(nil, "Add", device.View[int32](device.View[[2]int32](x.Slice(1, 3))), 1))
		holds(r, x, 0x3f800000, 3, 4)
		r.fails(device.View[int64](x).Clear(), device.ErrArgument, "not a whole number")
		r.fails(device.View[int64](x.Slice(1, 3)).Clear(), device.ErrArgument, "multiple of 8")
		r.fails(device.View[byte](x).Free(), device.ErrArgument, "a view")
	})
}

func TestThePoolGivesZeros(t *testing.T) {
	onBoth(t, func(r rig) {
		s, other, out := r.stream(), r.stream(), r.upload(0, 0, 0)
		for round := range 30 {
			b := must.Get(device.AllocAsync[int32](s, 3))
			in := []*device.Stream{s, other, nil}[round%3]
			r.ok(b.Slice(0, 1).FillAsync(in, 7), r.launch(in, "Add", b, 1), device.CopyAsync(in, out, b))
			if round%2 == 0 {
				r.ok(b.FreeAsync(s))
			} else {
				r.ok(b.Free())
			}
			holds(r, out, 8, 1, 1)
			r.fails(r.launch(s, "Add", b, 1), device.ErrClosed, "freed")
		}
	})
}

func TestThePoolKeepsBuffersApart(t *testing.T) {
	onBoth(t, func(r rig) {
		random, streams := rand.New(rand.NewPCG(1, 2)), []*device.Stream{r.stream(), r.stream()}
		live := make([]*device.Buffer[int32], 40)
		for round := range 400 {
			i, s := random.IntN(len(live)), streams[random.IntN(2)]
			if live[i] != nil {
				holds(r, live[i], slices.Repeat([]int32{int32(i)}, live[i].Len())...)
				r.ok(live[i].FreeAsync(s))
			}
			live[i] = must.Get(device.AllocAsync[int32](s, 1+random.IntN(30)))
			if r.ok(r.launch(s, "Add", live[i], i)); round%100 == 0 {
				r.ok(streams[0].Close())
				streams[0] = r.stream()
			}
		}
		_, err := device.AllocAsync[byte](streams[0], 2*r.dev.Info().Memory)
		r.fails(err, device.ErrOutOfMemory, "")
	})
}

func TestAFreeWaitsForOtherStreams(t *testing.T) {
	r := newRig(t, openGPU(t))
	s, other, flag, out := r.stream(), r.stream(), r.pinned(0, 0), r.pinned(0)
	defer stop(flag) // or a failure would leave it running
	b := must.Get(device.AllocAsync[int32](s, 1))
	r.ok(r.launch(s, "Add", b, 5), r.launch(other, "Spin", flag), device.CopyAsync(other, out, b), b.FreeAsync(s))
	r.ok(must.Get(device.AllocAsync[int32](s, 1)).FillAsync(s, 6))
	stop(flag)
	holds(r, out, 5)
}

func TestBorrowing(t *testing.T) {
	onBoth(t, func(r rig) {
		owner, s := r.upload(1, 2, 3), r.stream()
		b, alias := must.Get(device.Borrow[int32](r.dev, owner.Address()+4, 2)), must.Get(r.dev.BorrowStream(s.Handle()))
		r.ok(r.launch(alias, "Add", b, 10), alias.Close(), r.launch(s, "Add", owner, 1), b.Free())
		holds(r, owner, 2, 13, 14)
		r.fails(b.Clear(), device.ErrClosed, "freed")
		_, err := device.Borrow[int32](r.dev, owner.Address(), 1<<30)
		r.fails(err, device.ErrArgument, "not within one allocation")
		_, err = device.Borrow[int32](r.dev, 4096, 1)
		r.fails(err, device.ErrArgument, "not within one allocation")
		_, err = r.dev.BorrowStream(0)
		r.fails(err, device.ErrArgument, "nil *Stream")
	})
}

func TestCopiesBetweenDevices(t *testing.T) {
	for name, open := range map[string][2]func(*testing.T) *device.Device{
		"simulators": {openSimulator, openSimulator}, "mixed": {openSimulator, openGPU}, "gpu": {openGPU, openGPU},
	} {
		t.Run(name, func(t *testing.T) {
			a, b := newRig(t, open[0](t)), newRig(t, open[1](t))
			const n = 5<<20 + 3 // more than a piece
			data := make([]int32, n)
			for i := range data {
				data[i] = int32(i)
			}
			x, y := a.upload(data...), must.Get(device.Alloc[int32](b.dev, n))
			a.ok(a.launch(a.stream(), "Add", x.Slice(n-1, n), 1), device.Copy(y, x), x.Clear(), b.launch(b.stream(), "Add", y.Slice(0, 1), 1), device.Copy(x, y))
			data[0], data[n-1] = 1, n
			holds(a, x, data...)
			a.fails(device.CopyAsync(nil, x, y), device.ErrArgument, "another device")
		})
	}
}

func TestTheSimulatorFindsRacesOfCopies(t *testing.T) {
	r := newRig(t, openSimulator(t))
	s, other, x, host := r.stream(), r.stream(), r.upload(0, 0), r.pinned(1, 2)
	for words, queue := range map[string]func(){
		"writes byte 0 of buffer x in a data race with a copy":   func() { r.ok(device.CopyAsync(s, x, host), r.launch(other, "Add", x, 1)) },
		"a copy or fill reads byte 0 of buffer x in a data race": func() { r.ok(r.launch(other, "Add", x, 1), device.CopyAsync(s, host, x)) },
		"writes byte 4 of a buffer in a data race with one":      func() { r.ok(device.CopyAsync(s, host, x), x.Slice(1, 2).FillAsync(other, 1)) },
	} {
		queue()
		err := r.dev.Synchronize()
		r.fails(err, device.ErrFault, words)
		r.fails(err, device.ErrFault, "memory_test.go:")
	}
	r.ok(device.CopyAsync(s, x.Slice(0, 1), host.Slice(0, 1)), r.launch(other, "Add", x.Slice(1, 2), 1), r.dev.Synchronize())
}

func TestTheSimulatorFindsRacesWithTheHost(t *testing.T) {
	r := newRig(t, openSimulator(t))
	s, x, host := r.stream(), r.upload(0, 0), r.pinned(0, 0, 0, 0)
	source, rest := host.Slice(0, 2), host.Slice(2, 4)
	r.ok(r.launch(s, "Keep", source), s.Synchronize())
	for _, c := range []struct {
		earlier    func() error
		hostWrites bool
	}{
		{func() error { return nil }, true},
		{func() error { return device.CopyAsync(s, rest, x) }, true},
		{func() error { return r.launch(s, "Add", rest, 1) }, true},
		{func() error { return r.launch(s, "Nested", host.Slice(0, 1), x, 0) }, true},
		{func() error { return source.FillAsync(s, 7) }, false},
		{func() error { return r.launch(s, "Add", source, 1) }, false},
		{func() error { return r.launch(s, "AddToKept", 1) }, false},
	} {
		held := r.pinned(0, 0) // behind a kernel, so that the copy cannot start
		if r.ok(r.launch(s, "Spin", held), c.earlier(), device.CopyAsync(s, x, source)); c.hostWrites {
			source.Host()[1]++
		}
		if stop(held); c.hostWrites {
			r.fails(s.Synchronize(), device.ErrFault, "the host, which wrote byte 4")
		}
		r.ok(s.Synchronize())
	}
	r.ok(source.FillAsync(s, 9), device.CopyAsync(s, x, source), host.Free())
}
