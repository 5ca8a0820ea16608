package tile_test

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"regexp"
	"slices"
	"testing"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/device/tiled"
	"github.com/gonvvm/gonvvm/internal/ptx"
	"github.com/gonvvm/gonvvm/internal/testing/gputest"
	"github.com/gonvvm/gonvvm/internal/testing/matrices"
	"github.com/gonvvm/gonvvm/internal/testing/must"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel"
	"github.com/gonvvm/gonvvm/kernel/tile"
	"github.com/gonvvm/gonvvm/minifloat"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

type (
	f32  = kernel.F32
	i32  = kernel.I32
	half = kernel.F16
)

// rig launches kernels for one target.
type rig struct {
	*gputest.GPU
	arch target.Arch
}

func onBothPaths(t *testing.T, test func(t *testing.T, r rig)) {
	t.Helper()
	t.Parallel()
	for _, arch := range []target.Arch{target.SM90a, target.SM89} {
		t.Run(arch.String(), func(t *testing.T) {
			gputest.Everywhere(t, func(t *testing.T, g *gputest.GPU, _ bool) {
				g.Need(arch)
				test(t, rig{g, arch})
			})
		})
	}
}

func (r rig) launch(k *tiled.Kernel, blocks int, args ...any) {
	k.Options.Arch = r.arch
	r.Must(k.Launch(nil, blocks, args...))
}

// whole gives small whole numbers, whose sums and products are exact.
func whole(seed uint64) func(int) float64 {
	return func(i int) float64 { return math.Round(2 * matrices.Normal(seed)(i)) }
}

// expect compares each element of a matrix.
func (r rig) expect(what string, x matrices.Tensor, want func(row, column int) float64) {
	if err := x.Check(1, func(row int) (values []float64, slack float64) {
		for column := range x.Shape()[len(x.Shape())-1] {
			values = append(values, want(row, column))
		}
		return values, 0
	}); err != nil {
		r.Must(fmt.Errorf("%s: %w", what, err))
	}
}

func TestOperationsOnRegisters(t *testing.T) {
	type args struct {
		X                                       tile.Global[f32]
		Sums, Maxima, Centred, Turned, Triangle tile.Global[f32]
	}
	const rows, columns = 100, 52 // of a tile of 128 by 64
	body := func(b *tile.Block, p args) {
		b.Run(tile.Team{Groups: 1}, nil, func(g *tile.Group) {
			first := g.Int(0)
			x := p.X.Load(g, 128, 64, first, first)
			sums, maxima := tile.ReduceRows(x, f32.Add), tile.ReduceColumns(x, f32.Max)
			p.Sums.T().Store(first, first, sums)
			p.Maxima.Store(first, first, maxima)
			p.Centred.Store(first, first, tile.Zip(tile.Zip(x, sums, f32.Sub), maxima, f32.Mul))
			p.Turned.Store(first, first, tile.Transpose(x))
			p.Triangle.Store(first, first, tile.Mask(x, g.F32(9), func(row, column i32) kernel.Bool { return column.Le(row) }))
		})
	}
	onBothPaths(t, func(_ *testing.T, r rig) {
		x := matrices.New[f32](r.Device, whole(1), rows, columns)
		out := func(shape ...int) matrices.Tensor { return matrices.New[f32](r.Device, matrices.Poison, shape...) }
		sums, maxima, centred, turned, triangle := out(rows), out(columns), out(rows, columns), out(columns, rows), out(rows, columns)
		r.launch(tiled.New("operations", body), 1, x.Tensor, sums.Tensor, maxima.Tensor, centred.Tensor, turned.Tensor, triangle.Tensor)
		at, rowSums, columnMaxima := func(i, j int) float64 { return x.Values[i*columns+j] }, make([]float64, rows), make([]float64, columns)
		for i, v := range x.Values {
			rowSums[i/columns] += v
			columnMaxima[i%columns] = max(columnMaxima[i%columns], v)
		}
		r.expect("the sums", sums, func(_, i int) float64 { return rowSums[i] })
		r.expect("the maxima", maxima, func(_, j int) float64 { return columnMaxima[j] })
		r.expect("the broadcasts", centred, func(i, j int) float64 { return (at(i, j) - rowSums[i]) * columnMaxima[j] })
		r.expect("the transpose", turned, func(j, i int) float64 { return at(i, j) })
		r.expect("the mask", triangle, func(i, j int) float64 { return map[bool]float64{true: at(i, j), false: 9}[j <= i] })
	})
}

// Each depth has another swizzle, and the sum has two bands. The second factor of each product comes in both orders.
func TestProductsOfEachSwizzle(t *testing.T) {
	type args struct {
		Out     tile.Global[f32]
		A, B, C tile.Global[half]
	}
	const rows, inner, columns = 128, 48, 24
	for _, depth := range []int{16, 32, 128} {
		body := func(b *tile.Block, p args) {
			left, right := tile.NewSlot(b, p.A, rows, depth), tile.NewSlot(b, p.B, depth, inner)
			stages, first := b.NewPipeline(1, left, right), b.Int(0)
			b.Run(tile.Team{Groups: 1}, func() { stages.Put(left.From(p.A, first, first), right.From(p.B, first, first)) }, func(g *tile.Group) {
				last, ab, abc := tile.NewShared[half](g, columns, inner), g.NewSum(rows, inner), g.NewSum(rows, columns)
				last.Copy(g, p.C.T(), first, first)
				stages.Wait()
				tile.Multiply(ab, left.Tile(), right.Tile())
				g.Await(0)
				abc.Set(tile.Fill(g, rows, columns, g.F32(1)))
				tile.MultiplyAdd(abc, tile.Convert[half](ab.Get()), last.T())
				g.Await(0)
				p.Out.Store(first, first, abc.Get())
			})
		}
		t.Run(fmt.Sprint(depth), func(t *testing.T) {
			onBothPaths(t, func(_ *testing.T, r rig) {
				a, b := matrices.New[half](r.Device, whole(1), rows, depth), matrices.New[half](r.Device, whole(2), depth, inner)
				c, out := matrices.New[half](r.Device, whole(3), inner, columns), matrices.New[f32](r.Device, matrices.Poison, rows, columns)
				r.launch(tiled.New("chain", body), 1, out.Tensor, a.Tensor, b.Tensor, c.Tensor)
				r.expect("the product", out, func(i, j int) float64 {
					ab, _ := matrices.ProductRow(a, b, false, false, i)
					sum := 1.0
					for k, x := range ab {
						sum += x * c.Values[k*columns+j]
					}
					return sum
				})
			})
		})
	}
}

// convert takes tiles through a pipeline and a cluster, and reads and writes some that lie outside the tensors.
func convert[From, To interface {
	tile.Float
	tile.Element
}](b *tile.Block, p struct {
	Out tile.Global[To]
	X   tile.Global[From]
},
) {
	slot := tile.NewSlot(b, p.X, 128, 128)
	stages := b.NewPipeline(2, slot)
	each := func(do func(layer, row, column i32)) {
		_, layers := p.X.Extents()
		for t := range b.Tiles(layers.Add(b.Int(1)), b.CeilDiv(p.X.Rows(), 128), b.Int(2)) {
			do(t.Layer, t.Row, t.Column.Sub(b.Int(1)))
		}
	}
	b.Run(tile.Team{Groups: 2, Cluster: 2}, func() {
		each(func(layer, row, column i32) { stages.Put(slot.From(p.X.Matrix(b.Int(0), layer), row, column)) })
	}, func(g *tile.Group) {
		each(func(layer, row, column i32) {
			stages.Wait()
			x := slot.Tile().Rows(64, g.Index).Load(g)
			stages.Release()
			p.Out.Matrix(b.Int(0), layer).Store(row.Add(row).Add(g.Index), column, tile.Convert[To](x))
		})
	})
}

// The rows are padded, and the padding must stay as it is.
func TestStridesAndConversions(t *testing.T) {
	t.Run("whole pieces", func(t *testing.T) { testStrides(t, 32) })
	t.Run("part of a piece", func(t *testing.T) { testStrides(t, 37) })
}

func testStrides(t *testing.T, columns int) {
	onBothPaths(t, func(t *testing.T, r rig) {
		const layers, rows, stride = 2, 70, 48
		x, want := make([]minifloat.BFloat16, layers*rows*stride), slices.Repeat([]minifloat.E4M3{0x55}, layers*rows*stride)
		in, out := gputest.Alloc[minifloat.BFloat16](r.GPU, len(x)), gputest.Upload(r.GPU, want)
		for i := range x {
			if x[i] = minifloat.From[minifloat.BFloat16](matrices.Normal(1)(i)); i%stride < columns {
				want[i] = minifloat.From[minifloat.E4M3](float64(x[i].Float32()))
			}
		}
		r.Must(in.CopyFrom(x))
		shape, strides := []int{layers, rows, columns}, []int{stride, layers * stride, 1}
		r.launch(tiled.New("convert", convert[kernel.BF16, kernel.E4M3]), 2, tiled.NewStrided(out, shape, strides), tiled.NewStrided(in, shape, strides))
		if got := gputest.Download(r.GPU, out); !slices.Equal(got, want) {
			t.Errorf("got %v\nwant %v", got[:2*stride], want[:2*stride])
		}
	})
}

// Stores through TMA, reductions and transposes share their scratch memory, and a stored tile can be used again.
func TestStoresKeepTheirOrder(t *testing.T) {
	body := func(b *tile.Block, p struct{ Y, X tile.Global[f32] }) {
		slot, first := tile.NewSlot(b, p.X, 128, 64), b.Int(0)
		stages := b.NewPipeline(1, slot)
		b.Run(tile.Team{Groups: 2}, func() { stages.Put(slot.From(p.X, first, first)) }, func(g *tile.Group) {
			stages.Wait()
			x := slot.Tile().Rows(64, g.Index).Load(g)
			p.Y.Store(g.Index, first, tile.Fill(g, 64, 64, g.F32(7)))
			p.Y.Store(g.Index, first, tile.Transpose(x))
			for range kernel.Range(g.Builder, first, g.Int(2)) {
				sums := tile.ReduceColumns(x, f32.Add)
				p.Y.Store(g.Index, first, tile.Zip(p.Y.Load(g, 64, 64, g.Index, first), sums, f32.Add))
			}
		})
	}
	onBothPaths(t, func(_ *testing.T, r rig) {
		x, y := matrices.New[f32](r.Device, whole(1), 128, 64), matrices.New[f32](r.Device, matrices.Poison, 128, 64)
		r.launch(tiled.New("again", body), 1, y.Tensor, x.Tensor)
		r.expect("the result", y, func(i, j int) float64 {
			mine := x.Values[i/64*64*64:]
			sum := mine[j*64+i%64]
			for row := range 64 {
				sum += 2 * mine[row*64+j]
			}
			return sum
		})
	})
}

// A DSL knows its parameters only at run time, and builds each element's code with the dynamic builder.
func TestFromTheDynamicBuilder(t *testing.T) {
	define := func(m *ir.Module, t tile.Target) *tile.Kernel {
		tensors, scale := make([]tile.Global[i32], 2), tile.Dynamic{Param: ir.Param{Name: "scale", Type: ir.I16}}
		return tile.NewKernel(m, "scaled", t, func(b *tile.Block) {
			b.Run(tile.Team{Groups: 1}, nil, func(g *tile.Group) {
				tensors[0].Store(g.BlockX(), g.Int(0), tile.Map(tensors[1].Load(g, 64, 8, g.BlockX(), g.Int(0)), func(x i32) i32 {
					return kernel.FromIR[i32](g.Builder, g.IR().Mul(kernel.ToIR(g.Builder, x), g.IR().Convert(scale.Value, ir.I32)))
				}))
			})
		}, &tensors, &scale)
	}
	onBothPaths(t, func(t *testing.T, r rig) {
		x, want := make([]int32, 70*3), make([]int32, 70*3)
		for i := range x {
			x[i], want[i] = int32(i), -7*int32(i)
		}
		b, err := device.Upload(r.Device, x)
		r.Must(err)
		r.launch(tiled.NewDynamic(define), 2, tiled.NewTensor(b, 70, 3), tiled.NewTensor(b, 70, 3), -7)
		if got := gputest.Download(r.GPU, b); !slices.Equal(got, want) {
			t.Errorf("got %v", got)
		}
	})
}

func TestKernelsCanStartEarly(t *testing.T) {
	t.Parallel()
	m := ir.NewModule()
	tile.Define(m, "fast", tile.Target{Arch: target.SM90a}, Fast)
	for _, toolchain := range []string{"llc-22", "libnvvm-13.0"} {
		t.Run(toolchain, func(t *testing.T) {
			if early := ptx.EarlyKernels(gputest.Compile(t, m, toolchain, target.SM90a).PTX); len(early) != 1 {
				t.Errorf("the early kernels are %q", early)
			}
		})
	}
}

func TestTheManualShowsTheExamplesKernels(t *testing.T) {
	page, example := must.Get(os.ReadFile("../../docs/tiles.md")), must.Get(os.ReadFile("example_test.go"))
	kernels := regexp.MustCompile(`(?ms)^func \w+\(b \*tile.Block.*?^}$`).FindAll(page, -1)
	for _, k := range kernels {
		if !bytes.Contains(example, k) {
			t.Errorf("example_test.go does not have\n%s", k)
		}
	}
	if len(kernels) != 3 {
		t.Errorf("the page has %d kernels", len(kernels))
	}
}
