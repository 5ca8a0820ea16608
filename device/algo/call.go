package algo

import (
	"cmp"
	"fmt"
	"reflect"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/internal/device/driver"
	"github.com/gonvvm/gonvvm/internal/device/library"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx"
)

// Tests lower these limits, to have many tiles and portions in a short input.
var (
	maxItems   = 64 // of a thread
	maxPortion = countMask
)

// call is one call of an algorithm. It keeps its first error, after which it queues nothing.
type call struct {
	name   string
	stream *device.Stream
	dev    *device.Device
	err    error
	// releases give back its kernels and scratch memory.
	releases []func()
}

// span is a buffer that a call was given.
type span struct {
	name       string
	n          int
	start, end uintptr
}

// use checks that b can be used with the call's stream and its other buffers.
func use[T any](c *call, name string, b *device.Buffer[T]) span {
	dev, address, err := library.Device.Locate(b)
	size := reflect.TypeFor[T]().Size()
	switch {
	case c.err != nil:
	case err != nil:
		c.err = fmt.Errorf("%s: %w", name, err)
	case size > maxElement:
		c.need(false, "an element of %s has %d bytes, and the most is %d; work on indices, or on a part of each element", name, size, maxElement)
	case c.dev == nil:
		c.dev, c.err, c.releases = dev, library.Device.Check(dev, c.stream), make([]func(), 0, 4)
	case dev != c.dev:
		c.need(false, "%s is on another device than the other buffers; move it with device.Copy", name)
	}
	return span{name, b.Len(), address, address + uintptr(b.Len())*size}
}

func (c *call) need(ok bool, format string, args ...any) {
	if !ok && c.err == nil {
		c.err = driver.Errorf(device.ErrArgument, format, args...)
	}
}

func (c *call) fail(err error) { c.err = cmp.Or(c.err, err) }

func (c *call) needLength(b span, n int) {
	if b.n != n {
		c.need(false, "%s has %d elements, but needs %d; use Slice for a part of a buffer", b.name, b.n, n)
	}
}

// needApart refuses an output that overlaps another buffer.
func (c *call) needApart(out span, others ...span) {
	for _, o := range others {
		if max(out.start, o.start) < min(out.end, o.end) {
			c.need(false, "%s overlaps %s; give it memory of its own", out.name, o.name)
		}
	}
}

// needTwin is for an output that is as long as its input, and is either that very memory or apart from it.
func (c *call) needTwin(out, in span) {
	if c.needLength(out, in.n); out.start != in.start {
		c.needApart(out, in)
	}
}

// end returns the call's error.
func (c *call) end() error {
	for _, release := range c.releases {
		library.Device.After(c.stream, release)
	}
	if c.err != nil {
		return fmt.Errorf("algo.%s: %w", c.name, c.err)
	}
	return nil
}

// scratch returns memory that lasts as long as the call's work. It starts at a multiple of 256 bytes.
func (c *call) scratch(size int) *device.Buffer[byte] {
	if c.err != nil {
		return nil
	}
	b, free, err := library.Device.Scratch(c.dev, c.stream, size)
	if c.fail(err); err == nil {
		c.releases = append(c.releases, free)
	}
	return b
}

// zeros is scratch memory of so many 64-bit words, all zero.
func (c *call) zeros(words int) *device.Buffer[uint64] {
	b := c.scratch(8 * words)
	fill(c, device.View[uint32](b), 0)
	return device.View[uint64](b)
}

func fill[T any](c *call, b *device.Buffer[T], x T) {
	if c.err == nil {
		c.err = b.FillAsync(c.stream, x)
	}
}

// A program is a comparable value that holds all the choices which shape a kernel.
type program interface {
	// define adds the kernel to m. It calls f, unless that is nil.
	define(m *ir.Module, f *function) *ir.Func
}

// grid is the shape of a launch.
type grid struct{ blocks, threads, shared int }

func (c *call) launch(p program, f *function, g grid, args ...any) {
	if c.err != nil {
		return
	}
	key := struct {
		program
		digest
	}{p, f.identity()}
	k, release, err := library.CacheOf(c.dev).Get(key, func() (m *ir.Module, kernel string, options nvptx.Options) {
		if m = ir.NewModule(); f != nil {
			options.Link = []nvptx.Library{{Name: f.name, Module: f.module}}
		}
		return m, p.define(m, f).Name(), options
	})
	c.releases = append(c.releases, release)
	if c.err = err; err == nil {
		c.err = k.Launch(device.Config{Grid: device.Dim{X: g.blocks}, Block: device.Dim{X: g.threads}, Shared: g.shared, Stream: c.stream}, args...)
	}
}

func ceilDiv(x, y int) int { return (x + y - 1) / y }
