package kernels

import "github.com/gonvvm/gonvvm/kernel/gpu"

//gonvvm:kernel
func Count(out []int32) {
	counts := gpu.Shared[[32]int32]()
	out[gpu.ThreadX()] = counts[gpu.ThreadX()] + 1
}
