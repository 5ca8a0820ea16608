package intrinsics_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/internal/testenv"
	"github.com/gonvvm/gonvvm/intrinsics"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

func ExampleLookup() {
	in, _ := intrinsics.Lookup("redux.sync.add")
	fmt.Println(in.Name, in.Signature(), in.MinArch)
	fmt.Println(in.Readers&intrinsics.NVVM7 != 0, in.Portable.PTX)
	// Output:
	// llvm.nvvm.redux.sync.add i32(i32, i32) sm_80
	// false redux.sync.add.s32 $0, $1, $2;
}

func TestLookup(t *testing.T) {
	for name, want := range map[string]string{
		"sreg.tid.x": "llvm.nvvm.read.ptx.sreg.tid.x", "barrier0": "llvm.nvvm.barrier0", "fabs": "llvm.fabs",
		"llvm.sqrt.v4f32": "llvm.sqrt", "llvm.memcpy.p0i8.p3i8.i64": "llvm.memcpy", "llvm.nvvm.fabs.f": "llvm.nvvm.fabs.f",
		"llvm.nvvm.ldg.global.p.p0s_struct.Nodes.p1": "llvm.nvvm.ldg.global.p", "__nv_erff": "__nv_erff",
		"": "", "llvm.": "", "llvm.sqrt.fast": "", "llvm.nvvm.barrier0.i32": "", "sreg.tid": "", "zzz": "",
	} {
		if in, ok := intrinsics.Lookup(name); ok != (want != "") || ok && in.Name != want {
			t.Errorf("Lookup(%q) = %v, want %q", name, in, want)
		}
	}
	for in := range intrinsics.All() {
		if found, ok := intrinsics.Lookup(in.Name); !ok || found.Signature() != in.Signature() {
			t.Errorf("%s is listed but not found", in.Name)
		}
	}
}

// operand returns a value that suits op, or the zero Value if only the
// conformance tests can choose one.
func operand(b *ir.Builder, op intrinsics.Operand, in *intrinsics.Intrinsic) ir.Value {
	types := map[string]ir.Type{"i1": ir.I1, "i16": ir.I16, "i32": ir.I32, "i64": ir.I64, "f32": ir.F32, "f64": ir.F64, "$0": ir.F32}
	t := types[op.Type]
	switch pointee, isPointer := strings.CutPrefix(op.Type, "p0"); {
	case isPointer && pointee != "":
		return b.Bitcast(b.SpaceCast(b.Param(0), addrspace.Generic), ir.Pointer(map[bool]ir.Type{true: ir.I8, false: types[pointee]}[pointee == "i8"], 0))
	case isPointer:
		return b.Load(b.Bitcast(b.Param(0), ir.Pointer(ir.Pointer(ir.I8, 0), addrspace.Global)))
	case op.Type == "anyptr" && strings.Contains(in.Name, ".ldg.global.p"):
		return b.Bitcast(b.Param(0), ir.Pointer(b.Param(0).Type(), addrspace.Global))
	case op.Type == "anyptr" && strings.Contains(in.Name, ".ldg.global.f"):
		return b.Bitcast(b.Param(0), ir.Pointer(ir.F32, addrspace.Global))
	case op.Type == "anyptr":
		return b.Param(0)
	case op.Constant:
		return ir.Int(t, 1)
	}
	return b.Load(b.Bitcast(b.Param(0), ir.Pointer(t, addrspace.Global)), ir.Volatile)
}

// callAll returns a kernel that calls each entry that pick accepts.
func callAll(pick func(*intrinsics.Intrinsic) bool) (m *ir.Module, count int) {
	m = ir.NewModule()
	for in := range intrinsics.All() {
		if !pick(in) {
			continue
		}
		count++
		m.SetPos(ir.Pos{File: in.Name})
		m.NewKernel(in.Name, ir.Param{Type: ir.Pointer(ir.I32, addrspace.Global)}).Define(func(b *ir.Builder) {
			var args []ir.Value
			for _, op := range in.Params {
				args = append(args, operand(b, op, in))
			}
			if result := b.Intrinsic(in.Name, args...); len(in.Results) > 0 {
				b.Store(b.Bitcast(b.Param(0), ir.Pointer(result.Type(), addrspace.Global)), result)
			}
		})
	}
	return m, count
}

func compileAndAssemble(t *testing.T, m *ir.Module, options nvptx.Options, arch target.Arch) {
	t.Helper()
	options.Arch = arch
	p, err := nvptx.Compile(t.Context(), m, options)
	if err != nil {
		t.Fatal(err)
	}
	testenv.Assemble(t, p)
}

// What the catalogue calls established works on every back end, from the target
// and the PTX version that it states.
func TestEstablishedEntriesAssemble(t *testing.T) {
	for _, tc := range testenv.Toolchains(t) {
		for _, arch := range []target.Arch{target.SM50, target.SM60, target.SM70, target.SM80, target.SM90, target.SM120} {
			if !tc.Serves(arch) {
				continue
			}
			t.Run(tc.Name+"_"+arch.String(), func(t *testing.T) {
				t.Parallel()
				m, count := callAll(func(in *intrinsics.Intrinsic) bool {
					// The old targets check only what starts or ends there.
					due := arch >= target.SM80 || in.MinArch == arch || arch == target.SM50
					return strings.HasPrefix(in.Name, "llvm.nvvm.") && in.Established && due &&
						arch.Has(in.MinArch) && (in.RetiredAt == 0 || !arch.Has(in.RetiredAt))
				})
				if count == 0 {
					t.Fatal("no entry is established")
				}
				compileAndAssemble(t, m, tc.Options, arch)
			})
		}
	}
}

func TestLibdeviceAssembles(t *testing.T) {
	testenv.NeedLibdevice(t)
	m, _ := callAll((*intrinsics.Intrinsic).IsLibdevice)
	for _, name := range []string{"llc-14", "llc-22", "libnvvm-12.9"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			compileAndAssemble(t, m, testenv.Named(t, name).Options, target.SM75)
		})
	}
}
