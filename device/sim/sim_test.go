package sim_test

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/device/sim"
	"github.com/gonvvm/gonvvm/internal/testing/must"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel"
	"github.com/gonvvm/gonvvm/nvptx"
)

// tickets records the order in which the threads come to an atomic.
var tickets = check{blocks: 5, threads: 51, body: func(k *kernel.Builder, p args) {
	p.Data.Store(p.Data.AtomicAdd(k.I32(255), k.I32(1)), k.GlobalX().I32())
}}

func TestTheSeedAloneDecidesAmongGoroutines(t *testing.T) {
	var orders [][]int32
	for seed := range uint64(6) {
		order := must.Get(tickets.run(t, sim.Options{Seed: seed, Workers: 1}, false))
		for _, options := range []sim.Options{{Seed: seed, Workers: 3}, {Seed: seed, Workers: 16, NoRaceChecks: true}} {
			if again := must.Get(tickets.run(t, options, false)); !slices.Equal(again, order) {
				t.Errorf("%+v gives %v, and one worker %v", options, again, order)
			}
		}
		if slices.ContainsFunc(orders, func(other []int32) bool { return slices.Equal(other, order) }) || slices.IsSorted(order) != (seed == 0) {
			t.Errorf("seed %d gives no order of its own: %v", seed, order)
		}
		if orders = append(orders, order); len(slices.Compact(slices.Sorted(slices.Values(order)))) != 256 {
			t.Errorf("some ticket is given twice: %v", order)
		}
	}
}

func TestFaultsAndMemoryAreEqualOnAnyGoroutines(t *testing.T) {
	var first string
	for i := range 20 {
		dev := open(t, sim.Options{Workers: 1 + i%8})
		data := must.Get(device.Alloc[int32](dev, 40_000))
		must.Succeed(t, load(t, dev, func(k *kernel.Builder, p args) {
			at := k.GlobalX().Rem(k.I64(39_000))
			p.Data.Store(at, p.Data.Load(at).Add(k.I32(1)))
		}).Launch(shape(2000, 64), data, true))
		err := dev.Synchronize()
		if got := fmt.Sprint(err, must.Get(data.Download())); i == 0 && err != nil {
			first = got
		} else if got != first {
			t.Fatalf("run %d differs: %.400s", i, got)
		}
	}
}

// Each thread waits for the one after it, and counts as it waits, so its loop is never idle.
func TestThreadsSpinOnOneAnother(t *testing.T) {
	chain := check{blocks: 3, threads: 40, body: func(k *kernel.Builder, p args) {
		i, spins := k.GlobalX(), kernel.NewVar(k, k.I32(0))
		k.While(func() kernel.Bool { return i.Lt(k.I64(119)).And(p.Data.Load(i.Add(k.I64(1)), ir.Acquire).Eq(k.I32(0))) }, func() {
			spins.Set(spins.Get().Add(k.I32(1)))
		})
		p.Data.Store(i.Add(k.I64(128)), spins.Get())
		p.Data.Store(i, p.Data.Load(i.Add(k.I64(1))).Add(k.I32(1)), ir.Release)
	}}
	for seed := range uint64(3) {
		got, err := chain.run(t, sim.Options{Seed: seed}, false)
		if must.Succeed(t, err); got[0] != 120 || got[119] != 1 {
			t.Errorf("seed %d gives %v", seed, got)
		}
	}
}

func endless(k *kernel.Builder, p args) {
	k.While(nil, func() {
		k.IfElse(p.Bad, func() { p.Data.AtomicAdd(k.I32(0), k.I32(1)) }, func() { p.Data.Store(k.GlobalX(), k.I32(1)) })
		k.Barrier()
	})
}

func TestEndlessKernelsEnd(t *testing.T) {
	for _, withAtomics := range []bool{false, true} {
		var f *sim.Fault
		_, err := check{blocks: 4, threads: 64, body: endless}.run(t, sim.Options{MaxSteps: 10_000}, withAtomics)
		if !errors.As(err, &f) || f.Rule != "step-limit" || !strings.HasSuffix(f.Pos.File, "sim_test.go") {
			t.Errorf("got %v", err)
		}
		ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
		defer cancel()
		dev := must.Get(sim.Open(ctx, sim.Options{MaxSteps: math.MaxInt64}))
		must.Succeed(t, load(t, dev, endless).Launch(shape(4, 64), must.Get(device.Alloc[int32](dev, 256)), withAtomics))
		if err := dev.Close(); !errors.Is(err, context.DeadlineExceeded) || !errors.Is(err, device.ErrFault) {
			t.Errorf("got %v", err)
		}
	}
	if _, err := (check{blocks: 100_000, threads: 1, body: func(*kernel.Builder, args) {}}).run(t, sim.Options{MaxSteps: 10}, false); err != nil {
		t.Errorf("the limit is for a block, not for the grid: %v", err)
	}
}

func TestMemoryDoesNotGrowWithTheGrid(t *testing.T) {
	work := func(blocks int) uint64 {
		return allocated(func() {
			must.Get(check{blocks: blocks, threads: 64, body: func(k *kernel.Builder, p args) {
				total := kernel.BlockReduce(k, p.Data.Load(k.ThreadX()), kernel.I32.Add)
				k.If(total.Ne(k.I32(0)), k.Trap)
			}}.run(t, sim.Options{Workers: 2}, false))
		})
	}
	if small, large := work(100), work(10_000); large > 2*small {
		t.Errorf("100 blocks allocate %d bytes, and 10,000 allocate %d", small, large)
	}
}

func TestPrintf(t *testing.T) {
	var out strings.Builder
	_, err := check{blocks: 3, threads: 2, body: func(k *kernel.Builder, _ args) {
		text := kernel.NewConstant[kernel.U8](k.IR().Module(), "text", []byte("é\x00")).Ptr(k)
		k.Printf("%d.%d ", k.BlockX(), k.ThreadX())
		k.If(k.GlobalX().Eq(k.I64(5)), func() {
			k.Printf("%d %u %#x %5.2f|%-*d|%g %e %c %4s 100%%", k.I64(-1<<40), k.I32(-1), k.U32(255), k.F32(2.5), k.I32(3), k.I32(7), k.F16(0.5), k.F64(math.Inf(-1)), k.I32('x'), text)
		})
	}}.run(t, sim.Options{Stdout: &out}, false)
	const want = "0.0 0.1 1.0 1.1 2.0 2.1 -1099511627776 4294967295 0xff  2.50|7  |0.5 -inf x   é 100%"
	if must.Succeed(t, err); out.String() != want {
		t.Errorf("got  %q\nwant %q", out.String(), want)
	}
}

const swapText = "vswap.b32 $0, $1, $2, $3;" // which PTX lacks

func foreign() *ir.Module {
	m := ir.NewModule()
	kernel.Define(m, "plain", func(k *kernel.Builder, p args) {
		b := k.IR()
		lane := b.Asm(ir.Asm{Text: "mov.u32 $0, %laneid;", Constraints: "=r"})
		p.Data.Store(k.ThreadX(), kernel.FromIR[kernel.I32](k, b.Asm(ir.Asm{Constraints: "=r,0"}, lane)))
	})
	kernel.Define(m, "foreign", func(k *kernel.Builder, p args) {
		b := k.IR()
		both := b.Asm(ir.Asm{Text: swapText, Constraints: "=r,=r,r,r"}, kernel.ToIR(k, k.ThreadX()), ir.Int(ir.I32, 9))
		at := p.Data.At(k.ThreadX().Add(either(k, p, 255, 0)))
		b.Call(m.Extern("put", ir.Void, ir.Param{Type: kernel.TypeOf[kernel.Global[kernel.I32]]()}, ir.Param{Type: ir.I32}), kernel.ToIR(k, at), b.Sub(b.Extract(both, 0), b.Extract(both, 1)))
	})
	return m
}

func TestWhatItCannotRunIsRefusedOrSupplied(t *testing.T) {
	run := func(name string, funcs map[string]sim.Func, bad bool) ([]int32, error) {
		dev := open(t, sim.Options{Funcs: funcs})
		k, err := must.Get(dev.Compile(t.Context(), foreign(), nvptx.Options{})).Kernel(name)
		if err != nil {
			return nil, err
		}
		data := must.Get(device.Alloc[int32](dev, 256))
		must.Succeed(t, k.Launch(shape(1, 3), data, bad))
		return data.Slice(0, 3).Download()
	}
	if got, err := run("plain", nil, false); !slices.Equal(got, []int32{0, 1, 2}) {
		t.Errorf("a kernel beside it gives %v, %v", got, err)
	}
	var refused ir.Diagnostics
	if _, err := run("foreign", nil, false); !errors.Is(err, sim.ErrUnsupported) || !errors.As(err, &refused) || len(refused) != 2 ||
		!strings.Contains(refused[0].Message, "vswap.b32") || !strings.Contains(lineAt(refused[0].Pos), "swapText") || !strings.Contains(refused[1].Message, "put") {
		t.Errorf("got %v", err)
	}
	funcs := map[string]sim.Func{
		swapText: func(_ *sim.Thread, results, args []uint64) error {
			results[0], results[1] = args[1], args[0]
			return nil
		},
		"put": func(t *sim.Thread, _, args []uint64) error {
			t.Write(args[0], binary.LittleEndian.AppendUint32(nil, uint32(args[1])*uint32(t.Index.X+1)))
			return nil
		},
	}
	if got, err := run("foreign", funcs, false); !slices.Equal(got, []int32{9, 16, 21}) {
		t.Errorf("got %v, %v", got, err)
	}
	if _, err := run("foreign", funcs, true); err == nil || !strings.Contains(err.Error(), "out-of-bounds") {
		t.Errorf("a write past the end gives %v", err)
	}
	funcs["put"] = func(*sim.Thread, []uint64, []uint64) error { return io.ErrShortWrite }
	if _, err := run("foreign", funcs, false); !errors.Is(err, io.ErrShortWrite) {
		t.Errorf("got %v", err)
	}
}

func TestLimits(t *testing.T) {
	dev := open(t, sim.Options{Memory: 1000})
	for want, err := range map[error]error{
		device.ErrOutOfMemory: must.ErrOf(device.Alloc[byte](dev, 1001)),
		sim.ErrUnsupported:    must.ErrOf(dev.Load(&nvptx.Program{})),
		device.ErrArgument:    must.ErrOf(sim.Open(t.Context(), sim.Options{Workers: -1})),
		device.ErrConfig:      load(t, dev, func(*kernel.Builder, struct{}) {}).Launch(device.Config{Grid: device.Dim{X: 1 << 30, Y: 5}, Block: device.Dim{X: 1}}),
	} {
		if !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
	for range 3 {
		must.Succeed(t, must.Get(device.Alloc[byte](dev, 1000)).Free())
	}
}
