package conformance

import (
	"testing"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/internal/testing/gputest"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

func TestClusterShapeIsChosenAtLaunch(t *testing.T) {
	t.Parallel()
	const width, height = 16, 4
	m := ir.NewModule()
	m.NewKernel("rank", ir.Param{Type: ir.Pointer(ir.I32, addrspace.Global)}).Define(func(b *ir.Builder) {
		block := b.Add(b.Mul(b.Intrinsic("sreg.ctaid.y"), i32(width)), b.Intrinsic("sreg.ctaid.x"))
		b.Store(b.GEP(b.Param(0), block), b.Intrinsic("sreg.cluster.ctarank"))
	})
	g := gputest.Load(t, gputest.Recorded(t, func() *nvptx.Program { return gputest.Compile(t, m, "llc-22", target.SM90) }))
	stream, err := g.Device.NewStream()
	g.Must(err)
	shapes := []device.Dim{{}, {X: 2}, {X: 4, Y: 2}}
	if g.Device.Info().Arch == target.SM90 {
		shapes = append(shapes, device.Dim{X: 16}) // more than the portable 8
	}
	for _, shape := range shapes {
		out := gputest.Alloc[int32](g, width*height)
		g.Launch("rank", device.Config{Grid: device.Dim{X: width, Y: height}, Block: device.Dim{X: 32}, Cluster: shape, Shared: 256, Stream: stream}, out)
		for i, got := range gputest.Download(g, out) {
			if c := shape.Full(); int(got) != i/width%c.Y*c.X+i%c.X {
				t.Fatalf("in clusters of %v, block %d has the rank %d", shape, i, got)
			}
		}
	}
}
