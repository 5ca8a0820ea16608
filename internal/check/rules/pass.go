package rules

import (
	"strconv"

	"github.com/gonvvm/gonvvm/internal/check"
	"github.com/gonvvm/gonvvm/internal/check/typecheck"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
	"github.com/gonvvm/gonvvm/ir"
)

// A pass is one run of the rules over a module whose symbols are sound.
type pass struct {
	*check.Program
	typecheck.Checker
	report func(*ll.Diagnostic) // under the name of the rule that is running
}

// where returns "at line 7" for another place that a message mentions, or with
// its file if that differs from the file of at.
func (p *pass) where(n, at ll.Node) string {
	pos := p.PosOf(n)
	switch {
	case pos.Line == 0:
		return "elsewhere"
	case pos.File == p.PosOf(at).File:
		return "at line " + strconv.Itoa(pos.Line)
	}
	return "at " + ir.Pos(pos).String()
}

// errorf reports an error of the running rule.
func (p *pass) errorf(at ll.Node, hint, format string, args ...any) {
	p.report(ll.Errorf("", format, args...).Fix("%s", hint).At(at))
}
