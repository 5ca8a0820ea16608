// Package cuda opens an NVIDIA GPU as a [device.Device]. [Open] takes the GPU's number, and [List]
// describes all GPUs. To fall back on the simulator where there is no GPU, use package device/auto instead.
//
// The package needs the NVIDIA driver at run time, and neither cgo nor the CUDA toolkit. To load the
// driver, a Linux binary links libc dynamically even with cgo off, so a container needs an image that has glibc.
package cuda

import (
	"cmp"
	"sync"
	"sync/atomic"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/internal/device/blame"
	"github.com/gonvvm/gonvvm/internal/device/cudriver"
	"github.com/gonvvm/gonvvm/internal/device/driver"
	"github.com/gonvvm/gonvvm/internal/device/driver/wrap"
)

// Open returns the GPU with the given number, counted from 0 among those that
// CUDA_VISIBLE_DEVICES leaves. If there is no driver or no such GPU, the error says
// which and wraps [device.ErrNoDevice].
//
// Each call gives a separate device, with its own buffers and modules. All of them
// work in the GPU's primary context, as the CUDA runtime does. Every call leaves the
// thread's current context as it found it.
func Open(ordinal int) (*device.Device, error) {
	gpus, err := cudriver.GPUs()
	if err != nil {
		return nil, driver.Errorf(device.ErrNoDevice, "no GPU: %w", err)
	}
	if ordinal < 0 || ordinal >= len(gpus) {
		return nil, driver.Errorf(device.ErrNoDevice, "no GPU %d: the driver sees %d, numbered from 0", ordinal, len(gpus))
	}
	found := &gpus[ordinal]
	if err = found.Supported(); err != nil {
		return nil, driver.Errorf(device.ErrNoDevice, "no usable GPU: %w", err)
	}
	g, err := newGPU(found)
	if err != nil {
		return nil, err
	}
	if g.ctx, err = found.Retain(); err != nil {
		return nil, g.explain("open "+found.Name, err)
	}
	return wrap.Device(g), nil
}

// List describes the GPUs, in the order of their numbers for [Open], and opens none. An open one tells its free memory.
func List() ([]device.Info, error) {
	gpus, err := cudriver.GPUs()
	if err != nil {
		return nil, driver.Errorf(device.ErrNoDevice, "no GPU: %w", err)
	}
	list := make([]device.Info, len(gpus))
	for i := range gpus {
		g, err := newGPU(&gpus[i])
		if err != nil {
			return nil, err
		}
		list[i] = wrap.Device(g).Info()
	}
	return list, nil
}

// gpu implements [driver.Device].
type gpu struct {
	ctx  cudriver.Context
	info driver.Info
	// launched is the last kernel that was queued, the first suspect in a fault.
	launched atomic.Pointer[kernel]

	log     blame.Log[batch]
	watcher watcher
	pool    pool
	staging staging

	defaultStream stream
	loose         atomic.Int32 // how many such streams are open
	asleep        sync.WaitGroup
}

func newGPU(found *cudriver.GPU) (*gpu, error) {
	version, err := cudriver.DriverVersion()
	g := &gpu{info: driver.Info{
		Name: found.Name, Arch: found.Arch, OtherChip: found.Chip(), MaxPTX: version.MaxPTX(),
		Multiprocessors: found.Multiprocessors, Memory: found.Memory, Limits: found.Limits,
	}}
	g.log.Outcome = g.outcome
	return g, err
}

func (g *gpu) Info() driver.Info { return g.info }

func (*gpu) Abandon() {}

func (g *gpu) Close() error {
	g.asleep.Wait()
	err := cmp.Or(g.stopWatching(), g.closeLanes())
	if g.pool.handle != 0 {
		err = cmp.Or(err, g.ctx.DestroyPool(g.pool.handle))
	}
	return g.explain("close the GPU", cmp.Or(err, g.ctx.Release()))
}
