package cuda_test

import (
	"testing"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/internal/testing/must"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// earlyKernels has "count", which lets the next kernel start long before its result is there, and two that copy that result.
func earlyKernels() *ir.Module {
	m := ir.NewModule()
	m.NewKernel("count", params(pointer(ir.I32), ir.I32)...).Define(func(b *ir.Builder) {
		b.Intrinsic("griddepcontrol.launch.dependents")
		b.For(ir.Range{From: i32(0), To: b.Param(1)}, func(ir.Value) {
			b.Store(b.Param(0), b.Add(b.Load(b.Param(0), ir.Volatile), i32(1)), ir.Volatile)
		})
	})
	m.NewKernel("waits", params(pointer(ir.I32), pointer(ir.I32))...).Define(func(b *ir.Builder) {
		b.Intrinsic("griddepcontrol.wait")
		b.Store(b.Param(0), b.Load(b.Param(1)))
	})
	m.NewKernel("loads", params(pointer(ir.I32), pointer(ir.I32))...).Define(func(b *ir.Builder) {
		x := b.Load(b.Param(1), ir.Volatile)
		b.Intrinsic("griddepcontrol.wait")
		b.Store(b.Param(0), x)
	})
	return m
}

func TestAnEarlyStartKeepsTheOrderOfWork(t *testing.T) {
	const rounds = 20_000 // long enough that a missing wait shows
	dev := open(t)
	if !dev.Info().Arch.Has(target.SM90) {
		t.Skip("griddepcontrol needs sm_90")
	}
	mod := compile(t, dev, earlyKernels())
	s, other, counted := must.Get(dev.NewStream()), must.Get(dev.NewStream()), must.Get(dev.NewEvent())
	launch := func(name string, in *device.Stream, args ...any) {
		c := shape(1, 1)
		c.Stream = in
		must.Succeed(t, must.Get(mod.Kernel(name)).Launch(c, args...))
	}
	for _, name := range []string{"waits", "loads"} {
		for _, streams := range [][2]*device.Stream{{nil, nil}, {s, s}, {s, nil}, {nil, s}, {s, other}} {
			x, y := must.Get(device.Alloc[int32](dev, 1)), must.Get(device.Alloc[int32](dev, 1))
			launch("count", streams[1], y, 1) // so that the copy has a kernel in front of it
			launch("count", streams[0], x, rounds)
			if streams[1] == other {
				must.Succeed(t, counted.Record(s))
				must.Succeed(t, other.Wait(counted))
			}
			launch(name, streams[1], y, x)
			wantContents(t, y, rounds)
		}
	}
}
