package nvptx

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/internal/backend"
	"github.com/gonvvm/gonvvm/internal/backend/cache"
	"github.com/gonvvm/gonvvm/internal/backend/libnvvm"
	"github.com/gonvvm/gonvvm/internal/backend/toolchain"
	"github.com/gonvvm/gonvvm/internal/catalog/workaround"
	"github.com/gonvvm/gonvvm/internal/check"
	"github.com/gonvvm/gonvvm/internal/device/cudriver"
	"github.com/gonvvm/gonvvm/internal/link"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
	"github.com/gonvvm/gonvvm/internal/llvm/parser"
	"github.com/gonvvm/gonvvm/internal/lower"
	"github.com/gonvvm/gonvvm/internal/ptx/object"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

const defaultTimeout = 5 * time.Minute

// Compile verifies m and turns it into PTX, or what Options.Format asks for, with the first back end that can.
// It does not change m, and any number of goroutines can call it at once.
//
// Use errors.As and errors.Is on the error: errors in the module are
// [ir.Diagnostics], a back end's failure is a [*BackendError], and the lack of one
// is [ErrNoBackend]. If ctx ends or the timeout passes, the back end is killed and
// the error wraps the context's.
func Compile(ctx context.Context, m *ir.Module, opts Options) (*Program, error) {
	return compileModule(ctx, new(loader), m, opts)
}

func compileModule(ctx context.Context, load *loader, m *ir.Module, opts Options) (*Program, error) {
	main, err := load.module("the module", m)
	if err != nil {
		return nil, err
	}
	return compile(ctx, load, main, opts)
}

// CompileBitcode is [Compile] for LLVM bitcode; name is for messages.
//
// A back end that reads the bitcode's producer gets it as it is. For any other, and if
// that fails, it is converted through an installed llvm-dis. Without an llvm-dis nothing is
// verified, and the [Interface] has the parameters' sizes but not their types.
func CompileBitcode(ctx context.Context, name string, bitcode []byte, opts Options) (*Program, error) {
	return compileBitcode(ctx, new(loader), name, bitcode, opts)
}

func compileBitcode(ctx context.Context, load *loader, name string, bitcode []byte, opts Options) (*Program, error) {
	switch {
	case len(bitcode) > parser.MaxBytes:
		return nil, parser.TooLarge(name)
	case object.KindOf(bitcode) != object.Bitcode:
		return nil, errors.Errorf("%s is not LLVM bitcode; if it is IR as text, read it with package parse", name)
	}
	main, err := load.bitcode(ctx, name, bitcode)
	if err != nil {
		return nil, err
	}
	return compile(ctx, load, main, opts)
}

func compile(ctx context.Context, load *loader, main *unit, opts Options) (_ *Program, err error) {
	if err := cmp.Or(opts.check(), workaround.CheckDisabled()); err != nil {
		return nil, err
	}
	j := job{Options: opts, units: []*unit{main}, ceiling: "the limit of Options.MaxPTX or --max-ptx"}
	if j.Format = cmp.Or(j.Format, PTX); j.Debug {
		j.OptLevel = O0
	}
	if j.store, err = cache.Open(j.Cache); err != nil {
		return nil, err
	}
	if err := j.addLibraries(ctx, load); err != nil {
		return nil, err
	}
	if j.Arch != 0 {
		return j.run(ctx)
	}
	gpu, driverPTX, err := firstDevice()
	if err != nil || gpu == 0 {
		j.Arch = target.Default
		return j.run(ctx)
	}
	if j.MaxPTX == 0 {
		j.MaxPTX, j.ceiling = driverPTX, "the newest that the driver reads"
	}
	return j.runFor(ctx, gpu)
}

// firstDevice is a variable so that tests can supply a GPU.
var firstDevice = cudriver.FirstDevice

// Shutdown stops the idle child processes that run libNVVM. It is never required:
// they end after a minute without work, or with this process. A later compile
// starts a new one.
func Shutdown() { libnvvm.Shutdown() }

func (o *Options) check() error {
	switch {
	case o.Backend.String() == "":
		return errors.Errorf("unknown back end %d; use nvptx.Auto, nvptx.LLC or nvptx.LibNVVM", o.Backend)
	case o.Format&^allFormats != 0:
		return errors.Errorf("unknown format %d; use nvptx.PTX, nvptx.Cubin or nvptx.LTOIR", o.Format)
	case o.OptLevel > O3:
		return errors.Errorf("unknown level of optimisation %d; use nvptx.O0 to nvptx.O3", o.OptLevel)
	case o.Debug && o.OptLevel > O0:
		return errors.New("ptxas cannot optimise code with debug info; leave out the level, or ask for line info in place of debug info")
	case o.Debug && o.Format&LTOIR != 0:
		return errors.New("LTO-IR is optimised when it is linked, so it cannot keep debug info; ask for PTX or a cubin")
	case o.Timeout < 0:
		return errors.Errorf("the timeout %v is negative", o.Timeout)
	case o.MaxPTX != 0 && o.MinPTX > o.MaxPTX:
		return errors.Errorf("MinPTX %v is newer than MaxPTX %v", o.MinPTX, o.MaxPTX)
	}
	return nil
}

// job is one compile on its way through the back ends.
type job struct {
	Options
	units   []*unit   // the module first
	objects []Library // for the linker
	store   *cache.Cache
	ceiling string // where MaxPTX comes from

	symbols  *link.Table
	warnings ir.Diagnostics
	numerics backend.Numerics
	lowered  map[lowering]*lower.Module
	hide     lower.Hide
}

// runFor compiles for a GPU. If no back end serves that, it takes the newest older
// target that one does serve, whose code runs there too.
func (j job) runFor(ctx context.Context, chip target.Arch) (*Program, error) {
	gpu := check.TargetFor(chip, j.whole()...)
	j.Arch = gpu
	program, first := j.run(ctx)
	if !errors.Is(first, ErrNoBackend) || gpu != gpu.Base() {
		return program, first
	}
	for _, j.Arch = range slices.Backward(target.All()) {
		if j.Arch != j.Arch.Base() || j.Arch.SM() >= gpu.SM() {
			continue
		}
		if program, err := j.run(ctx); err == nil || ctx.Err() != nil {
			return program, err
		} else if !errors.Is(err, ErrNoBackend) {
			break
		}
	}
	return nil, first
}

func (j job) run(ctx context.Context) (*Program, error) {
	if err := ctx.Err(); err != nil {
		return nil, errors.WithStack(err)
	}
	if err := j.prepare(); err != nil {
		return nil, err
	}
	candidates, searched, err := j.candidates()
	if err != nil {
		return nil, err
	}
	var passed []passedOver
	for _, c := range candidates {
		program, err := j.try(ctx, c)
		var r *refusal
		if !errors.As(err, &r) {
			return program, err
		}
		passed = append(passed, passedOver{c.path, r})
	}
	defer toolchain.Forget() // the user may now install what is missing
	return nil, j.explain(passed, searched)
}

// prepare verifies the modules and works out what holds for every back end.
func (j *job) prepare() (err error) {
	j.lowered = map[lowering]*lower.Module{}
	allFlush, someFlush := true, false
	if off := workaround.Disabled(); len(off) > 0 {
		j.warnings = ir.Diagnostics{{
			Severity: ir.SeverityWarning, Rule: ruleBackend, Hint: "unset it, unless you are testing a back end",
			Message: workaround.Variable + " switches off " + strings.Join(off, ", ") + ", so results may be wrong",
		}}
	}
	for _, u := range j.units {
		if u.program = nil; u.bitcode != nil && (u.Library || u.Module == nil) {
			continue
		}
		warnings, err := j.verify(u)
		if err != nil {
			return err
		}
		j.warnings = append(j.warnings, warnings...)
		for _, f := range u.Facts.Funcs {
			if len(f.Blocks) > 0 {
				allFlush, someFlush = allFlush && ll.FlushesToZero(f), someFlush || ll.FlushesToZero(f)
			}
		}
	}
	if err := j.resolve(); err != nil {
		return err
	}
	j.numerics = backend.Numerics{
		Contract:    j.FastMath || j.Contract,
		FlushToZero: j.FastMath || j.FlushToZero || allFlush && someFlush,
		Approximate: j.FastMath,
	}
	j.Libdevice, err = toolchain.Libdevice.Named(j.Libdevice)
	return err
}
