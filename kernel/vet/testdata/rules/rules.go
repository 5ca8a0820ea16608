package rules

import (
	"github.com/gonvvm/gonvvm/kernel/gpu"
	"github.com/gonvvm/gonvvm/kernel/vet/testdata/helpers"
)

var table = [2]int{1, 2}

//gonvvm:extern
func fromTheBuilder() int { return 0 }

//gonvvm:kernel
func Divergent(x []int) {
	if gpu.ThreadX() == 0 {
		gpu.Barrier() // want `can miss this barrier.*\[divergent-barrier\]`
	}
	x[0] = table[x[0]] + fromTheBuilder()
}

//gonvvm:kernel
func Imported() {
	helpers.FirstWarpWaits() // want `\[divergent-barrier\]; source: .*helpers.go:13:\d+ in helpers.FirstWarpWaits`
}

// No target is named, and some have this.
//
//gonvvm:intrinsic sreg.clusterid.x
func cluster() int32 { return 0 }

//gonvvm:kernel
func Later(x []int32) { x[0] = cluster() }
