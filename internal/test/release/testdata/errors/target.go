package kernels

import "github.com/gonvvm/gonvvm/kernel/gpu"

//gonvvm:kernel
func Leader(x []int32) {
	if gpu.Elect() {
		x[0] = 1
	}
}
