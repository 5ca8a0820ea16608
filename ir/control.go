package ir

import (
	"math/big"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/types"

	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// The bodies below run once, now, to build the code. After an error they still
// run, so that their own errors are found too.

// loop holds where Continue and Break go, and what Unroll asked for.
type loop struct {
	next, end *Block
	unroll    int
}

// within builds body in a scope of its own, whose values cannot be used after it.
func (b *Builder) within(at site, what string, body func()) {
	pair := &[2]scope{{module: b.module, builder: b, what: what, site: at}, {module: b.module, what: what, site: at}}
	outer, inner := b.scope, &pair[0]
	b.scope, inner.constants = inner, &pair[1]
	if body != nil {
		body()
	}
	inner.closed, inner.constants.closed, b.scope = true, true, outer
}

// fork ends the current block with a branch on cond, or on anything if cond is unusable.
func (b *Builder) fork(at site, ok bool, cond Value, then, otherwise *Block) {
	term := b.newCondBr(cond, then, otherwise)
	if !ok || !b.accept(at, b.module.checker.Instruction(term)) {
		term.Cond = constant.True
	}
	b.end(at, true, func() llir.Terminator { return term })
}

// arm builds one alternative of an if or a switch.
func (b *Builder) arm(at site, what string, start, end *Block, body func()) {
	b.enter(start)
	b.within(at, what, body)
	b.jump(at, end)
}

// If runs then in the threads for which cond is true.
func (b *Builder) If(cond Value, then func()) { b.IfElse(cond, then, nil) }

// IfElse runs then in the threads for which cond is true, and otherwise in the rest.
func (b *Builder) IfElse(cond Value, then, otherwise func()) {
	b = b.made()
	at, ok := b.begin(cond)
	if b.done {
		return
	}
	defer b.control(at, false)()
	first, end := b.newBlock(at, "if.then"), b.newBlock(at, "if.end")
	second := end
	if otherwise != nil {
		second = b.newBlock(at, "if.else")
	}
	b.fork(at, ok, cond, first, second)
	b.arm(at, "if", first, end, then)
	if otherwise != nil {
		b.arm(at, "if", second, end, otherwise)
	}
	b.enter(end)
}

// Case is one alternative of a switch.
type Case struct {
	Values []int64 // that choose it
	Body   func()  // builds its code
}

// Switch runs the case that lists the integer x, or else otherwise, which may be
// nil. No case falls through, and Break refers to the loop around the switch.
func (b *Builder) Switch(x Value, cases []Case, otherwise func()) {
	b = b.made()
	at, ok := b.begin(x)
	if b.done {
		return
	}
	defer b.control(at, false)()
	end, fallback := b.newBlock(at, "switch.end"), b.newBlock(at, "switch.default")
	term := &llir.TermSwitch{X: x.v, TargetDefault: fallback.ll}
	starts := make([]*Block, len(cases))
	t, _ := ll.TypeOf(x.v).(*types.IntType)
	for i, c := range cases {
		starts[i] = b.newBlock(at, "switch.case")
		for _, n := range c.Values {
			if t != nil {
				label := &constant.Int{Typ: t, X: big.NewInt(n)}
				ok = b.accept(at, b.module.checker.Constant(label)) && ok
				term.Cases = append(term.Cases, llir.NewCase(label, starts[i].ll))
			}
		}
	}
	b.end(at, ok, func() llir.Terminator { return term })
	for i, c := range cases {
		b.arm(at, "switch", starts[i], end, c.Body)
	}
	b.arm(at, "switch", fallback, end, otherwise)
	b.enter(end)
}

// While builds a loop that runs body for as long as cond returns true. With a nil
// cond it runs until a Break or Return. A loop with neither, whose computed
// condition is the same in every round, is refused.
func (b *Builder) While(cond func() Value, body func()) {
	b = b.made()
	at, _ := b.begin()
	if b.done {
		return
	}
	defer b.control(at, true)()
	head, end := b.newBlock(at, "while"), b.newBlock(at, "while.end")
	b.jump(at, head)
	first, diags := len(b.out.Blocks), len(b.module.errs)
	b.enter(head)
	b.within(at, "loop", func() {
		if cond != nil {
			c := cond()
			start := b.newBlock(at, "while.body")
			b.fork(at, b.module.usable(at, b, c), c, start, end)
			b.enter(start)
		}
		unroll := b.loopBody(at, loop{next: head, end: end}, body)
		hintUnroll(b.out.Blocks[first:], head, unroll)
	})
	if len(b.module.errs) == diags && neverEnds(b.out.Blocks[first:]) {
		b.module.fail(at, misuse("this loop can never end once it has begun, since its condition is the same in every round").
			Fix("give it a Break, or test a Var that it changes with Set; assigning a Go variable does not change anything on the device"))
	}
	b.enter(end)
}

func (b *Builder) loopBody(at site, l loop, body func()) (unroll int) {
	b.loops = append(b.loops, l)
	if body != nil {
		body()
	}
	l, b.loops = b.loops[len(b.loops)-1], b.loops[:len(b.loops)-1]
	b.jump(at, l.next)
	return l.unroll
}

// Range is the integers From, From+Step, ... that are less than To. All three
// have one type.
type Range struct {
	_ struct{}

	From, To Value // the first, and the bound
	// Step is 1 if it is not set. If it is not positive, the range is empty; a
	// constant one is refused.
	Step     Value
	Unsigned bool // compares them without a sign
	// NoWrap promises that Step is positive and that To+Step does not overflow,
	// which saves the few instructions that guard against both.
	NoWrap bool
}

// For builds a loop that runs body for each number of r. It ends even if a
// further step would overflow.
func (b *Builder) For(r Range, body func(i Value)) {
	b = b.made()
	at, ok := b.checkRange(&r)
	if b.done {
		return
	}
	defer b.control(at, true)()
	less, noWrap := Lt, NoSignedWrap
	if r.Unsigned {
		less, noWrap = ULt, NoUnsignedWrap
	}
	if !ok {
		r = Range{From: failed, To: failed, Step: failed}
	}
	step, fixed := r.Step.Int()
	enters, last := b.Compare(less, r.From, r.To), failed
	guarded := !r.NoWrap && step != 1
	if guarded && ok {
		if !fixed {
			enters = b.And(enters, b.Compare(less, Zero(r.Step.Type()), r.Step))
		}
		// Only a number below last has a successor.
		last = b.Select(b.Compare(UGt, b.Sub(r.To, r.From), r.Step), b.Sub(r.To, r.Step), r.From)
	}
	before := b.block
	start, next, end := b.newBlock(at, "for"), b.newBlock(at, "for.next"), b.newBlock(at, "for.end")
	b.fork(at, !enters.Failed(), enters, start, end)
	b.enter(start)
	b.within(at, "loop", func() {
		i := &Phi{b, failed}
		if ok {
			i = b.phi(at, ll.TypeOf(r.From.v))
		}
		unroll := b.loopBody(at, loop{next: next, end: end}, func() {
			if body != nil {
				body(i.value.Named("i"))
			}
		})
		b.enter(next)
		defer b.module.SetPos(b.module.pinned(at))
		successor := b.Add(i.value, r.Step, noWrap).Named("i.next")
		again := successor
		if guarded {
			again, r.To = i.value, last
		}
		again = b.Compare(less, again, r.To)
		b.fork(at, !again.Failed(), again, start, end)
		hintUnroll([]*llir.Block{next.ll}, start, unroll)
		i.Add(r.From, before)
		i.Add(successor, next)
	})
	b.enter(end)
}

// pinned goes back to a DSL's earlier position, and returns the later one.
func (m *Module) pinned(at site) Pos {
	if at.pos == nil {
		return m.SetPos(Pos{})
	}
	return m.SetPos(*at.pos)
}

func (b *Builder) checkRange(r *Range) (at site, ok bool) {
	t := ll.TypeOf(r.From.v)
	if r.Step == (Value{}) {
		if r.Step = r.From; types.IsInt(t) {
			r.Step = Value{v: ll.Const(t, 1)}
		}
	}
	if at, ok = b.begin(r.From, r.To, r.Step); !ok {
		return at, false
	}
	if !types.IsInt(t) || ll.Bits(t) < 2 || !ll.Equal(t, ll.TypeOf(r.To.v)) || !ll.Equal(t, ll.TypeOf(r.Step.v)) {
		return at, b.accept(at, ll.Errorf(ll.RuleTypes, "a range goes from %v to %v by %v", r.From.Type(), r.To.Type(), r.Step.Type()).
			Fix("use one integer type for all three"))
	}
	if step, fixed := r.Step.Int(); fixed && (step == 0 || step < 0 && !r.Unsigned) {
		return at, b.accept(at, misuse("a range cannot step by %d", step).Fix("count up, or use While"))
	}
	return at, true
}

// Break leaves the innermost loop.
func (b *Builder) Break() { b.leave("Break", func(l loop) *Block { return l.end }) }

// Continue goes on with the next round of the innermost loop.
func (b *Builder) Continue() { b.leave("Continue", func(l loop) *Block { return l.next }) }

func (b *Builder) leave(name string, to func(loop) *Block) {
	switch at, ok := b.begin(); {
	case !ok:
	case len(b.loops) == 0:
		b.module.fail(at, misuse("%s is outside any loop on the device", name).Fix("a Go loop is unrolled, so leave it with Go's own statement"))
	default:
		b.jump(at, to(b.loops[len(b.loops)-1]))
	}
}
