package lower

import (
	llir "github.com/llir/llvm/ir"

	"github.com/gonvvm/gonvvm/internal/catalog/workaround"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// trapAfterNoReturn is for a block that ends in unreachable.
func (f *function) trapAfterNoReturn() {
	if insts := f.graph.Blocks[f.current].Insts; len(insts) > 0 && f.avoids(workaround.NoReturnFallThrough) {
		if call, ok := insts[len(insts)-1].(*llir.InstCall); ok && ll.RawName(call.Callee) != "llvm.trap" {
			f.builtin("trap")
		}
	}
}
