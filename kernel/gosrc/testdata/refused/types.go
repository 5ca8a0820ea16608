package refused

import (
	"math" // want go-types: imported and not used

	"github.com/gonvvm/gonvvm/kernel/gpu"
)

//gonvvm:kernal // want go-directive: did you mean kernel?
func A(x []float32) {
	if gpu.GlobalX() < len(x) { // want go-types: int32(len(x))
		gpu.Barier() // want go-types: did you mean Barrier?
	}
	//gonvvm:unroll 0 // want go-directive: not a positive number
	for range 3 {
	}
	//gonvvm:unroll // want go-directive: does not apply
	unused := 1 // want go-types: declared and not used
}

// gonvvm:kernel // want go-directive: no space
func B() {}

//gonvvm:kernel now // want go-directive: too much
//gonvvm:bounds block=2048 // want go-directive: 1024
//gonvvm:bounds threads=2 // want go-directive: not a bound
//gonvvm:align 3 x // want go-directive: power of two
//gonvvm:noalias // want go-directive: must follow
func C(x []int) {}

//gonvvm:kernel
//gonvvm:extern // want go-directive: contradicts
func D() {}

type T int

//gonvvm:kernel // want go-directive: does not apply
func (T) Method() {}
