package verify

import "github.com/gonvvm/gonvvm/internal/needs"

func targetFeatures() Rule {
	return Rule{
		Name: "target",
		Doc:  "The target has every intrinsic, ordering, scope and PTX instruction that the module uses, and has not retired it.",
		run: func(p *pass) {
			p.checkParamAddresses()
			for _, n := range p.allCode(demanding | calls) {
				switch need := needs.Of(&p.Checker, n); {
				case need.Targets == "" && p.arch.Has(need.Arch), need.Targets != "" && need.Targets.Has(p.arch):
				case need.Targets == "" || need.Targets.IsOpen():
					p.faultf(n, "compile for "+need.Arch.String()+", or do without it", "%s needs %v, but the target is %v", need.What, need.Arch, p.arch)
				case need.Targets.RetiredAt() != 0 && p.arch.Has(need.Targets.RetiredAt()):
					p.faultf(n, "use the .sync form, which names the lanes that take part, or compile for "+need.Targets.Describe(),
						"%s was retired with %v, and the target is %v", need.What, need.Targets.RetiredAt(), p.arch)
				default:
					p.faultf(n, "compile for a target that has it, or do without it", "%s exists only on %s, but the target is %v",
						need.What, need.Targets.Describe(), p.arch)
				}
			}
		},
	}
}
