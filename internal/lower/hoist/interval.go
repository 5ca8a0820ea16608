package hoist

import (
	"cmp"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// An interval has the least and the greatest that an integer can be, read as signed. Either can be nil,
// and each holds if its own assumptions do.
type interval struct{ lo, hi *Term }

func point(t *Term) interval { return interval{t, t} }

// constant returns the one number in x, or else -1.
func (x interval) constant() int64 {
	if x.lo == nil || x.lo != x.hi || x.lo.Op != Constant {
		return -1
	}
	return x.lo.Min
}

// A site is a value as the threads see it that reach a block.
type site struct {
	v  value.Value
	at int
}

// foresee returns a term whose assumptions imply that the check of a block passes, or nil.
func (l *loop) foresee(at int) *Term {
	cond := l.Blocks[at].Term.(*llir.TermCondBr).Cond
	test, ok := cond.(*llir.InstICmp)
	if !ok {
		return nil
	}
	if test.Pred != enum.IPredULT && test.Pred != enum.IPredULE {
		return l.atMost(l.of(cond, at).hi, l.constant(-1)) // which is true, as a signed bit
	}
	x := l.of(test.X, at)
	natural := l.atLeast(x.lo, l.constant(0))
	for _, c := range l.conditions(at) {
		if c.strict && l.same(c.less, test.X, sameDepth) && l.same(c.more, test.Y, sameDepth) {
			return natural
		}
	}
	if !l.isFixed(test.Y) { // it is likely to move with x, as in s[i:i+4], and then such a guard would never hold
		return nil
	}
	if test.Pred == enum.IPredULT {
		x.hi = l.plus(x.hi, 1)
	}
	return l.given(natural, l.atMost(x.hi, l.of(test.Y, at).lo))
}

// of returns the interval of v at a block.
func (l *loop) of(v value.Value, at int) interval {
	key := site{l.Resolve(v), at}
	x, known := l.intervals[key]
	if t := ll.TypeOf(v); !known && types.IsInt(t) && ll.Bits(t) <= 64 && l.descend() {
		l.intervals[key] = interval{} // in case it depends on itself
		x = l.find(key.v, at)
		l.intervals[key] = x
		l.ascend()
	}
	return x
}

func (l *loop) find(v value.Value, at int) interval {
	if n, ok := ll.IntValue(v); ok {
		unused := 64 - ll.Bits(ll.TypeOf(v))
		return point(l.constant(n << unused >> unused))
	}
	if phi, ok := v.(*llir.InstPhi); ok && !l.isFixed(v) && len(l.latches(l.blockOf[phi])) > 0 {
		return l.counter(phi, at)
	}
	return l.meet(l.computed(v, at), l.allowed(v, at, 0))
}

// computed returns the interval that follows from how v is made.
func (l *loop) computed(v value.Value, at int) interval {
	if wide, ok := v.(*llir.InstSExt); ok {
		return l.of(wide.From, at)
	}
	name, axis := register(v)
	if l.isFixed(v) {
		t := Term{Op: Leaf, Value: v, Min: registers[name][0], Max: registers[name][1]}
		if name == "" {
			t.Min, t.Max = limits(v)
		}
		return point(l.intern(t))
	}
	if name == "tid" {
		threads := l.intern(Term{Op: BlockDim, Axis: axis, Min: 1, Max: registers["ntid"][1]})
		return interval{l.constant(0), l.plus(threads, -1)}
	}
	if x, ok := l.polynomial(v, at); ok {
		return l.fit(v, x)
	}
	if b, ok := ll.AsBinary(v); ok {
		return l.binary(v, b.Op, l.of(*b.X, at), l.of(*b.Y, at))
	}
	switch v := v.(type) {
	case *llir.InstZExt:
		return l.natural(l.of(v.From, at))
	case *llir.InstTrunc:
		return l.fit(v, l.of(v.From, at))
	case *llir.InstSelect:
		return l.join(l.of(v.ValueTrue, at), l.of(v.ValueFalse, at))
	case *llir.InstCall:
		if op := extreme(v); op != 0 {
			return l.extreme(op, l.of(v.Args[0], at), l.of(v.Args[1], at))
		}
	case *llir.InstPhi:
		if l.version.Defines[v] || l.together {
			return l.merged(v)
		}
	}
	return interval{}
}

// merged returns the interval of a phi where paths meet.
func (l *loop) merged(phi *llir.InstPhi) (all interval) {
	for i, in := range phi.Incs {
		from, _ := l.Index(in.Pred)
		if !l.Reachable(from) {
			return interval{}
		}
		x := l.meet(l.of(in.X, from), l.allowedBy(l.onEdge(from, l.blockOf[phi]), in.X, 0))
		if i > 0 {
			x = l.join(all, x)
		}
		all = x
	}
	return all
}

// polynomial returns the true result of a sum, difference or product. If that fits v, it does not matter whether a part has wrapped.
func (l *loop) polynomial(v value.Value, at int) (interval, bool) {
	b, _ := ll.AsBinary(v)
	if b.Op != ll.Add && b.Op != ll.Sub && b.Op != ll.Mul || !l.descend() {
		return interval{}, false
	}
	defer l.ascend()
	part := func(v value.Value) interval {
		if v = l.Resolve(v); !l.isFixed(v) && l.allowed(v, at, 0) == (interval{}) {
			if x, ok := l.polynomial(v, at); ok {
				return x
			}
		}
		return l.of(v, at)
	}
	x, y := part(*b.X), part(*b.Y)
	switch b.Op {
	case ll.Add:
		return l.sum(x, y), true
	case ll.Sub:
		return l.difference(x, y), true
	default:
		return l.product(x, y), true
	}
}

func (l *loop) binary(v value.Value, op ll.BinaryOp, x, y interval) interval {
	n := y.constant()
	zero, isShift := l.constant(0), 0 <= n && n < int64(min(ll.Bits(ll.TypeOf(v)), 63))
	switch {
	case op == ll.Shl && isShift:
		return l.fit(v, l.product(x, point(l.constant(1<<n))))
	case op == ll.SDiv && n > 0:
		return l.quotient(x, n)
	case op == ll.UDiv && n > 0:
		return l.quotient(l.natural(x), n)
	case (op == ll.AShr || op == ll.LShr) && isShift:
		return l.quotient(l.natural(x), 1<<n)
	case op == ll.SRem:
		y = l.natural(y)
		return interval{l.given(zero, l.natural(x).lo), l.plus(y.hi, -1)}
	case op == ll.URem:
		y = l.natural(y)
		return interval{l.given(zero, y.lo), l.plus(y.hi, -1)}
	case op == ll.And:
		if y.lo == nil || y.hi == nil {
			y = x
		}
		y = l.natural(y)
		return interval{l.given(zero, y.lo), y.hi}
	}
	return interval{}
}

// fit takes the true result of arithmetic, and assumes that v did not wrap.
func (l *loop) fit(v value.Value, x interval) interval {
	least, greatest := limits(v)
	lo, hi := l.atLeast(x.lo, l.constant(least)), l.atMost(x.hi, l.constant(greatest))
	return interval{l.given(lo, hi), l.given(hi, lo)}
}

// natural assumes that x is not negative, so that it is the same when read as unsigned.
func (l *loop) natural(x interval) interval {
	lo := l.atLeast(x.lo, l.constant(0))
	if x.lo == x.hi {
		return point(lo)
	}
	return interval{lo, l.given(x.hi, lo)}
}

func (l *loop) sum(x, y interval) interval {
	return interval{l.apply(Add, x.lo, y.lo), l.apply(Add, x.hi, y.hi)}
}

func (l *loop) difference(x, y interval) interval {
	return interval{l.apply(Sub, x.lo, y.hi), l.apply(Sub, x.hi, y.lo)}
}

func (l *loop) quotient(x interval, n int64) interval {
	return interval{l.apply(Div, x.lo, l.constant(n)), l.apply(Div, x.hi, l.constant(n))}
}

// product assumes that one factor is not negative, unless that is a constant.
func (l *loop) product(x, y interval) interval {
	if x.lo == x.hi && (y.lo != y.hi || x.lo != nil && x.lo.Op == Constant) {
		x, y = y, x
	}
	if y.lo != nil && y.lo == y.hi && y.lo.Max < 0 {
		return interval{l.apply(Mul, x.hi, y.lo), l.apply(Mul, x.lo, y.lo)}
	}
	y = l.natural(y)
	times := func(factor *Term) interval { return interval{l.apply(Mul, x.lo, factor), l.apply(Mul, x.hi, factor)} }
	if x.lo != nil && x.lo.Min >= 0 {
		return interval{times(y.lo).lo, l.given(times(y.hi).hi, x.lo)}
	}
	return l.join(times(y.lo), times(y.hi))
}

// extreme returns the interval of the lesser or the greater of two numbers.
func (l *loop) extreme(op Op, x, y interval) interval {
	if op == Least {
		return interval{l.join(x, y).lo, l.meet(x, y).hi}
	}
	return interval{l.meet(x, y).lo, l.join(x, y).hi}
}

// join returns the interval of a number that is in one of two.
func (l *loop) join(x, y interval) interval {
	return interval{l.apply(Least, x.lo, y.lo), l.apply(Greatest, x.hi, y.hi)}
}

// meet returns that of a number that is in both.
func (l *loop) meet(x, y interval) interval {
	return interval{cmp.Or(l.apply(Greatest, x.lo, y.lo), x.lo, y.lo), cmp.Or(l.apply(Least, x.hi, y.hi), x.hi, y.hi)}
}
