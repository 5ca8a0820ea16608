package kernels

import "github.com/gonvvm/gonvvm/kernel/gpu"

//gonvvm:kernel
func Scale(a float32, x []float32) {
	x[gpu.GlobalX()] *= a
}
