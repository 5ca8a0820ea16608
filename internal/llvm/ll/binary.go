package ll

import (
	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"
)

// BinaryOp is the operation of a two-operand instruction. llir has a Go type for
// each; this view lets one piece of code handle all of them.
type BinaryOp uint8

// The binary operations. Those on floats come last.
const (
	Add BinaryOp = iota + 1
	Sub
	Mul
	Shl
	UDiv
	SDiv
	LShr
	AShr
	URem
	SRem
	And
	Or
	Xor
	FAdd
	FSub
	FMul
	FDiv
	FRem
)

var binaryNames = [...]string{
	"", "add", "sub", "mul", "shl", "udiv", "sdiv", "lshr", "ashr", "urem", "srem", "and", "or", "xor",
	"fadd", "fsub", "fmul", "fdiv", "frem",
}

// String returns LLVM's keyword.
func (op BinaryOp) String() string { return binaryNames[op] }

// OnFloats reports whether the operands are floating-point.
func (op BinaryOp) OnFloats() bool { return op >= FAdd }

// Allowed returns the flags that the operation can carry.
func (op BinaryOp) Allowed() Flags {
	switch {
	case op <= Shl:
		return NSW | NUW
	case op <= AShr:
		return Exact
	case op.OnFloats():
		return Fast
	}
	return 0
}

// Binary is a view of a two-operand instruction, whose fields it points to.
type Binary struct {
	Op    BinaryOp
	X, Y  *value.Value
	Flags Flags
}

// AsBinary returns the view of n if it is a binary instruction.
func AsBinary(n any) (Binary, bool) {
	switch i := n.(type) {
	case *llir.InstAdd:
		return Binary{Add, &i.X, &i.Y, overflowFlags(i.OverflowFlags)}, true
	case *llir.InstSub:
		return Binary{Sub, &i.X, &i.Y, overflowFlags(i.OverflowFlags)}, true
	case *llir.InstMul:
		return Binary{Mul, &i.X, &i.Y, overflowFlags(i.OverflowFlags)}, true
	case *llir.InstShl:
		return Binary{Shl, &i.X, &i.Y, overflowFlags(i.OverflowFlags)}, true
	case *llir.InstUDiv:
		return Binary{UDiv, &i.X, &i.Y, exactFlag(i.Exact)}, true
	case *llir.InstSDiv:
		return Binary{SDiv, &i.X, &i.Y, exactFlag(i.Exact)}, true
	case *llir.InstLShr:
		return Binary{LShr, &i.X, &i.Y, exactFlag(i.Exact)}, true
	case *llir.InstAShr:
		return Binary{AShr, &i.X, &i.Y, exactFlag(i.Exact)}, true
	case *llir.InstURem:
		return Binary{URem, &i.X, &i.Y, 0}, true
	case *llir.InstSRem:
		return Binary{SRem, &i.X, &i.Y, 0}, true
	case *llir.InstAnd:
		return Binary{And, &i.X, &i.Y, 0}, true
	case *llir.InstOr:
		return Binary{Or, &i.X, &i.Y, 0}, true
	case *llir.InstXor:
		return Binary{Xor, &i.X, &i.Y, 0}, true
	case *llir.InstFAdd:
		return Binary{FAdd, &i.X, &i.Y, MathFlags(i.FastMathFlags)}, true
	case *llir.InstFSub:
		return Binary{FSub, &i.X, &i.Y, MathFlags(i.FastMathFlags)}, true
	case *llir.InstFMul:
		return Binary{FMul, &i.X, &i.Y, MathFlags(i.FastMathFlags)}, true
	case *llir.InstFDiv:
		return Binary{FDiv, &i.X, &i.Y, MathFlags(i.FastMathFlags)}, true
	case *llir.InstFRem:
		return Binary{FRem, &i.X, &i.Y, MathFlags(i.FastMathFlags)}, true
	}
	return Binary{}, false
}

// NewBinary returns an instruction, with those of the flags that op allows.
func NewBinary(op BinaryOp, x, y value.Value, f Flags) llir.Instruction {
	switch op {
	case Add:
		return &llir.InstAdd{X: x, Y: y, OverflowFlags: f.overflow()}
	case Sub:
		return &llir.InstSub{X: x, Y: y, OverflowFlags: f.overflow()}
	case Mul:
		return &llir.InstMul{X: x, Y: y, OverflowFlags: f.overflow()}
	case Shl:
		return &llir.InstShl{X: x, Y: y, OverflowFlags: f.overflow()}
	case UDiv:
		return &llir.InstUDiv{X: x, Y: y, Exact: f&Exact != 0}
	case SDiv:
		return &llir.InstSDiv{X: x, Y: y, Exact: f&Exact != 0}
	case LShr:
		return &llir.InstLShr{X: x, Y: y, Exact: f&Exact != 0}
	case AShr:
		return &llir.InstAShr{X: x, Y: y, Exact: f&Exact != 0}
	case URem:
		return &llir.InstURem{X: x, Y: y}
	case SRem:
		return &llir.InstSRem{X: x, Y: y}
	case And:
		return &llir.InstAnd{X: x, Y: y}
	case Or:
		return &llir.InstOr{X: x, Y: y}
	case Xor:
		return &llir.InstXor{X: x, Y: y}
	case FAdd:
		return &llir.InstFAdd{X: x, Y: y, FastMathFlags: f.Math()}
	case FSub:
		return &llir.InstFSub{X: x, Y: y, FastMathFlags: f.Math()}
	case FMul:
		return &llir.InstFMul{X: x, Y: y, FastMathFlags: f.Math()}
	case FDiv:
		return &llir.InstFDiv{X: x, Y: y, FastMathFlags: f.Math()}
	case FRem:
		return &llir.InstFRem{X: x, Y: y, FastMathFlags: f.Math()}
	}
	return nil
}

func binaryExpr(v value.Value) (op BinaryOp, x, y constant.Constant) {
	switch e := v.(type) {
	case *constant.ExprAdd:
		return Add, e.X, e.Y
	case *constant.ExprSub:
		return Sub, e.X, e.Y
	case *constant.ExprMul:
		return Mul, e.X, e.Y
	case *constant.ExprShl:
		return Shl, e.X, e.Y
	case *constant.ExprLShr:
		return LShr, e.X, e.Y
	case *constant.ExprAShr:
		return AShr, e.X, e.Y
	case *constant.ExprAnd:
		return And, e.X, e.Y
	case *constant.ExprOr:
		return Or, e.X, e.Y
	case *constant.ExprXor:
		return Xor, e.X, e.Y
	}
	return 0, nil, nil
}

func newBinaryExpr(op BinaryOp, x, y constant.Constant, t types.Type) constant.Constant {
	switch op {
	case Add:
		return &constant.ExprAdd{X: x, Y: y, Typ: t}
	case Sub:
		return &constant.ExprSub{X: x, Y: y, Typ: t}
	case Mul:
		return &constant.ExprMul{X: x, Y: y, Typ: t}
	case Shl:
		return &constant.ExprShl{X: x, Y: y, Typ: t}
	case LShr:
		return &constant.ExprLShr{X: x, Y: y, Typ: t}
	case AShr:
		return &constant.ExprAShr{X: x, Y: y, Typ: t}
	case And:
		return &constant.ExprAnd{X: x, Y: y, Typ: t}
	case Or:
		return &constant.ExprOr{X: x, Y: y, Typ: t}
	case Xor:
		return &constant.ExprXor{X: x, Y: y, Typ: t}
	default:
		return nil
	}
}
