package kernels

import "github.com/gonvvm/gonvvm/kernel/gpu"

//gonvvm:kernel
func Clear(x []float32) {
	if i := gpu.GlobalX(); i < len(x) {
		x[i] = 0
	}
}
