package sim_test

import (
	"context"
	"errors"
	"fmt"
	"log"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/device/sim"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel"
	"github.com/gonvvm/gonvvm/nvptx"
)

// The simulator finds a data race, and names both threads.
func Example() {
	m := ir.NewModule()
	kernel.Define(m, "reverse", func(k *kernel.Builder, p struct{ Data kernel.Global[kernel.I32] }) {
		i := k.ThreadX()
		x := p.Data.Load(i)
		// A call of k.Barrier is missing here.
		p.Data.Store(k.I32(63).Sub(i), x)
	})

	ctx := context.Background()
	dev, err := sim.Open(ctx, sim.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer dev.Close()
	mod, err := dev.Compile(ctx, m, nvptx.Options{})
	if err != nil {
		log.Fatal(err)
	}
	reverse, err := mod.Kernel("reverse")
	if err != nil {
		log.Fatal(err)
	}
	data, err := device.Alloc[int32](dev, 64)
	if err != nil {
		log.Fatal(err)
	}
	if err := reverse.Launch(device.Config{Grid: device.Dim{X: 1}, Block: device.Dim{X: 64}}, data); err != nil {
		log.Fatal(err)
	}

	// The fault comes from the wait, and not from the launch.
	if fault, ok := errors.AsType[*sim.Fault](dev.Synchronize()); ok {
		fmt.Printf("%s between threads %d and %d\n", fault.Rule, fault.At.Thread.X, fault.Other.Thread.X)
	}
	// Output: race between threads 32 and 31
}

// A warp that writes 32 neighbouring floats touches 4 sectors of memory. This one writes every eighth float.
func ExampleProfile() {
	m := ir.NewModule()
	kernel.Define(m, "scatter", func(k *kernel.Builder, p struct{ Out kernel.Global[kernel.F32] }) {
		p.Out.Store(k.ThreadX().Mul(k.I32(8)), k.F32(1))
	})

	ctx := context.Background()
	profile := new(sim.Profile)
	dev, err := sim.Open(ctx, sim.Options{Profile: profile})
	if err != nil {
		log.Fatal(err)
	}
	defer dev.Close()
	mod, err := dev.Compile(ctx, m, nvptx.Options{})
	if err != nil {
		log.Fatal(err)
	}
	scatter, err := mod.Kernel("scatter")
	if err != nil {
		log.Fatal(err)
	}
	out, err := device.Alloc[float32](dev, 32*8)
	if err != nil {
		log.Fatal(err)
	}
	if err := scatter.Launch(device.Config{Grid: device.Dim{X: 1}, Block: device.Dim{X: 32}}, out); err != nil {
		log.Fatal(err)
	}
	if err := dev.Synchronize(); err != nil {
		log.Fatal(err)
	}

	worst := profile.Lines()[0]
	fmt.Println(worst.SectorsPerRequest, "sectors for each request")
	// Output: 32 sectors for each request
}
