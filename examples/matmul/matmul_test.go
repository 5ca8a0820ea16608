package matmul_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/device/sim"
	"github.com/gonvvm/gonvvm/device/tiled"
	"github.com/gonvvm/gonvvm/examples/matmul"
	"github.com/gonvvm/gonvvm/internal/testing/gputest"
	"github.com/gonvvm/gonvvm/internal/testing/matrices"
	"github.com/gonvvm/gonvvm/kernel"
	"github.com/gonvvm/gonvvm/kernel/tile"
	"github.com/gonvvm/gonvvm/nvptx"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

type (
	bf16 = kernel.BF16
	f32  = kernel.F32
)

// biasAndRelu takes the bias from the first extra tensor.
func biasAndRelu(r matmul.Result) tile.Reg[f32] {
	_, columns := r.Sum.Shape()
	bias := r.Extra[0].Load(r.Group, 1, columns, r.Int(0), r.Column)
	return tile.Zip(r.Sum, bias, func(x, bias f32) f32 { return x.Add(bias).Max(r.F32(0)) })
}

func swapped(swap bool, rows, columns int) []int {
	if swap {
		return []int{columns, rows}
	}
	return []int{rows, columns}
}

// check compares products of those shapes with plain Go. An epilogue must be biasAndRelu.
func check[In, Out tile.Float](g *gputest.GPU, product interface {
	Launch(s *device.Stream, c, a, b tiled.Tensor, extra ...tiled.Tensor) error
}, o matmul.Options, shapes ...matmul.Shape,
) {
	for _, s := range shapes {
		a := matrices.New[In](g.Device, matrices.Normal(1), swapped(o.TransposeA, s.M, s.K)...)
		b := matrices.New[In](g.Device, matrices.Normal(2), swapped(o.TransposeB, s.K, s.N)...)
		c, bias := matrices.New[Out](g.Device, matrices.Poison, s.M, s.N), matrices.New[f32](g.Device, matrices.Normal(3), s.N)
		err := product.Launch(nil, c.Tensor, a.Tensor, b.Tensor, bias.Tensor)
		if err == nil {
			err = c.Check(1+s.M*s.N*s.K>>28, func(row int) ([]float64, float64) {
				values, size := matrices.ProductRow(a, b, o.TransposeA, o.TransposeB, row)
				for j := 0; j < s.N && o.Epilogue != nil; j++ {
					values[j] = max(values[j]+bias.Values[j], 0)
				}
				if kernel.TypeOf[In]().Size() == 1 { // each slice is summed in 14 bits
					return values, size * 0x1p-9
				}
				return values, 1e-6 + size*0x1p-14
			})
		}
		if err = errors.Join(err, a.Free(), b.Free(), c.Free(), bias.Free()); err != nil {
			g.Must(fmt.Errorf("%+v with %+v: %w", s, o.Variant, err))
		}
	}
}

func run[In interface {
	tile.Factor
	tile.Float
}, Out tile.Float](g *gputest.GPU, o matmul.Options, shapes ...matmul.Shape,
) {
	check[In, Out](g, matmul.New[In, Out](o), o, shapes...)
}

// onBothPaths runs a test for sm_90a, and for a target without TMA and wgmma.
func onBothPaths(t *testing.T, other target.Arch, test func(g *gputest.GPU, o matmul.Options, large bool)) {
	t.Helper()
	for _, arch := range []target.Arch{target.SM90a, other} {
		t.Run(arch.String(), func(t *testing.T) {
			t.Parallel()
			gputest.Everywhere(t, func(_ *testing.T, g *gputest.GPU, large bool) {
				g.Need(arch)
				test(g, matmul.Options{Compile: nvptx.Options{Arch: arch}}, large)
			})
		})
	}
}

func TestEachLayout(t *testing.T) {
	t.Parallel()
	onBothPaths(t, target.SM80, func(g *gputest.GPU, o matmul.Options, _ bool) {
		o.Variant = matmul.Variant{Groups: 2, Columns: 128, Cluster: 2, Parts: 1}
		for i := range 4 {
			o.TransposeA, o.TransposeB = i&1 != 0, i&2 != 0
			run[bf16, bf16](g, o, matmul.Shape{M: 136, N: 136, K: 72})
		}
	})
}

func TestAnySize(t *testing.T) {
	t.Parallel()
	onBothPaths(t, target.SM80, func(g *gputest.GPU, o matmul.Options, _ bool) {
		o.Epilogue = biasAndRelu
		run[kernel.F16, f32](g, o, matmul.Shape{M: 1, N: 1, K: 1}, matmul.Shape{M: 67, N: 33, K: 131}, matmul.Shape{M: 3, N: 8, K: 0}, matmul.Shape{N: 8, K: 8})
	})
}

func TestFewRowsAreSwapped(t *testing.T) {
	t.Parallel()
	onBothPaths(t, target.SM80, func(g *gputest.GPU, o matmul.Options, _ bool) {
		run[bf16, bf16](g, o, matmul.Shape{M: 3, N: 136, K: 200})
		o.Variant, o.TransposeA, o.Epilogue = matmul.Variant{Groups: 1, Columns: 16, Parts: 2, Swapped: true}, true, biasAndRelu
		run[bf16, f32](g, o, matmul.Shape{M: 24, N: 72, K: 200})
	})
}

// Two bands of rows are walked in opposite directions.
func TestManyTiles(t *testing.T) {
	t.Parallel()
	gputest.Everywhere(t, func(_ *testing.T, g *gputest.GPU, _ bool) {
		run[bf16, bf16](g, matmul.Options{Variant: matmul.Variant{Groups: 1, Columns: 16, Cluster: 2, Parts: 1}}, matmul.Shape{M: 64*17 + 1, N: 136, K: 8})
	})
}

// The ring goes round, and a block takes several tiles.
func TestPartsOfK(t *testing.T) {
	t.Parallel()
	onBothPaths(t, target.SM80, func(g *gputest.GPU, o matmul.Options, _ bool) {
		o.Variant, o.Epilogue = matmul.Variant{Groups: 1, Columns: 64, Parts: 3}, biasAndRelu
		run[bf16, kernel.F16](g, o, matmul.Shape{M: 70, N: 40, K: 1800}, matmul.Shape{M: 5, N: 8, K: 72})
	})
}

func TestFloat8(t *testing.T) {
	t.Parallel()
	onBothPaths(t, target.SM89, func(g *gputest.GPU, o matmul.Options, _ bool) {
		o.TransposeB = true
		run[kernel.E4M3, bf16](g, o, matmul.Shape{M: 70, N: 72, K: 272})
		o.TransposeA, o.TransposeB = true, false
		run[kernel.E5M2, f32](g, o, matmul.Shape{M: 48, N: 80, K: 130})
	})
}

func TestEachBackEnd(t *testing.T) {
	t.Parallel()
	gputest.ThroughBackends(t, func(_ *testing.T, g *gputest.GPU, _ bool) {
		run[bf16, bf16](g, matmul.Options{Variant: matmul.Variant{Groups: 2, Columns: 256, Cluster: 2, Parts: 1}}, matmul.Shape{M: 130, N: 264, K: 328})
	})
}

func TestLargeShapes(t *testing.T) {
	random, shapes := rand.New(rand.NewPCG(1, 2)), []matmul.Shape{{M: 4300, N: 2056, K: 328}, {M: 1001, N: 777, K: 515}, {M: 100, N: 200, K: 50_000}}
	for range 12 {
		extent := func() int { return 16 * (1 + random.IntN(1<<(2+random.IntN(7)))) }
		shapes = append(shapes, matmul.Shape{M: extent(), N: extent(), K: extent()})
	}
	for name, test := range map[string]func(*gputest.GPU){
		"plain": func(g *gputest.GPU) { run[bf16, bf16](g, matmul.Options{}, shapes...) },
		"transposed": func(g *gputest.GPU) {
			run[kernel.F16, f32](g, matmul.Options{TransposeA: true, TransposeB: true, Epilogue: biasAndRelu}, shapes[:8]...)
		},
		"8 bits": func(g *gputest.GPU) { run[kernel.E4M3, bf16](g, matmul.Options{TransposeB: true}, shapes[:8]...) },
		"sm_80": func(g *gputest.GPU) {
			run[bf16, bf16](g, matmul.Options{Compile: nvptx.Options{Arch: target.SM80}}, shapes[:8]...)
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(gputest.NewGPU(t))
		})
	}
}

func TestAGraphKeepsItsScratchMemory(t *testing.T) {
	gputest.Everywhere(t, func(_ *testing.T, g *gputest.GPU, _ bool) {
		o := matmul.Options{Variant: matmul.Variant{Groups: 1, Columns: 64, Parts: 2}}
		check[bf16, f32](g, replayed{g.Device, matmul.New[bf16, f32](o)}, o, matmul.Shape{M: 8, N: 8, K: 128})
	})
}

type replayed struct {
	dev     *device.Device
	product *matmul.Product[bf16, f32]
}

func (r replayed) Launch(s *device.Stream, c, a, b tiled.Tensor, _ ...tiled.Tensor) error {
	g, err := r.dev.NewGraph(func(s *device.Stream) error { return r.product.Launch(s, c, a, b) })
	if err != nil {
		return err
	}
	return errors.Join(g.Launch(s), g.Launch(s), g.Close())
}

func TestMistakes(t *testing.T) {
	g := gputest.NewSimulator(t, sim.Options{})
	matrix := func(shape ...int) tiled.Tensor { return matrices.New[bf16](g.Device, matrices.Poison, shape...).Tensor }
	p, a, wide := matmul.New[bf16, bf16](matmul.Options{}), matrix(8, 8), matrices.New[f32](g.Device, matrices.Poison, 8, 8).Tensor
	sums := func(r matmul.Result) tile.Reg[f32] { return tile.ReduceRows(r.Sum, f32.Add) }
	reshaped := matmul.New[bf16, bf16](matmul.Options{Epilogue: sums}).Launch(nil, matrix(8, 8), a, a)
	with := func(v matmul.Variant) error {
		return matmul.New[bf16, bf16](matmul.Options{Variant: v}).Launch(nil, matrix(8, 8), a, a)
	}
	for want, err := range map[string]error{
		"do not give a result of [8 9]":  p.Launch(nil, matrix(8, 9), a, a),
		"factors of [64] and":            p.Launch(nil, matrix(8, 8), matrix(64), a),
		"a factor: the tensor is zero":   p.Launch(nil, a, tiled.Tensor{}, a),
		"C holds float32":                p.Launch(nil, wide, a, a),
		"C is written, and overlaps":     p.Launch(nil, a, a, matrix(8, 8)),
		"is 64 by 1, but must be":        reshaped,
		"matmul_test.go":                 reshaped,
		"is no variant":                  with(matmul.Variant{Groups: 1}),
		"cannot have 4 warp groups":      with(matmul.Variant{Groups: 4, Columns: 64, Parts: 1}),
		"shared memory cannot be 300 by": with(matmul.Variant{Groups: 1, Columns: 300, Parts: 1}),
	} {
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v\nwant %s", err, want)
		}
	}
}
