package fast_test

import (
	"cmp"
	"context"
	"fmt"
	"log"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/device/auto"
	"github.com/gonvvm/gonvvm/examples/fast"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx"
)

func Example() {
	ctx := context.Background()
	dev, err := auto.Open(ctx)
	if err != nil {
		log.Fatal(err)
	}
	defer dev.Close()

	m := ir.NewModule()
	fast.DefaultTranspose.Define(m)
	mod, compileErr := dev.Compile(ctx, m, nvptx.Options{})
	x, uploadErr := device.Upload(dev, []float32{1, 2, 3, 4, 5, 6})
	y, allocErr := device.Alloc[float32](dev, 6)
	if err := cmp.Or(compileErr, uploadErr, allocErr, fast.DefaultTranspose.Launch(mod, y, x, 2, 3)); err != nil {
		log.Fatal(err)
	}
	fmt.Println(y.Download())
	// Output: [1 4 2 5 3 6] <nil>
}
