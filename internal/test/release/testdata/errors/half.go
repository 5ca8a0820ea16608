package kernels

import "github.com/gonvvm/gonvvm/kernel/gpu"

//gonvvm:kernel
func Double(x []gpu.F16) {
	x[gpu.GlobalX()] *= 2
}
