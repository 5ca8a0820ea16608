package cuda

import (
	"cmp"
	"errors"
	"slices"
	"sync"

	"github.com/gonvvm/gonvvm/internal/device/cudriver"
	"github.com/gonvvm/gonvvm/internal/device/driver"
)

// pool is the driver's, with the last few blocks that were freed. Later work in the same stream can have those
// without a call of the driver.
type pool struct {
	sync.Mutex
	handle cudriver.Pool // 0 until the first allocation
	spare  []block
}

type block struct {
	address uint64
	size    int
	stream  cudriver.Stream
}

const mostSpare, largestSpare = 16, 16 << 20

func (p *pool) take(size int, s cudriver.Stream) (block, bool) {
	return p.remove(slices.IndexFunc(p.spare, func(b block) bool { return b.size == size && b.stream == s }))
}

// keep returns the oldest block if there is no room for all.
func (p *pool) keep(b block) (block, bool) {
	p.spare = append(p.spare, b)
	return p.remove(len(p.spare) - mostSpare - 1)
}

func (p *pool) remove(i int) (b block, ok bool) {
	if i >= 0 {
		b = p.spare[i]
		p.spare = slices.Delete(p.spare, i, i+1)
	}
	return b, i >= 0
}

func (g *gpu) AllocAsync(size int, s driver.Stream) (driver.Address, error) {
	address, err := g.takeBlock(size, streamHandle(s))
	if errors.Is(err, cudriver.OutOfMemory) && g.trimPool() {
		address, err = g.takeBlock(size, streamHandle(s))
	}
	if err != nil {
		return 0, g.explain("allocate "+byteCount(size), err)
	}
	return driver.Address(address), nil
}

func (g *gpu) takeBlock(size int, s cudriver.Stream) (address uint64, err error) {
	p := &g.pool
	p.Lock()
	defer p.Unlock()
	if b, ok := p.take(size, s); ok {
		return b.address, nil
	}
	if p.handle == 0 {
		if p.handle, err = g.ctx.NewPool(); err != nil {
			return 0, err
		}
	}
	return g.ctx.AllocAsync(p.handle, size, s)
}

func (g *gpu) FreeAsync(a driver.Address, size int, s driver.Stream) error {
	b, p := block{uint64(a), size, streamHandle(s)}, &g.pool
	if (s != nil || g.loose.Load() == 0) && size <= largestSpare { // the default stream would not come after a loose one
		p.Lock()
		defer p.Unlock()
		oldest, full := p.keep(b)
		if b = oldest; !full {
			return nil
		}
	}
	return g.explain("free memory", g.ordered(s, func() error { return g.ctx.FreeAsync(b.address, b.stream) }))
}

// returnSpare gives the driver the blocks of a stream, or for 0 all.
func (g *gpu) returnSpare(s cudriver.Stream) (err error) {
	g.pool.Lock()
	defer g.pool.Unlock()
	g.pool.spare = slices.DeleteFunc(g.pool.spare, func(b block) bool {
		if s != 0 && b.stream != s {
			return false
		}
		err = cmp.Or(err, g.ctx.FreeAsync(b.address, b.stream))
		return true
	})
	return err
}

// trimPool reports whether there may be more free memory now.
func (g *gpu) trimPool() bool {
	err := g.returnSpare(0)
	g.pool.Lock()
	defer g.pool.Unlock()
	return g.pool.handle != 0 && cmp.Or(err, g.ctx.Synchronize(), g.ctx.TrimPool(g.pool.handle)) == nil
}
