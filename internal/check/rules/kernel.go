package rules

import (
	"github.com/llir/llvm/ir/enum"

	"github.com/gonvvm/gonvvm/internal/check"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

var kernelUses = Rule{
	Name: "kernel",
	Doc:  "A kernel has a body and a linkage that keeps it, and device code does not call it.",
	run: func(p *pass) {
		for _, k := range p.Kernels {
			switch f := k.Func; {
			case len(f.Blocks) == 0:
				p.errorf(f, "define it, or do not mark it as a kernel", "kernel %s has no body, so the PTX would not have it", ll.Describe(f))
			case ll.IsLocal(f.Linkage), f.Linkage == enum.LinkageAvailableExternally, f.Linkage == enum.LinkageLinkOnce, f.Linkage == enum.LinkageLinkOnceODR:
				p.errorf(f, "remove the linkage", "kernel %s is %v, so the optimiser would delete it as unused", ll.Describe(f), f.Linkage)
			}
		}
		for _, n := range p.AllCode(check.Calls) {
			if callee := ll.Callee(n); callee != nil && p.Kernel(callee) != nil {
				p.errorf(n, "move its body into a device function that both call", "%s is a kernel, which only the host can launch", ll.Describe(callee))
			}
		}
	},
}
