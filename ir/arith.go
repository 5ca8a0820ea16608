package ir

import (
	"math"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/enum"

	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// Flag is a promise or a licence that lets the optimiser do more with one
// operation. Without flags, integers wrap and floats follow IEEE 754 exactly.
type Flag uint16

// The flags. Breaking a promise makes the result undefined.
const (
	NoSignedWrap   = Flag(ll.NSW)      // integer Add, Sub, Mul and Shl do not overflow as signed
	NoUnsignedWrap = Flag(ll.NUW)      // nor as unsigned
	Exact          = Flag(ll.Exact)    // an integer division or right shift loses no bits
	Contract       = Flag(ll.Contract) // a float multiply and add may be fused
	FastMath       = Flag(ll.Fast)     // floats may be treated as real numbers, with no NaN or infinity
)

// Add returns x + y. Like all arithmetic it takes two integers or two floats of
// one type, or vectors of them.
func (b *Builder) Add(x, y Value, flags ...Flag) Value { return b.binary(ll.Add, ll.FAdd, x, y, flags) }

// Sub returns x - y.
func (b *Builder) Sub(x, y Value, flags ...Flag) Value { return b.binary(ll.Sub, ll.FSub, x, y, flags) }

// Mul returns x * y.
func (b *Builder) Mul(x, y Value, flags ...Flag) Value { return b.binary(ll.Mul, ll.FMul, x, y, flags) }

// Div returns x / y for floats or signed integers, which round toward zero. An
// integer result is undefined if y is 0 or the quotient overflows.
func (b *Builder) Div(x, y Value, flags ...Flag) Value {
	return b.binary(ll.SDiv, ll.FDiv, x, y, flags)
}

// UDiv returns x / y for unsigned integers.
func (b *Builder) UDiv(x, y Value, flags ...Flag) Value {
	return b.binary(ll.UDiv, ll.UDiv, x, y, flags)
}

// Rem returns the exact remainder of Div rounded toward zero. It has the sign of x.
func (b *Builder) Rem(x, y Value) Value { return b.binary(ll.SRem, ll.FRem, x, y, nil) }

// URem returns the remainder of UDiv.
func (b *Builder) URem(x, y Value) Value { return b.binary(ll.URem, ll.URem, x, y, nil) }

// And returns x & y.
func (b *Builder) And(x, y Value) Value { return b.binary(ll.And, ll.And, x, y, nil) }

// Or returns x | y.
func (b *Builder) Or(x, y Value) Value { return b.binary(ll.Or, ll.Or, x, y, nil) }

// Xor returns x ^ y.
func (b *Builder) Xor(x, y Value) Value { return b.binary(ll.Xor, ll.Xor, x, y, nil) }

// Shl returns x << y. Any shift by the width or more is undefined.
func (b *Builder) Shl(x, y Value, flags ...Flag) Value { return b.binary(ll.Shl, ll.Shl, x, y, flags) }

// Shr returns x >> y for a signed x: it shifts in copies of the sign.
func (b *Builder) Shr(x, y Value, flags ...Flag) Value {
	return b.binary(ll.AShr, ll.AShr, x, y, flags)
}

// UShr returns x >> y for an unsigned x: it shifts in zeros.
func (b *Builder) UShr(x, y Value, flags ...Flag) Value {
	return b.binary(ll.LShr, ll.LShr, x, y, flags)
}

func (b *Builder) binary(op, onFloats ll.BinaryOp, x, y Value, list []Flag) Value {
	at, ok := b.begin(x, y)
	if !ok {
		return failed
	}
	t := ll.TypeOf(x.v)
	if ll.IsFloat(t) {
		op = onFloats
	}
	var flags ll.Flags
	for _, f := range list {
		flags |= ll.Flags(f)
	}
	if flags&^op.Allowed() != 0 {
		return b.module.fail(at, misuse("a flag does not apply to %v", op).Fix("see the documentation of ir.Flag"))
	}
	if n, constant := ll.IntValue(y.v); constant && ll.Equal(t, ll.TypeOf(y.v)) {
		switch op {
		case ll.Shl, ll.LShr, ll.AShr:
			if n < 0 || n >= int64(ll.Bits(t)) {
				return b.module.fail(at, misuse("a shift of %s by %d is undefined", ll.TypeString(t), n).Fix("shift by 0 to %d", ll.Bits(t)-1))
			}
		case ll.SDiv, ll.UDiv, ll.SRem, ll.URem:
			if n == 0 {
				return b.module.fail(at, misuse("division by zero").Fix("use another divisor"))
			}
		default:
		}
	}
	return b.add(at, ll.NewBinary(op, x.v, y.v, flags))
}

// Neg returns -x.
func (b *Builder) Neg(x Value) Value {
	if x.Failed() || ll.IsFloat(ll.TypeOf(x.v)) {
		return b.operation(func() llir.Instruction { return &llir.InstFNeg{X: x.v} }, x)
	}
	return b.Sub(Zero(x.Type()), x)
}

// Not returns x with every bit flipped; for a condition, its opposite.
func (b *Builder) Not(x Value) Value {
	if t := ll.TypeOf(x.v); ll.IsInt(t) {
		return b.Xor(x, Value{v: ll.Const(t, -1)})
	}
	return b.Xor(x, x) // refused, with the reason
}

// Predicate is the relation that [Builder.Compare] tests.
type Predicate uint8

// The predicates. The first six mean what they do in Go and C, for signed
// integers, floats and pointers: only Ne is true of a NaN.
const (
	Eq Predicate = iota + 1
	Ne
	Lt
	Le
	Gt
	Ge
	ULt // unsigned integers; of floats: less, or either is a NaN
	ULe
	UGt
	UGe
	Ordered   // floats: neither is a NaN
	Unordered // floats: either is a NaN
)

const noPredicate = enum.IPred(math.MaxUint8)

var predicates = [...]struct {
	onInts   enum.IPred
	onFloats enum.FPred
}{
	Eq: {enum.IPredEQ, enum.FPredOEQ}, Ne: {enum.IPredNE, enum.FPredUNE},
	Lt: {enum.IPredSLT, enum.FPredOLT}, Le: {enum.IPredSLE, enum.FPredOLE},
	Gt: {enum.IPredSGT, enum.FPredOGT}, Ge: {enum.IPredSGE, enum.FPredOGE},
	ULt: {enum.IPredULT, enum.FPredULT}, ULe: {enum.IPredULE, enum.FPredULE},
	UGt: {enum.IPredUGT, enum.FPredUGT}, UGe: {enum.IPredUGE, enum.FPredUGE},
	Ordered: {noPredicate, enum.FPredORD}, Unordered: {noPredicate, enum.FPredUNO},
}

// Compare returns whether x and y stand in relation p: an I1, or one for each lane.
func (b *Builder) Compare(p Predicate, x, y Value) Value {
	at, ok := b.begin(x, y)
	switch t := ll.TypeOf(x.v); {
	case !ok:
		return failed
	case p < Eq || p > Unordered:
		return b.module.fail(at, misuse("there is no predicate %d", p).Fix("use one of the ir.Predicate constants"))
	case ll.IsFloat(t) || predicates[p].onInts == noPredicate:
		return b.add(at, &llir.InstFCmp{Pred: predicates[p].onFloats, X: x.v, Y: y.v})
	case ll.IsPointer(t) && p >= Lt && p <= Ge:
		p += ULt - Lt
	}
	return b.add(at, &llir.InstICmp{Pred: predicates[p].onInts, X: x.v, Y: y.v})
}

// Select returns x where cond is true and y elsewhere. Both are computed.
func (b *Builder) Select(cond, x, y Value) Value {
	return b.operation(func() llir.Instruction { return &llir.InstSelect{Cond: cond.v, ValueTrue: x.v, ValueFalse: y.v} }, cond, x, y)
}

// Freeze returns x, or some fixed value if x is undefined.
func (b *Builder) Freeze(x Value) Value {
	return b.operation(func() llir.Instruction { return &llir.InstFreeze{X: x.v} }, x)
}
