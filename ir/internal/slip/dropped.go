package slip

import (
	"slices"
	"strings"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// acting starts the names in package kernel that can end in a value and still act without it.
// A load is an access, and a vote makes lanes meet.
var acting = []string{
	"All", "Any", "Arrive", "Atomic", "Ballot", "Barrier", "Call", "CompareAndSwap", "Define", "DynamicShared",
	"Elect", "Intrinsic", "Load", "New", "Printf", "Test", "Unanimous", "Wait",
}

func startsWithAny(name string, prefixes []string) bool {
	return slices.ContainsFunc(prefixes, func(p string) bool { return strings.HasPrefix(name, p) })
}

// dropped returns the statements of f that compute a value and lose it.
func (w *Watch) dropped(f *llir.Func) (slips []*ll.Diagnostic) {
	unused := map[any]bool{}
	for _, s := range w.steps {
		if s.drops && s.last != nil && ll.Result(s.last) != nil && !types.IsVoid(ll.ResultType(s.last)) {
			unused[s.last] = true
		}
	}
	if len(unused) == 0 {
		return nil
	}
	var operands []*value.Value
	for n := range ll.Body(f) {
		operands = ll.Operands(operands[:0], n)
		for _, operand := range operands {
			delete(unused, *operand)
		}
	}
	for _, s := range w.steps {
		if unused[s.last] {
			diag := ll.Errorf(ll.RuleDropped, "the result of %s is dropped", s.Name).
				Fix("a value never changes: assign the result, or give it to the Set of a Var")
			diag.Pos, slips = ll.Pos{File: s.File, Line: s.Line}, append(slips, diag)
		}
	}
	return slips
}
