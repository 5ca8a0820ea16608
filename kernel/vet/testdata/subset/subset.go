package subset

import "github.com/gonvvm/gonvvm/kernel/vet/testdata/helpers"

var kept *int

//gonvvm:kernel
func K(x []int) {
	defer host()            // want `^there is no defer on the device \[go-subset\]; hint: make the call`
	x[0] = helpers.Count(x) // want `no maps .*helpers.go:9:\d+ in helpers.distinct, reached from .* in helpers.Count, reached from .* in K;`
	other()
}

func host() { go host() }
