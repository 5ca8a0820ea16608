// Package tiled launches the kernels of package kernel/tile. It builds each for the device and for the alignment
// of the tensors that it is given, and makes their tensor maps.
//
//	var product = tiled.New("product", Product)
//
//	err := product.Launch(stream, tiles, tiled.NewTensor(c, m, n), tiled.NewTensor(a, m, k), tiled.NewTensor(b, k, n))
package tiled

import (
	"cmp"
	"fmt"
	"sync"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/internal/device/driver"
	"github.com/gonvvm/gonvvm/internal/device/library"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel/tile"
	"github.com/gonvvm/gonvvm/nvptx"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// Kernel is a kernel that is compiled when a device first needs it. It can be used on any device, from any goroutine.
type Kernel struct {
	// Options are for compiling, and are set before the first launch. If Arch is zero it is the device's, or on Hopper sm_90a.
	Options nvptx.Options

	define func(*ir.Module, tile.Target) *tile.Kernel
	mu     sync.Mutex
	built  map[tile.Target]*variant
}

// variant is the kernel for one target.
type variant struct {
	*tile.Kernel
	module *ir.Module
	err    error
}

// New returns the kernel that tile.Define makes of body. body runs once for each target.
func New[P any](name string, body func(b *tile.Block, p P)) *Kernel {
	return NewDynamic(func(m *ir.Module, t tile.Target) *tile.Kernel { return tile.Define(m, name, t, body) })
}

// NewDynamic is [New] for a function that calls tile.NewKernel.
func NewDynamic(define func(m *ir.Module, t tile.Target) *tile.Kernel) *Kernel {
	return &Kernel{define: define, built: map[tile.Target]*variant{}}
}

// Launch queues the kernel in s, which can be nil or record a graph. There is a [Tensor] for each tile.Global, of which a
// kernel needs at least one. The other arguments are those of device.Kernel.Launch.
//
// The grid has so many blocks, rounded up to whole clusters. A kernel that shares its work gets no more than can run at once.
// A tensor that the kernel stores to must not overlap another that it copies to shared memory.
func (k *Kernel) Launch(s *device.Stream, blocks int, args ...any) error {
	if k == nil || k.define == nil {
		return driver.Errorf(device.ErrArgument, "the kernel is nil or zero; make it with tiled.New")
	}
	dev, t, err := survey(args)
	if err != nil {
		return err
	}
	info := dev.Info()
	if t.Arch = cmp.Or(k.Options.Arch, info.Arch); k.Options.Arch == 0 && target.SM90a.RunsOn(info.Chip) {
		t.Arch = target.SM90a
	}
	v := k.variant(t)
	if v.err != nil {
		return v.err
	}
	if args, err = v.expand(args); err != nil {
		return fmt.Errorf("kernel %s: %w", v.Name, err)
	}
	if blocks == 0 {
		return library.Device.Check(dev, s)
	}
	loaded, release, err := library.CacheOf(dev).Get(v, func() (*ir.Module, string, nvptx.Options) {
		options := k.Options
		options.Arch = t.Arch
		return v.module, v.Name, options
	})
	defer library.Device.After(s, release)
	if err != nil {
		return err
	}
	if v.Persistent && blocks > info.Multiprocessors {
		each, err := loaded.Occupancy(v.Threads, v.Shared)
		if err != nil {
			return err
		}
		blocks = min(blocks, info.Multiprocessors*max(each, 1)/v.Cluster*v.Cluster)
	}
	if blocks > 0 {
		blocks = (blocks + v.Cluster - 1) / v.Cluster * v.Cluster
	}
	return loaded.Launch(device.Config{Grid: device.Dim{X: blocks}, Block: device.Dim{X: v.Threads}, Shared: v.Shared, Stream: s}, args...)
}

// survey returns the device of the tensors among the arguments, and which of them are not aligned.
func survey(args []any) (dev *device.Device, t tile.Target, err error) {
	bit := uint64(1)
	for i, arg := range args {
		if tensor, ok := arg.(Tensor); ok {
			if dev, err = tensor.Device(); err != nil {
				return nil, t, fmt.Errorf("argument %d: %w", i+1, err)
			}
			if !tensor.aligned {
				t.Unaligned |= bit
			}
			bit <<= 1
		}
	}
	if dev == nil {
		err = driver.Errorf(device.ErrArgument, "no argument is a tensor; pass tiled.NewTensor(buffer, shape...) for each tile.Global")
	}
	return dev, t, err
}

func (k *Kernel) variant(t tile.Target) *variant {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.built[t] == nil {
		v := &variant{module: ir.NewModule()}
		if v.Kernel, v.err = k.define(v.module, t), v.module.Err(); v.Kernel == nil {
			v.err = driver.Errorf(device.ErrArgument, "the function of NewDynamic returns no kernel")
		}
		k.built[t] = v
	}
	return k.built[t]
}

// expand returns the arguments as the compiled kernel takes them.
func (v *variant) expand(args []any) ([]any, error) {
	if len(args) != len(v.Params) {
		return nil, driver.Errorf(device.ErrArgument, "it takes %d arguments, but got %d", len(v.Params), len(args))
	}
	all := make([]any, 0, (1+2*axes)*len(args))
	for i, p := range v.Params {
		t, isTensor := args[i].(Tensor)
		switch {
		case isTensor != (p != nil):
			return nil, driver.Errorf(device.ErrArgument, "argument %d is a %T; pass a tiled.Tensor for each tile.Global, and for nothing else", i+1, args[i])
		case !isTensor:
			all = append(all, args[i])
			continue
		case t.element != hostTypes[p.Element]:
			return nil, driver.Errorf(device.ErrArgument, "%s holds %v, but the kernel takes %v", p.Name, t.element, hostTypes[p.Element])
		}
		for j, other := range v.Params {
			if o, ok := args[j].(Tensor); ok && p.Written && j != i && other != nil && other.Staged && t.overlaps(o.tensor) {
				return nil, driver.Errorf(device.ErrArgument, "%s is written, and overlaps %s; give it memory of its own", p.Name, other.Name)
			}
		}
		if v.Target.Arch == target.SM90a {
			m, err := t.mapFor(p)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", p.Name, err)
			}
			all = append(all, m)
		}
		all = append(all, t.args...)
	}
	return all, nil
}
