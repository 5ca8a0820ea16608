package nvptx_test

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gonvvm/gonvvm/internal/testing/must"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/ir/parse"
	"github.com/gonvvm/gonvvm/nvptx"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// everything returns an artifact in which each field of format 1 is set, and none like another.
func everything() *nvptx.Artifact {
	word := nvptx.Type{Kind: ir.IntKind, Size: 4, Align: 4, Name: "i32", Unsigned: true}
	pair := nvptx.Type{Kind: ir.VectorKind, Size: 8, Align: 8, Name: "<2 x float>", Basic: "complex64", Len: 2, Elem: &nvptx.Type{Kind: ir.FloatKind, Size: 4, Align: 4, Name: "float"}}
	record := nvptx.Type{Kind: ir.StructKind, Size: 16, Align: 8, Name: "%r", Declared: "record", Fields: []nvptx.Field{{Name: "A", Type: word}, {Name: "B", Type: pair, Offset: 8}}}
	in := nvptx.Interface{
		Kernels: []nvptx.Kernel{{
			Name: "k", ParamBytes: 80,
			Params: []nvptx.Param{
				{Name: "p", Type: nvptx.Type{Kind: ir.PointerKind, Size: 8, Align: 8, Name: "%r*", Elem: &record}, NoAlias: true, ReadOnly: true, PointerAlign: 16, Stride: 16},
				{Name: "r", Type: record, Offset: 64, GridConstant: true, Align: 64},
			},
			Bounds: target.Bounds{
				MaxBlock: target.Dim{X: 1, Y: 2, Z: 3}, Block: target.Dim{X: 4, Y: 5, Z: 6}, Cluster: target.Dim{X: 7, Y: 8, Z: 9},
				MinBlocksPerSM: 10, MaxRegisters: 11, MaxClusterBlocks: 12,
			},
		}},
		Variables: []nvptx.Variable{{Name: "v", Type: nvptx.Type{Kind: ir.ArrayKind, Size: 12, Align: 4, Name: "[3 x i32]", Len: 3, Elem: &word}}},
	}
	objects := []nvptx.Library{{Name: "helpers.o", Data: []byte("object")}}
	return &nvptx.Artifact{Programs: []*nvptx.Program{
		{
			PTX: "ptx \xff", Cubin: []byte("cubin\x00"), LTOIR: []byte("lto\x00"), Objects: objects, Arch: target.SM90a, PTXVersion: 88, Compiler: "libNVVM 12.9",
			CUDA: 12, Interface: in, Resources: []nvptx.Resources{{Kernel: "k", Registers: 1, SpillStores: 2, SpillLoads: 3, StaticShared: 4, Local: 5}},
		},
		{PTX: "other", Objects: objects, Arch: target.SM80, PTXVersion: 70, Compiler: "llc 22.1.8", Interface: in},
	}}
}

// everythingSince adds the fields of format 2.
func everythingSince() *nvptx.Artifact {
	a := everything()
	k, element := &a.Programs[0].Kernels[0], a.Programs[0].Variables[0].Type.Elem // which both programs share
	k.UnboundedStack, k.Cooperative = true, true
	k.Params[1].TensorAxes, k.Params[1].BoxAlign = []int{2, 3}, 256
	element.Signed, element.Unsigned = true, false
	return a
}

// The stored files stand for those that users have: never write them again.
func TestStoredArtifactsOpenWhole(t *testing.T) {
	for path, want := range map[string]*nvptx.Artifact{"testdata/format1.gonvvm": everything(), "testdata/format2.gonvvm": everythingSince()} {
		if diff := cmp.Diff(want, must.Get(nvptx.ReadArtifact(path))); diff != "" {
			t.Errorf("%s: %s", path, diff)
		}
	}
}

// Readers pass over keys that they do not know, so a new key needs a new version.
func TestTheFormatChangesOnlyWithItsVersion(t *testing.T) {
	data := must.Get(everythingSince().MarshalBinary())
	path := fmt.Sprintf("testdata/format%d.gonvvm", data[len("\x89gonvvm\n")])
	if stored, err := os.ReadFile(path); err != nil || !bytes.Equal(data, stored) {
		t.Errorf("%s is not what is written (%v); raise artifactVersion, and add a sample of the new format", path, err)
	}
}

// A field that is added to Program fails this until it is stored.
func TestEveryFieldIsStored(t *testing.T) {
	path, a := filepath.Join(t.TempDir(), "a.gonvvm"), everythingSince()
	must.Succeed(t, a.Write(path))
	read := must.Get(nvptx.ReadArtifact(path))
	if diff := cmp.Diff(a, read); diff != "" || !bytes.Equal(must.Get(read.MarshalBinary()), must.Get(os.ReadFile(path))) {
		t.Errorf("the round trip changed it: %s", diff)
	}
	set := map[string]bool{"Program.Warnings": true, "Program.File": true, "Library.Module": true}
	noteFields(reflect.ValueOf(read), set)
	for name, ok := range set {
		if !ok {
			t.Errorf("%s is never set", name)
		}
	}
}

func noteFields(v reflect.Value, set map[string]bool) {
	switch v = reflect.Indirect(v); v.Kind() {
	case reflect.Slice:
		for i := range v.Len() {
			noteFields(v.Index(i), set)
		}
	case reflect.Struct:
		for f, value := range v.Fields() {
			name := v.Type().Name() + "." + f.Name
			set[name] = set[name] || !value.IsZero() || f.Name == "_"
			noteFields(value, set)
		}
	default:
	}
}

func TestDamagedArtifacts(t *testing.T) {
	good := must.Get(everything().MarshalBinary())
	for i := range good {
		flipped := slices.Clone(good)
		flipped[i] ^= 1
		for _, data := range [][]byte{good[:i], flipped} {
			if a := new(nvptx.Artifact); a.UnmarshalBinary(data) == nil || a.Programs != nil {
				t.Fatalf("damage at byte %d was not noticed", i)
			}
		}
	}
	for _, c := range []struct{ old, replacement, want string }{ // each under a right checksum
		{"gonvvm\n\x02", "gonvvm\n\x03", "format 3, and this gonvvm reads up to format 2; upgrade"},
		{`"elem":1`, `"elem":9`, "there is no type 9"},
		{`"ptx":[0,5]`, `"ptx":[99,5]`, "manifest is wrong"},
		{`"cubin":[5,6]`, `"cubin":[-5,6]`, "manifest is wrong"},
		{`"float"`, `"flout"`, "no kind of type"},
		{`sm_90a`, `sm_91a`, "sm_91a"},
	} {
		body := bytes.Replace(good[:len(good)-sha256.Size], []byte(c.old), []byte(c.replacement), 1)
		body[12] += byte(len(c.replacement) - len(c.old)) // the manifest's length
		sum := sha256.Sum256(body)
		contains(t, fmt.Sprint(new(nvptx.Artifact).UnmarshalBinary(append(body, sum[:]...))), c.want)
	}
}

func TestArtifactsThatCannotBeStored(t *testing.T) {
	cyclic := everything()
	elem := cyclic.Programs[0].Variables[0].Type.Elem
	elem.Elem = elem
	for want, a := range map[string]*nvptx.Artifact{"no program": {}, "lacks its target": {Programs: []*nvptx.Program{nil}}, "nested in itself": cyclic} {
		contains(t, fmt.Sprint(must.ErrOf(a.MarshalBinary())), want)
	}
}

func TestNestedTypesAreStoredOnce(t *testing.T) {
	src := "%s0 = type { i8, i32 }\ndefine ptx_kernel void @k(%s24* %p) { ret void }\n"
	for i := range 24 {
		src += fmt.Sprintf("%%s%d = type { %%s%d, %%s%[2]d }\n", i+1, i)
	}
	p := &nvptx.Program{PTX: "x", Arch: target.SM80, Interface: *must.Get(nvptx.Describe(must.Get(parse.Text("k.ll", src))))}
	a := nvptx.Artifact{Programs: []*nvptx.Program{p}}
	data := must.Get(a.MarshalBinary())
	if must.Succeed(t, a.UnmarshalBinary(data)); len(data) > 8<<10 || !bytes.Equal(data, must.Get(a.MarshalBinary())) {
		t.Errorf("it takes %d bytes, or changes when it is stored again", len(data))
	}
}
