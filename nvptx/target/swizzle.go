package target

// Swizzle is a pattern that spreads the rows of a tile over the banks of
// shared memory. Its value is the span in bytes within which it permutes
// 16-byte chunks.
type Swizzle int

// The patterns that tensor maps and warpgroup matrix operations share.
const (
	NoSwizzle  Swizzle = 0
	Swizzle32  Swizzle = 32
	Swizzle64  Swizzle = 64
	Swizzle128 Swizzle = 128
)
