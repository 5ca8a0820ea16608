package maths_test

import (
	"flag"
	"testing"

	"github.com/gonvvm/gonvvm/internal/device/sim/maths"
	"github.com/gonvvm/gonvvm/internal/testing/gputest"
	"github.com/gonvvm/gonvvm/nvptx"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

var samples = flag.Int("samples", 512, "operands for each entry on the GPU, a multiple of 128")

// TestAgainstGPU compares every form of every covered entry with the hardware.
func TestAgainstGPU(t *testing.T) {
	g := gputest.Load(t, gputest.Recorded(t, func() *nvptx.Program { return gputest.Compile(t, maths.Kernels(), "libnvvm-13.0", target.SM90a) }))
	in, out := gputest.Alloc[uint64](g, *samples*maths.Stride), gputest.Alloc[uint64](g, *samples*maths.Stride)
	maths.CompareKernels(t, *samples, func(kernel string, operands []uint64) []uint64 {
		g.Must(in.CopyFrom(operands))
		g.Launch(kernel, gputest.Shape(*samples/128, 128), in, out)
		return gputest.Download(g, out)
	})
}
