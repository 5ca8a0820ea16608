package randkernel

import (
	"fmt"
	"math"
	"math/big"

	"github.com/gonvvm/gonvvm/ir"
)

// compute adds one operation on numbers or vectors.
func (g *generator) compute() bool {
	t := g.anyType()
	switch n := g.IntN(100); {
	case n < 20:
		return g.result(g.cast(g.value(t)))
	case n < 26:
		p := ir.Eq + ir.Predicate(g.IntN(10))
		if isFloat(t) && g.chance(15) {
			p = pick(g, ir.Ordered, ir.Unordered)
		}
		return g.result(fmt.Sprintf("compare %v %d", t, p), g.b.Compare(p, g.value(t), g.operand(t)))
	case n < 32:
		cond := g.condition()
		if isVector(t) && g.chance(70) {
			cond = g.value(like(t, ir.I1))
		}
		return g.result("select", g.b.Select(cond, g.operand(t), g.operand(t)))
	case n < 33:
		return g.result("freeze", g.b.Freeze(g.value(t)))
	case isVector(t) && n < 55:
		return g.result(g.lanes(g.value(t)))
	case isFloat(t):
		return g.result(g.floatOperation(g.value(t)))
	}
	return g.result(g.intOperation(g.value(t)))
}

// binary applies the operation with the given name in LLVM, or its float counterpart.
func (g *generator) binary(name string, x, y ir.Value) (string, ir.Value) {
	b := g.b
	if f := map[string]func(x, y ir.Value, flags ...ir.Flag) ir.Value{
		"add": b.Add, "sub": b.Sub, "mul": b.Mul, "div": b.Div, "udiv": b.UDiv, "shl": b.Shl, "ashr": b.Shr, "lshr": b.UShr,
	}[name]; f != nil {
		return name, f(x, y)
	}
	return name, map[string]func(x, y ir.Value) ir.Value{"and": b.And, "or": b.Or, "xor": b.Xor, "rem": b.Rem, "urem": b.URem}[name](x, y)
}

func (g *generator) intrinsic(name string, args ...ir.Value) (string, ir.Value) {
	return name, g.b.Intrinsic(name, args...)
}

func (g *generator) intOperation(x ir.Value) (string, ir.Value) {
	b, t, width := g.b, x.Type(), scalar(x.Type()).Bits()
	switch g.IntN(13) {
	case 0:
		name := pick(g, "div", "rem", "udiv", "urem")
		if width == 1 { // -1 / -1 overflows
			name = pick(g, "udiv", "urem")
		}
		return g.binary(name, x, g.divisor(x, name[0] != 'u'))
	case 1, 2:
		return g.binary(pick(g, "shl", "ashr", "lshr"), x, g.shiftCount(t))
	case 3:
		return g.intrinsic(pick(g, "smin", "smax", "umin", "umax"), x, g.operand(t))
	case 4:
		return g.intrinsic(pick(g, "sadd.sat", "ssub.sat", "uadd.sat", "usub.sat"), x, g.operand(t))
	case 5:
		name, pair := g.intrinsic(pick(g, "s", "u")+pick(g, "add", "sub", "mul")+".with.overflow", x, g.operand(t))
		g.result(fmt.Sprint(name, " flag of ", t), b.Extract(pair, 1))
		return name, b.Extract(pair, 0)
	case 6:
		return g.intrinsic(pick(g, "abs", "ctlz", "cttz"), x, ir.Bool(false))
	case 7:
		if width%16 == 0 && g.chance(33) {
			return g.intrinsic("bswap", x)
		}
		return g.intrinsic(pick(g, "ctpop", "bitreverse"), x)
	case 8:
		return g.intrinsic(pick(g, "fshl", "fshr"), x, pick(g, x, g.operand(t)), g.operand(t))
	case 9:
		if !isVector(t) && g.chance(40) {
			return g.intrinsic(pick(g, "scmp.", "ucmp.")+g.palette[0].String(), x, g.operand(t))
		}
		return g.binary("sub", pick(g, ir.Zero(t), ir.Int(t, -1), g.constant(t)), x)
	}
	return g.binary(pick(g, "add", "sub", "mul", "mul", "and", "or", "xor"), x, g.operand(t))
}

// divisor returns a value by which x can be divided.
func (g *generator) divisor(x ir.Value, signed bool) ir.Value {
	b, t := g.b, x.Type()
	y := g.operand(t)
	bad := b.Compare(ir.Eq, y, ir.Zero(t))
	if signed {
		least := splat(t, ir.BigInt(scalar(t), new(big.Int).Neg(pow2(scalar(t).Bits()-1))))
		bad = b.Or(bad, b.And(b.Compare(ir.Eq, x, least), b.Compare(ir.Eq, y, ir.Int(t, -1))))
	}
	return b.Select(bad, ir.Uint(t, 1), y)
}

func (g *generator) shiftCount(t ir.Type) ir.Value {
	width := scalar(t).Bits()
	switch {
	case g.chance(40):
		return ir.Int(t, g.Int64N(int64(width)))
	case width == 1<<log2(width):
		return g.b.And(g.value(t), ir.Int(t, int64(width-1)))
	}
	return g.b.URem(g.value(t), ir.Int(t, int64(width)))
}

func (g *generator) floatOperation(x ir.Value) (string, ir.Value) {
	b, t := g.b, x.Type()
	switch g.IntN(13) {
	case 0:
		return g.intrinsic(pick(g, "fma", "fma", "fmuladd"), x, g.operand(t), g.operand(t))
	case 1, 2:
		return g.intrinsic(pick(g, "floor", "ceil", "trunc", "rint", "nearbyint", "round", "roundeven"), x)
	case 3:
		return g.intrinsic("sqrt", pick(g, x, b.Intrinsic("fabs", x)))
	case 4:
		if g.chance(50) {
			return "neg", b.Neg(x)
		}
		return g.intrinsic("fabs", x)
	case 5:
		return g.intrinsic("copysign", pick(g, x, x, g.constant(t)), g.settled(g.value(t)))
	case 6:
		name, v := g.intrinsic(pick(g, "minnum", "maxnum"), x, g.operand(t))
		return name, g.unsignedZero(v)
	case 7:
		return g.intrinsic(pick(g, "minimum", "maximum"), x, g.operand(t))
	case 8:
		if g.chance(40) { // it is long
			return g.binary("rem", x, g.operand(t))
		}
		const bothNaNs = 3
		return g.intrinsic("is.fpclass", x, i32(g.IntN(256)<<2|pick(g, 0, bothNaNs)))
	}
	return g.binary(pick(g, "add", "sub", "mul", "div"), pick(g, x, x, x, x, g.constant(t)), pick(g, x, g.value(t), g.value(t), g.operand(t)))
}

// unsignedZero turns -0 into +0: minnum and maxnum may pick either.
func (g *generator) unsignedZero(x ir.Value) ir.Value { return g.b.Add(x, ir.Zero(x.Type())) }

func (g *generator) cast(x ir.Value) (string, ir.Value) {
	b, from := g.b, x.Type()
	if g.chance(20) {
		return fmt.Sprint("bitcast ", from), b.Bitcast(g.settled(x), g.equallyWide(from))
	}
	lane := pick(g, g.scalarType(), g.scalarType(), pick(g, plainInts...), pick(g, floats...))
	if lane == scalar(from) || lane == ir.I1 && isFloat(from) || isVector(from) && lane.Bits() > 64 {
		lane = pick(g, ir.I16, ir.I32, ir.F32)
	}
	to, signed := like(from, lane), g.chance(50)
	if isFloat(from) && !isFloat(to) {
		if !isVector(to) && g.chance(40) {
			name := map[bool]string{true: "fptosi.sat.", false: "fptoui.sat."}[signed] + to.String()
			return fmt.Sprint(name, " ", from), b.Intrinsic(name, x)
		}
		x = g.fitting(x, lane.Bits(), signed)
	}
	if signed {
		return fmt.Sprint("convert ", from), b.Convert(x, to)
	}
	return fmt.Sprint("uconvert ", from), b.UConvert(x, to)
}

// fitting returns the float x if an integer of the given width holds it, and else 0.
func (g *generator) fitting(x ir.Value, width int, signed bool) ir.Value {
	b, t := g.b, x.Type()
	if signed {
		width--
	}
	high, low := math.Ldexp(1, width), -1.0
	if width > formats[scalar(t)].Bias() {
		high = math.Inf(1)
	}
	if signed {
		low = -high
	}
	return b.Select(b.And(b.Compare(ir.Gt, x, ir.Float(t, low)), b.Compare(ir.Lt, x, ir.Float(t, high))), x, ir.Zero(t))
}

// equallyWide returns a type that t can be bitcast to.
func (g *generator) equallyWide(t ir.Type) ir.Type {
	all := []ir.Type{ir.IntType(t.Bits())}
	for _, lane := range []ir.Type{ir.I1, ir.I8, ir.I16, ir.I32, ir.I64, ir.F16, ir.BF16, ir.F32, ir.F64, g.scalarType()} {
		switch n := t.Bits() / lane.Bits(); {
		case t.Bits()%lane.Bits() != 0 || n > 8:
		case n == 1:
			all = append(all, lane)
		case lane.Bits() <= 64:
			all = append(all, ir.Vector(n, lane))
		}
	}
	if len(all) > 1 && t.Bits() > 128 {
		all = all[1:]
	}
	if to := pick(g, all...); to.Bits() <= 128 || isVector(to) {
		return to
	}
	return t
}
