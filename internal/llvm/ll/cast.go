package ll

import (
	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"
)

// CastOp is the operation of a conversion instruction.
type CastOp uint8

// The conversions.
const (
	Trunc CastOp = iota + 1
	ZExt
	SExt
	FPTrunc
	FPExt
	FPToUI
	FPToSI
	UIToFP
	SIToFP
	PtrToInt
	IntToPtr
	BitCast
	AddrSpaceCast
)

var castNames = [...]string{
	"", "trunc", "zext", "sext", "fptrunc", "fpext", "fptoui", "fptosi", "uitofp", "sitofp",
	"ptrtoint", "inttoptr", "bitcast", "addrspacecast",
}

// String returns LLVM's keyword.
func (op CastOp) String() string { return castNames[op] }

// Conversion returns the operation that turns a number of type from into the
// nearest of type to, or 0 if both are integers or floats of one width.
func Conversion(from, to types.Type, signed bool) CastOp {
	pick := func(ifSigned, ifUnsigned CastOp) CastOp {
		if signed {
			return ifSigned
		}
		return ifUnsigned
	}
	grows := Bits(Scalar(to)) - Bits(Scalar(from))
	switch {
	case IsInt(from) && IsFloat(to):
		return pick(SIToFP, UIToFP)
	case IsFloat(from) && IsInt(to):
		return pick(FPToSI, FPToUI)
	case grows == 0:
		return 0
	case IsFloat(from) && grows > 0:
		return FPExt
	case IsFloat(from):
		return FPTrunc
	case grows > 0:
		return pick(SExt, ZExt)
	}
	return Trunc
}

// Cast is a view of a conversion instruction, whose fields it points to.
type Cast struct {
	Op   CastOp
	From *value.Value
	To   *types.Type
}

// AsCast returns the view of n if it is a conversion.
func AsCast(n any) (Cast, bool) {
	switch i := n.(type) {
	case *llir.InstTrunc:
		return Cast{Trunc, &i.From, &i.To}, true
	case *llir.InstZExt:
		return Cast{ZExt, &i.From, &i.To}, true
	case *llir.InstSExt:
		return Cast{SExt, &i.From, &i.To}, true
	case *llir.InstFPTrunc:
		return Cast{FPTrunc, &i.From, &i.To}, true
	case *llir.InstFPExt:
		return Cast{FPExt, &i.From, &i.To}, true
	case *llir.InstFPToUI:
		return Cast{FPToUI, &i.From, &i.To}, true
	case *llir.InstFPToSI:
		return Cast{FPToSI, &i.From, &i.To}, true
	case *llir.InstUIToFP:
		return Cast{UIToFP, &i.From, &i.To}, true
	case *llir.InstSIToFP:
		return Cast{SIToFP, &i.From, &i.To}, true
	case *llir.InstPtrToInt:
		return Cast{PtrToInt, &i.From, &i.To}, true
	case *llir.InstIntToPtr:
		return Cast{IntToPtr, &i.From, &i.To}, true
	case *llir.InstBitCast:
		return Cast{BitCast, &i.From, &i.To}, true
	case *llir.InstAddrSpaceCast:
		return Cast{AddrSpaceCast, &i.From, &i.To}, true
	}
	return Cast{}, false
}

// NewCast returns a conversion instruction.
func NewCast(op CastOp, from value.Value, to types.Type) llir.Instruction {
	switch op {
	case Trunc:
		return &llir.InstTrunc{From: from, To: to}
	case ZExt:
		return &llir.InstZExt{From: from, To: to}
	case SExt:
		return &llir.InstSExt{From: from, To: to}
	case FPTrunc:
		return &llir.InstFPTrunc{From: from, To: to}
	case FPExt:
		return &llir.InstFPExt{From: from, To: to}
	case FPToUI:
		return &llir.InstFPToUI{From: from, To: to}
	case FPToSI:
		return &llir.InstFPToSI{From: from, To: to}
	case UIToFP:
		return &llir.InstUIToFP{From: from, To: to}
	case SIToFP:
		return &llir.InstSIToFP{From: from, To: to}
	case PtrToInt:
		return &llir.InstPtrToInt{From: from, To: to}
	case IntToPtr:
		return &llir.InstIntToPtr{From: from, To: to}
	case BitCast:
		return &llir.InstBitCast{From: from, To: to}
	case AddrSpaceCast:
		return &llir.InstAddrSpaceCast{From: from, To: to}
	}
	return nil
}

func castExpr(v value.Value) (op CastOp, from constant.Constant, to types.Type) {
	switch e := v.(type) {
	case *constant.ExprTrunc:
		return Trunc, e.From, e.To
	case *constant.ExprZExt:
		return ZExt, e.From, e.To
	case *constant.ExprSExt:
		return SExt, e.From, e.To
	case *constant.ExprFPTrunc:
		return FPTrunc, e.From, e.To
	case *constant.ExprFPExt:
		return FPExt, e.From, e.To
	case *constant.ExprFPToUI:
		return FPToUI, e.From, e.To
	case *constant.ExprFPToSI:
		return FPToSI, e.From, e.To
	case *constant.ExprUIToFP:
		return UIToFP, e.From, e.To
	case *constant.ExprSIToFP:
		return SIToFP, e.From, e.To
	case *constant.ExprPtrToInt:
		return PtrToInt, e.From, e.To
	case *constant.ExprIntToPtr:
		return IntToPtr, e.From, e.To
	case *constant.ExprBitCast:
		return BitCast, e.From, e.To
	case *constant.ExprAddrSpaceCast:
		return AddrSpaceCast, e.From, e.To
	}
	return 0, nil, nil
}

func newCastExpr(op CastOp, from constant.Constant, to types.Type) constant.Constant {
	switch op {
	case Trunc:
		return &constant.ExprTrunc{From: from, To: to}
	case ZExt:
		return &constant.ExprZExt{From: from, To: to}
	case SExt:
		return &constant.ExprSExt{From: from, To: to}
	case FPTrunc:
		return &constant.ExprFPTrunc{From: from, To: to}
	case FPExt:
		return &constant.ExprFPExt{From: from, To: to}
	case FPToUI:
		return &constant.ExprFPToUI{From: from, To: to}
	case FPToSI:
		return &constant.ExprFPToSI{From: from, To: to}
	case UIToFP:
		return &constant.ExprUIToFP{From: from, To: to}
	case SIToFP:
		return &constant.ExprSIToFP{From: from, To: to}
	case PtrToInt:
		return &constant.ExprPtrToInt{From: from, To: to}
	case IntToPtr:
		return &constant.ExprIntToPtr{From: from, To: to}
	case BitCast:
		return &constant.ExprBitCast{From: from, To: to}
	case AddrSpaceCast:
		return &constant.ExprAddrSpaceCast{From: from, To: to}
	}
	return nil
}
