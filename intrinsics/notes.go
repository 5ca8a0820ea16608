package intrinsics

import (
	"strings"

	"github.com/gonvvm/gonvvm/internal/catalog"
)

// This file holds what neither LLVM's definitions nor the survey can tell.

// nativeBackends answers for the entries that the survey leaves out: libdevice, and
// the generic intrinsics, which must be right for every type.
func nativeBackends(in *Intrinsic) Backends {
	switch name := strings.TrimPrefix(in.Name, "llvm."); {
	case in.IsLibdevice(),
		catalog.Match("sqrt fma fmuladd fabs copysign floor ceil trunc rint nearbyint minnum maxnum", name),
		catalog.Match("ctpop ctlz cttz bitreverse bswap fshl fshr *.with.overflow memcpy memmove memset assume expect trap", name):
		return everyone
	case catalog.Match("abs smax smin umax umin *.sat round is.constant", name):
		return everyone &^ LibNVVM7
	}
	return 0
}

// threadNotes say how operations involve threads. The first that matches counts.
var threadNotes = [...]struct {
	names   string
	effects Effects
}{
	{"read.ptx.sreg.tid.? read.ptx.sreg.lane* read.ptx.sreg.warpid", PerThread},
	{"barrier0* bar.sync barrier.n barrier.cta.sync.aligned.all barrier.cta.red.*.aligned.all", SyncsBlock},
	{"barrier.cta.red.*.all", 0},
	{"bar.warp.sync", SyncsWarp},
	{"shfl.sync.* vote.*sync match.* redux.* elect.sync", SyncsWarp | PerThread},
	// LLVM leaves some of these free to move.
	{"mma.* wmma.* [hib]mma.* ldmatrix.* stmatrix.* tcgen05.ld.*", Convergent | SyncsWarp | PerThread},
	{"wgmma.* setmaxnreg.* barrier.cluster.*.aligned", Convergent | SyncsWarp},
	{"tcgen05.st.* tcgen05.wait.* tcgen05.*alloc*", Convergent | SyncsWarp},
}

func threadEffects(in *Intrinsic) Effects {
	name, ok := strings.CutPrefix(in.Name, "llvm.nvvm.")
	if !ok {
		return 0
	}
	for _, n := range &threadNotes {
		if catalog.Match(n.names, name) {
			return n.effects
		}
	}
	if in.Effects&Writes != 0 && len(in.Results) > 0 {
		return PerThread
	}
	return 0
}
