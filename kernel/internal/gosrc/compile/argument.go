package compile

import (
	"fmt"
	"go/types"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel/internal/gosrc/mono"
	"github.com/gonvvm/gonvvm/kernel/internal/gosrc/source"
)

// maxParam is the most that any target lets a kernel take.
const maxParam = 32 << 10

// kernelParam returns p as the host passes it.
func (c *compiler) kernelParam(in *instance, p parameter) ir.Param {
	switch t := p.typ; {
	case t.Kind == mono.Func:
		c.fail(p.Pos(), source.RuleSubset, "the host cannot pass a function", "call a helper with the function from the kernel")
	case t.Kind == mono.Slice || t.Kind == mono.Pointer:
		return ir.Param{Name: p.irName(), Type: c.bufferOf(p, t), Slice: t.Kind == mono.Slice}
	case t.Size() == 0:
		c.fail(p.Pos(), source.RuleSubset, fmt.Sprintf("the host cannot pass %s, since %[1]s has no size", t), "remove the parameter")
	case t.Size() > maxParam:
		c.fail(p.Pos(), source.RuleLimit, fmt.Sprintf("a parameter of %d bytes is too large", t.Size()), "pass a pointer or a slice")
	}
	return ir.Param{Name: p.irName(), Type: c.argumentForm(p, p.typ, map[*mono.Type]ir.Type{}), GridConstant: in.staysInPlace(p)}
}

// bufferOf returns the pointer to the buffer that the host passes for t, a slice or a pointer in p.
func (c *compiler) bufferOf(p parameter, t *mono.Type) ir.Type {
	switch {
	case t.Elem.HasSlices():
		c.fail(p.Pos(), source.RuleSubset, fmt.Sprintf("the host cannot pass the slices within %s, since a buffer holds none", t),
			"pass a struct or array of slices by value, or one flat slice and offsets")
	case t.Elem.Size() == 0:
		c.fail(p.Pos(), source.RuleSubset, fmt.Sprintf("the host cannot pass %s, since %s has no size", t, t.Elem), "remove it")
	}
	return ir.Pointer(t.Elem.IR(), addrspace.Global)
}

// argumentForm returns the form of t, a part of p. It has the layout of t in memory, but each slice is
// a struct that the host knows by its name, and points to global memory.
func (c *compiler) argumentForm(p parameter, t *mono.Type, known map[*mono.Type]ir.Type) ir.Type {
	if !t.HasSlices() {
		return t.IR()
	}
	if form, ok := known[t]; ok {
		return form
	}
	name, fields := "struct", []ir.Type(nil)
	switch t.Kind {
	case mono.Array:
		return ir.Array(int(t.Len), c.argumentForm(p, t.Elem, known))
	case mono.Slice:
		name, fields = ll.SliceName(int(t.Elem.Size())), []ir.Type{c.bufferOf(p, t), ir.I64, ir.I64}
	default:
		if named, ok := t.Source.(*types.Named); ok {
			name = named.Obj().Name()
		}
		for _, field := range t.Fields {
			fields = append(fields, c.argumentForm(p, field.Type, known))
		}
	}
	known[t] = ir.NamedStruct(name, func(ir.Type) []ir.Type { return fields })
	return known[t]
}

// staysInPlace reports whether a kernel's parameter is read where the host put it. A copy
// of an array that is indexed at run time would be in each thread's local memory.
func (in *instance) staysInPlace(p parameter) bool {
	return p.typ.HasArrays() && !in.decl.Package.Changes(p.Var)
}

// receiveFromHost returns parameter i of a kernel.
func (f *function) receiveFromHost(i int) value {
	p, x := f.in.params[i], f.b.Param(i)
	switch t := p.typ; {
	case t.Kind == mono.Pointer:
		return value{typ: t, v: x, to: f.flow.Outside()}
	case t.Kind == mono.Slice:
		return value{typ: t, v: x, len: f.b.ParamLen(i), cap: f.b.ParamLen(i), to: f.flow.Outside()}
	case f.in.staysInPlace(p):
		return value{typ: t, v: f.pointAt(x, t), to: f.flow.Outside(), place: inParameter}
	case t.HasSlices():
		held := f.temporary(t)
		f.storeArgument(held, x)
		f.flow.Store(f.pos, held.to, f.flow.Outside())
		return held
	default:
		return f.unpack(t, x, f.flow.Outside())
	}
}

// storeArgument stores x, which has its [compiler.argumentForm]. The optimisers then know the space of each slice.
func (f *function) storeArgument(to value, x ir.Value) {
	switch t := to.typ; {
	case t.Size() == 0:
	case !t.HasSlices():
		f.b.Store(to.v, x)
	case t.Kind == mono.Slice:
		f.initialize(to, value{typ: t, v: f.b.Extract(x, 0), len: f.b.Extract(x, 1), cap: f.b.Extract(x, 2)})
	case t.Kind == mono.Array:
		for i := range t.Len {
			f.storeArgument(f.element(to, i64(i)), f.b.Extract(x, int(i)))
		}
	default:
		for i := range t.Fields {
			f.storeArgument(f.member(to, i), f.b.Extract(x, i))
		}
	}
}
