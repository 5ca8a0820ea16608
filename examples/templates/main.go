// Command templates makes dot products of three element types and two block sizes
// from one template, and checks each of them on the GPU or else the simulator.
//
//	go run ./examples/templates
//
// The command line makes the same module:
//
//	gonvvm ptx dot.ll.tmpl --set T=float32 --set T=float64 --set T=int32 --set Tile=64 --set Tile=256
package main

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/device/auto"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel/tmpl"
	"github.com/gonvvm/gonvvm/nvptx"
)

//go:embed *.tmpl
var templates embed.FS

func build() (*ir.Module, error) {
	t, err := tmpl.ParseFS(templates, "dot.ll.tmpl")
	if err != nil {
		return nil, err
	}
	variants, err := tmpl.Variants(map[string][]any{"T": {"float32", "float64", "int32"}, "Tile": {64, 256}})
	if err != nil {
		return nil, err
	}
	return t.Module(variants...)
}

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run() (err error) {
	m, err := build()
	if err != nil {
		return err
	}
	ctx := context.Background()
	switch program, err := nvptx.Compile(ctx, m, nvptx.Options{}); {
	case errors.Is(err, nvptx.ErrNoBackend): // the simulator needs none
		fmt.Println("no PTX: gonvvm doctor says how to get a back end")
	case err != nil:
		return err
	default:
		fmt.Printf("compiled %d kernels for %v with %s\n", len(program.Kernels), program.Arch, program.Compiler)
	}

	dev, err := auto.Open(ctx)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, dev.Close()) }()
	module, err := dev.Compile(ctx, m, nvptx.Options{})
	if err == nil {
		err = checkAll(dev, module)
	}
	if err == nil {
		fmt.Printf("ran on %s: all values are right\n", dev.Info().Name)
	}
	return err
}

func checkAll(dev *device.Device, module *device.Module) (err error) {
	for _, tile := range []int{64, 256} {
		err = errors.Join(err, check[float32](dev, module, tile), check[float64](dev, module, tile), check[int32](dev, module, tile))
	}
	return err
}

func check[T float32 | float64 | int32](dev *device.Device, module *device.Module, tile int) error {
	const n, blocks = 100_003, 7
	x, y, want := make([]T, n), make([]T, n), make([]T, blocks)
	for i := range x { // small whole numbers sum exactly in any order
		x[i], y[i] = T(i%13-5), T(i%7)
		want[i/tile%blocks] += x[i] * y[i]
	}
	name := fmt.Sprintf("dot_%T_%d", x[0], tile)
	k, errKernel := module.Kernel(name)
	dx, errX := device.Upload(dev, x)
	dy, errY := device.Upload(dev, y)
	sums, errSums := device.Alloc[T](dev, blocks)
	if err := errors.Join(errKernel, errX, errY, errSums); err != nil {
		return err
	}
	if err := k.Launch(device.Config{Grid: device.Dim{X: blocks}, Block: device.Dim{X: tile}}, n, dx, dy, sums); err != nil {
		return err
	}
	got, err := sums.Download()
	if err == nil && !slices.Equal(got, want) {
		err = fmt.Errorf("%s gives %v, want %v", name, got, want)
	}
	return err
}
