package matmul_test

import (
	"cmp"
	"context"
	"fmt"
	"log"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/device/auto"
	"github.com/gonvvm/gonvvm/device/tiled"
	"github.com/gonvvm/gonvvm/examples/matmul"
	"github.com/gonvvm/gonvvm/kernel"
	"github.com/gonvvm/gonvvm/kernel/tile"
	"github.com/gonvvm/gonvvm/minifloat"
)

// A layer of a network: the epilogue adds a bias to each row, and replaces what is negative by zero.
func Example() {
	layer := matmul.New[kernel.F16, kernel.F32](matmul.Options{Epilogue: func(r matmul.Result) tile.Reg[kernel.F32] {
		_, columns := r.Sum.Shape()
		bias := r.Extra[0].Load(r.Group, 1, columns, r.Int(0), r.Column)
		return tile.Zip(r.Sum, bias, func(x, bias kernel.F32) kernel.F32 { return x.Add(bias).Max(r.F32(0)) })
	}})

	dev, err := auto.Open(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	defer dev.Close()
	h := minifloat.From[minifloat.Float16]
	a, errA := device.Upload(dev, []minifloat.Float16{h(1), h(2), h(3), h(4)})
	bias, errBias := device.Upload(dev, []float32{-10, 100})
	c, errC := device.Alloc[float32](dev, 4)
	square := tiled.NewTensor(a, 2, 2)
	if err := cmp.Or(errA, errBias, errC, layer.Launch(nil, tiled.NewTensor(c, 2, 2), square, square, tiled.NewTensor(bias, 2))); err != nil {
		log.Fatal(err)
	}
	fmt.Println(c.Download())
	// Output: [0 110 5 122] <nil>
}
