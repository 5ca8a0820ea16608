package sim

import (
	"cmp"
	"context"
	"sync"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/internal/backend/disasm"
	"github.com/gonvvm/gonvvm/internal/check/rules"
	"github.com/gonvvm/gonvvm/internal/device/blame"
	"github.com/gonvvm/gonvvm/internal/device/driver"
	"github.com/gonvvm/gonvvm/internal/device/sim"
	"github.com/gonvvm/gonvvm/internal/link"
	"github.com/gonvvm/gonvvm/internal/ptx/object"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// simulator implements [driver.Device].
type simulator struct {
	*sim.Machine
	stop          context.CancelCauseFunc
	queue         queue
	log           blame.Log[batch]
	defaultStream stream
	host          hostMemory

	mu         sync.Mutex // guards the rest
	unfinished []*work
	streams    map[uintptr]*stream
	handles    uintptr // the last that was given out
}

func newSimulator(ctx context.Context, c sim.Config) *simulator {
	s := &simulator{host: hostMemory{blocks: map[driver.Address]*hostBlock{}}, streams: map[uintptr]*stream{}}
	s.log.Outcome = func(b *batch) error { return b.fault }
	c.OnLong = func() { s.queue.change(func() { s.queue.isLong = true }) }
	c.OnHostWrite = s.host.written
	ctx, s.stop = context.WithCancelCause(ctx)
	s.Machine = sim.New(ctx, c)
	return s
}

func (s *simulator) Info() driver.Info {
	return driver.Info{Name: "simulator", Arch: s.Arch, Multiprocessors: sim.Multiprocessors, Memory: s.Memory, Limits: s.Arch.Limits(), OnlyPTX: true}
}

func (s *simulator) Compile(ctx context.Context, m *ir.Module, options nvptx.Options) (driver.Module, *nvptx.Program, error) {
	if err := ctx.Err(); err != nil {
		return nil, nil, errors.WithStack(err)
	}
	units, err := linked(ctx, m, options.Link)
	if err != nil {
		return nil, nil, err
	}
	var found ir.Diagnostics
	var whole []*ir.Module
	for _, u := range units {
		if !u.Library {
			whole = append(whole, u.Module)
		}
		_, warnings, err := rules.Verify(u.Module, options.Arch, options.DisableRules)
		if err = cmp.Or(err, warnings.Err()); err != nil {
			return nil, nil, err
		}
		found = append(found, warnings...)
	}
	if err := link.Resolve(units).Check(len(units) <= len(options.Link)).Err(); err != nil {
		return nil, nil, err
	}
	described, err := nvptx.Describe(whole[0], whole[1:]...)
	if err != nil {
		return nil, nil, err
	}
	program, err := s.Machine.Compile(units, options.FlushToZero || options.FastMath, options.Contract || options.FastMath, options.LineInfo || options.Debug)
	if err != nil {
		return nil, nil, err
	}
	return module{s, program}, &nvptx.Program{Arch: options.Arch, Compiler: "simulator", Interface: *described, Warnings: found}, nil
}

// linked returns m and the libraries that are IR. A call into any other is refused,
// unless Options.Funcs stands in for it.
func linked(ctx context.Context, m *ir.Module, libraries []nvptx.Library) ([]*link.Unit, error) {
	var units []*link.Unit
	for _, lib := range append([]nvptx.Library{{Module: m}}, libraries...) {
		if object.KindOf(lib.Data) == object.Bitcode {
			var err error
			if lib.Module, _, err = disasm.Module(ctx, cmp.Or(lib.Name, "a library"), lib.Data); err != nil {
				return nil, err
			}
		}
		if lib.Module != nil {
			u, err := link.NewUnit(lib.Name, lib.Module, lib.Data != nil)
			if err != nil {
				return nil, err
			}
			units = append(units, u)
		}
	}
	return units, nil
}

func (s *simulator) Load(p *nvptx.Program) (driver.Module, error) {
	if p.PTX == "" || len(p.Objects) > 0 {
		return nil, driver.Errorf(ErrUnsupported, "the simulator needs PTX that stands alone; link only modules and bitcode")
	}
	program, err := s.Machine.Load(cmp.Or(p.File, "<ptx>"), p.PTX)
	if err != nil {
		return nil, err
	}
	if err := program.Unknown.Err(); err != nil {
		program.Close()
		return nil, driver.Errorf(ErrUnsupported, "%w", err)
	}
	return module{s, program}, nil
}

func (*simulator) EncodeTensorMap(t *driver.Tensor) (driver.TensorMap, error) {
	return sim.EncodeTensorMap(t)
}

func (s *simulator) Abandon() {
	if !s.queue.drain() {
		s.stop(errors.New("it seemed endless when the device was closed"))
	}
}

func (s *simulator) Close() error {
	s.stop(nil)
	return nil
}

type module struct {
	device  *simulator
	program *sim.Program
}

func (m module) Kernel(spec *nvptx.Kernel) (driver.Kernel, error) {
	k := m.program.Kernel(spec.Name)
	if k == nil || !k.Takes(spec.ParamBytes) {
		return nil, driver.Errorf(driver.ErrProgram, "the PTX has no kernel %s with %d bytes of parameters, as its program says", spec.Name, spec.ParamBytes)
	}
	if err := k.Unsupported.Err(); err != nil {
		return nil, driver.Errorf(ErrUnsupported, "%w", err)
	}
	return kernel{m.device, k, spec}, nil
}

func (m module) Variable(name string) (driver.Address, int, error) {
	address, size, ok := m.program.Variable(name)
	if !ok {
		return 0, 0, driver.Errorf(driver.ErrNotFound, "the simulator has no variable %s", name)
	}
	return driver.Address(address), size, nil
}

// Close does not wait for a kernel that seems endless.
func (m module) Close() error {
	if m.device.queue.add(piece{run: m.program.Close}); !m.device.queue.drain() {
		return nil
	}
	return m.device.Flush()
}

type kernel struct {
	device *simulator
	impl   *sim.Kernel
	spec   *nvptx.Kernel
}

func (k kernel) Resources() driver.Resources {
	return driver.Resources{StaticShared: k.impl.SharedBytes, Local: k.impl.LocalBytes, MaxThreads: k.largestBlock()}
}

func (k kernel) largestBlock() int {
	if bound := cmp.Or(k.spec.Bounds.Block, k.spec.Bounds.MaxBlock); bound != (target.Dim{}) {
		return bound.Count()
	}
	return target.MaxBlockThreads
}

func (k kernel) Launch(l driver.Launch) error {
	if err := k.impl.Accepts(l.Grid); err != nil {
		return err
	}
	return k.device.submit(l.Stream, driver.Step{Kernel: k, Launch: l})
}

func (k kernel) Occupancy(threads, shared int) (int, error) {
	return k.device.BlocksPerSM(threads, shared+k.impl.SharedBytes), nil
}

func (k kernel) SuggestBlock(int) (int, error) {
	const usual = 256
	return min(k.largestBlock(), usual), nil
}
