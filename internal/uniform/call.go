package uniform

import (
	"math/bits"
	"strings"

	llir "github.com/llir/llvm/ir"

	"github.com/gonvvm/gonvvm/internal/ll"
	"github.com/gonvvm/gonvvm/internal/ptxasm"
	"github.com/gonvvm/gonvvm/internal/table"
	"github.com/gonvvm/gonvvm/intrinsics"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// callee returns the summary of the function that call calls, if it has a body.
func (f *function) callee(call *llir.InstCall) *summary {
	if fn, ok := call.Callee.(*llir.Func); ok && len(fn.Blocks) > 0 {
		return f.summarize(fn, f.ofAll(call.Args))
	}
	return nil
}

// needsGroup reports whether every thread of the group must reach call.
func (f *function) needsGroup(call *llir.InstCall) bool {
	if asm, ok := call.Callee.(*llir.InlineAsm); ok {
		return f.group == Block && ptxasm.SyncsBlock(asm.Asm) || f.group == Warp && ptxasm.SyncsWholeWarp(asm.Asm)
	}
	in := f.entry(call)
	switch {
	case in == nil:
		return false
	case f.group == Block:
		return in.Effects&intrinsics.SyncsBlock != 0
	case in.Effects&intrinsics.SyncsWarp == 0:
		return false
	}
	var mask fact
	switch name := strings.TrimPrefix(in.Name, "llvm.nvvm."); {
	case table.Match("redux.*", name):
		mask = f.of(call.Args[len(call.Args)-1])
	case table.Match("bar.warp.* shfl.* vote.* match.* elect.*", name):
		mask = f.of(call.Args[0])
	default: // it takes no mask
		return true
	}
	return mask.constant && int32(mask.value) == -1
}

func (f *function) call(call *llir.InstCall) fact {
	if callee := f.callee(call); callee != nil {
		if ll.IsAggregate(ll.TypeOf(call)) {
			return fact{}
		}
		return callee.result
	}
	args := f.ofAll(call.Args)
	if asm, ok := call.Callee.(*llir.InlineAsm); ok {
		if name := ptxasm.Register(asm.Asm); name != "" {
			return f.register(call, name)
		}
		if ptxasm.IsAtomic(asm.Asm) {
			return differs(call)
		}
		if f.group == Warp && ptxasm.IsConvergent(asm.Asm) {
			return fact{}
		}
	}
	in := f.entry(call)
	if in == nil {
		return mixed(args...)
	}
	if name, ok := strings.CutPrefix(in.Name, "llvm.nvvm.read.ptx.sreg."); ok {
		return f.register(call, name)
	}
	name := strings.TrimPrefix(in.Name, "llvm.nvvm.")
	has := func(part string) bool { return strings.Contains(name, part) }
	switch {
	case in.Effects&intrinsics.SyncsBlock != 0, has("barrier"):
		return fact{}
	case has("shfl.sync.idx") && f.group == Warp:
		return mixed(args[2])
	case has("shfl") && !has(".up.") && !has(".down."), has("vote"), has("redux"), has("match.all"), has("activemask"):
		if f.group == Warp { // a butterfly is how a warp comes to agree
			return fact{}
		}
	case has("atomic."), has("elect"):
		return differs(call)
	case name == "llvm.expect":
		return args[0]
	}
	return mixed(args...)
}

// register returns what is known of a special register, under the kernel's bounds.
func (f *function) register(read ll.Node, name string) fact {
	block, most := f.bounds.Block.Full(), target.MaxBlockThreads
	exact := f.bounds.Block != target.Dim{}
	if f.bounds.MaxBlock != (target.Dim{}) {
		most = f.bounds.MaxBlock.Count()
	}
	upTo := func(n int) fact {
		return fact{varying: bits.Len(uint(n - 1)), byThread: name == "tid.x" || name == "laneid" && f.group == Warp, source: read}
	}
	extent := func(axis string) int {
		if !exact {
			return most
		}
		return map[string]int{"x": block.X, "y": block.Y, "z": block.Z}[axis]
	}
	wholeWarps := !exact || block.X%target.WarpSize == 0
	switch register, axis, _ := strings.Cut(name, "."); {
	case register == "tid" && f.group == Warp && wholeWarps && axis == "x", register == "laneid":
		return upTo(target.WarpSize)
	case register == "tid" && (f.group == Block || !wholeWarps):
		return upTo(extent(axis))
	case register == "ntid" && exact:
		return exactly(int64(extent(axis)))
	case name == "ntid.x":
		return fact{zeros: 6} // so that half of a block is whole warps too
	case register == "warpsize":
		return exactly(target.WarpSize)
	case strings.HasPrefix(register, "lanemask"):
		return differs(read)
	case f.group == Block && (register == "warpid" || strings.HasPrefix(register, "clock") || strings.HasPrefix(register, "globaltimer")):
		return differs(read)
	}
	return fact{}
}
