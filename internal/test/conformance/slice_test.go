package conformance

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/internal/testing/gputest"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/ir/parse"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// lengthsModule has a kernel that writes len(pairs), tag and len(out) to out.
func lengthsModule() *ir.Module {
	m := ir.NewModule()
	m.NewKernel("lengths",
		ir.Param{Name: "pairs", Type: ir.Pointer(ir.Array(2, ir.F32), addrspace.Global), Slice: true, NoAlias: true, ReadOnly: true},
		ir.Param{Name: "tag", Type: ir.I8},
		ir.Param{Name: "out", Type: ir.Pointer(ir.I64, addrspace.Global), Slice: true, NoAlias: true, Align: 8},
	).Define(func(b *ir.Builder) {
		for i, v := range []ir.Value{b.ParamLen(0), b.UConvert(b.Param(1), ir.I64), b.ParamLen(2)} {
			b.Store(b.GEP(b.Param(2), ir.Int(ir.I32, int64(i))), v)
		}
	})
	return m
}

func checkLengths(t *testing.T, g *gputest.GPU) {
	pairs, floats, out := gputest.Alloc[[2]float32](g, 9), gputest.Alloc[float32](g, 10), gputest.Alloc[int](g, 4)
	for want, arg := range map[int]any{9: pairs, 3: pairs.Slice(2, 5), 5: floats, 0: nil} {
		g.Launch("lengths", gputest.Shape(1, 1), arg, 7, out)
		if got := gputest.Download(g, out); !slices.Equal(got, []int{want, 7, 4, 0}) {
			t.Errorf("got %v for %d pairs", got, want)
		}
	}
	k, err := g.Module.Kernel("lengths")
	g.Must(err)
	for want, args := range map[string][]any{
		"not a whole number of elements": {floats.Slice(0, 3), 7, out},
		"wants []i64":                    {pairs, 7, floats},
		"takes 3 arguments":              {pairs, 9, 7, out, 4},
	} {
		if err := k.Launch(gputest.Shape(1, 1), args...); !errors.Is(err, device.ErrArgument) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestSliceParameters(t *testing.T) { gputest.Run(t, lengthsModule(), checkLengths) }

func TestSlicesInText(t *testing.T) {
	text, err := lengthsModule().Text(ir.Typed, target.SM90)
	if err != nil {
		t.Fatal(err)
	}
	m, err := parse.Text("lengths.ll", text)
	if err != nil {
		t.Fatal(err)
	}
	checkLengths(t, gputest.Simulate(t, m))
}
