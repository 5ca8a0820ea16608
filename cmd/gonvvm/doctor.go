package main

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/pkg/errors"
	"github.com/spf13/cobra"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/device/sim"
	"github.com/gonvvm/gonvvm/internal/backend"
	"github.com/gonvvm/gonvvm/internal/backend/cache"
	"github.com/gonvvm/gonvvm/internal/backend/libnvvm"
	"github.com/gonvvm/gonvvm/internal/backend/llc"
	"github.com/gonvvm/gonvvm/internal/backend/ptxas"
	"github.com/gonvvm/gonvvm/internal/backend/toolchain"
	"github.com/gonvvm/gonvvm/internal/device/choice"
	"github.com/gonvvm/gonvvm/internal/device/cudriver"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// patience bounds the examination of one tool.
const patience = time.Minute

func doctorCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "doctor",
		Short: "Show the back ends, tools and GPUs of this machine",
		Long: "Doctor runs each back end that it finds to learn which targets it serves, and says how to get\n" +
			"what is missing. It fails if a kernel cannot be compiled with the default options.",
		Args: cobra.NoArgs,
		RunE: work(func(cmd *cobra.Command, _ []string) error {
			return doctor{cmd.OutOrStdout()}.examine(cmd.Context())
		}),
	}
}

type doctor struct{ out io.Writer }

func (d doctor) examine(ctx context.Context) error {
	for _, kind := range []toolchain.Kind{toolchain.LibNVVM, toolchain.LLC, toolchain.DriverNVVM, toolchain.Libdevice, toolchain.PTXAS} {
		d.section(ctx, kind)
		if err := ctx.Err(); err != nil {
			return errors.WithStack(err)
		}
	}
	d.gpus()
	d.simulator(ctx)
	d.cache()

	p, err := nvptx.Compile(ctx, sample(false), nvptx.Options{Timeout: patience, Cache: cache.Off})
	if errors.Is(err, nvptx.ErrNoBackend) {
		return errors.New("no back end can compile a kernel for this machine; see above for how to get one")
	} else if err != nil {
		return err
	}
	d.line(0, "\nBy default, %s compiles for %v and writes PTX %v.", p.Compiler, p.Arch, p.PTXVersion)
	return nil
}

func (d doctor) line(depth int, format string, args ...any) {
	indent := strings.Repeat("  ", depth)
	fmt.Fprintln(d.out, indent+strings.ReplaceAll(fmt.Sprintf(format, args...), "\n", "\n"+indent))
}

func (d doctor) section(ctx context.Context, kind toolchain.Kind) {
	paths := toolchain.All(kind)
	if kind == toolchain.DriverNVVM && len(paths) == 0 {
		return // nobody should install a driver for its sake
	}
	d.line(0, "%v", kind)
	named, err := kind.Named("")
	if err != nil {
		d.line(1, "error: %v", err)
	}
	if len(paths) == 0 {
		d.line(1, "not found in:")
		d.line(2, "%s", strings.Join(toolchain.Find(kind).Tried, "\n"))
		d.line(1, "To get it, %s.", kind.HowToGet())
	}
	for _, path := range paths {
		if path == named {
			d.line(1, "%s (named by %s, so no other is used)", path, kind.Variable())
		} else {
			d.line(1, "%s", path)
		}
		if err := d.file(ctx, kind, path); err != nil {
			d.line(2, "unusable: %v", err)
		}
	}
}

func (d doctor) file(ctx context.Context, kind toolchain.Kind, path string) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	switch kind {
	case toolchain.LLC:
		return d.backend(ctx, llc.Compiler{Path: path}, nvptx.Options{Backend: nvptx.LLC, LLC: path})
	case toolchain.LibNVVM, toolchain.DriverNVVM:
		return d.backend(ctx, libnvvm.Compiler{Path: path}, nvptx.Options{Backend: nvptx.LibNVVM, LibNVVM: path})
	case toolchain.PTXAS:
		a, err := ptxas.Probe(ctx, path)
		if err != nil {
			return err
		}
		d.line(2, "ptxas %s, reads PTX up to %v", a.Release, a.MaxPTX)
		d.targets(a.Archs)
	}
	return nil
}

// backend asks a compiler about every target, and then has it compile.
func (d doctor) backend(ctx context.Context, c backend.Compiler, pinned nvptx.Options) error {
	var name string
	var archs []target.Arch
	var versions []target.PTX
	for _, arch := range target.All() {
		can, err := c.Probe(ctx, arch)
		if err != nil {
			return err
		}
		if len(can.PTX) > 0 {
			name, archs, versions = can.Name, append(archs, arch), append(versions, can.PTX...)
		}
	}
	if len(archs) == 0 {
		return errors.New("it serves no target")
	}
	if oldest, newest := slices.Min(versions), slices.Max(versions); oldest == newest {
		d.line(2, "%s, writes PTX %v", name, newest)
	} else {
		d.line(2, "%s, writes PTX %v to %v", name, oldest, newest)
	}
	d.targets(archs)

	pinned.Arch, pinned.Cache = archs[len(archs)-1], cache.Off
	if _, err := nvptx.Compile(ctx, sample(false), pinned); err != nil {
		return err
	}
	switch _, err := nvptx.Compile(ctx, sample(true), pinned); {
	case errors.Is(err, nvptx.ErrNoBackend):
		d.line(2, "compiles a kernel, but has no libdevice for functions such as exp and sin")
	case err != nil:
		d.line(2, "compiles a kernel, but not one that calls libdevice: %v", err)
	default:
		d.line(2, "compiles a kernel, with libdevice too")
	}
	return nil
}

func (d doctor) targets(archs []target.Arch) {
	const perLine = 12
	for row := range slices.Chunk(archs, perLine) {
		d.line(2, "%s", strings.Trim(fmt.Sprint(row), "[]"))
	}
}

func (d doctor) cache() {
	d.line(0, "Cache")
	switch store, err := cache.Open(""); {
	case err != nil:
		d.line(1, "error: %v", err)
	case store == nil:
		d.line(1, "off")
	default:
		d.line(1, "%s, up to %d MiB; it can be deleted at any time", store.Dir, store.Limit>>20)
	}
}

func (d doctor) gpus() {
	d.line(0, "GPU")
	gpus, err := cudriver.GPUs()
	if err != nil {
		d.line(1, "none: %v", err)
		d.line(1, "Compiling needs no GPU, and the simulator runs kernels without one.")
		return
	}
	for i, g := range gpus {
		d.line(1, "%d: %s, compute capability %d.%d, %d MiB", i, g.Name, g.Major, g.Minor, g.Memory>>20)
	}
	if _, newest, err := cudriver.FirstDevice(); err != nil {
		d.line(1, "unusable: %v", err)
	} else {
		d.line(1, "the driver reads PTX up to %v", newest)
	}
}

func (d doctor) simulator(ctx context.Context) {
	d.line(0, "Simulator")
	d.line(1, "built in: it runs kernels on the CPU, and needs no back end")
	dev, _, err := choice.Open(ctx, choice.Auto, sim.Options{})
	if err != nil {
		d.line(1, "error: no device is chosen by default: %v", err)
		return
	}
	defer dev.Close()
	d.line(1, "by default, kernels run on %s", dev.Info().Name)
}

// sample returns a small kernel.
func sample(libdevice bool) *ir.Module {
	m := ir.NewModule()
	m.NewKernel("sample", ir.Param{Name: "p", Type: ir.Pointer(ir.F32, addrspace.Global)}).Define(func(b *ir.Builder) {
		x := b.Load(b.Param(0))
		if libdevice {
			x = b.Intrinsic("__nv_expf", x)
		}
		b.Store(b.Param(0), b.Add(x, x))
	})
	return m
}
