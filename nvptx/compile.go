package nvptx

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	llir "github.com/llir/llvm/ir"
	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/internal/backend"
	"github.com/gonvvm/gonvvm/internal/backend/libnvvm"
	"github.com/gonvvm/gonvvm/internal/cudriver"
	"github.com/gonvvm/gonvvm/internal/ll"
	"github.com/gonvvm/gonvvm/internal/lower"
	"github.com/gonvvm/gonvvm/internal/printer"
	"github.com/gonvvm/gonvvm/internal/ptx"
	"github.com/gonvvm/gonvvm/internal/toolchain"
	"github.com/gonvvm/gonvvm/internal/variant"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx/target"
	"github.com/gonvvm/gonvvm/verify"
)

const defaultTimeout = 5 * time.Minute

// Compile verifies m and turns it into PTX with the first back end that can.
// It does not change m, and any number of goroutines can call it at once.
//
// Use errors.As and errors.Is on the error: faults in the module are
// [ir.Diagnostics], a back end's failure is a [*BackendError], and the lack of one
// is [ErrNoBackend]. If ctx ends or the timeout passes, the back end is killed and
// the error wraps the context's.
func Compile(ctx context.Context, m *ir.Module, opts Options) (*Program, error) {
	if err := opts.check(); err != nil {
		return nil, err
	}
	j := job{Options: opts, module: m, ceiling: "Options.MaxPTX"}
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
	module  *ir.Module
	ceiling string // where MaxPTX comes from

	warnings ir.Diagnostics
	kernels  []*ll.Kernel
	numerics backend.Numerics
	flushing *llir.Func // the first function that itself asks to flush subnormals
	lowered  map[lower.Dialect]*lower.Module
}

// runFor compiles for a GPU. If no back end serves that, it takes the newest older
// target that one does serve, whose code runs there too.
func (j job) runFor(ctx context.Context, gpu target.Arch) (*Program, error) {
	j.Arch = gpu
	program, first := j.run(ctx)
	if j.Arch = variant.After(first, j.module, gpu); j.Arch != 0 {
		return j.run(ctx)
	}
	if !errors.Is(first, ErrNoBackend) {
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

// prepare verifies the module and works out what holds for every back end.
func (j *job) prepare() (err error) {
	if j.warnings, err = verify.Module(j.module, verify.Options{Arch: j.Arch, Disable: j.DisableRules}); err != nil {
		return err
	}
	if err := j.warnings.Err(); err != nil {
		return err
	}
	src := j.module.LLIR()
	j.kernels, j.lowered = ll.ReadAnnotations(src).Kernels, map[lower.Dialect]*lower.Module{}

	allFlush := true
	for _, f := range src.Funcs {
		switch {
		case len(f.Blocks) == 0:
		case ll.FlushesToZero(f):
			j.flushing = cmp.Or(j.flushing, f)
		default:
			allFlush = false
		}
	}
	j.numerics = backend.Numerics{
		Contract:    j.FastMath || j.Contract,
		FlushToZero: j.FastMath || j.FlushToZero || allFlush && j.flushing != nil,
		Approximate: j.FastMath,
	}
	j.Libdevice, err = toolchain.Libdevice.Named(j.Libdevice)
	return err
}

// try compiles with one back end. A *refusal says that the next one should be tried.
func (j *job) try(ctx context.Context, c candidate) (*Program, error) {
	timeout := cmp.Or(j.Timeout, defaultTimeout)
	ctx, cancel := context.WithTimeoutCause(ctx, timeout, errors.Errorf("it did not finish in %v", timeout))
	defer cancel()

	compiler := c.compiler(&j.Options)
	can, err := compiler.Probe(ctx, j.Arch)
	switch {
	case err != nil && ctx.Err() != nil:
		return nil, errors.WithStack(&BackendError{Compiler: c.path, Err: interruption(ctx)})
	case err != nil && c.named:
		return nil, errors.Wrapf(err, "%v %s cannot be used", c.kind, c.path)
	case err != nil:
		return nil, &refusal{reason: err.Error()}
	case len(can.PTX) == 0:
		return nil, &refusal{reason: fmt.Sprintf("%s does not know %v", can.Name, j.Arch)}
	}

	form := j.encodingFor(c, &can)
	lowered := j.lower(form.dialect)
	if err := j.beyond(&can, lowered).Err(); err != nil {
		return nil, refuseFor(err)
	}
	work := &backend.Job{Arch: j.Arch, Numerics: j.numerics, LineInfo: lowered.Lines != nil}
	if work.PTX, err = j.choosePTX(&can, lowered); err != nil {
		return nil, err
	}
	if lowered.Libdevice {
		if work.Libdevice, err = j.libdeviceFor(c, &can); err != nil {
			return nil, err
		}
	}
	if work.IR, err = form.encode(lowered); err != nil {
		return nil, err
	}

	text, log, err := compiler.Compile(ctx, work)
	failure := func(cause error) error {
		return errors.WithStack(&BackendError{Compiler: can.Name, Log: log, IR: string(printer.Print(lowered)), Err: cause})
	}
	var out *ptx.Module
	if err == nil {
		text = ptx.Mend(text)
		out, err = ptx.Scan(text)
	}
	switch {
	case err != nil && ctx.Err() != nil:
		return nil, failure(interruption(ctx))
	case err != nil:
		return nil, failure(err)
	}
	if err := j.audit(can.Name, work, lowered, out).Err(); err != nil {
		return nil, refuseFor(failure(err))
	}
	return j.program(can.Name, text, log, out.Version), nil
}

// interruption returns the error of a context that has ended, with its cause.
func interruption(ctx context.Context) error {
	if cause := context.Cause(ctx); !errors.Is(cause, ctx.Err()) {
		return errors.WithMessage(ctx.Err(), cause.Error())
	}
	return context.Cause(ctx)
}

func (j *job) lower(d lower.Dialect) *lower.Module {
	if j.lowered[d] == nil {
		cfg := lower.Config{Dialect: d, Arch: j.Arch, FlushToZero: j.numerics.FlushToZero}
		if j.LineInfo {
			cfg.PosOf = func(n ll.Node) lower.Pos { return lower.Pos(j.module.PosOf(n)) }
		}
		j.lowered[d] = lower.Run(j.module.LLIR(), cfg)
	}
	return j.lowered[d]
}

// diagnose returns faults as an error with the user's positions, or nil.
func diagnose(m *ir.Module, faults []*ll.Fault) error {
	var ds ir.Diagnostics
	for _, f := range faults {
		ds = append(ds, m.Diagnose(f.Node, f.Rule, f.Message, f.Hint))
	}
	return ds.Err()
}

func (j *job) program(compiler, text, log string, version target.PTX) *Program {
	p := &Program{
		PTX: text, Arch: j.Arch, Version: version, Compiler: compiler,
		Interface: describe(j.module.LLIR()), Warnings: j.warnings,
	}
	for _, line := range logLines(log) {
		p.Warnings = append(p.Warnings, ir.Diagnostic{Severity: ir.Warning, Rule: ruleBackend, Message: compiler + ": " + line})
	}
	return p
}
