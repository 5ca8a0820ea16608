package service_test

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/device/cuda"
	"github.com/gonvvm/gonvvm/internal/ptx/checks"
	"github.com/gonvvm/gonvvm/internal/test/service/kernels"
	"github.com/gonvvm/gonvvm/internal/testing/gputest"
	"github.com/gonvvm/gonvvm/internal/testing/must"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/ir/parse"
	"github.com/gonvvm/gonvvm/nvptx"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

func onHost(which int32, i, j int) (words string) {
	defer func() {
		if cause := recover(); cause != nil {
			words = strings.TrimPrefix(fmt.Sprint(cause), "runtime error: ")
		}
	}()
	kernels.Try(which, make([]int32, 4, 6), i, j)
	return ""
}

func lineOf(text string) int {
	before, _, _ := strings.Cut(string(must.Get(os.ReadFile("kernels/kernels.go"))), text)
	return strings.Count(before, "\n") + 1
}

func TestFailedChecks(t *testing.T) {
	gputest.RunFrom(t, target.SM70, source(), func(t *testing.T, g *gputest.GPU) {
		r := rig{t, g.Device, g.Module}
		hasGosWords(r)
		namesItsCallers(r)
		leavesNoneWaiting(r)
		leavesTheGridsBarrierClean(r)
	})
}

func hasGosWords(r rig) {
	x, config := r.upload(0, 0, 0, 0, 0, 0), device.Config{Grid: device.Dim{Y: 2}, Block: device.Dim{X: 3}}
	for which := range int32(kernels.Cases) {
		for _, pair := range [][2]int{{200, 300}, {-3, 2}, {5, 3}, {0, 1}, {1, -1}} {
			r.ok(must.Get(r.mod.Kernel("Trial")).Launch(config, which, x, pair[0], pair[1]))
			err, want := r.dev.Synchronize(), onHost(which, pair[0], pair[1])
			failed, _ := errors.AsType[*device.CheckError](err)
			if want == "" && err == nil {
				continue
			}
			if failed == nil || failed.Message != want || failed.Thread != [3]int{2} || failed.Block != [3]int{0, 1} || !errors.Is(err, device.ErrFault) {
				r.Fatalf("case %d with %v gives %v, but Go %q", which, pair, err, want)
			}
		}
	}
}

func namesItsCallers(r rig) {
	x, out := r.upload(1, 2, 3), r.upload(0)
	r.ok(r.launch(nil, "Nested", x, out, 7))
	want := fmt.Sprintf("kernels.go:%d: index out of range [7] with length 3\n\tin inner, thread (0,0,0) of block (0,0,0)\n"+
		"\tcalled from func at kernels.go:%d\n\tcalled from outer at kernels.go:%d\n\tcalled from Nested at kernels.go:%d",
		lineOf("func inner"), lineOf("inner(x, i)"), lineOf("first + closure()"), lineOf("outer(x, i)"))
	if _, err := out.Download(); err == nil || err.Error() != want {
		r.Errorf("got %v\nwant %s", err, want)
	}
	r.ok(r.launch(nil, "Nested", x, out, 2))
	holds(r, out, 4)
}

func leavesNoneWaiting(r rig) {
	for way := range kernels.Ways {
		x, k := r.upload(0, 0, 0), must.Get(r.mod.Kernel("Waiting"))
		r.ok(k.Launch(gputest.Shape(3, 64), way, x, 3))
		r.fails(r.dev.Synchronize(), device.ErrFault, "[3] with length 3")
		r.ok(x.Clear(), k.Launch(gputest.Shape(3, 64), way, x, 0))
		holds(r, x.Slice(2, 3), 192)
	}
}

func leavesTheGridsBarrierClean(r rig) {
	const n, times = 5 * 64, 7
	ramp, k, config := make([]int32, n), must.Get(r.mod.Kernel("Rotate")), gputest.Shape(5, 64)
	for i := range ramp {
		ramp[i] = int32(i)
	}
	x := r.upload(ramp...)
	r.ok(k.Launch(config, x, times, n))
	r.fails(r.dev.Synchronize(), device.ErrFault, "[320] with length 320")
	r.ok(x.CopyFrom(ramp), k.Launch(config, x, times, 0))
	holds(r, x, slices.Concat(ramp[times:], ramp[:times])...)

	most := must.Get(k.Occupancy(64, 0)) * r.dev.Info().Multiprocessors
	config.Grid.X = most + 1
	r.fails(k.Launch(config, x, times, 0), device.ErrConfig, fmt.Sprint("the largest that can has ", most))
}

func TestTheLargestCooperativeGridRuns(t *testing.T) {
	r := newRig(t, openGPU(t))
	k := must.Get(r.mod.Kernel("Rotate"))
	config := gputest.Shape(must.Get(k.Occupancy(256, 0))*r.dev.Info().Multiprocessors, 256)
	x := must.Get(device.Alloc[int32](r.dev, config.Grid.X*256))
	g := must.Get(r.dev.NewGraph(func(s *device.Stream) error {
		config.Stream = s
		return k.Launch(config, x, 100, 0)
	}))
	config.Stream = r.stream()
	r.ok(x.Slice(300, 301).CopyFrom([]int32{9}), k.Launch(config, x, 100, 0), g.Launch(nil), g.Launch(config.Stream))
	holds(r, x.Slice(0, 2), 9, 0)
}

func TestAFailureGoesToItsOwnWaits(t *testing.T) {
	onBoth(t, func(r rig) {
		type client struct {
			stream *device.Stream
			event  *device.Event
			out    *device.Buffer[int32]
		}
		x, clients := r.upload(1), make([]client, 70)
		for i := range clients {
			clients[i] = client{r.stream(), must.Get(r.dev.NewEvent()), r.upload(0)}
		}
		for round := range 3 {
			index := func(i int) int { return (i + round) % 3 * (i + 1) }
			for i, c := range clients {
				r.ok(r.launch(c.stream, "Nested", x, c.out, 0), c.event.Record(c.stream), r.launch(c.stream, "Nested", x, c.out, index(i)))
			}
			for i, c := range clients {
				if r.ok(c.event.SynchronizeContext(r.Context())); index(i) == 0 {
					r.ok(c.stream.Synchronize())
				} else {
					r.fails(c.stream.SynchronizeContext(r.Context()), device.ErrFault, fmt.Sprintf("[%d] with", index(i)))
				}
			}
			r.ok(r.dev.Synchronize())
		}
	})
}

func TestAFreeHidesNoFailure(t *testing.T) {
	onBoth(t, func(r rig) {
		x, out, s := r.upload(1), r.upload(0), r.stream()
		r.ok(r.launch(s, "Nested", x, out, 1))
		r.fails(r.upload(0).Free(), device.ErrFault, "[1] with")
		r.ok(r.launch(s, "Add", out, 1))
		r.fails(s.Synchronize(), device.ErrFault, "[1] with")
		r.ok(r.launch(nil, "Nested", x, out, 2))
		r.fails(x.Free(), device.ErrFault, "[2] with")
		r.fails(out.CopyTo(make([]int32, 1)), device.ErrFault, "[2] with")
	})
}

// Each call is one that another goroutine could make, on buffers of its own.
func TestNoOtherCallTakesAStreamsFailure(t *testing.T) {
	onBoth(t, func(r rig) {
		x, out, s, far := r.upload(1), r.upload(0), r.stream(), must.Get(device.Alloc[int32](openSimulator(t), 1))
		for _, call := range []func() error{
			r.dev.Synchronize, func() error { return x.CopyTo(make([]int32, 1)) },
			func() error { return x.Slice(0, 0).CopyTo(nil) }, func() error { return device.Copy(far, x) },
		} {
			r.ok(r.launch(s, "Nested", x, out, 1))
			r.fails(call(), device.ErrFault, "[1] with")
			r.ok(r.launch(s, "Nested", x, out, 2))
			err := s.Synchronize()
			r.fails(err, device.ErrFault, "[1] with")
			r.fails(err, device.ErrFault, "[2] with")
			r.ok(s.Synchronize(), r.dev.Synchronize())
		}
	})
}

func TestThePoolPassesOnNoFailure(t *testing.T) {
	onBoth(t, func(r rig) {
		home, guest, x := r.stream(), r.stream(), r.upload(1)
		pooled, outs := must.Get(device.AllocAsync[int32](home, 1)), r.upload(0, 0)
		r.ok(r.launch(home, "Nested", x, outs.Slice(0, 1), 1), r.launch(guest, "Add", pooled, 1), guest.Synchronize())
		r.fails(home.Synchronize(), device.ErrFault, "[1] with")
		r.ok(r.launch(guest, "Nested", pooled, outs.Slice(1, 2), 2), pooled.FreeAsync(home), home.Synchronize())
		r.fails(guest.Synchronize(), device.ErrFault, "[2] with")
	})
}

func TestAnotherRuntimeTraps(t *testing.T) {
	m := must.Get(parse.Text("k.ll", `
@text = private addrspace(1) constant [5 x i8] c"oops\00"
declare void @__assertfail(ptr, ptr, i32, ptr, i64)
define ptx_kernel void @k() {
  %text = addrspacecast ptr addrspace(1) @text to ptr
  call void @__assertfail(ptr %text, ptr %text, i32 7, ptr %text, i64 1)
  ret void
}`))
	inChild(t, "Assertion `oops` failed", func(r rig) {
		p := must.Get(nvptx.Compile(t.Context(), m, nvptx.Options{}))
		p.PTX = strings.ReplaceAll(p.PTX, checks.Symbol, "unknown_to_us")
		r.mod = must.Get(r.dev.Load(p))
		r.ok(r.launch(nil, "k"))
		r.fails(r.dev.Synchronize(), device.ErrFault, "CUDA_ERROR_ASSERT")
	})
}

func TestThreadsThatCannotLeaveTrap(t *testing.T) {
	m := ir.NewModule()
	m.NewKernel("k", ir.Param{Type: ir.Pointer(ir.I32, addrspace.Global)}).Define(func(b *ir.Builder) {
		b.Assert(b.Compare(ir.Lt, b.Intrinsic("sreg.tid.x"), ir.Int(ir.I32, 32)), "one warp is enough")
		b.Intrinsic("barrier.sync.cnt", ir.Int(ir.I32, 1), ir.Int(ir.I32, 64))
	})
	inChild(t, "one warp is enough", func(r rig) {
		r.ok(must.Get(must.Get(r.dev.Compile(t.Context(), m, nvptx.Options{})).Kernel("k")).Launch(gputest.Shape(1, 64), nil))
		err := r.dev.Synchronize()
		if r.fails(err, device.ErrFault, "must restart"); !errors.As(err, new(*device.CheckError)) {
			r.Errorf("%v is no failed check", err)
		}
	})
}

// inChild runs a test that ends its process's use of the GPU, and checks what the driver prints.
func inChild(t *testing.T, printed string, test func(r rig)) {
	t.Helper()
	const variable = "GONVVM_TEST_CHILD"
	gputest.Need(t)
	if os.Getenv(variable) != "" {
		test(rig{T: t, dev: must.Get(cuda.Open(0))})
		return
	}
	cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	cmd.Env = append(os.Environ(), variable+"=1")
	if out, err := cmd.CombinedOutput(); err != nil || !strings.Contains(string(out), printed) {
		t.Errorf("%v\n%s", err, out)
	}
}
