package algo

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/llir/llvm/ir/enum"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/internal/check/friend"
	"github.com/gonvvm/gonvvm/internal/device/driver"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// function is a user's operator or predicate. It is built once, in a module that is linked with each kernel that calls it.
type function struct {
	module *ir.Module
	name   string
	typ    ir.Type
	digest digest
}

// digest is the same for functions that have the same code.
type digest [sha256.Size]byte

func (f *function) identity() digest {
	if f == nil {
		return digest{}
	}
	return f.digest
}

// findFunction returns the function of m that has this name, and starts with so many parameters of type e.
func findFunction(m *ir.Module, name string, e *element, operands int) (*function, error) {
	if m == nil {
		return nil, driver.Errorf(device.ErrArgument, "the module of %s is nil; check the error of the call that made it", name)
	}
	text, err := m.Text(ir.Opaque, target.SM90)
	if err != nil {
		return nil, err
	}
	found := m.Func(name)
	if found == nil || friend.Func(found).Linkage == enum.LinkageInternal {
		return nil, driver.Errorf(device.ErrNotFound, "the module exports no function %q; in Go source, mark it //gonvvm:export", name)
	}
	f := &function{m, name, found.Type(), sha256.Sum256(fmt.Append(nil, name, "\n", text))}
	types := f.typ.Params()
	for i := range operands {
		if i >= len(types) || !e.matches(types[i], ll.GoTypeIn(friend.Func(found).Params[i].Attrs)) {
			return nil, driver.Errorf(device.ErrArgument, "the elements are %v, but parameter %d of %s is missing or has other numbers; "+
				"give both the same widths and signs, in the same order", e.goType, i+1, f)
		}
	}
	return f, nil
}

func (f *function) String() string {
	if f.name == traced {
		return "the function"
	}
	return f.name
}

// traced is the name of a function that is written with package kernel.
const traced = "algo_function"

// trace returns a module with that function.
func trace[P any, R kernel.Value](isNil bool, body func(*kernel.Builder, P) R) (*ir.Module, error) {
	if isNil {
		return nil, driver.Errorf(device.ErrArgument, "the function is nil")
	}
	m := ir.NewModule()
	kernel.NewFunc[P, R](m, traced).Export().Define(body).IR().SetInline(true)
	return m, m.Err()
}

// members returns the types of those of a struct, array or vector.
func members(t ir.Type) (list []ir.Type, ok bool) {
	if t.Kind() == ir.ArrayKind || t.Kind() == ir.VectorKind {
		return slices.Repeat([]ir.Type{t.Elem()}, t.Len()), true
	}
	return t.Fields(), t.Kind() == ir.StructKind
}

// leaf is a number or a bool in a function's type, with what its Go type says of it.
type leaf struct {
	typ ir.Type
	ll.GoType
}

func leaves(t ir.Type, about *ll.GoType) (all []leaf) {
	list, ok := members(t)
	if !ok {
		return []leaf{{t, *cmp.Or(about, new(ll.GoType))}}
	}
	for i, member := range list {
		if t.Kind() == ir.ArrayKind {
			i = 0
		}
		all = append(all, leaves(member, about.Member(i))...)
	}
	return all
}

// matches reports whether t has the numbers of e. They need not lie at the same offsets. about can be nil.
func (e *element) matches(t ir.Type, about *ll.GoType) bool {
	return e.size <= maxElement && t.Size() <= 2*maxElement && slices.EqualFunc(e.parts(nil, 0), leaves(t, about), func(p part, l leaf) bool {
		if l.Float != "" { // Go source holds the types of package minifloat as integers
			return p.typ.String() == l.Float
		}
		return p.typ == l.typ && (p.float || !l.Signed && !l.Unsigned || p.signed == l.Signed)
	})
}

// call calls f with elements, and then with its other arguments.
func (f *function) call(k builder, e *element, operands []value, rest ...ir.Value) ir.Value {
	var params []ir.Param
	for _, t := range f.typ.Params() {
		params = append(params, ir.Param{Type: t})
	}
	var args []ir.Value
	for i, x := range operands {
		args = append(args, k.compose(params[i].Type, x, new(e.parts(nil, 0))))
	}
	return k.IR().Call(k.IR().Module().Extern(f.name, f.typ.Result(), params...), append(args, rest...)...)
}

// compose makes a t from the first of the parts of x, and removes them from the list.
func (k builder) compose(t ir.Type, x value, parts *[]part) ir.Value {
	list, ok := members(t)
	if !ok {
		p := (*parts)[0]
		*parts = (*parts)[1:]
		return k.as(t, x.bytes(k, p.offset, p.size))
	}
	values := make([]ir.Value, len(list))
	for i, member := range list {
		values[i] = k.compose(member, x, parts)
	}
	return k.IR().Compose(t, values...)
}

// decompose is the opposite of compose. x starts as zeros.
func (k builder) decompose(v ir.Value, x value, parts *[]part) {
	list, ok := members(v.Type())
	if !ok {
		x.put(k, (*parts)[0].offset, (*parts)[0].size, k.bits(v))
		*parts = (*parts)[1:]
	}
	for i := range list {
		k.decompose(k.IR().Extract(v, i), x, parts)
	}
}
