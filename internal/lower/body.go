package lower

import (
	"cmp"
	"slices"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/llvm/flow"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
	"github.com/gonvvm/gonvvm/internal/lower/hoist"
)

// function is the state of lowering one body.
type function struct {
	*lowering
	src, out *llir.Func
	graph    *flow.Graph
	// pieces lists the blocks that each source block became: a rewrite can split one.
	pieces  [][]*llir.Block
	current int // the source block being lowered
	sites   int // see markSite

	positions []int // of the blocks in the graph's order, once they are needed

	hoistable map[*llir.InstAlloca]bool
	hoisted   []llir.Instruction

	tracker *tracker // nil without debug info
	users   uses     // of the source, once they are needed

	hoisting hoist.Plan
	kept     map[value.Value]*llir.InstAlloca // the variable of each input of a guard
	replaced []*llir.Block                    // the copies that have more checks than those in pieces

	paramPointers map[value.Value]bool // the source's values that point into a grid constant
}

func (l *lowering) copyBodies() {
	for _, f := range l.source.Funcs {
		if len(f.Blocks) > 0 {
			l.body(f)
		}
	}
}

// body lowers the reachable blocks, definitions before uses, and then the phis.
func (l *lowering) body(src *llir.Func) {
	f := &function{lowering: l, src: src, graph: l.source.Graph(src), pieces: make([][]*llir.Block, len(src.Blocks))}
	f.out = l.functions.Get(src)
	size := len(src.Params)
	for _, b := range src.Blocks {
		size += len(b.Insts)
	}
	// Few blocks are split or grow, so they start in shared arrays.
	blocks, firsts, room := make([]llir.Block, len(src.Blocks)), make([]*llir.Block, len(src.Blocks)), make([]llir.Instruction, size-len(src.Params))
	for i, b := range src.Blocks {
		if n := len(b.Insts); f.graph.Reachable(i) {
			blocks[i].LocalName, blocks[i].Insts, room = b.LocalName, room[:0:n], room[n:]
			firsts[i], f.pieces[i] = &blocks[i], firsts[i:i+1:i+1]
		}
	}
	f.values.Clear()
	f.values.Grow(size)
	for i, p := range src.Params {
		f.values.Set(p, f.recast(f.out.Params[i], p.Typ))
		if l.source.Kernel(src).IsGridConstant(p) {
			f.markInParams(p)
		}
	}
	if f.markRecursion(); l.Debug {
		f.tracker = f.newTracker()
		defer f.findOwnSlots()
	}
	if f.hoisting = l.plans[src]; len(f.hoisting.Inputs) > 0 {
		f.kept = map[value.Value]*llir.InstAlloca{}
	}
	f.lowerBlocks(f.graph.Order, nil, f.hoisting.Runs)
	for _, v := range f.hoisting.Versions {
		f.addVersion(v)
	}
	f.out.Blocks = append(slices.Concat(f.pieces...), f.replaced...)
	f.out.Blocks[0].Insts = slices.Insert(f.out.Blocks[0].Insts, 0, f.hoisted...)
}

// lowerBlocks takes them in the graph's order. proved has those whose checks pass, besides those that always do.
func (f *function) lowerBlocks(order []int, proved map[int]bool, runs map[int]*hoist.Run) {
	made := map[int]bool{} // the checks of runs
	for _, f.current = range order {
		b := f.src.Blocks[f.current]
		f.track(b, b.Insts)
		f.keepVariables()
		for i, inst := range b.Insts {
			f.instruction(inst)
			f.track(inst, b.Insts[i+1:])
		}
		f.keepResults()
		f.giveUpAtLatch()
		if r := runs[f.current]; r != nil {
			f.addRun(r, proved)
			for _, check := range r.Checks {
				made[check] = true
			}
		}
		if f.terminator(b.Term); made[f.current] || proved[f.current] || f.hoisting.Proved[f.current] {
			f.block().Term.(*llir.TermCondBr).Cond = constant.True
		}
		f.note(f.block().Term, b.Term)
	}
	for _, i := range order {
		f.completePhis(i)
	}
}

// editor returns a function through which a later pass can append to a finished block.
func (l *lowering) editor(out *llir.Func, b *llir.Block) *function {
	return &function{lowering: l, out: out, pieces: [][]*llir.Block{{b}}}
}

// block returns the block that instructions are added to.
func (f *function) block() *llir.Block {
	pieces := f.pieces[f.current]
	return pieces[len(pieces)-1]
}

// split starts a new piece of the current block, to which the previous one branches.
func (f *function) split(name string) *llir.Block {
	next := &llir.Block{LocalIdent: llir.LocalIdent{LocalName: name}}
	f.block().Term = &llir.TermBr{Target: next}
	f.pieces[f.current] = append(f.pieces[f.current], next)
	return next
}

func (f *function) operand(v value.Value) value.Value {
	if f.inParams(v) {
		return f.paramOperand(v)
	}
	if ours, ok := f.values.Lookup(v); ok {
		return ours
	}
	switch v := v.(type) {
	case *constant.Int, *constant.Float:
		return v
	case *llir.Func:
		return f.symbols.Get(v)
	case constant.Constant:
		return f.materialize(v)
	}
	return nil
}

func (f *function) mapOperands(n any) {
	operands := ll.Operands(f.operands[:0], n)
	f.operands = nil // materializing an operand comes back here
	for _, op := range operands {
		*op = f.operand(*op)
	}
	f.operands = operands
}

func (f *function) instruction(src llir.Instruction) {
	f.at = src
	head := ll.HeadOf(src)
	result, ok := f.onSource.offer(f, head.Op, src)
	if !ok {
		result = f.copyOf(src)
	}
	id := head.Ident
	if id == nil || result == nil {
		return
	}
	if len(*head.Metadata) > 0 {
		f.hintResult(src, result)
	}
	if f.values.Set(src, result); id.LocalName == "" {
		return
	}
	if ours := ll.HeadOf(result).Ident; ours != nil && ours.LocalName == "" {
		ours.LocalName, f.named = ll.LocalName(id), true
	}
}

func (f *function) terminator(src llir.Terminator) {
	f.at = src
	var term llir.Terminator
	switch t := src.(type) {
	case *llir.TermRet:
		term = &llir.TermRet{X: t.X}
	case *llir.TermBr:
		term = &llir.TermBr{Target: t.Target, Metadata: f.branchHints(t, 1)}
	case *llir.TermCondBr:
		term = &llir.TermCondBr{Cond: t.Cond, TargetTrue: t.TargetTrue, TargetFalse: t.TargetFalse, Metadata: f.branchHints(t, 2)}
	case *llir.TermSwitch:
		s := &llir.TermSwitch{X: t.X, TargetDefault: t.TargetDefault, Metadata: f.branchHints(t, 1+len(t.Cases))}
		for _, c := range t.Cases {
			s.Cases = append(s.Cases, &llir.Case{X: c.X, Target: c.Target})
		}
		term = s
	default:
		f.trapAfterNoReturn()
		term = &llir.TermUnreachable{}
	}
	f.mapOperands(term)
	if ret, ok := term.(*llir.TermRet); ok && ret.X != nil {
		signExt := slices.Contains(f.src.ReturnAttrs, llir.ReturnAttribute(enum.ReturnAttrSignExt))
		ret.X = f.hideReturned(src.(*llir.TermRet).X, f.pass(ret.X, f.out.Sig.RetType, signExt))
	}
	f.operands = ll.Targets(f.operands[:0], term)
	for _, target := range f.operands {
		i, _ := f.graph.Index(*target)
		*target = f.pieces[i][0]
	}
	f.block().Term = term
}

// completePhis gives the phis of a block one entry for each reachable edge into it.
func (f *function) completePhis(block int) {
	for _, inst := range f.graph.Blocks[block].Insts {
		src, ok := inst.(*llir.InstPhi)
		if !ok {
			return
		}
		f.at = src
		phi, _ := f.values.Get(src).(*llir.InstPhi)
		preds := f.graph.Preds[block]
		done, entries := make([]bool, len(preds)), make([]llir.Incoming, len(preds)) // by edge
		phi.Incs = make([]*llir.Incoming, 0, len(preds))
		for _, inc := range src.Incs {
			pred, _ := f.graph.Index(inc.Pred)
			edge, isPred := slices.BinarySearch(preds, pred)
			if !isPred || !f.graph.Reachable(pred) || done[edge] {
				continue
			}
			// An operand that needs instructions gets them at the end of the predecessor.
			f.current = pred
			term := f.block().Term
			x := f.operand(inc.X)
			f.block().Term = cmp.Or(f.block().Term, term)
			for done[edge] = true; edge < len(preds) && preds[edge] == pred; edge++ {
				entries[edge] = llir.Incoming{X: x, Pred: f.block()}
				phi.Incs = append(phi.Incs, &entries[edge])
			}
		}
	}
}
