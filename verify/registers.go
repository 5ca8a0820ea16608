package verify

import (
	"strings"

	"github.com/gonvvm/gonvvm/internal/ll"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

func registerBudgets() Rule {
	return Rule{
		Name:     "register-budget",
		Severity: ir.Warning,
		Doc:      "A kernel that moves registers between warp groups has bounds that fix how many it starts with; otherwise ptxas ignores setmaxnreg.",
		run: func(p *pass) {
			for _, k := range p.Kernels {
				b := k.Bounds
				if b.MaxRegisters != 0 || b.MinBlocksPerSM != 0 && (b.Block != target.Dim{} || b.MaxBlock != target.Dim{}) {
					continue
				}
				for n := range p.code(k.Func) {
					if f := directCallee(n); f != nil && strings.HasPrefix(f.GlobalName, "llvm.nvvm.setmaxnreg.") {
						p.faultf(n, "set MaxRegisters in its bounds, or MinBlocksPerSM beside the block",
							"setmaxnreg has no effect, since nothing fixes the registers that %s starts with", ll.Describe(k.Func))
						break
					}
				}
			}
		},
	}
}
