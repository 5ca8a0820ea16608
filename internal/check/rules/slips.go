package rules

import (
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

var goVariables = slipRule(ll.RuleGoVariable, "In a typed kernel, a Go variable that is assigned in the body of a loop or branch on the device "+
	"is not read by the next round, nor after the body. The rule reads the kernel's Go source.")

var droppedResults = slipRule(ll.RuleDropped, "In a typed kernel, a call that only computes a value does not stand alone as a statement. "+
	"The rule reads the kernel's Go source.")

// slipRule reports what the builder has found on its way.
func slipRule(name, doc string) Rule {
	return Rule{Name: name, Doc: doc, run: func(p *pass) {
		for _, s := range p.Slips {
			if s.Rule == name {
				p.report(s)
			}
		}
	}}
}
