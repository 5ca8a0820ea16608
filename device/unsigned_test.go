package device_test

import (
	"testing"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/internal/must"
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
	wantError(t, k.Launch(one, 1<<32), device.ErrArgument, "does not fit")
}
