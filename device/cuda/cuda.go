// Package cuda opens an NVIDIA GPU as a [device.Device]. It needs the NVIDIA driver
// at run time, and neither cgo nor the CUDA toolkit.
package cuda

import (
	"sync/atomic"

	"github.com/gonvvm/gonvvm/device"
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
	version, err := cudriver.DriverVersion()
	if err != nil {
		return nil, err
	}
	g := &gpu{info: driver.Info{
		Name: found.Name, Arch: found.Arch, OtherChip: found.Chip(), MaxPTX: version.MaxPTX(),
		Multiprocessors: found.Multiprocessors, Memory: found.Memory, Limits: found.Limits,
	}}
	if g.ctx, err = found.Retain(); err != nil {
		return nil, g.explain("open "+found.Name, err)
	}
	return wrap.Device(g), nil
}

// gpu implements [driver.Device].
type gpu struct {
	ctx  cudriver.Context
	info driver.Info
	// launched is the last kernel that was queued, the first suspect in a fault.
	launched atomic.Pointer[kernel]
}

func (g *gpu) Info() driver.Info { return g.info }

func (g *gpu) Alloc(size int) (driver.Address, error) {
	address, err := g.ctx.Alloc(size)
	if err != nil {
		return 0, g.explain("allocate "+byteCount(size), err)
	}
	return driver.Address(address), nil
}

func (g *gpu) Free(a driver.Address) error {
	if err := g.Synchronize(); err != nil { // cuMemFree does not promise to wait
		return err
	}
	return g.explain("free memory", g.ctx.Free(uint64(a)))
}

func (g *gpu) Clear(a driver.Address, size int) error {
	return g.explain("clear memory", g.ctx.Clear(uint64(a), size))
}

func (g *gpu) Write(dst driver.Address, src []byte) error {
	return g.explain("copy to the GPU", g.ctx.Write(uint64(dst), src))
}

func (g *gpu) Read(dst []byte, src driver.Address) error {
	return g.explain("copy from the GPU", g.ctx.Read(dst, uint64(src)))
}

func (g *gpu) Copy(dst, src driver.Address, size int) error {
	return g.explain("copy within the GPU", g.ctx.Copy(uint64(dst), uint64(src), size))
}

func (g *gpu) Synchronize() error { return g.explain("wait for the GPU", g.ctx.Synchronize()) }

func (g *gpu) Close() error { return g.explain("close the GPU", g.ctx.Release()) }
