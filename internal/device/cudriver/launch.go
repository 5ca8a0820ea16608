package cudriver

import (
	"sync"
	"unsafe"

	"github.com/gonvvm/gonvvm/nvptx/target"
)

// Launch is one run of a kernel. No axis of Grid or Block is zero.
type Launch struct {
	Kernel               Kernel
	Grid, Block, Cluster target.Dim // Cluster can be zero
	Shared               int
	Cooperative          bool
	Early                bool // a programmatic dependent launch, which no node of a graph is
	// Parameter i starts at Params[Offsets[i]]. The driver gets a pointer to each rather than the whole block,
	// because only it knows where one that is aligned to more than 16 bytes goes.
	Params  []byte
	Offsets []int
}

// launchFrame is the memory that one call reads. It lives on the heap,
// where Go moves nothing, and is reused so that a launch allocates nothing.
type launchFrame struct {
	context    [1]uintptr
	args       [12]uintptr // as many as any function takes
	out        uint64      // a result
	params     []*byte
	config     launchConfig
	attributes [3]launchAttribute
	// These are the addresses of the functions, for the assembly code.
	push, launch, pop uintptr
}

// launchConfig is a CUlaunchConfig.
type launchConfig struct {
	grid, block [3]uint32
	shared      uint32
	stream      Stream
	attributes  *launchAttribute
	count       uint32
}

// launchAttribute is a CUlaunchAttribute, whose value is a union of 64 bytes.
type launchAttribute struct {
	id, _ uint32
	value [3]uint32
	_     [52]byte
}

var launchFrames = sync.Pool{New: func() any { return new(launchFrame) }}

func axes(d target.Dim) [3]uint32 { return [...]uint32{uint32(d.X), uint32(d.Y), uint32(d.Z)} }

func (l *Launch) appendAttributes(list []launchAttribute) []launchAttribute {
	const cooperative, clusterDimension, programmaticStreamSerialization = 2, 4, 6 // CU_LAUNCH_ATTRIBUTE_...
	if l.Cooperative {
		list = append(list, launchAttribute{id: cooperative, value: [3]uint32{1}})
	}
	if l.Early {
		list = append(list, launchAttribute{id: programmaticStreamSerialization, value: [3]uint32{1}})
	}
	if l.Cluster.X != 0 {
		list = append(list, launchAttribute{id: clusterDimension, value: axes(l.Cluster)})
	}
	return list
}

func (l *Launch) appendParams(list []*byte) []*byte {
	for _, offset := range l.Offsets {
		list = append(list, unsafe.SliceData(l.Params[offset:]))
	}
	return list
}

// Launch queues l in s. The driver has copied the parameters when it returns.
func (c Context) Launch(l *Launch, s Stream) error {
	f := c.frame()
	defer launchFrames.Put(f) // also keeps f, and through it the parameters, alive
	f.params = l.appendParams(f.params[:0])
	params := uintptr(unsafe.Pointer(unsafe.SliceData(f.params)))
	attributes := l.appendAttributes(f.attributes[:0])
	if len(attributes) == 0 {
		f.args = [len(f.args)]uintptr{
			uintptr(l.Kernel),
			uintptr(l.Grid.X), uintptr(l.Grid.Y), uintptr(l.Grid.Z),
			uintptr(l.Block.X), uintptr(l.Block.Y), uintptr(l.Block.Z),
			uintptr(l.Shared), uintptr(s), params, 0,
		}
		return f.submit(cuLaunchKernel)
	}
	if err := cuLaunchKernelEx.present(); err != nil {
		return err
	}
	f.config = launchConfig{axes(l.Grid), axes(l.Block), uint32(l.Shared), s, &attributes[0], uint32(len(attributes))}
	f.args = [len(f.args)]uintptr{uintptr(unsafe.Pointer(&f.config)), uintptr(l.Kernel), params}
	return f.submit(cuLaunchKernelEx)
}
