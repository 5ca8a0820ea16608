package verify

import (
	"iter"

	llir "github.com/llir/llvm/ir"

	"github.com/gonvvm/gonvvm/internal/ll"
	"github.com/gonvvm/gonvvm/internal/wellformed"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// Rule is one kind of fault.
type Rule struct {
	Name     string
	Doc      string
	Severity ir.Severity
	// Required is set for the rules that make a module well formed.
	Required bool

	run func(*pass)
}

// Rules returns every rule, the required ones first.
func Rules() []Rule { return rules() }

func rules() []Rule {
	return append(wellFormedRules(),
		launchBounds(),
		targetFeatures(),
	)
}

// A pass is one run of the rules over a module whose symbols are sound.
type pass struct {
	*wellformed.Module
	source *ir.Module
	arch   target.Arch
	report func(*ll.Fault) // under the name of the rule that is running
}

// faultf reports a fault of the running rule.
func (p *pass) faultf(at ll.Node, hint, format string, args ...any) {
	p.report(ll.Faultf("", format, args...).Fix("%s", hint).At(at))
}

// code returns the reachable instructions and terminators of f, definitions
// before uses. It is empty if f has no body or is not well formed.
func (p *pass) code(f *llir.Func) iter.Seq[ll.Node] {
	return func(yield func(ll.Node) bool) {
		g := p.Graphs[f]
		for i := 0; g != nil && i < len(g.Order); i++ {
			for n := range ll.Nodes(g.Blocks[g.Order[i]]) {
				if !yield(n) {
					return
				}
			}
		}
	}
}

// allCode is code for every function.
func (p *pass) allCode() iter.Seq2[*llir.Func, ll.Node] {
	return func(yield func(*llir.Func, ll.Node) bool) {
		for _, f := range p.Funcs {
			for n := range p.code(f) {
				if !yield(f, n) {
					return
				}
			}
		}
	}
}
