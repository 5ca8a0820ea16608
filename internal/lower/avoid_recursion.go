package lower

import (
	"slices"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/types"

	"github.com/gonvvm/gonvvm/internal/catalog/workaround"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
	"github.com/gonvvm/gonvvm/internal/ptx"
)

// markRecursion tells ptxas that a warp can return from the function in parts.
func (f *function) markRecursion() {
	if f.source.Kernel(f.src) != nil || !f.avoids(workaround.UnevenRecursion) || !f.source.Reentered(f.src) {
		return
	}
	isMark := func(inst llir.Instruction) bool { return ll.AsmOf(inst) != nil && ll.AsmOf(inst).Asm == ptx.MayDiverge }
	if !slices.ContainsFunc(f.src.Blocks[0].Insts, isMark) {
		f.asm(asm{text: ptx.MayDiverge, result: types.Void, attrs: []llir.FuncAttribute{enum.FuncAttrConvergent}})
	}
}
