package auto_test

import (
	"context"
	"errors"
	"fmt"
	"log"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/device/auto"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel"
	"github.com/gonvvm/gonvvm/nvptx"
)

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
	k, errKernel := mod.Kernel("squares")
	out, errOut := device.Alloc[int32](dev, 5)
	if err := errors.Join(errKernel, errOut); err != nil {
		log.Fatal(err)
	}
	if err := k.Launch(device.Config{Grid: device.Dim{X: 1}, Block: device.Dim{X: 5}}, out); err != nil {
		log.Fatal(err)
	}
	fmt.Println(out.Download())
	// Output: [0 1 4 9 16] <nil>
}
