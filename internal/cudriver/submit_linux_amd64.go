package cudriver

import "unsafe"

// A launch is two calls of the driver. Going from Go to C and back for each, and keeping
// the goroutine on its thread between them, would add a tenth to its time. So a few
// instructions make both calls in one visit.

// submitEntry is the address of that code, which follows C's convention.
var submitEntry uintptr

// cgocall is the runtime's way into C, which purego also takes.
//
//go:linkname cgocall runtime.cgocall
func cgocall(fn uintptr, arg unsafe.Pointer) int32

// submit makes the frame's context current, and calls fn with its arguments.
func (f *launchFrame) submit(fn function) error {
	f.setCurrent, f.launch = addresses[cuCtxSetCurrent], addresses[fn]
	if result := Result(cgocall(submitEntry, unsafe.Pointer(f))); result != 0 {
		return result
	}
	return nil
}
