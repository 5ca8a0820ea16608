package main

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/internal/backend"
	"github.com/gonvvm/gonvvm/internal/backend/libnvvm"
	"github.com/gonvvm/gonvvm/internal/backend/llc"
	"github.com/gonvvm/gonvvm/internal/backend/proc"
	"github.com/gonvvm/gonvvm/internal/backend/toolchain"
	"github.com/gonvvm/gonvvm/internal/base/parallel"
	"github.com/gonvvm/gonvvm/internal/catalog/workaround"
	"github.com/gonvvm/gonvvm/internal/lower"
	"github.com/gonvvm/gonvvm/intrinsics"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// compiler is an installed back end, with its abilities on each target that it serves.
type compiler struct {
	backend.Compiler
	name string
	can  map[target.Arch]backend.Abilities
}

// findCompilers returns llc 22, 19, 16 and 14, and libNVVM 13.0 and 12.9.
func findCompilers() ([]*compiler, error) {
	var installed []backend.Compiler
	for _, path := range toolchain.All(toolchain.LLC) {
		installed = append(installed, llc.Compiler{Path: path})
	}
	for _, path := range toolchain.All(toolchain.LibNVVM) {
		installed = append(installed, libnvvm.Compiler{Path: path})
	}
	var found []*compiler
	for _, name := range []string{"llc 22", "llc 19", "llc 16", "llc 14", "libNVVM 13.0", "libNVVM 12.9"} {
		i := slices.IndexFunc(installed, func(c backend.Compiler) bool {
			can, err := c.Probe(context.Background(), target.Default)
			return err == nil && strings.HasPrefix(can.Name, name)
		})
		if i < 0 {
			return nil, errors.Errorf("%s is not installed; `make toolchains` gets it", name)
		}
		c := &compiler{installed[i], name, map[target.Arch]backend.Abilities{}}
		for _, arch := range target.All() {
			if can, err := c.Probe(context.Background(), arch); err != nil {
				return nil, err
			} else if len(can.PTX) > 0 {
				c.can[arch] = can
			}
		}
		found = append(found, c)
	}
	return found, nil
}

// bareLLC is llc without the optimiser, which replaces some intrinsics.
type bareLLC struct{ llc.Compiler }

func (c bareLLC) Compile(ctx context.Context, job *backend.Job) (ptx, log string, err error) {
	cmd := llc.Command(ctx, c.Path, "-mcpu="+job.Arch.String(), fmt.Sprintf("-mattr=+ptx%d", job.PTX), "-o", "-")
	out, log, err := proc.Pipe(job.IR, cmd)
	return string(out), log, err
}

// setting is a target and a PTX version to compile for.
type setting struct {
	arch target.Arch
	ptx  target.PTX
}

// newest returns the settings for those of archs that c serves.
func (c *compiler) newest(archs ...target.Arch) (list []setting) {
	for _, arch := range archs {
		if can, ok := c.can[arch]; ok {
			list = append(list, setting{arch, slices.Max(can.PTX)})
		}
	}
	return list
}

// translate returns the code of each probe under the first setting that serves; nil
// where none does.
func (c *compiler) translate(probes []*probe, settings ...setting) []*code {
	const batch = 128
	batches := slices.Collect(slices.Chunk(probes, batch))
	codes := make([][]*code, len(batches))
	parallel.For(len(batches), runtime.GOMAXPROCS(0), func(i int) { codes[i] = c.bisect(batches[i], settings) })
	return slices.Concat(codes...)
}

func (c *compiler) bisect(probes []*probe, settings []setting) []*code {
	for _, s := range settings {
		can := c.can[s.arch]
		job := &backend.Job{IR: module(probes, can.Dialect == lower.Opaque), Arch: s.arch, PTX: s.ptx, Workarounds: workaround.For(can.Backend, s.arch)}
		ptx := remember(fmt.Sprintf("%T %s %v\n%s", c.Compiler, c.name, s, job.IR), func() string {
			ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
			defer cancel()
			ptx, log, err := c.Compile(ctx, job)
			if err == nil {
				return ptx
			}
			if *verbose && len(probes) == 1 && s == settings[0] {
				fmt.Printf("%s %s: %s fails for %v: %.200q\n", probes[0].Name, probes[0].suffixes, c.name, s.arch, log)
			}
			return ""
		})
		if ptx != "" {
			return readKernels(ptx, len(probes))
		}
	}
	if len(probes) == 1 {
		return []*code{nil}
	}
	half := len(probes) / 2
	return append(c.bisect(probes[:half], settings), c.bisect(probes[half:], settings)...)
}

// least returns the oldest setting in which c acts as the back end and p can be used.
func (c *compiler) least(backEnd intrinsics.Backends, p *probe) (setting, bool) {
	for _, arch := range p.targets.Targets() {
		if can := c.can[arch]; can.Backend == backEnd {
			if i, _ := slices.BinarySearch(can.PTX, p.targets.PTX(arch)); i < len(can.PTX) {
				return setting{arch, can.PTX[i]}, true
			}
		}
	}
	return setting{}, false
}

// recent is like least, for a target with many features and the newest version.
func (c *compiler) recent(backEnd intrinsics.Backends, p *probe) (setting, bool) {
	for _, s := range c.newest(target.SM120a, target.SM100a, target.SM103a, target.SM90a, target.SM90, target.SM86, target.SM60) {
		if need := p.targets.PTX(s.arch); c.can[s.arch].Backend == backEnd && need != 0 && need <= s.ptx {
			return s, true
		}
	}
	return setting{}, false
}
