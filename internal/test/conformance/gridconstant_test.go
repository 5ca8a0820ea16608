package conformance

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/internal/testing/gputest"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/minifloat"
	"github.com/gonvvm/gonvvm/nvptx"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// settings is a grid-constant parameter, with members that back ends load in different ways.
type settings struct {
	Flag  bool
	Table [32]int32
	Pair  [2]minifloat.Float16
	Scale minifloat.BFloat16
	Wide  [2]uint64
}

// gridConstants returns the kernel k$, in which thread t writes what it reads of its
// parameters to out[t]. If escapes is set, it also reads through generic addresses.
func gridConstants(escapes bool) *ir.Module {
	m := ir.NewModule()
	deref := m.NewFunc("deref", ir.I32, ir.Param{Type: ir.Pointer(ir.I32, addrspace.Generic)})
	deref.SetInline(false)
	deref.Define(func(b *ir.Builder) { b.Return(b.Load(b.Param(0))) })
	m.NewKernel("k$",
		ir.Param{Name: "bias", Type: ir.I8, GridConstant: true},
		ir.Param{Name: "s", Type: ir.Struct(ir.I1, ir.Array(32, ir.I32), ir.Vector(2, ir.F16), ir.BF16, ir.I128), GridConstant: true, Align: 64},
		ir.Param{Name: "n", Type: ir.I32, GridConstant: true},
		ir.Param{Name: "out", Type: ir.Pointer(ir.I32, addrspace.Global)},
	).Define(func(b *ir.Builder) {
		t, s := b.Intrinsic("read.ptx.sreg.tid.x"), b.Param(1)
		whole, mine, sum := b.Load(s), b.GEP(s, i32(0), i32(1), t), b.Var(i32(0))
		add := func(x ir.Value) { sum.Set(b.Add(sum.Get(), b.Convert(x, ir.I32))) }
		odd := b.Compare(ir.Eq, b.And(t, i32(1)), i32(1))
		b.IfElse(odd, func() { add(b.Load(mine)) }, func() { add(b.Load(b.Param(2))) })
		b.If(b.Extract(whole, 0), func() { add(b.Load(b.Param(0))) })
		add(b.Extract(b.Load(b.GEP(s, i32(0), i32(2))), 1))
		add(b.Extract(whole, 3))
		add(b.UShr(b.Extract(whole, 4), ir.Int(ir.I128, 64)))
		if escapes {
			add(b.Call(deref, mine))
			add(b.Load(b.Select(odd, b.Param(2), mine)))
			add(b.And(b.Asm(ir.Asm{Text: "cvt.u32.u64 $0, $1;", Constraints: "=r,l", Pure: true}, s), i32(63))) // 0 if it is aligned
		}
		b.Store(b.GEP(b.Param(3), t), sum.Get())
	})
	return m
}

func TestGridConstants(t *testing.T) {
	t.Parallel()
	const bias, n = -3, 70000
	s := settings{Flag: true, Scale: minifloat.From[minifloat.BFloat16](512), Wide: [2]uint64{1, 9000}}
	s.Pair[1] = minifloat.From[minifloat.Float16](40)
	for i := range s.Table {
		s.Table[i] = int32(i * i)
	}
	for name, least := range map[string]target.Arch{"loads": target.SM50, "addresses": target.SM70} {
		t.Run(name, func(t *testing.T) {
			escapes := name == "addresses"
			gputest.RunFrom(t, least, gridConstants(escapes), func(t *testing.T, g *gputest.GPU) {
				out := gputest.Alloc[int32](g, len(s.Table))
				g.Launch("k$", gputest.Shape(1, out.Len()), bias, s, n, out)
				for i, got := range gputest.Download(g, out) {
					pair := [2]int32{n, s.Table[i]}
					want := pair[i&1] + bias + 40 + 512 + 9000
					if escapes {
						want += s.Table[i] + pair[1-i&1]
					}
					if got != want {
						t.Errorf("thread %d gets %d, want %d", i, got, want)
					}
				}
			})
		})
	}
}

func TestGridConstantsReachThePTXWithoutACopy(t *testing.T) {
	t.Parallel()
	for toolchain, archs := range map[string][]target.Arch{
		"llc-14": {target.SM75}, "llc-16": {target.SM80}, "llc-19": {target.SM90}, "llc-22": {target.SM90},
		"libnvvm-12.9": {target.SM70, target.SM120}, "libnvvm-13.0": {target.SM90, target.SM120},
	} {
		t.Run(toolchain, func(t *testing.T) {
			for _, arch := range archs {
				for _, escapes := range []bool{false, true} {
					text := gputest.Compile(t, gridConstants(escapes), toolchain, arch).PTX
					if strings.Contains(text, ".local") || strings.Contains(text, "cvta.param") != escapes ||
						!strings.Contains(text, ".param .align 64 .b8 k$_param_1[") {
						t.Errorf("on %v, with generic addresses %v:\n%s", arch, escapes, text)
					}
				}
			}
		})
	}
}

const tileRows, tileColumns = 8, 32

// tileCopy returns the kernel k, in which one thread has the TMA fetch the tile at
// (x, y) and copies it to out as it lies in shared memory.
func tileCopy() *ir.Module {
	const fetch = `{
	.reg .pred done;
	.reg .b64 state;
	mbarrier.init.shared.b64 [$1], 1;
	fence.proxy.async;
	mbarrier.arrive.expect_tx.shared.b64 state, [$1], $5;
	cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes [$0], [$2, {$3, $4}], [$1];
again:
	mbarrier.try_wait.shared.b64 done, [$1], state;
	@!done bra again;
}`
	m := ir.NewModule()
	tile := m.NewVariable(ir.Variable{Name: "tile", Type: ir.Array(tileRows*tileColumns, ir.F32), Space: addrspace.Shared, Align: 1024})
	barrier := m.NewVariable(ir.Variable{Name: "arrived", Type: ir.I64, Space: addrspace.Shared})
	tensorMap := ir.NamedStruct("gonvvm.TensorMap", func(ir.Type) []ir.Type { return []ir.Type{ir.Array(32, ir.F32)} })
	m.NewKernel("k",
		ir.Param{Name: "x", Type: ir.I32}, ir.Param{Name: "map", Type: tensorMap, GridConstant: true, Align: 64},
		ir.Param{Name: "y", Type: ir.I32}, ir.Param{Name: "out", Type: ir.Pointer(ir.F32, addrspace.Global)},
	).Define(func(b *ir.Builder) {
		b.Asm(ir.Asm{Text: fetch, Constraints: "l,l,l,r,r,n"}, tile, barrier, b.Param(1), b.Param(0), b.Param(2), i32(4*tileRows*tileColumns))
		b.For(ir.Range{From: i32(0), To: i32(tileRows * tileColumns)}, func(i ir.Value) {
			b.Store(b.GEP(b.Param(3), i), b.Load(b.GEP(tile, i32(0), i)))
		})
	})
	return m
}

func TestTensorMaps(t *testing.T) {
	t.Parallel()
	for _, toolchain := range []string{"llc-19", "llc-22", "libnvvm-12.9", "libnvvm-13.0"} {
		t.Run(toolchain, func(t *testing.T) {
			p := gputest.Recorded(t, func() *nvptx.Program { return gputest.Compile(t, tileCopy(), toolchain, target.SM90) })
			t.Run("gpu", func(t *testing.T) {
				g := gputest.Load(t, p)
				checkTile(t, g, device.TensorSpec{})
				checkTile(t, g, device.TensorSpec{Swizzle: target.Swizzle128, L2Promotion: 128})
				checkTile(t, g, device.TensorSpec{FillNaN: true, ElementStrides: []int{1, 2}})
			})
		})
	}
}

// checkTile fetches a tile that hangs over two edges of a matrix with padded rows.
func checkTile(t *testing.T, g *gputest.GPU, spec device.TensorSpec) {
	t.Helper()
	const columns, rows, stride, x, y = 50, 20, 64, 24, 14
	data, step := make([]float32, rows*stride), slices.Max(append([]int{1}, spec.ElementStrides...))
	for i := range data {
		data[i] = float32(i)
	}
	spec.Shape, spec.Strides, spec.Box = []int{columns, rows}, []int{stride}, []int{tileColumns, tileRows * step}
	tensor, err := device.NewTensorMap(gputest.Upload(g, data), spec)
	g.Must(err)
	out := gputest.Alloc[float32](g, tileRows*tileColumns)
	g.Launch("k", gputest.Shape(1, 1), x, tensor, y, out)
	for i, got := range gputest.Download(g, out) {
		row, column := i/tileColumns, i%tileColumns
		if spec.Swizzle == target.Swizzle128 {
			column ^= row * 4
		}
		row, column = y+row*step, x+column
		ok := spec.FillNaN && math.IsNaN(float64(got)) || !spec.FillNaN && got == 0
		if row < rows && column < columns {
			ok = got == data[row*stride+column]
		}
		if !ok {
			t.Fatalf("with %+v, row %d and column %d arrive as %v", spec, row, column, got)
		}
	}
}
