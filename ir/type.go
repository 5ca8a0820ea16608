package ir

import (
	"cmp"
	"slices"
	"unique"

	"github.com/llir/llvm/ir/types"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/internal/check/typecheck"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// Kind is the class of a type.
type Kind uint8

// The kinds.
const (
	InvalidKind Kind = iota // the zero Type, and the type of a failed value
	VoidKind
	IntKind
	FloatKind
	PointerKind
	VectorKind
	ArrayKind
	StructKind
	FuncKind
)

// Type is a type of the IR. Types compare with == and can be map keys. Integers
// have no sign; operations do. An impossible type, such as a vector of structs,
// is reported where it is first used.
type Type struct{ h unique.Handle[shape] }

// shape is the structure of a type. The members of a struct or a function are a
// list: elem is the first, and rest holds the others in the same way.
type shape struct {
	kind       Kind
	n          int  // bits, length, address space or number of members
	variant    bool // bfloat, packed or variadic
	elem, rest Type
	named      *types.StructType
	weight     int // parts in the whole tree
}

// maxWeight stops a tree that doubles at each level before it is ever expanded.
const maxWeight = 1 << 20

func (s shape) intern() Type {
	if s.weight = 1 + s.elem.shape().weight + s.rest.shape().weight; s.weight > maxWeight {
		return Type{}
	}
	return Type{unique.Make(s)}
}

func (t Type) shape() shape {
	if t == (Type{}) {
		return shape{}
	}
	return t.h.Value()
}

// The scalar types. I1 is the type of conditions.
var (
	Void = shape{kind: VoidKind}.intern()
	I1   = IntType(1)
	I8   = IntType(8)
	I16  = IntType(16)
	I32  = IntType(32)
	I64  = IntType(64)
	I128 = IntType(128)
	F16  = shape{kind: FloatKind, n: 16}.intern()
	BF16 = shape{kind: FloatKind, n: 16, variant: true}.intern()
	F32  = shape{kind: FloatKind, n: 32}.intern()
	F64  = shape{kind: FloatKind, n: 64}.intern()
)

// IntType returns the integer type of 1 to 1024 bits.
func IntType(bits int) Type { return shape{kind: IntKind, n: bits}.intern() }

// Pointer returns the type of a pointer to elem in the given space.
func Pointer(elem Type, space addrspace.Space) Type {
	return shape{kind: PointerKind, n: int(space), elem: elem}.intern()
}

// Vector returns the type of n lanes of an integer, float or pointer.
func Vector(n int, elem Type) Type { return shape{kind: VectorKind, n: n, elem: elem}.intern() }

// Array returns the type of n elements.
func Array(n int, elem Type) Type { return shape{kind: ArrayKind, n: n, elem: elem}.intern() }

// Struct returns the type with the given fields, laid out as in C.
func Struct(fields ...Type) Type { return list(StructKind, false, fields) }

// PackedStruct returns the type with the given fields and no padding.
func PackedStruct(fields ...Type) Type { return list(StructKind, true, fields) }

// FuncType returns the type of a function. A [Pointer] to it can be called.
func FuncType(result Type, params ...Type) Type {
	return list(FuncKind, false, append([]Type{result}, params...))
}

func list(kind Kind, variant bool, members []Type) Type {
	t := shape{kind: kind, variant: variant}.intern()
	for i, member := range slices.Backward(members) {
		if t = (shape{kind: kind, n: len(members) - i, variant: variant, elem: member, rest: t}).intern(); t == (Type{}) {
			break
		}
	}
	return t
}

// NamedStruct returns a new struct type that differs from all others. fields is
// given the type itself, so that it can hold pointers to it.
func NamedStruct(name string, fields func(self Type) []Type) Type {
	s := &types.StructType{TypeName: cmp.Or(name, "struct")}
	self := shape{kind: StructKind, named: s}.intern()
	if fields != nil {
		for _, f := range fields(self) {
			s.Fields = append(s.Fields, f.llir())
		}
	}
	typecheck.Seal(s)
	return self
}

// Kind returns the class of t.
func (t Type) Kind() Kind { return t.shape().kind }

// Bits returns the width of an integer, float, pointer or vector, and else 0.
func (t Type) Bits() int { return ll.Bits(t.llir()) }

// Len returns the number of lanes, elements or fields, and else 0.
func (t Type) Len() int {
	switch s := t.shape(); {
	case s.named != nil:
		return len(s.named.Fields)
	case s.kind == VectorKind, s.kind == ArrayKind, s.kind == StructKind:
		return s.n
	}
	return 0
}

// Elem returns the element of a pointer, vector or array, and else the zero Type.
func (t Type) Elem() Type {
	if s := t.shape(); s.kind == PointerKind || s.kind == VectorKind || s.kind == ArrayKind {
		return s.elem
	}
	return Type{}
}

// Fields returns the fields of a struct, and else nil.
func (t Type) Fields() []Type {
	s := t.shape()
	if s.named != nil {
		return typesOf(s.named.Fields)
	}
	if s.kind != StructKind {
		return nil
	}
	return s.members()
}

// Result returns the result of a function type, and else the zero Type.
func (t Type) Result() Type {
	if s := t.shape(); s.kind == FuncKind {
		return s.elem
	}
	return Type{}
}

// Params returns the parameters of a function type, and else nil.
func (t Type) Params() []Type {
	if s := t.shape(); s.kind == FuncKind {
		return s.rest.shape().members()
	}
	return nil
}

func (s shape) members() []Type {
	var members []Type
	for ; s.n > 0; s = s.rest.shape() {
		members = append(members, s.elem)
	}
	return members
}

// Space returns the address space of a pointer, and else Generic.
func (t Type) Space() addrspace.Space {
	if s := t.shape(); s.kind == PointerKind {
		return addrspace.Space(s.n)
	}
	return addrspace.Generic
}

// Size returns the bytes that t takes in an array, or 0 if it has no size.
func (t Type) Size() int { return t.layout().Size }

// Align returns the alignment of t in bytes, or 0 if it has no size.
func (t Type) Align() int { return t.layout().Align }

// Offsets returns where each field of a struct starts, in bytes.
func (t Type) Offsets() []int { return t.layout().Offsets }

func (t Type) layout() ll.Layout {
	var c typecheck.Checker
	if lt := t.llir(); c.Sized(lt) == nil {
		return c.Of(lt)
	}
	return ll.Layout{}
}

// String returns t in LLVM's syntax, with typed pointers.
func (t Type) String() string { return ll.TypeString(t.llir()) }

// llir returns the equal llir type, or nil for the zero Type.
func (t Type) llir() types.Type {
	s := t.shape()
	switch s.kind {
	case VoidKind:
		return types.Void
	case IntKind:
		return ll.Int(s.n)
	case FloatKind:
		return s.float()
	case PointerKind:
		return ll.Pointer(s.elem.llir(), addrspace.Space(s.n))
	case VectorKind:
		return types.NewVector(uint64(s.n), s.elem.llir())
	case ArrayKind:
		return types.NewArray(uint64(s.n), s.elem.llir())
	case StructKind, FuncKind:
		if s.named != nil {
			return s.named
		}
		var members []types.Type
		for _, m := range s.members() {
			members = append(members, m.llir())
		}
		if s.kind == FuncKind {
			return &types.FuncType{RetType: members[0], Params: members[1:], Variadic: s.variant}
		}
		return &types.StructType{Fields: members, Packed: s.variant}
	default:
		return nil
	}
}

func (s shape) float() types.Type {
	switch {
	case s.variant:
		return ll.BFloat
	case s.n == 16:
		return types.Half
	case s.n == 32:
		return types.Float
	}
	return types.Double
}

// typeOf is the inverse of Type.llir. Types that NVVM IR lacks give the zero Type.
func typeOf(t types.Type) Type {
	switch t {
	case types.I32:
		return I32
	case types.Float:
		return F32
	case types.I64:
		return I64
	}
	switch t := t.(type) {
	case *types.VoidType:
		return Void
	case *types.IntType:
		return IntType(ll.Bits(t))
	case *ll.BFloatType:
		return BF16
	case *types.FloatType:
		return map[int]Type{16: F16, 32: F32, 64: F64}[ll.Bits(t)]
	case *types.PointerType:
		return Pointer(typeOf(t.ElemType), ll.Space(t))
	case *types.VectorType:
		return Vector(ll.Len(t), typeOf(t.ElemType))
	case *types.ArrayType:
		return Array(ll.Len(t), typeOf(t.ElemType))
	case *types.FuncType:
		return list(FuncKind, t.Variadic, typesOf(ll.Parts(t)))
	case *types.StructType:
		if t.TypeName != "" {
			return shape{kind: StructKind, named: t}.intern()
		}
		return list(StructKind, t.Packed, typesOf(t.Fields))
	}
	return Type{}
}

func typesOf(list []types.Type) []Type {
	all := make([]Type, len(list))
	for i, t := range list {
		all[i] = typeOf(t)
	}
	return all
}
