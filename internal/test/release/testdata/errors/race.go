package kernels

import "github.com/gonvvm/gonvvm/kernel/gpu"

//gonvvm:kernel
func Sum(x, total []float32) {
	total[0] += x[gpu.GlobalX()]
}
