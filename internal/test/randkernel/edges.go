package randkernel

import (
	"fmt"
	"math/big"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/types"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
	"github.com/gonvvm/gonvvm/ir"
)

// This file has arithmetic at the edge of what is defined, where optimisers reason the most.

// flagged adds an operation whose nsw, nuw or exact flag only just holds, and extends its result.
func (g *generator) flagged() bool {
	b, t := g.b, pick(g, g.anyType(), pick(g, plainInts...))
	width := scalar(t).Bits()
	if isFloat(t) || width < 4 {
		return false
	}
	signed := g.chance(50)
	flag, shr, div, extend := ir.NoUnsignedWrap, b.UShr, b.UDiv, b.UConvert
	if signed {
		flag, shr, div, extend = ir.NoSignedWrap, b.Shr, b.Div, b.Convert
	}
	// short returns a value that fits n bits, with the sign if there is one.
	short := func(n int) ir.Value {
		if n < width && g.chance(50) {
			return extend(b.Convert(g.operand(t), like(t, ir.IntType(n))), t)
		}
		return shr(g.operand(t), ir.Int(t, int64(width-n)))
	}
	n := pick(g, 1, width/2, width-1, 1+g.IntN(width-1))
	rest := ir.Int(t, int64(width-n))
	var name string
	var x ir.Value
	switch g.IntN(6) {
	case 0:
		name, x = "add", b.Add(short(width-1), short(width-1), flag)
	case 1:
		x = short(width - 1)
		if !signed {
			x = b.Or(x, splat(t, ir.BigInt(scalar(t), pow2(width-1))))
		}
		name, x = "sub", b.Sub(x, short(width-1), flag)
	case 2:
		name, x = "mul", b.Mul(short(n), short(width-n), flag)
	case 3:
		name, x = "shl", b.Shl(short(n), rest, flag)
	case 4:
		name, x = "shr", shr(b.Shl(g.value(t), rest), ir.Int(t, g.Int64N(int64(width-n+1))), ir.Exact)
	default:
		by := ir.Int(t, 2+g.Int64N(2))
		name, x = "div", div(b.Mul(short(width-2), by), by, ir.Exact)
	}
	if wider := pick(g, 16, 32, 64, 2*width); wider > width && wider <= 64 {
		x = pick(g, extend, extend, b.Convert, b.UConvert)(x, like(t, ir.IntType(wider)))
	}
	return g.result(fmt.Sprintf("%s of %v with a flag", name, t), x)
}

// guardedShift shifts by any count, and has a select drop the result if the count is too large.
func (g *generator) guardedShift() bool {
	b, t := g.b, pick(g, g.anyType(), pick(g, plainInts...), ir.I64)
	width := scalar(t).Bits()
	if isFloat(t) || width < 8 {
		return false
	}
	count := g.value(t)
	if g.chance(70) { // a small count, perhaps with one high bit
		count = b.And(count, splat(t, ir.BigInt(scalar(t), new(big.Int).SetBit(big.NewInt(15), 4+g.IntN(width-4), 1))))
	}
	x := g.operand(t)
	name, shifted := g.binary(pick(g, "shl", "lshr", "ashr"), x, count)
	beyond := ir.Zero(t)
	if name == "ashr" {
		beyond = b.Shr(x, ir.Int(t, int64(width-1)))
	}
	if g.chance(50) {
		return g.result("guarded "+name, b.Select(b.Compare(ir.ULt, count, ir.Int(t, int64(width))), shifted, beyond))
	}
	return g.result("guarded "+name, b.Select(b.Compare(ir.UGt, count, ir.Int(t, int64(width-1))), beyond, shifted))
}

// boolean takes an i1 through a float or through memory.
func (g *generator) boolean() bool {
	b, t := g.b, pick(g, floats...)
	if g.chance(25) {
		t = ir.Vector(pick(g, 2, 3, 4), t)
	}
	bools := like(t, ir.I1)
	switch g.IntN(5) {
	case 0:
		return g.result("float of i1", pick(g, b.Convert, b.UConvert)(g.value(bools), t))
	case 1, 2:
		convert, truth, signed := b.UConvert, 1.5, g.chance(50)
		if signed {
			convert, truth = b.Convert, -1.25
		}
		bit := convert(b.Select(g.value(bools), ir.Float(t, truth), g.fitting(g.value(t), 1, signed)), like(t, ir.IntType(2)))
		x := pick(g, b.Convert, b.UConvert)(bit, like(t, pick(g, plainInts...)))
		cast, _ := ll.AsCast(bit.LLIR().(llir.Instruction)) // the builder would have a comparison instead
		*cast.To = ll.Like(*cast.To, types.I1)
		return g.result(fmt.Sprint("i1 of ", t), x)
	case 3:
		p := g.module.NewVariable(ir.Variable{Name: g.Name + "_flag", Space: pick(g, addrspace.Global, addrspace.Constant), Init: g.constant(ir.I1)})
		return g.result("i1 variable", pick(g, b.Convert, b.UConvert)(b.Load(g.maybeGeneric(p)), g.palette[0]))
	}
	p := g.pointerTo(ir.I1, g.place(g.writable(), 1))
	b.Store(p, g.condition())
	x := b.Load(p, ir.Volatile)
	b.Store(g.pointerTo(ir.I8, p), g.operand(ir.I8)) // the other bits of the byte were not defined
	return g.result("i1 in memory", x)
}
