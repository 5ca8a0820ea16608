package sim

import (
	"cmp"
	"slices"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/llvm/flow"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// body compiles a function.
func (c *compiler) body(f *llir.Func, ssa *flow.SSA, kernel *ll.Kernel) {
	defer func() {
		if r := recover(); r != nil {
			large, ok := r.(tooLarge)
			if !ok {
				panic(r)
			}
			c.unsupported("copy it with memcpy, or use its parts", "the simulator cannot hold a value as large as %s", ll.TypeString(large.Type))
		}
	}()
	c.kernel, c.flush, c.at, c.ssa = kernel, c.Program.flush || ll.FlushesToZero(f), cmp.Or[ll.Node](c.within, f), ssa
	c.promote()
	c.findUsers()
	c.findPairs()
	c.declarePhis()
	loops := naturalLoops(c.ssa.Graph)
	order := layOut(c.ssa.Graph, loops)
	starts, start, end := make([]int, len(order)), make([]int, len(f.Blocks)), make([]int, len(f.Blocks))
	for i, b := range order {
		if starts[i], start[b] = len(c.fn.steps), len(c.fn.steps); i == 0 {
			c.parameters(f)
		}
		c.carry = c.constant(0)
		for _, inst := range f.Blocks[b].Insts {
			if c.at = cmp.Or[ll.Node](c.within, inst); !c.isFree(inst) {
				c.define(inst)
			}
		}
		c.at = cmp.Or[ll.Node](c.within, f.Blocks[b].Term)
		c.terminator(b, len(c.fn.steps)+1-start[b])
		end[b] = len(c.fn.steps)
	}
	numbers := c.fn.dropUnused(len(c.lasting))
	for i, b := range order {
		starts[i], start[b], end[b] = numbers[starts[i]], numbers[start[b]], numbers[end[b]]
	}
	code := func(b int) []step { return c.fn.steps[start[b]:end[b]] }
	for _, e := range c.edges {
		e.next, e.back = start[e.to], start[e.to] <= start[e.from]
		e.idle = e.back && loops[e.to] != nil && len(c.phis[e.to]) == 0 && !slices.ContainsFunc(loops[e.to], func(b int) bool {
			return slices.ContainsFunc(code(b), func(s step) bool { return !s.kind.isQuiet() })
		})
	}
	if c.kernel != nil {
		c.markExits(order, code)
	}
	c.fn.allocate(starts, c.lasting)
}

func (c *compiler) define(inst llir.Instruction) {
	if result := c.instruction(inst); result != nil {
		c.values[inst.(value.Value)] = result
	}
}

// promote finds the variables that can live in registers. One that may be read before it is
// written stays in memory, where that is checked.
func (c *compiler) promote() {
	undefined, users := map[value.Value]bool{}, map[value.Value][]value.Value{}
	var work []value.Value
	for _, phi := range slices.Concat(c.ssa.Phis...) {
		for _, inc := range phi.Incs {
			if users[inc.X] = append(users[inc.X], phi); ll.IsUndef(inc.X) {
				work = append(work, phi)
			}
		}
	}
	for ; len(work) > 0; work = work[1:] {
		if !undefined[work[0]] {
			undefined[work[0]], work = true, append(work, users[work[0]]...)
		}
	}
	c.promoted = map[value.Value]bool{}
	for _, n := range c.ssa.Code() {
		if load, ok := n.(*llir.InstLoad); ok && c.ssa.Resolve(load) != load {
			so, seen := c.promoted[load.Src]
			c.promoted[load.Src] = (so || !seen) && !undefined[c.ssa.Resolve(load)] && !ll.IsUndef(c.ssa.Resolve(load))
		}
	}
}

// resolve sees through the load of a variable.
func (c *compiler) resolve(v value.Value) value.Value {
	if load, ok := ll.Bare(v).(*llir.InstLoad); ok && c.promoted[load.Src] {
		return c.ssa.Resolve(load)
	}
	return ll.Bare(v)
}

// isFree reports whether an instruction needs no step where it stands.
func (c *compiler) isFree(inst llir.Instruction) bool {
	switch inst := inst.(type) {
	case *llir.InstPhi:
		return true
	case *llir.InstAlloca:
		return c.promoted[inst]
	}
	a, ok := ll.AsAccess(inst)
	return ok && c.promoted[a.Pointer]
}

// An arrival is a phi with a block that leads to it.
type arrival struct {
	phi  *llir.InstPhi
	from value.Value
}

// declarePhis gives registers to the phis that some instruction depends on.
func (c *compiler) declarePhis() {
	g, blockOf := c.ssa.Graph, map[*llir.InstPhi]int{}
	var work []*value.Value
	for _, b := range g.Order {
		for _, phi := range c.ssa.Phis[b] {
			blockOf[phi] = b
		}
		for n := range ll.Nodes(g.Blocks[b]) {
			if phi, ok := n.(*llir.InstPhi); ok {
				blockOf[phi] = b
			} else if inst, ok := n.(llir.Instruction); !ok || !c.isFree(inst) {
				work = ll.Operands(work, n)
			}
		}
	}
	c.phis, c.incoming = make([][]*llir.InstPhi, len(g.Blocks)), map[arrival]value.Value{}
	for ; len(work) > 0; work = work[1:] {
		phi, _ := c.resolve(*work[0]).(*llir.InstPhi)
		if b, reachable := blockOf[phi]; reachable {
			delete(blockOf, phi)
			c.phis[b], c.values[phi] = append(c.phis[b], phi), c.newRegs(len(c.widths(ll.TypeOf(phi))), true)
			work = ll.Operands(work, phi)
			for _, inc := range phi.Incs {
				c.incoming[arrival{phi, inc.Pred}] = inc.X
			}
		}
	}
}

// naturalLoops returns the blocks of the loop that each block is the head of, if any.
func naturalLoops(g *flow.Graph) [][]int {
	loops, tree, mark := make([][]int, len(g.Blocks)), g.Dominators(), make([]int, len(g.Blocks))
	for _, head := range g.Order {
		work := slices.DeleteFunc(slices.Clone(g.Preds[head]), func(p int) bool { return !g.Reachable(p) || !tree.Dominates(head, p) })
		if len(work) > 0 {
			loops[head], mark[head] = []int{head}, head+1
		}
		for ; len(work) > 0; work = work[1:] {
			if b := work[0]; mark[b] != head+1 && g.Reachable(b) {
				loops[head], mark[b], work = append(loops[head], b), head+1, append(work, g.Preds[b]...)
			}
		}
	}
	return loops
}

// layOut returns the blocks in a reverse postorder in which a loop's exits follow its body. The
// strand that is furthest behind runs first, so in this order strands meet again soonest.
func layOut(g *flow.Graph, loops [][]int) []int {
	depth, succs := make([]int, len(g.Blocks)), make([][]int, len(g.Blocks))
	for _, b := range slices.Concat(loops...) {
		depth[b]++
	}
	for b := range succs {
		succs[b] = slices.SortedStableFunc(slices.Values(g.Succs[b]), func(x, y int) int { return depth[y] - depth[x] })
	}
	return flow.ReversePostorder(succs)
}
