package cudriver

import (
	"sync"
	"unsafe"

	"github.com/gonvvm/gonvvm/nvptx/target"
)

// launchFrame is the memory that one cuLaunchKernel reads. It lives on the heap,
// where Go moves nothing, and is reused so that a launch allocates nothing.
type launchFrame struct {
	context [1]uintptr
	args    [11]uintptr
	params  []*byte
}

var launchFrames = sync.Pool{New: func() any { return new(launchFrame) }}

// Launch queues k in s. No axis of grid or block is zero. Parameter i starts at
// params[offsets[i]]; the driver has copied them all when Launch returns.
//
// The driver gets a pointer to each parameter rather than the whole block, because
// only it knows where one that is aligned to more than 16 bytes goes.
func (c Context) Launch(k Kernel, grid, block target.Dim, shared int, s Stream, params []byte, offsets []int) error {
	f := launchFrames.Get().(*launchFrame)
	defer launchFrames.Put(f) // also keeps f, and through it params, alive
	f.params = f.params[:0]
	for _, offset := range offsets {
		f.params = append(f.params, unsafe.SliceData(params[offset:]))
	}
	f.context[0] = c.handle
	f.args = [...]uintptr{
		uintptr(k),
		uintptr(grid.X), uintptr(grid.Y), uintptr(grid.Z),
		uintptr(block.X), uintptr(block.Y), uintptr(block.Z),
		uintptr(shared), uintptr(s),
		uintptr(unsafe.Pointer(unsafe.SliceData(f.params))), 0,
	}
	return c.callWith(f.context[:], cuLaunchKernel, f.args[:])
}
