package rules

// A test is no part of the kernels' package when that is compiled.
func init() { table[0] = 3 }
