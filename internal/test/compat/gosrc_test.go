package compat

import (
	"errors"
	"fmt"
	"testing"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel"
	"github.com/gonvvm/gonvvm/kernel/gosrc"
	"github.com/gonvvm/gonvvm/nvptx"
)

func TestGoSource(t *testing.T) {
	ctx, dev, config := t.Context(), simulator(t), block(32)
	n, a, xBuffer, yBuffer := 3, 2.0, upload[float32](dev, 1, 2, 3), upload[float32](dev, 10, 20, 30)
	m := must(gosrc.File("testdata/kernels.go", gosrc.Options{}))
	mod := must(dev.Compile(ctx, m, nvptx.Options{}))
	saxpy := must(mod.Kernel("Saxpy"))
	succeed(t, saxpy.Launch(config, n, a, xBuffer, yBuffer))
	holds(t, yBuffer, 12, 24, 36)

	succeed(t, saxpy.Launch(config, n+1, a, xBuffer, yBuffer))
	err := dev.Synchronize()
	contains(t, fmt.Sprint(err), "kernels.go:8", "index out of range")
	if !errors.Is(err, device.ErrFault) {
		t.Errorf("%v is no fault", err)
	}
}

type TotalArgs struct {
	X kernel.In[kernel.I32] // a slice is a pointer and a length
	N kernel.I64
}

func TestGoSourceWithTheBuilder(t *testing.T) {
	type twiceArgs struct{ X kernel.I32 }
	dev, m := simulator(t), ir.NewModule()
	kernel.NewFunc[twiceArgs, kernel.I32](m, "twice").Define(func(_ *kernel.Builder, p twiceArgs) kernel.I32 { return p.X.Add(p.X) })
	total := kernel.Extern[TotalArgs, kernel.I32](m, "Total")
	kernel.Define(m, "k", func(k *kernel.Builder, p struct {
		X   kernel.In[kernel.I32]
		Out kernel.Global[kernel.I32]
	}) {
		p.Out.Store(k.I32(0), total.Call(k, TotalArgs{p.X, k.I64(3)}))
	})
	succeed(t, gosrc.Add(m, gosrc.Options{}, gosrc.Source{Name: "total.go", Text: read("testdata/total.go")}))
	mod, out, sum := compile(t, dev, m), upload[int32](dev, 0), upload[float32](dev, 0)
	launch(t, mod, "k", 1, upload[int32](dev, 1, 2, 3), out)
	holds(t, out, 12)
	launch(t, mod, "SumF32", 2, upload[float32](dev, 1, 2.5), sum)
	holds(t, sum, 3.5)
}
