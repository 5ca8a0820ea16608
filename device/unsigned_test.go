package device_test

import (
	"testing"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/internal/testing/must"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel"
	"github.com/gonvvm/gonvvm/nvptx"
)

func TestUnsignedParametersHaveTheirOwnRange(t *testing.T) {
	dev, _ := newFake(t)
	m := ir.NewModule()
	kernel.Define(m, "k", func(*kernel.Builder, struct{ N kernel.U32 }) {})
	k := must.Get(must.Get(dev.Compile(t.Context(), m, nvptx.Options{})).Kernel("k"))
	must.Succeed(t, k.Launch(one, 3_000_000_000))
	wantError(t, k.Launch(one, -1), device.ErrArgument, "is negative")
	wantError(t, k.Launch(one, int32(-1)), device.ErrArgument, "is negative")
	wantError(t, k.Launch(one, 1<<32), device.ErrArgument, "does not fit")
}

func TestSignedParametersHaveTheirOwnRange(t *testing.T) {
	type args struct {
		A kernel.I8
		B struct{ N kernel.I64 }
	}
	dev, _ := newFake(t)
	m := ir.NewModule()
	kernel.Define(m, "k", func(*kernel.Builder, args) {})
	k := must.Get(must.Get(dev.Compile(t.Context(), m, nvptx.Options{})).Kernel("k"))
	must.Succeed(t, k.Launch(one, -128, [1]uint64{1<<63 - 1}))
	must.Succeed(t, k.Launch(one, uint8(127), [1]int64{-1}))
	for _, args := range [][]any{{200, [1]int{}}, {uint(128), [1]int{}}, {uint8(200), [1]int{}}, {0, [1]uint64{1 << 63}}} {
		wantError(t, k.Launch(one, args...), device.ErrArgument, "the parameter is signed")
	}
}
