package gosrc_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/internal/testing/gputest"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/ir/parse"
	"github.com/gonvvm/gonvvm/kernel/gosrc"
	"github.com/gonvvm/gonvvm/kernel/gosrc/testdata/operations"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

type (
	sparseArg struct {
		scale   float32
		starts  *device.Buffer[int32]
		entries entriesArg
	}
	entriesArg struct {
		columns *device.Buffer[uint16]
		values  *device.Buffer[float32]
	}
	listsArg struct {
		flag bool
		of   [3]*device.Buffer[int32]
		out  *device.Buffer[int]
	}
)

var (
	sparse = operations.Sparse{Scale: 2, Starts: []int32{0, 2, 2, 5}, Entries: operations.Entries{
		Columns: []uint16{0, 3, 1, 2, 3}, Values: []float32{1, 2, 3, 4, 5},
	}}
	dense = []float32{1, 10, 100, 1000}
)

func uploadSparse(g *gputest.GPU) sparseArg {
	return sparseArg{sparse.Scale, gputest.Upload(g, sparse.Starts), entriesArg{gputest.Upload(g, sparse.Entries.Columns), gputest.Upload(g, sparse.Entries.Values)}}
}

func checkFields(t *testing.T, g *gputest.GPU) {
	want, y := make([]float32, 3), gputest.Alloc[float32](g, 3)
	operations.Multiply(sparse, dense, want)
	g.Launch("Multiply", gputest.Shape(1, 2), uploadSparse(g), gputest.Upload(g, dense), y)
	expect(t, "Multiply", gputest.Download(g, y), want)

	flat := gputest.Upload(g, []int32{1, 2, 3, 4, 5, 6, 7, 8})
	for name, host := range map[string]func(operations.Lists){"Measure": operations.Measure, "Shorten": operations.Shorten} {
		want, out := make([]int, 3), gputest.Alloc[int](g, 3)
		host(operations.Lists{Flag: true, Of: [3][][2]int32{{{3, 4}, {5, 6}}, nil, {{1, 2}, {3, 4}, {5, 6}, {7, 8}}}, Out: want})
		g.Launch(name, gputest.Shape(1, 3), listsArg{true, [3]*device.Buffer[int32]{flat.Slice(2, 6), nil, flat}, out})
		expect(t, name, gputest.Download(g, out), want)
	}
}

// checkFieldsAreTracked holds a graph to the buffers within its arguments.
func checkFieldsAreTracked(t *testing.T, g *gputest.GPU) {
	k, m, x, y := must(g.Module.Kernel("Multiply")), uploadSparse(g), gputest.Upload(g, dense), gputest.Alloc[float32](g, 3)
	graph := must(g.Device.NewGraph(func(s *device.Stream) error {
		config := gputest.Shape(1, 3)
		config.Stream = s
		return k.Launch(config, m, x, y)
	}))
	defer graph.Close()
	want := make([]float32, 3)
	operations.Multiply(sparse, dense, want)
	g.Must(graph.Launch(nil))
	expect(t, "the graph", gputest.Download(g, y), want)
	g.Must(m.entries.values.Free())
	if err := graph.Launch(nil); !errors.Is(err, device.ErrClosed) {
		t.Errorf("a graph with a freed buffer gives %v", err)
	}
}

func TestOperationsTakeSlicesInArguments(t *testing.T) {
	runOperations(t, operationsIn("fields.go", gosrc.Options{}), "llc-22", target.SM70, 77, func(t *testing.T, g *gputest.GPU) {
		checkFields(t, g)
		checkFieldsAreTracked(t, g)
	})
}

func TestSlicesInArgumentsSurvivePrinting(t *testing.T) {
	m := must(gosrc.Text("k.go", "package k\n//gonvvm:kernel\nfunc K(a struct{ x [][2]int16 }) { a.x[0][1] = int16(len(a.x)) }", gosrc.Options{}))
	g := gputest.Simulate(t, must(parse.Text("k.ll", must(m.Text(ir.Opaque, target.SM90)))))
	x := gputest.Alloc[int16](g, 6)
	g.Launch("K", gputest.Shape(1, 1), [1]*device.Buffer[int16]{x})
	expect(t, "x", gputest.Download(g, x), []int16{0, 3, 0, 0, 0, 0})
}

func TestSlicesInArgumentsAreChecked(t *testing.T) {
	g := gputest.Simulate(t, operationsIn("fields.go", gosrc.Options{}))
	m, x, y, freed := uploadSparse(g), gputest.Upload(g, dense), gputest.Alloc[float32](g, 5), gputest.Alloc[int32](g, 4)
	g.Must(freed.Free())
	with := func(change func(*sparseArg)) sparseArg {
		changed := m
		change(&changed)
		return changed
	}
	type other[T any] struct {
		Scale  float32
		Starts T
		entriesArg
	}
	for want, arg := range map[string]any{
		"at .Starts wants []i32, but got []int32: a kernel cannot reach Go memory": sparse,
		"at .Starts wants []i32 (a *device.Buffer), but got [3]uint64":             other[[3]uint64]{entriesArg: m.entries},
		"float32 is not i32":            other[*device.Buffer[float32]]{1, x, m.entries},
		"freed":                         with(func(m *sparseArg) { m.starts = freed }),
		"overlaps parameter 1 (m), but": with(func(m *sparseArg) { m.entries.values = y }),
		"index out of range [4] with length 4": with(func(m *sparseArg) {
			m.entries.values = m.entries.values.Slice(0, 4)
		}),
	} {
		err := errors.Join(must(g.Module.Kernel("Multiply")).Launch(gputest.Shape(1, 1), arg, x, y.Slice(0, 3)), g.Device.Synchronize())
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v\nwant %q", err, want)
		}
	}
	err := must(g.Module.Kernel("Measure")).Launch(gputest.Shape(1, 1), listsArg{of: [3]*device.Buffer[int32]{1: gputest.Alloc[int32](g, 3)}})
	if !errors.Is(err, device.ErrArgument) || !strings.Contains(err.Error(), "at .of[1]") {
		t.Errorf("half an element gives %v", err)
	}
}

func TestSlicesInArgumentsAreGlobal(t *testing.T) {
	m := must(gosrc.Text("k.go", "package k\n//gonvvm:kernel\nfunc K(a struct{ x, y []int32 }) { a.x[0] = a.y[0] }", gosrc.Options{}))
	for _, toolchain := range []string{"llc-22", "libnvvm-13.0"} {
		t.Run(toolchain, func(t *testing.T) {
			if ptx := gputest.Compile(t, m, toolchain, target.SM90).PTX; !strings.Contains(ptx, "ld.global.") || !strings.Contains(ptx, "st.global.") {
				t.Errorf("the accesses are generic:\n%s", ptx)
			}
		})
	}
}
