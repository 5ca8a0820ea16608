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
func (l *loop) onEdge(from, to int) []condition {
	branch, ok := l.Blocks[from].Term.(*llir.TermCondBr)
	if !ok || l.Checks[from] || l.Succs[from][0] == l.Succs[from][1] {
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
	holds := to == l.Succs[from][0]
	c := condition{test.X, test.Y, order.strict == holds, order.unsigned, from}
	if order.swapped == holds {
		c.less, c.more = c.more, c.less
	}
	return []condition{c}
}

// conditions returns those that hold at a block. A thread's own guard has no use for those before the loop.
func (l *loop) conditions(at int) []condition {
	list, known := l.holding[at]
	if known {
		return list
	}
	for b := at; b != 0 && (l.together || l.has[b] && b != l.header) && l.step(); b = l.tree.Parent[b] {
		if len(l.Preds[b]) == 1 {
			list = append(list, l.onEdge(l.Preds[b][0], b)...)
		}
	}
	l.holding[at] = list
	return list
}

// allowed returns the interval that the conditions at a block leave to v. It is known that v+room does not wrap.
func (l *loop) allowed(v value.Value, at int, room int64) interval {
	return l.allowedBy(l.conditions(at), v, room)
}

func (l *loop) allowedBy(conditions []condition, v value.Value, room int64) (x interval) {
	for _, c := range conditions {
		// A counter tells nothing new of its limit.
		if l.isFixed(v) && (!l.isFixed(c.less) || !l.isFixed(c.more)) {
			continue
		} else if !l.step() {
			break
		}
		var gap int64
		if c.strict {
			gap = 1
		}
		if offset, ok := l.offset(c.less, v); ok && (offset == 0 || offset <= room && !c.unsigned) {
			more, lo := l.of(c.more, c.at), (*Term)(nil)
			if c.unsigned {
				more = l.natural(more)
				lo = l.given(l.constant(0), more.lo)
			}
			x = l.meet(x, interval{lo, l.plus(more.hi, -gap-offset)})
		}
		// As unsigned, v could be greater by being negative.
		if !c.unsigned && l.same(c.more, v, sameDepth) {
			x = l.meet(x, interval{lo: l.plus(l.of(c.less, c.at).lo, gap)})
		}
	}
	return x
}

// offset returns n if x is v+n, for a small constant that is not negative.
func (l *loop) offset(x, v value.Value) (n int64, ok bool) {
	if l.same(x, v, sameDepth) {
		return 0, true
	}
	sum, ok := l.Resolve(x).(*llir.InstAdd)
	if !ok {
		return 0, false
	}
	n, _ = ll.IntValue(sum.Y)
	return n, 0 < n && n < 1<<31 && l.same(sum.X, v, sameDepth)
}

// sameDepth is how far two expressions are compared.
const sameDepth = 6

// same reports whether x and y are the same arithmetic on the same values.
func (l *loop) same(x, y value.Value, depth int) bool {
	if x, y = l.Resolve(x), l.Resolve(y); x == y {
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
	return (op.IsBinary() || op.IsCast()) && op == ll.HeadOf(y).Op && l.step() &&
		slices.EqualFunc(ll.Operands(nil, x), ll.Operands(nil, y), func(a, b *value.Value) bool { return l.same(*a, *b, depth-1) })
}
