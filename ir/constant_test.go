package ir_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/x448/float16"

	"github.com/gonvvm/gonvvm/internal/llvm/ll"
	"github.com/gonvvm/gonvvm/ir"
)

func bitsOf(v ir.Value) uint64 {
	bits, _ := ll.FloatBits(v.LLIR())
	return bits
}

func TestEveryHalfIsKept(t *testing.T) {
	for bits := range uint64(1 << 16) {
		for _, typ := range []ir.Type{ir.F16, ir.BF16} {
			if got := bitsOf(ir.FloatBits(typ, bits)); got != bits {
				t.Fatalf("%v %#x becomes %#x", typ, bits, got)
			}
		}
	}
}

func TestFloatsRoundToNearest(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 50_000 {
		x := math.Ldexp(r.Float64()*4-2, r.IntN(286)-160)
		if got, want := bitsOf(ir.Float(ir.F32, x)), uint64(math.Float32bits(float32(x))); got != want {
			t.Fatalf("float %g is %#x, want %#x", x, got, want)
		}
		narrow := float32(math.Ldexp(float64(r.IntN(1<<14)-1<<13), r.IntN(42)-40)) // often a tie
		if got, want := bitsOf(ir.Float(ir.F16, float64(narrow))), uint64(float16.Fromfloat32(narrow)); got != want {
			t.Fatalf("half %g is %#x, want %#x", narrow, got, want)
		}
	}
}

func TestHalfIsRoundedOnce(t *testing.T) {
	// Through float32 this would become a tie, and then round down.
	if got := bitsOf(ir.Float(ir.F16, 1+0x1p-11+0x1p-40)); got != 0x3c01 {
		t.Errorf("got %#x", got)
	}
}
