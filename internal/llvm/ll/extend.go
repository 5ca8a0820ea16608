package ll

import (
	"fmt"
	"strings"

	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/types"
)

// BFloatType is LLVM's bfloat, which llir lacks.
type BFloatType struct{}

// BFloat is the only value of its type.
var BFloat types.Type = &BFloatType{}

// String returns "bfloat".
func (*BFloatType) String() string { return "bfloat" }

// LLString returns "bfloat".
func (*BFloatType) LLString() string { return "bfloat" }

// Name returns "": the type cannot be named.
func (*BFloatType) Name() string { return "" }

// SetName does nothing.
func (*BFloatType) SetName(string) {}

// Equal reports whether u is bfloat.
func (*BFloatType) Equal(u types.Type) bool { return IsBFloat(u) }

// IsBFloat reports whether t is bfloat.
func IsBFloat(t types.Type) bool {
	_, ok := t.(*BFloatType)
	return ok
}

// RawFloat is a floating-point constant that llir's cannot hold: a bfloat, or a
// NaN with its payload.
type RawFloat struct {
	Typ  types.Type
	Bits uint64
}

// Type returns the constant's type.
func (c *RawFloat) Type() types.Type { return c.Typ }

// IsConstant makes c a constant to llir.
func (*RawFloat) IsConstant() {}

// String returns the type and the literal.
func (c *RawFloat) String() string { return c.Typ.String() + " " + c.Ident() }

// Ident returns the hexadecimal literal.
func (c *RawFloat) Ident() string { return HexFloat(c.Typ, c.Bits) }

// HexFloat returns LLVM's exact literal for the float of type t with these bits.
func HexFloat(t types.Type, bits uint64) string {
	switch {
	case IsBFloat(t):
		return fmt.Sprintf("0xR%04X", bits)
	case Bits(t) == 16:
		return fmt.Sprintf("0xH%04X", bits)
	}
	text := [18]byte{'0', 'x'}
	for i, x := len(text)-1, FormatOf(t).Widen(bits); i >= 2; i, x = i-1, x>>4 {
		text[i] = "0123456789ABCDEF"[x&15]
	}
	return string(text[:])
}

// Atomic operations newer than llir.
const (
	AtomicUIncWrap enum.AtomicOp = 100 + iota
	AtomicUDecWrap
	AtomicFMinimum
	AtomicFMaximum
	AtomicUSubCond
	AtomicUSubSat
)

// AtomicName returns the keyword of op.
func AtomicName(op enum.AtomicOp) string {
	if op >= AtomicUIncWrap && op <= AtomicUSubSat {
		return [...]string{"uinc_wrap", "udec_wrap", "fminimum", "fmaximum", "usub_cond", "usub_sat"}[op-AtomicUIncWrap]
	}
	return op.String()
}

// The values of an instruction's SyncScope, as LLVM's NVPTX target names them.
const (
	ScopeThread  = "singlethread"
	ScopeBlock   = "block"
	ScopeCluster = "cluster"
	ScopeDevice  = "device"
	ScopeSystem  = ""
)

// The module header that every back end accepts.
const (
	Triple     = "nvptx64-nvidia-cuda"
	DataLayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-i128:128:128-" +
		"f32:32:32-f64:64:64-v16:16:16-v32:32:32-v64:64:64-v128:128:128-n16:32:64"
)

// CheckTriple refuses the triple of another machine. An empty one is ours.
func CheckTriple(triple string) *Diagnostic {
	if triple == "" || triple == "nvptx64" || strings.HasPrefix(triple, "nvptx64-") {
		return nil
	}
	return Errorf(RuleUnsupported, "the module is for %q, not for a 64-bit NVIDIA GPU", triple).
		Fix("generate it for %s; with clang, add --cuda-device-only", Triple)
}
