package device_test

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

type scaleArgs struct {
	N      kernel.I32
	Factor kernel.F32
	Data   kernel.Global[kernel.F32]
}

func scale(k *kernel.Builder, p scaleArgs) {
	for i := range k.GridStride(p.N) {
		p.Data.Store(i, p.Factor.Mul(p.Data.Load(i)))
	}
}

func scaleOnDevice(data []float32, factor float32) ([]float32, error) {
	dev, err := auto.Open(context.Background()) // the GPU, or else the simulator
	if err != nil {
		return nil, err
	}
	defer dev.Close() // frees the module and the buffer too

	m := ir.NewModule()
	kernel.Define(m, "scale", scale)
	mod, err := dev.Compile(context.Background(), m, nvptx.Options{})
	if err != nil {
		return nil, err
	}
	k, err := mod.Kernel("scale")
	if err != nil {
		return nil, err
	}
	buffer, err := device.Upload(dev, data)
	if err != nil {
		return nil, err
	}
	config := device.Config{Grid: device.Dim{X: dev.Info().Multiprocessors}, Block: device.Dim{X: 256}}
	if err := k.Launch(config, len(data), factor, buffer); err != nil {
		return nil, err
	}
	return buffer.Download()
}

func Example() {
	scaled, err := scaleOnDevice([]float32{1, 2, 3}, 2)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(scaled)
	// Output: [2 4 6]
}
