package verify

import "github.com/gonvvm/gonvvm/internal/ll"

func launchBounds() Rule {
	return Rule{
		Name: ll.RuleBounds,
		Doc:  "A kernel's launch bounds can be met on the target and do not contradict each other. Only a kernel has them.",
		run: func(p *pass) {
			for _, k := range p.Strays {
				p.faultf(k.BoundsAt, `mark it with ptx_kernel or a "kernel" annotation, or remove the bounds`, "%s has launch bounds but is not a kernel", ll.Describe(k.Func))
			}
			for _, k := range p.Kernels {
				if err := k.Bounds.Check(p.arch); err != nil {
					p.faultf(k.BoundsAt, "correct the bounds, or remove them", "kernel %s: %v", ll.Describe(k.Func), err)
				}
			}
		},
	}
}
