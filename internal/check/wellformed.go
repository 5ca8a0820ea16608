package check

import (
	"slices"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/base/fastmap"
	"github.com/gonvvm/gonvvm/internal/check/typecheck"
	"github.com/gonvvm/gonvvm/internal/llvm/flow"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// A checker makes the checks that leave a module safe to analyse, lower and print. They
// assume nothing, since the module may come from bare llir.
type checker struct {
	*Facts
	typecheck.Checker

	symbols  fastmap.Objects[bool]
	operands []*value.Value         // a buffer
	defined  fastmap.Objects[place] // likewise
	at       any                    // the node that is being checked
	built    bool
	retype   bool
	broken   bool // a constant at module level cannot be walked
}

// Refresh recomputes the types that llir caches in m. They go stale when, say,
// the address space of a global is set after it was made.
func Refresh(m *llir.Module) { (&checker{Facts: &Facts{Module: m}, retype: true}).check() }

func (m *checker) check() {
	m.Annotations = new(ll.Annotations)
	m.guard(m.checkSymbols)
	if m.broken || slices.ContainsFunc(m.Errors, func(f *ll.Diagnostic) bool { return f.Rule == ll.RuleTypes }) {
		return // bodies cannot be judged against broken signatures
	}
	m.guard(func() {
		m.Annotations = ll.ReadAnnotations(m.Module)
		m.Errors = append(m.Errors, m.Diagnostics...)
		m.checkKernels()
		m.checkExpressible()
		m.Sound = true
	})
	for _, f := range m.Funcs {
		if len(f.Blocks) > 0 && !m.acceptBody(f) {
			m.guard(func() { m.checkBody(f) })
		}
	}
}

// guard runs a check. An llir value can lack any of its fields; rather than test
// each, the resulting panic becomes an error.
func (m *checker) guard(check func()) {
	m.at = nil
	defer func() {
		if cause := recover(); cause != nil {
			m.report(ll.Errorf(ll.RuleTypes, "an llir value is incomplete (%v)", cause).Fix("set all of its fields, or use llir's constructors"))
		}
	}()
	check()
}

// report records f, if it is not nil, and reports whether it was.
func (m *checker) report(f *ll.Diagnostic) (ok bool) {
	if f != nil {
		m.record(f)
	}
	return f == nil
}

func (m *checker) record(f *ll.Diagnostic) {
	if f.Node == nil && !ll.IsNil(m.at) {
		f.Node, _ = m.at.(ll.Node)
	}
	m.Errors = append(m.Errors, f)
}

// checkBody finds all errors. It goes on only while it is safe: the flow graph needs terminators, and
// types can be inferred only if definitions come before their uses.
func (m *checker) checkBody(f *llir.Func) {
	before := len(m.Errors)
	if m.checkTerminators(f); len(m.Errors) > before {
		return
	}
	g := flow.New(f)
	m.checkEdges(g)
	m.checkPhis(g)
	if m.checkDominance(f, g); len(m.Errors) > before {
		return
	}
	m.checkTypes(f, g)
	for _, diag := range m.Errors[before:] {
		if g.Invalid == nil {
			g.Invalid = map[any]bool{}
		}
		g.Invalid[diag.Node] = true
	}
	m.index(f, g)
}
