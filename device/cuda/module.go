package cuda

import (
	"cmp"
	"slices"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/internal/device/cudriver"
	"github.com/gonvvm/gonvvm/internal/device/driver"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
	"github.com/gonvvm/gonvvm/internal/ptx"
	"github.com/gonvvm/gonvvm/internal/ptx/checks"
	"github.com/gonvvm/gonvvm/nvptx"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// module implements [driver.Module].
type module struct {
	gpu     *gpu
	handle  cudriver.Module
	entries map[string]ptx.Entry // nil for a cubin
	early   []string             // see ptx.EarlyKernels
	table   *checks.Table        // nil if it has no checks
	number  uint32               // in the records of those
}

func (m *module) Variable(name string) (driver.Address, int, error) {
	address, size, err := m.gpu.ctx.Variable(m.handle, name)
	return driver.Address(address), size, m.gpu.explain("find variable "+name, err)
}

func (m *module) Close() error {
	defer m.gpu.watcher.unwatch(m)
	return cmp.Or(m.gpu.Flush(), m.gpu.explain("unload a module", m.gpu.ctx.Unload(m.handle)))
}

// kernel implements [driver.Kernel].
type kernel struct {
	gpu       *gpu
	handle    cudriver.Kernel
	name      string
	offsets   []int
	resources driver.Resources
	early     bool
	table     *checks.Table   // of its module
	paddable  map[[2]int]bool // see canPad
}

func (m *module) Kernel(spec *nvptx.Kernel) (driver.Kernel, error) {
	handle, err := m.gpu.ctx.Kernel(m.handle, spec.Name)
	if err != nil {
		return nil, m.gpu.explain("find its code", err)
	}
	if err := m.checkParams(spec, handle); err != nil {
		return nil, err
	}
	k := &kernel{gpu: m.gpu, handle: handle, name: spec.Name, early: slices.Contains(m.early, spec.Name), table: m.table, paddable: map[[2]int]bool{}}
	for _, p := range codeParams(spec) {
		k.offsets = append(k.offsets, p.Offset)
	}
	if err := k.prepare(&spec.Bounds); err != nil {
		return nil, m.gpu.explain("prepare it", err)
	}
	return k, nil
}

// codeParams returns the parameters as the code has them, where a slice is two.
func codeParams(spec *nvptx.Kernel) (list []ptx.Param) {
	for i := range spec.Params {
		p := &spec.Params[i]
		list = append(list, ptx.Param{Offset: p.Offset, Size: p.Type.Size})
		if p.Stride != 0 {
			list = append(list, ptx.Param{Offset: p.Offset + p.Type.Size, Size: ll.SliceLenSize})
		}
	}
	return list
}

// checkParams compares spec with the code. The driver follows one pointer for each
// parameter of the code, so a description with too few would crash it.
func (m *module) checkParams(spec *nvptx.Kernel, handle cudriver.Kernel) error {
	code, sizes := "PTX", []int(nil)
	for _, p := range m.entries[spec.Name].Params {
		sizes = append(sizes, p.Size)
	}
	if m.entries == nil {
		var known bool
		code = "cubin"
		if sizes, known = m.gpu.ctx.ParamSizes(handle); !known {
			return nil
		}
	}
	params := codeParams(spec)
	if len(sizes) != len(params) {
		return driver.Errorf(device.ErrProgram, "the program describes %d parameters, but its %s has %d",
			len(params), code, len(sizes))
	}
	for i, size := range sizes {
		if described := params[i].Size; size != described {
			return driver.Errorf(device.ErrProgram, "the program describes parameter %d as %d bytes, but in its %s it has %d",
				i+1, described, code, size)
		}
	}
	return nil
}

// prepare reads the kernel's resources and opts in to all that the GPU offers it, so
// that a launch never has to. Opting in reserves nothing.
func (k *kernel) prepare(bounds *target.Bounds) (err error) {
	ctx, limits, r := k.gpu.ctx, &k.gpu.info.Limits, &k.resources
	for attribute, field := range map[cudriver.KernelAttribute]*int{
		cudriver.Registers:          &r.Registers,
		cudriver.SharedBytes:        &r.StaticShared,
		cudriver.LocalBytes:         &r.Local,
		cudriver.MaxThreadsPerBlock: &r.MaxThreads,
	} {
		if *field, err = ctx.Attribute(k.handle, attribute); err != nil {
			return err
		}
	}
	if limits.SharedPerBlock > target.MaxStaticShared {
		if err := ctx.SetAttribute(k.handle, cudriver.MaxDynamicSharedBytes, limits.SharedPerBlock-r.StaticShared); err != nil {
			return err
		}
	}
	return k.allowCluster(bounds.Cluster)
}

// allowCluster opts in to a cluster that is larger than every GPU with clusters holds.
func (k *kernel) allowCluster(shape target.Dim) error {
	if portable := k.gpu.info.Limits.ClusterBlocks; portable > 0 && shape.Count() > portable {
		return k.gpu.ctx.SetAttribute(k.handle, cudriver.NonPortableClusterSize, 1)
	}
	return nil
}

func (k *kernel) Resources() driver.Resources { return k.resources }

// describe fills l in place, since a copy of it would slow a launch.
func (k *kernel) describe(l *cudriver.Launch, from *driver.Launch) error {
	l.Kernel, l.Params, l.Offsets = k.handle, from.Params, k.offsets
	if l.Grid, l.Block, l.Shared, l.Cooperative = from.Grid, from.Block, from.Shared, from.Cooperative; from.Cluster.X == 0 {
		return nil
	}
	l.Cluster = from.Cluster
	return k.allowCluster(l.Cluster)
}

func (k *kernel) Launch(shape driver.Launch) error {
	g, s := k.gpu, shape.Stream
	l := cudriver.Launch{Early: k.early && !shape.Cooperative}
	err := k.describe(&l, &shape)
	queue := func() error { return g.ctx.Launch(&l, streamHandle(s)) }
	switch {
	case err != nil:
	case k.table == nil:
		g.log.Queued(s)
		err = g.ordered(s, queue)
	default:
		err = g.log.Launch(s, func(b *batch) error {
			if b.own == 0 {
				if b.own = 1; s != nil || len(g.watcher.slots[0].users) > 0 {
					b.own += g.pick(b)
				}
			}
			if err := g.join(b, 1<<k.tag(&l, b.own-1)); err != nil {
				return err
			}
			return g.ordered(s, queue)
		})
	}
	if err != nil {
		return g.explain("launch", err)
	}
	if g.launched.Load() != k { // a store costs far more
		g.launched.Store(k)
	}
	return nil
}

func (k *kernel) Occupancy(threads, shared int) (int, error) {
	blocks, err := k.gpu.ctx.Occupancy(k.handle, threads, shared)
	return blocks, k.gpu.explain("compute its occupancy", err)
}

func (k *kernel) SuggestBlock(shared int) (int, error) {
	threads, err := k.gpu.ctx.BestBlock(k.handle, shared)
	return threads, k.gpu.explain("compute its occupancy", err)
}
