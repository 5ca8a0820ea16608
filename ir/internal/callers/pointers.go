//go:build amd64 && !purego

package callers

// First returns the first return address that accept takes, from its own
// outwards, or 0. An address may lie in inlined code, or in a wrapper that the compiler
// made. accept must take one before the stack passes into C.
//
//go:noinline
func First(accept func(pc uintptr) bool) uintptr {
	for depth := 0; ; depth++ {
		if pc := returnAddress(depth); pc == 0 || accept(pc) {
			return pc
		}
	}
}

// returnAddress returns where a frame returns to, or 0 above the outermost. Depth 0 is
// the frame that calls it.
func returnAddress(depth int) uintptr
