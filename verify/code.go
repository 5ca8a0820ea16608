package verify

import (
	"iter"
	"slices"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/flow"
	"github.com/gonvvm/gonvvm/internal/ll"
	"github.com/gonvvm/gonvvm/internal/needs"
	"github.com/gonvvm/gonvvm/internal/origin"
)

// The code is read once and sorted into classes. Each rule then visits only those that
// it is about, and none visits plain arithmetic.

// A class is a set of kinds of instructions and terminators.
type class uint16

const (
	calls     class = 1 << iota
	accesses        // loads, stores and atomics
	changing        // those of them that are more than a plain load
	demanding       // the accesses, fences and allocas that not every target has
	allocas
	branches      // on a condition
	pointerCasts  // to or from an integer, or to another space
	symbolUsers   // all that have a variable or a function as an operand, even as the callee
	compoundUsers // all that have a constant which is made of others
)

// A member is an instruction or terminator that has some class.
type member struct {
	fn    *llir.Func
	node  ll.Node
	class class
}

// body is what is known of a function that is sound enough to analyse.
type body struct {
	graph      *flow.Graph
	start, end int   // of its members
	has        class // all of theirs

	// Analyses are made on demand, and shared by the rules.
	ssa     *flow.SSA
	origins *origin.Analysis
}

func (p *pass) indexCode() {
	var operands []*value.Value
	bodies := make([]body, len(p.Funcs))
	for i, f := range p.Funcs {
		b := &bodies[i]
		if b.graph, b.start = p.Graphs.Get(f), len(p.members); b.graph == nil {
			continue
		}
		add := func(n any) {
			if b.graph.IsFaulty(n) {
				return
			}
			operands = ll.Operands(operands[:0], n)
			if c := p.classOf(n, operands); c != 0 {
				if len(p.members) == cap(p.members) {
					p.members = slices.Grow(p.members, max(len(p.members), 16)) // append would grow it by quarters
				}
				p.members, b.has = append(p.members, member{f, n.(ll.Node), c}), b.has|c
			}
		}
		for _, k := range b.graph.Order {
			for _, inst := range f.Blocks[k].Insts {
				add(inst)
			}
			add(f.Blocks[k].Term)
		}
		b.end, p.has = len(p.members), p.has|b.has
		p.bodies.Set(f, b)
	}
}

func (p *pass) classOf(n any, operands []*value.Value) (c class) {
	switch n.(type) {
	case *llir.InstCall:
		c = calls
	case *llir.InstLoad, *llir.InstStore, *llir.InstAtomicRMW, *llir.InstCmpXchg:
		if c = accesses | p.demands(n); !isPlainLoad(n) {
			c |= changing
		}
	case *llir.InstFence:
		c = p.demands(n)
	case *llir.InstAlloca:
		c = allocas | p.demands(n)
	case *llir.TermCondBr:
		c = branches
	case *llir.InstPtrToInt, *llir.InstIntToPtr, *llir.InstAddrSpaceCast:
		c = pointerCasts
	}
	for _, op := range operands {
		switch v := ll.Bare(*op).(type) {
		case *llir.Global, *llir.Func:
			c |= symbolUsers
		case *llir.Param, *constant.Int, *constant.Float:
		default:
			if ll.HeadOf(v).Op == 0 && ll.IsCompound(v) {
				c |= compoundUsers
			}
		}
	}
	return c
}

func isPlainLoad(n any) bool {
	load, ok := n.(*llir.InstLoad)
	return ok && !load.Atomic
}

func (p *pass) demands(n any) class {
	if needs.Of(&p.Checker, n).Arch != 0 {
		return demanding
	}
	return 0
}

// code returns the reachable instructions and terminators of f that have one of the
// classes, definitions before uses. It leaves out what is not well formed.
func (p *pass) code(f *llir.Func, of class) iter.Seq[ll.Node] {
	return func(yield func(ll.Node) bool) {
		if b := p.bodies.Get(f); b != nil && b.has&of != 0 {
			for _, m := range p.members[b.start:b.end] {
				if m.class&of != 0 && !yield(m.node) {
					return
				}
			}
		}
	}
}

// allCode is code for every function.
func (p *pass) allCode(of class) iter.Seq2[*llir.Func, ll.Node] {
	return func(yield func(*llir.Func, ll.Node) bool) {
		for i := 0; p.has&of != 0 && i < len(p.members); i++ {
			if m := &p.members[i]; m.class&of != 0 && !yield(m.fn, m.node) {
				return
			}
		}
	}
}

// wholeBody is code without regard to classes.
func (p *pass) wholeBody(f *llir.Func) iter.Seq[ll.Node] {
	return func(yield func(ll.Node) bool) {
		g := p.Graphs.Get(f)
		for i := 0; g != nil && i < len(g.Order); i++ {
			for n := range ll.Nodes(g.Blocks[g.Order[i]]) {
				if !g.IsFaulty(n) && !yield(n) {
					return
				}
			}
		}
	}
}
