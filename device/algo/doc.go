// Package algo has the algorithms that most GPU programs need: reduction, scan, sort, selection, histogram
// and random numbers. They work on buffers of any length, on a GPU and on the simulator.
//
//	total, err := algo.Sum(x)
//	err = algo.Sort(nil, x, x)
//
// A function whose first parameter is a stream queues its work there and returns at once. The stream can be
// nil, or the one that records a graph. Scratch memory comes from the device's pool.
//
// Each kernel is compiled when a device first needs it, so a GPU needs llc or libNVVM. An element can have up
// to 128 bytes.
package algo
