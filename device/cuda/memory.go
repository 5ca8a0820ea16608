package cuda

import (
	"cmp"
	"context"
	"errors"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/internal/device/cudriver"
	"github.com/gonvvm/gonvvm/internal/device/driver"
)

func (g *gpu) Alloc(size int, kind driver.Memory) (_ driver.Address, host []byte, err error) {
	var address uint64
	switch kind {
	case driver.Pinned:
		if size > g.info.Memory { // Go would end the process for want of memory
			return 0, nil, driver.Errorf(device.ErrOutOfMemory, "cannot pin %s, which is more than the GPU holds; work in pieces", byteCount(size))
		}
		address, host, err = g.ctx.AllocPinned(size)
	case driver.Managed:
		if address, host, err = g.ctx.AllocManaged(size); err == nil { // on some systems the host cannot touch it while any kernel runs
			err = cmp.Or(g.ctx.Queue(cudriver.Transfer{Dst: address, Size: size, Unit: 1}, 0), g.ctx.Synchronize())
		}
	default:
		if address, err = g.ctx.Alloc(size); errors.Is(err, cudriver.OutOfMemory) && g.trimPool() {
			address, err = g.ctx.Alloc(size)
		}
	}
	if err != nil {
		return 0, nil, g.explain("allocate "+byteCount(size), err)
	}
	return driver.Address(address), host, nil
}

func (g *gpu) Free(a driver.Address) error { // cuMemFree does not promise to wait
	return cmp.Or(g.Flush(), g.explain("free memory", g.ctx.Free(uint64(a))))
}

func (g *gpu) Contains(a driver.Address, size int) error {
	if start, whole, err := g.ctx.Extent(uint64(a)); err != nil || uint64(size) > start+whole-uint64(a) {
		return driver.NotAllocated(a, size)
	}
	return nil
}

func (g *gpu) FreeMemory() (int, error) {
	free, err := g.ctx.FreeMemory()
	return free, g.explain("ask for the free memory", err)
}

func (g *gpu) SetLimit(l driver.Limit, bytes int) error {
	limit := map[driver.Limit]cudriver.Limit{driver.Stack: cudriver.StackSize, driver.Heap: cudriver.HeapSize}[l]
	err := cmp.Or(g.ctx.Synchronize(), g.ctx.SetLimit(limit, bytes))
	if l == driver.Heap && errors.Is(err, cudriver.InvalidValue) {
		return driver.HeapInUse()
	}
	return g.explain("set the size of the "+string(l), err)
}

func (g *gpu) Write(dst driver.Address, src []byte) error {
	g.log.Queued(nil)
	if len(src) >= leastStaged {
		return g.stage(driver.Spin, src, uint64(dst), true)
	}
	return g.explain("copy to the GPU", g.ordered(nil, func() error { return g.ctx.Write(uint64(dst), src) }))
}

func (g *gpu) Read(ctx context.Context, dst []byte, src driver.Address) error {
	return g.log.Wait(nil, func() error {
		if ctx != driver.Spin || len(dst) >= leastStaged {
			return g.stage(ctx, dst, uint64(src), false)
		}
		return g.explain("copy from the GPU", g.ordered(nil, func() error { return g.ctx.Read(dst, uint64(src)) }))
	})
}

func transferOf(t driver.Transfer) cudriver.Transfer {
	return cudriver.Transfer{Dst: uint64(t.Dst), Src: uint64(t.Src), Size: t.Size, Unit: t.Unit, Word: t.Word}
}

func (g *gpu) Transfer(t driver.Transfer, s driver.Stream) error {
	g.log.Queued(s)
	return g.explain("queue a copy or a fill", g.ordered(s, func() error { return g.ctx.Queue(transferOf(t), streamHandle(s)) }))
}

func (g *gpu) CopyFrom(other driver.Device, t driver.Transfer) error {
	from, ok := other.(*gpu)
	if !ok {
		return errors.ErrUnsupported
	}
	err := cmp.Or(g.ctx.Synchronize(), g.ctx.CopyPeer(uint64(t.Dst), from.ctx, uint64(t.Src), t.Size), g.ctx.Synchronize(), from.ctx.Synchronize())
	return g.explain("copy between GPUs", err)
}
