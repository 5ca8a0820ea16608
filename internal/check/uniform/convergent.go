package uniform

import (
	"fmt"
	"slices"
	"strings"

	llir "github.com/llir/llvm/ir"

	"github.com/gonvvm/gonvvm/internal/catalog"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
	"github.com/gonvvm/gonvvm/internal/ptx"
	"github.com/gonvvm/gonvvm/intrinsics"
)

// clusterArrival is the one convergent operation that the lanes of a warp can come to apart.
const clusterArrival = "barrier.cluster.arrive"

// needs reports whether every thread of the group must reach call.
func (f *function) needs(group Group, call *llir.InstCall) bool {
	if asm, ok := call.Callee.(*llir.InlineAsm); ok {
		return [...]func(string) bool{Warp: ptx.SyncsWholeWarp, WarpGroup: ptx.SyncsWarpGroup, Block: ptx.SyncsBlock}[group](asm.Asm)
	}
	in := f.entry(call)
	if in == nil {
		return false
	}
	var mask fact
	switch name := strings.TrimPrefix(in.Name, "llvm.nvvm."); {
	case group == Block:
		return in.Effects&intrinsics.SyncsBlock != 0 || strings.HasPrefix(name, clusterArrival)
	case group == WarpGroup:
		return isForWarpGroup(in.Name)
	case in.Effects&intrinsics.SyncsWarp == 0:
		return name == "barrier" || strings.HasSuffix(name, ".aligned.count")
	case catalog.Match("redux.*", name):
		mask = f.of(call.Args[len(call.Args)-1])
	case catalog.Match("bar.warp.* shfl.* vote.* match.* elect.*", name):
		mask = f.of(call.Args[0])
	default: // it takes no mask
		return true
	}
	return mask.constant && int32(mask.value) == -1
}

func isForWarpGroup(name string) bool {
	return strings.HasPrefix(name, "llvm.nvvm.wgmma.") || strings.HasPrefix(name, "llvm.nvvm.setmaxnreg.")
}

func usesWarpGroups(f *llir.Func) bool {
	for n := range ll.Body(f) {
		if asm := ll.AsmOf(n); asm != nil && ptx.SyncsWarpGroup(asm.Asm) {
			return true
		}
		if call, ok := n.(*llir.InstCall); ok && isForWarpGroup(ll.RawName(call.Callee)) {
			return true
		}
	}
	return false
}

// operation returns the first operation for the whole group that call is or leads to, or nil.
func (f *function) operation(call *llir.InstCall) *llir.InstCall {
	if callee := f.callee(call); callee != nil {
		return callee.operation
	}
	if f.needs(f.group, call) {
		return call
	}
	return nil
}

// barrierKey names an operation that warps can share from different places in the code,
// such as the block's barrier 3. For any other it returns "".
func (a *analysis) barrierKey(operation *llir.InstCall) string {
	if asm, ok := operation.Callee.(*llir.InlineAsm); ok {
		if words := ptx.Words(asm.Asm); len(words) == 2 && len(operation.Args) == 0 {
			return words[1]
		}
		return ""
	}
	switch name := strings.TrimPrefix(a.entry(operation).Name, "llvm.nvvm."); {
	case strings.HasPrefix(name, clusterArrival):
		return clusterArrival
	case name == "barrier0":
		return "0"
	case catalog.Match("bar.sync barrier.n barrier.cta.sync.aligned.all setmaxnreg.*", name):
		if n, constant := ll.IntValue(ll.Bare(operation.Args[0])); constant {
			return fmt.Sprint(n)
		}
	}
	return ""
}

// meetsElsewhere reports whether the warps that miss call, in block b, come to the same
// operation on their own paths.
func (f *function) meetsElsewhere(b int, call *llir.InstCall) bool {
	key := f.barrierKey(f.operation(call))
	joins := func(inst llir.Instruction) bool {
		other, ok := inst.(*llir.InstCall)
		if !ok || f.Invalid[other] || f.lanesApart[other] && key != clusterArrival {
			return false
		}
		operation := f.operation(other)
		return operation != nil && f.barrierKey(operation) == key
	}
	if f.group == Warp || key == "" || !joins(call) {
		return false
	}
	seen := map[*split]bool{}
	for cause := f.under[b]; cause != nil && !seen[cause]; cause = f.under[cause.block] {
		if seen[cause] = true; !f.allPathsPass(cause.block, joins) {
			return false
		}
	}
	return true
}

// allPathsPass reports whether each way out of a block has a wanted instruction before
// the ways meet again. Of a branch that divides nobody, one way is enough.
func (f *function) allPathsPass(from int, wanted func(llir.Instruction) bool) bool {
	passes := map[int]bool{f.post.Parent[from]: false}
	var enter func(b int) bool
	leave := func(b int) bool {
		if f.splits[b] == nil {
			return slices.ContainsFunc(f.stays[b], enter)
		}
		return !f.exits[b] && !slices.ContainsFunc(f.stays[b], func(next int) bool { return !enter(next) })
	}
	enter = func(b int) bool {
		if _, seen := passes[b]; !seen {
			passes[b] = false // for the paths that come back here
			passes[b] = slices.ContainsFunc(f.Blocks[b].Insts, wanted) || leave(b)
		}
		return passes[b]
	}
	return leave(from)
}
