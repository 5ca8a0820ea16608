package device_test

import (
	"encoding/hex"
	"strings"
	"testing"

	"github.com/x448/float16"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/internal/testing/must"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/minifloat"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

func saxpy(dev *device.Device) *device.Kernel {
	return define(dev, target.Bounds{},
		ir.Param{Name: "n", Type: ir.I32}, ir.Param{Name: "a", Type: ir.F32},
		ir.Param{Name: "x", Type: pointer(ir.F32), NoAlias: true, ReadOnly: true},
		ir.Param{Name: "y", Type: pointer(ir.F32)})
}

func wantBlock(t *testing.T, f *fake, want string) {
	t.Helper()
	if got, want := hex.EncodeToString(f.launched.Params), strings.ReplaceAll(want, " ", ""); got != want {
		t.Errorf("the parameters are\n%s, want\n%s", got, want)
	}
}

func TestArgumentsGoToTheirOffsets(t *testing.T) {
	dev, f := newFake(t)
	k, x, y := saxpy(dev), alloc[float32](dev, 8), alloc[float32](dev, 8)
	must.Succeed(t, k.Launch(one, 3, 2.0, x.Slice(1, 4), y))
	wantBlock(t, f, "03000000 00000040 0400000001000000 0000000002000000")
	must.Succeed(t, k.Launch(one, 0, 0, alloc[float32](dev, 0), nil))
	wantBlock(t, f, strings.Repeat("00", 24))
	wantError(t, k.Launch(one, 3, x, y), device.ErrArgument,
		"kernel k: it takes 4 arguments (n i32, a float, x float addrspace(1)*, y float addrspace(1)*), but got 3")
}

func TestAggregatesArePackedToTheDeviceLayout(t *testing.T) {
	type inner struct {
		tag  uint8
		_    [7]byte
		wide int
	}
	type args struct {
		On    bool
		Lanes [2]float32
		inner inner
		data  *device.Buffer[int16]
		Z     complex64
	}
	dev, f := newFake(t)
	k := taking(dev, ir.Struct(ir.I1, ir.Vector(2, ir.F32), ir.PackedStruct(ir.I8, ir.I32), pointer(ir.I16), ir.Struct(ir.F32, ir.F32)))
	good := args{true, [2]float32{1, 2}, inner{tag: 7, wide: -2}, alloc[int16](dev, 1), 1 + 2i}
	must.Succeed(t, k.Launch(one, good))
	wantBlock(t, f, "0100000000000000 0000803f00000040 07feffffff000000 0000000001000000 0000803f00000040")

	bad := good
	bad.inner.wide = 1 << 40
	wantError(t, k.Launch(one, bad), device.ErrArgument, "parameter 1 (p) at .inner.wide wants i32, but got int: 1099511627776 does not fit")
	bad = good
	bad.data = nil
	wantError(t, k.Launch(one, bad), device.ErrArgument, "at .data wants i16 addrspace(1)*, but got *device.Buffer[int16]: it is nil")
	wantError(t, k.Launch(one, good.inner), device.ErrArgument, "(a struct of 5 fields), but got device_test.inner")
	wantError(t, k.Launch(one, &good), device.ErrArgument, "but got *device_test.args")
	must.Succeed(t, good.data.Free())
	wantError(t, k.Launch(one, good), device.ErrClosed, "the buffer has been freed")

	k = taking(dev, ir.Array(2, ir.I16))
	must.Succeed(t, k.Launch(one, [2]int{1, -1}))
	wantBlock(t, f, "0100 ffff")
	wantError(t, k.Launch(one, [2]int32{}), device.ErrArgument, "at [0] wants i16")
	wantError(t, k.Launch(one, [3]int16{}), device.ErrArgument, "(an array of 2), but got [3]int16")
}

func TestBufferElementsMatchThePointee(t *testing.T) {
	type pair struct {
		Key   int32
		Value float64
	}
	type body struct {
		Mass float32
		At   [4]float32
	}
	type paddedBody struct {
		Mass float32
		_    [12]byte
		At   [4]float32
	}
	dev, _ := newFake(t)
	pairType, bodyType := ir.Struct(ir.I32, ir.F64), ir.Struct(ir.F32, ir.Vector(4, ir.F32))
	for _, c := range []struct {
		pointee ir.Type
		buffer  any
		want    string
	}{
		{ir.I32, alloc[uint32](dev, 1), ""},
		{ir.I64, alloc[int](dev, 1), ""},
		{ir.I1, alloc[bool](dev, 1), ""},
		{ir.I8, alloc[pair](dev, 1), ""},
		{ir.I128, alloc[[2]uint64](dev, 1), ""},
		{ir.F16, alloc[float16.Float16](dev, 1), ""},
		{ir.BF16, alloc[uint16](dev, 1), ""},
		{ir.BF16, alloc[minifloat.BFloat16](dev, 1), ""},
		{ir.Vector(2, ir.BF16), alloc[minifloat.BFloat16](dev, 2), ""},
		{ir.Vector(2, ir.F16), alloc[minifloat.Float16](dev, 2), ""},
		{ir.Vector(4, ir.I8), alloc[minifloat.E4M3](dev, 4), ""},
		{ir.F16, alloc[minifloat.BFloat16](dev, 1), "is not half"},
		{ir.Vector(2, ir.F16), alloc[minifloat.BFloat16](dev, 2), "is not half"},
		{ir.Vector(4, ir.F32), alloc[float32](dev, 4), ""},
		{ir.Vector(4, ir.F32), alloc[[4]float32](dev, 1), ""},
		{ir.Vector(3, ir.F32), alloc[[4]float32](dev, 1), ""},
		{ir.Vector(2, ir.F32), alloc[complex64](dev, 1), ""},
		{ir.Array(3, ir.Vector(2, ir.F64)), alloc[float64](dev, 6), ""},
		{ir.Array(3, pairType), alloc[pair](dev, 3), ""},
		{pairType, alloc[pair](dev, 1), ""},
		{bodyType, alloc[paddedBody](dev, 1), ""},
		{pointer(ir.F32), alloc[uint64](dev, 1), ""},

		{ir.F32, alloc[int32](dev, 1), "wants float addrspace(1)*, but got *device.Buffer[int32]: int32 is not float (float32)"},
		{ir.F32, alloc[float64](dev, 1), "float64 is not float"},
		{ir.I32, alloc[int](dev, 1), "int is not i32"},
		{ir.BF16, alloc[float16.Float16](dev, 1), "is not bfloat"},
		{ir.Vector(4, ir.F32), alloc[int32](dev, 4), "int32 is not float"},
		{ir.Vector(3, ir.F32), alloc[[3]float32](dev, 1), "[3]float32 takes 12 bytes, but <3 x float> takes 16"},
		{ir.Struct(ir.I32, ir.I64), alloc[pair](dev, 1), ".Value (float64) is not i64"},
		{ir.Struct(ir.I32), alloc[pair](dev, 1), "a struct of 1 fields"},
		{bodyType, alloc[body](dev, 1), ".At ([4]float32) is at offset 4 in Go and 16 on the device"},
		{pointer(ir.F32), alloc[float64](dev, 1), "uint64 in a buffer"},
	} {
		k := taking(dev, pointer(c.pointee))
		for range 2 { // the second time, a match is remembered
			wantError(t, k.Launch(one, c.buffer), device.ErrArgument, c.want)
		}
	}
}

func TestUnusableBuffersAreRefused(t *testing.T) {
	dev, _ := newFake(t)
	other, _ := newFake(t)
	k, freed := taking(dev, pointer(ir.F32)), alloc[float32](dev, 4)
	view := freed.Slice(0, 2)
	must.Succeed(t, k.Launch(one, freed))
	must.Succeed(t, freed.Free())
	for _, kind := range []error{device.ErrArgument, device.ErrClosed} {
		wantError(t, k.Launch(one, freed), kind, "parameter 1 (p)")
		wantError(t, k.Launch(one, view), kind, "has been freed")
	}
	for want, buffer := range map[string]any{
		"belongs to another device":   alloc[float32](other, 4),
		"pass an untyped nil":         (*device.Buffer[float32])(nil),
		"is nil or zero":              new(device.Buffer[float32]),
		"Slice(1, 9) is out of range": alloc[float32](dev, 4).Slice(1, 9),
		"int32 is not float":          alloc[int32](dev, 4),
	} {
		wantError(t, k.Launch(one, buffer), device.ErrArgument, want)
	}
}

func TestViewsMustBeAligned(t *testing.T) {
	dev, _ := newFake(t)
	x := alloc[float32](dev, 16)
	for _, p := range []ir.Param{{Type: pointer(ir.Vector(4, ir.F32))}, {Type: pointer(ir.F32), Align: 16}} {
		k := define(dev, target.Bounds{}, p)
		must.Succeed(t, k.Launch(one, x.Slice(4, 8)))
		must.Succeed(t, k.Launch(one, x.Slice(3, 3)))
		wantError(t, k.Launch(one, x.Slice(3, 8)), device.ErrArgument, "a multiple of 16 bytes, and this is 12 past one")
	}
}

func TestNoAliasIsEnforced(t *testing.T) {
	dev, _ := newFake(t)
	x := alloc[float32](dev, 8)
	plain := ir.Param{Type: pointer(ir.F32)}
	read := ir.Param{Type: plain.Type, ReadOnly: true}
	only := ir.Param{Type: plain.Type, NoAlias: true}
	onlyRead := ir.Param{Type: plain.Type, NoAlias: true, ReadOnly: true}
	for _, c := range []struct {
		a, b ir.Param
		x, y any
		want string
	}{
		{plain, plain, x, x, ""},
		{onlyRead, read, x, x, ""},
		{only, only, x.Slice(0, 4), x.Slice(4, 8), ""},
		{only, only, x, x.Slice(2, 2), ""},
		{only, only, nil, nil, ""},
		{only, read, x, x, "parameter 1 (a) overlaps parameter 2 (b)"},
		{plain, onlyRead, x.Slice(0, 5), x.Slice(4, 8), "parameter 2 (b) overlaps parameter 1 (a)"},
		{onlyRead, ir.Param{Type: ir.Struct(plain.Type)}, x, [1]*device.Buffer[float32]{x}, "declared NoAlias"},
	} {
		c.a.Name, c.b.Name = "a", "b"
		wantError(t, define(dev, target.Bounds{}, c.a, c.b).Launch(one, c.x, c.y), device.ErrArgument, c.want)
	}
	must.Succeed(t, x.Free()) // would wait for ever if a refused launch still held it
}

// BenchmarkChecks measures a launch without the driver's part.
func BenchmarkChecks(b *testing.B) {
	dev, _ := newFake(b)
	k, x, y := saxpy(dev), alloc[float32](dev, 8), alloc[float32](dev, 8)
	b.ReportAllocs()
	for b.Loop() {
		if err := k.Launch(one, 8, float32(2), x, y); err != nil {
			b.Fatal(err)
		}
	}
}
