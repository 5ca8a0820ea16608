package ll

import (
	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/addrspace"
)

// Address is a constant in the one form that a loader can work out: a symbol plus a number of bytes.
type Address struct {
	Base   constant.Constant // nil for a plain number
	Space  addrspace.Space   // in which the symbol's address is taken
	Offset int64
	// Computed is set if the constant does arithmetic on integers, or has no symbol.
	Computed bool
}

// Address returns the value of a constant of 64 bits, if it has that form.
func (ls *Layouts) Address(c value.Value) (a Address, ok bool) {
	t := TypeOf(c)
	if Bits(t) != 64 || !types.IsInt(t) && !types.IsPointer(t) {
		return a, false
	}
	switch c := c.(type) {
	case *llir.Global, *llir.Func, *llir.Alias:
		return Address{Base: c.(constant.Constant), Space: Space(t)}, true
	case *constant.Null:
		return a, true
	}
	inst := AsInstruction(c)
	if gep, isGEP := inst.(*llir.InstGetElementPtr); isGEP {
		return ls.elementAddress(gep)
	}
	if cast, isCast := AsCast(inst); isCast {
		a, ok = ls.Address(*cast.From)
		if cast.Op == AddrSpaceCast {
			a.Space = Space(t)
		}
		a.Computed = a.Computed || a.Base == nil || cast.Op == IntToPtr
		return a, ok && (a.Base == nil || types.IsInt(t) || a.Space == Space(t))
	}
	if b, isBinary := AsBinary(inst); isBinary {
		x, xOK := ls.Address(*b.X)
		y, yOK := ls.Address(*b.Y)
		if b.Op == Sub {
			y.Offset = -y.Offset
		} else if x.Base == nil {
			x, y = y, x
		}
		x.Offset, x.Computed = x.Offset+y.Offset, true
		return x, xOK && yOK && y.Base == nil && (b.Op == Add || b.Op == Sub)
	}
	a.Offset, ok = IntValue(c)
	return a, ok
}

func (ls *Layouts) elementAddress(gep *llir.InstGetElementPtr) (Address, bool) {
	a, ok := ls.Address(gep.Src)
	t := types.Type(types.NewArray(0, gep.ElemType))
	for _, index := range gep.Indices {
		n, known := IntValue(index)
		if !known {
			return a, false
		}
		a.Offset, t = a.Offset+int64(ls.OffsetOf(t, int(n))), Member(t, int(n))
	}
	a.Computed = a.Computed || a.Base == nil
	return a, ok
}
