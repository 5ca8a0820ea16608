package printer

import (
	"bytes"
	"math"
	"strconv"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// operand writes a value after its type.
func (p *printer) operand(v value.Value) *printer {
	if head := ll.HeadOf(v); head.Typ != nil && !head.Op.IsCast() { // the usual case, in one step
		return p.typ(*head.Typ).str(" %").str(head.Ident.LocalName)
	}
	p.typ(ll.TypeOf(v))
	if arg, ok := v.(*llir.Arg); ok {
		p.paramAttrs(arg.Attrs)
	}
	return p.str(" ").value(ll.Bare(v))
}

func operands[V value.Value](p *printer, list []V) *printer {
	for i, v := range list {
		p.when(i > 0, ", ").operand(v)
	}
	return p
}

func (p *printer) value(v value.Value) *printer {
	v = p.sp.Through(v)
	if id := ll.HeadOf(v).Ident; id != nil {
		return p.str("%").str(id.LocalName)
	}
	switch v := v.(type) {
	case *llir.Param:
		p.str("%").str(v.LocalName)
	case *llir.Block:
		p.str("%").str(v.LocalName)
	case *constant.Int:
		return p.integer(v)
	case *constant.Float, *ll.RawFloat:
		return p.float(v)
	case *llir.Global, *llir.Func:
		p.b = ll.AppendName(p.b, '@', ll.RawName(v))
	case *constant.CharArray:
		p.b = ll.AppendQuoted(append(p.b, 'c'), v.X)
	case *constant.Array:
		operands(p.str("["), v.Elems).str("]")
	case *constant.Vector:
		operands(p.str("<"), v.Elems).str(">")
	case *constant.Struct:
		pad := len(v.Fields) > 0
		operands(p.when(v.Typ.Packed, "<").str("{").when(pad, " "), v.Fields).when(pad, " ").str("}").when(v.Typ.Packed, ">")
	case constant.Expression:
		p.expression(ll.AsInstruction(v))
	default: // null, undef, poison and zeroinitializer
		p.str(v.Ident())
	}
	return p
}

func (p *printer) integer(c *constant.Int) *printer {
	switch x := ll.Wrap(c.X, int(c.Typ.BitSize)); {
	case c.Typ.BitSize == 1:
		p.b = strconv.AppendBool(p.b, x.Sign() != 0)
	case x.IsInt64():
		p.int(x.Int64())
	default:
		p.b = x.Append(p.b, 10)
	}
	return p
}

// float writes a short decimal where LLVM reads it back exactly, and else hexadecimal.
func (p *printer) float(c value.Value) *printer {
	const longest = 10
	t := ll.TypeOf(c)
	bits, _ := ll.FloatBits(c)
	if p.sp.Carries(t) {
		return p.int(int64(int16(bits)))
	}
	if x := ll.FormatOf(t).Value(bits); !types.Half.Equal(t) && !math.IsNaN(x) && math.Abs(x) < 1e9 {
		var buf [40]byte
		if decimal := strconv.AppendFloat(buf[:0], x, 'f', -1, 64); len(decimal) <= longest {
			p.b = append(p.b, decimal...)
			return p.when(bytes.IndexByte(decimal, '.') < 0, ".0")
		}
	}
	return p.str(ll.HexFloat(t, bits))
}

func (p *printer) expression(inst llir.Instruction) {
	p.str(ll.Opcode(inst))
	if c, ok := ll.AsCast(inst); ok {
		p.str(" (").operand(*c.From).str(" to ").typ(*c.To)
	} else if b, ok := ll.AsBinary(inst); ok {
		p.str(" (").operand(*b.X).str(", ").operand(*b.Y)
	} else if gep, ok := inst.(*llir.InstGetElementPtr); ok {
		p.when(gep.InBounds, " inbounds").str(" (").gepOperands(gep)
	}
	p.str(")")
}
