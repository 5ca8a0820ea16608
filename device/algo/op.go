package algo

import (
	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/internal/device/driver"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel"
)

// Op is an operator with the value to start from. A reduction gives what this loop does, and a scan each step of it:
//
//	total := start
//	for _, x := range src {
//		total = op(total, x)
//	}
//
// The operator must be associative, but need not commute, and start need not be its identity. It may be given
// combinations of elements whose result is thrown away. An error in making an Op is returned where it is used.
type Op[T any] struct {
	start   T
	builtin builtin
	f       *function
	err     error
}

type builtin uint8

const (
	opAdd builtin = iota + 1
	opMin
	opMax
)

// Add is + from 0. Integers wrap around. Floats of 16 bits are added in float32, and each result is rounded once.
func Add[T Number]() Op[T] {
	if elementFor[T]().isFloat8() {
		return Op[T]{err: errFloat8}
	}
	return Op[T]{builtin: opAdd}
}

var errFloat8 = driver.Errorf(device.ErrArgument, "there is no arithmetic on 8-bit floats; convert them to a wider float first")

// Min is Go's min, from the greatest number or infinity. So a NaN gives a NaN.
func Min[T Number]() Op[T] {
	return Op[T]{builtin: opMin, start: fromBits[T](elementFor[T]().greatest)}
}

// Max is Go's max, from the least number or minus infinity.
func Max[T Number]() Op[T] { return Op[T]{builtin: opMax, start: fromBits[T](elementFor[T]().least())} }

// NewOp returns an operator that is written with package kernel. V has the numbers of T, in the same order.
// op runs once, during this call.
func NewOp[T any, V kernel.Value](start T, op func(k *kernel.Builder, left, right V) V) Op[T] {
	m, err := trace(op == nil, func(k *kernel.Builder, p struct{ Left, Right V }) V { return op(k, p.Left, p.Right) })
	if err != nil {
		return Op[T]{err: err}
	}
	return OpIn(m, traced, start)
}

// OpIn returns the operator that m exports under a name, such as a function of Go source that
// is marked //gonvvm:export. It takes two of T and returns one. m must not change afterwards.
func OpIn[T any](m *ir.Module, name string, start T) Op[T] {
	e := elementFor[T]()
	f, err := findFunction(m, name, e, 2)
	if err == nil && (len(f.typ.Params()) != 2 || !e.matches(f.typ.Result(), f.aboutResult())) {
		err = driver.Errorf(device.ErrArgument, "%s is no operator, which takes two of %v and returns one", f, e.goType)
	}
	return Op[T]{start: start, f: f, err: err}
}

// From returns o with another value to start from. That needs no new kernel.
func (o Op[T]) From(start T) Op[T] {
	o.start = start
	return o
}

// operator is what of an Op shapes a kernel, apart from its function.
type operator struct {
	*element
	builtin builtin
}

func (o Op[T]) use(c *call) operator {
	c.fail(o.err)
	c.need(o.builtin != 0 || o.f != nil, "the Op is zero; make one with Add, Min, Max, NewOp or OpIn")
	return operator{elementFor[T](), o.builtin}
}

// total returns the type that the operator works in.
func (o operator) total() *element {
	if o.builtin == opAdd && o.float && o.size == 2 {
		return elementFor[float32]()
	}
	return o.element
}

// widen turns an element into a total, and narrow is its opposite.
func (o operator) widen(k builder, x value) value  { return k.convert(x, o.element, o.total()) }
func (o operator) narrow(k builder, x value) value { return k.convert(x, o.total(), o.element) }

func (k builder) convert(x value, from, to *element) value {
	if from == to {
		return x
	}
	return k.bits(k.IR().Convert(k.as(from.typ, x), to.typ))
}

// combiner builds one use of an operator.
type combiner func(left, right value) value

func (o operator) combiner(k builder, f *function) combiner {
	return func(left, right value) value {
		switch o.builtin {
		case opAdd:
			return k.bits(k.IR().Add(k.as(o.total().typ, left), k.as(o.total().typ, right)))
		case opMin:
			return k.bits(o.lesser(k, o.integer(k, left), o.integer(k, right)))
		case opMax:
			reversed := func(x ir.Value) ir.Value { return k.IR().Xor(x, ir.Uint(x.Type(), o.greatest^o.least())) }
			return k.bits(reversed(o.lesser(k, reversed(o.integer(k, left)), reversed(o.integer(k, right)))))
		default:
			result := k.zeros(o.size)
			k.decompose(f.call(k, o.element, []value{left, right}), f.aboutResult(), result, new(o.parts(nil, 0)))
			return result
		}
	}
}

// integer returns the bits of a number.
func (e *element) integer(k builder, x value) ir.Value { return k.as(ir.IntType(8*e.size), x) }

// lesser is Go's min, on the bits of two numbers.
func (e *element) lesser(k builder, x, y ir.Value) ir.Value {
	b := k.IR()
	if !e.float {
		return b.Select(b.Compare(map[bool]ir.Predicate{true: ir.Lt, false: ir.ULt}[e.signed], y, x), y, x)
	}
	left, right := e.floatRank(k, x), e.floatRank(k, y)
	return b.Select(b.Compare(ir.Eq, left, right), b.Or(x, y), b.Select(b.Compare(ir.ULt, right, left), y, x)) // -0 is below 0
}

// floatRank maps the bits of floats to unsigned integers in the order of cmp.Compare.
// A NaN gives 0, both zeros the same, and the greatest number all ones.
func (e *element) floatRank(k builder, x ir.Value) ir.Value {
	b, bits := k.IR(), func(n uint64) ir.Value { return ir.Uint(x.Type(), n) }
	magnitude := b.And(x, bits(e.signBit()-1))
	signed := b.Select(b.Compare(ir.Lt, x, bits(0)), b.Neg(magnitude), magnitude)
	return b.Select(b.Compare(ir.UGt, magnitude, bits(e.greatest)), bits(0), b.Add(signed, bits(2*e.signBit()-1-e.greatest)))
}
