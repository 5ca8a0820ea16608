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
// and each holds if its own assumptions do. At a block that no thread reaches, lo can be greater than hi.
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
func (g *region) foresee(at int) *Term {
	cond := g.Blocks[at].Term.(*llir.TermCondBr).Cond
	test, ok := cond.(*llir.InstICmp)
	if !ok {
		return nil
	}
	if test.Pred != enum.IPredULT && test.Pred != enum.IPredULE {
		return g.atMost(g.of(cond, at).hi, g.constant(-1)) // which is true, as a signed bit
	}
	x := g.of(test.X, at)
	natural := g.atLeast(x.lo, g.constant(0))
	for _, c := range g.conditions(at) {
		if c.strict && g.same(c.less, test.X, sameDepth) && g.same(c.more, test.Y, sameDepth) {
			return natural
		}
	}
	if !g.isFixed(test.Y) { // it is likely to move with x, as in s[i:i+4], and then such a guard would never hold
		return nil
	}
	if test.Pred == enum.IPredULT {
		x.hi = g.plus(x.hi, 1)
	}
	return g.given(natural, g.atMost(x.hi, g.of(test.Y, at).lo))
}

// of returns the interval of v at a block.
func (g *region) of(v value.Value, at int) interval {
	key := site{g.Resolve(v), at}
	x, known := g.intervals[key]
	if t := ll.TypeOf(v); !known && types.IsInt(t) && ll.Bits(t) <= 64 && g.descend() {
		g.intervals[key] = interval{} // in case it depends on itself
		x = g.find(key.v, at)
		g.intervals[key] = x
		g.ascend()
	}
	return x
}

func (g *region) find(v value.Value, at int) interval {
	if n, ok := ll.IntValue(v); ok {
		unused := 64 - ll.Bits(ll.TypeOf(v))
		return point(g.constant(n << unused >> unused))
	}
	if phi, ok := v.(*llir.InstPhi); ok && !g.isFixed(v) && len(g.latches(g.blockOf[phi])) > 0 {
		return g.counter(phi, at)
	}
	return g.meet(g.computed(v, at), g.allowed(v, at, 0))
}

// computed returns the interval that follows from how v is made.
func (g *region) computed(v value.Value, at int) interval {
	if wide, ok := v.(*llir.InstSExt); ok {
		return g.of(wide.From, at)
	}
	name, axis := register(v)
	if g.isFixed(v) {
		t := Term{Op: Leaf, Value: v, Min: registers[name][0], Max: registers[name][1]}
		if name == "" {
			t.Min, t.Max = limits(v)
		}
		return point(g.intern(t))
	}
	if name == "tid" {
		threads := g.intern(Term{Op: BlockDim, Axis: axis, Min: 1, Max: registers["ntid"][1]})
		return interval{g.constant(0), g.plus(threads, -1)}
	}
	if x, ok := g.polynomial(v, at); ok {
		return g.fit(v, x)
	}
	if b, ok := ll.AsBinary(v); ok {
		return g.binary(v, b.Op, g.of(*b.X, at), g.of(*b.Y, at))
	}
	switch v := v.(type) {
	case *llir.InstZExt:
		return g.natural(g.of(v.From, at))
	case *llir.InstTrunc:
		return g.fit(v, g.of(v.From, at))
	case *llir.InstSelect:
		return g.join(g.of(v.ValueTrue, at), g.of(v.ValueFalse, at))
	case *llir.InstCall:
		if op := extreme(v); op != 0 {
			return g.extreme(op, g.of(v.Args[0], at), g.of(v.Args[1], at))
		}
	case *llir.InstPhi:
		if g.version.Defines[v] || g.together {
			return g.merged(v)
		}
	}
	return interval{}
}

// merged returns the interval of a phi where paths meet.
func (g *region) merged(phi *llir.InstPhi) (all interval) {
	for i, in := range phi.Incs {
		from, _ := g.Index(in.Pred)
		if !g.Reachable(from) {
			return interval{}
		}
		x := g.meet(g.of(in.X, from), g.allowedBy(g.onEdge(from, g.blockOf[phi]), in.X, 0))
		if i > 0 {
			x = g.join(all, x)
		}
		all = x
	}
	return all
}

// polynomial returns the true result of a sum, difference or product. If that fits v, it does not matter whether a part has wrapped.
func (g *region) polynomial(v value.Value, at int) (interval, bool) {
	b, _ := ll.AsBinary(v)
	if b.Op != ll.Add && b.Op != ll.Sub && b.Op != ll.Mul || !g.descend() {
		return interval{}, false
	}
	defer g.ascend()
	part := func(v value.Value) interval {
		if v = g.Resolve(v); !g.isFixed(v) && g.allowed(v, at, 0) == (interval{}) {
			if x, ok := g.polynomial(v, at); ok {
				return x
			}
		}
		return g.of(v, at)
	}
	x, y := part(*b.X), part(*b.Y)
	switch b.Op {
	case ll.Add:
		return g.sum(x, y), true
	case ll.Sub:
		return g.difference(x, y), true
	default:
		return g.product(x, y), true
	}
}

func (g *region) binary(v value.Value, op ll.BinaryOp, x, y interval) interval {
	n := y.constant()
	zero, isShift := g.constant(0), 0 <= n && n < int64(min(ll.Bits(ll.TypeOf(v)), 63))
	switch {
	case op == ll.Shl && isShift:
		return g.fit(v, g.product(x, point(g.constant(1<<n))))
	case op == ll.SDiv && n > 0:
		return g.quotient(x, n)
	case op == ll.UDiv && n > 0:
		return g.quotient(g.natural(x), n)
	case (op == ll.AShr || op == ll.LShr) && isShift:
		return g.quotient(g.natural(x), 1<<n)
	case op == ll.SRem:
		y = g.natural(y)
		return interval{g.given(zero, g.natural(x).lo), g.plus(y.hi, -1)}
	case op == ll.URem:
		y = g.natural(y)
		return interval{g.given(zero, y.lo), g.plus(y.hi, -1)}
	case op == ll.And:
		if y.lo == nil || y.hi == nil {
			y = x
		}
		y = g.natural(y)
		return interval{g.given(zero, y.lo), y.hi}
	}
	return interval{}
}

// fit takes the true result of arithmetic, and assumes that v did not wrap.
func (g *region) fit(v value.Value, x interval) interval {
	least, greatest := limits(v)
	lo, hi := g.atLeast(x.lo, g.constant(least)), g.atMost(x.hi, g.constant(greatest))
	return interval{g.given(lo, hi), g.given(hi, lo)}
}

// natural assumes that x is not negative, so that it is the same when read as unsigned.
func (g *region) natural(x interval) interval {
	lo := g.atLeast(x.lo, g.constant(0))
	if x.lo == x.hi {
		return point(lo)
	}
	return interval{lo, g.given(x.hi, lo)}
}

func (g *region) sum(x, y interval) interval {
	return interval{g.apply(Add, x.lo, y.lo), g.apply(Add, x.hi, y.hi)}
}

func (g *region) difference(x, y interval) interval {
	return interval{g.apply(Sub, x.lo, y.hi), g.apply(Sub, x.hi, y.lo)}
}

func (g *region) quotient(x interval, n int64) interval {
	return interval{g.apply(Div, x.lo, g.constant(n)), g.apply(Div, x.hi, g.constant(n))}
}

// product assumes that one factor is not negative, unless that is a constant.
func (g *region) product(x, y interval) interval {
	if x.lo == x.hi && (y.lo != y.hi || x.lo != nil && x.lo.Op == Constant) {
		x, y = y, x
	}
	if y.lo != nil && y.lo == y.hi && y.lo.Max < 0 {
		return interval{g.apply(Mul, x.hi, y.lo), g.apply(Mul, x.lo, y.lo)}
	}
	y = g.natural(y)
	times := func(factor *Term) interval { return interval{g.apply(Mul, x.lo, factor), g.apply(Mul, x.hi, factor)} }
	if x.lo != nil && x.lo.Min >= 0 {
		return interval{times(y.lo).lo, g.given(times(y.hi).hi, x.lo)}
	}
	return g.join(times(y.lo), times(y.hi))
}

// extreme returns the interval of the lesser or the greater of two numbers.
func (g *region) extreme(op Op, x, y interval) interval {
	if op == Least {
		return interval{g.join(x, y).lo, g.meet(x, y).hi}
	}
	return interval{g.meet(x, y).lo, g.join(x, y).hi}
}

// join returns the interval of a number that is in one of two.
func (g *region) join(x, y interval) interval {
	return interval{g.apply(Least, x.lo, y.lo), g.apply(Greatest, x.hi, y.hi)}
}

// meet returns that of a number that is in both.
func (g *region) meet(x, y interval) interval {
	return interval{cmp.Or(g.apply(Greatest, x.lo, y.lo), x.lo, y.lo), cmp.Or(g.apply(Least, x.hi, y.hi), x.hi, y.hi)}
}
