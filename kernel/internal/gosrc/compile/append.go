package compile

import (
	"go/ast"
	"go/constant"
	"go/types"

	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel/internal/gosrc/mono"
)

// makeSlice gives a slice of constant capacity the memory of a local array.
func (f *function) makeSlice(e *ast.CallExpr) value {
	t := f.typeOf(e) // which refuses a map and a channel
	f.hoist(e.Args[1:]...)
	length := f.wide(e.Args[1])
	capacity := length
	if len(e.Args) > 2 {
		capacity = f.wide(e.Args[2])
	}
	f.at(e.Pos())
	n, known := capacity.Int()
	if !known || n < 0 {
		f.refuse(f.pos, "there is no heap on the device, so make needs a constant capacity",
			"write make([]T, n, 64) with the most that n can be, or slice gpu.Shared memory, or let the host pass a slice")
	}
	array := f.temporary(f.usable(f.pos, f.types.ArrayOf(n, t.Elem)))
	array.to = f.flow.Local("the memory of make", f.loop, f.loop)
	f.require(ir.Ge, length, i64(0), "makeslice: len out of range")
	f.require(ir.ULe, length, capacity, "makeslice: cap out of range")
	f.clearMemory(array)
	x := f.retype(f.sliceOf(array), t)
	x.len = length
	return x
}

// appendTo appends within the capacity. Go would not panic beyond it, so that check is never left out.
func (f *function) appendTo(e *ast.CallExpr) value {
	t := f.typeOf(e)
	if len(e.Args) > 1 && f.isEmptySlice(e.Args[0]) {
		f.refuse(e.Pos(), "there is no heap on the device, so append cannot make a new slice", "append to a slice with room, such as make([]T, 0, 64)")
	}
	extend := func(s value, n ir.Value) (longer, added value) {
		f.at(e.Pos())
		f.check(f.b.Compare(ir.ULe, n, f.minus(s.cap, s.len)), "append beyond the capacity of a slice: there is no heap on the device")
		longer, added = s, s
		longer.len, added.v = f.b.Add(s.len, n), f.b.GEP(s.v, s.len)
		return longer, added
	}
	if !e.Ellipsis.IsValid() {
		f.hoist(e.Args...)
		args := f.values(e.Args, func(i int) *mono.Type {
			if i == 0 {
				return t
			}
			return t.Elem
		})
		for i := range args {
			args[i] = f.settle(args[i])
		}
		longer, added := extend(args[0], i64(int64(len(args)-1)))
		for i, x := range args[1:] {
			f.initialize(f.element(added, i64(int64(i))), x)
		}
		return longer
	}
	if count := f.zerosMade(e.Args[1]); count != nil {
		f.hoist(e.Args[0], count)
		s, n := f.exprAs(e.Args[0], t), f.wide(count)
		f.require(ir.Ge, n, i64(0), "makeslice: len out of range")
		longer, added := extend(s, n)
		f.count(n, func(i ir.Value) { f.clearMemory(f.element(added, i)) })
		return longer
	}
	f.hoist(e.Args...)
	s, more := f.exprAs(e.Args[0], t), f.elementsOf(e.Args[1], f.types.SliceOf(t.Elem))
	longer, added := extend(s, more.len)
	f.move(added, more, more.len)
	return longer
}

// elementsOf returns e as the slice t. A constant string stands for its bytes.
func (f *function) elementsOf(e ast.Expr, t *mono.Type) value {
	if known := f.pkg.Info.Types[e].Value; known != nil {
		return f.retype(f.sliceOf(f.text(constant.StringVal(known))), t)
	}
	return f.exprAs(e, t)
}

// zerosMade returns the n of make([]T, n), or nil. Appended, these zeros need no memory of their own.
func (f *function) zerosMade(e ast.Expr) ast.Expr {
	call, ok := ast.Unparen(e).(*ast.CallExpr)
	if !ok || len(call.Args) != 2 || f.pkg.Info.Uses[nameOf(f.pkg, call.Fun)] != types.Universe.Lookup("make") {
		return nil
	}
	return call.Args[1]
}

// isEmptySlice reports whether e is written as []T{} or []T(nil).
func (f *function) isEmptySlice(e ast.Expr) bool {
	switch e := ast.Unparen(e).(type) {
	case *ast.CompositeLit:
		return len(e.Elts) == 0
	case *ast.CallExpr:
		return f.pkg.Info.Types[e.Fun].IsType() && f.pkg.Info.Types[e.Args[0]].IsNil()
	}
	return false
}
