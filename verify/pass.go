package verify

import (
	"iter"
	"strconv"
	"sync"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/flow"
	"github.com/gonvvm/gonvvm/internal/ll"
	"github.com/gonvvm/gonvvm/internal/origin"
	"github.com/gonvvm/gonvvm/internal/uniform"
	"github.com/gonvvm/gonvvm/internal/wellformed"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

func newPass(m *ir.Module, arch target.Arch) *pass {
	p := &pass{
		Module: wellformed.Check(m.LLIR()), source: m, arch: arch,
		views: map[*llir.Func]*flow.SSA{}, traces: map[*llir.Func]*origin.Analysis{},
	}
	p.divergent = sync.OnceValue(func() []uniform.Finding {
		if !p.anyConvergent() {
			return nil
		}
		return uniform.Analyze(p.Module, p.ssa)
	})
	return p
}

// A pass is one run of the rules over a module whose symbols are sound.
type pass struct {
	*wellformed.Module
	source *ir.Module
	arch   target.Arch
	report func(*ll.Fault) // under the name of the rule that is running

	// Analyses are made on demand, and shared by the rules.
	views     map[*llir.Func]*flow.SSA
	traces    map[*llir.Func]*origin.Analysis
	divergent func() []uniform.Finding
}

// ssa returns the view of f without its variables, or nil if f has no sound body.
func (p *pass) ssa(f *llir.Func) *flow.SSA {
	if g := p.Graphs[f]; g != nil && p.views[f] == nil {
		p.views[f] = flow.NewSSA(g)
	}
	return p.views[f]
}

// origins returns where the pointers in f lead. With a nil f it serves constants.
func (p *pass) origins(f *llir.Func) *origin.Analysis {
	if p.traces[f] == nil {
		p.traces[f] = origin.Analyze(p.ssa(f), &p.Layouts, p.Kernel(f))
	}
	return p.traces[f]
}

// where returns "at line 7" for another place that a message mentions, or with
// its file if that differs from the file of at.
func (p *pass) where(n, at ll.Node) string {
	pos := p.source.PosOf(n)
	switch {
	case pos.Line == 0:
		return "elsewhere"
	case pos.File == p.source.PosOf(at).File:
		return "at line " + strconv.Itoa(pos.Line)
	}
	return "at " + pos.String()
}

// uses calls visit for each constant that n has as an operand, and for those inside it.
func uses(n ll.Node, visit func(value.Value)) {
	var buf [4]*value.Value
	for _, op := range ll.Operands(buf[:0], n) {
		if c, ok := ll.Bare(*op).(constant.Constant); ok {
			ll.WalkConstant(c, visit)
		}
	}
}

// faultf reports a fault of the running rule.
func (p *pass) faultf(at ll.Node, hint, format string, args ...any) {
	p.report(ll.Faultf("", format, args...).Fix("%s", hint).At(at))
}

// code returns the reachable instructions and terminators of f, definitions
// before uses. It leaves out what is not well formed.
func (p *pass) code(f *llir.Func) iter.Seq[ll.Node] {
	return func(yield func(ll.Node) bool) {
		g := p.Graphs[f]
		for i := 0; g != nil && i < len(g.Order); i++ {
			for n := range ll.Nodes(g.Blocks[g.Order[i]]) {
				if !g.Faulty[n] && !yield(n) {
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
