package kernels

import "example.com/physics"

//gonvvm:kernel
func Fall(x []float32) {
	x[0] *= physics.G
}
