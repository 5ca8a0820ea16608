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
	about  []*ll.GoType // each parameter, or nil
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
	f := &function{module: m, name: name, typ: found.Type()}
	types, code := f.typ.Params(), fmt.Append(nil, name, "\n", text)
	for i, p := range friend.Func(found).Params {
		f.about = append(f.about, ll.GoTypeIn(p.Attrs))
		code = appendGoType(code, f.about[i], map[*ll.GoType]int{})
	}
	f.digest = sha256.Sum256(code)
	for i := range operands {
		if i >= len(types) || !e.matches(types[i], f.about[i]) {
			return nil, driver.Errorf(device.ErrArgument, "the elements are %v, but parameter %d of %s is missing or has other numbers; "+
				"give both the same widths and signs, in the same order", e.goType, i+1, f)
		}
	}
	return f, nil
}

// appendGoType appends what the text of the IR leaves out. A type can contain itself, so seen numbers them.
func appendGoType(code []byte, t *ll.GoType, seen map[*ll.GoType]int) []byte {
	if t == nil || seen[t] != 0 {
		return fmt.Appendln(code, seen[t])
	}
	seen[t] = len(seen) + 1
	code = fmt.Appendln(code, t.Signed, t.Unsigned, t.Float, t.Names)
	for _, member := range t.Members {
		code = appendGoType(code, member, seen)
	}
	return code
}

// aboutResult takes an operator's result to have the Go type of its first operand, if their IR types agree.
func (f *function) aboutResult() *ll.GoType {
	if f.typ.Result() != f.typ.Params()[0] {
		return nil
	}
	return f.about[0]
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

// member is a field or an element.
type member struct {
	typ   ir.Type
	about *ll.GoType
	blank bool // it is named _
}

// members returns those of a struct, array or vector. about can be nil.
func members(t ir.Type, about *ll.GoType) (list []member, ok bool) {
	if t.Kind() == ir.ArrayKind || t.Kind() == ir.VectorKind {
		return slices.Repeat([]member{{typ: t.Elem(), about: about.Member(0)}}, t.Len()), true
	}
	for i, field := range t.Fields() {
		list = append(list, member{field, about.Member(i), about.FieldName(i) == "_"})
	}
	return list, t.Kind() == ir.StructKind
}

// leaf is a number or a bool in a function's type, with what its Go type says of it.
type leaf struct {
	typ ir.Type
	ll.GoType
}

func leaves(t ir.Type, about *ll.GoType) (all []leaf) {
	list, ok := members(t, about)
	if !ok {
		return []leaf{{t, *cmp.Or(about, new(ll.GoType))}}
	}
	for _, m := range list {
		if !m.blank {
			all = append(all, leaves(m.typ, m.about)...)
		}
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
		args = append(args, k.compose(params[i].Type, f.about[i], x, new(e.parts(nil, 0))))
	}
	return k.IR().Call(k.IR().Module().Extern(f.name, f.typ.Result(), params...), append(args, rest...)...)
}

// compose makes a t from the first of the parts of x, and removes them from the list.
func (k builder) compose(t ir.Type, about *ll.GoType, x value, parts *[]part) ir.Value {
	list, ok := members(t, about)
	if !ok {
		p := (*parts)[0]
		*parts = (*parts)[1:]
		return k.as(t, x.bytes(k, p.offset, p.size))
	}
	values := make([]ir.Value, len(list))
	for i, m := range list {
		if values[i] = ir.Zero(m.typ); !m.blank {
			values[i] = k.compose(m.typ, m.about, x, parts)
		}
	}
	return k.IR().Compose(t, values...)
}

// decompose is the opposite of compose. x starts as zeros.
func (k builder) decompose(v ir.Value, about *ll.GoType, x value, parts *[]part) {
	list, ok := members(v.Type(), about)
	if !ok {
		x.put(k, (*parts)[0].offset, (*parts)[0].size, k.bits(v))
		*parts = (*parts)[1:]
	}
	for i, m := range list {
		if !m.blank {
			k.decompose(k.IR().Extract(v, i), m.about, x, parts)
		}
	}
}
