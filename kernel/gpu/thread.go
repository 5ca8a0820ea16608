package gpu

import (
	"iter"
	"time"
)

// ThreadX returns the thread's index in its block, along x.
//
//gonvvm:intrinsic sreg.tid.x
func ThreadX() int32 { return 0 }

// BlockX returns the block's index in the grid, along x.
//
//gonvvm:intrinsic sreg.ctaid.x
func BlockX() int32 { return 0 }

// BlockDimX returns the number of threads in a block, along x.
//
//gonvvm:intrinsic sreg.ntid.x
func BlockDimX() int32 { return 1 }

// GridDimX returns the number of blocks in the grid, along x.
//
//gonvvm:intrinsic sreg.nctaid.x
func GridDimX() int32 { return 1 }

// GlobalX returns the thread's index in the grid, along x. It wraps at 2^31; [GridStride] does not.
func GlobalX() int32 { return BlockX()*BlockDimX() + ThreadX() }

// ThreadY returns the thread's index in its block, along y.
//
//gonvvm:intrinsic sreg.tid.y
func ThreadY() int32 { return 0 }

// BlockY returns the block's index in the grid, along y.
//
//gonvvm:intrinsic sreg.ctaid.y
func BlockY() int32 { return 0 }

// BlockDimY returns the number of threads in a block, along y.
//
//gonvvm:intrinsic sreg.ntid.y
func BlockDimY() int32 { return 1 }

// GridDimY returns the number of blocks in the grid, along y.
//
//gonvvm:intrinsic sreg.nctaid.y
func GridDimY() int32 { return 1 }

// GlobalY returns the thread's index in the grid, along y.
func GlobalY() int32 { return BlockY()*BlockDimY() + ThreadY() }

// ThreadZ returns the thread's index in its block, along z.
//
//gonvvm:intrinsic sreg.tid.z
func ThreadZ() int32 { return 0 }

// BlockZ returns the block's index in the grid, along z.
//
//gonvvm:intrinsic sreg.ctaid.z
func BlockZ() int32 { return 0 }

// BlockDimZ returns the number of threads in a block, along z.
//
//gonvvm:intrinsic sreg.ntid.z
func BlockDimZ() int32 { return 1 }

// GridDimZ returns the number of blocks in the grid, along z.
//
//gonvvm:intrinsic sreg.nctaid.z
func GridDimZ() int32 { return 1 }

// GlobalZ returns the thread's index in the grid, along z.
func GlobalZ() int32 { return BlockZ()*BlockDimZ() + ThreadZ() }

// GridStride shares the indices 0 to n-1 among all threads along x, whatever the size
// of the grid. Use it with range.
func GridStride[T Integer](n T) iter.Seq[T] {
	return func(yield func(T) bool) {
		threads := int64(uint32(BlockDimX()))
		stride := int64(uint32(GridDimX())) * threads
		for i := int64(uint32(BlockX()))*threads + int64(uint32(ThreadX())); i < int64(n); i = advance(i, stride) {
			if !yield(T(i)) {
				return
			}
		}
	}
}

// advance is a primitive. It promises that the sum does not wrap, so that a loop can be unrolled.
func advance(i, stride int64) int64 { return i + stride }

// Clock returns the multiprocessor's cycle counter. The host counts nanoseconds.
//
//gonvvm:intrinsic sreg.clock64
func Clock() int64 { return time.Now().UnixNano() }
