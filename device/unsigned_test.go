package device_test

import (
	"testing"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel"
	"github.com/gonvvm/gonvvm/nvptx"
)

func TestUnsignedParametersHaveTheirOwnRange(t *testing.T) {
	dev, _ := newFake(t)
	m := ir.NewModule()
	kernel.Define(m, "k", func(*kernel.Builder, struct{ N kernel.U32 }) {})
	k := must(must(dev.Compile(t.Context(), m, nvptx.Options{})).Kernel("k"))
	check(t, k.Launch(one, 3_000_000_000))
	wantError(t, k.Launch(one, -1), device.ErrArgument, "is negative")
	wantError(t, k.Launch(one, 1<<32), device.ErrArgument, "does not fit")
}
