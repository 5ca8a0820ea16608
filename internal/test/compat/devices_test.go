package compat

import (
	"cmp"
	"errors"
	"fmt"
	"math/bits"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/device/cuda"
	"github.com/gonvvm/gonvvm/device/sim"
	"github.com/gonvvm/gonvvm/device/tune"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel"
	"github.com/gonvvm/gonvvm/nvptx"
)

func TestDevices(t *testing.T) {
	dev, err := cuda.Open(0)
	if errors.Is(err, device.ErrNoDevice) {
		dev, err = sim.Open(t.Context(), sim.Options{})
	}
	succeed(t, err)
	defer dev.Close()

	k := must(must(dev.Compile(t.Context(), saxpyModule(), nvptx.Options{})).Kernel("saxpy"))
	x := must(device.Upload(dev, []float32{1, 2, 3}))
	y := must(device.Alloc[float32](dev, 3))
	succeed(t, k.Launch(device.Config{Grid: device.Dim{X: 1}, Block: device.Dim{X: 256}}, 3, 2.0, x, y))
	holds(t, y, 2, 4, 6)

	grid, block, n, a := device.Dim{X: 1}, device.Dim{X: 32}, 3, 2.0
	s, other, start, end := must(dev.NewStream()), must(dev.NewStream()), must(dev.NewEvent()), must(dev.NewEvent())
	succeed(t, start.Record(s))
	succeed(t, k.Launch(device.Config{Grid: grid, Block: block, Stream: s}, n, a, x, y))
	succeed(t, end.Record(s))
	succeed(t, other.Wait(end))
	succeed(t, k.Launch(device.Config{Grid: grid, Block: block, Stream: other}, n, a, x, y))
	if elapsed := must(end.Since(start)); elapsed < 0 {
		t.Errorf("it took %v", elapsed)
	}
	holds(t, y, 6, 12, 18)
}

// These two are from simulator.md.

func TestRace(t *testing.T) {
	dev, m := simulator(t), ir.NewModule()
	kernel.Define(m, "reverse", func(k *kernel.Builder, p struct{ Data kernel.Global[kernel.I32] }) {
		p.Data.Store(k.I32(63).Sub(k.ThreadX()), p.Data.Load(k.ThreadX()))
	})
	launch(t, compile(t, dev, m), "reverse", 64, must(device.Alloc[int32](dev, 64)))
	if fault, ok := errors.AsType[*sim.Fault](dev.Synchronize()); !ok || fault.Rule != "race" {
		t.Errorf("the fault is %v", fault)
	}
}

func TestSuppliedMeaning(t *testing.T) {
	dev := must(sim.Open(t.Context(), sim.Options{Funcs: map[string]sim.Func{
		"bfind.u32 $0, $1;": func(_ *sim.Thread, results, args []uint64) error {
			results[0] = uint64(bits.Len64(args[0]) - 1)
			return nil
		},
	}}))
	defer dev.Close()
	m := ir.NewModule()
	m.NewKernel("k", ir.Param{Name: "p", Type: ir.Pointer(ir.I32, addrspace.Global)}).Define(func(b *ir.Builder) {
		b.Store(b.Param(0), b.Asm(ir.Asm{Text: "bfind.u32 $0, $1;", Constraints: "=r,r"}, b.Load(b.Param(0))))
	})
	p := upload[int32](dev, 40)
	launch(t, compile(t, dev, m), "k", 1, p)
	holds(t, p, 5)
}

// The rest is from tuning.md.

type Tile struct{ X, Y int }

// Blur adds neighbours, and is wrong for the widest tile.
func (t Tile) Blur(k *kernel.Builder, p struct{ Out, In kernel.Global[kernel.F32] }) {
	i := k.ThreadX()
	p.Out.Store(i, p.In.Load(i).Add(p.In.Load(i.Add(k.I32(1+int32(t.X/64))))))
}

func (Tile) Launch(mod *device.Module, out, in *device.Buffer[float32]) error {
	return must(mod.Kernel("blur")).Launch(block(out.Len()), out, in)
}

func compare(out *device.Buffer[float32], want []float32) error {
	if got, err := out.Download(); err != nil || !slices.Equal(got, want) {
		return errors.Join(err, fmt.Errorf("got %v", got))
	}
	return nil
}

func TestTuning(t *testing.T) {
	t.Setenv("GONVVM_CACHE", "off")
	ctx, dev, width, height := t.Context(), simulator(t), 2, 1
	in, out, want := upload[float32](dev, 1, 2, 4, 8), upload[float32](dev, 0, 0), []float32{3, 6}
	best, err := tune.Best(ctx, dev, tune.Job[Tile]{
		Name:     fmt.Sprint("blur ", width, "x", height),
		Variants: []Tile{{16, 16}, {32, 8}, {64, 4}},
		Define:   func(t Tile, m *ir.Module) { kernel.Define(m, "blur", t.Blur) },
		Launch:   func(t Tile, mod *device.Module) error { return t.Launch(mod, out, in) },
		Check: func(run func() error) error {
			return cmp.Or(out.Clear(), run(), compare(out, want))
		},
	}, tune.Options{Progress: new(strings.Builder), Budget: time.Millisecond})
	succeed(t, err)
	succeed(t, cmp.Or(out.Clear(), best.Variant.Launch(best.Module, out, in)))
	holds(t, out, want...)
}
