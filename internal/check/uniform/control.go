package uniform

import (
	"slices"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/check/typecheck"
	"github.com/gonvvm/gonvvm/internal/llvm/flow"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
	"github.com/gonvvm/gonvvm/intrinsics"
)

// shape is a function's control flow without the edges by which threads leave for
// good. Those that stay are still together after such a branch.
type shape struct {
	*flow.SSA
	stays    [][]int // the successors that are left
	exits    []bool  // whether a block lost an edge on which threads end normally
	post     *flow.Tree
	cut      [][]int // stays, with endless loops cut open as post has them
	position []int   // in Order
}

// A fate is what must become of a thread that enters a block.
type fate uint8

const (
	goesOn fate = iota
	ends        // it returns from the kernel, and does nothing else
	traps       // the launch fails, or the path is never taken
)

func (a *analysis) newShape(ssa *flow.SSA, isKernel bool) *shape {
	n := len(ssa.Blocks)
	s := &shape{SSA: ssa, stays: make([][]int, n), exits: make([]bool, n), position: ssa.Positions()}
	fates := make([]fate, n)
	for _, b := range slices.Backward(ssa.Order) {
		least := traps
		if _, returns := ssa.Blocks[b].Term.(*llir.TermRet); returns {
			least = map[bool]fate{true: ends, false: goesOn}[isKernel]
		}
		for _, next := range ssa.Succs[b] {
			least = min(least, fates[next])
		}
		for _, next := range ssa.Succs[b] {
			if fates[next] == least && !slices.Contains(s.stays[b][max(len(s.stays[b])-1, 0):], next) {
				s.stays[b] = append(s.stays[b], next)
			}
			s.exits[b] = s.exits[b] || least == goesOn && fates[next] == ends
		}
		if fates[b] = a.fateOf(ssa.Blocks[b], least); fates[b] == traps {
			s.stays[b], s.exits[b] = nil, false
		}
	}
	s.post, s.cut = flow.PostDominators(s.stays)
	return s
}

// fateOf returns the fate of a block, given that of its end.
func (a *analysis) fateOf(b *llir.Block, atEnd fate) fate {
	for _, inst := range slices.Backward(b.Insts) {
		access, isAccess := ll.AsAccess(inst)
		_, toVariable := access.Pointer.(*llir.InstAlloca)
		acts := isAccess && access.Writes && !toVariable
		if call, ok := inst.(*llir.InstCall); ok {
			switch in := a.entry(call); {
			case in == nil:
				acts = true
			case in.Name == "llvm.nvvm.exit":
				atEnd = ends
			case in.Effects&intrinsics.NoReturn != 0:
				atEnd = traps
			default:
				acts = in.Effects&(intrinsics.Writes|intrinsics.Convergent) != 0
			}
		}
		if acts && atEnd == ends {
			atEnd = goesOn
		}
	}
	return atEnd
}

// entry returns the entry of the catalogue that call calls, or nil.
func (a *analysis) entry(call *llir.InstCall) *intrinsics.Intrinsic {
	if f, ok := call.Callee.(*llir.Func); ok && typecheck.IsBuiltin(f) {
		in, _ := a.checker.Lookup(f.GlobalName)
		return in
	}
	return nil
}

// A split is a branch on a value that differs within the group.
type split struct {
	block          int
	branch, source ll.Node
}

func (f *function) branch(b int, term llir.Terminator, cond value.Value) {
	if c := f.of(cond); c.varying > 0 && f.splits[b] == nil {
		f.splits[b], f.changed = &split{b, term, c.source}, true
		f.wake(&f.blockReaders[b])
		f.spread(b)
	}
}

// spread marks the blocks that depend on the branch in b, directly or through
// other branches: those between it and the point where all its paths meet.
func (f *function) spread(b int) {
	cause := f.splits[b]
	for work := []int{b}; len(work) > 0; work = work[1:] {
		from := work[0]
		for _, next := range f.cut[from] {
			for ; next != f.post.Parent[from] && next >= 0 && next < len(f.Blocks); next = f.post.Parent[next] {
				if f.under[next] == nil {
					f.under[next], work = cause, append(work, next)
					f.wake(&f.blockReaders[next])
				}
			}
		}
	}
}

// apart returns why threads can leave block b at different times or by different edges.
func (f *function) apart(b int) *split {
	f.watch(&f.blockReaders[b])
	if f.under[b] == nil && len(f.stays[b]) > 1 {
		return f.splits[b]
	}
	return f.under[b]
}

func (f *function) updatePhi(b int, phi *llir.InstPhi) {
	f.watch(&f.blockReaders[b])
	old, seen := f.read(phi)
	all, known := old, seen
	// What paths that were apart bring. Those that enter a loop never meet those that go round it.
	var parted [2]value.Value
	for _, inc := range phi.Incs {
		pred, _ := f.Index(inc.Pred)
		v := f.Resolve(inc.X)
		_, isInst := v.(llir.Instruction)
		if _, isDerived := v.(*derived); !f.Reachable(pred) || ll.IsUndef(v) || (isInst || isDerived) && !f.has(v) {
			continue
		}
		x := f.of(v)
		if cause := f.apart(pred); cause != nil {
			other := &parted[0]
			if f.position[pred] >= f.position[b] {
				other = &parted[1]
			}
			if *other != nil && !f.equal(*other, v) || f.under[b] != nil {
				x = differs(cause.source)
			}
			*other = v
		}
		if !known {
			all, known = x, true
		}
		all = join(all, x)
	}
	if seen && old.varying > 0 && all.varying > old.varying {
		all.varying = allBits // it grows with each round
	}
	if ll.IsAggregate(phi.Typ) || ll.Lanes(phi.Typ) > 0 {
		all = fact{} // one member that differs says nothing of the others
	}
	if !seen || all != old {
		f.write(phi, all)
		f.changed = true
	}
}

func (f *function) has(v value.Value) bool {
	_, ok := f.read(v)
	return ok
}

// equal reports whether two values are surely the same, as when an optimiser has
// copied the step of a loop into both arms of a branch.
func (f *function) equal(x, y value.Value) bool {
	same := func(x, y value.Value) bool {
		a, b := f.of(x), f.of(y)
		return f.Resolve(x) == f.Resolve(y) || a.constant && b.constant && a.value == b.value
	}
	nx, _ := x.(ll.Node)
	ny, _ := y.(ll.Node)
	bx, okx := ll.AsBinary(nx)
	by, oky := ll.AsBinary(ny)
	return same(x, y) || okx && oky && bx.Op == by.Op && same(*bx.X, *by.X) && same(*bx.Y, *by.Y)
}
