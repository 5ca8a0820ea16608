package operations

import (
	"math"

	"github.com/gonvvm/gonvvm/kernel/gpu"
)

func arithmetic[T gpu.Floating16](x, y, z gpu.Packed[T]) [11]gpu.Packed[T] {
	return [11]gpu.Packed[T]{x, x.Add(y), x.Sub(y), x.Mul(y), x.Div(y), x.FMA(y, z), x.Min(y), x.Max(y), x.Neg(), x.Abs(), gpu.Pack(y.High(), x.Low())}
}

// Pairs takes three pairs of numbers for each thread.
//
//gonvvm:kernel
func Pairs(in [][3][2]float32, halves [][11]gpu.F16x2, brains [][11]gpu.BF16x2) {
	for i := range gpu.GridStride(len(in)) {
		var h [3]gpu.F16x2
		var b [3]gpu.BF16x2
		for j, pair := range in[i] {
			h[j], b[j] = gpu.PackF32[gpu.F16x2](pair[0], pair[1]), gpu.PackF32[gpu.BF16x2](pair[0], pair[1])
		}
		halves[i], brains[i] = arithmetic(h[0], h[1], h[2]), arithmetic(b[0], b[1], b[2])
	}
}

// Rounded is a number in each narrow format.
type Rounded struct {
	One  gpu.E4M3
	Two  [2]gpu.E5M2
	Is   bool
	TF32 uint32
}

var oneAndAHalf = gpu.ToFloat8[gpu.E4M3](1.5)

//gonvvm:kernel
func Round(in []float32, out []Rounded) {
	for i := range gpu.GridStride(len(in)) {
		x := in[i]
		one := gpu.ToFloat8[gpu.E4M3](x)
		out[i] = Rounded{one, gpu.ToFloat8x2[gpu.E5M2](x, x/4), one == oneAndAHalf, math.Float32bits(float32(gpu.ToTF32(x)))}
	}
}

//gonvvm:kernel
func Widen(in []gpu.E4M3, out [][3]float32) {
	others := gpu.View[gpu.E5M2](in)
	for i := range gpu.GridStride(len(in)) {
		pair := gpu.FromFloat8x2([2]gpu.E4M3{0x38, in[i]})
		out[i] = [3]float32{in[i].Float32(), others[i].Float32(), pair.High().Float32() * pair.Low().Float32()}
	}
}
