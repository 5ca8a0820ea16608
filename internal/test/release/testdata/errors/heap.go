package kernels

import "github.com/gonvvm/gonvvm/kernel/gpu"

//gonvvm:kernel
func Smooth(x []float32) {
	window := make([]float32, len(x))
	x[gpu.GlobalX()] = window[0]
}
