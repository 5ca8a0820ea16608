package gpu_test

import (
	"github.com/gonvvm/gonvvm/kernel/gpu"
)

//gonvvm:kernel
func Norm(x []float32, total *float32) {
	var sum float32
	for i := range gpu.GridStride(len(x)) {
		sum = gpu.FMA(x[i], x[i], sum)
	}
	sum = gpu.BlockReduce(sum, func(a, b float32) float32 { return a + b })
	if gpu.ThreadX() == 0 {
		gpu.AtomicAdd(total, sum)
	}
}

// On the host, a kernel is a grid of one thread. One that suits any grid gives its whole result.
func Example() {
	var total float32
	Norm([]float32{3, 4}, &total)
	gpu.Printf("%.1f\n", gpu.Sqrt(total))
	// Output: 5.0
}
