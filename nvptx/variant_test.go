package nvptx_test

import (
	"testing"

	"github.com/gonvvm/gonvvm/internal/testing/testenv"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

func TestTheGPUsVariantIsTakenWhenNeeded(t *testing.T) {
	m := ir.NewModule()
	m.NewKernel("k").Define(func(b *ir.Builder) { b.Asm(ir.Asm{Text: "wgmma.fence.sync.aligned;"}) })
	opts := pinned(t, "llc-22", 0)

	nvptx.PretendGPU(t, target.SM90, 90)
	specific, plain := compile(t, m, opts), compile(t, multiplyAdd(), opts)
	if specific.Arch != target.SM90a || plain.Arch != target.SM90 {
		t.Errorf("the targets are %v and %v", specific.Arch, plain.Arch)
	}
	testenv.Assemble(t, specific)
	_ = refused(t, m, pinned(t, "llc-22", target.SM90), "needs sm_90a")

	for _, gpu := range []target.Arch{target.SM80, target.SM120} {
		nvptx.PretendGPU(t, gpu, 90)
		_ = refused(t, m, opts, "the target is "+gpu.String()+" ")
	}

	nvptx.PretendGPU(t, target.Chip(9, 1), 90)
	_ = refused(t, m, opts, "the target is sm_90 ")
}
