package ir

import (
	"cmp"
	"slices"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/types"

	"github.com/gonvvm/gonvvm/internal/check/typecheck"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// Block is a basic block. Blocks and phis are for control flow that
// [Builder.If] and the loops cannot express; the two kinds can be mixed.
type Block struct {
	builder *Builder
	ll      *llir.Block
	site    site
	placed  bool
	phis    int
}

// NewBlock returns an empty block of this function. It is printed where it is
// first made current.
func (b *Builder) NewBlock(name string) *Block {
	b = b.made()
	return b.newBlock(b.module.here(), cmp.Or(name, "block"))
}

func (b *Builder) newBlock(at site, name string) *Block {
	k := &Block{builder: b, ll: llir.NewBlock(b.names.Take(name, ".")), site: at}
	k.ll.Parent = b.out
	b.blocks = append(b.blocks, k)
	b.module.locate(k.ll, at)
	return k
}

// Block returns the block that operations are added to.
func (b *Builder) Block() *Block { return b.made().block }

// Successors returns the blocks that k can branch to, which are none until it has ended.
func (k *Block) Successors() (next []*Block) {
	if k == nil || k.builder == nil || k.ll.Term == nil {
		return nil
	}
	b := k.builder
	if b.blockOf == nil {
		b.blockOf = map[*llir.Block]*Block{}
	}
	for _, newer := range b.blocks[len(b.blockOf):] {
		b.blockOf[newer.ll] = newer
	}
	for _, to := range k.ll.Term.Operands() {
		if to, ok := (*to).(*llir.Block); ok && b.blockOf[to] != nil {
			next = append(next, b.blockOf[to])
		}
	}
	return next
}

// SetBlock adds further operations to the end of k.
func (b *Builder) SetBlock(k *Block) {
	b = b.made()
	if b.owns(b.module.here(), k) && !b.done {
		b.enter(k)
	}
}

func (b *Builder) enter(k *Block) {
	if b.block = k; !k.placed {
		k.placed, b.out.Blocks = true, append(b.out.Blocks, k.ll)
	}
}

func (b *Builder) owns(at site, blocks ...*Block) bool {
	if slices.ContainsFunc(blocks, func(k *Block) bool { return k == nil || k.builder != b }) {
		b.module.fail(at, ll.Errorf(ll.RuleTerminators, "a block is nil or belongs to another function").Fix("make it with this builder's NewBlock"))
		return false
	}
	return true
}

// Terminated reports whether the current block has ended, with a return, break,
// continue or branch. Adding to it is then an error.
func (b *Builder) Terminated() bool { return b.made().block.ll.Term != nil }

func (b *Builder) setTerm(at site, k *Block, term llir.Terminator) {
	b.ownConstants(term)
	k.ll.Term = term
	b.locate(term, at)
}

// end finishes the current block, unless it is finished. After an error the block
// still ends, so that nothing more is reported about it.
func (b *Builder) end(at site, ok bool, term func() llir.Terminator) {
	if b.done || b.Terminated() {
		return
	}
	var t llir.Terminator = llir.NewUnreachable()
	if ok {
		if made := term(); b.accept(at, b.module.checker.Instruction(made)) {
			t = made
		}
	}
	b.setTerm(at, b.block, t)
}

// accept reports whether diag is nil, and records it if not.
func (b *Builder) accept(at site, diag *ll.Diagnostic) bool {
	if diag != nil {
		b.module.fail(at, diag)
	}
	return diag == nil
}

// Branch ends the current block with a jump.
func (b *Builder) Branch(to *Block) {
	b = b.made()
	at, ok := b.begin()
	b.end(at, b.owns(at, to) && ok, func() llir.Terminator { return llir.NewBr(to.ll) })
}

// jump is Branch for a block that may already have ended.
func (b *Builder) jump(at site, to *Block) {
	b.end(at, true, func() llir.Terminator { return llir.NewBr(to.ll) })
}

// BranchIf ends the current block with a jump to one of two blocks.
func (b *Builder) BranchIf(cond Value, then, otherwise *Block) {
	b = b.made()
	at, ok := b.begin(cond)
	b.end(at, b.owns(at, then, otherwise) && ok, func() llir.Terminator { return b.newCondBr(cond, then, otherwise) })
}

// Return ends the thread's run of the function, with a result if it has one.
func (b *Builder) Return(result ...Value) {
	b = b.made()
	at, ok := b.begin(result...)
	ret := llir.NewRet(nil)
	if len(result) > 0 {
		ret.X = result[0].v
	}
	if len(result) > 1 {
		ok = b.accept(at, misuse("a function has at most one result").Fix("return a struct"))
	}
	b.end(at, ok && !b.fn.broken && b.accept(at, typecheck.Return(ret, b.out.Sig.RetType)), func() llir.Terminator { return ret })
}

// Unreachable ends the current block with the promise that no thread gets here.
func (b *Builder) Unreachable() {
	b = b.made()
	at, _ := b.begin()
	b.end(at, false, nil)
}

// Phi is a value that depends on the block from which control came.
type Phi struct {
	builder *Builder
	value   Value
}

// Phi adds a phi of type t to the start of the current block. It needs one call
// of [Phi.Add] for each block that branches there.
func (b *Builder) Phi(t Type) *Phi {
	b = b.made()
	at, lt := b.module.here(), t.llir()
	if b.done {
		b.begin()
	}
	if b.done || !b.accept(at, b.module.checker.Sized(lt)) {
		return &Phi{b, failed}
	}
	return b.phi(at, lt)
}

func (b *Builder) phi(at site, t types.Type) *Phi {
	inst, k := &llir.InstPhi{Typ: t}, b.block
	k.ll.Insts = slices.Insert(k.ll.Insts, k.phis, llir.Instruction(inst))
	k.phis++
	return &Phi{b, b.result(at, inst)}
}

// Value returns the phi as an operand.
func (p *Phi) Value() Value {
	if p == nil {
		return Value{} // reported where it is used
	}
	return p.value
}

// Add makes the phi x when control comes from the given block. x may come from
// inside an if or a loop that has ended, since it is read at the end of that block.
func (p *Phi) Add(x Value, from *Block) {
	if p == nil || p.builder == nil {
		x.blame(misuse("the phi was never made").Fix("use Builder.Phi"))
		return
	}
	b, at := p.builder, p.builder.module.here()
	if x.scope != nil && x.scope.builder == b {
		x.scope = b.body
	}
	inst, ok := p.value.v.(*llir.InstPhi)
	if !b.owns(at, from) || !ok {
		return
	}
	if !b.module.usable(at, b, x) || !b.accept(at, typecheck.Incoming(inst.Typ, x.v)) {
		x.v = constant.NewUndef(inst.Typ)
	}
	inst.Incs = append(inst.Incs, llir.NewIncoming(ownCopy(x.v), from.ll))
}
