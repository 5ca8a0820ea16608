package compile

import (
	"go/ast"
	"go/constant"
	"math"
	"math/big"

	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel/internal/gosrc/mono"
	"github.com/gonvvm/gonvvm/kernel/internal/gosrc/source"
)

// constantAs returns the constant e as a t. Only here is it known that a type parameter is a small float.
func (f *function) constantAs(e ast.Expr, t *mono.Type) value {
	tv := f.pkg.Info.Types[e]
	if t.Kind == mono.Half && f.pkg.HalfOf(tv.Type) == "" && !f.pkg.IsBits(e) {
		f.refuse(e.Pos(), source.AsBits, source.AsBitsHint)
	}
	return f.constant(tv.Value, t)
}

// constant returns x as a t, which is a number or a bool.
func (c *compiler) constant(x constant.Value, t *mono.Type) value {
	switch t.Kind {
	case mono.Bool:
		return value{typ: t, v: ir.Bool(constant.BoolVal(x))}
	case mono.Complex:
		return value{typ: t, v: c.constant(constant.Real(x), t.Elem).v, imag: c.constant(constant.Imag(x), t.Elem).v}
	case mono.Half, mono.Int:
		if t.IR().Kind() == ir.FloatKind {
			return value{typ: t, v: ir.FloatBits(t.IR(), lowBits(x, 16))}
		}
		return value{typ: t, v: ir.Int(t.IR(), int64(lowBits(x, 64))<<(64-t.IR().Bits())>>(64-t.IR().Bits()))}
	}
	// Adding zero takes the sign from a number that is too small, since no constant is -0.
	if t.IR() == ir.F32 {
		nearest, _ := constant.Float32Val(constant.Real(x))
		return value{typ: t, v: ir.FloatBits(ir.F32, uint64(math.Float32bits(nearest+0)))}
	}
	nearest, _ := constant.Float64Val(constant.Real(x))
	return value{typ: t, v: ir.FloatBits(ir.F64, math.Float64bits(nearest+0))}
}

func lowBits(x constant.Value, n uint) uint64 {
	whole := new(big.Int)
	switch x := constant.Val(constant.ToInt(x)).(type) {
	case int64:
		whole.SetInt64(x)
	case *big.Int:
		whole.Set(x)
	}
	return whole.And(whole, new(big.Int).SetUint64(math.MaxUint64>>(64-n))).Uint64()
}

func (c *compiler) one(t *mono.Type) value { return c.constant(constant.MakeInt64(1), t) }
