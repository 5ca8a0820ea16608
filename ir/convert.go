package ir

import (
	"github.com/llir/llvm/ir/types"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// Convert returns the number x in another integer or float type, taking integers
// as signed. An I1 becomes 0 or 1. Integers are cut to their low bits, a float
// becomes the nearest float, and one that becomes an integer is rounded toward
// zero; the result is undefined if it does not fit.
func (b *Builder) Convert(x Value, to Type) Value {
	return b.convert(x, to, !ll.IsBool(ll.Scalar(ll.TypeOf(x.v))))
}

// UConvert is [Builder.Convert] with integers taken as unsigned.
func (b *Builder) UConvert(x Value, to Type) Value { return b.convert(x, to, false) }

func (b *Builder) convert(x Value, to Type, signed bool) Value {
	at, ok := b.begin(x)
	if !ok {
		return failed
	}
	from, lt := ll.TypeOf(x.v), to.llir()
	isNumber := func(t types.Type) bool { return ll.IsInt(t) || ll.IsFloat(t) }
	op := ll.Conversion(from, lt, signed)
	switch {
	case !isNumber(from) || !isNumber(lt) || ll.Lanes(from) != ll.Lanes(lt):
		return b.module.fail(at, ll.Errorf(ll.RuleCasts, "cannot convert %s to %v", ll.TypeString(from), to).
			Fix("convert numbers, lane for lane; use Bitcast for pointers and bits"))
	case ll.Equal(from, lt):
		return x
	case ll.IsBool(ll.Scalar(lt)) && ll.IsFloat(from):
		return b.module.fail(at, ll.Errorf(ll.RuleCasts, "cannot convert %s to %v", ll.TypeString(from), to).Fix("compare it with zero"))
	case op == 0: // between half and bfloat
		return b.convert(b.add(at, ll.NewCast(ll.FPExt, x.v, ll.Like(from, types.Float))), to, signed)
	}
	if n, constant := ll.IntValue(x.v); constant && types.IsInt(lt) && (signed || n >= 0) && b.module.checker.Type(lt) == nil {
		return Value{v: ll.Const(lt, n)} // so that a constant stays one
	}
	return b.add(at, ll.NewCast(op, x.v, lt))
}

// Bitcast returns the bits of x as another type of the same width. It also
// changes what a pointer points to, and turns pointers into I64 and back; to
// change the address space, use [Builder.SpaceCast].
func (b *Builder) Bitcast(x Value, to Type) Value {
	at, ok := b.begin(x)
	if !ok {
		return failed
	}
	from, lt, op := ll.TypeOf(x.v), to.llir(), ll.BitCast
	switch {
	case ll.Equal(from, lt):
		return x
	case ll.Bits(from) != ll.Bits(lt):
	case ll.IsPointer(from) && ll.IsInt(lt):
		op = ll.PtrToInt
	case ll.IsInt(from) && ll.IsPointer(lt):
		op = ll.IntToPtr
	}
	return b.add(at, ll.NewCast(op, x.v, lt))
}

// SpaceCast returns the pointer p in another address space. One of the two
// must be Generic, unless they are Shared and ClusterShared.
func (b *Builder) SpaceCast(p Value, to addrspace.Space) Value {
	at, ok := b.begin(p)
	switch from := ll.TypeOf(p.v); {
	case !ok:
		return failed
	case !types.IsPointer(from):
		return b.module.fail(at, ll.Errorf(ll.RuleCasts, "%s has no address space", ll.TypeString(from)).Fix("pass a pointer"))
	case ll.Space(from) == to:
		return p
	default:
		return b.add(at, ll.NewCast(ll.AddrSpaceCast, p.v, ll.Pointer(ll.Pointee(from), to)))
	}
}
