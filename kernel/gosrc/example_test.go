package gosrc_test

import (
	"context"
	"fmt"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/device/auto"
	"github.com/gonvvm/gonvvm/kernel/gosrc"
	"github.com/gonvvm/gonvvm/nvptx"
)

func must[T any](x T, err error) T {
	if err != nil {
		panic(err)
	}
	return x
}

// This compiles a kernel, and runs it on the GPU or else on the simulator. The helper "must" panics on an error.
func Example() {
	m := must(gosrc.Text("saxpy.go", `package kernels

import "github.com/gonvvm/gonvvm/kernel/gpu"

//gonvvm:kernel
func Saxpy(n int32, a float32, x, y []float32) {
	if i := gpu.GlobalX(); i < n {
		y[i] = a*x[i] + y[i]
	}
}`, gosrc.Options{}))

	ctx := context.Background()
	dev := must(auto.Open(ctx))
	defer dev.Close()
	mod := must(dev.Compile(ctx, m, nvptx.Options{}))
	saxpy := must(mod.Kernel("Saxpy"))
	x := must(device.Upload(dev, []float32{1, 2, 3}))
	y := must(device.Upload(dev, []float32{10, 20, 30}))
	config := device.Config{Grid: device.Dim{X: 1}, Block: device.Dim{X: 32}}
	if err := saxpy.Launch(config, int32(3), float32(2), x, y); err != nil {
		panic(err)
	}
	fmt.Println(must(y.Download()))
	// Output: [12 24 36]
}

// Code outside the subset gets an error with its position and a remedy.
func ExampleText_refusal() {
	_, err := gosrc.Text("scratch.go", `package kernels

//gonvvm:kernel
func Scratch(x []float32) {
	copy(make([]float32, len(x)), x)
}`, gosrc.Options{})
	fmt.Println(err)
	// Output:
	// scratch.go:5:7: error: there is no heap on the device, so make needs a constant capacity [go-subset]
	// 	hint: write make([]T, n, 64) with the most that n can be, or slice gpu.Shared memory, or let the host pass a slice
}
