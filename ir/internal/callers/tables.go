//go:build !amd64 || purego

package callers

import "runtime"

// First returns the first return address that accept takes, from its own outwards, or 0.
// Unwinding costs by the frame, so it looks at a few at a time.
func First(accept func(pc uintptr) bool) uintptr {
	var pcs [24]uintptr
	for skip, batch := 2, 5; ; skip, batch = skip+batch, len(pcs) {
		n := runtime.Callers(skip, pcs[:batch])
		for _, pc := range pcs[:n] {
			if accept(pc) {
				return pc
			}
		}
		if n < batch {
			return 0
		}
	}
}
