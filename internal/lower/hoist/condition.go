package hoist

import (
	"slices"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// A condition is a comparison that a block has branched on, as it came out.
type condition struct {
	less, more       value.Value
	strict, unsigned bool
	at               int
}

// orders has what each predicate says if it holds: swapped is set if its first operand is the greater.
var orders = map[enum.IPred]struct{ swapped, strict, unsigned bool }{
	enum.IPredSLT: {strict: true}, enum.IPredSGT: {swapped: true, strict: true}, enum.IPredSLE: {}, enum.IPredSGE: {swapped: true},
	enum.IPredULT: {strict: true, unsigned: true}, enum.IPredUGT: {swapped: true, strict: true, unsigned: true},
	enum.IPredULE: {unsigned: true}, enum.IPredUGE: {swapped: true, unsigned: true},
}

// onEdge returns the condition for going from one block to another, if there is one. A check gives none, since it would only make the guard longer.
func (g *region) onEdge(from, to int) []condition {
	branch, ok := g.Blocks[from].Term.(*llir.TermCondBr)
	if !ok || g.Checks[from] || g.Succs[from][0] == g.Succs[from][1] {
		return nil
	}
	test, ok := branch.Cond.(*llir.InstICmp)
	if !ok {
		return nil
	}
	order, ok := orders[test.Pred]
	if !ok {
		return nil
	}
	holds := to == g.Succs[from][0]
	c := condition{test.X, test.Y, order.strict == holds, order.unsigned, from}
	if order.swapped == holds {
		c.less, c.more = c.more, c.less
	}
	return []condition{c}
}

// conditions returns those that hold at a block. A thread's own guard has no use for those before the loop.
func (g *region) conditions(at int) []condition {
	list, known := g.holding[at]
	if known {
		return list
	}
	for b := at; b != 0 && (g.together || g.has[b] && b != g.header) && g.step(); b = g.tree.Parent[b] {
		if len(g.Preds[b]) == 1 {
			list = append(list, g.onEdge(g.Preds[b][0], b)...)
		}
	}
	g.holding[at] = list
	return list
}

// allowed returns the interval that the conditions at a block leave to v. It is known that v+room does not wrap.
func (g *region) allowed(v value.Value, at int, room int64) interval {
	return g.allowedBy(g.conditions(at), v, room)
}

func (g *region) allowedBy(conditions []condition, v value.Value, room int64) (x interval) {
	for _, c := range conditions {
		// A counter tells nothing new of its limit.
		if g.isFixed(v) && (!g.isFixed(c.less) || !g.isFixed(c.more)) {
			continue
		} else if !g.step() {
			break
		}
		var gap int64
		if c.strict {
			gap = 1
		}
		if offset, ok := g.offset(c.less, v); ok && (offset == 0 || offset <= room && !c.unsigned) {
			more, lo := g.of(c.more, c.at), (*Term)(nil)
			if c.unsigned {
				more = g.natural(more)
				lo = g.given(g.constant(0), more.lo)
			}
			x = g.meet(x, interval{lo, g.plus(more.hi, -gap-offset)})
		}
		// As unsigned, v could be greater by being negative.
		if !c.unsigned && g.same(c.more, v, sameDepth) {
			x = g.meet(x, interval{lo: g.plus(g.of(c.less, c.at).lo, gap)})
		}
	}
	return x
}

// offset returns n if x is v+n, for a small constant that is not negative.
func (g *region) offset(x, v value.Value) (n int64, ok bool) {
	if g.same(x, v, sameDepth) {
		return 0, true
	}
	sum, ok := g.Resolve(x).(*llir.InstAdd)
	if !ok {
		return 0, false
	}
	n, _ = ll.IntValue(sum.Y)
	return n, 0 < n && n < 1<<31 && g.same(sum.X, v, sameDepth)
}

// sameDepth is how far two expressions are compared.
const sameDepth = 6

// same reports whether x and y are the same arithmetic on the same values.
func (g *region) same(x, y value.Value, depth int) bool {
	if x, y = g.Resolve(x), g.Resolve(y); x == y {
		return true
	}
	if depth == 0 || !ll.Equal(ll.TypeOf(x), ll.TypeOf(y)) {
		return false
	}
	if a, ok := ll.IntValue(x); ok {
		b, ok := ll.IntValue(y)
		return ok && a == b
	}
	op := ll.HeadOf(x).Op
	return (op.IsBinary() || op.IsCast()) && op == ll.HeadOf(y).Op && g.step() &&
		slices.EqualFunc(ll.Operands(nil, x), ll.Operands(nil, y), func(a, b *value.Value) bool { return g.same(*a, *b, depth-1) })
}
