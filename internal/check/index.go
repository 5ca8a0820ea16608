package check

import (
	"iter"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/llvm/flow"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// The code is read once and sorted into classes. Each rule or analysis then visits only those that
// it is about, and none visits plain arithmetic.

// A Class is a set of kinds of instructions and terminators.
type Class uint16

// The classes.
const (
	Calls     Class = 1 << iota
	Accesses        // loads, stores and atomics
	Changing        // those of them that are more than a plain load
	demanding       // the accesses, fences and allocas that not every target has
	Allocas
	Branches      // on a condition
	PointerCasts  // to or from an integer, or to another space
	SymbolUsers   // all that have a variable or a function as an operand, even as the callee
	CompoundUsers // all that have a constant which is made of others
	allocaUsers   // all that have an alloca as an operand
	pointers      // all whose result is one
)

// A member is an instruction or terminator that has some class.
type member struct {
	fn    *llir.Func
	node  ll.Node
	block int32
	class Class
}

// classify indexes n, whose operands are in the buffer.
func (m *checker) classify(f *llir.Func, block int, n any) {
	if c := classOf(n, m.operands); c != 0 {
		m.members = append(m.members, member{f, n.(ll.Node), int32(block), c})
	}
}

// index classifies a function that has errors, and leaves those out.
func (m *checker) index(f *llir.Func, g *flow.Graph) {
	start := len(m.members)
	for block, n := range g.Code() {
		m.operands = ll.Operands(m.operands[:0], n)
		m.classify(f, block, n)
	}
	m.addBody(f, g, start)
}

// addBody gives f the members from start on.
func (m *checker) addBody(f *llir.Func, g *flow.Graph, start int) {
	b := &body{graph: g, start: start, end: len(m.members)}
	for _, member := range m.members[start:] {
		b.has |= member.class
	}
	m.has |= b.has
	m.bodies.Set(f, b)
}

func classOf(n any, operands []*value.Value) (c Class) {
	switch n.(type) {
	case *llir.InstCall:
		c = Calls
	case *llir.InstLoad, *llir.InstStore, *llir.InstAtomicRMW, *llir.InstCmpXchg:
		if c = Accesses | demands(n); !isPlainLoad(n) {
			c |= Changing
		}
	case *llir.InstFence:
		c = demands(n)
	case *llir.InstAlloca:
		c = Allocas | demands(n)
	case *llir.TermCondBr:
		c = Branches
	case *llir.InstPtrToInt, *llir.InstIntToPtr, *llir.InstAddrSpaceCast:
		c = PointerCasts
	}
	if types.IsPointer(ll.ResultType(n)) {
		c |= pointers
	}
	for _, op := range operands {
		switch v := ll.Bare(*op).(type) {
		case *llir.Global, *llir.Func:
			c |= SymbolUsers
		case *llir.InstAlloca:
			c |= allocaUsers
		case *llir.Param, *constant.Int, *constant.Float:
		default:
			if ll.HeadOf(v).Op == 0 && ll.IsCompound(v) {
				c |= CompoundUsers
			}
		}
	}
	return c
}

func isPlainLoad(n any) bool {
	load, ok := n.(*llir.InstLoad)
	return ok && !load.Atomic
}

// Code returns the reachable instructions and terminators of fn that have one of the
// classes, definitions before uses. It leaves out what is not well formed.
func (f *Facts) Code(fn *llir.Func, of Class) iter.Seq[ll.Node] {
	return func(yield func(ll.Node) bool) {
		if b := f.bodies.Get(fn); b != nil && b.has&of != 0 {
			for _, m := range f.members[b.start:b.end] {
				if m.class&of != 0 && !yield(m.node) {
					return
				}
			}
		}
	}
}

// AllCode is Code for every function.
func (f *Facts) AllCode(of Class) iter.Seq2[*llir.Func, ll.Node] {
	return func(yield func(*llir.Func, ll.Node) bool) {
		for i := 0; f.has&of != 0 && i < len(f.members); i++ {
			if m := &f.members[i]; m.class&of != 0 && !yield(m.fn, m.node) {
				return
			}
		}
	}
}

func demands(n any) Class {
	if needOf(nil, n).Arch != 0 {
		return demanding
	}
	return 0
}

// sites is Code with the block of each.
func (f *Facts) sites(b *body, of Class) flow.Sites {
	return func(yield func(int, ll.Node) bool) {
		for _, m := range f.members[b.start:b.end] {
			if m.class&of != 0 && !yield(int(m.block), m.node) {
				return
			}
		}
	}
}
