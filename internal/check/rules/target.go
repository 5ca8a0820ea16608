package rules

var targetFeatures = Rule{
	Name: "target",
	Doc:  "The target has every intrinsic, ordering, scope and PTX instruction that the module uses, and has not retired it.",
	run: func(p *pass) {
		p.checkParamAddresses()
		for _, need := range p.Needs() {
			switch n := need.At; {
			case need.MetBy(p.Target):
			case need.Targets == "" || need.Targets.IsOpen():
				p.errorf(n, "compile for "+need.Arch.String()+", or do without it", "%s needs %v, but the target is %v", need.What, need.Arch, p.Target)
			case need.Targets.RetiredAt() != 0 && p.Target.Has(need.Targets.RetiredAt()):
				p.errorf(n, "use the .sync form, which names the lanes that take part, or compile for "+need.Targets.Describe(),
					"%s was retired with %v, and the target is %v", need.What, need.Targets.RetiredAt(), p.Target)
			default:
				p.errorf(n, "compile for a target that has it, or do without it", "%s exists only on %s, but the target is %v",
					need.What, need.Targets.Describe(), p.Target)
			}
		}
	},
}
