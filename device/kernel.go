package device

import (
	"cmp"
	"slices"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/internal/device/driver"
	"github.com/gonvvm/gonvvm/nvptx"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// Kernel is an entry point of a loaded module.
type Kernel struct {
	mod         *Module
	impl        driver.Kernel
	name        string
	signature   *signature
	bounds      target.Bounds
	resources   Resources
	cooperative bool // every launch is
}

// Resources are what a kernel takes of the device, as it was finally compiled.
type Resources struct {
	_ struct{}

	// Registers is per thread. It is 0 on the simulator, which cannot know it.
	Registers int
	// StaticShared is in bytes per block.
	StaticShared int
	// Local is in bytes per thread, with spilled registers. It is [nvptx.UnknownStack] if the kernel can recurse.
	Local int
	// MaxThreads is the largest block that its registers and bounds allow.
	MaxThreads int
}

func (m *Module) newKernel(k *nvptx.Kernel, s *signature) (*Kernel, error) {
	impl, err := m.impl.Kernel(k)
	if err != nil {
		return nil, errors.WithMessagef(err, "kernel %s", k.Name)
	}
	r := impl.Resources()
	resources := Resources{Registers: r.Registers, StaticShared: r.StaticShared, Local: r.Local, MaxThreads: r.MaxThreads}
	if k.UnboundedStack {
		resources.Local = nvptx.UnknownStack
	}
	return &Kernel{mod: m, impl: impl, name: k.Name, signature: s, bounds: k.Bounds, resources: resources, cooperative: k.Cooperative}, nil
}

// Resources returns what the kernel takes of the device.
func (k *Kernel) Resources() Resources {
	if k == nil {
		return Resources{}
	}
	return k.resources
}

// Launch checks the configuration and the arguments, queues the kernel and returns
// without waiting for it. There is one argument for each parameter:
//
//   - An integer or float takes a Go number of its width, and i1 takes a bool. A half
//     takes a minifloat.Float16 and a bfloat a minifloat.BFloat16, or either its bits as
//     a uint16. An i8 also takes a minifloat.E4M3 or E5M2.
//   - An int, uint or float64 goes by its value, so that constants need no conversion.
//     It must fit exactly, except that a float64 is rounded to a narrower float. For an
//     integer parameter of IR, an int or float64 must be in the signed range.
//   - An integer that Go source or package kernel declares takes only numbers in its own range.
//   - A pointer takes a [*Buffer] of what it points to, or of the elements of that if it
//     is an array or vector. A pointer to bytes takes any buffer. An untyped nil is a null
//     pointer, but a nil *Buffer is an error.
//   - A slice takes what its pointer would, and gets its length from the buffer. A nil
//     *Buffer is an empty slice.
//   - A struct, array or vector takes a Go struct or array with as many members, each by
//     these rules. Fields named _ are passed over.
//   - A grid-constant parameter of 128 bytes that is aligned to 64 takes a [*TensorMap].
func (k *Kernel) Launch(c Config, args ...any) error {
	if k == nil || k.mod == nil {
		return errNotMade()
	}
	dev := k.mod.res.dev
	dev.launches.RLock()
	defer dev.launches.RUnlock()
	p := newPacker(dev, k.signature.size)
	err := k.launch(&c, p, args)
	p.release()
	if err != nil {
		return errors.WithMessagef(err, "kernel %s", k.name)
	}
	return nil
}

func (k *Kernel) launch(c *Config, p *packer, args []any) error {
	if k.mod.res.ended.Load() {
		return k.mod.with(nil) // says whether the device has ended too
	}
	stream, impl := c.Stream.parts()
	if stream != nil && !stream.liveOn(p.dev) {
		return stream.refusal(p.dev)
	}
	if err := c.Stream.checkRecorder(); err != nil {
		return err
	}
	if err := k.checkConfig(c); err != nil {
		return err
	}
	p.stream = c.Stream
	if err := p.pack(k.signature, args); err != nil {
		return err
	}
	l := driver.Launch{
		Grid: c.Grid, Block: c.Block, Cluster: c.Cluster, Shared: c.Shared, Cooperative: c.Cooperative, Stream: impl, Params: p.block, Views: p.views,
	}
	if !c.Stream.records() {
		return k.impl.Launch(l)
	}
	l.Params, l.Views = slices.Clone(l.Params), slices.Clone(l.Views)
	c.Stream.recording.add(&k.mod.res, driver.Step{Kernel: k.impl, Launch: l})
	return nil
}

// Occupancy returns how many blocks one multiprocessor holds at once, if each has so
// many threads and bytes of dynamic shared memory. A block that could not be
// launched is an error.
func (k *Kernel) Occupancy(threads, shared int) (blocks int, err error) {
	err = k.with(func() (err error) {
		if err = cmp.Or(k.checkThreads(threads), k.checkShared(shared)); err != nil {
			return err
		}
		blocks, err = k.impl.Occupancy(threads, shared)
		return err
	})
	return blocks, err
}

// SuggestBlock returns a number of threads per block that keeps the most threads on
// a multiprocessor, if each block has so many bytes of dynamic shared memory.
func (k *Kernel) SuggestBlock(shared int) (threads int, err error) {
	err = k.with(func() (err error) {
		if err = k.checkShared(shared); err != nil {
			return err
		}
		if k.bounds.Block != (Dim{}) {
			threads = k.bounds.Block.Count()
			return nil
		}
		threads, err = k.impl.SuggestBlock(shared)
		return err
	})
	return threads, err
}

// with is [Module.with], and names the kernel in the error.
func (k *Kernel) with(f func() error) error {
	if k == nil || k.mod == nil {
		return errNotMade()
	}
	return errors.WithMessagef(k.mod.with(f), "kernel %s", k.name)
}
