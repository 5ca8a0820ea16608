package compat

import (
	"context"
	"fmt"
	"io"
	"log"
	"strings"
	"testing"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/device/auto"
	"github.com/gonvvm/gonvvm/internal/testing/testenv"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel"
	"github.com/gonvvm/gonvvm/nvptx"
)

type Args struct {
	N kernel.I32
	A kernel.F32
	X kernel.In[kernel.F32] // global memory, read-only
	Y kernel.Global[kernel.F32]
}

func Saxpy(k *kernel.Builder, p Args) {
	for i := range k.GridStride(p.N) { // a loop on the device
		p.Y.Store(i, p.A.Mul(p.X.Load(i)).Add(p.Y.Load(i)))
	}
}

func readme(stdout io.Writer) {
	ctx, m := context.Background(), ir.NewModule()
	kernel.Define(m, "saxpy", Saxpy)
	fmt.Fprint(stdout, must(nvptx.Compile(ctx, m, nvptx.Options{})).PTX)

	dev := must(auto.Open(ctx)) // the GPU, or else the simulator
	defer dev.Close()
	saxpy := must(must(dev.Compile(ctx, m, nvptx.Options{})).Kernel("saxpy"))
	x, y := must(device.Upload(dev, []float32{1, 2, 3})), must(device.Upload(dev, []float32{10, 20, 30}))
	if err := saxpy.Launch(device.Config{Grid: device.Dim{X: 1}, Block: device.Dim{X: 32}}, 3, 2.0, x, y); err != nil {
		log.Fatal(err)
	}
	fmt.Fprintln(stdout, must(y.Download())) // [12 24 36]
}

func TestREADME(t *testing.T) {
	testenv.Toolchains(t)
	t.Setenv("GONVVM_DEVICE", "sim")
	var out strings.Builder
	readme(&out)
	contains(t, out.String(), ".entry saxpy(", "\n[12 24 36]\n")
}

func saxpyModule() *ir.Module {
	m := ir.NewModule()
	kernel.Define(m, "saxpy", Saxpy)
	return m
}
