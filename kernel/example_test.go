package kernel_test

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

type DotArgs[V kernel.Value] struct {
	N    kernel.I32
	X, Y kernel.In[V]
	Sum  kernel.Global[V]
}

// Dot adds the dot product of X and Y to Sum, for any kind of number.
func Dot[V kernel.Number[V]](k *kernel.Builder, p DotArgs[V]) {
	sum := kernel.NewVar(k, kernel.Const[V](k, 0))
	for i := range k.GridStride(p.N) {
		sum.Set(sum.Get().Add(p.X.Load(i).Mul(p.Y.Load(i))))
	}
	total := kernel.BlockReduce(k, sum.Get(), V.Add)
	k.If(k.ThreadX().Eq(k.I32(0)), func() { p.Sum.AtomicAdd(k.I32(0), total) })
}

func Example() {
	m := ir.NewModule()
	kernel.Define(m, "dot_f32", Dot[kernel.F32])

	ctx := context.Background()
	dev := check(auto.Open(ctx))
	defer dev.Close()
	mod := check(dev.Compile(ctx, m, nvptx.Options{}))
	dot := check(mod.Kernel("dot_f32"))
	x := check(device.Upload(dev, []float32{1, 2, 3}))
	sum := check(device.Alloc[float32](dev, 1))
	if err := dot.Launch(device.Config{Grid: device.Dim{X: 2}, Block: device.Dim{X: 64}}, x.Len(), x, x, sum); err != nil {
		log.Fatal(err)
	}
	fmt.Println(check(sum.Download()))
	// Output: [14]
}

// check returns x, or ends the program if there is an error.
func check[T any](x T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return x
}
