package typed

import (
	"encoding/binary"
	"fmt"
	"math"
	"testing"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/internal/testing/gputest"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel"
	"github.com/gonvvm/gonvvm/minifloat"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// tiled copies a matrix to shared memory as stacks of lines of one span, side by side, and
// returns the descriptor of its part from each K on.
func tiled[V kernel.MatrixElement](k *kernel.Builder, from kernel.In[kernel.U8], m hostMatrix, s target.Swizzle, alongK bool) func(j int) kernel.Descriptor[V] {
	size, span := m.bits/8, max(int(s), 16)
	lines := []int{m.rows, m.columns}[m.major]
	length := len(m.bytes) / lines
	tile := kernel.NewShared[kernel.U8](k, "tile", lines*max(length, span), ir.Align(1024))
	for i := range kernel.RangeStep(k, k.ThreadX(), k.I32(int32(len(m.bytes))), k.BlockDimX()) {
		line, at, wide := i.Div(k.I32(int32(length))), i.Rem(k.I32(int32(length))), k.I32(int32(span))
		kernel.Swizzled(k, tile.At(at.Div(wide).Mul(k.I32(int32(lines))).Add(line).Mul(wide).Add(at.Rem(wide))), s).Store(k.I32(0), from.Load(i))
	}
	d := kernel.NewDescriptor(k, kernel.Bitcast[kernel.Shared[V]](tile), kernel.TileLayout{Major: m.major, Swizzle: s, Down: 8 * span, Across: lines * span})
	return func(j int) kernel.Descriptor[V] {
		if alongK {
			return d.At(k.I32(int32((j*size/span*lines*span + j*size%span) / size)))
		}
		return d.At(k.I32(int32(j * span / size)))
	}
}

type groupShape struct {
	columns     int
	swizzle     target.Swizzle
	transposed  bool
	inRegisters bool
}

// groupProducts multiplies 64 by 4K and 4K by so many columns, with and without a sum to start from.
func groupProducts[A, B kernel.MatrixElement, C kernel.SumElement](fa, fb, fc format, shapes ...groupShape) (tests []productTest) {
	depth := 256 / fa.bits
	for i, s := range shapes {
		flip := kernel.Major(number(s.transposed))
		a, b := newHostMatrix(fa, 64, 4*depth, kernel.RowMajor^flip, 1), newHostMatrix(fb, 4*depth, s.columns, kernel.ColumnMajor^flip, 2)
		c := newHostMatrix(fc, 64, s.columns, kernel.RowMajor, 3)
		body := func(k *kernel.Builder, p struct {
			A, B kernel.In[kernel.U8]
			C    kernel.Global[kernel.U8]
			Add  kernel.Bool
		}) {
			k.SetBounds(kernel.Bounds{Block: kernel.Dim{X: 128}})
			left, right := tiled[A](k, p.A, a, s.swizzle, !s.transposed), tiled[B](k, p.B, b, s.swizzle, !s.transposed)
			k.FenceAsync(addrspace.Shared)
			k.Barrier()
			row, layout := k.ThreadX().Shr(k.I32(5)).Mul(k.I32(16)), kernel.Layout{Stride: k.I32(int32(s.columns))}
			out, sum := kernel.Bitcast[kernel.Global[C]](p.C).At(row.Mul(layout.Stride)), kernel.NewAccumulator[C](k, s.columns)
			for j := range s.columns / 8 {
				sum.Set(j, kernel.LoadC(k, out.At(k.I32(int32(8*j))), layout))
			}
			var lefts []kernel.OperandA[A]
			for j := 0; j < a.columns; j += depth {
				if lefts = append(lefts, left(j)); s.inRegisters {
					stride := k.I32(int32(a.columns))
					lefts[j/depth] = kernel.LoadA(k, kernel.Bitcast[kernel.In[A]](p.A).At(row.Mul(stride).Add(k.I32(int32(j)))), kernel.Layout{Stride: stride})
				}
			}
			k.FenceWGMMA()
			for j, l := range lefts {
				kernel.WGMMA(k, sum, l, right(j*depth), p.Add.Or(k.Bool(j > 0)))
			}
			k.CommitWGMMA()
			k.WaitWGMMA(0)
			for j := range s.columns / 8 {
				kernel.StoreC(k, out.At(k.I32(int32(8*j))), layout, sum.Get(j))
			}
		}
		tests = append(tests, func(m *ir.Module) func(*testing.T, *gputest.GPU) {
			name := kernel.Define(m, fmt.Sprint(fa.name, "_", fb.name, "_", fc.name, "_", i), body).Name()
			return func(t *testing.T, g *gputest.GPU) {
				for _, start := range []hostMatrix{c, {}} {
					out, d := gputest.Upload(g, c.bytes), c
					g.Launch(name, gputest.Shape(1, 128), gputest.Upload(g, a.bytes), gputest.Upload(g, b.bytes), out, start.bytes != nil)
					d.bytes = gputest.Download(g, out)
					checkProduct(t, fmt.Sprintf("%s %+v", name, s), a, b, start, d)
				}
			}
		})
	}
	return tests
}

func TestWGMMA(t *testing.T) {
	t.Parallel()
	var all []groupShape
	for _, s := range []target.Swizzle{target.NoSwizzle, target.Swizzle32, target.Swizzle64, target.Swizzle128} {
		all = append(all, groupShape{columns: 24, swizzle: s}, groupShape{columns: 128, swizzle: s, transposed: true})
	}
	two := []groupShape{{columns: 8, swizzle: target.Swizzle128}, {columns: 48, swizzle: target.Swizzle64, inRegisters: true}}
	runProducts(t, from(target.SM90a, 84, "wgmma.mma_async", "wgmma.fence"),
		groupProducts[kernel.BF16, kernel.BF16, kernel.F32](bf16, bf16, f32, append(all, groupShape{columns: 256, swizzle: target.Swizzle128})...),
		groupProducts[kernel.F16, kernel.F16, kernel.F16](f16, f16, f16, two...), groupProducts[kernel.F16, kernel.F16, kernel.F32](f16, f16, f32, two[1]),
		groupProducts[kernel.TF32, kernel.TF32, kernel.F32](f32, f32, f32, two...), groupProducts[kernel.I8, kernel.U8, kernel.I32](s8, u8, s32, two...),
		groupProducts[kernel.E4M3, kernel.E5M2, kernel.F32](e4m3, e5m2, f32, two...))
}

type pipelineArgs struct {
	A, B  kernel.TensorMap[kernel.BF16]
	C     kernel.Global[kernel.F32]
	Tiles kernel.I32
}

// pipeline has one warp group load tiles of 64 by 64 into a ring, and another multiply them.
func pipeline(k *kernel.Builder, p pipelineArgs) {
	const stages, tile = 3, 64 * 64
	k.SetBounds(kernel.Bounds{Block: kernel.Dim{X: 256}, MinBlocksPerSM: 2})
	full, empty := kernel.NewMBarriers(k, "full", stages), kernel.NewMBarriers(k, "empty", stages)
	ring, zero := kernel.DynamicShared[kernel.BF16](k, ir.Align(1024)), k.I32(0)
	k.If(k.ThreadX().Lt(k.I32(stages)), func() {
		full.At(k, k.ThreadX()).Init(k, k.I32(1))
		empty.At(k, k.ThreadX()).Init(k, k.I32(128))
		k.FenceAsync(addrspace.Shared)
	})
	k.Barrier()
	each := func(body func(i, stage, phase kernel.I32, a, b kernel.Shared[kernel.BF16])) {
		for i := range kernel.Range(k, zero, p.Tiles) {
			stage := i.Rem(k.I32(stages))
			a := ring.At(stage.Mul(k.I32(2 * tile)))
			body(i, stage, i.Div(k.I32(stages)), a, a.At(k.I32(tile)))
		}
	}
	k.IfElse(k.ThreadX().Ge(k.I32(128)), func() {
		k.ShrinkRegisters(40)
		k.If(k.ThreadX().Eq(k.I32(128)), func() {
			each(func(i, stage, phase kernel.I32, a, b kernel.Shared[kernel.BF16]) {
				empty.At(k, stage).Wait(k, phase.Sub(k.I32(1)))
				full.At(k, stage).ArriveExpecting(k, k.I32(2*tile*2))
				p.A.Load(k, a, []kernel.I32{i.Mul(k.I32(64)), zero}, full.At(k, stage))
				p.B.Load(k, b, []kernel.I32{zero, i.Mul(k.I32(64))}, full.At(k, stage))
			})
		})
	}, func() {
		k.GrowRegisters(200)
		sum, rows := kernel.NewAccumulator[kernel.F32](k, 64), kernel.TileLayout{Swizzle: target.Swizzle128}
		each(func(_, stage, phase kernel.I32, a, b kernel.Shared[kernel.BF16]) {
			full.At(k, stage).Wait(k, phase)
			k.FenceWGMMA()
			for j := int32(0); j < 64; j += 16 {
				kernel.WGMMA(k, sum, kernel.NewDescriptor(k, a, rows).At(k.I32(j)), kernel.NewDescriptor(k, b, rows).At(k.I32(64*j)), k.Bool(true))
			}
			k.CommitWGMMA()
			k.WaitWGMMA(0)
			empty.At(k, stage).Arrive(k)
		})
		for j := range int32(8) {
			kernel.StoreC(k, p.C.At(k.ThreadX().Shr(k.I32(5)).Mul(k.I32(16*64)).Add(k.I32(8*j))), kernel.Layout{Stride: k.I32(64)}, sum.Get(int(j)))
		}
	})
}

func TestWarpSpecialisedPipeline(t *testing.T) {
	t.Parallel()
	const depth = 600 // the last tile is partly outside
	m := ir.NewModule()
	kernel.Define(m, "pipeline", pipeline)
	a, b := newHostMatrix(bf16, 64, depth, kernel.RowMajor, 1), newHostMatrix(bf16, depth, 64, kernel.RowMajor, 2)
	run(t, from(target.SM90a, 80, "setmaxnreg.inc", "setmaxnreg.dec"), m, func(t *testing.T, g *gputest.GPU) {
		mapOf := func(m hostMatrix) *device.TensorMap {
			values := make([]minifloat.BFloat16, m.rows*m.columns)
			for i := range values {
				values[i] = minifloat.From[minifloat.BFloat16](m.at(i/m.columns, i%m.columns))
			}
			tensor, err := device.NewTensorMap(gputest.Upload(g, values), device.TensorSpec{Shape: []int{m.columns, m.rows}, Box: []int{64, 64}, Swizzle: target.Swizzle128})
			g.Must(err)
			return tensor
		}
		out, shape, d := gputest.Alloc[float32](g, 64*64), gputest.Shape(1, 256), hostMatrix{format: f32, rows: 64, columns: 64}
		shape.Shared = 3 * 2 * 64 * 64 * 2
		g.Launch("pipeline", shape, mapOf(a), mapOf(b), out, (depth+63)/64)
		for _, x := range gputest.Download(g, out) {
			d.bytes = binary.LittleEndian.AppendUint32(d.bytes, math.Float32bits(x))
		}
		checkProduct(t, "the pipeline", a, b, hostMatrix{}, d)
	})
}
