package nvptx

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/internal/backend/ptxas"
	"github.com/gonvvm/gonvvm/internal/backend/toolchain"
	"github.com/gonvvm/gonvvm/internal/base/parallel"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// Artifact is a module that is compiled for several targets. To load the one that
// suits a device best, pass it all of the Programs.
type Artifact struct {
	_ struct{}

	Programs []*Program // one for each target
}

// Build does a [Compile] for each of the options, in parallel. Each names a different
// Arch. The programs are in the same order, and the error is that of the first to
// have one, led by its target.
func Build(ctx context.Context, m *ir.Module, targets ...Options) (*Artifact, error) {
	var load loader
	return build(targets, func(opts Options) (*Program, error) { return compileModule(ctx, &load, m, opts) })
}

// BuildBitcode is [Build] with [CompileBitcode].
func BuildBitcode(ctx context.Context, name string, bitcode []byte, targets ...Options) (*Artifact, error) {
	var load loader
	return build(targets, func(opts Options) (*Program, error) { return compileBitcode(ctx, &load, name, bitcode, opts) })
}

func build(targets []Options, compile func(Options) (*Program, error)) (*Artifact, error) {
	if len(targets) == 0 {
		return nil, errors.New("no target is named; pass Options for each")
	}
	for i := range targets {
		switch arch := targets[i].Arch; {
		case arch == 0 && len(targets) > 1:
			return nil, errors.Errorf("target %d of %d has no Arch", i+1, len(targets))
		case slices.ContainsFunc(targets[:i], func(o Options) bool { return o.Arch == arch }):
			return nil, errors.Errorf("%v is named twice; for several forms of it, join them in one Format", arch)
		}
	}
	a, errs := &Artifact{Programs: make([]*Program, len(targets))}, make([]error, len(targets))
	parallel.For(len(targets), max(2, runtime.GOMAXPROCS(0)), func(i int) { a.Programs[i], errs[i] = compile(targets[i]) })
	for i, err := range errs {
		if err != nil && len(targets) > 1 {
			return nil, errors.WithMessagef(err, "for %v", targets[i].Arch)
		} else if err != nil {
			return nil, err
		}
	}
	return a, nil
}

func (a *Artifact) present() []*Program {
	if a == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(a.Programs), func(p *Program) bool { return p == nil })
}

// Warnings returns those of all programs, each once.
func (a *Artifact) Warnings() (all ir.Diagnostics) {
	seen := map[ir.Diagnostic]bool{}
	for _, p := range a.present() {
		for _, w := range p.Warnings {
			if !seen[w] {
				seen[w], all = true, append(all, w)
			}
		}
	}
	return all
}

// For returns the program that was compiled for exactly arch.
func (a *Artifact) For(arch target.Arch) (*Program, error) {
	var have []string
	for _, p := range a.present() {
		if p.Arch == arch {
			return p, nil
		}
		have = append(have, p.Arch.String())
	}
	if have == nil {
		return nil, a.check()
	}
	return nil, errors.Errorf("there is no program for %v, only for %s; name one of those, or build it", arch, strings.Join(have, ", "))
}

// Fatbin returns a standard fat binary with the cubins and the PTX of the programs. It
// is made by the fatbinary that is installed with ptxas, and holds no [Interface].
// PTX that has [Program.Objects] to be linked with is left out.
func (a *Artifact) Fatbin(ctx context.Context) ([]byte, error) {
	if err := a.check(); err != nil {
		return nil, err
	}
	var images []ptxas.Image
	for _, p := range a.Programs {
		before := len(images)
		if len(p.Cubin) > 0 {
			images = append(images, ptxas.Image{Arch: p.Arch, Data: p.Cubin})
		}
		if p.PTX != "" && len(p.Objects) == 0 {
			images = append(images, ptxas.Image{Arch: p.Arch, Data: []byte(p.PTX)})
		}
		if len(images) == before {
			return nil, errors.Errorf("the program for %v has nothing that a driver loads by itself; add Cubin to its Format", p.Arch)
		}
	}
	tools, err := findAssembler(ctx, "", a.objection)
	if errors.As(err, new(*refusal)) { // no one toolkit knows all of the targets, but packing needs little
		tools, err = findAssembler(ctx, "", func(*ptxas.Assembler) string { return "" })
	}
	if r := (*refusal)(nil); errors.As(err, &r) {
		return nil, errors.Errorf("a fat binary needs the tools of CUDA, but %s; to get them, %s", r.reason, toolchain.PTXAS.HowToGet())
	} else if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, defaultTimeout)
	defer cancel()
	fatbin, log, err := tools.Fatbin(ctx, images)
	if err != nil && ctx.Err() != nil {
		err = ctx.Err()
	}
	if err != nil {
		return nil, errors.WithStack(&BackendError{Compiler: "fatbinary " + tools.Release, Log: log, Err: err})
	}
	return fatbin, nil
}

// objection says why a toolkit cannot pack the programs, if it cannot.
func (a *Artifact) objection(tools *ptxas.Assembler) string {
	for _, p := range a.Programs {
		if !slices.Contains(tools.Archs, p.Arch) {
			return fmt.Sprintf("does not know %v", p.Arch)
		}
	}
	return ""
}

func (a *Artifact) check() error {
	if a == nil || len(a.Programs) == 0 {
		return errors.New("the artifact has no program")
	}
	for i, p := range a.Programs {
		if p == nil || !p.Arch.Valid() || p.Format() == 0 {
			return errors.Errorf("program %d of the artifact lacks its target or its code", i+1)
		}
	}
	return nil
}
