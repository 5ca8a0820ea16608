package bitcode

import (
	"math/bits"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/enum"

	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// This file holds the numbers that stand for LLVM's keywords inside records.

var linkages = [...]uint64{
	enum.LinkageNone: 0, enum.LinkageExternal: 0, enum.LinkageAppending: 2, enum.LinkageInternal: 3, enum.LinkageExternWeak: 7,
	enum.LinkageCommon: 8, enum.LinkagePrivate: 9, enum.LinkageAvailableExternally: 12,
	enum.LinkageWeak: 16, enum.LinkageWeakODR: 17, enum.LinkageLinkOnce: 18, enum.LinkageLinkOnceODR: 19,
}

var unnamedAddrs = [...]uint64{enum.UnnamedAddrNone: 0, enum.UnnamedAddrUnnamedAddr: 1, enum.UnnamedAddrLocalUnnamedAddr: 2}

var binaryOps = [...]uint64{
	ll.Add: 0, ll.FAdd: 0, ll.Sub: 1, ll.FSub: 1, ll.Mul: 2, ll.FMul: 2, ll.UDiv: 3, ll.SDiv: 4, ll.FDiv: 4,
	ll.URem: 5, ll.SRem: 6, ll.FRem: 6, ll.Shl: 7, ll.LShr: 8, ll.AShr: 9, ll.And: 10, ll.Or: 11, ll.Xor: 12,
}

var castOps = [...]uint64{
	ll.Trunc: 0, ll.ZExt: 1, ll.SExt: 2, ll.FPToUI: 3, ll.FPToSI: 4, ll.UIToFP: 5, ll.SIToFP: 6, ll.FPTrunc: 7, ll.FPExt: 8,
	ll.PtrToInt: 9, ll.IntToPtr: 10, ll.BitCast: 11, ll.AddrSpaceCast: 12,
}

var floatPredicates = [...]uint64{
	enum.FPredFalse: 0, enum.FPredOEQ: 1, enum.FPredOGT: 2, enum.FPredOGE: 3, enum.FPredOLT: 4, enum.FPredOLE: 5,
	enum.FPredONE: 6, enum.FPredORD: 7, enum.FPredUNO: 8, enum.FPredUEQ: 9, enum.FPredUGT: 10, enum.FPredUGE: 11,
	enum.FPredULT: 12, enum.FPredULE: 13, enum.FPredUNE: 14, enum.FPredTrue: 15,
}

var intPredicates = [...]uint64{
	enum.IPredEQ: 32, enum.IPredNE: 33, enum.IPredUGT: 34, enum.IPredUGE: 35, enum.IPredULT: 36, enum.IPredULE: 37,
	enum.IPredSGT: 38, enum.IPredSGE: 39, enum.IPredSLT: 40, enum.IPredSLE: 41,
}

// atomicOps has those that lowering leaves. LLVM 9 added fadd.
var atomicOps = map[enum.AtomicOp]uint64{
	enum.AtomicOpXChg: 0, enum.AtomicOpAdd: 1, enum.AtomicOpAnd: 3, enum.AtomicOpOr: 5, enum.AtomicOpXor: 6,
	enum.AtomicOpMax: 7, enum.AtomicOpMin: 8, enum.AtomicOpUMax: 9, enum.AtomicOpUMin: 10, enum.AtomicOpFAdd: 11,
}

// Lowering leaves no fence, and no atomic but a relaxed one of device scope.
const (
	monotonic   = 2
	deviceScope = 2
)

// scopes starts with the two that LLVM defines itself.
var scopes = [...]string{ll.ScopeThread, ll.ScopeSystem, deviceScope: ll.ScopeDevice}

// attributeKinds has the keywords that lowering keeps. llir has a type for each place.
var attributeKinds = map[any]uint64{
	enum.FuncAttrAlwaysInline: 2, enum.FuncAttrInlineHint: 4, enum.FuncAttrNoDuplicate: 12, enum.FuncAttrNoInline: 14,
	enum.FuncAttrNoReturn: 17, enum.FuncAttrNoUnwind: 18, enum.FuncAttrReadNone: 20, enum.FuncAttrReadOnly: 21,
	enum.FuncAttrMinSize: 6, enum.FuncAttrCold: 36, enum.FuncAttrConvergent: 43,
	enum.ParamAttrNoAlias: 9, enum.ParamAttrNoCapture: 11, enum.ParamAttrReadOnly: 21, enum.ParamAttrNonNull: 39,
	enum.ParamAttrSignExt: 24, enum.ParamAttrZeroExt: 34,
	enum.ReturnAttrSignExt: 24, enum.ReturnAttrZeroExt: 34, enum.ReturnAttrNonNull: 39,
}

const (
	attributeAlign           = 1
	attributeByVal           = 3
	attributeDereferenceable = 41
)

// flagBits follows the order of [ll.Flags]. An instruction has flags of one family only.
var flagBits = [len(ll.FlagNames)]uint64{
	1 << 0, 1 << 1, // nuw, nsw
	1 << 0,                                                 // exact
	1 << 7, 1 << 1, 1 << 2, 1 << 3, 1 << 4, 1 << 5, 1 << 6, // reassoc, nnan, ninf, nsz, arcp, contract, afn
}

func flags(f ll.Flags) (encoded uint64) {
	for ; f != 0; f &= f - 1 {
		encoded |= flagBits[bits.TrailingZeros16(uint16(f))]
	}
	return encoded
}

// alignment returns the logarithm of a plus one, or zero if none is stated.
func alignment(a llir.Align) uint64 { return uint64(bits.Len64(uint64(a))) }

// signed moves the sign to the lowest bit, so that small negative numbers stay short.
func signed(x int64) uint64 {
	if x < 0 {
		return uint64(-x)<<1 | 1
	}
	return uint64(x) << 1
}

func truth(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}
