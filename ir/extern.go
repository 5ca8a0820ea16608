package ir

import (
	"slices"

	"github.com/llir/llvm/ir/enum"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// Extern returns a way to call the device function of this name, wherever it is: in the
// module already, added later with [Module.NewFunc], or else elsewhere, like the driver's
// vprintf. For intrinsics and libdevice, use [Builder.Intrinsic].
//
// Within the module, the types need only be alike: structs with the same fields stand for
// each other, and so do an array and a vector, and a generic pointer and any other. If the
// function is added later, it takes the name, and the result is only a way to call it.
func (m *Module) Extern(name string, result Type, params ...Param) *Func {
	m = m.made()
	known := m.functions.Get(name)
	if known == nil || known.annotation != nil {
		f := m.declareExtern(name, result, params...)
		f.referred = true
		return f
	}
	signature := make([]Type, len(params))
	for i, p := range params {
		signature[i] = p.Type
	}
	if known.Type() == FuncType(result, signature...) {
		known.referred = len(known.ll.Blocks) == 0 && !known.awaitsBody()
		return known
	}
	f := m.NewFunc(name+"_as", result, params...)
	f.forward(known)
	return f
}

// fulfil gives f the name that referred was declared with, and makes that a way to call f.
func (m *Module) fulfil(referred, f *Func) {
	referred.ll.GlobalName, f.ll.GlobalName = f.Name(), referred.Name()
	m.functions.Set(referred.Name(), referred)
	m.functions.Set(f.Name(), f)
	referred.referred, referred.external, referred.ll.Linkage = false, false, enum.LinkageInternal
	defer m.SetPos(m.SetPos(referred.site.resolve()))
	referred.forward(f)
}

// forward gives f a body that calls to.
func (f *Func) forward(to *Func) {
	mine, theirs := f.Type(), to.Type()
	f.SetInline(true)
	f.Define(func(b *Builder) {
		if !alike(mine.Result(), theirs.Result()) || !slices.EqualFunc(mine.Params(), theirs.Params(), alike) {
			f.module.fail(f.site, ll.Errorf(ll.RuleSymbols, "the module has a different %s: it is %v, but is called as %v", to.Name(), theirs, mine).
				Fix("give both one type, or rename one"))
			b.Unreachable()
			return
		}
		var args []Value
		for i, t := range theirs.Params() {
			args = append(args, b.liken(b.Param(i), t))
		}
		if result := b.Call(to, args...); mine.Result() != Void {
			b.Return(b.liken(result, mine.Result()))
		}
	})
}

// alike reports whether liken can turn an x into a y.
func alike(x, y Type) bool {
	isList := func(t Type) bool { return t.Kind() == ArrayKind || t.Kind() == VectorKind }
	switch {
	case x == y:
		return true
	case x.Kind() == PointerKind && y.Kind() == PointerKind:
		meet := x.Space() == y.Space() || x.Space() == addrspace.Generic || y.Space() == addrspace.Generic
		return meet && (x.Elem() == I8 || y.Elem() == I8 || sameLayout(x.Elem(), y.Elem())) // as ptr is read
	case isList(x) && isList(y):
		return x.Len() == y.Len() && alike(x.Elem(), y.Elem())
	}
	return x.Kind() == StructKind && y.Kind() == StructKind && slices.EqualFunc(x.Fields(), y.Fields(), alike)
}

// sameLayout reports whether memory that holds an x can be read as a y. It does not follow
// pointers, and a global one has the bits of a generic one.
func sameLayout(x, y Type) bool {
	isFlat := func(p Type) bool { return p.Space() == addrspace.Generic || p.Space() == addrspace.Global }
	switch {
	case x == y:
		return true
	case x.Kind() != y.Kind():
		return false
	case x.Kind() == PointerKind:
		return x.Space() == y.Space() || isFlat(x) && isFlat(y)
	case x.Kind() == ArrayKind:
		return x.Len() == y.Len() && sameLayout(x.Elem(), y.Elem())
	}
	return x.Kind() == StructKind && slices.Equal(x.Offsets(), y.Offsets()) && slices.EqualFunc(x.Fields(), y.Fields(), sameLayout)
}

func (b *Builder) liken(x Value, to Type) Value {
	switch from := x.Type(); {
	case from == to || x.Failed():
		return x
	case to.Kind() == PointerKind:
		return b.SpaceCast(b.Bitcast(x, Pointer(to.Elem(), from.Space())), to.Space())
	}
	types := to.Fields()
	if to.Kind() != StructKind {
		types = slices.Repeat([]Type{to.Elem()}, to.Len())
	}
	members := make([]Value, len(types))
	for i, t := range types {
		members[i] = b.liken(b.Extract(x, i), t)
	}
	return b.Compose(to, members...)
}
