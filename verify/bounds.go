package verify

import "github.com/gonvvm/gonvvm/internal/ll"

func launchBounds() Rule {
	return Rule{
		Name: ll.RuleBounds,
		Doc:  "A kernel's launch bounds can be met on the target and do not contradict each other.",
		run: func(p *pass) {
			for _, k := range p.Kernels {
				if err := k.Bounds.Check(p.arch); err != nil {
					p.faultf(k.BoundsAt, "correct the bounds, or remove them", "kernel %s: %v", ll.Describe(k.Func), err)
				}
			}
		},
	}
}
