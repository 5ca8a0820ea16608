package tested_test

import "github.com/gonvvm/gonvvm/kernel/vet/testdata/tested"

//gonvvm:kernel
func Outer(x []int) { x[0] = tested.ForTest() }
