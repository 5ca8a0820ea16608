package nvptx

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/internal/backend"
	"github.com/gonvvm/gonvvm/internal/backend/proc"
	"github.com/gonvvm/gonvvm/internal/backend/ptxas"
	"github.com/gonvvm/gonvvm/internal/catalog/workaround"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
	"github.com/gonvvm/gonvvm/internal/llvm/printer"
	"github.com/gonvvm/gonvvm/internal/ptx"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// attempt is a job in the hands of one back end.
type attempt struct {
	*job
	candidate candidate
	compiler  backend.Compiler
	can       backend.Abilities
	inputs    []input
}

// try compiles with one back end. A *refusal says that the next one should be tried.
func (j *job) try(ctx context.Context, c candidate) (*Program, error) {
	timeout := cmp.Or(j.Timeout, defaultTimeout)
	ctx, cancel := context.WithTimeoutCause(ctx, timeout, errors.Errorf("it did not finish in %v", timeout))
	defer cancel()

	a := attempt{job: j, candidate: c, compiler: c.compiler(j)}
	var err error
	switch a.can, err = a.compiler.Probe(ctx, j.Arch); {
	case err != nil && ctx.Err() != nil:
		return nil, errors.WithStack(&BackendError{Compiler: c.path, Err: interruption(ctx)})
	case proc.Killed(err):
		return nil, errors.WithStack(&BackendError{Compiler: c.path, Err: err})
	case err != nil && c.named:
		return nil, errors.Wrapf(err, "%v %s cannot be used", c.kind, c.path)
	case err != nil:
		return nil, &refusal{reason: err.Error()}
	case len(a.can.PTX) == 0:
		return nil, &refusal{reason: fmt.Sprintf("%s does not know %v", a.can.Name, j.Arch)}
	case j.Format&LTOIR != 0 && !a.can.WritesLTO:
		return nil, &refusal{reason: a.can.Name + " does not write LTO-IR; only libNVVM does"}
	}

	p, err := a.run(ctx, a.can.NewestProducer)
	// Bitcode that the back end reads can still hold what only lowering makes fit for it.
	convertible := slices.ContainsFunc(a.inputs, isAsIs) && !slices.ContainsFunc(j.units, func(u *unit) bool { return u.Module == nil })
	if err != nil && ctx.Err() == nil && !proc.Killed(err) && convertible {
		return a.run(ctx, -1)
	}
	return p, err
}

func isAsIs(in input) bool { return in.asIs }

// run converts the bitcode of producers after newest.
func (a *attempt) run(ctx context.Context, newest int) (p *Program, err error) {
	form := a.encodingFor(a.candidate, &a.can)
	if a.inputs, err = a.job.inputs(&a.can, newest, form.dialect); err != nil {
		return nil, err
	}
	work, err := a.plan(form)
	if err != nil {
		return nil, err
	}
	var assembler *ptxas.Assembler
	if a.Format&Cubin != 0 {
		if assembler, err = a.assemblerFor(ctx, work.PTX); err != nil {
			return nil, err
		}
	}
	p, declared, err := a.compile(ctx, work) // also for LTO-IR, which cannot be audited
	if a.hidesMore(work.Workarounds, p, err) {
		return a.run(ctx, newest)
	}
	if err != nil {
		return nil, err
	}
	if a.Format&LTOIR != 0 {
		work.LTO = true
		out, log, err := a.compiler.Compile(ctx, work)
		if err != nil {
			return nil, a.failure(ctx, log, err)
		}
		p.LTOIR = []byte(out)
	}
	if assembler != nil {
		if err := a.assemble(ctx, assembler, p, declared); err != nil {
			return nil, err
		}
	}
	if a.Format&PTX == 0 {
		p.PTX = ""
	}
	if a.Format != Cubin {
		p.Objects = a.objects
	}
	return p, nil
}

// unknownPTX is asked for on behalf of bitcode whose needs are not worked out. It has
// all of the instructions that are common to the targets from sm_70 on.
const unknownPTX target.PTX = 70

// dwarfPTX is the version that can subtract labels, as llc does in DWARF.
const dwarfPTX target.PTX = 75

// plan returns the back end's job, or the reason why it cannot have it.
func (a *attempt) plan(form encoding) (work *backend.Job, err error) {
	work = &backend.Job{Arch: a.Arch, Numerics: a.numerics, Milder: int(O3 - cmp.Or(a.OptLevel, O3)), Debug: a.Debug, Workarounds: workaround.For(a.can.Backend, a.Arch)}
	need, libdevice := a.MinPTX, false
	for i, in := range a.inputs {
		data := in.bitcode
		if in.lowered == nil {
			need = max(need, unknownPTX)
		} else {
			need, work.LineInfo = max(need, in.lowered.MinPTX), work.LineInfo || in.lowered.Lines != nil
		}
		if in.asIs {
			libdevice, work.LineInfo = libdevice || bytes.Contains(data, []byte("__nv_")), true // it may have its own
		} else {
			if err := a.beyond(in).Err(); err != nil {
				return nil, refuseFor(err)
			}
			data, libdevice = form.encode(in.lowered), libdevice || in.lowered.Libdevice
		}
		switch {
		case i == 0:
			work.IR = data
		case in.Library && !a.linksWhole(in):
			work.Libraries = append(work.Libraries, data)
		default:
			work.Modules = append(work.Modules, data)
		}
	}
	if work.LineInfo && work.Workarounds.Has(workaround.InlinedAt) {
		need = max(need, ptx.InlinedPTX)
	}
	if work.LineInfo && work.Debug {
		need = max(need, dwarfPTX)
	}
	if work.PTX, err = a.choosePTX(&a.can, need); err == nil && libdevice {
		work.Libdevice, err = a.libdeviceFor(a.candidate, &a.can)
	}
	return work, err
}

func (a *attempt) compile(ctx context.Context, work *backend.Job) (*Program, *ptx.Module, error) {
	text, log, err := a.compiler.Compile(ctx, work)
	var out *ptx.Module
	if err == nil {
		if text = a.addChecks(ptx.Fixup(text, work.Workarounds)); work.LineInfo && !work.Debug && work.Workarounds.Has(workaround.InlinedAt) {
			text = ptx.AddInlinedAt(text, a.inlinedFunction)
		}
		out, err = ptx.Scan(text)
	}
	if err != nil {
		return nil, nil, a.failure(ctx, log, err)
	}
	if work.Workarounds.Has(workaround.ClusterBounds) {
		text = out.AddClusters(text, a.clusterBounds())
	}
	if err := a.audit(work, out).Err(); err != nil {
		return nil, nil, refuseFor(a.failure(ctx, log, err))
	}
	p := &Program{PTX: text, Arch: a.Arch, PTXVersion: out.Version, Compiler: a.can.Name, Warnings: slices.Clone(a.warnings)}
	if a.units[0].Module == nil {
		p.Interface = describePTX(out)
	} else {
		p.Interface = describe(a.symbols, a.whole()...)
	}
	for _, line := range logLines(log) {
		p.Warnings = append(p.Warnings, ir.Diagnostic{Severity: ir.SeverityWarning, Rule: ruleBackend, Message: a.can.Name + ": " + line})
	}
	return p, out, nil
}

// inlinedFunction names the function of the source that a place is in.
func (a *attempt) inlinedFunction(file string, line, column int) (name string) {
	for _, in := range a.inputs {
		if in.lowered != nil {
			name = cmp.Or(name, in.lowered.Functions[ll.Pos{File: file, Line: line, Column: column}])
		}
	}
	return name
}

// clusterBounds returns the bounds of the kernels that have one on clusters.
func (a *attempt) clusterBounds() map[string]target.Bounds {
	bounds := map[string]target.Bounds{}
	for _, m := range a.whole() {
		for _, k := range m.Kernels {
			if k.Bounds.Cluster != (target.Dim{}) || k.Bounds.MaxClusterBlocks != 0 {
				bounds[k.Func.GlobalName] = k.Bounds
			}
		}
	}
	return bounds
}

func (a *attempt) failure(ctx context.Context, log string, cause error) error {
	e := &BackendError{Compiler: a.can.Name, Log: log, Err: cause}
	if ctx.Err() != nil {
		e.Err = interruption(ctx)
	}
	if main := a.inputs[0]; !main.asIs {
		e.IR = printer.String(main.lowered.Lowered)
	}
	for _, in := range a.inputs {
		if in.Module == nil && ctx.Err() == nil {
			e.Log += fmt.Sprintf("\n%s went to it unchecked: %v", in.Name, in.unreadable)
		}
	}
	return errors.WithStack(e)
}

// interruption returns the error of a context that has ended, with its cause.
func interruption(ctx context.Context) error {
	if cause := context.Cause(ctx); !errors.Is(cause, ctx.Err()) {
		return errors.WithMessage(ctx.Err(), cause.Error())
	}
	return context.Cause(ctx)
}
