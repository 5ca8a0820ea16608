// Package conformance holds no code. Its tests run every operation of the
// builder through every back end, and compare the GPU's results with plain Go's.
package conformance
