package algo

import (
	"crypto/sha256"
	"fmt"
	"reflect"
	"slices"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/internal/device/driver"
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
	if m.Func(name) == nil {
		return nil, driver.Errorf(device.ErrNotFound, "the module has no function %q; in Go source, mark it //gonvvm:export", name)
	}
	f := &function{m, name, m.Func(name).Type(), sha256.Sum256(fmt.Append(nil, name, "\n", text))}
	params := f.typ.Params()
	if len(params) < operands || slices.ContainsFunc(params[:operands], func(t ir.Type) bool { return !e.matches(t) }) {
		return nil, driver.Errorf(device.ErrArgument, "%s is %v, but must take %d of %v", name, f.typ, operands, e.goType)
	}
	return f, nil
}

// traced is the name of a function that is written with package kernel.
const traced = "algo_function"

// trace returns a module with that function. It is of no use unless V holds what a T does.
func trace[T any, V, R kernel.Value, P any](isNil bool, body func(*kernel.Builder, P) R) (*ir.Module, error) {
	if isNil {
		return nil, driver.Errorf(device.ErrArgument, "the function is nil")
	}
	m, e := ir.NewModule(), elementFor[T]()
	kernel.NewFunc[P, R](m, traced).Export().Define(body).IR().SetInline(true)
	if err := m.Err(); err != nil {
		return nil, err
	}
	var signs []bool
	for _, p := range e.parts(nil, 0) {
		if !p.float && p.typ != ir.I1 {
			signs = append(signs, p.signed)
		}
	}
	if v := reflect.TypeFor[V](); !e.matches(kernel.TypeOf[V]()) || !slices.Equal(signs, signsOf(v)) {
		return nil, driver.Errorf(device.ErrArgument, "the function takes %v, but the elements are %v; give both the same numbers in the same order", v, e.goType)
	}
	return m, nil
}

// signsOf tells of each integer in a value of package kernel whether it is signed.
func signsOf(t reflect.Type) (signs []bool) {
	switch reflect.Zero(t).Interface().(type) {
	case kernel.I8, kernel.I16, kernel.I32, kernel.I64:
		return []bool{true}
	case kernel.U8, kernel.U16, kernel.U32, kernel.U64:
		return []bool{false}
	}
	if t.Kind() == reflect.Array {
		return slices.Repeat(signsOf(t.Elem()), t.Len())
	}
	for f := range t.Fields() {
		if f.IsExported() {
			signs = append(signs, signsOf(f.Type)...)
		}
	}
	return signs
}

// members returns the types of those of a struct, array or vector.
func members(t ir.Type) (list []ir.Type, ok bool) {
	if t.Kind() == ir.ArrayKind || t.Kind() == ir.VectorKind {
		return slices.Repeat([]ir.Type{t.Elem()}, t.Len()), true
	}
	return t.Fields(), t.Kind() == ir.StructKind
}

func leaves(t ir.Type) (all []ir.Type) {
	list, ok := members(t)
	if !ok {
		return []ir.Type{t}
	}
	for _, member := range list {
		all = append(all, leaves(member)...)
	}
	return all
}

// matches reports whether t has the numbers of e. They need not lie at the same offsets.
func (e *element) matches(t ir.Type) bool {
	return e.size <= maxElement && t.Size() <= 2*maxElement &&
		slices.EqualFunc(e.parts(nil, 0), leaves(t), func(p part, t ir.Type) bool { return p.typ == t })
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
