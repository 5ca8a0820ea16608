// Package rules holds the checks that a well-formed module must also pass before it is compiled or
// simulated, a file for each. Package verify is its public face.
package rules

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/internal/base/suggest"
	"github.com/gonvvm/gonvvm/internal/check"
	"github.com/gonvvm/gonvvm/internal/check/friend"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// Rule is one kind of error or warning. Package verify documents the fields.
type Rule struct {
	Name, Doc string
	Severity  ir.Severity
	Required  bool

	run func(*pass)
}

// All returns every rule, the required ones first. The list is shared.
var All = sync.OnceValue(func() []Rule {
	return append(wellFormedRules(),
		spaceCasts, spaceUses, variables,
		divergentBarriers, divergentWarps, earlyExits, convergentAsm, convergentFunctions, idleBranches,
		goVariables, droppedResults,
		targetFeatures,
		memoryLimits, alignment, launchBounds, registerBudgets, printfArguments,
		kernelUses, symbolNames, initializerCycles,
	)
})

// Verify returns all diagnostics of m in order of position, and its program if none is an error. arch
// may be zero for the default. The error is about the arguments.
func Verify(m *ir.Module, arch target.Arch, disabled []string) (*check.Program, ir.Diagnostics, error) {
	if err := checkArguments(m, arch, disabled); err != nil {
		return nil, nil, err
	}
	var found ir.Diagnostics
	if errors.As(m.Err(), &found) {
		return nil, found, nil
	}
	add := func(d *ll.Diagnostic, rule string, severity ir.Severity) {
		located := ir.Diagnostic{Pos: ir.Pos(d.Pos), Rule: rule, Message: d.Message, Hint: d.Hint}
		if d.Pos == (ll.Pos{}) {
			located = m.Diagnose(d.Node, rule, d.Message, d.Hint)
		}
		located.Severity = severity
		found = append(found, located)
	}
	p := &pass{Program: friend.Facts(m).For(cmp.Or(arch, target.Default))}
	for _, d := range p.Errors {
		add(d, d.Rule, ir.SeverityError)
	}
	for _, r := range All() {
		if r.run != nil && p.Sound && !slices.Contains(disabled, r.Name) {
			p.report = func(d *ll.Diagnostic) { add(d, r.Name, r.Severity) }
			r.run(p)
		}
	}
	slices.SortStableFunc(found, func(a, b ir.Diagnostic) int {
		return cmp.Or(strings.Compare(a.Pos.File, b.Pos.File), a.Pos.Line-b.Pos.Line, a.Pos.Column-b.Pos.Column)
	})
	if found = slices.Compact(found); found.Err() != nil { // an unrolled Go loop repeats its diagnostics
		return nil, found, nil
	}
	return p.Program, found, nil
}

func checkArguments(m *ir.Module, arch target.Arch, disabled []string) error {
	if m == nil {
		return errors.New("the module is nil")
	}
	if arch != 0 && !arch.Valid() {
		return errors.Wrapf(target.ErrUnknownArch, "%d", arch)
	}
	all := All()
	for _, name := range disabled {
		switch i := slices.IndexFunc(all, func(r Rule) bool { return r.Name == name }); {
		case i < 0:
			names := make([]string, len(all))
			for i, r := range all {
				names[i] = r.Name
			}
			return errors.Errorf("there is no rule %q; %s", name, suggest.Hint(name, slices.Values(names), "the rules are "+strings.Join(names, ", ")))
		case all[i].Required:
			return errors.Errorf("rule %s cannot be switched off: no back end can read a module that breaks it", name)
		}
	}
	return nil
}
