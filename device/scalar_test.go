package device_test

import (
	"encoding/binary"
	"encoding/hex"
	"math"
	"testing"

	"github.com/x448/float16"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/minifloat"
)

func TestScalarsArePacked(t *testing.T) {
	type mode int16
	type count int
	dev, f := newFake(t)
	for _, c := range []struct {
		param ir.Type
		arg   any
		want  string
	}{
		{ir.I1, true, "01"},
		{ir.I1, false, "00"},
		{ir.I8, int8(-2), "fe"},
		{ir.I8, uint8(200), "c8"},
		{ir.I8, -128, "80"},
		{ir.I16, int16(-2), "feff"},
		{ir.I16, mode(-3), "fdff"},
		{ir.I32, count(-3), "fdffffff"},
		{ir.I32, int32(-1), "ffffffff"},
		{ir.I32, uint32(1 << 31), "00000080"},
		{ir.I32, math.MaxInt32, "ffffff7f"},
		{ir.I32, uint(math.MaxUint32), "ffffffff"},
		{ir.I32, 1e6, "40420f00"},
		{ir.I64, 1 << 40, "0000000000010000"},
		{ir.I64, int64(math.MinInt64), "0000000000000080"},
		{ir.I64, uint64(math.MaxUint64), "ffffffffffffffff"},
		{ir.I128, -2, "feffffffffffffffffffffffffffffff"},
		{ir.I128, uint(math.MaxUint64), "ffffffffffffffff0000000000000000"},
		{ir.I128, [2]uint64{1, 2}, "01000000000000000200000000000000"},
		{ir.F16, float16.Fromfloat32(1), "003c"},
		{ir.F16, uint16(0x7c01), "017c"},
		{ir.F16, 65519.9, "ff7b"},
		{ir.F16, math.Inf(-1), "00fc"},
		{ir.BF16, uint16(0x3f80), "803f"},
		{ir.BF16, minifloat.From[minifloat.BFloat16](1), "803f"},
		{ir.Array(1, ir.BF16), [1]minifloat.BFloat16{0x3f80}, "803f"},
		{ir.I8, minifloat.From[minifloat.E4M3](1), "38"},
		{ir.I8, minifloat.From[minifloat.E5M2](-1), "bc"},
		{ir.BF16, -2, "00c0"},
		{ir.BF16, math.NaN(), "c07f"},
		{ir.F32, math.Float32frombits(0x7fa00001), "0100a07f"},
		{ir.F32, 0.1, "cdcccc3d"},
		{ir.F32, 2, "00000040"},
		{ir.F32, 0, "00000000"},
		{ir.F32, 1e-60, "00000000"},
		{ir.F64, 0.1, "9a9999999999b93f"},
		{ir.F64, math.MinInt64, "000000000000e0c3"},
		{pointer(ir.F32), nil, "0000000000000000"},
	} {
		err := taking(dev, c.param).Launch(one, c.arg)
		if got := hex.EncodeToString(f.launched.Params); err != nil || got != c.want {
			t.Errorf("%T(%[1]v) as %v: got %s, %v; want %s", c.arg, c.param, got, err, c.want)
		}
	}
}

func TestWrongScalarsAreRefused(t *testing.T) {
	dev, _ := newFake(t)
	for _, c := range []struct {
		param ir.Type
		arg   any
		want  string
	}{
		{ir.I32, int64(1), "kernel k: parameter 1 (p) wants i32 (int32 or uint32), but got int64"},
		{ir.I32, float32(1), "but got float32"},
		{ir.I32, "1", "but got string"},
		{ir.I32, nil, "but got nil"},
		{ir.I32, alloc[int32](dev, 1), "but got *device.Buffer[int32]"},
		{ir.I32, 1 << 31, "2147483648 fits only as an unsigned number; if that is meant, convert it to uint32"},
		{ir.I32, 1 << 32, "4294967296 does not fit"},
		{ir.I32, math.MinInt32 - 1, "-2147483649 does not fit"},
		{ir.I32, uint(1 << 32), "does not fit"},
		{ir.I32, 2.5, "2.5 is not a whole number"},
		{ir.I32, math.NaN(), "NaN is not a whole number"},
		{ir.I64, math.Pow(2, 63), "does not fit"},
		{ir.I1, 1, "wants i1 (bool), but got int"},
		{ir.I8, true, "but got bool"},
		{ir.I16, float16.Fromfloat32(1), "but got float16.Float16"},
		{ir.BF16, float16.Fromfloat32(1), "wants bfloat (minifloat.BFloat16)"},
		{ir.F16, minifloat.BFloat16(1), "but got minifloat.BFloat16"},
		{ir.I16, minifloat.BFloat16(1), "but got minifloat.BFloat16"},
		{ir.I16, minifloat.E4M3(1), "but got minifloat.E4M3"},
		{ir.F16, 65520.0, "65520 is too large"},
		{ir.BF16, 3.4e38, "too large"},
		{ir.F32, 1e39, "too large"},
		{ir.F32, 1<<24 + 1, "would be rounded"},
		{ir.F64, 1<<53 + 1, "would be rounded"},
		{ir.F32, int32(1), "wants float (float32), but got int32"},
		{ir.F64, float32(1), "but got float32"},
		{pointer(ir.F32), 0, "(a *device.Buffer), but got int"},
		{pointer(ir.F32), []float32{1}, "use device.Upload"},
	} {
		wantError(t, taking(dev, c.param).Launch(one, c.arg), device.ErrArgument, c.want)
	}
}

// A float64 just beside a tie goes the wrong way if it is first rounded to float32.
func TestNarrowFloatsAreRoundedOnce(t *testing.T) {
	dev, f := newFake(t)
	for _, c := range []struct {
		param   ir.Type
		largest uint16
		value   func(uint16) float32
	}{
		{ir.F16, 0x7bff, func(b uint16) float32 { return float16.Frombits(b).Float32() }},
		{ir.BF16, 0x7f7f, func(b uint16) float32 { return math.Float32frombits(uint32(b) << 16) }},
	} {
		k := taking(dev, c.param)
		for b := range c.largest {
			tie := (float64(c.value(b)) + float64(c.value(b+1))) / 2
			for x, want := range map[float64]uint16{
				math.Nextafter(tie, 0): b, tie: b + b&1, math.Nextafter(tie, math.Inf(1)): b + 1, -tie: 0x8000 + b + b&1,
			} {
				err := k.Launch(one, x)
				if got := binary.LittleEndian.Uint16(f.launched.Params); err != nil || got != want {
					t.Fatalf("%x as %v: got %#x, %v; want %#x", x, c.param, got, err, want)
				}
			}
		}
	}
}
