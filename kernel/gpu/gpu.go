// Package gpu gives the device's operations to kernels that are written in plain Go. Package kernel/gosrc
// and the gonvvm command compile such kernels. Most kernels need only a few of these:
//
//   - [GlobalX], [ThreadX] and [BlockX] tell a thread where it is, and [GridStride] shares a loop among all threads.
//   - [Shared] returns a block's shared memory, and [Barrier] waits for the block's threads.
//   - [BlockReduce], [Shuffle] and [AtomicAdd] combine the values of several threads.
//   - [Printf] prints from the device.
//
// The package is ordinary Go, so gofmt, vet and gopls work on kernels, and the host can call them as
// functions. There a kernel runs as a grid of one thread: each index is 0, each extent is 1, a barrier has
// nobody to wait for, and a copy is done at once. Only the matrix operations, which need a whole warp, panic there.
package gpu

import (
	"embed"
	"fmt"

	"github.com/gonvvm/gonvvm/kernel/internal/gosrc/gpusource"
)

// The compiler reads these very files. A body is device code, unless the function has an
// intrinsic directive or is among the compiler's primitives.
//
//go:embed gpu.go thread.go block.go warp.go collective.go cluster.go atomic.go access.go view.go copy.go mbarrier.go
//go:embed math.go bits.go half.go packed.go narrow.go mma.go matrix.go
var files embed.FS

func init() { gpusource.Files = files }

type (
	// Integer is any integer type.
	Integer interface {
		~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~uintptr
	}
	// Float is float32 or float64.
	Float interface{ ~float32 | ~float64 }
	// Number is any integer or float type.
	Number interface{ Integer | Float }
)

// onDevice is a primitive, and true there.
func onDevice() bool { return false }

// Printf prints to the host's standard output, when the host next waits for the device.
// The format is a constant, with Go's verbs for numbers, bools, pointers and constant strings.
func Printf(format string, args ...any) { fmt.Printf(format, args...) }
