// Package compare runs one launch from a module's IR, and from the PTX of every back end, and finds
// where the results differ. It serves package device/compare and the command.
package compare

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/device/sim"
	"github.com/gonvvm/gonvvm/internal/backend/toolchain"
	"github.com/gonvvm/gonvvm/internal/check"
	"github.com/gonvvm/gonvvm/internal/check/friend"
	engine "github.com/gonvvm/gonvvm/internal/device/sim"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// Case is a launch.
type Case struct {
	Module *ir.Module
	// Kernel may be empty if the module has only one.
	Kernel string
	Config device.Config
	// Bind makes the arguments anew on a device. It lists the buffers among them in the order of their allocation.
	Bind func(*device.Device, *nvptx.Kernel) ([]any, []Buffer, error)
	// Compile can narrow the back ends and name a target. Sim is for all runs on the simulator.
	Compile nvptx.Options
	Sim     sim.Options
	// GPU may be nil.
	GPU *device.Device
}

// Result is the outcome of one back end on one device.
type Result struct {
	// Name is such as "llc 22.1.8 for sm_90 on simulator".
	Name string
	// Skipped says why it did not run.
	Skipped error
	// Difference is empty if it agrees with the IR.
	Difference string

	options nvptx.Options
	onGPU   bool
	kind    kind
}

// kind tells the ways to differ apart.
type kind uint8

const (
	agrees kind = iota
	failsToCompile
	failsToRun
	wrongValue
)

// String returns one or more lines.
func (r Result) String() string {
	if r.Skipped != nil {
		reason, _, _ := strings.Cut(r.Skipped.Error(), "\n")
		return r.Name + ": skipped: " + reason
	}
	return r.Name + ": " + cmp.Or(r.Difference, "agrees")
}

// Run calls report with each result. The error is that of the IR's own run, or wraps nvptx.ErrNoBackend
// if nothing could be compared with that.
func (c *Case) Run(ctx context.Context, report func(Result)) error {
	ref, err := c.newReference(ctx, new(engine.Probe))
	if err != nil {
		return err
	}
	seen, compared, gpu := map[string]bool{}, false, c.GPU
	for _, options := range c.builds() {
		p, r := c.compile(ctx, options)
		if seen[r.Name] {
			continue
		}
		seen[r.Name] = true
		results := []Result{r}
		if p != nil {
			results[0] = ref.judge(ctx, r, p, nil)
		}
		if p != nil && gpu != nil && p.Arch.RunsOn(gpu.Info().Chip) {
			if results = append(results, ref.judge(ctx, r, p, gpu)); results[1].kind == failsToRun {
				gpu = nil // a fault ends the process's use of it
			}
		}
		for _, r := range results {
			if err := ctx.Err(); err != nil {
				return errors.WithStack(err)
			}
			compared = compared || r.Skipped == nil
			report(r)
		}
	}
	if !compared {
		return errors.Wrap(nvptx.ErrNoBackend, "nothing could be compared with the IR; gonvvm doctor shows what is installed")
	}
	return nil
}

// builds returns the options for each compiler. libNVVM holds two, and chooses by target.
func (c *Case) builds() (list []nvptx.Options) {
	targetOn := func(chip target.Arch) target.Arch {
		return cmp.Or(c.Compile.Arch, check.TargetFor(chip, friend.Facts(c.Module)))
	}
	usual := target.SM90
	if c.GPU != nil {
		usual = c.GPU.Info().Chip
	}
	paths := func(kind toolchain.Kind, named string, other nvptx.Backend) []string {
		if c.Compile.Backend == other {
			return nil
		} else if named != "" {
			return []string{named}
		}
		return toolchain.All(kind)
	}
	for _, path := range paths(toolchain.LibNVVM, c.Compile.LibNVVM, nvptx.LLC) {
		for _, arch := range slices.Compact([]target.Arch{targetOn(usual), targetOn(map[bool]target.Arch{false: target.SM120, true: target.SM90}[usual >= target.SM100])}) {
			options := c.Compile
			options.Backend, options.LibNVVM, options.Arch = nvptx.LibNVVM, path, arch
			list = append(list, options)
		}
	}
	for _, path := range paths(toolchain.LLC, c.Compile.LLC, nvptx.LibNVVM) {
		options := c.Compile
		options.Backend, options.LLC, options.Arch = nvptx.LLC, path, targetOn(usual)
		list = append(list, options)
	}
	return list
}

// compile returns no program if the result is settled already. Where there is a ptxas, it must accept the PTX.
func (c *Case) compile(ctx context.Context, options nvptx.Options) (*nvptx.Program, Result) {
	p, err := nvptx.Compile(ctx, c.Module, options)
	failure := new(*nvptx.BackendError)
	if errors.Is(err, nvptx.ErrNoBackend) && !errors.As(err, failure) && c.Compile.Arch == 0 && options.Arch > target.SM80 && options.Backend == nvptx.LLC {
		older := options
		older.Arch = target.SM80
		if p, r := c.compile(ctx, older); r.Skipped == nil {
			return p, r
		}
	}
	r := Result{Name: fmt.Sprintf("%s for %v", map[bool]string{false: options.LibNVVM, true: options.LLC}[options.Backend == nvptx.LLC], options.Arch), options: options}
	if err == nil {
		r.Name, options.Format = fmt.Sprintf("%s for %v", p.Compiler, p.Arch), nvptx.Cubin
		if _, err = nvptx.Compile(ctx, c.Module, options); !errors.As(err, failure) {
			return p, r
		}
	}
	if errors.As(err, failure) {
		r.Difference, r.kind = err.Error(), failsToCompile
	} else {
		r.Skipped = err
	}
	return nil, r
}

// judge runs p on gpu, or on the simulator if that is nil.
func (ref *reference) judge(ctx context.Context, r Result, p *nvptx.Program, gpu *device.Device) Result {
	dev := gpu
	if r.onGPU = gpu != nil; gpu == nil {
		options := ref.Sim
		options.Arch, options.NoRaceChecks, options.Stdout = p.Arch, true, io.Discard
		if dev, r.Skipped = sim.Open(ctx, options); r.Skipped != nil {
			return r
		}
		defer dev.Close()
	}
	r.Name += " on " + dev.Info().Name
	loaded, err := dev.Load(p)
	var got []Buffer
	if err == nil {
		got, err = ref.launch(loaded)
	}
	switch {
	case errors.Is(err, sim.ErrUnsupported), errors.Is(err, device.ErrPTXVersion), errors.Is(err, device.ErrConfig):
		r.Skipped = err
	case err != nil:
		r.Difference, r.kind = err.Error(), failsToRun
	default:
		if r.Difference = ref.firstDifference(ctx, got); r.Difference != "" {
			r.kind = wrongValue
		}
	}
	return r
}

// launch returns the buffers as the kernel leaves them, and frees them and the module.
func (c *Case) launch(m *device.Module) (buffers []Buffer, err error) {
	defer m.Close()
	name := c.Kernel
	if kernels := m.Program().Kernels; name == "" && len(kernels) == 1 {
		name = kernels[0].Name
	}
	k, err := m.Kernel(name)
	if err != nil {
		return nil, err
	}
	described, _ := m.Program().Kernel(name) // the module has just found it
	args, buffers, err := c.Bind(m.Device(), described)
	if err == nil {
		err = k.Launch(c.Config, args...)
	}
	err = cmp.Or(err, m.Device().Synchronize())
	for i := range buffers {
		b := &buffers[i]
		if err == nil {
			b.data, err = b.Memory.Download()
		}
		err = cmp.Or(err, b.Memory.Free())
	}
	return buffers, err
}
