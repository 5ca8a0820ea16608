package kernels

import "github.com/gonvvm/gonvvm/kernel/gpu"

//gonvvm:kernel
func Saxpy(n int32, a float32, x, y []float32) {
	if i := gpu.GlobalX(); i < n {
		y[i] = a*x[i] + y[i]
	}
}
