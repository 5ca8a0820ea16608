package auto_test

import (
	"context"
	"fmt"
	"log"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/device/auto"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel"
	"github.com/gonvvm/gonvvm/nvptx"
)

// The same code gives the same result on a GPU and on the simulator.
func ExampleOpen() {
	m := ir.NewModule()
	kernel.Define(m, "squares", func(k *kernel.Builder, p struct{ Out kernel.Global[kernel.I32] }) {
		i := k.ThreadX()
		p.Out.Store(i, i.Mul(i))
	})

	ctx := context.Background()
	dev, err := auto.Open(ctx)
	if err != nil {
		log.Fatal(err)
	}
	defer dev.Close()
	mod, err := dev.Compile(ctx, m, nvptx.Options{})
	if err != nil {
		log.Fatal(err)
	}
	k, err := mod.Kernel("squares")
	if err != nil {
		log.Fatal(err)
	}
	out, err := device.Alloc[int32](dev, 5)
	if err != nil {
		log.Fatal(err)
	}
	if err := k.Launch(device.Config{Grid: device.Dim{X: 1}, Block: device.Dim{X: 5}}, out); err != nil {
		log.Fatal(err)
	}
	squares, err := out.Download()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(squares)
	// Output: [0 1 4 9 16]
}
