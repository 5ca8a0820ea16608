package ll

import (
	"slices"

	"github.com/llir/llvm/ir/types"

	"github.com/gonvvm/gonvvm/addrspace"
)

// Pointer returns the type of a pointer to elem in space.
func Pointer(elem types.Type, space addrspace.Space) *types.PointerType {
	return &types.PointerType{ElemType: elem, AddrSpace: types.AddrSpace(space)}
}

// Int returns the integer type of the given width.
func Int(bits int) *types.IntType {
	switch bits {
	case 1:
		return types.I1
	case 8:
		return types.I8
	case 16:
		return types.I16
	case 32:
		return types.I32
	case 64:
		return types.I64
	case 128:
		return types.I128
	}
	return types.NewInt(uint64(bits))
}

// Scalar returns the element of a vector type, and any other type itself.
func Scalar(t types.Type) types.Type {
	if v, ok := t.(*types.VectorType); ok {
		return v.ElemType
	}
	return t
}

// Lanes returns the length of a vector type, or 0.
func Lanes(t types.Type) int {
	if v, ok := t.(*types.VectorType); ok {
		return int(v.Len)
	}
	return 0
}

// Like returns elem, or a vector of it if shape is a vector.
func Like(shape, elem types.Type) types.Type {
	if n := Lanes(shape); n > 0 {
		return types.NewVector(uint64(n), elem)
	}
	return elem
}

// IsInt reports whether t is an integer or a vector of them.
func IsInt(t types.Type) bool { return types.IsInt(Scalar(t)) }

// IsFloat reports whether t is a floating-point type or a vector of one.
func IsFloat(t types.Type) bool { return types.IsFloat(Scalar(t)) || IsBFloat(Scalar(t)) }

// IsPointer reports whether t is a pointer or a vector of them.
func IsPointer(t types.Type) bool { return types.IsPointer(Scalar(t)) }

// IsBool reports whether t is the scalar i1.
func IsBool(t types.Type) bool { return types.IsInt(t) && Bits(t) == 1 }

// IsAggregate reports whether t is a struct or an array.
func IsAggregate(t types.Type) bool { return types.IsStruct(t) || types.IsArray(t) }

// Space returns the address space of a pointer type or a vector of one, and
// Generic for other types.
func Space(t types.Type) addrspace.Space {
	if p, ok := Scalar(t).(*types.PointerType); ok {
		return addrspace.Space(min(p.AddrSpace, 1<<32-1))
	}
	return addrspace.Generic
}

// Pointee returns what a pointer type points to, or nil.
func Pointee(t types.Type) types.Type {
	if p, ok := t.(*types.PointerType); ok {
		return p.ElemType
	}
	return nil
}

// Bits returns the width of a scalar or vector type, or 0.
func Bits(t types.Type) int {
	switch t := t.(type) {
	case *types.IntType:
		return int(t.BitSize)
	case *types.FloatType:
		switch t.Kind {
		case types.FloatKindHalf:
			return 16
		case types.FloatKindFloat:
			return 32
		case types.FloatKindDouble:
			return 64
		default:
			return 128
		}
	case *BFloatType:
		return 16
	case *types.PointerType:
		return 64
	case *types.VectorType:
		return int(t.Len) * Bits(t.ElemType)
	}
	return 0
}

// Len returns the number of members of a struct, array or vector type, or 0.
func Len(t types.Type) int {
	switch t := t.(type) {
	case *types.StructType:
		return len(t.Fields)
	case *types.ArrayType:
		return int(t.Len)
	}
	return Lanes(t)
}

// Member returns the type of member i of a struct, array or vector type. It is
// nil for other types and past the end of a struct.
func Member(t types.Type, i int) types.Type {
	switch t := t.(type) {
	case *types.StructType:
		if i >= 0 && i < len(t.Fields) {
			return t.Fields[i]
		}
	case *types.ArrayType:
		return t.ElemType
	case *types.VectorType:
		return t.ElemType
	}
	return nil
}

// Parts returns the types that t is directly made of, pointee included. The
// caller must not change the result.
func Parts(t types.Type) []types.Type {
	switch t := t.(type) {
	case *types.StructType:
		return t.Fields
	case *types.FuncType:
		return append([]types.Type{t.RetType}, t.Params...)
	case *types.PointerType:
		return []types.Type{t.ElemType}
	case *types.ArrayType, *types.VectorType:
		return []types.Type{Member(t, 0)}
	}
	return nil
}

// Equal reports whether two types are the same. Named structs are compared by
// identity, and names on other types are ignored. Unlike llir's, it builds no strings.
func Equal(a, b types.Type) bool {
	if a == b {
		return true
	}
	switch a := a.(type) {
	case *types.IntType:
		b, ok := b.(*types.IntType)
		return ok && a != nil && b != nil && a.BitSize == b.BitSize
	case *types.PointerType:
		b, ok := b.(*types.PointerType)
		return ok && a.AddrSpace == b.AddrSpace && Equal(a.ElemType, b.ElemType)
	case *types.VectorType:
		b, ok := b.(*types.VectorType)
		return ok && a.Len == b.Len && Equal(a.ElemType, b.ElemType)
	case *types.ArrayType:
		b, ok := b.(*types.ArrayType)
		return ok && a.Len == b.Len && Equal(a.ElemType, b.ElemType)
	case *types.StructType:
		b, ok := b.(*types.StructType)
		return ok && a.TypeName == "" && b.TypeName == "" && a.Packed == b.Packed && slices.EqualFunc(a.Fields, b.Fields, Equal)
	case *types.FuncType:
		b, ok := b.(*types.FuncType)
		return ok && a.Variadic == b.Variadic && Equal(a.RetType, b.RetType) && slices.EqualFunc(a.Params, b.Params, Equal)
	}
	return !IsNil(a) && !IsNil(b) && a.Equal(b)
}

// Registers returns the parts in which a value of type t passes through a form of the catalogue: the
// lanes of a vector that is wider than a word, the halves of an i128, or else the
// value itself. An address in tensor memory has 32 bits.
func Registers(t types.Type) []types.Type {
	switch bits := Bits(t); {
	case types.IsPointer(t) && Space(t) == addrspace.Tensor:
		return []types.Type{types.I32}
	case types.IsVector(t) && bits > 32:
		return slices.Repeat([]types.Type{Scalar(t)}, Lanes(t))
	case bits == 128:
		return []types.Type{types.I64, types.I64}
	}
	return []types.Type{t}
}
