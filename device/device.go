// Package device runs kernels. It allocates memory on a GPU or on the simulator, copies to and from
// that memory, and launches kernels with checked arguments. A program takes these steps:
//
//  1. Open a [Device] with package device/auto, which takes the GPU if there is one and the simulator
//     otherwise. Packages device/cuda and device/sim each open one kind.
//  2. Get a [Module] from [Device.Compile], or from [Device.Load] if the code is already compiled.
//  3. Make a [Buffer] for each array, with [Upload] or [Alloc].
//  4. Find a kernel with [Module.Kernel], and start it with [Kernel.Launch].
//  5. Fetch the results with [Buffer.Download].
//
// A launch is queued and returns at once. Any call that brings a result to the host waits for
// earlier work, and returns the error if a kernel has failed. To let work overlap, use a [Stream].
//
// Everything may be used from any goroutine. Using something after its Close or
// Free is an error, and closing it again does nothing. The garbage collector frees
// nothing on a device; [Device.Close] frees it all.
package device

import (
	"cmp"
	"context"
	"sync"
	"sync/atomic"

	"github.com/gonvvm/gonvvm/internal/check"
	"github.com/gonvvm/gonvvm/internal/device/driver"
	"github.com/gonvvm/gonvvm/internal/link"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// Device runs kernels. It owns the buffers, modules, streams, events and graphs made on it.
type Device struct {
	impl driver.Device
	info driver.Info
	life lifetime
	// launches is held by every launch, and keeps all resources from ending. One lock is
	// cheaper than one for each, and a launch is short.
	launches sync.RWMutex

	mu        sync.Mutex
	resources map[*resource]struct{}
	library   atomic.Value                 // the kernels of package algo
	workspace atomic.Pointer[Buffer[byte]] // that of the default stream
}

// Info describes a device.
type Info struct {
	_ struct{}

	// Name is the GPU's, or "simulator".
	Name string
	// Arch is the newest plain architecture that the device runs.
	Arch target.Arch
	// Chip is its compute capability, for [target.Arch.RunsOn]. It differs from Arch on
	// a GPU that package target does not know.
	Chip target.Arch
	// MaxPTX is the newest PTX that its driver reads.
	MaxPTX target.PTX
	// Multiprocessors each hold some blocks at once; see [Kernel.Occupancy].
	Multiprocessors int
	// Memory is the size of global memory in bytes, used or not.
	Memory int
	// Limits bound a launch.
	Limits target.Limits
}

func init() {
	driver.Wrap = func(impl driver.Device) any {
		return &Device{impl: impl, info: impl.Info(), resources: map[*resource]struct{}{}}
	}
}

// Info describes the device.
func (d *Device) Info() Info {
	if d == nil {
		return Info{}
	}
	i := &d.info
	return Info{
		Name: i.Name, Arch: i.Arch, Chip: i.Chip(), MaxPTX: i.MaxPTX,
		Multiprocessors: i.Multiprocessors, Memory: i.Memory, Limits: i.Limits,
	}
}

// Compile compiles m for the device and loads it. The options' Arch and MaxPTX
// default to those of the device, or to its variant, such as sm_90a, if m needs that.
// If every back end writes PTX that is too new for the driver, it goes by way of a cubin.
func (d *Device) Compile(ctx context.Context, m *ir.Module, options nvptx.Options) (mod *Module, err error) {
	err = d.await(ctx, func() error {
		if m == nil {
			return driver.Errorf(ErrArgument, "the module to compile is nil")
		}
		m, facts := freeze(m, &options)
		if options.Arch == 0 {
			if options.Arch = check.TargetFor(d.info.Chip(), facts...); !d.info.RunsCubin(options.Arch) {
				options.Format |= nvptx.PTX
			}
		}
		options.MaxPTX = cmp.Or(options.MaxPTX, d.info.MaxPTX)
		if err := d.info.Accepts(options.Arch, options.MinPTX); err != nil {
			return err
		}
		impl, p, err := d.impl.Compile(ctx, m, options)
		if err != nil {
			return err
		}
		if mod, err = describeModule(p, &d.info); err != nil {
			_ = impl.Close() // the first error says more
			return err
		}
		mod.attach(d, impl)
		return nil
	})
	return mod, err
}

// freeze replaces m and the linked modules by views that are checked once, and returns what that finds.
func freeze(m *ir.Module, options *nvptx.Options) (frozen *ir.Module, facts []*check.Facts) {
	all := append([]nvptx.Library{{Module: m}}, options.Link...)
	for i, lib := range all {
		if u, err := link.NewUnit(lib.Name, lib.Module, false); err == nil { // the device reports the others
			all[i].Module, facts = u.Module, append(facts, u.Facts)
		}
	}
	options.Link = all[1:]
	return all[0].Module, facts
}

// Load loads a compiled program, or the best of several, such as those of an
// [nvptx.Artifact]. That is the one for the newest target that the device runs, with
// sm_90a ahead of sm_90; its cubin is used if that fits, and otherwise its PTX.
// A program that holds nothing but PTX is described by [nvptx.ParsePTX].
// Later changes to the programs do not affect the module.
func (d *Device) Load(programs ...*nvptx.Program) (mod *Module, err error) {
	err = d.with(func() error {
		p, form, err := d.info.Choose(programs)
		if err != nil {
			return err
		}
		if p.PTX != "" && p.Kernels == nil && p.Variables == nil && p.Compiler == "" && p.Cubin == nil {
			if p, err = nvptx.ParsePTX(cmp.Or(p.File, "<ptx>"), p.PTX); err != nil {
				return driver.Errorf(ErrProgram, "%w", err)
			}
			if p, form, err = d.info.Choose([]*nvptx.Program{p}); err != nil {
				return err
			}
		}
		described, err := describeModule(p, &d.info)
		if err != nil {
			return err
		}
		impl, err := d.impl.Load(form)
		if err != nil {
			return err
		}
		mod = described
		mod.attach(d, impl)
		return nil
	})
	return mod, err
}

// Synchronize waits for all work on the device, in every stream.
func (d *Device) Synchronize() error { return d.SynchronizeContext(driver.Spin) }

// SynchronizeContext is Synchronize for a program with other things to do: it keeps no thread spinning, and
// returns the context's error once that ends. The work then goes on, and a later wait reports its faults.
func (d *Device) SynchronizeContext(ctx context.Context) error {
	return d.await(ctx, func() error { return d.impl.Synchronize(ctx) })
}

// await is [Device.with] for a call that takes a context.
func (d *Device) await(ctx context.Context, wait func() error, resources ...*resource) error {
	if ctx == nil {
		return driver.Errorf(ErrArgument, "the context is nil; pass context.Background()")
	}
	return d.with(wait, resources...)
}

// FreeMemory returns the bytes of global memory that no process uses.
func (d *Device) FreeMemory() (bytes int, err error) {
	err = d.with(func() (err error) {
		bytes, err = d.impl.FreeMemory()
		return err
	})
	return bytes, err
}

// SetStackSize sets the bytes of stack that each thread has, after earlier work. Only kernels that recurse or call
// through pointers need it. A GPU starts with 1 KiB, and reserves that much for every thread that it can hold.
func (d *Device) SetStackSize(bytes int) error {
	return d.setLimit(driver.Stack, bytes, target.MaxLocalBytes)
}

// SetHeapSize sets the bytes that malloc can give out in kernels, which are 8 MiB at first. It must come
// before the first launch of a kernel that calls malloc.
func (d *Device) SetHeapSize(bytes int) error { return d.setLimit(driver.Heap, bytes, d.Info().Memory) }

func (d *Device) setLimit(l driver.Limit, bytes, most int) error {
	return d.with(func() error {
		if bytes < 1 || bytes > most {
			return driver.Errorf(ErrArgument, "the %s can have 1 to %d bytes, not %d", l, most, bytes)
		}
		return d.impl.SetLimit(l, bytes)
	})
}

// Close waits for all work and frees all that was made on the device. It reports a fault in work that
// nothing waited for. The simulator stops a kernel that seems endless.
func (d *Device) Close() error {
	if d == nil || d.impl == nil {
		return nil
	}
	d.impl.Abandon()
	return d.life.end(func() error {
		d.launches.Lock()
		for r := range d.resources { // a launch does not enter the device
			r.ended.Store(true)
		}
		d.launches.Unlock()
		err := d.impl.Synchronize(driver.Spin)
		for r := range d.resources { // no call that changes them is in progress, and none can start
			err = cmp.Or(err, r.end(r.release))
		}
		d.resources = nil
		return cmp.Or(err, d.impl.Close())
	})
}
