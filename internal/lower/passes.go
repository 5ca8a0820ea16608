package lower

import (
	llir "github.com/llir/llvm/ir"

	"github.com/gonvvm/gonvvm/internal/catalog/workaround"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// passes is all of lowering, in order. Each has a test of its name in testdata, as has each rewrite below.
var passes = []pass{
	{legalize("symbols"), (*lowering).declareSymbols},
	{legalize("initialisers"), (*lowering).initializeVariables},
	{expand("checks"), (*lowering).prepareChecks},
	{expand("hoist"), (*lowering).planHoisting},
	{legalize("bodies"), (*lowering).copyBodies}, // through the rewrites below
	{avoid(workaround.WideShiftCount), (*lowering).hideShiftCounts},
	{avoid(workaround.UnpackedSum), (*lowering).hideLanes},
	{avoid(workaround.IrreducibleLoop), (*lowering).makeReducible},
	{legalize("noalias"), (*lowering).weakenNoAlias},
	{avoid(workaround.SharedJumpTable), (*lowering).forbidSharedTables},
	{avoid(workaround.ReportedSplit), (*lowering).barSplits},
	{avoid(workaround.PollingCallee), (*lowering).inlineIntoPollers},
	{avoid(workaround.MutualRecursion), (*lowering).cutCycles},
	{legalize("names"), (*lowering).nameLocals},
	{legalize("header"), (*lowering).writeHeader},
	{legalize("lines"), (*lowering).addLines},
}

// sourceRewrites are offered each instruction of the source, once. They can look at its
// neighbours and users. If none applies, a copy of it is emitted.
var sourceRewrites = []rewrite[llir.Instruction]{
	{legalize("alloca"), ops(ll.OpAlloca), (*function).alloca},
	{legalize("mixed-flush"), ops(ll.FAdd, ll.FSub, ll.FMul, ll.FDiv, ll.FRem) | ops(ll.FPExt, ll.FPTrunc) | ops(ll.OpFCmp, ll.OpCall), (*function).flushByHand},
	{legalize("disjoint-or"), ops(ll.Or), (*function).addDisjoint},
	{legalize("relaxed-atomics"), ops(ll.OpAtomicRMW, ll.OpCmpXchg), (*function).relaxAtomic},
	{expand("grid-constant"), ops(ll.OpLoad, ll.OpGEP) | ops(ll.BitCast, ll.AddrSpaceCast), (*function).readParam},
	{avoid(workaround.OverlappingCopy), accesses, (*function).keepCopyWhole},
	{legalize("debug-variables"), ops(ll.OpStore), (*function).keepInMemory},
	{avoid(workaround.ReportedSplit), ops(ll.OpICmp), (*function).hideSplitTest},
	{avoid(workaround.SpeculatedLoad), ops(ll.OpLoad), (*function).hideChosenAddress},
	{avoid(workaround.InvertedExtreme), ops(ll.Xor, ll.Sub), (*function).hideInversion},
	{avoid(workaround.MergedActiveMask), calls, (*function).pinCall},
}

// instructionRewrites are offered each instruction that is emitted, also by a rewrite. So they compose:
// frem on a vector of half becomes one for each lane, each of those one on float, and each of
// those a call of libdevice. The first that applies wins, and if none does, the instruction stays.
var instructionRewrites = []rewrite[llir.Instruction]{
	{expand("atomic-access"), accesses, (*function).atomicAccess},
	{expand("atomic-update"), ops(ll.OpAtomicRMW, ll.OpCmpXchg, ll.OpFence), (*function).atomicUpdate},
	{expand("cache-hint"), accesses, (*function).hintedAccess},
	{avoid(workaround.OddAccess), accesses | ops(ll.OpGEP), (*function).splitOdd},
	{avoid(workaround.BoolLoad), accesses, (*function).widenBools},
	{avoid(workaround.WideVolatile), accesses, (*function).splitVolatile},
	{avoid(workaround.ByValLoad), ops(ll.OpLoad), (*function).splitByValLoad},
	{avoid(workaround.UnalignedMember), ops(ll.OpLoad), (*function).splitUnaligned},
	{avoid(workaround.ConstantPointer), ops(ll.OpLoad) | ops(ll.IntToPtr), (*function).hideLoadedPointer},
	{avoid(workaround.UnalignedStore), ops(ll.OpStore), (*function).hideStoredValue},

	{avoid(workaround.ShlNSW), ops(ll.Shl), (*function).dropNSW},
	{expand("packed-arithmetic"), ops(ll.FAdd, ll.FSub, ll.FMul), (*function).packedArithmetic},
	{expand("packed-rounding"), ops(ll.FPTrunc), (*function).packedRounding},
	{legalize("cluster-pointer"), ops(ll.AddrSpaceCast), (*function).castClusterPointer},
	{avoid(workaround.FloatToNarrow), ops(ll.FPToSI, ll.FPToUI), (*function).convertThroughWord},
	{avoid(workaround.BoolToFloat), ops(ll.SIToFP, ll.UIToFP), (*function).chooseFloat},
	{avoid(workaround.OddVector), ops(ll.BitCast), (*function).repackLanes},
	{avoid(workaround.OddVector), (binaries | casts | ops(ll.OpICmp)) &^ ops(ll.BitCast), (*function).splitOddLanes},
	{avoid(workaround.VectorFPExt), ops(ll.FPExt), (*function).splitLanes},
	{avoid(workaround.DynamicLane), ops(ll.OpExtractElement, ll.OpInsertElement), (*function).selectLane},

	{legalize("carried-arithmetic"), ops(ll.FAdd, ll.FSub, ll.FMul, ll.FDiv) | ops(ll.OpFNeg, ll.OpFCmp), (*function).carriedArithmetic},
	{legalize("carried-source"), conversions, (*function).convertFromCarried},
	{expand("wide-conversion"), conversions, (*function).convertWide},
	{legalize("carried-result"), conversions, (*function).convertToCarried},
	{expand("wide-division"), divisions, (*function).wideDivision},
	{expand("frem"), ops(ll.FRem), (*function).exactRemainder},
	{legalize("llvm7"), ops(ll.OpFNeg, ll.OpFreeze), (*function).forLLVM7},
	{avoid(workaround.ChosenZero), ops(ll.OpFCmp), (*function).hideComparedZero},
	{avoid(workaround.FoldedNaN), ops(ll.OpFCmp), (*function).hideComparand},
	{avoid(workaround.QuotientSign), ops(ll.FDiv), (*function).hideFloatQuotient},
}

// intrinsicRewrites are offered each call of an entry of the catalogue, in the same way.
var intrinsicRewrites = []rewrite[operation]{
	{expand("packed-intrinsic"), calls, (*function).packedIntrinsic},
	{expand("vector-intrinsic"), calls, (*function).vectorIntrinsic},
	{expand("half-intrinsic"), calls, (*function).halfIntrinsic},
	{legalize("synonyms"), calls, (*function).preferSynonym},
	{avoid(workaround.MemmoveOrder), calls, (*function).expandMemmove},
	{avoid(workaround.MemcpyAlignment), calls, (*function).expandMemcpy},
	{avoid(workaround.OddBswap), calls, (*function).swapOddBytes},
	{avoid(workaround.BoolBitCount), calls, (*function).countOneBit},
	{avoid(workaround.NarrowOverflow), calls, (*function).narrowOverflow},
	{avoid(workaround.FunnelShift), calls, (*function).funnelShift},
	{expand("unusual-overload"), calls, (*function).unusualOverload},
	{expand("catalogue-note"), calls, (*function).followNote},
	{expand("libdevice-flush"), calls, (*function).flushLibdevice},
	{avoid(workaround.QuotientSign), calls, hideResultOf(quotientNames)},
	{avoid(workaround.ExtremeSign), calls, hideResultOf(extremeNames)},
	{avoid(workaround.RetestedWindow), calls, (*function).askWindowAgain},
	{legalize("catalogue-form"), calls, (*function).callEntry}, // it applies to all
}

var (
	accesses    = ops(ll.OpLoad, ll.OpStore)
	calls       = ops(ll.OpCall)
	divisions   = ops(ll.UDiv, ll.SDiv, ll.URem, ll.SRem)
	conversions = ops(ll.FPTrunc, ll.FPExt, ll.FPToUI, ll.FPToSI, ll.UIToFP, ll.SIToFP)
	binaries    = opsWhere(ll.Op.IsBinary)
	casts       = opsWhere(ll.Op.IsCast)
)
