package device_test

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/internal/device/driver"
	"github.com/gonvvm/gonvvm/internal/testing/must"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel"
	"github.com/gonvvm/gonvvm/minifloat"
	"github.com/gonvvm/gonvvm/nvptx"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

func mapParam(elem ir.Type) ir.Param {
	t := ir.NamedStruct("gonvvm.TensorMap", func(ir.Type) []ir.Type { return []ir.Type{ir.Array(128*8/elem.Bits(), elem)} })
	return ir.Param{Name: "map", Type: t, GridConstant: true, Align: 64}
}

func typedMap[V kernel.Value]() ir.Param {
	return ir.Param{Type: kernel.TypeOf[kernel.TensorMap[V]]().Elem(), GridConstant: true, Align: 64}
}

var row = device.TensorSpec{Shape: []int{64}, Box: []int{16}}

func rowOf[T any](dev *device.Device) *device.TensorMap {
	return must.Get(device.NewTensorMap(alloc[T](dev, 64), row))
}

func TestTensorSpecReachesTheDriver(t *testing.T) {
	dev, f := newFake(t)
	spec := device.TensorSpec{Shape: []int{16, 3, 2}, Box: []int{8, 2, 1}, Swizzle: target.Swizzle32, L2Promotion: 128, FillNaN: true}
	must.Get(device.NewTensorMap(alloc[minifloat.BFloat16](dev, 104).Slice(8, 104), spec))
	complete := driver.TensorSpec{
		Shape: spec.Shape, Strides: []int{16, 48}, Box: spec.Box, Swizzle: target.Swizzle32, ElementStrides: []int{1, 1, 1}, L2Promotion: 128, FillNaN: true,
	}
	want := driver.Tensor{Address: 1<<32 + 16, Element: driver.Element{Kind: driver.BFloat, Size: 2}, TensorSpec: complete}
	if diff := cmp.Diff(want, f.tensor); diff != "" {
		t.Error(diff)
	}
}

func TestTensorSpecsAreChecked(t *testing.T) {
	type spec = device.TensorSpec
	dev, _ := newFake(t)
	buf, square, tile := alloc[float32](dev, 4096), []int{64, 64}, []int{8, 8}
	for want, s := range map[string]spec{
		"":                          {Shape: []int{60, 64}, Strides: []int{64}, Box: []int{32, 256}, Swizzle: target.Swizzle128},
		"but Shape has 0":           {},
		"but Shape has 6":           {Shape: []int{4, 1, 1, 1, 1, 1}},
		"but Box has 1":             {Shape: square, Box: []int{8}},
		"needs 1 entries, not 2":    {Shape: square, Box: tile, Strides: []int{1, 64}},
		"but ElementStrides has 1":  {Shape: square, Box: tile, ElementStrides: []int{1}},
		"Shape[1] is 0":             {Shape: []int{64, 0}, Box: tile},
		"Shape[0] is 4294967297":    {Shape: []int{1<<32 + 1, 1}, Box: tile},
		"axis 1 is 24 bytes":        {Shape: []int{6, 6}, Box: tile},
		"is -64 elements":           {Shape: square, Box: tile, Strides: []int{-64}},
		"below 2^40 bytes":          {Shape: []int{4, 1}, Box: tile, Strides: []int{1 << 38}},
		"[64 65] does not fit":      {Shape: []int{64, 65}, Box: tile},
		"[65 64] does not fit":      {Shape: []int{65, 64}, Box: tile, Strides: []int{64}},
		"4294967296] does not fit":  {Shape: []int{4, 1 << 32}, Box: tile, Strides: []int{1 << 37}},
		"Box[1] is 257":             {Shape: square, Box: []int{8, 257}},
		"Box[0] is 0":               {Shape: square, Box: []int{0, 8}},
		"Box[0] takes 24 bytes":     {Shape: square, Box: []int{6, 8}},
		"the swizzle spans 64":      {Shape: square, Box: []int{20, 8}, Swizzle: target.Swizzle64},
		"no swizzle of 16 bytes":    {Shape: square, Box: tile, Swizzle: 16},
		"ElementStrides[1] is 9":    {Shape: square, Box: tile, ElementStrides: []int{1, 9}},
		"ElementStrides[0] is 2":    {Shape: square, Box: tile, ElementStrides: []int{2, 1}},
		"128 or 256 bytes, not 32":  {Shape: square, Box: tile, L2Promotion: 32},
		"takes 262144 bytes, but a": {Shape: square, Box: []int{256, 256}},
	} {
		wantError(t, must.ErrOf(device.NewTensorMap(buf, s)), device.ErrArgument, want)
	}
	wantError(t, must.ErrOf(device.NewTensorMap(buf.Slice(1, 100), row)), device.ErrArgument, "this is 4 past one")
	wantError(t, must.ErrOf(device.NewTensorMap(buf.Slice(0, 0), spec{Shape: []int{1}, Box: []int{4}})), device.ErrArgument, "does not fit")
	wantError(t, must.ErrOf(device.NewTensorMap[int32](nil, row)), device.ErrArgument, "nil or zero")
	wantError(t, must.ErrOf(device.NewTensorMap(alloc[complex64](dev, 64), row)), device.ErrArgument, "cannot be complex64")
	wantError(t, must.ErrOf(device.NewTensorMap(alloc[minifloat.E4M3](dev, 64), spec{Shape: []int{64}, Box: []int{16}, FillNaN: true})),
		device.ErrArgument, "FillNaN needs floats")
	old, _ := newFakeOf(t, target.SM80)
	wantError(t, must.ErrOf(device.NewTensorMap(alloc[float32](old, 64), row)), device.ErrArch, "needs sm_90, but Fake is sm_80")
}

func TestTensorMapsAsArguments(t *testing.T) {
	dev, f := newFake(t)
	other, _ := newFake(t)
	raw := ir.Array(16, ir.I64)
	for _, c := range []struct {
		param ir.Param
		arg   any
		want  string
	}{
		{mapParam(ir.F32), rowOf[float32](dev), ""},
		{mapParam(ir.F16), rowOf[minifloat.Float16](dev), ""},
		{mapParam(ir.BF16), rowOf[minifloat.BFloat16](dev), ""},
		{mapParam(ir.I8), rowOf[minifloat.E5M2](dev), ""},
		{ir.Param{Type: raw, GridConstant: true, Align: 64}, rowOf[float64](dev), ""},
		{typedMap[kernel.I32](), rowOf[int32](dev), ""},
		{typedMap[kernel.U32](), rowOf[uint32](dev), ""},
		{typedMap[kernel.E5M2](), rowOf[minifloat.E5M2](dev), ""},
		{typedMap[kernel.I32](), rowOf[uint32](dev), "the kernel copies signed integers"},
		{typedMap[kernel.U32](), rowOf[int32](dev), "the kernel copies unsigned integers"},
		{mapParam(ir.F32), rowOf[int32](dev), "the map is of int32, but the kernel copies float"},
		{mapParam(ir.F16), rowOf[minifloat.BFloat16](dev), "the kernel copies half"},
		{mapParam(ir.F16), rowOf[uint16](dev), "the kernel copies half"},
		{mapParam(ir.F32), struct{ X [32]float32 }{}, "(a *device.TensorMap), but got struct"},
		{mapParam(ir.F32), nil, "but got nil"},
		{mapParam(ir.F32), (*device.TensorMap)(nil), "nil or zero"},
		{mapParam(ir.F32), new(device.TensorMap), "nil or zero"},
		{mapParam(ir.F32), rowOf[float32](other), "another device"},
		{ir.Param{Type: raw}, rowOf[float32](dev), "needs a grid-constant parameter"},
		{ir.Param{Type: raw, GridConstant: true, Align: 32}, rowOf[float32](dev), "aligned to 64"},
		{ir.Param{Type: ir.Array(8, ir.I64), GridConstant: true, Align: 64}, rowOf[float32](dev), "of 128 bytes"},
	} {
		err := define(dev, target.Bounds{}, ir.Param{Type: ir.I8}, c.param).Launch(one, 7, c.arg)
		wantError(t, err, device.ErrArgument, c.want)
		if p := f.launched.Params; err == nil && (len(p) != 192 || p[64] != 1 || p[191] != 128) {
			t.Errorf("the parameters are %x", p)
		}
	}
}

func TestTensorMapsStandForTheirBuffers(t *testing.T) {
	dev, _ := newFake(t)
	buf := alloc[float32](dev, 128)
	m := must.Get(device.NewTensorMap(buf, row))
	reads := define(dev, target.Bounds{}, mapParam(ir.F32), ir.Param{Type: pointer(ir.F32), NoAlias: true, ReadOnly: true})
	writes := define(dev, target.Bounds{}, mapParam(ir.F32), ir.Param{Type: pointer(ir.F32), NoAlias: true})
	must.Succeed(t, reads.Launch(one, m, buf))
	must.Succeed(t, writes.Launch(one, m, buf.Slice(64, 128)))
	wantError(t, writes.Launch(one, m, buf), device.ErrArgument, "overlaps")
	must.Succeed(t, buf.Free())
	wantError(t, reads.Launch(one, m, nil), device.ErrClosed, "has been freed")
	wantError(t, must.ErrOf(device.NewTensorMap(buf, row)), device.ErrClosed, "has been freed")
}

func TestTensorMapsSuitTheirCopies(t *testing.T) {
	type args struct{ Plain, Handed, Idle kernel.TensorMap[kernel.F32] }
	type copyArgs struct {
		Map kernel.TensorMap[kernel.F32]
		Box kernel.Shared[kernel.F32]
	}
	m := ir.NewModule()
	load := kernel.NewFunc[copyArgs, kernel.Void](m, "load").Define(func(k *kernel.Builder, p copyArgs) (none kernel.Void) {
		p.Map.Load(k, p.Box.At(k.I32(64)), []kernel.I32{k.I32(0), k.I32(0)}, kernel.NewMBarriers(k, "done", 1))
		return none
	})
	kernel.Define(m, "k", func(k *kernel.Builder, p args) {
		tile := kernel.NewShared[kernel.F32](k, "tile", 4096)
		p.Plain.Store(k, tile.At(k.I32(256)), []kernel.I32{k.I32(0)})
		load.Call(k, copyArgs{p.Handed, tile.At(k.BlockX().Mul(k.I32(256))).At(k.I32(64))}) // 512 bytes past
	})
	dev, _ := newFake(t)
	k := must.Get(must.Get(dev.Compile(t.Context(), m, nvptx.Options{})).Kernel("k"))
	mapOf := func(axes int, s target.Swizzle) *device.TensorMap {
		shape := slices.Repeat([]int{8}, axes)
		return must.Get(device.NewTensorMap(alloc[float32](dev, 512), device.TensorSpec{Shape: shape, Box: shape, Swizzle: s}))
	}
	line, square, cube := mapOf(1, target.Swizzle128), mapOf(2, target.Swizzle64), mapOf(3, target.NoSwizzle)
	must.Succeed(t, k.Launch(one, line, square, cube))
	wantError(t, k.Launch(one, square, square, cube), device.ErrArgument, "has 2 axes, but a copy in the kernel gives 1")
	wantError(t, k.Launch(one, line, cube, cube), device.ErrArgument, "has 3 axes, but a copy in the kernel gives 2")
	wantError(t, k.Launch(one, line, mapOf(2, target.Swizzle128), cube), device.ErrArgument, "odd multiple of 512")
}
