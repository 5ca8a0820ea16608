package cudriver

import (
	"fmt"
	"os"
	"slices"
	"sync"
	"unsafe"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/nvptx/target"
)

// Version is the newest CUDA release that a driver supports.
type Version struct{ Major, Minor int }

// MaxPTX returns the newest PTX that the driver reads.
func (v Version) MaxPTX() target.PTX { return target.PTXForCUDA(v.Major, v.Minor) }

// DriverVersion returns the driver's version. It needs no GPU.
func DriverVersion() (Version, error) {
	if err := load(); err != nil {
		return Version{}, err
	}
	var v int32
	if err := cuDriverGetVersion.call(uintptr(unsafe.Pointer(&v))); err != nil {
		return Version{}, explainStart(err)
	}
	return Version{int(v / 1000), int(v % 1000 / 10)}, nil
}

// GPU describes one device.
type GPU struct {
	Name string
	// Major and Minor are the compute capability.
	Major, Minor int
	// Arch is the newest known architecture that the GPU runs, or zero if it is too old.
	Arch            target.Arch
	Multiprocessors int
	// Memory is in bytes.
	Memory int
	// Limits are the GPU's own where the driver tells them, and else those of Arch.
	Limits target.Limits

	handle uintptr
}

// GPUs lists the devices in the driver's order, without making a context on any.
// If there is none, the error says why.
func GPUs() ([]GPU, error) {
	gpus, err := listOnce()
	return slices.Clone(gpus), err
}

// FirstDevice returns the chip of GPU 0 and the newest PTX that its driver reads.
func FirstDevice() (chip target.Arch, maxPTX target.PTX, err error) {
	gpus, err := listOnce()
	if err != nil {
		return 0, 0, err
	}
	if err = gpus[0].Supported(); err != nil {
		return 0, 0, err
	}
	version, err := DriverVersion()
	if err != nil {
		return 0, 0, err
	}
	return gpus[0].Chip(), version.MaxPTX(), nil
}

// Chip returns the compute capability, which may be that of no known architecture.
func (g *GPU) Chip() target.Arch { return target.Chip(g.Major, g.Minor) }

// Supported returns an error if g is older than every target.
func (g *GPU) Supported() error {
	if g.Arch == 0 {
		return errors.Errorf("%s has compute capability %d.%d, and 5.0 is the least supported", g.Name, g.Major, g.Minor)
	}
	return nil
}

// listOnce may keep its answer because the driver fixes the set of GPUs in cuInit.
var listOnce = sync.OnceValues(func() ([]GPU, error) {
	if err := load(); err != nil {
		return nil, err
	}
	if err := cuInit.call(0); err != nil {
		return nil, explainStart(err)
	}
	var count int32
	if err := cuDeviceGetCount.call(uintptr(unsafe.Pointer(&count))); err != nil {
		return nil, explainStart(err)
	}
	if count == 0 {
		return nil, explainStart(NoDevice)
	}
	gpus := make([]GPU, count)
	for i := range gpus {
		if err := gpus[i].describe(i); err != nil {
			return nil, errors.Wrapf(err, "query GPU %d", i)
		}
	}
	return gpus, nil
})

func (g *GPU) describe(ordinal int) error {
	var handle int32
	if err := cuDeviceGet.call(uintptr(unsafe.Pointer(&handle)), uintptr(ordinal)); err != nil {
		return err
	}
	g.handle = uintptr(handle)
	var name [256]byte
	if err := cuDeviceGetName.call(uintptr(unsafe.Pointer(&name)), uintptr(len(name)), g.handle); err != nil {
		return err
	}
	g.Name = goString(name[:])
	if err := cuDeviceTotalMem.call(uintptr(unsafe.Pointer(&g.Memory)), g.handle); err != nil {
		return err
	}
	l := &g.Limits
	for attribute, field := range map[uintptr]*int{ // CU_DEVICE_ATTRIBUTE_...
		2:   &l.MaxBlock.X,      // MAX_BLOCK_DIM_X
		3:   &l.MaxBlock.Y,      // MAX_BLOCK_DIM_Y
		4:   &l.MaxBlock.Z,      // MAX_BLOCK_DIM_Z
		5:   &l.MaxGrid.X,       // MAX_GRID_DIM_X
		6:   &l.MaxGrid.Y,       // MAX_GRID_DIM_Y
		7:   &l.MaxGrid.Z,       // MAX_GRID_DIM_Z
		16:  &g.Multiprocessors, // MULTIPROCESSOR_COUNT
		39:  &l.ThreadsPerSM,    // MAX_THREADS_PER_MULTIPROCESSOR
		75:  &g.Major,           // COMPUTE_CAPABILITY_MAJOR
		76:  &g.Minor,           // COMPUTE_CAPABILITY_MINOR
		97:  &l.SharedPerBlock,  // MAX_SHARED_MEMORY_PER_BLOCK_OPTIN
		106: &l.BlocksPerSM,     // MAX_BLOCKS_PER_MULTIPROCESSOR
	} {
		var value int32
		if err := cuDeviceGetAttribute.call(uintptr(unsafe.Pointer(&value)), attribute, g.handle); err != nil {
			return err
		}
		*field = int(value)
	}
	g.Arch = target.ForDevice(g.Major, g.Minor)
	known := g.Arch.Limits()
	l.ParamBytes, l.ClusterBlocks, l.StaticShared = known.ParamBytes, known.ClusterBlocks, known.StaticShared
	l.SharedPerBlock = max(l.SharedPerBlock, target.MaxStaticShared) // a GPU with no opt-in may say 0
	return nil
}

// explainStart says why a driver that was loaded offers no GPU.
func explainStart(err error) error {
	var result Result
	errors.As(err, &result)
	why := "the NVIDIA driver did not start; see whether nvidia-smi works"
	switch result {
	case NoDevice:
		why = "the NVIDIA driver is installed but sees no GPU"
		if visible, ok := os.LookupEnv("CUDA_VISIBLE_DEVICES"); ok {
			why += fmt.Sprintf(" with CUDA_VISIBLE_DEVICES=%q", visible)
		}
	case StubLibrary:
		why = "the toolkit's stub was loaded in place of the NVIDIA driver; take its stubs folder off the library path"
	case SystemDriverMismatch:
		why = "the NVIDIA driver's library and kernel module differ in version; reboot if the driver was updated"
	case CompatNotSupported:
		why = "this GPU does not support the cuda-compat library that was loaded; take it off the library path"
	case SystemNotReady:
		why = "the NVIDIA driver is not ready; on an NVSwitch system, start nvidia-fabricmanager"
	default:
	}
	return errors.Wrap(err, why)
}
