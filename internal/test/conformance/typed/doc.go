// Package typed has only tests. They take each family of operations in package kernel
// through every back end that knows its target, compare the GPU's results with plain
// Go's, and check that an older target is refused by name.
package typed
