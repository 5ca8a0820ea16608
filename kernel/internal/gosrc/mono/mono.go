// Package mono turns the types of go/types, with values for their type parameters, into
// plain descriptions that compare by address, and gives their form in the IR.
package mono

import (
	"cmp"
	"fmt"
	"go/types"
	"maps"
	"strings"

	"github.com/gonvvm/gonvvm/internal/llvm/ll"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel/internal/gosrc/source"
)

// Kind is the class of a type.
type Kind uint8

// The kinds.
const (
	Refused Kind = iota // the device has no such values
	Bool
	Int
	Float
	Half // a small float of package gpu, a packed pair, or a type that is declared as one
	Complex
	Pointer
	Slice
	Array
	Struct
	Func // known when compiling, so it has no form in the IR
)

// Type is a Go type without type parameters.
type Type struct {
	Kind   Kind
	Name   string
	Signed bool
	Format string // of a Half: its name in package gpu, such as "F16" or "BF16x2"
	Elem   *Type  // of a pointer, slice or array; the parts of a complex number
	Len    int64  // of an array
	Fields []Field
	// Source is where to look up methods. For an instance it is the generic type, and
	// Args has the type arguments.
	Source types.Type
	Args   []*Type

	id      int
	labels  string // of a struct: the tags of its fields, and the packages of their names
	depth   int    // of type arguments within type arguments
	refusal Problem
	form    ir.Type
	facts   *facts
	goType  *ll.GoType
	checked bool
}

// Field is a field of a struct.
type Field struct {
	Name string
	Type *Type
}

// IsAggregate reports whether t is an array or a struct.
func (t *Type) IsAggregate() bool { return t.Kind == Array || t.Kind == Struct }

// IsInterface reports whether t is an interface, of which the device has no values.
func (t *Type) IsInterface() bool { return t.refusal == noInterfaces }

func (t *Type) String() string { return t.Name }

// Env gives type parameters their values. The zero Env has none.
type Env struct {
	values map[*types.TypeParam]*Type
	// Key is equal for equal type arguments of one function.
	Key string
}

// NewEnv returns the environment of a function.
func NewEnv(params *types.TypeParamList, args []*Type) Env {
	env := Env{}.with(params, args)
	env.Key = key(args)
	return env
}

func (e Env) with(params *types.TypeParamList, args []*Type) Env {
	values := map[*types.TypeParam]*Type{}
	maps.Copy(values, e.values)
	for i := range min(params.Len(), len(args)) {
		values[params.At(i)] = args[i]
	}
	return Env{values, e.Key}
}

func key(list []*Type) string {
	var b strings.Builder
	for _, t := range list {
		fmt.Fprint(&b, t.id, ",")
	}
	return b.String()
}

// Spell returns name with type arguments, if there are any.
func Spell(name string, args []*Type) string {
	if len(args) == 0 {
		return name
	}
	names := make([]string, len(args))
	for i, t := range args {
		names[i] = t.Name
	}
	return shorten(name + "[" + strings.Join(names, ", ") + "]")
}

func shorten(name string) string {
	const most = 80
	if len(name) > most {
		return strings.ToValidUTF8(name[:most], "") + "..."
	}
	return name
}

// MaxTypes bounds the distinct types of one program.
const MaxTypes = 100_000

// Universe holds the types of one program.
type Universe struct {
	main  *source.Package
	types map[identity]*Type
	known map[use]*Type
}

// identity tells types apart. A declared one has its name and type arguments, and within
// a function that function's; any other has its text and its parts.
type identity struct {
	name                  *types.TypeName
	text, parts, function string
}

type use struct {
	t   types.Type
	env *Env
}

// NewUniverse returns a universe in which the names of main need no qualifier.
func NewUniverse(main *source.Package) *Universe {
	return &Universe{main: main, types: map[identity]*Type{}, known: map[use]*Type{}}
}

// Basic returns a predeclared type.
func (u *Universe) Basic(kind types.BasicKind) *Type { return u.Of(types.Typ[kind], nil) }

// PointerTo returns the type *elem.
func (u *Universe) PointerTo(elem *Type) *Type {
	return u.intern(Type{Kind: Pointer, Name: "*" + elem.Name, Elem: elem})
}

// SliceOf returns the type []elem.
func (u *Universe) SliceOf(elem *Type) *Type {
	return u.intern(Type{Kind: Slice, Name: "[]" + elem.Name, Elem: elem})
}

// ArrayOf returns the type [n]elem.
func (u *Universe) ArrayOf(n int64, elem *Type) *Type {
	return u.intern(Type{Kind: Array, Name: fmt.Sprintf("[%d]%s", n, elem.Name), Elem: elem, Len: n})
}

// intern returns the one type without a name that is like t.
func (u *Universe) intern(t Type) *Type {
	id := identity{text: t.Name + t.labels, parts: key(t.parts())}
	for _, part := range t.parts() {
		t.depth = max(t.depth, part.depth)
	}
	if u.types[id] == nil {
		t.id, t.Name = len(u.types), shorten(t.Name)
		u.types[id] = &t
	}
	return u.types[id]
}

// Of returns t with the type parameters of env, which may be nil, replaced.
func (u *Universe) Of(t types.Type, env *Env) *Type {
	if known := u.known[use{t, env}]; known != nil {
		return known
	}
	var made *Type
	switch t := types.Unalias(t).(type) {
	case *types.TypeParam:
		if env != nil {
			made = env.values[t]
		}
		if made == nil {
			made = u.intern(invalid)
		}
	case *types.Named:
		made = u.named(t, env)
	case *types.Pointer:
		made = u.PointerTo(u.Of(t.Elem(), env))
	case *types.Slice:
		made = u.SliceOf(u.Of(t.Elem(), env))
	case *types.Array:
		if made = u.intern(invalid); t.Len() >= 0 {
			made = u.ArrayOf(t.Len(), u.Of(t.Elem(), env))
		}
	default:
		made = u.intern(u.structure(t, env))
	}
	u.known[use{t, env}] = made
	return made
}

// All returns the types of a list of type arguments.
func (u *Universe) All(list *types.TypeList, env *Env) []*Type {
	all := make([]*Type, list.Len())
	for i := range all {
		all[i] = u.Of(list.At(i), env)
	}
	return all
}

func (u *Universe) named(t *types.Named, env *Env) *Type {
	obj, args := t.Obj(), u.All(t.TypeArgs(), env)
	id, outer := identity{name: obj, parts: key(args)}, Env{}
	if env != nil && obj.Pkg() != nil && obj.Parent() != obj.Pkg().Scope() { // it can use its function's type parameters
		id.function, outer = env.Key, *env
	}
	if known := u.types[id]; known != nil {
		return known
	}
	if len(u.types) > MaxTypes {
		return u.intern(refused("a type", source.RuleLimit, fmt.Sprintf("the program has more than %d types", MaxTypes), "instantiate generics less often"))
	}
	depth := 0
	for _, arg := range args {
		depth = max(depth, arg.depth+1)
	}
	if depth > MaxNesting {
		return u.intern(refused("a deep type", source.RuleLimit, fmt.Sprintf("type arguments are nested more than %d deep", MaxNesting),
			"do not instantiate a generic with a type that is made from its own parameter"))
	}
	name := obj.Name()
	if obj.Pkg() != nil && obj.Pkg() != u.main.Types {
		name = obj.Pkg().Name() + "." + name
	}
	made := &Type{id: len(u.types), Name: Spell(name, args), depth: depth}
	u.types[id] = made // first, since it can lead to itself
	whole := u.structure(t.Origin().Underlying(), new(outer.with(t.TypeParams(), args)))
	whole.id, whole.depth, whole.Name, whole.Source, whole.Args = made.id, depth, made.Name, t.Origin(), args
	if whole.Format = u.main.HalfOf(t); whole.Format != "" {
		if whole.Format == source.AnyPacked && len(args) == 1 {
			whole.Format = args[0].Format + "x2"
		}
		whole.Kind, whole.form = Half, cmp.Or(halves[whole.Format], whole.form)
	}
	*made = whole
	return made
}

// halves has the formats that the IR has a type for. The others are their bits.
var halves = map[string]ir.Type{"F16": ir.F16, "BF16": ir.BF16}

// invalid stands for a type whose error has been reported elsewhere.
var invalid = Type{Name: "an invalid type"}

var noInterfaces = Problem{source.RuleSubset, "there are no interface values on the device",
	"use a type parameter with the interface as its constraint; in place of an error, return a bool or a number"}

func refused(name, rule, message, hint string) Type {
	return Type{Name: name, refusal: Problem{rule, message, hint}}
}

// structure describes a type that has no name.
func (u *Universe) structure(t types.Type, env *Env) Type {
	switch t := t.(type) {
	case *types.Basic:
		return u.basic(t)
	case *types.Pointer, *types.Slice, *types.Array:
		return u.Of(t, env).bare()
	case *types.Struct:
		s := Type{Kind: Struct, Source: t}
		var names []string
		var labels []byte
		for f := range t.Fields() {
			field := Field{f.Name(), u.Of(f.Type(), env)}
			labels = fmt.Appendf(labels, " %s%q", f.Id(), t.Tag(len(s.Fields)))
			if s.Fields = append(s.Fields, field); f.Embedded() {
				names = append(names, field.Type.Name)
			} else {
				names = append(names, field.Name+" "+field.Type.Name)
			}
		}
		s.Name, s.labels = "struct{"+strings.Join(names, "; ")+"}", string(labels)
		return s
	case *types.Signature:
		return Type{Kind: Func, Name: "func", labels: fmt.Sprint(u.idsOf(t.Params(), env), t.Variadic(), u.idsOf(t.Results(), env))}
	case *types.Map:
		m := refused("map", source.RuleSubset, "there are no maps on the device", "use an array or a slice, and index or search it")
		m.labels = fmt.Sprint(u.Of(t.Key(), env).id, u.Of(t.Elem(), env).id)
		return m
	case *types.Chan:
		c := refused("chan", source.RuleSubset, "there are no channels on the device", "hand data over in gpu.Shared memory with gpu.Barrier, or with atomics")
		c.labels = fmt.Sprint(t.Dir(), u.Of(t.Elem(), env).id)
		return c
	case *types.Interface:
		i := Type{Name: "interface", refusal: noInterfaces}
		for method := range t.Methods() {
			i.labels += " " + method.Id() // its type could lead back here without end
		}
		return i
	}
	return invalid
}

func (u *Universe) idsOf(list *types.Tuple, env *Env) (ids []int) {
	for v := range list.Variables() {
		ids = append(ids, u.Of(v.Type(), env).id)
	}
	return ids
}

// bare returns the structure of t, without what has been worked out about it.
func (t *Type) bare() Type { return Type{Kind: t.Kind, Name: t.Name, Elem: t.Elem, Len: t.Len} }

var numbers = map[types.BasicKind]ir.Type{
	types.Int8: ir.I8, types.Int16: ir.I16, types.Int32: ir.I32, types.Int64: ir.I64, types.Int: ir.I64,
	types.Uint8: ir.I8, types.Uint16: ir.I16, types.Uint32: ir.I32, types.Uint64: ir.I64, types.Uint: ir.I64, types.Uintptr: ir.I64,
	types.Float32: ir.F32, types.Float64: ir.F64,
}

func (u *Universe) basic(t *types.Basic) Type {
	t = types.Typ[types.Default(t).(*types.Basic).Kind()] // not byte or rune
	switch info := t.Info(); {
	case info&types.IsBoolean != 0:
		return Type{Kind: Bool, Name: t.Name(), form: ir.I1}
	case info&types.IsInteger != 0:
		return Type{Kind: Int, Name: t.Name(), Signed: info&types.IsUnsigned == 0, form: numbers[t.Kind()]}
	case info&types.IsFloat != 0:
		return Type{Kind: Float, Name: t.Name(), Signed: true, form: numbers[t.Kind()]}
	case t.Kind() == types.Complex64:
		return Type{Kind: Complex, Name: t.Name(), Elem: u.Basic(types.Float32)}
	case t.Kind() == types.Complex128:
		return Type{Kind: Complex, Name: t.Name(), Elem: u.Basic(types.Float64)}
	case info&types.IsString != 0:
		return refused("string", source.RuleSubset, "there are no string values on the device",
			"use an array or slice of bytes; a constant string can be indexed, printed and given to panic")
	}
	return invalid
}
