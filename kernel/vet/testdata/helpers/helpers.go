// Package helpers has a directive and no kernel, which is no fault.
package helpers

import "github.com/gonvvm/gonvvm/kernel/gpu"

//gonvvm:inline
func Count(x []int) int { return distinct(x) }

func distinct(x []int) int { return len(map[int]bool{x[0]: true}) }

func FirstWarpWaits() {
	if gpu.ThreadX() < 32 {
		gpu.Barrier()
	}
	gpu.Fence()
}
