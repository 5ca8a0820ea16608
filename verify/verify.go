// Package verify finds the mistakes in a module that would crash a compiler, hang the GPU or silently give
// a wrong result, and reports each at the user's own line. It needs no back end and no GPU.
//
// Compiling a module verifies it first, so call [Module] only to check without compiling, as in a test or
// an editor. Each kind of mistake has a named [Rule], and [Rules] lists them.
package verify

import (
	"github.com/gonvvm/gonvvm/internal/check/rules"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// Options say what a module is checked against. The zero value is ready.
type Options struct {
	_ struct{}

	// Arch is the target; zero means target.Default.
	Arch target.Arch
	// DisableRules names rules to switch off. Required rules cannot be.
	DisableRules []string
}

// Module returns every error and warning of m, in order of position. Call Err on the result
// to ask whether any is worse than a warning. The error is about the arguments.
//
// If building m went wrong, those errors alone are returned. A function with
// broken control flow is not checked further, nor a module with broken signatures.
func Module(m *ir.Module, opts Options) (ir.Diagnostics, error) {
	_, found, err := rules.Verify(m, opts.Arch, opts.DisableRules)
	return found, err
}

// Rule is one kind of error or warning.
type Rule struct {
	_ [0]func() // not comparable, so that it can gain a list

	Name     string      // as in a diagnostic
	Doc      string      // what it reports
	Severity ir.Severity // of all that it reports
	// Required is set for the rules that make a module well formed.
	Required bool
}

// Rules returns every rule, the required ones first.
func Rules() []Rule {
	var list []Rule
	for _, r := range rules.All() {
		list = append(list, Rule{Name: r.Name, Doc: r.Doc, Severity: r.Severity, Required: r.Required})
	}
	return list
}
