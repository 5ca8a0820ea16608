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
	config  launchConfig
	cluster clusterAttribute
	// These are the addresses of the functions, for the assembly code.
	push, launch, pop uintptr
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
// params[offsets[i]]; the driver has copied them all when Launch returns.
//
// The driver gets a pointer to each parameter rather than the whole block, because
// only it knows where one that is aligned to more than 16 bytes goes.
func (c Context) Launch(k Kernel, grid, block target.Dim, shared int, s Stream, params []byte, offsets []int) error {
	f := c.newFrame(params, offsets)
	defer launchFrames.Put(f) // also keeps f, and through it params, alive
	f.args = [...]uintptr{
		uintptr(k),
		uintptr(grid.X), uintptr(grid.Y), uintptr(grid.Z),
		uintptr(block.X), uintptr(block.Y), uintptr(block.Z),
		uintptr(shared), uintptr(s),
		uintptr(unsafe.Pointer(unsafe.SliceData(f.params))), 0,
	}
	return f.submit(cuLaunchKernel)
}

// LaunchClusters is [Context.Launch] with the blocks in clusters of the given shape.
func (c Context) LaunchClusters(k Kernel, grid, cluster, block target.Dim, shared int, s Stream, params []byte, offsets []int) error {
	if err := cuLaunchKernelEx.present(); err != nil {
		return err
	}
	f := c.newFrame(params, offsets)
	defer launchFrames.Put(f)
	axes := func(d target.Dim) [3]uint32 { return [...]uint32{uint32(d.X), uint32(d.Y), uint32(d.Z)} }
	f.cluster = clusterAttribute{id: 4, shape: axes(cluster)} // CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION
	f.config = launchConfig{axes(grid), axes(block), uint32(shared), s, &f.cluster, 1}
	f.args = [len(f.args)]uintptr{uintptr(unsafe.Pointer(&f.config)), uintptr(k), uintptr(unsafe.Pointer(unsafe.SliceData(f.params)))}
	return f.submit(cuLaunchKernelEx)
}

// newFrame takes a frame from launchFrames and points it at the parameters.
func (c Context) newFrame(params []byte, offsets []int) *launchFrame {
	f := launchFrames.Get().(*launchFrame)
	f.context[0], f.params = c.handle, f.params[:0]
	for _, offset := range offsets {
		f.params = append(f.params, unsafe.SliceData(params[offset:]))
	}
	return f
}
