package device_test

import (
	"sync"
	"testing"
	"time"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/internal/testing/must"
	"github.com/gonvvm/gonvvm/nvptx"
)

// things is one of everything.
type things struct {
	dev    *device.Device
	mod    *device.Module
	kernel *device.Kernel
	buffer *device.Buffer[float32]
	stream *device.Stream
	event  *device.Event
}

func newThings(t *testing.T) things {
	dev, _ := newFake(t)
	mod := must.Get(dev.Load(libraryProgram()))
	all := things{dev, mod, must.Get(mod.Kernel("saxpy")), alloc[float32](dev, 2), must.Get(dev.NewStream()), must.Get(dev.NewEvent())}
	must.Succeed(t, all.event.Record(nil))
	return all
}

// use calls everything that needs something made on the device.
func (a things) use() []error {
	return []error{
		must.ErrOf(a.mod.Kernel("saxpy")), must.ErrOf(device.Variable[float32](a.mod, "coef")),
		a.kernel.Launch(device.Config{Grid: x(1), Block: x(1), Stream: a.stream}, 2, a.buffer),
		must.ErrOf(a.kernel.Occupancy(1, 0)), must.ErrOf(a.kernel.SuggestBlock(0)),
		a.buffer.Clear(), a.buffer.CopyFrom([]float32{1, 2}), must.ErrOf(a.buffer.Download()),
		device.Copy(a.buffer.Slice(0, 1), a.buffer.Slice(1, 2)),
		a.stream.Wait(a.event), a.stream.Synchronize(),
		a.event.Record(a.stream), a.event.Synchronize(), must.ErrOf(a.event.Since(a.event)),
	}
}

func (a things) useDevice(t *testing.T) []error {
	return []error{
		a.dev.Synchronize(), must.ErrOf(a.dev.NewStream()), must.ErrOf(a.dev.NewEvent()), must.ErrOf(device.Alloc[byte](a.dev, 1)),
		must.ErrOf(a.dev.Load(&nvptx.Program{})), must.ErrOf(a.dev.Compile(t.Context(), library(), nvptx.Options{})),
	}
}

func (a things) closers() []func() error {
	return []func() error{a.mod.Close, a.buffer.Free, a.stream.Close, a.event.Close}
}

func TestUseAfterClose(t *testing.T) {
	all := newThings(t)
	for _, err := range all.use() {
		must.Succeed(t, err)
	}
	for _, closer := range append(all.closers(), all.closers()...) {
		must.Succeed(t, closer())
	}
	for _, err := range all.use() {
		wantError(t, err, device.ErrClosed, "has been")
	}
	for _, err := range all.useDevice(t) {
		must.Succeed(t, err)
	}
}

func TestUseAfterTheDeviceIsClosed(t *testing.T) {
	all := newThings(t)
	must.Succeed(t, all.dev.Close()) // the fake checks that nothing is left
	for _, err := range append(all.use(), all.useDevice(t)...) {
		wantError(t, err, device.ErrClosed, "the device has been closed")
	}
	for _, closer := range append(all.closers(), all.dev.Close) {
		must.Succeed(t, closer())
	}
}

func TestNilAndZeroValues(t *testing.T) {
	zero := things{
		new(device.Device), new(device.Module), new(device.Kernel),
		new(device.Buffer[float32]), new(device.Stream), new(device.Event),
	}
	for _, all := range []things{{}, zero} {
		for i, err := range append(all.use(), all.useDevice(t)...) {
			if !errors.Is(err, device.ErrArgument) {
				t.Errorf("call %d gives %v", i, err)
			}
		}
		for _, closer := range append(all.closers(), all.dev.Close) {
			must.Succeed(t, closer())
		}
	}
}

// The fake fails the test if a call reaches it too late.
func TestCloseWhileInUse(t *testing.T) {
	for round := range 100 {
		all := newThings(t)
		var group sync.WaitGroup
		for _, closer := range append(all.closers(), all.dev.Close, all.dev.Close)[round%5:] {
			group.Go(func() {
				for _, err := range append(all.use(), all.useDevice(t)...) {
					if err != nil && !errors.Is(err, device.ErrClosed) {
						t.Error(err)
					}
				}
			})
			group.Go(func() { wantError(t, closer(), nil, "") })
		}
		group.Wait()
	}
}

func TestCloseReportsAFaultAndStillFrees(t *testing.T) {
	dev, f := newFake(t)
	alloc[byte](dev, 1)
	f.failure = errors.New("late fault")
	wantError(t, dev.Close(), f.failure, "late fault")
	if !f.closed {
		t.Error("the driver was not closed")
	}
}

func TestStreamsAndEvents(t *testing.T) {
	all, other := newThings(t), newThings(t)
	fresh := must.Get(all.dev.NewEvent())
	for _, err := range []error{fresh.Synchronize(), all.stream.Wait(fresh), must.ErrOf(all.event.Since(fresh)), must.ErrOf(fresh.Since(all.event))} {
		wantError(t, err, device.ErrArgument, "call Record first")
	}
	must.Succeed(t, fresh.Record(all.stream))
	if got := must.Get(fresh.Since(all.event)); got != time.Second {
		t.Errorf("Since() = %v, want the fake's second", got)
	}
	for _, err := range []error{
		all.stream.Wait(other.event), all.event.Record(other.stream), must.ErrOf(all.event.Since(other.event)),
		all.kernel.Launch(device.Config{Grid: x(1), Block: x(1), Stream: other.stream}, 0, nil),
	} {
		wantError(t, err, device.ErrArgument, "belongs to another device")
	}
}
