// Package later is checked for sm_80, without the rule divergent-barrier.
package later

import "github.com/gonvvm/gonvvm/kernel/vet/testdata/helpers"

//gonvvm:intrinsic sreg.clusterid.x
func cluster() int32 { return 0 }

//gonvvm:kernel
func K(x []int32) {
	x[0] = cluster() // want `sm_90.*\[target\]`
	helpers.FirstWarpWaits()
}
