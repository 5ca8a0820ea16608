// Package library serves a library of kernels, such as package algo. It compiles each kernel at its first use
// on a device, and lends scratch memory to work in a stream or a graph.
package library

import (
	"cmp"
	"context"
	"sync"
	"sync/atomic"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/internal/device/driver"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx"
)

// Device is the part of package device that users do not see.
var Device = driver.Library.(interface {
	// Locate returns the device and the address of a *Buffer that can be used.
	Locate(buffer any) (*device.Device, uintptr, error)
	// Check returns why s cannot take work on d.
	Check(d *device.Device, s *device.Stream) error
	// Scratch returns memory for work in s, which may be nil or record a graph. It is not cleared.
	Scratch(d *device.Device, s *device.Stream, size int) (b *device.Buffer[byte], free func(), err error)
	// Workspace returns memory that stays with s, and that starts as zeros. Every call asks for the same size.
	Workspace(d *device.Device, s *device.Stream, size int) (*device.Buffer[byte], error)
	// After calls release at once, or if s records a graph, when the graph is closed or updated.
	After(s *device.Stream, release func())
	State(d *device.Device) *atomic.Value
})

// Capacity is that of a device's own Cache.
const Capacity = 256

// A Compiler loads a module.
type Compiler func(context.Context, *ir.Module, nvptx.Options) (*device.Module, error)

// Cache holds the kernels that were last used on one device.
type Cache struct {
	compile  Compiler
	capacity int

	mu      sync.Mutex
	entries map[any]*entry
	clock   uint64
}

type entry struct {
	once   sync.Once
	module *device.Module
	kernel *device.Kernel
	err    error

	release func()
	users   int
	lastUse uint64
}

// NewCache returns one that keeps so many kernels, besides those that graphs use.
func NewCache(compile Compiler, capacity int) *Cache {
	return &Cache{compile: compile, capacity: capacity, entries: map[any]*entry{}}
}

// CacheOf returns that of d. At first it is one that calls d.Compile.
func CacheOf(d *device.Device) *Cache {
	state := Device.State(d)
	if state.Load() == nil {
		state.CompareAndSwap(nil, NewCache(d.Compile, Capacity))
	}
	return state.Load().(*Cache)
}

// Install makes c the cache of d. Tests and benchmarks choose a back end that way.
func (c *Cache) Install(d *device.Device) { Device.State(d).Store(c) }

// A Build returns a module, the name of its kernel, and the options to compile it.
type Build func() (m *ir.Module, kernel string, options nvptx.Options)

// Get returns the kernel for a comparable key, and builds it if it is new. It stays loaded until release is called.
func (c *Cache) Get(key any, build Build) (k *device.Kernel, release func(), err error) {
	c.mu.Lock()
	e := c.entries[key]
	var evicted *entry
	if e == nil {
		e, evicted = c.newEntry(key), c.evict()
		c.entries[key] = e
	}
	c.clock++
	e.users, e.lastUse = e.users+1, c.clock
	c.mu.Unlock()
	if evicted != nil {
		_ = evicted.module.Close() // a fault stays for the next wait
	}
	e.once.Do(func() {
		m, name, options := build()
		if e.module, e.err = c.compile(context.Background(), m, options); e.err == nil {
			e.kernel, e.err = e.module.Kernel(name)
		}
	})
	return e.kernel, e.release, e.err
}

func (c *Cache) newEntry(key any) *entry {
	e := new(entry)
	e.release = func() {
		c.mu.Lock()
		e.users--
		failed := e.users == 0 && e.err != nil
		if failed { // the cause may pass
			delete(c.entries, key)
		}
		c.mu.Unlock()
		if failed {
			_ = e.module.Close() // the first error says more
		}
	}
	return e
}

// evict removes the idle entry that has been so for longest, if there are too many.
func (c *Cache) evict() (oldest *entry) {
	var oldestKey any
	idle := 0
	for key, e := range c.entries {
		if e.users == 0 {
			if idle++; e.lastUse <= cmp.Or(oldest, e).lastUse {
				oldestKey, oldest = key, e
			}
		}
	}
	if idle < c.capacity {
		return nil
	}
	delete(c.entries, oldestKey)
	return oldest
}
