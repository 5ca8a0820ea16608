package gpu

import (
	"cmp"
	"go/ast"
	"go/doc"
	"go/parser"
	"go/token"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// gaps has, for each reason, the names that it excuses. A type's name also covers its methods.
type gaps map[string]string

// onlyInKernel is what package gpu lacks.
var onlyInKernel = gaps{
	"Go has it as a type": `Bool Int I8 I16 I32 I64 U8 U16 U32 U64 F32 F64 Index Scalar Value Floating Struct Void Vec2 Vec4
		Ptr ReadOnly Pointer Global In Local Constant Generic ClusterShared Case Var Func Variable`,
	"Go has it as an operator, a conversion or a built-in": `Add Sub Mul Div Neg And Or Xor Not Shl Shr Eq Ne Lt Le Gt Ge Min Max
		At IsNil Field Const Convert Bitcast FunnelLeft TF32.F32 Assert Trap`,
	"Go has it as a statement or a declaration": "If IfElse Switch Select While Range RangeStep Break Continue Return NewVar NewLocal NewGlobal NewFunc",
	"a directive says it":                       "Define Extern Intrinsic NewConstant Bounds Dim SetBounds Unroll",
	"it leads to or from the dynamic builder":   "Builder On IR ToIR FromIR TypeOf NonNull",
	"package math has it": `Acosh Asinh Atanh Erfinv Erfcinv Gamma Lgamma J0 J1 Y0 Y1 Remainder Frexp Ldexp Modf
		IsInf IsNaN Signbit`,
	"package math/bits has it":                                   "OnesCount LeadingZeros TrailingZeros Reverse ReverseBytes RotateLeft MulHigh",
	"Load and Store take an array":                               "Load2 Load4 Store2 Store4",
	"Shared makes any type, also an array of barriers":           "NewShared NewMBarriers MBarrier.At",
	"it carries options or operands, which gpu takes one by one": "WarpOption CopyOption CacheHint NamedBarrier Approx Approximate",
	"it is CopyAsyncPadded":                                      "ZeroFrom",
	"it is the constraint Float8, and the method Float32":        "AnyFloat8 Float8.F32",
	"each is one //gonvvm:intrinsic, such as nvvm.add.rz.f":      "Rounding Rounded WithRounding ToNearestEven ToZero ToNegativeInf ToPositiveInf",
	"a tensor map is no Go value, and only it and wgmma swizzle": "TensorMap Swizzled",
	"wgmma holds registers across calls, which no Go variable can; call the builder with //gonvvm:extern": `WGMMA Accumulator NewAccumulator
		Descriptor NewDescriptor TileLayout OperandA FenceWGMMA CommitWGMMA WaitWGMMA GrowRegisters ShrinkRegisters`,
}

// onlyInGPU is what package kernel lacks.
var onlyInGPU = gaps{
	"kernel.Lanes is an option of each call":        "AllLanes Sync ShuffleIn ShuffleUpIn ShuffleDownIn ShuffleXorIn MatchAnyIn MatchAllIn ReduxIn",
	"it is an option or an operand of another call": "AtomicLoad AtomicStore FenceBlock FenceSystem FenceAsyncShared CopyAsyncPadded",
	"it is a conversion, F16, BF16 or F32":          "ToF16 ToBF16 Float32 E4M3.Float32 E5M2.Float32",
	"kernel.Bitcast views a pointer":                "View",
	"it is in package ir or target":                 "AccessOption WarpSize",
}

// exported returns the names of the package in dir. A method is Type.Name, unless prefixes has its type.
func exported(t *testing.T, dir string, prefixes map[string]string, wanted func(typeName string) bool) map[string]bool {
	t.Helper()
	paths, _ := filepath.Glob(dir + "/*.go")
	fset, files := token.NewFileSet(), []*ast.File(nil)
	for _, path := range paths {
		file, err := parser.ParseFile(fset, path, nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, file)
	}
	pkg, err := doc.NewFromFiles(fset, files, dir)
	if err != nil || len(pkg.Types) == 0 {
		t.Fatalf("%s has no types; error %v", dir, err)
	}
	names := map[string]bool{}
	for _, typ := range append(pkg.Types, &doc.Type{Consts: pkg.Consts, Vars: pkg.Vars, Funcs: pkg.Funcs}) {
		if wanted != nil && !wanted(typ.Name) {
			continue
		}
		for _, group := range slices.Concat(typ.Consts, typ.Vars) {
			for _, name := range group.Names {
				names[name] = true
			}
		}
		if wanted != nil {
			continue
		}
		for _, f := range typ.Funcs {
			names[f.Name] = true
		}
		prefix, ok := prefixes[typ.Name]
		if !ok {
			prefix = typ.Name + "."
		}
		for _, method := range typ.Methods {
			names[prefix+method.Name] = true
		}
		names[typ.Name] = true
	}
	delete(names, "")
	return names
}

// compareNames lists what has lacks, and reports where that is not what excused says.
func compareNames(t *testing.T, side string, has, wants map[string]bool, excused gaps) {
	t.Helper()
	reasons, lacking := map[string]string{}, map[string][]string{}
	for reason, names := range excused {
		for name := range strings.FieldsSeq(names) {
			if reasons[name] = reason; has[name] || !wants[name] {
				t.Errorf("package %s does not lack %s; take it off the list", side, name)
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(wants)) {
		owner, _, _ := strings.Cut(name, ".")
		if reason := cmp.Or(reasons[name], reasons[owner]); !has[name] && reason == "" {
			t.Errorf("package %s lacks %s; add it, or list it with the reason", side, name)
		} else if !has[name] {
			lacking[reason] = append(lacking[reason], name)
		}
	}
	for _, reason := range slices.Sorted(maps.Keys(lacking)) {
		t.Logf("package %s lacks %s: %s", side, strings.Join(lacking[reason], ", "), reason)
	}
}

// TestWhatEitherSideLacks prints its list with -v. An operation is a method in package kernel where
// it is a function here, and its options are the constants of package ir.
func TestWhatEitherSideLacks(t *testing.T) {
	kernel := exported(t, "..", map[string]string{"Builder": "", "Ptr": "", "ReadOnly": "", "Int": "", "Float": "", "Approximate": "Approx"}, nil)
	maps.Copy(kernel, exported(t, "../../ir", nil, func(name string) bool {
		return slices.Contains([]string{"Ordering", "Scope", "CacheHint", "AccessFlag"}, name)
	}))
	compareNames(t, "gpu", exported(t, ".", nil, nil), kernel, onlyInKernel)
	compareNames(t, "kernel", kernel, exported(t, ".", map[string]string{"Lanes": "", "F16": "", "BF16": ""}, nil), onlyInGPU)
}
