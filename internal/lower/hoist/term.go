package hoist

import (
	"iter"
	"math"
	"math/big"
	"slices"

	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// Op is what a term computes.
type Op uint8

// The operations, all on signed numbers of 64 bits.
const (
	Constant Op = iota // Min, which is also Max
	Leaf               // Value, extended by its sign
	BlockDim           // the number of threads along Axis
	Add
	Sub
	Mul
	Div // by a positive constant
	Least
	Greatest
	AtLeast // X, and it assumes that X >= Y
	AtMost  // X, and it assumes that X <= Y
	Given   // X, and it assumes what Y does
)

// Term is a number that can be computed before a loop. If all that it and its operands assume
// is true, then nothing in it overflows, and it lies from Min to Max.
type Term struct {
	Op       Op
	X, Y     *Term
	Value    value.Value
	Axis     string
	Min, Max int64
	assumes  bool
}

// terms makes each term once. Nil stands for one that is unknown, or whose assumption cannot be true;
// an operation on it gives nil.
type terms map[Term]*Term

func (ts terms) intern(t Term) *Term {
	t.assumes = t.Op >= AtLeast || t.X != nil && (t.X.assumes || t.Y.assumes)
	if t.Min == t.Max && !t.assumes {
		t = Term{Min: t.Min, Max: t.Max}
	}
	if ts[t] == nil {
		ts[t] = &t
	}
	return ts[t]
}

func (ts terms) constant(n int64) *Term { return ts.intern(Term{Min: n, Max: n}) }

// limits returns the least and the greatest signed number of v's type.
func limits(v value.Value) (least, greatest int64) {
	least = -1 << (ll.Bits(ll.TypeOf(v)) - 1)
	return least, ^least
}

// bare returns t without the assumptions at its top.
func bare(t *Term) *Term {
	for t.Op >= AtLeast {
		t = t.X
	}
	return t
}

func (ts terms) atLeast(x, y *Term) *Term {
	switch {
	case x == nil || y == nil || x.Max < y.Min:
		return nil
	case x.Min >= y.Max || bare(x) == bare(y):
		return ts.given(x, y)
	}
	return ts.intern(Term{Op: AtLeast, X: x, Y: y, Min: max(x.Min, y.Min), Max: x.Max})
}

func (ts terms) atMost(x, y *Term) *Term {
	switch {
	case x == nil || y == nil || x.Min > y.Max:
		return nil
	case x.Max <= y.Min || bare(x) == bare(y):
		return ts.given(x, y)
	}
	return ts.intern(Term{Op: AtMost, X: x, Y: y, Min: x.Min, Max: min(x.Max, y.Max)})
}

func (ts terms) given(x, y *Term) *Term {
	switch {
	case x == nil || y == nil:
		return nil
	case !y.assumes || x == y:
		return x
	}
	return ts.intern(Term{Op: Given, X: x, Y: y, Min: x.Min, Max: x.Max})
}

// between assumes that x lies from least to greatest.
func (ts terms) between(x *Term, least, greatest int64) *Term {
	return ts.atMost(ts.atLeast(x, ts.constant(least)), ts.constant(greatest))
}

// plus returns x+n. It cancels an earlier constant, so that n-1+1 is n.
func (ts terms) plus(x *Term, n int64) *Term {
	if x != nil && n != math.MinInt64 {
		if sum := bare(x); sum.Op == Add && sum.Y == ts.constant(-n) {
			return ts.given(sum.X, x)
		}
	}
	return ts.apply(Add, x, ts.constant(n))
}

// apply returns one of Add to Greatest. Where that could overflow, it assumes that the operands are small enough.
func (ts terms) apply(op Op, x, y *Term) *Term {
	switch {
	case x == nil || y == nil:
		return nil
	case (op == Add || op == Sub) && y == ts.constant(0), (op == Mul || op == Div) && y == ts.constant(1):
		return x
	case op == Least && x.Max <= y.Min, op == Greatest && x.Min >= y.Max, op >= Least && x == y:
		return ts.given(x, y)
	case op == Least && y.Max <= x.Min, op == Greatest && y.Min >= x.Max:
		return ts.given(y, x)
	}
	least, greatest := extremes(op, x, y)
	if least.IsInt64() && greatest.IsInt64() {
		return ts.intern(Term{Op: op, X: x, Y: y, Min: least.Int64(), Max: greatest.Int64()})
	}
	if op == Mul {
		x, y = ts.smallFactor(x, y), ts.smallFactor(y, x)
		return ts.apply(op, x, y)
	}
	// Confine only the side that overflows.
	const half = math.MaxInt64 / 2
	low, high := int64(math.MinInt64), int64(math.MaxInt64)
	if !least.IsInt64() {
		low = -half
	}
	if !greatest.IsInt64() {
		high = half
	}
	if op == Sub {
		return ts.apply(op, ts.between(x, low, high), ts.between(y, ^high, ^low))
	}
	return ts.apply(op, ts.between(x, low, high), ts.between(y, low, high))
}

// smallFactor assumes that x is small enough to multiply by y, once that has been confined likewise.
func (ts terms) smallFactor(x, y *Term) *Term {
	const word = 1 << 31
	most := int64(word)
	if -word <= y.Min && y.Max <= word {
		most = math.MaxInt64 / max(-y.Min, y.Max, 1)
	}
	return ts.between(x, -most, most)
}

// extremes returns the least and the greatest result, which each operation has at the ends of its operands.
func extremes(op Op, x, y *Term) (least, greatest *big.Int) {
	for _, pair := range [][2]int64{{x.Min, y.Min}, {x.Min, y.Max}, {x.Max, y.Min}, {x.Max, y.Max}} {
		r, b := big.NewInt(pair[0]), big.NewInt(pair[1])
		switch op {
		case Add:
			r.Add(r, b)
		case Sub:
			r.Sub(r, b)
		case Mul:
			r.Mul(r, b)
		case Div:
			r.Quo(r, b)
		case Least:
			r.SetInt64(min(pair[0], pair[1]))
		default:
			r.SetInt64(max(pair[0], pair[1]))
		}
		if least == nil || r.Cmp(least) < 0 {
			least = r
		}
		if greatest == nil || r.Cmp(greatest) > 0 {
			greatest = r
		}
	}
	return least, greatest
}

// parts yields the terms and their operands, each once.
func parts(roots []*Term) iter.Seq[*Term] {
	return func(yield func(*Term) bool) {
		seen := map[*Term]bool{nil: true}
		for work := slices.Clone(roots); len(work) > 0; work = work[1:] {
			if t := work[0]; !seen[t] {
				if seen[t], work = true, append(work, t.X, t.Y); !yield(t) {
					return
				}
			}
		}
	}
}

// Inequality says that Less is at most More.
type Inequality struct{ Less, More *Term }

// assumptions returns all that the terms assume. Of the constant bounds on one side of a term, it keeps the tightest.
func assumptions(roots []*Term) (list []Inequality) {
	places := map[Inequality]int{} // with nil for a constant
	variable := func(t *Term) *Term {
		if t.Op == Constant {
			return nil
		}
		return t
	}
	for t := range parts(roots) {
		if t.Op != AtLeast && t.Op != AtMost {
			continue
		}
		q := Inequality{bare(t.X), bare(t.Y)}
		if t.Op == AtLeast {
			q.Less, q.More = q.More, q.Less
		}
		key := Inequality{variable(q.Less), variable(q.More)}
		if i, ok := places[key]; !ok {
			places[key], list = len(list), append(list, q)
		} else if q.Less.Min > list[i].Less.Min || q.More.Max < list[i].More.Max {
			list[i] = q
		}
	}
	return list
}
