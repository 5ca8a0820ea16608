package cudriver

import (
	"sync"
	"unsafe"

	"github.com/gonvvm/gonvvm/nvptx/target"
)

// launchFrame is the memory that one launch reads. It lives on the heap,
// where Go moves nothing, and is reused so that a launch allocates nothing.
type launchFrame struct {
	context [1]uintptr
	args    [11]uintptr
	params  []*byte
	// extra hands the driver a whole block of parameters, of size bytes.
	extra   [5]uintptr
	block   *byte // keeps it alive, and off the stack
	size    uintptr
	config  launchConfig
	cluster clusterAttribute
	// These are the addresses of the two functions, for the assembly code.
	setCurrent, launch uintptr //nolint:unused // not on every system
}

// launchConfig is a CUlaunchConfig.
type launchConfig struct {
	grid, block [3]uint32
	shared      uint32
	stream      Stream
	attributes  *clusterAttribute
	count       uint32
}

// clusterAttribute is a CUlaunchAttribute, whose value is a union of 64 bytes.
type clusterAttribute struct {
	id, _ uint32
	shape [3]uint32
	_     [52]byte
}

var launchFrames = sync.Pool{New: func() any { return new(launchFrame) }}

// Launch queues k in s. No axis of grid or block is zero. Parameter i starts at
// params[offsets[i]]; the driver has copied them all when Launch returns. With nil offsets,
// params is laid out exactly as the driver would, which spares it some work.
func (c Context) Launch(k Kernel, grid, block *target.Dim, shared int, s Stream, params []byte, offsets []int) error {
	f := c.newFrame(params, offsets)
	a := &f.args
	a[0], a[7], a[8] = uintptr(k), uintptr(shared), uintptr(s)
	a[1], a[2], a[3] = uintptr(grid.X), uintptr(grid.Y), uintptr(grid.Z)
	a[4], a[5], a[6] = uintptr(block.X), uintptr(block.Y), uintptr(block.Z)
	a[9], a[10] = f.arguments(params)
	err := f.submit(cuLaunchKernel)
	launchFrames.Put(f)
	return err
}

// LaunchClusters is [Context.Launch] with the blocks in clusters of the given shape.
func (c Context) LaunchClusters(k Kernel, grid, cluster, block target.Dim, shared int, s Stream, params []byte, offsets []int) error {
	if err := cuLaunchKernelEx.present(); err != nil {
		return err
	}
	f := c.newFrame(params, offsets)
	axes := func(d target.Dim) [3]uint32 { return [...]uint32{uint32(d.X), uint32(d.Y), uint32(d.Z)} }
	f.cluster = clusterAttribute{id: 4, shape: axes(cluster)} // CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION
	f.config = launchConfig{axes(grid), axes(block), uint32(shared), s, &f.cluster, 1}
	f.args = [len(f.args)]uintptr{uintptr(unsafe.Pointer(&f.config)), uintptr(k)}
	f.args[2], f.args[3] = f.arguments(params)
	err := f.submit(cuLaunchKernelEx)
	launchFrames.Put(f)
	return err
}

// newFrame takes a frame from launchFrames and points it at the parameters.
func (c Context) newFrame(params []byte, offsets []int) *launchFrame {
	f := launchFrames.Get().(*launchFrame)
	f.context[0], f.params = c.handle, f.params[:0]
	f.block = unsafe.SliceData(params)
	for _, offset := range offsets {
		f.params = append(f.params, unsafe.SliceData(params[offset:]))
	}
	return f
}

// arguments returns the driver's kernelParams and extra, of which one at most is set.
func (f *launchFrame) arguments(params []byte) (each, extra uintptr) {
	if len(f.params) > 0 || len(params) == 0 {
		return uintptr(unsafe.Pointer(unsafe.SliceData(f.params))), 0
	}
	const pointerKey, sizeKey = 1, 2 // CU_LAUNCH_PARAM_BUFFER_POINTER and _SIZE
	f.size = uintptr(len(params))
	f.extra = [...]uintptr{pointerKey, uintptr(unsafe.Pointer(f.block)), sizeKey, uintptr(unsafe.Pointer(&f.size)), 0}
	return 0, uintptr(unsafe.Pointer(&f.extra))
}
