package nvptx

import (
	"testing"

	"github.com/gonvvm/gonvvm/internal/backend"
	"github.com/gonvvm/gonvvm/internal/lower"
	"github.com/gonvvm/gonvvm/intrinsics"
	"github.com/gonvvm/gonvvm/ir"
)

// The entry is made up, since the catalogue gives its real gaps a portable form.
func TestKnownGapIsRefusedAtTheCall(t *testing.T) {
	m, at := ir.NewModule(), ir.Pos{File: "kernel.dsl", Line: 7}
	var call ir.Node
	m.NewKernel("k").Define(func(b *ir.Builder) {
		m.SetPos(at)
		call, _ = b.Intrinsic("sreg.tid.x").LLIR().(ir.Node)
	})
	for _, c := range []struct {
		reader               intrinsics.Readers
		established, refused bool
	}{
		{intrinsics.LLC22, true, false},
		{intrinsics.LLC16, true, true},
		{intrinsics.LLC16, false, false},
	} {
		entry := &intrinsics.Intrinsic{Name: "llvm.nvvm.new", Readers: intrinsics.LLC22, Established: c.established}
		ds := (&job{module: m}).beyond(&backend.Abilities{Reader: c.reader}, &lower.Module{Unportable: []lower.Call{{At: call, Entry: entry}}})
		if (len(ds) > 0) != c.refused || c.refused && ds[0].Pos != at {
			t.Errorf("%+v: got %v", c, ds)
		}
	}
}
