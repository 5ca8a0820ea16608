package uniform

import (
	"cmp"
	"math/bits"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/llvm/ll"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// allBits is the width of any value, as far as this analysis cares.
const allBits = 64

// A fact is what is known of a value across the threads of the group. The zero
// fact is a uniform value.
type fact struct {
	varying  int // only so many low bits can differ
	zeros    int // so many low bits are zero
	constant bool
	value    int64
	byThread bool // it is tid.x plus something uniform
	index    index
	agreed   uint8   // lanes whose numbers differ only in these bits have the same value
	source   ll.Node // where a difference starts
}

func differs(source ll.Node) fact { return fact{varying: allBits, source: source} }

func exactly(n int64) fact {
	return fact{zeros: bits.TrailingZeros64(uint64(n)), constant: true, value: n}
}

func join(x, y fact) fact {
	if x.constant && y.constant && x.value == y.value {
		return x
	}
	return fact{
		varying: max(x.varying, y.varying), zeros: min(x.zeros, y.zeros),
		byThread: x.byThread && y.byThread, source: cmp.Or(x.source, y.source),
	}
}

func joinAll(facts []fact) (all fact) {
	for i, x := range facts {
		if i == 0 {
			all = x
		}
		all = join(all, x)
	}
	return all
}

// mixed is the result of an operation in which any bit can affect any other.
func mixed(operands ...fact) fact {
	for _, x := range operands {
		if x.varying > 0 {
			return differs(x.source)
		}
	}
	return fact{}
}

// above reports whether the uniform y lies wholly above the bits in which x varies.
func (y fact) above(x fact) bool { return y.varying == 0 && y.zeros >= x.varying }

func (f *function) of(v value.Value) fact {
	v = f.Resolve(v)
	if n, ok := ll.IntValue(v); ok {
		return exactly(n)
	}
	x, _ := f.read(v)
	return x
}

func (f *function) ofAll(values []value.Value) []fact {
	facts := make([]fact, len(values))
	for i, v := range values {
		facts[i] = f.of(v)
	}
	return facts
}

func (f *function) transfer(v value.Value) fact {
	n, _ := v.(ll.Node)
	if f.group == Warp {
		if step, ok := f.butterfly(n); ok {
			return step
		}
	}
	if b, ok := ll.AsBinary(n); ok {
		x, y := f.of(*b.X), f.of(*b.Y)
		if b.Op == ll.Mul && x.constant && y.constant && uint64(x.value|y.value) <= target.MaxBlockThreads*2 && ll.Bits(ll.TypeOf(v)) >= 32 {
			return exactly(x.value * y.value) // such as the threads in a layer of the block
		}
		return f.indexed(arithmetic(b.Op, x, y), combine(b.Op, x, y))
	}
	if c, ok := ll.AsCast(n); ok {
		x, from := f.of(*c.From), ll.TypeOf(*c.From)
		if !types.IsInt(from) || !types.IsInt(*c.To) {
			return mixed(x)
		}
		if x.varying >= ll.Bits(from) {
			x.varying = allBits
		}
		if ll.Bits(*c.To) < 16 {
			x.index = index{}
		}
		x.constant = x.constant && x.value >= 0 && bits.Len64(uint64(x.value)) < ll.Bits(*c.To)
		return x
	}
	switch i := v.(type) {
	case *llir.InstICmp:
		return compare(i.Pred, f.of(i.X), f.of(i.Y))
	case *llir.InstSelect:
		switch c := f.of(i.Cond); {
		case c.varying > 0:
			return mixed(c)
		case c.constant && c.value != 0:
			return f.of(i.ValueTrue)
		case c.constant:
			return f.of(i.ValueFalse)
		}
		return join(f.of(i.ValueTrue), f.of(i.ValueFalse))
	case *llir.InstFreeze:
		return f.of(i.X)
	case *llir.InstAtomicRMW, *llir.InstCmpXchg:
		return differs(n)
	case *llir.InstCall:
		return f.call(i)
	case *llir.InstInsertValue, *llir.InstInsertElement, *llir.InstShuffleVector:
		return fact{} // one member that differs says nothing of the others
	}
	var all fact
	for _, op := range ll.Operands(nil, n) {
		all = mixed(all, f.of(*op))
	}
	return all
}

func arithmetic(op ll.BinaryOp, x, y fact) fact {
	if op == ll.And && x.constant && y.constant {
		return exactly(x.value & y.value)
	}
	r := mixed(x, y)
	limit := func(varying int) { r.varying = min(r.varying, max(varying, 0)) }
	if (op == ll.Mul || op == ll.And) && x.constant {
		x, y = y, x
	}
	if y.constant && y.value > 0 && y.value&(y.value-1) == 0 {
		switch op {
		case ll.Mul:
			op, y = ll.Shl, exactly(int64(y.zeros))
		case ll.UDiv, ll.SDiv:
			op, y = ll.LShr, exactly(int64(y.zeros))
		case ll.URem, ll.SRem:
			op, y = ll.And, exactly(y.value-1)
		default:
		}
	}
	shift := int(min(max(y.value, 0), allBits))
	switch op {
	case ll.Add, ll.Sub:
		// No carry leaves the bits that vary. Subtracting them from a constant whose low bits
		// are all set does not borrow either.
		if r.zeros = min(x.zeros, y.zeros); y.above(x) || op == ll.Add && x.above(y) || op == ll.Sub && x.constant && exactly(x.value+1).above(y) {
			limit(max(x.varying, y.varying))
		}
		if op == ll.Sub && x.byThread && y.byThread {
			limit(0)
		}
		r.byThread = x.byThread && y.varying == 0 || op == ll.Add && y.byThread && x.varying == 0
	case ll.Or, ll.Xor:
		r.byThread = x.byThread && y.above(x) || y.byThread && x.above(y)
		r.zeros = min(x.zeros, y.zeros)
		limit(max(x.varying, y.varying))
	case ll.And:
		r.zeros = max(x.zeros, y.zeros)
		r.byThread = x.byThread && y.constant && x.varying < allBits && exactly(y.value+1).above(x)
		if limit(max(x.varying, y.varying)); y.constant && y.value >= 0 {
			limit(bits.Len64(uint64(y.value)))
		}
		if r.zeros >= r.varying {
			limit(0)
		}
	case ll.Mul:
		r.zeros = min(x.zeros+y.zeros, allBits)
	case ll.Shl:
		if r.zeros = x.zeros; y.constant {
			r.zeros = min(x.zeros+shift, allBits)
			limit(x.varying + shift)
		}
	case ll.LShr, ll.AShr:
		if y.constant {
			if r.zeros = max(x.zeros-shift, 0); x.varying < allBits {
				limit(x.varying - shift)
			}
		}
	case ll.UDiv, ll.SDiv:
		if y.above(x) && x.varying < allBits {
			limit(0)
		}
	case ll.URem, ll.SRem:
		if y.above(x) {
			limit(x.varying)
		}
	default:
	}
	return r
}

// compare is uniform when the bound cannot fall among the values that the threads have.
func compare(p enum.IPred, x, y fact) fact {
	switch { // the guards with which Go divides and shifts
	case p == enum.IPredEQ && y.constant && x.zeros > y.zeros:
		return exactly(0)
	case p == enum.IPredULE && x.constant && y.constant && 0 <= x.value && x.value <= y.value:
		return exactly(1)
	}
	strict := p == enum.IPredULT || p == enum.IPredSLT || p == enum.IPredUGE || p == enum.IPredSGE // x < y, or its opposite
	bound := y
	if x.varying == 0 {
		strict, bound, x = !strict, x, y
	}
	if !strict {
		if !bound.constant {
			return mixed(x, bound)
		}
		bound = exactly(bound.value + 1)
	}
	if p != enum.IPredEQ && p != enum.IPredNE && x.varying < allBits && bound.above(x) {
		return fact{}
	}
	return mixed(x, bound)
}
