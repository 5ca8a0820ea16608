package ll

import (
	"math/big"
	"math/bits"
	"slices"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"
)

// Const returns the integer x of type t, in every lane if t is a vector.
func Const(t types.Type, x int64) constant.Constant {
	it, magnitude := Int(Bits(Scalar(t))), uint64(max(x, -x))
	if bits.Len64(magnitude) >= min(int(it.BitSize), bits.UintSize) {
		return BigConst(t, big.NewInt(x))
	}
	c := &struct { // one allocation for three
		constant.Int
		x     big.Int
		words [1]big.Word
	}{words: [1]big.Word{big.Word(magnitude)}}
	if c.Typ, c.X = it, c.x.SetBits(c.words[:]); x < 0 {
		c.x.Neg(&c.x)
	}
	return Splat(t, &c.Int)
}

// BigConst is [Const] for any integer. The value wraps to the type's width.
func BigConst(t types.Type, x *big.Int) constant.Constant {
	it := Int(Bits(Scalar(t)))
	return Splat(t, &constant.Int{Typ: it, X: Wrap(x, int(it.BitSize))})
}

// Wrap returns the low bits of x as a signed number, or as 0 or 1 for one bit.
func Wrap(x *big.Int, bits int) *big.Int {
	if x.BitLen() < bits {
		return x
	}
	modulus := new(big.Int).Lsh(big.NewInt(1), uint(bits))
	low := new(big.Int).Mod(x, modulus)
	if bits > 1 && low.Bit(bits-1) == 1 {
		low.Sub(low, modulus)
	}
	return low
}

// Fits reports whether x is a signed or an unsigned number of the given width.
func Fits(x *big.Int, bits int) bool {
	if x.Sign() >= 0 || x.BitLen() < bits {
		return x.BitLen() <= bits
	}
	return new(big.Int).Not(x).BitLen() < bits
}

// Splat returns c in every lane if t is a vector, and else c itself.
func Splat(t types.Type, c constant.Constant) constant.Constant {
	if v, ok := t.(*types.VectorType); ok {
		return &constant.Vector{Typ: v, Elems: slices.Repeat([]constant.Constant{c}, int(v.Len))}
	}
	return c
}

// Zero returns the zero value of t.
func Zero(t types.Type) constant.Constant {
	switch t := t.(type) {
	case *types.IntType:
		return Const(t, 0)
	case *types.FloatType, *BFloatType:
		return FloatFromBits(t, 0)
	case *types.PointerType:
		return &constant.Null{Typ: t}
	}
	return &constant.ZeroInitializer{Typ: t}
}

// IntValue returns the signed value of a scalar integer constant that fits in
// 64 bits. An i1 is 0 or 1.
func IntValue(v value.Value) (x int64, ok bool) {
	switch c := v.(type) {
	case *constant.Index:
		return IntValue(c.Constant)
	case *constant.ZeroInitializer:
		return 0, types.IsInt(c.Typ)
	case *constant.Int:
		wrapped := Wrap(c.X, int(c.Typ.BitSize))
		return wrapped.Int64(), wrapped.IsInt64()
	}
	return 0, false
}

// IsCompound reports whether v is a constant that [WalkConstant] finds others in.
func IsCompound(v value.Value) bool {
	_, listed := Elements(v)
	_, computed := v.(constant.Expression)
	return listed || computed
}

// IsUndef reports whether v is undef or poison.
func IsUndef(v value.Value) bool {
	switch v.(type) {
	case *constant.Undef, *constant.Poison:
		return true
	}
	return false
}

// Elements returns the members of a struct, array or vector constant that lists them.
func Elements(c value.Value) (elems []constant.Constant, ok bool) {
	switch c := c.(type) {
	case *constant.Struct:
		return c.Fields, true
	case *constant.Array:
		return c.Elems, true
	case *constant.Vector:
		return c.Elems, true
	}
	return nil, false
}

// Aggregate returns the struct, array or vector constant of type t.
func Aggregate(t types.Type, elems []constant.Constant) constant.Constant {
	switch t := t.(type) {
	case *types.StructType:
		return &constant.Struct{Typ: t, Fields: elems}
	case *types.ArrayType:
		return &constant.Array{Typ: t, Elems: elems}
	case *types.VectorType:
		return &constant.Vector{Typ: t, Elems: elems}
	}
	return nil
}

// WalkConstant calls visit for c and for every constant inside it, but does not
// enter the initialiser of a global.
func WalkConstant(c value.Value, visit func(value.Value)) {
	visit(c)
	if elems, ok := Elements(c); ok {
		for _, e := range elems {
			WalkConstant(e, visit)
		}
	} else if inst := AsInstruction(c); inst != nil {
		for _, op := range Operands(nil, inst) {
			WalkConstant(*op, visit)
		}
	}
}

// AsInstruction returns a new instruction that computes what the constant
// expression v does, so that one piece of code can handle both. It returns nil
// if v is no expression.
func AsInstruction(v value.Value) llir.Instruction {
	if _, ok := v.(constant.Expression); !ok {
		return nil
	}
	if op, from, to := castExpr(v); op != 0 {
		return NewCast(op, from, to)
	}
	if op, x, y := binaryExpr(v); op != 0 {
		return NewBinary(op, x, y, 0)
	}
	switch e := v.(type) {
	case *constant.ExprGetElementPtr:
		gep := &llir.InstGetElementPtr{ElemType: e.ElemType, Src: e.Src, InBounds: e.InBounds}
		for _, index := range e.Indices {
			if wrapped, ok := index.(*constant.Index); ok {
				index = wrapped.Constant
			}
			gep.Indices = append(gep.Indices, index)
		}
		return gep
	case *constant.ExprICmp:
		return &llir.InstICmp{Pred: e.Pred, X: e.X, Y: e.Y}
	case *constant.ExprFCmp:
		return &llir.InstFCmp{Pred: e.Pred, X: e.X, Y: e.Y}
	case *constant.ExprSelect:
		return &llir.InstSelect{Cond: e.Cond, ValueTrue: e.X, ValueFalse: e.Y}
	case *constant.ExprFNeg:
		return &llir.InstFNeg{X: e.X}
	case *constant.ExprExtractElement:
		return &llir.InstExtractElement{X: e.X, Index: e.Index}
	case *constant.ExprInsertElement:
		return &llir.InstInsertElement{X: e.X, Elem: e.Elem, Index: e.Index}
	case *constant.ExprShuffleVector:
		return &llir.InstShuffleVector{X: e.X, Y: e.Y, Mask: e.Mask}
	}
	return nil
}

// AsExpression is the inverse of [AsInstruction]. It returns nil if an operand is
// not constant, or if llir has no such expression.
func AsExpression(inst llir.Instruction) constant.Constant {
	var ops []constant.Constant
	for _, op := range Operands(nil, inst) {
		c, ok := (*op).(constant.Constant)
		if !ok {
			return nil
		}
		ops = append(ops, c)
	}
	t := Infer(inst)
	switch inst := inst.(type) {
	case *llir.InstGetElementPtr:
		return &constant.ExprGetElementPtr{ElemType: inst.ElemType, Src: ops[0], Indices: ops[1:], InBounds: inst.InBounds, Typ: t}
	case *llir.InstICmp:
		return &constant.ExprICmp{Pred: inst.Pred, X: ops[0], Y: ops[1], Typ: t}
	case *llir.InstFCmp:
		return &constant.ExprFCmp{Pred: inst.Pred, X: ops[0], Y: ops[1], Typ: t}
	case *llir.InstSelect:
		return &constant.ExprSelect{Cond: ops[0], X: ops[1], Y: ops[2], Typ: t}
	}
	if c, ok := AsCast(inst); ok {
		return newCastExpr(c.Op, ops[0], t)
	}
	if b, ok := AsBinary(inst); ok {
		return newBinaryExpr(b.Op, ops[0], ops[1], t)
	}
	return nil
}

// PortableConstant reports whether c has only the expressions that LLVM 7 and
// LLVM 22 share.
func PortableConstant(c value.Value) bool {
	portable := true
	WalkConstant(c, func(v value.Value) {
		switch v.(type) {
		case *constant.ExprGetElementPtr, *constant.ExprBitCast, *constant.ExprAddrSpaceCast,
			*constant.ExprPtrToInt, *constant.ExprIntToPtr, *constant.ExprAdd:
		case constant.Expression:
			portable = false
		}
	})
	return portable
}
