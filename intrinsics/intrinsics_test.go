package intrinsics_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gonvvm/gonvvm/internal/catalog"
	"github.com/gonvvm/gonvvm/intrinsics"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

func ExampleLookup() {
	in, _ := intrinsics.Lookup("redux.sync.add")
	fmt.Println(in.Name, in.Signature(), in.MinArch, in.MinPTX)
	fmt.Println("native in:", in.Native)
	fmt.Println("compiled by:", in.Backends)
	// Output:
	// llvm.nvvm.redux.sync.add i32(i32, i32) sm_80 7.0
	// native in: llc 14/16/19/22, libNVVM from sm_100
	// compiled by: all
}

func ExampleIntrinsic_On() {
	in, _ := intrinsics.Lookup("ff.to.e4m3x2.rn")
	for _, arch := range []target.Arch{target.SM86, target.SM89, target.SM90} {
		least, ok := in.On(arch)
		fmt.Printf("%v %v %q\n", arch, ok, least)
	}
	// Output:
	// sm_86 false ""
	// sm_89 true "8.1"
	// sm_90 true "7.8"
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

func TestEveryEntryIsSurveyed(t *testing.T) {
	for in := range intrinsics.All() {
		if strings.HasPrefix(in.Name, "llvm.nvvm.") && in.Backends != 0 && !catalog.NoteOn(in.Name).Replaces() && len(catalog.Forms(in.Name)) == 0 {
			t.Errorf("%s has no form; run go generate ./intrinsics", in.Name)
		}
	}
}
