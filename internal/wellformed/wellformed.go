// Package wellformed holds the checks that make a module safe to analyse, lower
// and print. They assume nothing, since the module may come from bare llir.
package wellformed

import (
	"slices"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/fastmap"
	"github.com/gonvvm/gonvvm/internal/flow"
	"github.com/gonvvm/gonvvm/internal/ll"
	"github.com/gonvvm/gonvvm/internal/typecheck"
)

// Module is a checked module, with what was learnt on the way.
type Module struct {
	*llir.Module
	*ll.Annotations
	typecheck.Checker
	// Graphs holds the control flow of each function whose blocks and operands are in place.
	Graphs fastmap.Objects[*flow.Graph]
	// Sound is set if the globals and signatures can be analysed further.
	Sound bool
	// Faults is empty if the module is well formed.
	Faults []*ll.Fault

	symbols  fastmap.Objects[bool]
	operands []*value.Value         // a buffer
	defined  fastmap.Objects[place] // likewise
	at       any                    // the node that is being checked
	built    bool
	retype   bool
	broken   bool // a constant at module level cannot be walked
}

// Check checks m without writing to it.
func Check(m *llir.Module) *Module { return (&Module{Module: m}).check() }

// CheckBuilt is Check for a module that only the builder has touched. That has asked
// package typecheck about each instruction, so this does not ask again.
func CheckBuilt(m *llir.Module) *Module { return (&Module{Module: m, built: true}).check() }

// Refresh recomputes the types that llir caches in m. They go stale when, say,
// the address space of a global is set after it was made.
func Refresh(m *llir.Module) { (&Module{Module: m, retype: true}).check() }

func (m *Module) check() *Module {
	m.Annotations = new(ll.Annotations)
	m.guard(m.checkSymbols)
	if m.broken || slices.ContainsFunc(m.Faults, func(f *ll.Fault) bool { return f.Rule == ll.RuleTypes }) {
		return m // bodies cannot be judged against broken signatures
	}
	m.guard(func() {
		m.Annotations = ll.ReadAnnotations(m.Module)
		m.Faults = append(m.Faults, m.Annotations.Faults...)
		m.checkKernels()
		m.checkExpressible()
		m.Sound = true
	})
	for _, f := range m.Funcs {
		if len(f.Blocks) > 0 && !m.acceptBody(f) {
			m.guard(func() { m.checkBody(f) })
		}
	}
	m.defined = fastmap.Objects[place]{} // so that it can be collected
	return m
}

// guard runs a check. An llir value can lack any of its fields; rather than test
// each, the resulting panic becomes a fault.
func (m *Module) guard(check func()) {
	m.at = nil
	defer func() {
		if cause := recover(); cause != nil {
			m.report(ll.Faultf(ll.RuleTypes, "an llir value is incomplete (%v)", cause).Fix("set all of its fields, or use llir's constructors"))
		}
	}()
	check()
}

// report records f, if it is not nil, and reports whether it was.
func (m *Module) report(f *ll.Fault) (ok bool) {
	if f != nil {
		m.record(f)
	}
	return f == nil
}

func (m *Module) record(f *ll.Fault) {
	if f.Node == nil && !ll.IsNil(m.at) {
		f.Node, _ = m.at.(ll.Node)
	}
	m.Faults = append(m.Faults, f)
}

// checkBody finds all faults. It goes on only while it is safe: the flow graph needs terminators, and
// types can be inferred only if definitions come before their uses.
func (m *Module) checkBody(f *llir.Func) {
	before := len(m.Faults)
	if m.checkTerminators(f); len(m.Faults) > before {
		return
	}
	g := flow.New(f)
	m.checkEdges(g)
	m.checkPhis(g)
	if m.checkDominance(f, g); len(m.Faults) > before {
		return
	}
	m.checkTypes(f, g)
	for _, fault := range m.Faults[before:] {
		if g.Faulty == nil {
			g.Faulty = map[any]bool{}
		}
		g.Faulty[fault.Node] = true
	}
	m.Graphs.Set(f, g)
}
