package kernels

import "github.com/gonvvm/gonvvm/kernel/gpu"

//gonvvm:kernel
func Shift(x []float32) {
	i := gpu.ThreadX()
	if i < 16 {
		gpu.Barrier()
	}
	x[i]++
}
