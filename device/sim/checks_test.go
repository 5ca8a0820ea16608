package sim_test

import (
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/device/sim"
	"github.com/gonvvm/gonvvm/internal/testing/must"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel"
	"github.com/gonvvm/gonvvm/nvptx"
)

// args are those of every test kernel: 256 zeros, and whether to commit the fault. The verifier
// cannot see through a parameter, so it is left to the simulator.
type args struct {
	Data kernel.Global[kernel.I32]
	Bad  kernel.Bool
}

// A check is a kernel that breaks a rule if Bad is set, and otherwise just keeps it. The line
// of the fault ends with "// here", and that of the other thread with "// there".
type check struct {
	name, rule, says string
	blocks, threads  int
	body             func(k *kernel.Builder, p args)
}

func open(t testing.TB, options sim.Options) *device.Device {
	dev := must.Get(sim.Open(t.Context(), options))
	t.Cleanup(func() { must.Succeed(t, dev.Close()) })
	return dev
}

func load[P any](t testing.TB, dev *device.Device, body func(*kernel.Builder, P)) *device.Kernel {
	t.Helper()
	m := ir.NewModule()
	kernel.Define(m, "k", body)
	mod, err := dev.Compile(t.Context(), m, nvptx.Options{DisableRules: []string{"divergent-barrier", "divergent-warp"}})
	must.Succeed(t, err)
	k, err := mod.Kernel("k")
	must.Succeed(t, err)
	return k
}

func shape(blocks, threads int) device.Config {
	return device.Config{Grid: device.Dim{X: blocks}, Block: device.Dim{X: threads}}
}

func (c check) run(t *testing.T, options sim.Options, bad bool) ([]int32, error) {
	t.Helper()
	dev := open(t, options)
	data := must.Get(device.Alloc[int32](dev, 256))
	must.Succeed(t, load(t, dev, c.body).Launch(shape(c.blocks, c.threads), data, bad))
	return data.Download()
}

func lineAt(pos ir.Pos) string {
	return strings.Split(string(must.Get(os.ReadFile(pos.File))), "\n")[pos.Line-1]
}

func runChecks(t *testing.T, checks []check) {
	for _, c := range checks {
		t.Run(c.name, func(t *testing.T) {
			for seed := range uint64(8) {
				if _, err := c.run(t, sim.Options{Seed: seed}, false); err != nil {
					t.Fatalf("with seed %d, the twin raises an alarm: %v", seed, err)
				}
				_, err := c.run(t, sim.Options{Seed: seed}, true)
				var f *sim.Fault
				if !errors.As(err, &f) || !errors.Is(err, device.ErrFault) || f.Rule != c.rule {
					t.Fatalf("with seed %d, got %v, want a fault of rule %s", seed, err, c.rule)
				}
				here, there := lineAt(f.At.Pos), "// there"
				if f.Other != nil {
					there = lineAt(f.Other.Pos)
				}
				if seed == 0 && (!strings.Contains(f.Message, c.says) || !strings.Contains(here, "// here") || !strings.Contains(there, "there")) {
					t.Errorf("got %v, want %q at the marked lines", err, c.says)
				}
				if c.rule == "race" && (f.Other == nil || f.Other.Block == f.At.Block && f.Other.Thread == f.At.Thread && !strings.Contains(c.name, "own")) {
					t.Errorf("%v does not name a second thread", err)
				}
			}
		})
	}
}

// either returns bad in the kernel that commits the fault, and else good.
func either(k *kernel.Builder, p args, bad, good int32) kernel.I32 {
	return kernel.Select(p.Bad, k.I32(bad), k.I32(good))
}

func only(k *kernel.Builder, index kernel.I32, n int32, body func()) { k.If(index.Eq(k.I32(n)), body) }

func TestAccesses(t *testing.T) {
	type pair struct {
		kernel.Struct
		Flag  kernel.I8
		Value kernel.I64
	}
	runChecks(t, []check{
		{"past the end", "out-of-bounds", "thread (127,0,0) of block (1,0,0) writes 4 bytes at offset 1024 of buffer data, which has 1024 bytes", 2, 128, func(k *kernel.Builder, p args) {
			p.Data.Store(k.GlobalX().I32().Add(either(k, p, 1, 0)), k.I32(1)) // here
		}},
		{"before the start", "out-of-bounds", "offset -4 of", 1, 1, func(k *kernel.Builder, p args) {
			p.Data.Load(either(k, p, -1, 0)) // here
		}},
		{"far away", "out-of-bounds", "offset 8589934588", 1, 32, func(k *kernel.Builder, p args) {
			p.Data.Load(either(k, p, 1<<31-1, 255)) // here
		}},
		{"half in", "out-of-bounds", "reads 8 bytes at offset 1020", 1, 1, func(k *kernel.Builder, p args) {
			p.Data.Load2(either(k, p, 255, 254), ir.Align(4)) // here
		}},
		{"shared", "out-of-bounds", "of shared variable first", 1, 1, func(k *kernel.Builder, p args) {
			first, second := kernel.NewShared[kernel.I32](k, "first", 4), kernel.NewShared[kernel.I32](k, "second", 4)
			second.Store(k.I32(0), k.I32(1))
			first.Store(either(k, p, 4, 3), k.I32(1)) // here
		}},
		{"dynamic shared", "out-of-bounds", "which has 0 bytes", 1, 1, func(k *kernel.Builder, p args) {
			k.If(p.Bad, func() { kernel.DynamicShared[kernel.I32](k).Store(k.I32(0), k.I32(1)) }) // here
		}},
		{"local", "out-of-bounds", "local variable", 1, 32, func(k *kernel.Builder, p args) {
			kernel.NewLocal[kernel.I32](k, 4).Generic().Store(either(k, p, 4, 3), k.I32(1)) // here
		}},
		{"constant", "out-of-bounds", "variable table", 1, 1, func(k *kernel.Builder, p args) {
			kernel.NewConstant[kernel.I32](k.IR().Module(), "table", []int32{1, 2}).Ptr(k).Load(either(k, p, 2, 1)) // here
		}},
		{"null", "out-of-bounds", "null pointer", 1, 1, func(k *kernel.Builder, p args) {
			kernel.Select(p.Bad, kernel.Bitcast[kernel.Global[kernel.I32]](k.I64(0)), p.Data).Load(k.I32(3)) // here
		}},
		{"misaligned", "misaligned", "offset 8 of buffer data, which is not a multiple of 16", 1, 1, func(k *kernel.Builder, p args) {
			p.Data.Load4(either(k, p, 2, 4)) // here
		}},
		{"wrong space", "wrong-space", "through a pointer to shared memory", 1, 1, func(k *kernel.Builder, p args) {
			b, tile := k.IR(), kernel.NewShared[kernel.I32](k, "tile", 1)
			generic := kernel.ToIR(k, kernel.Select(p.Bad, p.Data.Generic(), tile.Generic()))
			b.Store(b.SpaceCast(generic, addrspace.Shared), ir.Int(ir.I32, 1)) // here
		}},
		{"returned", "use-after-free", "whose function has returned", 1, 1, func(k *kernel.Builder, p args) {
			own := kernel.NewFunc[args, kernel.Generic[kernel.I32]](k.IR().Module(), "own").Define(func(k *kernel.Builder, p args) kernel.Generic[kernel.I32] {
				return kernel.Select(p.Bad, kernel.NewLocal[kernel.I32](k, 1).Generic(), p.Data.Generic())
			})
			own.Call(k, p).Store(k.I32(0), k.I32(1)) // here
		}},
		{"freed", "use-after-free", "memory from malloc, which has been freed", 2, 2, func(k *kernel.Builder, p args) {
			b, bytes := k.IR(), ir.Pointer(ir.I8, addrspace.Generic)
			heap := b.Call(b.Module().Extern("malloc", bytes, ir.Param{Type: ir.I64}), ir.Int(ir.I64, 8))
			k.If(p.Bad, func() { b.Call(b.Module().Extern("free", ir.Void, ir.Param{Type: bytes}), heap) })
			b.Store(heap, ir.Int(ir.I8, 1)) // here
		}},
		{"unwritten shared", "unwritten", "reads byte 252 of shared variable tile", 2, 64, func(k *kernel.Builder, p args) {
			tile, i := kernel.NewShared[kernel.I32](k, "tile", 64), k.ThreadX()
			k.If(i.Lt(either(k, p, 63, 64)).Or(k.BlockX().Eq(k.I32(0))), func() { tile.Store(i, i) })
			k.Barrier()
			p.Data.Store(k.GlobalX(), tile.Load(i.Xor(k.I32(63)))) // here
		}},
		{"unwritten local", "unwritten", "reads byte 4 of local variable", 1, 2, func(k *kernel.Builder, p args) {
			own := kernel.NewLocal[kernel.I32](k, 2)
			own.Store(k.ThreadX(), k.I32(1))
			p.Data.Store(k.ThreadX(), own.Load(kernel.Select(p.Bad, k.I32(1), k.ThreadX()))) // here
		}},
		{"unwritten variable", "unwritten", "local variable", 1, 1, func(k *kernel.Builder, p args) {
			b := k.IR()
			x := b.Alloca(ir.I32)
			k.If(p.Bad.Not(), func() { b.Store(x, ir.Int(ir.I32, 1)) })
			b.Store(kernel.ToIR(k, p.Data), b.Load(x)) // here
		}},
		{"unwritten, but copied", "unwritten", "reads byte 8", 1, 1, func(k *kernel.Builder, p args) {
			from, to := kernel.NewLocal[pair](k, 1), kernel.NewLocal[pair](k, 1)
			kernel.Field[kernel.I8](from, "Flag").Store(k.I32(0), kernel.Const[kernel.I8](k, 1))
			k.If(p.Bad.Not(), func() { kernel.Field[kernel.I64](from, "Value").Store(k.I32(0), k.I64(1)) })
			kernel.Intrinsic[kernel.Void](k, "memcpy", to, from, k.I64(16), k.Bool(false))
			p.Data.Store(k.I32(0), to.Load(k.I32(0)).Value.I32()) // here
		}},
		{"unwritten, but not chosen", "unwritten", "thread (1,0,0) of block (0,0,0) reads byte 4 of shared", 1, 2, func(k *kernel.Builder, p args) {
			tile, i := kernel.NewShared[kernel.I32](k, "tile", 2), k.ThreadX()
			only(k, i, 0, func() { tile.Store(i, i) })
			twice := tile.Load(i).Mul(k.I32(2)) // here
			p.Data.Store(i, kernel.Select(below(k, p, 2, 1), twice, i))
		}},
		{"unwritten, and added to", "unwritten", "", 1, 1, func(k *kernel.Builder, p args) {
			tile, i := kernel.NewShared[kernel.I32](k, "tile", 1), k.ThreadX()
			k.If(p.Bad.Not(), func() { tile.Store(i, i) })
			tile.Store(i, tile.Load(i).Add(k.I32(1))) // here
		}},
		{"unwritten, and moved", "unwritten", "of shared variable to", 1, 1, func(k *kernel.Builder, p args) {
			from, to, i := kernel.NewShared[kernel.I32](k, "from", 1), kernel.NewShared[kernel.I32](k, "to", 1), k.ThreadX()
			to.Store(i, from.Load(i))
			k.If(p.Bad, func() { p.Data.Store(i, to.Load(i)) }) // here
		}},
		{"division", "undefined", "thread (3,0,0) of block (0,0,0) divides by zero", 1, 4, func(k *kernel.Builder, p args) {
			_ = k.I32(1).Div(k.ThreadX().Sub(either(k, p, 3, 4))) // here
		}},
		{"assertion", "trap", `thread (5,0,0) of block (0,0,0) fails a check: in range`, 1, 6, func(k *kernel.Builder, p args) {
			k.Assert(k.ThreadX().Lt(either(k, p, 5, 6)), "in range") // here
		}},
		{"trap", "trap", "traps", 1, 1, func(k *kernel.Builder, p args) {
			k.If(p.Bad, func() { k.Trap() }) // here
		}},
		{"recursion", "out-of-bounds", "overflows its stack", 1, 2, func(k *kernel.Builder, p args) {
			type count struct{ N kernel.I32 }
			f := kernel.NewFunc[count, kernel.Void](k.IR().Module(), "down")
			f.Define(func(k *kernel.Builder, p count) (none kernel.Void) {
				k.If(p.N.Ne(k.I32(0)), func() { f.Call(k, count{p.N.Sub(k.I32(1))}) }) // here
				return none
			})
			f.Call(k, count{either(k, p, -1, 500)})
		}},
	})
}

func TestFreedBuffer(t *testing.T) {
	dev := open(t, sim.Options{})
	k := load(t, dev, func(k *kernel.Builder, p struct {
		Slot kernel.Global[kernel.Global[kernel.I32]]
		Data kernel.Global[kernel.I32]
	}) {
		k.If(p.Data.IsNil().Not(), func() { p.Slot.Store(k.I32(0), p.Data) })
		p.Slot.Load(k.I32(0)).Store(k.I32(0), k.I32(1))
	})
	slot, data := must.Get(device.Alloc[uint64](dev, 1)), must.Get(device.Alloc[int32](dev, 1))
	must.Succeed(t, errors.Join(k.Launch(shape(1, 1), slot, data), k.Launch(shape(1, 1), slot, nil), data.Free()))
	must.Get(device.Alloc[int32](dev, 1)) // which must not take its place
	must.Succeed(t, k.Launch(shape(1, 1), slot, nil))
	if err := dev.Synchronize(); err == nil || !strings.Contains(err.Error(), "use-after-free") {
		t.Errorf("got %v", err)
	}
}
