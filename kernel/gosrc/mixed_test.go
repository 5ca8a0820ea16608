package gosrc_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gonvvm/gonvvm/internal/testing/gputest"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/ir/parse"
	"github.com/gonvvm/gonvvm/kernel"
	"github.com/gonvvm/gonvvm/kernel/gosrc"
	"github.com/gonvvm/gonvvm/nvptx"
)

const mixedSource = `package mixed

type span struct{ low, high int32 }

//gonvvm:extern
func widen(s span, out *int32) span

//gonvvm:extern built_twice
func twice(x int32) int32 { panic(onlyOnTheHost) }

//gonvvm:intrinsic __nv_sad
func distance(x, y, plus int32) int32

//gonvvm:kernel
func FromSource(out []int32) {
	s := widen(span{3, twice(4)}, &out[0])
	out[1], out[2] = Clamp(100, s), distance(s.low, s.high, 0)+Total(out[:2])
}

//gonvvm:export
func Clamp(x int32, s span) int32 { return max(s.low, min(x, s.high)) }

//gonvvm:export
func Total(x []int32) (sum int32) {
	for _, v := range x {
		sum += v
	}
	return sum
}
`

type span struct {
	kernel.Struct
	Low, High kernel.I32
}

type (
	oneArg  struct{ X kernel.I32 }
	outArgs struct{ Out kernel.Global[kernel.I32] }

	widenArgs struct {
		S   span
		Out kernel.Global[kernel.I32]
	}
	clampArgs struct {
		X kernel.I32
		S span
	}
	totalArgs struct {
		X kernel.In[kernel.I32]
		N kernel.I64
	}
)

func addBuilt(m *ir.Module) {
	kernel.NewFunc[oneArg, kernel.I32](m, "built_twice").Define(func(_ *kernel.Builder, p oneArg) kernel.I32 { return p.X.Add(p.X) })
	kernel.NewFunc[widenArgs, span](m, "widen").Define(func(k *kernel.Builder, p widenArgs) span {
		p.Out.Store(k.I32(0), p.S.High.Sub(p.S.Low))
		return span{Low: p.S.Low.Sub(k.I32(1)), High: p.S.High.Add(k.I32(1))}
	})
	clamp, total := kernel.Extern[clampArgs, kernel.I32](m, "Clamp"), kernel.Extern[totalArgs, kernel.I32](m, "Total")
	kernel.Define(m, "FromBuilder", func(k *kernel.Builder, p outArgs) {
		p.Out.Store(k.I32(3), clamp.Call(k, clampArgs{k.I32(-7), span{Low: k.I32(-2), High: k.I32(5)}}))
		p.Out.Store(k.I32(4), total.Call(k, totalArgs{p.Out.ReadOnly(), k.I64(4)}))
	})
}

func TestSourceAndBuilderCallEachOther(t *testing.T) {
	for _, c := range []struct {
		name, text  string
		sourceFirst bool
	}{
		{"source first", mixedSource, true},
		{"builder first", mixedSource, false},
		{"builder first, with no exports", strings.ReplaceAll(mixedSource, "//gonvvm:export", ""), false},
	} {
		t.Run(c.name, func(t *testing.T) {
			m := ir.NewModule()
			if !c.sourceFirst {
				addBuilt(m)
			}
			if err := gosrc.Add(m, gosrc.Options{}, gosrc.Source{Name: "mixed.go", Text: c.text}); err != nil {
				t.Fatal(err)
			}
			check := func(t *testing.T, g *gputest.GPU) {
				out := gputest.Alloc[int32](g, 5)
				g.Launch("FromSource", gputest.Shape(1, 1), out)
				g.Launch("FromBuilder", gputest.Shape(1, 1), out)
				if got, want := gputest.Download(g, out), []int32{5, 9, 12, -2, 24}; !slices.Equal(got, want) {
					t.Errorf("got %v, want %v", got, want)
				}
			}
			if c.sourceFirst {
				addBuilt(m)
				gputest.Run(t, m, check)
			} else {
				check(t, gputest.Simulate(t, m))
			}
		})
	}
}

func TestSourceDefinesWhatParsedIRDeclares(t *testing.T) {
	m, err := parse.Text("k.ll", `
declare i32 @Total(ptr, i64)
define ptx_kernel void @k(ptr %x) {
  %sum = call i32 @Total(ptr %x, i64 3)
  store i32 %sum, ptr %x
  ret void
}`)
	if err == nil {
		err = gosrc.Add(m, gosrc.Options{}, gosrc.Source{Name: "k.go", Text: "package k\nfunc Total(x []int32) int32 { return x[1] + x[len(x)-1] }"})
	}
	if err != nil {
		t.Fatal(err)
	}
	g := gputest.Simulate(t, m)
	x := gputest.Upload(g, []int32{1, 20, 300})
	if g.Launch("k", gputest.Shape(1, 1), x); gputest.Download(g, x)[0] != 320 {
		t.Errorf("got %v", gputest.Download(g, x))
	}
}

func TestAWrongDeclarationIsReportedInTheSource(t *testing.T) {
	text := strings.Replace(mixedSource, "out *int32) span", "out *int32, _ ...int8) span", 1)
	for _, sourceFirst := range []bool{true, false} {
		m := ir.NewModule()
		if !sourceFirst {
			addBuilt(m)
		}
		err := gosrc.Add(m, gosrc.Options{}, gosrc.Source{Name: "mixed.go", Text: text})
		if sourceFirst && err == nil {
			addBuilt(m)
			err = m.Err()
		}
		if diags := diagnosticsOf(t, err); len(diags) != 1 || diags[0].Pos.String() != "mixed.go:6:6" || !strings.Contains(diags[0].Message, "different widen") {
			t.Errorf("got %v", diags)
		}
	}
}

func TestTheHostSeesGosNamesAndPromises(t *testing.T) {
	m, err := gosrc.Text("k.go", `package k

var (
	Gain   = float32(2)
	unset  uint8
	folded = [2]int{1, 2}
	unused int
)

//gonvvm:bounds maxblock=128 minblocks=2
//gonvvm:noalias in, out
//gonvvm:align 16 out
func scale[T uint16 | int64](count uint32, in []T, out *T) { *out = in[folded[count]] * T(Gain) * T(unset) }

//gonvvm:kernel
//gonvvm:readonly in
var Scale = scale[uint16]
`, gosrc.Options{})
	if err != nil {
		t.Fatal(err)
	}
	in := gputest.Simulate(t, m).Module.Program().Interface
	type param struct {
		Name                        string
		Unsigned, NoAlias, ReadOnly bool
		Align                       int
	}
	var got []param
	for _, p := range in.Kernels[0].Params {
		got = append(got, param{p.Name, p.Type.Unsigned || p.Type.Elem.Unsigned, p.NoAlias, p.ReadOnly, p.PointerAlign})
	}
	want := []param{{"count", true, false, false, 0}, {"in", true, true, true, 0}, {"out", true, true, false, 16}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
	if k := in.Kernels[0]; k.Name != "Scale" || k.Bounds.MaxBlock.Count() != 128 || k.Bounds.MinBlocksPerSM != 2 {
		t.Errorf("the kernel is %s, with the bounds %+v", k.Name, k.Bounds)
	}
	if !slices.EqualFunc(in.Variables, []string{"Gain", "unset"}, func(v nvptx.Variable, name string) bool { return v.Name == name }) {
		t.Errorf("the host sees %+v", in.Variables)
	}
}
