package ll

import (
	"strings"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"
)

// Functions that are called for every instruction take "any" and switch on concrete types
// alone. A conversion or a case that names an interface searches a table at run time.

// Op is the operation of an instruction or terminator that NVVM IR has, or 0.
type Op uint8

// The operations. Those of [BinaryOp] and [CastOp] come first, in their order.
const (
	casts = Op(FRem)

	OpLoad = casts + Op(AddrSpaceCast) + iota
	OpStore
	OpGEP
	OpCall
	OpICmp
	OpFCmp
	OpPhi
	OpSelect
	OpAlloca
	OpFNeg
	OpFreeze
	OpFence
	OpCmpXchg
	OpAtomicRMW
	OpExtractValue
	OpInsertValue
	OpExtractElement
	OpInsertElement
	OpShuffleVector
	OpRet
	OpBr
	OpSwitch
	OpUnreachable
	NumOps
)

var opNames = [NumOps]string{
	OpLoad: "load", "store", "getelementptr", "call", "icmp", "fcmp", "phi", "select", "alloca", "fneg", "freeze", "fence",
	"cmpxchg", "atomicrmw", "extractvalue", "insertvalue", "extractelement", "insertelement", "shufflevector",
	"ret", "br", "switch", "unreachable",
}

// IsBinary reports whether [AsBinary] applies.
func (op Op) IsBinary() bool { return 0 < op && op <= casts }

// IsCast reports whether [AsCast] applies.
func (op Op) IsCast() bool { return casts < op && op < OpLoad }

// IsTerminator reports whether op ends a block.
func (op Op) IsTerminator() bool { return op >= OpRet }

// String returns LLVM's keyword, or "".
func (op Op) String() string {
	switch {
	case op.IsBinary():
		return BinaryOp(op).String()
	case op.IsCast():
		return CastOp(op - casts).String()
	}
	return opNames[op]
}

// Head is a view of what all instructions and terminators have.
type Head struct {
	Op Op
	// Ident is nil unless the instruction is a value.
	Ident *llir.LocalIdent
	// Typ is where the type of the value is recorded, if that field is a types.Type.
	Typ      *types.Type
	Metadata *llir.Metadata
}

// HeadOf returns the view of an instruction or terminator that NVVM IR has, and else zero.
func HeadOf(n any) Head {
	switch i := n.(type) {
	case *llir.InstAdd:
		return Head{Op(Add), &i.LocalIdent, &i.Typ, &i.Metadata}
	case *llir.InstSub:
		return Head{Op(Sub), &i.LocalIdent, &i.Typ, &i.Metadata}
	case *llir.InstMul:
		return Head{Op(Mul), &i.LocalIdent, &i.Typ, &i.Metadata}
	case *llir.InstShl:
		return Head{Op(Shl), &i.LocalIdent, &i.Typ, &i.Metadata}
	case *llir.InstUDiv:
		return Head{Op(UDiv), &i.LocalIdent, &i.Typ, &i.Metadata}
	case *llir.InstSDiv:
		return Head{Op(SDiv), &i.LocalIdent, &i.Typ, &i.Metadata}
	case *llir.InstLShr:
		return Head{Op(LShr), &i.LocalIdent, &i.Typ, &i.Metadata}
	case *llir.InstAShr:
		return Head{Op(AShr), &i.LocalIdent, &i.Typ, &i.Metadata}
	case *llir.InstURem:
		return Head{Op(URem), &i.LocalIdent, &i.Typ, &i.Metadata}
	case *llir.InstSRem:
		return Head{Op(SRem), &i.LocalIdent, &i.Typ, &i.Metadata}
	case *llir.InstAnd:
		return Head{Op(And), &i.LocalIdent, &i.Typ, &i.Metadata}
	case *llir.InstOr:
		return Head{Op(Or), &i.LocalIdent, &i.Typ, &i.Metadata}
	case *llir.InstXor:
		return Head{Op(Xor), &i.LocalIdent, &i.Typ, &i.Metadata}
	case *llir.InstFAdd:
		return Head{Op(FAdd), &i.LocalIdent, &i.Typ, &i.Metadata}
	case *llir.InstFSub:
		return Head{Op(FSub), &i.LocalIdent, &i.Typ, &i.Metadata}
	case *llir.InstFMul:
		return Head{Op(FMul), &i.LocalIdent, &i.Typ, &i.Metadata}
	case *llir.InstFDiv:
		return Head{Op(FDiv), &i.LocalIdent, &i.Typ, &i.Metadata}
	case *llir.InstFRem:
		return Head{Op(FRem), &i.LocalIdent, &i.Typ, &i.Metadata}
	case *llir.InstTrunc:
		return Head{casts + Op(Trunc), &i.LocalIdent, &i.To, &i.Metadata}
	case *llir.InstZExt:
		return Head{casts + Op(ZExt), &i.LocalIdent, &i.To, &i.Metadata}
	case *llir.InstSExt:
		return Head{casts + Op(SExt), &i.LocalIdent, &i.To, &i.Metadata}
	case *llir.InstFPTrunc:
		return Head{casts + Op(FPTrunc), &i.LocalIdent, &i.To, &i.Metadata}
	case *llir.InstFPExt:
		return Head{casts + Op(FPExt), &i.LocalIdent, &i.To, &i.Metadata}
	case *llir.InstFPToUI:
		return Head{casts + Op(FPToUI), &i.LocalIdent, &i.To, &i.Metadata}
	case *llir.InstFPToSI:
		return Head{casts + Op(FPToSI), &i.LocalIdent, &i.To, &i.Metadata}
	case *llir.InstUIToFP:
		return Head{casts + Op(UIToFP), &i.LocalIdent, &i.To, &i.Metadata}
	case *llir.InstSIToFP:
		return Head{casts + Op(SIToFP), &i.LocalIdent, &i.To, &i.Metadata}
	case *llir.InstPtrToInt:
		return Head{casts + Op(PtrToInt), &i.LocalIdent, &i.To, &i.Metadata}
	case *llir.InstIntToPtr:
		return Head{casts + Op(IntToPtr), &i.LocalIdent, &i.To, &i.Metadata}
	case *llir.InstBitCast:
		return Head{casts + Op(BitCast), &i.LocalIdent, &i.To, &i.Metadata}
	case *llir.InstAddrSpaceCast:
		return Head{casts + Op(AddrSpaceCast), &i.LocalIdent, &i.To, &i.Metadata}
	case *llir.InstLoad:
		return Head{OpLoad, &i.LocalIdent, &i.ElemType, &i.Metadata}
	case *llir.InstStore:
		return Head{OpStore, nil, nil, &i.Metadata}
	case *llir.InstGetElementPtr:
		return Head{OpGEP, &i.LocalIdent, &i.Typ, &i.Metadata}
	case *llir.InstCall:
		return Head{OpCall, &i.LocalIdent, &i.Typ, &i.Metadata}
	case *llir.InstICmp:
		return Head{OpICmp, &i.LocalIdent, &i.Typ, &i.Metadata}
	case *llir.InstFCmp:
		return Head{OpFCmp, &i.LocalIdent, &i.Typ, &i.Metadata}
	case *llir.InstPhi:
		return Head{OpPhi, &i.LocalIdent, &i.Typ, &i.Metadata}
	case *llir.InstSelect:
		return Head{OpSelect, &i.LocalIdent, &i.Typ, &i.Metadata}
	case *llir.InstAlloca:
		return Head{OpAlloca, &i.LocalIdent, nil, &i.Metadata}
	case *llir.InstFNeg:
		return Head{OpFNeg, &i.LocalIdent, &i.Typ, &i.Metadata}
	case *llir.InstFreeze:
		return Head{OpFreeze, &i.LocalIdent, &i.Typ, &i.Metadata}
	case *llir.InstFence:
		return Head{OpFence, nil, nil, &i.Metadata}
	case *llir.InstCmpXchg:
		return Head{OpCmpXchg, &i.LocalIdent, nil, &i.Metadata}
	case *llir.InstAtomicRMW:
		return Head{OpAtomicRMW, &i.LocalIdent, &i.Typ, &i.Metadata}
	case *llir.InstExtractValue:
		return Head{OpExtractValue, &i.LocalIdent, &i.Typ, &i.Metadata}
	case *llir.InstInsertValue:
		return Head{OpInsertValue, &i.LocalIdent, &i.Typ, &i.Metadata}
	case *llir.InstExtractElement:
		return Head{OpExtractElement, &i.LocalIdent, &i.Typ, &i.Metadata}
	case *llir.InstInsertElement:
		return Head{OpInsertElement, &i.LocalIdent, nil, &i.Metadata}
	case *llir.InstShuffleVector:
		return Head{OpShuffleVector, &i.LocalIdent, nil, &i.Metadata}
	case *llir.TermRet:
		return Head{OpRet, nil, nil, &i.Metadata}
	case *llir.TermBr:
		return Head{OpBr, nil, nil, &i.Metadata}
	case *llir.TermCondBr:
		return Head{OpBr, nil, nil, &i.Metadata}
	case *llir.TermSwitch:
		return Head{OpSwitch, nil, nil, &i.Metadata}
	case *llir.TermUnreachable:
		return Head{OpUnreachable, nil, nil, &i.Metadata}
	}
	return Head{}
}

// Opcode returns the keyword of an instruction or terminator that NVVM IR has,
// and "" for all others.
func Opcode(n any) string { return HeadOf(n).Op.String() }

// Result returns inst as a value, or nil if it is none.
func Result(inst llir.Instruction) value.Value {
	v, _ := inst.(value.Value)
	return v
}

// RawName returns the name that v was given, or "".
func RawName(v value.Value) string {
	switch v := v.(type) {
	case *llir.Param:
		return plainName(v.LocalName)
	case *llir.Block:
		return plainName(v.LocalName)
	case *llir.Func:
		return plainName(v.GlobalName)
	case *llir.Global:
		return plainName(v.GlobalName)
	case *constant.Int, *constant.Float:
		return ""
	}
	if id := HeadOf(v).Ident; id != nil {
		return plainName(id.LocalName)
	}
	if named, ok := v.(interface {
		IsUnnamed() bool
		Name() string
	}); ok && !named.IsUnnamed() {
		return plainName(named.Name())
	}
	return ""
}

// LocalName is [RawName] for the value that has id.
func LocalName(id *llir.LocalIdent) string { return plainName(id.LocalName) }

// plainName spells a name that is a number as llir does, but without its quotes.
func plainName(name string) string {
	if name == "" || name[0] > '9' {
		return name
	}
	if name = (llir.LocalIdent{LocalName: name}).Name(); len(name) > 2 && name[0] == '"' && IsDigit(name[len(name)-2]) {
		return strings.Trim(name, `"`)
	}
	return name
}

// Op returns the same operation in the wider type.
func (op CastOp) Op() Op { return casts + Op(op) }
