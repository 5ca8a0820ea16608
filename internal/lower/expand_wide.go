package lower

import (
	"strings"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// tooWide reports whether some back end would call a library that the GPU does not
// have, to divide integers of type t or to convert them to or from floats.
func tooWide(t types.Type) bool { return ll.IsInt(t) && ll.Bits(ll.Scalar(t)) > 64 }

func (f *function) wideDivision(inst llir.Instruction) (value.Value, bool) {
	switch b, _ := ll.AsBinary(inst); {
	case !tooWide(ll.TypeOf(*b.X)):
		return nil, false
	case types.IsVector(ll.TypeOf(*b.X)):
		return f.splitLanes(inst)
	default:
		return f.divideWide(b.Op, *b.X, *b.Y), true
	}
}

func (f *function) convertWide(inst llir.Instruction) (value.Value, bool) {
	switch c, _ := ll.AsCast(inst); {
	case !tooWide(ll.TypeOf(*c.From)) && !tooWide(*c.To):
		return nil, false
	case types.IsVector(*c.To):
		return f.splitLanes(inst)
	case tooWide(*c.To):
		return f.floatToWide(*c.From, *c.To), true
	default:
		return f.wideToFloat(*c.From, *c.To, isSigned(c)), true
	}
}

// unusualOverload spells out the intrinsics that the back ends have only for the usual types.
func (f *function) unusualOverload(op operation) (value.Value, bool) {
	switch {
	case strings.HasSuffix(op.Name, "mul.with.overflow") && tooWide(ll.TypeOf(op.args[0])):
		return f.withOverflow(op), true
	case op.Name == "llvm.is.constant" && (!types.IsInt(ll.TypeOf(op.args[0])) || ll.HasOddLayout(ll.TypeOf(op.args[0]))),
		strings.HasPrefix(op.Name, "llvm.fpto") && (tooWide(op.result) || ll.IsBool(op.result)):
		return f.expand(op), true
	}
	return nil, false
}

// magnitude splits x into its absolute value and its sign.
func (f *function) magnitude(x value.Value, signed bool) (abs, negative value.Value) {
	if !signed {
		return x, ll.Const(types.I1, 0)
	}
	negative = f.isNegative(x)
	return f.withSign(x, negative), negative
}

func (f *function) withSign(x, negative value.Value) value.Value {
	return f.choose(negative, f.negate(x), x)
}

// divideWide is long division, one bit a round.
func (f *function) divideWide(op ll.BinaryOp, x, y value.Value) value.Value {
	signed, width := op == ll.SDiv || op == ll.SRem, int64(ll.Bits(ll.TypeOf(x)))
	x, xNegative := f.magnitude(x, signed)
	y, yNegative := f.magnitude(y, signed)
	// The dividend's bits leave the top of quotient as the quotient's enter below.
	end := f.loop("div", []value.Value{x, like(x, 0), ll.Const(types.I32, width)}, func(s []value.Value) ([]value.Value, value.Value) {
		quotient, remainder, left := s[0], s[1], f.immediate(ll.Sub, s[2], 1)
		carry := f.isNegative(remainder)
		remainder = f.binary(ll.Or, f.immediate(ll.Shl, remainder, 1), f.immediate(ll.LShr, quotient, width-1))
		fits := f.binary(ll.Or, carry, f.icmp(enum.IPredUGE, remainder, y))
		quotient = f.binary(ll.Or, f.immediate(ll.Shl, quotient, 1), f.convert(fits, ll.TypeOf(x), false))
		remainder = f.choose(fits, f.binary(ll.Sub, remainder, y), remainder)
		return []value.Value{quotient, remainder, left}, f.icmp(enum.IPredEQ, left, like(left, 0))
	})
	if op == ll.URem || op == ll.SRem {
		return f.withSign(end[1], xNegative)
	}
	return f.withSign(end[0], f.binary(ll.Xor, xNegative, yNegative))
}

// withOverflow returns a sum, difference or product and whether it overflows, from one of twice the width.
func (f *function) withOverflow(call operation) value.Value {
	name, x, y := strings.TrimPrefix(call.Name, "llvm."), call.args[0], call.args[1]
	t, signed := ll.TypeOf(x), name[0] == 's'
	op := map[string]ll.BinaryOp{"add": ll.Add, "sub": ll.Sub, "mul": ll.Mul}[name[1:4]]
	double := ll.Int(2 * ll.Bits(t))
	exact := f.binary(op, f.convert(x, double, signed), f.convert(y, double, signed))
	exact = f.emit(&llir.InstFreeze{X: exact}) // or LLVM 7 finds the intrinsic again, and crashes on it
	result := f.convert(exact, t, signed)
	return f.tuple(result, f.icmp(enum.IPredNE, f.convert(result, double, signed), exact))
}

// wideToFloat converts the top 64 bits, with a sticky bit for the rest, and scales.
func (f *function) wideToFloat(x value.Value, to types.Type, signed bool) value.Value {
	x, negative := f.magnitude(x, signed)
	length := f.binary(ll.Sub, like(x, int64(ll.Bits(ll.TypeOf(x)))), f.builtin("ctlz", x, ll.Const(types.I1, 0)))
	shift := f.builtin("usub.sat", length, like(x, 64))
	top := f.binary(ll.LShr, x, shift)
	sticky := f.convert(f.icmp(enum.IPredNE, f.binary(ll.Shl, top, shift), x), types.I64, false)
	rounded := f.convert(f.binary(ll.Or, f.convert(top, types.I64, false), sticky), to, false)
	exponent := f.immediate(ll.Add, f.convert(shift, types.I64, false), 1023)
	signBit := f.immediate(ll.Shl, f.convert(negative, types.I64, false), 63)
	scale := f.reinterpret(f.binary(ll.Or, f.immediate(ll.Shl, exponent, 52), signBit), types.Double)
	return f.convert(f.binary(ll.FMul, f.convert(rounded, types.Double, true), scale), to, true)
}

// floatToWide shifts the significand into place.
func (f *function) floatToWide(x value.Value, to types.Type) value.Value {
	bits := f.bits(f.convert(x, types.Double, true))
	significand := f.immediate(ll.Or, f.immediate(ll.And, bits, 1<<52-1), 1<<52)
	shift := f.immediate(ll.Sub, f.immediate(ll.And, f.immediate(ll.LShr, bits, 52), 0x7ff), 1023+52)
	right := f.builtin("smin", f.builtin("smax", f.negate(shift), like(shift, 0)), like(shift, 63))
	left := f.builtin("smin", f.builtin("smax", shift, like(shift, 0)), like(shift, int64(ll.Bits(to)-1)))
	whole := f.convert(f.binary(ll.LShr, significand, right), to, false)
	return f.withSign(f.binary(ll.Shl, whole, f.convert(left, to, false)), f.isNegative(bits))
}
