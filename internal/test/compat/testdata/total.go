package kernels

import "github.com/gonvvm/gonvvm/kernel/gpu"

func sum[T float32 | int32](x, total []T) {
	gpu.AtomicAdd(&total[0], x[gpu.ThreadX()])
}

//gonvvm:kernel
var SumF32 = sum[float32]

//gonvvm:extern
func twice(x int32) int32 // made with kernel.NewFunc(m, "twice")

//gonvvm:export
func Total(x []int32) int32 {
	var total int32
	for _, v := range x {
		total += twice(v)
	}
	return total
}
