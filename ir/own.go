package ir

import (
	"bytes"
	"math/big"

	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// A constant [Value] serves any number of instructions and modules. Each gets a copy, so that
// a change which is made in place through LLIR reaches no other.

func (b *Builder) ownConstants(n any) {
	b.operands = ll.Operands(b.operands[:0], n)
	for _, operand := range b.operands {
		if ll.HeadOf(*operand).Op == 0 {
			*operand = ownCopy(*operand)
		}
	}
}

// ownCopy returns a copy of v if that is a constant other than a symbol, and else v.
func ownCopy(v value.Value) value.Value {
	switch c := v.(type) {
	case *constant.Int:
		if c.X.IsInt64() {
			return ll.Const(c.Typ, c.X.Int64())
		}
		return ll.BigConst(c.Typ, new(big.Int).Set(c.X))
	case *constant.Float:
		both := &struct { // one allocation for two
			constant.Float
			x big.Float
		}{}
		both.Typ, both.X = c.Typ, both.x.Copy(c.X)
		return &both.Float
	case *ll.RawFloat:
		return new(*c)
	case *constant.Null, *constant.ZeroInitializer:
		return ll.Zero(ownType(c))
	case *constant.Undef:
		return constant.NewUndef(ownType(c))
	case *constant.CharArray:
		return constant.NewCharArray(bytes.Clone(c.X))
	case *constant.Struct, *constant.Array, *constant.Vector:
		members, _ := ll.Elements(c)
		copies := make([]constant.Constant, len(members))
		for i, member := range members {
			copies[i] = ownCopy(member).(constant.Constant)
		}
		return ll.Aggregate(ownType(c), copies)
	}
	return v
}

func ownType(c value.Value) types.Type { return typeOf(ll.TypeOf(c)).llir() }
