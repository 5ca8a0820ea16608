package maths

import (
	"strings"
	"testing"

	"github.com/gonvvm/gonvvm/internal/base/floatbits"
	"github.com/gonvvm/gonvvm/internal/catalog"
	"github.com/gonvvm/gonvvm/intrinsics"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// run calls an entry, for f32 if it is overloaded.
func run(t *testing.T, name string, in ...uint64) []uint64 {
	t.Helper()
	f, ok := Lookup(name, single)
	if !ok {
		t.Fatalf("%s is missing", name)
	}
	out := make([]uint64, 2)
	f(out, in)
	return out
}

// elsewhere names the entries that LLVM calls pure, though they do more than compute.
const elsewhere = "read.ptx.sreg.* is_explicit_cluster reflect *mma.* " +
	"ptr.* move.ptr internal.addrspace.wrap isspacep.* mapa* getctarank* istypep.* texsurf.* txq.* suq.*"

func TestCoverage(t *testing.T) {
	var libdevice, others int
	for entry := range intrinsics.All() {
		name, isNVVM := strings.CutPrefix(entry.Name, "llvm.nvvm.")
		_, onHopper := entry.On(target.SM90a)
		want := entry.IsLibdevice() || isNVVM && onHopper && entry.Effects == 0 && !catalog.Match(elsewhere, name)
		_, got := Lookup(entry.Name, single)
		if got != want {
			t.Errorf("%s: covered is %v, want %v", entry.Name, got, want)
		}
		libdevice, others = libdevice+int(bit(got && !isNVVM)), others+int(bit(got && isNVVM))
	}
	t.Logf("%d of libdevice and %d intrinsics, in %d forms", libdevice, others, len(calls()))
}

func TestAbsent(t *testing.T) {
	for name, elem := range map[string]floatbits.Format{
		"": single, "__nv_": single, "__nv_sinff": single, "f2i.rm": single, "llvm.nvvm.add.rn.relu.d": double,
		"llvm.nvvm.fabs": {}, "llvm.nvvm.ex2.approx": double, "llvm.nvvm.ex2.approx.ftz": half,
	} {
		if f, ok := Lookup(name, elem); ok || f != nil {
			t.Errorf("%q has a meaning for %v", name, elem)
		}
	}
}

// TestShapes checks that each Func keeps to its signature: it fills out, with no stray bits.
func TestShapes(t *testing.T) {
	for _, c := range calls() {
		inTypes, outTypes := c.slots()
		operands, out := c.operands(128), make([]uint64, len(outTypes))
		for i := 0; i < len(operands); i += stride {
			const unset = 0xdeadbeefdeadbeef
			for j := range out {
				out[j] = unset
			}
			in := operands[i : i+len(inTypes) : i+len(inTypes)]
			c.f(out, in)
			for j, x := range out {
				if x == unset || x>>scalars[outTypes[j]].Bits() != 0 {
					t.Fatalf("%v of %#x: result %d is %#x", c, in, j, x)
				}
			}
		}
	}
}
