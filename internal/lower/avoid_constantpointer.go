package lower

import (
	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// hasConstantAddress reports whether an initialiser holds the generic address of a constant variable.
func (l *lowering) hasConstantAddress() (found bool) {
	for _, g := range l.source.Globals {
		if g.Init != nil {
			ll.WalkConstant(g.Init, func(v value.Value) {
				cast, ok := v.(*constant.ExprAddrSpaceCast)
				found = found || ok && ll.Space(ll.TypeOf(cast.From)) == addrspace.Constant
			})
		}
	}
	return found
}

func isGenericPointer(t types.Type) bool {
	return ll.IsPointer(t) && ll.Space(ll.Scalar(t)) == addrspace.Generic
}

// hideLoadedPointer loads each generic pointer as an integer, and hides each integer that becomes one.
func (f *function) hideLoadedPointer(inst llir.Instruction) (value.Value, bool) {
	if !f.constantAddress() || !holds(ll.Infer(inst), isGenericPointer) {
		return nil, false
	}
	if cast, ok := inst.(*llir.InstIntToPtr); ok {
		if !isHidden(cast.From) {
			cast.From = f.hide(cast.From)
		}
		return f.add(cast), true
	}
	load := inst.(*llir.InstLoad)
	t := load.ElemType
	if ll.IsAggregate(t) {
		return f.splitLoad(load), true
	}
	load.ElemType = ll.Like(t, types.I64)
	load.Src = f.pointerTo(load.ElemType, load.Src)
	return f.emit(ll.NewCast(ll.IntToPtr, f.emit(load), t)), true
}
