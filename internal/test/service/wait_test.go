package service_test

import (
	"context"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/device/cuda"
	"github.com/gonvvm/gonvvm/internal/testing/gputest"
	"github.com/gonvvm/gonvvm/internal/testing/must"
	"github.com/gonvvm/gonvvm/internal/testing/testenv"
	"github.com/gonvvm/gonvvm/ir/parse"
	"github.com/gonvvm/gonvvm/nvptx"
)

// stop ends the kernel Spin.
func stop(flag *device.Buffer[int32]) { atomic.StoreInt32(&flag.Host()[0], 1) }

func TestWaitsEndWithTheirContext(t *testing.T) {
	onBoth(t, func(r rig) {
		s, e, flag, x := r.stream(), must.Get(r.dev.NewEvent()), r.pinned(0, 0), r.upload(4)
		defer stop(flag) // or a failure would leave it running
		r.ok(r.launch(s, "Spin", flag), e.Record(s))
		waits := []func(context.Context) error{s.SynchronizeContext, e.SynchronizeContext, r.dev.SynchronizeContext, func(ctx context.Context) error {
			_, err := x.DownloadContext(ctx)
			return err
		}}
		for _, wait := range waits {
			ctx, cancel := context.WithTimeout(r.Context(), 5*time.Millisecond)
			r.fails(wait(ctx), context.DeadlineExceeded, "")
			cancel()
			r.ok(s.Close()) // the others still wait for its work
		}
		if must.Get(e.Done()) {
			r.Error("the event has happened too early")
		}
		stop(flag)
		testenv.Eventually(r, "the event happens", func() bool { return must.Get(e.Done()) })
		for _, wait := range waits[1:] {
			r.ok(wait(r.Context()))
		}
	})
}

// noticing is a context that tells when a call first waits on it.
type noticing struct {
	context.Context //nolint:containedctx // it is one
	waits           func()
}

func (c noticing) Done() <-chan struct{} {
	c.waits()
	return c.Context.Done()
}

func TestADownloadDoesNotWaitForLaterWork(t *testing.T) {
	onBoth(t, func(r rig) {
		s, earlier, later, x := r.stream(), r.pinned(0, 0), r.pinned(0, 0), r.upload(4)
		defer stop(later)
		r.ok(r.launch(s, "Spin", earlier))
		got, err := x.DownloadContext(noticing{r.Context(), sync.OnceFunc(func() {
			r.ok(r.launch(s, "Spin", later))
			stop(earlier)
		})})
		if err != nil || got[0] != 4 {
			r.Errorf("got %v, %v", got, err)
		}
	})
}

func TestTheSimulatorClosesOnAnEndlessKernel(t *testing.T) {
	r := newRig(t, openSimulator(t))
	flag, waited := r.upload(0, 0), make(chan error)
	r.ok(r.launch(nil, "Spin", flag), r.launch(nil, "Spin", flag), r.mod.Close())
	go func() { waited <- r.dev.Synchronize() }()
	closed := r.dev.Close()
	if other := <-waited; closed == nil {
		closed = other
	}
	r.fails(closed, device.ErrFault, "seemed endless")
}

func TestStackAndHeap(t *testing.T) {
	onBoth(t, func(r rig) {
		x, k := r.upload(0, 0), must.Get(r.mod.Kernel("Recurse"))
		if k.Resources().Local != nvptx.UnknownStack || must.Get(r.mod.Kernel("Add")).Resources().Local < 0 {
			r.Errorf("the stack is %d bytes", k.Resources().Local)
		}
		r.ok(r.dev.SetStackSize(40<<10), r.launch(nil, "Recurse", x, 300))
		holds(r, x, 300, 299)
		r.ok(r.dev.SetStackSize(1 << 10))
		r.fails(r.dev.SetStackSize(1<<30), device.ErrArgument, "1 to 524288 bytes")

		r.mod = must.Get(r.dev.Compile(r.Context(), must.Get(parse.Text("k.ll", `declare ptr @malloc(i64)
			define ptx_kernel void @k(ptr %out) { %p = call ptr @malloc(i64 20000000)
			%got = icmp ne ptr %p, null  %x = zext i1 %got to i32  store i32 %x, ptr %out  ret void }`)), nvptx.Options{}))
		r.ok(r.dev.SetHeapSize(64<<20), r.launch(nil, "k", x))
		holds(r, x, 1, 299)
		r.fails(r.dev.SetHeapSize(128<<20), device.ErrArgument, "set it earlier")
	})
}

func TestFreeMemory(t *testing.T) {
	onBoth(t, func(r rig) {
		if free := must.Get(r.dev.FreeMemory()); free <= 0 || free > r.dev.Info().Memory {
			r.Errorf("%d of %d bytes are free", free, r.dev.Info().Memory)
		}
	})
	gputest.Need(t)
	if list := must.Get(cuda.List()); len(list) == 0 || list[0] != openGPU(t).Info() {
		t.Errorf("the list is %v", list)
	}
}
