package algo

import "testing"

// Shrink makes tiles of 256 elements, and portions of five tiles, until the test ends.
func Shrink(t *testing.T) {
	items, portion := maxItems, maxPortion
	maxItems, maxPortion = 1, 5*radix
	t.Cleanup(func() { maxItems, maxPortion = items, portion })
}

// KeepWorkspace has the simulator keep its workspaces as a GPU does, until the test ends.
func KeepWorkspace(t *testing.T) {
	name := lacksWorkspace
	lacksWorkspace = ""
	t.Cleanup(func() { lacksWorkspace = name })
}
