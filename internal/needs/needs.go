// Package needs says which architecture and PTX version an operation needs.
package needs

import (
	"strings"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/types"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/internal/ll"
	"github.com/gonvvm/gonvvm/internal/ptxasm"
	"github.com/gonvvm/gonvvm/internal/support"
	"github.com/gonvvm/gonvvm/internal/typecheck"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// Need is the least target of an operation. Zero fields ask for nothing.
type Need struct {
	What string
	Arch target.Arch
	PTX  target.PTX
	// Targets is set for an entry of the catalogue. It is exact, where Arch is only the oldest.
	Targets support.Set
}

// Of returns what the instruction n of a well-formed module needs.
func Of(c *typecheck.Checker, n any) Need {
	if a, ok := ll.AsAccess(n); ok {
		switch {
		case a.Scope == ll.ScopeCluster:
			return Need{What: "cluster scope", Arch: target.SM90}
		case ll.Space(ll.TypeOf(a.Pointer)) == addrspace.ClusterShared:
			return Need{What: "cluster-shared memory", Arch: target.SM90}
		case a.Atomic() && !types.IsVector(a.Type) && ll.Bits(a.Type) == 128:
			return Need{What: "an atomic of 128 bits", Arch: target.SM90}
		case strings.HasPrefix(ll.CacheHintOf(n), "L1::"):
			return Need{What: "the cache hint " + ll.CacheHintOf(n), Arch: target.SM70}
		case a.Ordered():
			return Need{What: "an atomic with " + a.Ordering.String() + " ordering", Arch: target.SM70}
		}
	}
	switch i := n.(type) {
	case *llir.InstFence:
		if i.SyncScope == ll.ScopeCluster {
			return Need{What: "cluster scope", Arch: target.SM90}
		}
	case *llir.InstAlloca:
		if _, constant := ll.IntValue(i.NElems); i.NElems != nil && !constant {
			return Need{What: "an alloca of variable size", Arch: target.SM52}
		}
	case *llir.InstCall:
		if asm, ok := i.Callee.(*llir.InlineAsm); ok {
			return OfAsm(asm.Asm)
		}
		if f, ok := i.Callee.(*llir.Func); ok && typecheck.IsBuiltin(f) {
			return ofBuiltin(c, f.GlobalName, i)
		}
	}
	return Need{}
}

func ofBuiltin(c *typecheck.Checker, name string, call *llir.InstCall) Need {
	in, fault := c.Lookup(name)
	if fault != nil {
		return Need{}
	}
	o, fault := c.Resolve(in, call.Args, ll.TypeOf(call))
	if fault != nil {
		return Need{}
	}
	form, _ := c.Form(o, call.Args)
	need := Need{What: in.Name, Targets: form.Targets}
	if need.Arch, need.PTX = form.Targets.Least(); need.Arch != in.MinArch {
		need.What += " with these operands"
	}
	return need
}

// mnemonics lists PTX words that are newer than the oldest target. A word matches
// as a whole run of dot-separated parts.
var mnemonics = [...]Need{
	{What: "shfl.sync", PTX: 60},
	{What: "vote.sync", PTX: 60},
	{What: "bar.warp.sync", PTX: 60},
	{What: "barrier", PTX: 60},
	{What: "fns", PTX: 60},
	{What: "activemask", PTX: 62},
	{What: "%dynamic_smem_size", PTX: 41},
	{What: "%total_smem_size", PTX: 41},
	{What: "lop3", PTX: 43},
	{What: "alloca", Arch: target.SM52, PTX: 73},
	{What: "dp4a", Arch: target.SM61},
	{What: "dp2a", Arch: target.SM61},
	{What: "match", Arch: target.SM70},
	{What: "cvta.param", Arch: target.SM70, PTX: 77},
	{What: "fence", Arch: target.SM70},
	{What: "nanosleep", Arch: target.SM70, PTX: 63},
	{What: "wmma", Arch: target.SM70, PTX: 63},
	{What: "mma", Arch: target.SM70, PTX: 65},
	{What: "L2::cache_hint", Arch: target.SM80, PTX: 74},
	{What: "L2::64B", Arch: target.SM75, PTX: 74},
	{What: "L2::128B", Arch: target.SM75, PTX: 74},
	{What: "L2::256B", Arch: target.SM80, PTX: 74},
	{What: "L1::no_allocate", Arch: target.SM70, PTX: 74},
	{What: "L1::evict_first", Arch: target.SM70, PTX: 74},
	{What: "L1::evict_last", Arch: target.SM70, PTX: 74},
	{What: "createpolicy", Arch: target.SM80, PTX: 74},
	{What: "shared::cta", PTX: 78},
	{What: "bmsk", Arch: target.SM70, PTX: 76},
	{What: "szext", Arch: target.SM70, PTX: 76},
	{What: "ldmatrix", Arch: target.SM75, PTX: 65},
	{What: "movmatrix", Arch: target.SM75, PTX: 78},
	{What: "tanh.approx", Arch: target.SM75, PTX: 70},
	{What: "ex2.approx.f16", Arch: target.SM75, PTX: 70},
	{What: "ex2.approx.f16x2", Arch: target.SM75, PTX: 70},
	{What: "m16n8k16", Arch: target.SM80},
	{What: "redux.sync", Arch: target.SM80},
	{What: "cp.async", Arch: target.SM80},
	{What: "mbarrier", Arch: target.SM80},
	{What: "test_wait.parity", Arch: target.SM80, PTX: 71},
	{What: "mma.sp", Arch: target.SM80, PTX: 71},
	{What: "satfinite.f16", PTX: 81},
	{What: "satfinite.bf16", Arch: target.SM80, PTX: 81},
	{What: "e4m3x2", Arch: target.SM89, PTX: 81},
	{What: "e5m2x2", Arch: target.SM89, PTX: 81},
	{What: "e4m3", Arch: target.SM89, PTX: 84},
	{What: "e5m2", Arch: target.SM89, PTX: 84},
	{What: "stmatrix", Arch: target.SM90},
	{What: "mapa", Arch: target.SM90},
	{What: "griddepcontrol", Arch: target.SM90},
	{What: "barrier.cluster", Arch: target.SM90},
	{What: "arrive.relaxed", Arch: target.SM90, PTX: 80},
	{What: "arrive.release", Arch: target.SM80, PTX: 80},
	{What: "wait.acquire", Arch: target.SM90, PTX: 80},
	{What: "shared::cluster", Arch: target.SM90, PTX: 80},
	{What: "mbarrier.try_wait", Arch: target.SM90, PTX: 80},
	{What: "expect_tx", Arch: target.SM90, PTX: 80},
	{What: "cp.async.bulk", Arch: target.SM90, PTX: 80},
	{What: "cp.reduce.async.bulk", Arch: target.SM90, PTX: 80},
	{What: "fence.proxy.async", Arch: target.SM90, PTX: 80},
	{What: "fence.mbarrier_init", Arch: target.SM90, PTX: 80},
	{What: "elect.sync", Arch: target.SM90, PTX: 80},
	{What: "st.async", Arch: target.SM90, PTX: 81},
	{What: "multimem", Arch: target.SM90, PTX: 81},
	{What: "tensormap.replace", Arch: target.SM90, PTX: 83},
	{What: "setmaxnreg", Arch: target.SM90, PTX: 80},
	{What: "wgmma", Arch: target.SM90a, PTX: 80},
	{What: "tcgen05", Arch: target.SM100, PTX: 86},
}

// OfAsm returns what inline PTX needs, as far as its mnemonics tell. What names
// the one that needs the newest architecture.
func OfAsm(text string) Need {
	var need Need
	for _, word := range ptxasm.Words(text) {
		if !strings.ContainsAny(word, ".%") {
			continue // a register or a label, whatever it is called
		}
		if strings.HasPrefix(word, "wgmma.") && ptxasm.HasPart(word, "s8") && ptxasm.HasPart(word, "u8") {
			const mixedSignsPTX = 84
			need.PTX = max(need.PTX, mixedSignsPTX)
		}
		for _, m := range &mnemonics {
			if !ptxasm.HasPart(word, m.What) {
				continue
			}
			if need.PTX = max(need.PTX, m.PTX); m.Arch > need.Arch {
				need.What, need.Arch = "the PTX instruction "+word, m.Arch
			}
		}
	}
	return need
}
