package ll

import (
	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"
)

// TypeOf returns the type of v, or nil if it has none. Unlike llir's Type
// methods it never writes to v, and it is not misled by a stale cache on a
// global, function or alloca.
func TypeOf(v value.Value) types.Type {
	if slot := HeadOf(v).Typ; slot != nil && *slot != nil {
		return *slot
	}
	switch v := v.(type) {
	case nil:
		return nil
	case *llir.Param:
		return v.Typ
	case *constant.Int:
		return v.Typ
	case *constant.Float:
		return v.Typ
	case *llir.Block:
		return types.Label
	case *llir.Arg:
		return TypeOf(v.Value)
	case *constant.Index:
		return TypeOf(v.Constant)
	case *llir.Global:
		return pointerTo(v.Typ, v.ContentType, v.AddrSpace)
	case *llir.Func:
		return pointerTo(v.Typ, v.Sig, v.AddrSpace)
	case *llir.InstAlloca:
		return pointerTo(v.Typ, v.ElemType, v.AddrSpace)
	case *llir.Alias:
		return orNil(v.Typ)
	case *constant.Struct:
		return orNil(v.Typ)
	case *constant.Array:
		return orNil(v.Typ)
	case *constant.Vector:
		return orNil(v.Typ)
	case *llir.InstInsertElement:
		return cachedOr(v.Typ, v)
	case *llir.InstShuffleVector:
		return cachedOr(v.Typ, v)
	case constant.Expression:
		return Infer(AsInstruction(v))
	case llir.Instruction:
		return Infer(v)
	}
	return v.Type()
}

// ResultType is [TypeOf] for an instruction. It is nil for one that is not a value.
func ResultType(inst any) types.Type {
	switch head := HeadOf(inst); {
	case head.Ident == nil:
		return nil
	case head.Typ != nil && *head.Typ != nil:
		return *head.Typ
	}
	return TypeOf(inst.(value.Value))
}

func orNil(t types.Type) types.Type {
	if IsNil(t) {
		return nil
	}
	return t
}

func cachedOr(cached *types.VectorType, inst Node) types.Type {
	if cached != nil {
		return cached
	}
	return Infer(inst)
}

func pointerTo(cached *types.PointerType, elem types.Type, space types.AddrSpace) *types.PointerType {
	if cached != nil && cached.ElemType == elem && cached.AddrSpace == space {
		return cached
	}
	return &types.PointerType{ElemType: elem, AddrSpace: space}
}

// Retype stores the inferred type in inst, so that llir and [TypeOf] find it there.
func Retype(inst any) types.Type {
	t := Infer(inst)
	switch i := inst.(type) {
	case *llir.InstAlloca:
		i.Typ, _ = t.(*types.PointerType)
	case *llir.InstCmpXchg:
		i.Typ, _ = t.(*types.StructType)
	case *llir.InstInsertElement:
		i.Typ, _ = t.(*types.VectorType)
	case *llir.InstShuffleVector:
		i.Typ, _ = t.(*types.VectorType)
	default:
		if slot := HeadOf(inst).Typ; slot != nil {
			*slot = t
		}
	}
	return t
}

// Infer returns the type of inst's result as its operands decide it: void if it
// has none, and nil if the operands make no sense.
func Infer(inst any) types.Type {
	if b, ok := AsBinary(inst); ok {
		return TypeOf(*b.X)
	}
	if c, ok := AsCast(inst); ok {
		return *c.To
	}
	switch i := inst.(type) {
	case nil:
		return nil
	case *llir.InstLoad:
		return i.ElemType
	case *llir.InstAlloca:
		return TypeOf(i)
	case *llir.InstGetElementPtr:
		return gepType(i)
	case *llir.InstCall:
		if sig := Signature(i); sig != nil {
			return sig.RetType
		}
		return nil
	case *llir.InstPhi:
		if i.Typ == nil && len(i.Incs) > 0 {
			if _, cyclic := i.Incs[0].X.(llir.Instruction); !cyclic {
				return TypeOf(i.Incs[0].X)
			}
		}
		return i.Typ
	case *llir.InstICmp:
		return Like(TypeOf(i.X), types.I1)
	case *llir.InstFCmp:
		return Like(TypeOf(i.X), types.I1)
	case *llir.InstSelect:
		return TypeOf(i.ValueTrue)
	case *llir.InstFNeg:
		return TypeOf(i.X)
	case *llir.InstFreeze:
		return TypeOf(i.X)
	case *llir.InstAtomicRMW:
		return TypeOf(i.X)
	case *llir.InstCmpXchg:
		return types.NewStruct(TypeOf(i.New), types.I1)
	case *llir.InstExtractValue:
		return MemberAt(TypeOf(i.X), i.Indices)
	case *llir.InstInsertValue:
		return TypeOf(i.X)
	case *llir.InstExtractElement:
		return Member(TypeOf(i.X), 0)
	case *llir.InstInsertElement:
		return TypeOf(i.X)
	case *llir.InstShuffleVector:
		return Like(TypeOf(i.Mask), Scalar(TypeOf(i.X)))
	}
	return types.Void
}

// Signature returns the type of the function that call calls, or nil.
func Signature(call *llir.InstCall) *types.FuncType {
	if f, ok := call.Callee.(*llir.Func); ok {
		return f.Sig
	}
	sig, _ := Pointee(TypeOf(call.Callee)).(*types.FuncType)
	return sig
}

// MemberAt follows the indices of an extractvalue into t. It returns nil if they
// leave the aggregate.
func MemberAt(t types.Type, indices []uint64) types.Type {
	for _, i := range indices {
		if !IsAggregate(t) || i >= uint64(Len(t)) {
			return nil
		}
		t = Member(t, int(i))
	}
	return t
}

func gepType(gep *llir.InstGetElementPtr) types.Type {
	src := TypeOf(gep.Src)
	shape, t := src, gep.ElemType
	for i, index := range gep.Indices {
		if it := TypeOf(index); Lanes(it) > 0 {
			shape = it
		}
		if i == 0 {
			continue
		}
		n, constant := IntValue(index)
		if types.IsStruct(t) && !constant {
			return nil
		}
		t = Member(t, int(n))
	}
	if t == nil || !IsPointer(src) {
		return nil
	}
	if shape == src && Pointee(src) == t {
		return src
	}
	return Like(shape, Pointer(t, Space(src)))
}
