package lower

import (
	"cmp"
	"slices"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/catalog/workaround"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// hideReturned returns ours, the value that stands for the source's x in a ret.
func (f *function) hideReturned(x, ours value.Value) value.Value {
	if f.avoids(workaround.ReturnedParameter) && f.hidesResult(x) {
		return f.touched(ours)
	}
	return ours
}

// hidesResult reports whether the source's value x has to be hidden where it is returned. A hidden
// pointer would keep its variable in memory, so one is left to a function that may be inlined.
func (f *function) hidesResult(x value.Value) bool {
	if isHidden(x) {
		return false
	}
	stays := f.source.Reentered(f.src) || ll.HasFuncAttr(f.out.FuncAttrs, enum.FuncAttrNoInline)
	if !stays && ll.IsPointer(ll.TypeOf(x)) {
		return false
	}
	var param *llir.Param
	seen := map[value.Value]bool{}
	var isParam func(x value.Value) bool
	isParam = func(x value.Value) bool {
		if seen[x] {
			return true
		}
		switch seen[x] = true; x := x.(type) {
		case *llir.Param:
			param = cmp.Or(param, x)
			return param == x
		case *llir.InstCall: // it may be inlined, and pass its argument on
			callee, ok := x.Callee.(*llir.Func)
			return stays && ok && len(callee.Blocks) > 0 && callee != f.src
		}
		sources := f.sourcesOf(x)
		return len(sources) > 0 && !slices.ContainsFunc(sources, func(v value.Value) bool { return !isParam(v) })
	}
	return isParam(x)
}

// sourcesOf returns the values of which x is a copy, if it is one.
func (f *function) sourcesOf(x value.Value) (sources []value.Value) {
	switch x := x.(type) {
	case *llir.InstBitCast:
		if ll.IsPointer(x.To) {
			return []value.Value{x.From}
		}
	case *llir.InstSelect:
		return []value.Value{x.ValueTrue, x.ValueFalse}
	case *llir.InstPhi:
		for _, in := range x.Incs {
			sources = append(sources, in.X)
		}
	case *llir.InstLoad:
		if _, ok := x.Src.(*llir.InstAlloca); !ok {
			break
		}
		for _, n := range f.usersOf(x.Src) {
			if store, ok := n.(*llir.InstStore); ok && store.Dst == x.Src {
				sources = append(sources, store.Src)
			}
		}
	}
	return sources
}
