package rules

import (
	"fmt"
	"strings"

	llir "github.com/llir/llvm/ir"

	"github.com/gonvvm/gonvvm/internal/check/uniform"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
	"github.com/gonvvm/gonvvm/internal/ptx"
	"github.com/gonvvm/gonvvm/ir"
)

var divergentBarriers = Rule{
	Name: "divergent-barrier",
	Doc:  "A barrier of the block or cluster does not stand under a branch or in a loop whose course differs among the block's threads.",
	run: func(p *pass) {
		p.reportDivergence(uniform.Block, false, "move it out of the branch, or make the condition the same for the whole block")
	},
}

var divergentWarps = Rule{
	Name: "divergent-warp",
	Doc: "A shuffle, vote, matrix operation or named barrier for all 32 lanes does not stand under control that differs among them, " +
		"nor wgmma or setmaxnreg under control that differs among the 128 threads of a warp group, which must be whole.",
	run: func(p *pass) {
		p.reportDivergence(uniform.Warp, false, "move it out of the branch, or, if it has a mask, name only the lanes that reach it")
		p.reportDivergence(uniform.WarpGroup, false, "move it out of the branch, or make the condition the same for each 128 threads")
	},
}

var earlyExits = Rule{
	Name:     "early-exit",
	Severity: ir.SeverityWarning,
	Doc: "Some threads end before a barrier or a full-warp operation that others reach. GPUs from sm_70 do not wait for them, " +
		"but their part of the work is missing, and a shuffle from them gives an undefined value.",
	run: func(p *pass) {
		for _, group := range []uniform.Group{uniform.Block, uniform.WarpGroup, uniform.Warp} {
			p.reportDivergence(group, true, "keep every thread going, and guard the loads and stores instead")
		}
	},
}

func (p *pass) reportDivergence(group uniform.Group, exits bool, hint string) {
	who, what := "threads of the block", "barrier"
	switch group {
	case uniform.Warp:
		who, what = "lanes of the warp", "full-warp operation"
	case uniform.WarpGroup:
		who, what = "threads of the warp group", "warp-group operation"
	case uniform.Block:
	}
	for _, f := range p.Divergence() {
		if f.Group != group || f.Exits != exits {
			continue
		}
		if f.Branch == nil {
			p.errorf(f.At, "make the block a multiple of 128 threads, or keep the last ones away with a branch",
				"this %s needs 128 threads, but a block of %d leaves %d for its last group", what, f.Threads, f.Threads%128)
			continue
		}
		place, verb := "this "+what, "can miss"
		if f.At != f.Operation {
			place = fmt.Sprintf("this call, which leads to the %s %s", what, p.where(f.Operation, f.At))
		}
		if exits {
			verb = "can end before"
		}
		p.errorf(f.At, hint, "some %s %s %s: the branch %s depends on %s %s",
			who, verb, place, p.where(f.Branch, f.At), sourceName(f.Source), p.where(f.Source, f.At))
	}
}

func sourceName(n ll.Node) string {
	call, ok := n.(*llir.InstCall)
	if !ok {
		return "the result of the atomic"
	}
	if asm, ok := call.Callee.(*llir.InlineAsm); ok {
		if register := ptx.Register(asm.Asm); register != "" {
			return register + ", read"
		}
		return "the result of the inline PTX"
	}
	if register, ok := strings.CutPrefix(ll.RawName(call.Callee), "llvm.nvvm.read.ptx.sreg."); ok {
		return register + ", read"
	}
	return "the result of " + ll.RawName(call.Callee)
}
