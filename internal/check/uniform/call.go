package uniform

import (
	"math/bits"
	"slices"
	"strings"

	llir "github.com/llir/llvm/ir"

	"github.com/gonvvm/gonvvm/internal/llvm/ll"
	"github.com/gonvvm/gonvvm/internal/ptx"
	"github.com/gonvvm/gonvvm/intrinsics"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// callee returns the summary of the function that call calls, if it has a body.
func (f *function) callee(call *llir.InstCall) *summary {
	fn, ok := call.Callee.(*llir.Func)
	if !ok || len(fn.Blocks) == 0 {
		return nil
	}
	key, arguments := viewKey{fn: fn}, f.ofAll(call.Args[:min(len(call.Args), len(fn.Params))])
	if bound := f.view.calls[call]; bound != nil {
		key, arguments = bound.callee.viewKey, append(arguments, f.ofAll(bound.inputs)...)
	}
	return f.summarize(key, arguments)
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
		if name := ptx.Register(asm.Asm); name != "" {
			return f.register(call, name)
		}
		if ptx.IsAtomic(asm.Asm) {
			return differs(call)
		}
		if f.group == Warp && ptx.IsConvergent(asm.Asm) {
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
	case has("shfl.sync.idx") && !ll.IsAggregate(ll.TypeOf(call)): // some thread of the group had that value
		return fact{varying: args[1].varying, source: args[1].source}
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
	block, most := f.bounds.Block.Full(), f.group.size()
	exact := f.bounds.Block != target.Dim{}
	if f.bounds.MaxBlock != (target.Dim{}) && f.group == Block {
		most = f.bounds.MaxBlock.Count()
	}
	upTo := func(n int) fact {
		return fact{varying: bits.Len(uint(n - 1)), byThread: name == "tid.x" || name == "laneid" && f.group == Warp, source: read}
	}
	register, letter, _ := strings.Cut(name, ".")
	axis, extents := slices.Index([]string{"x", "y", "z"}, letter), [...]int{block.X, block.Y, block.Z}
	switch {
	case register == "laneid":
		return upTo(target.WarpSize)
	case register == "tid" && axis >= 0:
		i := index{zeros: allBits}
		switch i.steps[axis] = 1; {
		case exact && extents[axis] == 1:
			return exactly(0)
		case exact:
			most = extents[axis]
		case axis > 0 && f.group != Block:
			most = 1
		}
		return f.indexed(upTo(most), i)
	case register == "ntid" && exact && axis >= 0:
		return exactly(int64(extents[axis]))
	case name == "ntid.x" && f.group == WarpGroup:
		return fact{zeros: 8} // so that half of a block is whole groups too
	case name == "ntid.x":
		return fact{zeros: 6} // and here whole warps
	case register == "warpsize":
		return exactly(target.WarpSize)
	case strings.HasPrefix(register, "lanemask"):
		return differs(read)
	case f.group != Warp && (register == "warpid" || strings.HasPrefix(register, "clock") || strings.HasPrefix(register, "globaltimer")):
		return differs(read)
	}
	return fact{}
}
