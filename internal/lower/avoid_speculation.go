package lower

import (
	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// hideChosenAddress is for a load whose address can become a phi of pointers to local variables.
func (f *function) hideChosenAddress(src llir.Instruction) (value.Value, bool) {
	load := src.(*llir.InstLoad)
	if !f.Hide.Addresses || !isGenericPointer(ll.TypeOf(load.Src)) || !mayBeChosen(load.Src) {
		return nil, false
	}
	load = clone(load).(*llir.InstLoad)
	f.mapOperands(load)
	load.Src = f.freeze(load.Src)
	return f.emit(load), true
}

func mayBeChosen(p value.Value) bool {
	switch p := p.(type) {
	case *llir.InstGetElementPtr:
		return mayBeChosen(p.Src)
	case *llir.InstBitCast:
		return mayBeChosen(p.From)
	case *llir.InstPhi, *llir.InstSelect, *llir.InstLoad, *llir.InstCall, *llir.InstExtractValue:
		return true
	case *llir.Param:
		return !ll.IsByVal(p)
	}
	return false
}
