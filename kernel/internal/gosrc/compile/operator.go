package compile

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"

	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel/internal/gosrc/mono"
	"github.com/gonvvm/gonvvm/kernel/internal/gosrc/source"
)

func (f *function) refuseHalf() { f.refuse(f.pos, source.OnBits, source.OnBitsHint) }

// arithmetic applies a binary operator that is no comparison.
func (f *function) arithmetic(op token.Token, x, y value) value {
	b := f.b
	switch {
	case x.typ.Kind == mono.Half || y.typ.Kind == mono.Half:
		f.refuseHalf()
	case x.typ.Kind == mono.Complex:
		return f.complexArithmetic(op, x, y)
	}
	switch op {
	case token.ADD:
		x.v = b.Add(x.v, y.v)
	case token.SUB:
		x.v = b.Sub(x.v, y.v)
	case token.MUL:
		x.v = b.Mul(x.v, y.v)
	case token.QUO, token.REM:
		x.v = f.divide(op, x, y.v)
	case token.AND:
		x.v = b.And(x.v, y.v)
	case token.OR:
		x.v = b.Or(x.v, y.v)
	case token.XOR:
		x.v = b.Xor(x.v, y.v)
	case token.AND_NOT:
		x.v = b.And(x.v, b.Not(y.v))
	default:
		x.v = f.shift(op, x, y)
	}
	return x
}

func (f *function) divide(op token.Token, x value, y ir.Value) ir.Value {
	b, t := f.b, x.typ.IR()
	if x.typ.Kind == mono.Float {
		return b.Div(x.v, y)
	}
	f.require(ir.Ne, y, ir.Zero(t), "integer divide by zero")
	if known, constant := y.Int(); constant && known == 0 { // it has trapped, and the builder would refuse it
		return y
	}
	switch known, constant := y.Int(); {
	case !x.typ.Signed && op == token.QUO:
		return b.UDiv(x.v, y)
	case !x.typ.Signed:
		return b.URem(x.v, y)
	case !constant || known == -1: // the least number over -1 wraps in Go, and is undefined in the IR
		negates := b.Compare(ir.Eq, y, ir.Int(t, -1))
		if y = b.Select(negates, ir.Int(t, 1), y); op == token.QUO {
			x.v = b.Select(negates, b.Neg(x.v), x.v)
		}
	}
	if op == token.QUO {
		return b.Div(x.v, y)
	}
	return b.Rem(x.v, y)
}

func (f *function) shift(op token.Token, x, count value) ir.Value {
	b, t, countType := f.b, x.typ.IR(), count.typ.IR()
	if count.typ.Signed {
		f.require(ir.Ge, count.v, ir.Zero(countType), "negative shift amount")
	}
	do, keepsSign, last := b.Shl, op == token.SHR && x.typ.Signed, int64(t.Bits()-1)
	if keepsSign {
		do = b.Shr
	} else if op == token.SHR {
		do = b.UShr
	}
	if n, constant := count.v.Int(); constant && uint64(n) <= uint64(last) {
		return do(x.v, ir.Int(t, n))
	}
	within, narrow := b.Compare(ir.ULe, count.v, ir.Int(countType, last)), b.UConvert(count.v, t)
	if keepsSign {
		return do(x.v, b.Select(within, narrow, ir.Int(t, last)))
	}
	return b.Select(within, do(x.v, b.And(narrow, ir.Int(t, last))), ir.Zero(t))
}

// complexArithmetic multiplies and divides in float64, as Go does.
func (f *function) complexArithmetic(op token.Token, x, y value) value {
	b, t := f.b, x.typ
	switch op {
	case token.ADD:
		return value{typ: t, v: b.Add(x.v, y.v), imag: b.Add(x.imag, y.imag)}
	case token.SUB:
		return value{typ: t, v: b.Sub(x.v, y.v), imag: b.Sub(x.imag, y.imag)}
	}
	wide := f.types.Basic(types.Complex128)
	if x, y = f.convert(x, wide), f.convert(y, wide); op == token.QUO {
		return f.convert(f.invoke(&closure{decl: f.prog.Runtime("divide")}, []value{x, y}, nil)[0], t)
	}
	re, im := b.Sub(b.Mul(x.v, y.v), b.Mul(x.imag, y.imag)), b.Add(b.Mul(x.v, y.imag), b.Mul(x.imag, y.v))
	return f.convert(value{typ: wide, v: re, imag: im}, t)
}

// orders has the predicates for signed and for unsigned numbers.
var orders = map[token.Token][2]ir.Predicate{
	token.LSS: {ir.Lt, ir.ULt}, token.LEQ: {ir.Le, ir.ULe}, token.GTR: {ir.Gt, ir.UGt}, token.GEQ: {ir.Ge, ir.UGe},
}

func (f *function) compare(op token.Token, x, y value) ir.Value {
	a, knownX := x.v.Int()
	b, knownY := y.v.Int()
	switch kind := x.typ.Kind; {
	case knownX && knownY && kind != mono.Half && (x.typ.Signed || a >= 0 && b >= 0): // so that an unrolled loop leaves out what it cannot reach
		return ir.Bool(constant.Compare(constant.MakeInt64(a), op, constant.MakeInt64(b)))
	case op == token.EQL:
		return f.equal(x, y)
	case op == token.NEQ && kind == mono.Func:
		return ir.Bool(x.fn != nil)
	case op == token.NEQ && (kind == mono.Int || kind == mono.Float):
		return f.b.Compare(ir.Ne, x.v, y.v)
	case op == token.NEQ:
		return f.b.Not(f.equal(x, y))
	case kind == mono.Half:
		f.refuseHalf()
	}
	if x.typ.Signed {
		return f.b.Compare(orders[op][0], x.v, y.v)
	}
	return f.b.Compare(orders[op][1], x.v, y.v)
}

func (f *function) equal(x, y value) ir.Value {
	b := f.b
	f.step()
	switch x, y = f.load(x), f.load(y); x.typ.Kind {
	case mono.Func:
		return ir.Bool(x.fn == nil)
	case mono.Half:
		bits := ir.IntType(x.typ.IR().Bits())
		return b.Compare(ir.Eq, b.Bitcast(x.v, bits), b.Bitcast(y.v, bits))
	case mono.Complex:
		return b.And(b.Compare(ir.Eq, x.v, y.v), b.Compare(ir.Eq, x.imag, y.imag))
	case mono.Array:
		same := b.Var(ir.Bool(true))
		if x.typ.Size() > 0 {
			f.count(i64(x.typ.Len), func(i ir.Value) { same.Set(b.And(same.Get(), f.equal(f.element(x, i), f.element(y, i)))) })
		}
		return same.Get()
	case mono.Struct:
		same := ir.Bool(true)
		for i, field := range x.typ.Fields {
			if field.Name != "_" {
				same = b.And(same, f.equal(f.member(x, i), f.member(y, i)))
			}
		}
		return same
	}
	return b.Compare(ir.Eq, f.generic(x.v), f.generic(y.v))
}

func (f *function) conversion(e *ast.CallExpr) value {
	t, tv := f.typeOf(e), f.pkg.Info.Types[e.Args[0]]
	if tv.IsNil() {
		return f.zero(t)
	}
	if tv.Value != nil && t.Kind == mono.Slice && t.Elem.Size() == 1 { // []byte("text")
		return f.retype(f.sliceOf(f.own(f.text(constant.StringVal(tv.Value)))), t)
	}
	if tv.Value != nil && (t.Kind == mono.Float || t.Kind == mono.Complex || t.Kind == mono.Int) && f.typeOf(e.Args[0]).Kind != mono.Half {
		return f.constant(tv.Value, t) // to a type parameter
	}
	x := f.expr(e.Args[0])
	f.at(e.Pos())
	return f.convert(x, t)
}

func (f *function) convert(x value, t *mono.Type) value {
	b, from := f.b, x.typ
	switch {
	case from == t:
	case from.Kind == mono.Half || t.Kind == mono.Half:
		if bits := min(from.Kind, t.Kind) == mono.Int && from.Size() == t.Size(); !bits && from.Format != t.Format {
			f.refuseHalf()
		}
		x.v = b.Bitcast(x.v, t.IR())
	case t.Kind == mono.Complex:
		x.v, x.imag = b.Convert(x.v, t.Elem.IR()), b.Convert(x.imag, t.Elem.IR())
	case from.Kind == mono.Float && t.Kind == mono.Int && t.Signed: // Go leaves open what does not fit; it must not be undefined
		x.v = b.Intrinsic("fptosi.sat."+t.IR().String(), x.v)
	case from.Kind == mono.Float && t.Kind == mono.Int:
		x.v = b.Intrinsic("fptoui.sat."+t.IR().String(), x.v)
	case from.Kind == mono.Int && !from.Signed:
		x.v = b.UConvert(x.v, t.IR())
	case from.Kind == mono.Int || from.Kind == mono.Float:
		x.v = b.Convert(x.v, t.IR())
	case from.Kind == mono.Slice && t.Kind == mono.Array:
		return value{typ: t, place: changing, v: f.asArray(x, t), to: x.to}
	case from.Kind == mono.Slice && t.Kind == mono.Pointer:
		return value{typ: t, v: f.asArray(x, t.Elem), to: x.to, notNil: t.Elem.Len > 0}
	default:
		return f.retype(x, t)
	}
	x.typ = t
	return x
}

// asArray returns the address of the array that starts a slice.
func (f *function) asArray(slice value, array *mono.Type) ir.Value {
	f.require(ir.ULe, i64(array.Len), slice.len, "cannot convert slice with length $2 to array or pointer to array with length $1")
	return f.pointAt(slice.v, array)
}
