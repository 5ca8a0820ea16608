package hoist

import (
	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// Go source keeps structs, and slices that change, in local memory. The SSA view does not see into those.

// ReadsField reports whether a load is of a field that nothing can change but stores that are allowed: one of a
// grid constant of k, or of a local variable whose address goes nowhere.
func ReadsField(load *llir.InstLoad, k *ll.Kernel, users func(value.Value) []ll.Node, allowed func(*llir.InstStore) bool) bool {
	root := variableOf(load.Src)
	if _, local := root.(*llir.InstAlloca); !local {
		return k.IsGridConstant(root)
	}
	for work := []value.Value{root}; len(work) > 0; work = work[1:] {
		for _, user := range users(work[0]) {
			switch user := user.(type) {
			case *llir.InstLoad:
			case *llir.InstGetElementPtr:
				work = append(work, user)
			case *llir.InstStore:
				if user.Src == work[0] || !allowed(user) {
					return false
				}
			default:
				return false
			}
		}
	}
	return true
}

// variableOf goes from the address of a field to that of the outermost struct.
func variableOf(p value.Value) value.Value {
	for {
		gep, ok := p.(*llir.InstGetElementPtr)
		if !ok || len(gep.Indices) != 2 || !types.IsStruct(gep.ElemType) {
			return p
		}
		if first, known := ll.IntValue(gep.Indices[0]); !known || first != 0 {
			return p
		}
		p = gep.Src
	}
}
