package workaround

import (
	"github.com/gonvvm/gonvvm/intrinsics"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// The back ends, in short. The bugs of ptxas were seen in CUDA 13.0, for sm_90 unless a target is named.
const (
	llc14, llc16, llc19, llc22 = intrinsics.LLC14, intrinsics.LLC16, intrinsics.LLC19, intrinsics.LLC22
	nvvm7, modern              = intrinsics.LibNVVM7, intrinsics.LibNVVMModern

	llc     = llc14 | llc16 | llc19 | llc22
	libNVVM = nvvm7 | modern
	every   = llc | libNVVM
)

// Numbers.
var (
	HalfAsI16 = define(Workaround{
		Name: "half-as-i16", Stage: IR, Affects: nvvm7 | llc14,
		Bug: "libNVVM leaves a `half` out of a call's arguments and result, and llc 14 aborts where a vector of them becomes a `float`.",
		Fix: "A `half` is carried as an `i16`, with inline PTX for its arithmetic.",
	})
	FloatToNarrow = define(Workaround{
		Name: "float-to-narrow", Stage: IR, Affects: every,
		Bug: "A float that is converted to `i1` is compared with zero instead, and ptxas can leave the rest of a 16-bit register uncleared.",
		Fix: "A float is converted to `i32`, and then truncated.",
	})
	BoolToFloat = define(Workaround{
		Name: "bool-to-float", Stage: IR, Affects: llc14 | llc16 | llc19, Everywhere: true,
		Bug: "A signed true can become 1 in place of -1.",
		Fix: "A `select` picks the float.",
	})
	VectorFPExt = define(Workaround{
		Name: "vector-fpext", Stage: IR, Affects: llc14, Everywhere: true,
		Bug: "A load is merged with the `fpext` of its vector, and the lanes are then not converted.",
		Fix: "Each lane is extended alone.",
	})
	FoldedNaN = define(Workaround{
		Name: "folded-nan", Stage: IR, Affects: nvvm7,
		Bug: "Two operations on constants that give NaN are left unfolded, and are then taken for equal.",
		Fix: "One operand of the comparison passes through `nvvm.move`.",
	})
	QuotientSign = define(Workaround{
		Name: "quotient-sign", Stage: IR, Affects: nvvm7 | llc14,
		Bug: "A quotient of two floats that are not below zero is taken not to be so either, though `1/sqrt(-0)` is minus infinity.",
		Fix: "It passes through `nvvm.move`, unless the divisor is a constant other than -0.",
	})
	ExtremeSign = define(Workaround{
		Name: "extreme-sign", Stage: IR, Affects: llc19 | modern,
		Bug: "A float maximum or minimum is given the sign of an operand that may be NaN, so that `maxnum(fabs(NaN), -2) < 0` is false.",
		Fix: "It passes through `nvvm.move`.",
	})
	ChosenZero = define(Workaround{
		Name: "chosen-zero", Stage: IR, Affects: every,
		Bug: "A choice such as `x < 0 ? x : 0` becomes a minimum or maximum, which gives the other zero where x is -0.",
		Fix: "If the PTX has a minimum or maximum with zero, the module is compiled again. An operand of each ordering that may be with zero then passes through `nvvm.move`, except in `x > 0`.",
	})
	ShlNSW = define(Workaround{
		Name: "shl-nsw", Stage: IR, Affects: llc22, Everywhere: true,
		Bug: "The sign extension of a `shl nsw` into the top bit becomes a product with the wrong sign.",
		Fix: "Such a shift loses `nsw`.",
	})
	WideShiftCount = define(Workaround{
		Name: "wide-shift-count", Stage: IR, Affects: llc22,
		Bug: "A `select` that guards a shift is dropped, and the shift then reads only 32 bits of its count.",
		Fix: "In a module that compares 64-bit integers, a count passes through `nvvm.move` unless `is.constant` holds.",
	})
	OddBswap = define(Workaround{
		Name: "odd-bswap", Stage: IR, Affects: every,
		Bug: "A `bswap` of a width such as 80 bits is widened with undefined bits, which reach the result.",
		Fix: "Whole 64-bit words are swapped.",
	})
	FunnelShift = define(Workaround{
		Name: "funnel-shift", Stage: IR, Affects: nvvm7, Everywhere: true,
		Bug: "A funnel shift takes its count wrongly if the width is no power of two, and above 64 bits it can lose a half.",
		Fix: "It is written as plain shifts.",
	})
	BoolBitCount = define(Workaround{
		Name: "bool-bit-count", Stage: IR, Affects: nvvm7, Everywhere: true,
		Bug: "`ctpop`, `ctlz` and `cttz` of an `i1` fail.",
		Fix: "They become the bit or its opposite.",
	})
	NarrowOverflow = define(Workaround{
		Name: "narrow-overflow", Stage: IR, Affects: nvvm7, Everywhere: true,
		Bug: "Arithmetic with overflow on fewer than 8 bits fails, or misses the overflow.",
		Fix: "It is done in twice the width.",
	})
)

// Vectors.
var (
	DynamicLane = define(Workaround{
		Name: "dynamic-lane", Stage: IR, Affects: modern, Everywhere: true,
		Bug: "A lane that is chosen at run time can crash the back end.",
		Fix: "Selects choose among up to 16 lanes, or among any number of lanes that are not whole bytes.",
	})
	OddVector = define(Workaround{
		Name: "odd-vector", Stage: IR, Affects: libNVVM | llc22,
		Bug: "libNVVM gives each lane of a `<4 x i1>` or `<2 x i12>` whole bytes, or crashes, and LLVM 22 folds a `bitcast` of one wrongly.",
		Fix: "The lanes are packed and unpacked with shifts, and those that are not conditions are computed one by one.",
	})
)

// Memory.
var (
	OddAccess = define(Workaround{
		Name: "odd-access", Stage: IR, Affects: nvvm7, Everywhere: true,
		Bug: "A load of an integer such as `i48` can crash the back end, and each lane of a `<4 x i1>` gets a byte of its own.",
		Fix: "Such values are loaded and stored in pieces of 1, 2, 4 and 8 bytes, at offsets that lowering computes.",
	})
	BoolLoad = define(Workaround{
		Name: "bool-load", Stage: IR, Affects: every,
		Bug: "A load of an `i1` can move past a later store to the same byte.",
		Fix: "An `i1` is loaded and stored as an `i8`.",
	})
	WideVolatile = define(Workaround{
		Name: "wide-volatile", Stage: IR, Affects: nvvm7, Everywhere: true,
		Bug: "An access of an integer of more than 64 bits loses `volatile`.",
		Fix: "Each word is loaded or stored alone.",
	})
	UnalignedMember = define(Workaround{
		Name: "unaligned-member", Stage: IR, Affects: every,
		Bug: "When the load of a packed or unaligned aggregate is taken apart, a member can be taken to be aligned.",
		Fix: "Each member of a packed or unaligned aggregate is loaded alone.",
	})
	UnalignedStore = define(Workaround{
		Name: "unaligned-store", Stage: IR, Affects: nvvm7,
		Bug: "The load of a value that is stored across the parts of a local variable is split into odd integers, which crash the back end.",
		Fix: "The value of an unaligned store of 32 to 128 bits passes through `nvvm.move`.",
	})
	OverlappingCopy = define(Workaround{
		Name: "overlapping-copy", Stage: IR, Affects: every,
		Bug: "A load of 128 bytes or more and the store of its value become a forward loop, though the ranges may overlap.",
		Fix: "One element passes through `nvvm.move`. Above 512 bytes, a load that is stored at once becomes a move.",
	})
	MemmoveOrder = define(Workaround{
		Name: "memmove-order", Stage: IR, Affects: every,
		Bug: "`memmove` compares addresses of different spaces to choose its direction, and libNVVM copies the odd bytes last in either.",
		Fix: "It is written as loads and stores, as wide as both addresses allow.",
	})
	MemcpyAlignment = define(Workaround{
		Name: "memcpy-alignment", Stage: IR, Affects: nvvm7,
		Bug: "In a device function, the source of a `memcpy` is taken to be as aligned as its destination.",
		Fix: "Unless it is between variables, it is written as loads and stores.",
	})
	SubwordAtomic = define(Workaround{
		Name: "subword-atomic", Stage: IR, Affects: every,
		Bug: "The word that an atomic of 8 or 16 bits works on is taken not to overlap a narrower variable.",
		Fix: "Its load and its compare-and-swap are inline PTX, and the module's variables are aligned and padded to 4 bytes.",
	})
)

// Variables.
var (
	OddInitializer = define(Workaround{
		Name: "odd-initialiser", Stage: IR, Affects: every,
		Bug: "Integers such as `i24` are packed in one way in an initialiser, and in another in its accesses.",
		Fix: "The variable becomes an array of bytes.",
	})
	BoolInitializer = define(Workaround{
		Name: "bool-initialiser", Stage: IR, Affects: every,
		Bug: "An `i1` that starts as true is written as 255.",
		Fix: "It becomes an `i8`.",
	})
	InitializerPadding = define(Workaround{
		Name: "initialiser-padding", Stage: IR, Affects: every,
		Bug: "An initialiser lacks the padding after a vector of three lanes or an `i128`.",
		Fix: "They become a vector of four lanes and a `<2 x i64>`.",
	})
	InitializerOffset = define(Workaround{
		Name: "initialiser-offset", Stage: IR, Affects: every,
		Bug: "An address plus a number in an initialiser loses the number or the address, or is refused.",
		Fix: "It becomes a `getelementptr` inside an aggregate of whole 64-bit words.",
	})
	PackedAddress = define(Workaround{
		Name: "packed-address", Stage: PTX, Affects: llc14,
		Bug: "An address in a packed initialiser is lost unless it is aligned.",
		Fix: "The addresses are listed after the variable's bytes, and are put in place in the PTX.",
	})
	HalfInitializer = define(Workaround{
		Name: "half-initialiser", Stage: IR, Affects: llc16 | llc19 | llc22 | modern, Everywhere: true,
		Bug: "A variable of one `half` starts with the wrong value, or crashes libNVVM.",
		Fix: "It becomes an array of one element.",
	})
	AvailableExternally = define(Workaround{
		Name: "available-externally", Stage: IR, Affects: llc, Everywhere: true,
		Bug: "An `available_externally` definition is dropped, though there may be no other.",
		Fix: "It becomes `linkonce_odr`.",
	})
	UnpackedSum = define(Workaround{
		Name: "unpacked-sum", Stage: IR, Affects: nvvm7,
		Bug: "A sum with a lane that is unpacked from a wider integer is taken to need no sign extension.",
		Fix: "If the PTX has such a sum, the module is compiled again, with empty inline PTX after each load and each bitcast of a vector.",
	})
	SpeculatedLoad = define(Workaround{
		Name: "speculated-load", Stage: IR, Affects: nvvm7,
		Bug: "A load through a pointer that a switch chooses is moved into the cases. Two cases with one edge then make a phi that the verifier refuses.",
		Fix: "After that error the module is compiled again, with empty inline PTX on each such pointer.",
	})
	InvertedExtreme = define(Workaround{
		Name: "inverted-extreme", Stage: IR, Affects: nvvm7,
		Bug: "The optimiser never ends on a nested minimum or maximum such as `min(x+1, y+1, ^z)`.",
		Fix: "The -1 of an inversion is hidden, or for 64 bits it becomes inline PTX, unless only bitwise operations use the result.",
	})
	PropagatedAlignment = define(Workaround{
		Name: "propagated-alignment", Stage: IR, Affects: libNVVM,
		Bug: "A choice between a call's result and another pointer gets the alignment of the other, so accesses are merged into misaligned vectors. " +
			"Without the pass that does this, other accesses are misaligned.",
		Fix: "If the PTX still has a call that returns a pointer, the module is compiled again, and a zero from `nvvm.move` is added to the result.",
	})
	ReportedSplit = define(Workaround{
		Name: "reported-split", Stage: IR, Affects: modern,
		Bug: "It has the bug of `index-split`, and no option against it.",
		Fix: "If it reports a split, the module is compiled again, and the operands of integer comparisons that end no loop pass through `nvvm.move`. " +
			"If it still does, functions get `minsize` instead.",
	})
	ConstantPointer = define(Workaround{
		Name: "constant-pointer", Stage: IR, Affects: libNVVM,
		Bug: "A generic pointer that is loaded from a read-only variable is taken to point to global memory.",
		Fix: "In a module whose initialisers hold the generic address of a constant variable, loaded pointers pass through `nvvm.move`.",
	})
	RetestedWindow = define(Workaround{
		Name: "retested-window", Stage: IR, Affects: libNVVM,
		Bug: "Under a branch that `isspacep.shared` has chosen, the same test of that pointer is folded to false.",
		Fix: "Where the intrinsic says no, inline PTX asks again.",
	})
	SharedJumpTable = define(Workaround{
		Name: "shared-jump-table", Stage: IR, Affects: every,
		Bug: "A switch among shared variables becomes a table of their addresses, which no initialiser can hold.",
		Fix: "Functions get `\"no-jump-tables\"` in a module that chooses among pointers and has shared variables.",
	})
)

// Calls.
var (
	PackedArgument = define(Workaround{
		Name: "packed-argument", Stage: IR, Affects: nvvm7 | llc14 | llc16,
		Bug: "The fields of a packed struct in a parameter or result are stored misaligned.",
		Fix: "It is passed as an array of bytes.",
	})
	WideArrayArgument = define(Workaround{
		Name: "wide-array-argument", Stage: IR, Affects: llc14 | llc16 | llc19, Everywhere: true,
		Bug: "An array of `i128` as a parameter or result crashes the back end.",
		Fix: "It travels as pairs of `i64`.",
	})
	BytePairArgument = define(Workaround{
		Name: "byte-pair-argument", Stage: IR, Affects: modern, Everywhere: true,
		Bug: "Four bytes are read for a parameter of type `<2 x i8>`.",
		Fix: "It is passed as `{ i16 }`.",
	})
	HalfPairArgument = define(Workaround{
		Name: "half-pair-argument", Stage: IR, Affects: llc19 | modern,
		Bug: "Two constant `half` values side by side in an argument crash llc, and libNVVM passes other values.",
		Fix: "In an aggregate, and in a vector of an odd length, they are passed as `i16`.",
	})
	ByValPadding = define(Workaround{
		Name: "byval-padding", Stage: IR, Affects: every,
		Bug: "A `byval` struct is copied field by field, so a union loses the bytes in its gaps.",
		Fix: "Its type gets a field for each gap.",
	})
	ByValLoad = define(Workaround{
		Name: "byval-load", Stage: IR, Affects: nvvm7,
		Bug: "A load of an aggregate from a `byval` parameter gets the type of the parameter.",
		Fix: "In a module with such parameters, each member of an aggregate is loaded alone.",
	})
	ReturnedParameter = define(Workaround{
		Name: "returned-parameter", Stage: IR, Affects: nvvm7,
		Bug: "A call of a function that always returns one of its parameters can be replaced by the argument, and its effects lost.",
		Fix: "The result passes through `nvvm.move`.",
	})
	TiedAsmInput = define(Workaround{
		Name: "tied-asm-input", Stage: IR, Affects: nvvm7,
		Bug: "Pure inline PTX can be copied into two branches, and then loses an input that is tied to an output.",
		Fix: "Such inline PTX is marked `sideeffect`.",
	})
)

// Control flow.
var (
	MergedActiveMask = define(Workaround{
		Name: "merged-activemask", Stage: IR, Affects: nvvm7 | llc14 | llc16,
		Bug: "The calls on both sides of a branch are merged though they are convergent, so `activemask` has the lanes of both.",
		Fix: "In a module with `activemask`, it and each call of a function stand between comments that no other place has.",
	})
	IrreducibleLoop = define(Workaround{
		Name: "irreducible-loop", Stage: IR,
		Bug: "Lanes that part in a loop with several entries still share uniform registers.",
		Fix: "The loop gets one entry, which goes on by a number.",
	})
	IrreducibleCounter = define(Workaround{
		Name: "irreducible-counter", Stage: IR, From: target.SM70,
		Bug: "The counter of a loop that `irreducible-loop` has changed can still be kept in a uniform register.",
		Fix: "The new entry has a `nanosleep` of 0.",
	})
	MutualRecursion = define(Workaround{
		Name: "mutual-recursion", Stage: IR, Affects: nvvm7 | modern,
		Bug: "Five or more functions that call each other can be inlined into each other without end.",
		Fix: "One function of each cycle is marked `noinline`.",
	})
	PollingCallee = define(Workaround{
		Name: "polling-callee", Stage: IR, From: target.SM70,
		Bug: "A callee overwrites the uniform registers of lanes that are still in a loop which polls or retries an atomic.",
		Fix: "A kernel with such a loop has its callees inlined, even those marked `noinline`, unless they are recursive or it would exceed " +
			"200,000 instructions.",
	})
	UnevenRecursion = define(Workaround{
		Name: "uneven-recursion", Stage: IR, From: target.SM70,
		Bug: "A warp is taken to return whole from a recursion of uneven depth, so a later shuffle or barrier misses lanes.",
		Fix: "A function that is recursive or calls through a pointer starts with `bar.warp.sync` on the active lanes.",
	})
	NoReturnFallThrough = define(Workaround{
		Name: "noreturn-fall-through", Stage: IR, Before: target.SM70,
		Bug: "The block of a call that does not return is taken to run into the next, which moves the point where a warp reconverges.",
		Fix: "The call loses `noreturn`, and a trap follows it. That does not help if the callee is in the module and is not inlined, since LLVM then finds the attribute again.",
	})
)

// Flags.
var (
	GlobalsAliasing = define(Workaround{
		Name: "globals-aliasing", Stage: Flag, Affects: llc14,
		Bug: "A barrier is taken not to touch a variable whose address stays in the module, so loads of shared memory move across it.",
		Fix: "`opt` gets an `-aa-pipeline` without the analysis of variables.",
	})
	DWARFDirectory = define(Workaround{
		Name: "dwarf-directory", Stage: Flag, Affects: llc14, Everywhere: true,
		Bug: "Line info has a `.file` directive that ptxas refuses.",
		Fix: "llc gets `-dwarf-directory=0`.",
	})
	ReflectSqrt = define(Workaround{
		Name: "reflect-sqrt", Stage: Flag, Affects: llc14 | llc16 | llc19,
		Bug: "Before LLVM 21, libdevice is told that square roots may be approximate, which also changes `hypotf` and `acoshf`.",
		Fix: "`opt` gets `-nvvm-reflect-enable=false`, and a `__nvvm_reflect` of gonvvm's own is linked in.",
	})
	FoldedBoolToFloat = define(Workaround{
		Name: "folded-bool-to-float", Stage: Flag, Affects: llc14 | llc16 | llc19,
		Bug: "`opt` folds a `sext` from `i1` into a `sitofp`, and llc then makes 1 of true in place of -1.",
		Fix: "`opt` gets `-S`, and each `sitofp` of an `i1` in its text becomes a `select`.",
	})
	ScalarizedLoad = define(Workaround{
		Name: "scalarised-load", Stage: Flag, Affects: llc14 | llc16,
		Bug: "A lane of a loaded vector that is cut to fewer than 8 bits is loaded alone, from the wrong byte.",
		Fix: "`opt` gets `-disable-vector-combine`.",
	})
	BoolProduct = define(Workaround{
		Name: "bool-product", Stage: Flag, Affects: llc14 | llc16,
		Bug: "Strength reduction makes a `mul i1` of the lowest bit of a product, and there is no instruction for that.",
		Fix: "If llc fails so, it runs again with `-disable-lsr`.",
	})
	ExtendedDifference = define(Workaround{
		Name: "extended-difference", Stage: Flag, Affects: nvvm7,
		Bug: "In a loop, the difference of two sign-extended integers is computed in their narrow type, where it can overflow.",
		Fix: "libNVVM gets `-Xllc -do-sign-ext-simplify=0`.",
	})
	ExtendedCounter = define(Workaround{
		Name: "extended-counter", Stage: Flag, Affects: nvvm7,
		Bug: "Strength reduction takes a sign-extended sum with a loop's counter not to wrap round.",
		Fix: "libNVVM gets `-Xllc -lsr-sxtopt=0`.",
	})
	ExtendedOffset = define(Workaround{
		Name: "extended-offset", Stage: Flag, Affects: nvvm7,
		Bug: "In an address, the sign extension of `n+1` is taken to be that of `n`, plus one.",
		Fix: "libNVVM gets `-Xllc -ignore-signed-32-bit-overflow=0`.",
	})
	IndexSplit = define(Workaround{
		Name: "index-split", Stage: Flag, Affects: nvvm7,
		Bug: "A loop that tests its counter, as in `if i > c`, is split at the wrong round if `c` is negative or is the greatest integer.",
		Fix: "libNVVM gets `-Xopt -disable-loop-index-splitting`.",
	})
	TrackedTripCount = define(Workaround{
		Name: "tracked-trip-count", Stage: Flag, Affects: nvvm7,
		Bug: "A loop whose counter moves away from its bound, as in `for i := n; i <= n; i--`, is taken to end after one round.",
		Fix: "libNVVM gets `-track-trip-count-more=0`, with `-Xopt` and with `-Xllc`.",
	})
	StrictAliasing = define(Workaround{
		Name: "strict-aliasing", Stage: Flag, Affects: nvvm7,
		Bug: "In a variable, accesses that begin at different fields of a struct are taken not to overlap, however wide they are. " +
			"The optimiser makes such wide accesses itself.",
		Fix: "libNVVM gets `-Xopt -strict-aliasing=0`.",
	})
	ReusedLocal = define(Workaround{
		Name: "reused-local", Stage: Flag, Affects: libNVVM,
		Bug: "The pass that lets local arrays share a slot drops a store that goes either to an array which is never read, or elsewhere. " +
			"A later pass can also put yet another array into a slot that is in use.",
		Fix: "libNVVM gets `-Xopt -reuse-lmem-very-long-live-range=0`, with which the pass does nothing.",
	})
)

// Fixups of the PTX.
var (
	RotationCount = define(Workaround{
		Name: "rotation-count", Stage: PTX, Affects: nvvm7 | llc14 | llc16, Everywhere: true,
		Bug: "A 64-bit rotation gives 0 for a count of 64 or more. The optimiser drops a mask in the IR.",
		Fix: "The count is masked.",
	})
	InlinedAt = define(Workaround{
		Name: "inlined-at", Stage: PTX, Affects: llc22,
		Bug: "Line info says only in comments where code was inlined.",
		Fix: "The comments become `inlined_at` in the `.loc` directives.",
	})
	ClusterBounds = define(Workaround{
		Name: "cluster-bounds", Stage: PTX, Affects: llc16 | llc19, Everywhere: true,
		Bug: "A kernel's cluster shape is dropped, and by llc 16 also the size of its largest cluster.",
		Fix: "The directive is added.",
	})
	SignedBitField = define(Workaround{
		Name: "signed-bit-field", Stage: PTX, Affects: llc14 | llc16,
		Bug: "A mask of the result of a 64-bit `ashr` becomes a `bfe.u64` that reaches past bit 63, so the copies of the sign are lost.",
		Fix: "It becomes `shr.s64` and `and.b64`.",
	})
	WideProductSign = define(Workaround{
		Name: "wide-product-sign", Stage: PTX, Affects: llc14,
		Bug: "A sign-extended `i32` that is shifted left by 31 is multiplied by -2^31.",
		Fix: "The result of such a `mul.wide` is negated.",
	})
	DirectPrototype = define(Workaround{
		Name: "direct-prototype", Stage: PTX, Affects: nvvm7,
		Bug: "A call through a pointer keeps its prototype when the callee becomes known late, and ptxas refuses that.",
		Fix: "The prototype is dropped from the call.",
	})
	AbsOfLeast = define(Workaround{
		Name: "abs-of-least", Stage: PTX,
		Bug: "The result of `abs.s16`, `abs.s32` or `abs.s64` is taken to be positive, even that of the least integer.",
		Fix: "It becomes a negation and `max`.",
	})
	ShortNegation = define(Workaround{
		Name: "short-negation", Stage: PTX,
		Bug: "`neg.s16` makes +32768 of -32768, and so does `sub.s16` from a value that turns out to be 0.",
		Fix: "They become `mul.lo.s16` and `mad.lo.s16` by -1.",
	})
	NegatedOperand = define(Workaround{
		Name: "negated-operand", Stage: PTX,
		Bug: "The unroller drops the negation from a loop's bound, as in `i > -n`. A sum with `-x >> 31` can be wrong too.",
		Fix: "`neg.s32` and `neg.s64` become `not` and `add`.",
	})
	FalseRotation = define(Workaround{
		Name: "false-rotation", Stage: PTX,
		Bug: "The 64-bit sum `x<<k + x>>(64-k)` becomes a rotation even if the right shift is arithmetic, and so does the difference.",
		Fix: "The bits are inverted before and after such a right shift, if it is arithmetic or its result is added or subtracted.",
	})
	NegatedExtreme = define(Workaround{
		Name: "negated-extreme", Stage: PTX,
		Bug: "The negation is dropped from `max(max(a, -b), c)`.",
		Fix: "`min.s32` and `max.s32` become `setp` and `selp`, which give the same machine code where there is no negation.",
	})
	ShortExtreme = define(Workaround{
		Name: "short-extreme", Stage: PTX,
		Bug: "A `min` or `max` of 16 bits is merged wrongly with a test for equality.",
		Fix: "It is done in 32 bits.",
	})
	DoubleExtreme = define(Workaround{
		Name: "double-extreme", Stage: PTX,
		Bug: "`min.f64` and `max.f64` make the wrong comparison if only the low half of the result is used.",
		Fix: "-0 is added to a result whose bits may be taken apart.",
	})
	NaNInRange = define(Workaround{
		Name: "nan-in-range", Stage: PTX,
		Bug: "An ordered comparison is decided from the range of `abs`, `ex2`, `sin`, `cos` or `tanh`, so that `abs(NaN) >= 0` is true.",
		Fix: "In a module with one of those, it becomes the opposite comparison and `not`.",
	})
	PackedAdd = define(Workaround{
		Name: "packed-add", Stage: PTX,
		Bug: "`add.s16x2` loses a constant operand if only one half of the sum is used.",
		Fix: "It becomes two `add.s16`.",
	})
	CopysignOfSelf = define(Workaround{
		Name: "copysign-of-self", Stage: PTX,
		Bug: "`copysign` of a value with itself can lose the sign.",
		Fix: "It becomes `mov`.",
	})
	StoreOfFloatPart = define(Workaround{
		Name: "store-of-float-part", Stage: PTX,
		Bug: "A store of the low part of a float's register converts the value to an integer.",
		Fix: "A `mov` comes before the store.",
	})
	WideBitField = define(Workaround{
		Name: "wide-bit-field", Stage: PTX,
		Bug: "`bfi.b64` can put the high half of a value that is built from 16-bit loads into the register of the low half.",
		Fix: "A field within one half is inserted with `bfi.b32`.",
	})
	ParameterLanes = define(Workaround{
		Name: "parameter-lanes", Stage: PTX,
		Bug: "In a recursive function, the second 16-bit lane of an `ld.param` can come from the wrong register.",
		Fix: "Each lane is loaded alone.",
	})
	SharedAtomicLoop = define(Workaround{
		Name: "shared-atomic-loop", Stage: PTX,
		Bug: "An atomic that shared memory lacks, such as a 64-bit or `float` sum, becomes a loop. That is merged with a loop which it " +
			"starts, whose rounds are then miscounted.",
		Fix: "`pmevent.mask 0`, which does nothing, comes before it.",
	})
	ConstantWindow = define(Workaround{
		Name: "constant-window", Stage: PTX, From: target.SM70,
		Bug: "`cvta.const` on one side of a divergent branch overwrites a uniform register that the other side still needs.",
		Fix: "It adds a zero that is not known to be uniform.",
	})
	WholeAfterCall = define(Workaround{
		Name: "whole-after-call", Stage: PTX, From: target.SM70,
		Bug: "A warp that was whole before a recursive call is taken to be whole after it.",
		Fix: "In a module that `uneven-recursion` has changed, `bar.warp.sync` on the active lanes follows each call.",
	})
	DeadRecursiveCall = define(Workaround{
		Name: "dead-recursive-call", Stage: PTX, From: target.SM70,
		Bug: "It crashes if it finds the last call of a recursive function dead.",
		Fix: "The function's address is stored in a variable.",
	})
	TrapFallThrough = define(Workaround{
		Name: "trap-fall-through", Stage: PTX, Before: target.SM70,
		Bug: "The block of a `trap` is taken to run into the next, so the lanes of a warp can reach a barrier apart.",
		Fix: "`exit` follows it.",
	})
)
