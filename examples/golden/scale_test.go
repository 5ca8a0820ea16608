package scale

import (
	"errors"
	"slices"
	"testing"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/device/auto"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel"
	"github.com/gonvvm/gonvvm/nvptx"
	"github.com/gonvvm/gonvvm/nvptx/target"
	"github.com/gonvvm/gonvvm/verify/golden"
)

// The files are testdata/TestScale.DIALECT.ll.
func TestScale(t *testing.T) {
	golden.Check(t, newModule[kernel.F32]())
}

// Each subtest has its own file, testdata/TestTypes/NAME.opaque.ll.
func TestTypes(t *testing.T) {
	for name, m := range map[string]*ir.Module{"f64": newModule[kernel.F64](), "i32": newModule[kernel.I32]()} {
		t.Run(name, func(t *testing.T) {
			golden.Check(t, m, golden.Dialects(ir.Opaque), golden.IgnoreNames())
		})
	}
}

// A golden file shows that the IR has not changed. A run, on the GPU or else the
// simulator, shows that it is right.
func TestValues(t *testing.T) {
	dev, err := auto.Open(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer dev.Close()
	t.Log("running on", dev.Info().Name)
	module, err := dev.Compile(t.Context(), newModule[kernel.F32](), nvptx.Options{})
	if err != nil {
		t.Fatal(err)
	}
	k, errKernel := module.Kernel("scale")
	x, errX := device.Upload(dev, []float32{1, -2, 3, 4})
	if err := errors.Join(errKernel, errX); err != nil {
		t.Fatal(err)
	}
	if err := k.Launch(device.Config{Grid: device.Dim{X: 1}, Block: device.Dim{X: 3}}, 2.5, x); err != nil {
		t.Fatal(err)
	}
	got, err := x.Download()
	if want := []float32{2.5, -5, 7.5, 4}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
}

// Patterns pin only what matters: one load, whose product is stored.
func TestOneLoad(t *testing.T) {
	text, err := newModule[kernel.F32]().Text(ir.Opaque, target.Default)
	if err != nil {
		t.Fatal(err)
	}
	golden.Match(t, text, `
		CHECK-LABEL: define void @scale(
		CHECK:       [[OLD:%.+]] = load float, ptr addrspace(1)
		CHECK-NEXT:  [[NEW:%.+]] = fmul float [[OLD]], %a
		CHECK-NOT:   = load
		CHECK:       store float [[NEW]],`)
}
