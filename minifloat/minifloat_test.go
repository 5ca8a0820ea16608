package minifloat_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/gonvvm/gonvvm/minifloat"
)

func ExampleFrom() {
	fmt.Println(minifloat.From[minifloat.BFloat16](math.Pi))
	fmt.Println(minifloat.From[minifloat.E4M3](math.Pi))
	fmt.Println(minifloat.From[minifloat.E5M2](1e6)) // too large, so it becomes the greatest finite value
	// Output:
	// 3.140625
	// 3.25
	// 57344
}

// Every finite number survives, and each gap is split in the middle, ties to even.
func checkRounding[T minifloat.Float](t *testing.T, least, largest float64, top, sign T) {
	t.Helper()
	if float64(T(1).Float32()) != least || float64(top.Float32()) != largest {
		t.Errorf("%T runs from %v to %v", top, T(1).Float32(), top.Float32())
	}
	for n := T(0); n < top; n++ {
		low, high := float64(n.Float32()), float64((n + 1).Float32())
		middle := (low + high) / 2
		for x, want := range map[float64]T{low: n, high: n + 1, middle: n + n%2, math.Nextafter(middle, 0): n, math.Nextafter(middle, high): n + 1} {
			if got, negative := minifloat.From[T](x), minifloat.From[T](-x); got != want || negative != want|sign || negative.Float32() != -got.Float32() {
				t.Fatalf("%T of ±%v is %#x and %#x, want %#x", n, x, uint16(got), uint16(negative), uint16(want))
			}
		}
	}
	if nan := minifloat.From[T](math.NaN()).Float32(); !math.IsNaN(float64(nan)) {
		t.Errorf("%T of NaN is %v", top, nan)
	}
	if got := minifloat.From[T](math.Inf(1)); sign == 0x80 && got != top || sign != 0x80 && !math.IsInf(float64(got.Float32()), 1) {
		t.Errorf("%T of infinity is %v", top, got.Float32())
	}
}

func TestRounding(t *testing.T) {
	checkRounding[minifloat.Float16](t, 0x1p-24, 65504, 0x7bff, 0x8000)
	checkRounding[minifloat.BFloat16](t, 0x1p-133, 0x1.fep127, 0x7f7f, 0x8000)
	checkRounding[minifloat.E4M3](t, 0x1p-9, 448, 0x7e, 0x80)
	checkRounding[minifloat.E5M2](t, 0x1p-16, 57344, 0x7b, 0x80)
}
