package rules

import (
	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// checkParamAddresses reports each use of a grid-constant parameter that needs its
// generic address, on a target where a parameter has none.
func (p *pass) checkParamAddresses() {
	if p.Target.Has(target.SM70) {
		return
	}
	for _, k := range p.Kernels {
		leadsTo := map[value.Value]*llir.Param{}
		for _, param := range k.Func.Params {
			if k.IsGridConstant(param) {
				leadsTo[param] = param
			}
		}
		if len(leadsTo) == 0 || p.Graph(k.Func) == nil {
			continue
		}
		for _, n := range p.Graph(k.Func).Code() {
			if param := leadsTo[ll.ReadsInPlace(n)]; param != nil {
				if _, isLoad := n.(*llir.InstLoad); !isLoad {
					leadsTo[n.(value.Value)] = param
				}
				continue
			}
			for _, op := range ll.Operands(nil, n) {
				if param := leadsTo[ll.Bare(*op)]; param != nil && ll.Space(ll.TypeOf(*op)) != addrspace.Param {
					p.errorf(n, "compile for sm_70, or only load from the parameter",
						"the address of the grid-constant parameter %s needs sm_70, but the target is %v", ll.Describe(param), p.Target)
				}
			}
		}
	}
}
