package sim_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/device/sim"
	"github.com/gonvvm/gonvvm/internal/testing/must"
	"github.com/gonvvm/gonvvm/ir/parse"
	"github.com/gonvvm/gonvvm/nvptx"
)

func TestRacesBetweenStreams(t *testing.T) {
	type setup struct {
		dev  *device.Device
		a, b *device.Stream
		data *device.Buffer[int32]
	}
	after := func(s setup) *device.Event {
		e := must.Get(s.dev.NewEvent())
		must.Succeed(t, e.Record(s.a))
		return e
	}
	nothing := func(setup) error { return nil }
	for name, c := range map[string]struct {
		first, second string
		between       func(setup) error
		races         bool
	}{
		"a write and a read":   {"write", "read", nothing, true},
		"a read and a write":   {"read", "write", nothing, true},
		"an atomic and a read": {"add", "read", nothing, true},
		"a wait for the other": {"write", "write", func(s setup) error { return s.b.Synchronize() }, true},
		"two reads":            {"read", "read", nothing, false},
		"two atomics":          {"add", "add", nothing, false},
		"neighbours":           {"write", "beside", nothing, false},
		"an event":             {"write", "read", func(s setup) error { return s.b.Wait(after(s)) }, false},
		"the host at an event": {"write", "read", func(s setup) error { return after(s).Synchronize() }, false},
		"the host":             {"write", "read", func(s setup) error { return s.a.Synchronize() }, false},
		"the default stream":   {"write", "read", func(s setup) error { return must.ErrOf(s.data.Download()) }, false},
	} {
		dev := open(t, sim.Options{})
		m := must.Get(dev.Compile(t.Context(), must.Get(parse.Text("streams.ll", `
			define ptx_kernel void @write(ptr %p) { store i32 1, ptr %p ret void }
			define ptx_kernel void @read(ptr %p) { load i32, ptr %p ret void }
			define ptx_kernel void @add(ptr %p) { atomicrmw add ptr %p, i32 1 monotonic ret void }
			define ptx_kernel void @beside(ptr %p) { %q = getelementptr i32, ptr %p, i32 1 store i32 1, ptr %q ret void }`)), nvptx.Options{}))
		s := setup{dev, must.Get(dev.NewStream()), must.Get(dev.NewStream()), must.Get(device.Alloc[int32](dev, 2))}
		launch := func(name string, in *device.Stream) {
			config := shape(1, 1)
			config.Stream = in
			must.Succeed(t, must.Get(m.Kernel(name)).Launch(config, s.data))
		}
		launch(c.first, s.a)
		launch(c.first, s.a)
		must.Succeed(t, c.between(s))
		launch(c.second, s.b)
		err := s.b.Synchronize()
		if f, _ := errors.AsType[*sim.Fault](err); (err != nil) != c.races || c.races && (f.Rule != "race" || !strings.Contains(f.Message, "kernel "+c.first+" in another stream")) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
