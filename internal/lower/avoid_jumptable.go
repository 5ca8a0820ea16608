package lower

import (
	"slices"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// forbidSharedTables keeps the optimiser from turning a switch among shared variables into a table
// of their addresses, which no initialiser can hold.
func (l *lowering) forbidSharedTables() {
	isShared := func(g *llir.Global) bool { return addrspace.Space(g.AddrSpace) == addrspace.Shared }
	if !slices.ContainsFunc(l.Globals, isShared) || !slices.ContainsFunc(l.Funcs, movesPointer) {
		return
	}
	for _, f := range l.Funcs {
		if len(f.Blocks) > 0 {
			f.FuncAttrs = append(f.FuncAttrs, llir.AttrPair{Key: "no-jump-tables", Value: "true"})
		}
	}
}

// movesPointer reports whether f chooses, stores or returns what may hold a pointer.
func movesPointer(f *llir.Func) bool {
	for n := range ll.Body(f) {
		var v value.Value
		switch n := n.(type) {
		case *llir.InstPhi, *llir.InstSelect:
			v = n.(value.Value)
		case *llir.InstStore:
			v = n.Src
		case *llir.TermRet:
			v = n.X
		}
		if v != nil && (ll.IsPointer(ll.TypeOf(v)) || ll.IsAggregate(ll.TypeOf(v))) {
			return true
		}
	}
	return false
}
