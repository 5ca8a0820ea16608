package lower

import (
	"slices"
	"strings"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// askWindowAgain lets the hardware overrule the optimiser's "no" to whether a pointer is shared.
// Its "yes" is right, and still leaves no code.
func (f *function) askWindowAgain(op operation) (value.Value, bool) {
	window, ok := strings.CutPrefix(op.Name, "llvm.nvvm.isspacep.shared")
	if !ok {
		return nil, false
	}
	text := "{ .reg .pred %in; isspacep.shared" + strings.Replace(window, ".", "::", 1) + " %in, $1; selp.u32 $0, 1, 0, %in; }"
	if src, ok := f.at.(*llir.InstCall); ok && slices.ContainsFunc(f.usersOf(src), func(user ll.Node) bool { return isOrWithAsm(user, text) }) {
		return nil, false // an earlier lowering has done it
	}
	guess, _ := f.callEntry(op)
	return f.binary(ll.Or, guess, f.icmp(enum.IPredNE, f.ptx(text, types.I32, op.args[0]), ll.Const(types.I32, 0))), true
}

func isOrWithAsm(n ll.Node, text string) bool {
	or, ok := n.(*llir.InstOr)
	if !ok {
		return false
	}
	test, ok := or.Y.(*llir.InstICmp)
	return ok && ll.AsmOf(test.X) != nil && ll.AsmOf(test.X).Asm == text
}
