package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/internal/backend/ptxas"
	"github.com/gonvvm/gonvvm/internal/backend/toolchain"
	"github.com/gonvvm/gonvvm/internal/base/parallel"
	"github.com/gonvvm/gonvvm/internal/catalog"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// findAssemblers returns ptxas 13.0 and 12.9.
func findAssemblers() (found []*ptxas.Assembler, err error) {
	for _, release := range []string{"13.0", "12.9"} {
		before := len(found)
		for _, path := range toolchain.All(toolchain.PTXAS) {
			if a, err := ptxas.Probe(context.Background(), path); err == nil && a.Release == release && len(found) == before {
				found = append(found, a)
			}
		}
		if len(found) == before {
			return nil, errors.Errorf("ptxas %s is not installed; `make toolchains` gets it", release)
		}
	}
	return found, nil
}

// line returns the probe's inline PTX, on the registers that header declares.
func (p *probe) line() string {
	text, _ := p.inline()
	all, _ := p.registers()
	return numbered.ReplaceAllStringFunc(text, func(name string) string {
		n, _ := strconv.Atoi(name[1:])
		if ll.IsBool(all[n]) {
			return "r" + name[1:]
		}
		return letter(carrier(all[n])) + name[1:]
	})
}

const header = ".version %v\n.target %v\n.address_size 64\n.global .texref " + texture + "; .visible .entry k() { " +
	".reg .b16 h<256>; .reg .b32 r<256>; .reg .b64 l<256>; .reg .f32 f<256>; .reg .f64 d<256>;\n"

var complaint = regexp.MustCompile(`(?m), line (\d+); (error|fatal) *:`)

// accepted returns those of the lines that a takes. One more line is always wrong:
// that shows that all were read, and saves the time of generating code.
func accepted(a *ptxas.Assembler, s setting, lines []string) ([]string, error) {
	source := fmt.Sprintf(header, s.ptx, s.arch) + strings.Join(append(slices.Clone(lines), "mov.b32 r0, r0, r0; }\n"), "\n")
	log := remember(a.Release+source, func() string {
		file, err := os.CreateTemp("", "survey*.ptx")
		if err == nil {
			defer os.Remove(file.Name()) //nolint:errcheck // it is only litter
			_, err = file.WriteString(source)
		}
		if err != nil || file.Close() != nil {
			return "cannot write a temporary file"
		}
		out, _ := exec.Command(a.Path, "-w", "-arch="+s.arch.String(), "-o", os.DevNull, file.Name()).CombinedOutput()
		return string(out)
	})
	refused := map[int]bool{}
	for _, m := range complaint.FindAllStringSubmatch(log, -1) {
		n, _ := strconv.Atoi(m[1])
		refused[n-1-strings.Count(header, "\n")] = true
	}
	var kept []string
	for i, line := range lines {
		if !refused[i] {
			kept = append(kept, line)
		}
	}
	switch {
	case refused[len(lines)]:
		return kept, nil
	case len(kept) < len(lines): // it stopped at one of them
		return accepted(a, s, kept)
	}
	return nil, errors.Errorf("ptxas %s for %v, PTX %v: %.300s", a.Release, s.arch, s.ptx, log)
}

// leastVersions returns, for each line that arch has, the version from which on every
// one accepts it. Each assembler judges its own newest; the newer one judges the others.
func leastVersions(assemblers []*ptxas.Assembler, arch target.Arch, lines []string) (map[string]target.PTX, error) {
	assemblers = slices.DeleteFunc(slices.Clone(assemblers), func(a *ptxas.Assembler) bool { return !slices.Contains(a.Archs, arch) })
	if len(assemblers) == 0 {
		return nil, errors.Errorf("no ptxas knows %v", arch)
	}
	least := map[string]target.PTX{}
	for v := assemblers[0].MaxPTX; v >= arch.MinPTX(); v-- {
		if major, _ := v.CUDA(); major == 0 {
			continue
		}
		for i, a := range assemblers {
			if i == 0 || v == a.MaxPTX {
				var err error
				if lines, err = accepted(a, setting{arch, v}, lines); err != nil {
					return nil, err
				}
			}
		}
		for _, line := range lines {
			least[line] = v
		}
	}
	return least, nil
}

// findTargets sets the targets of each probe.
func findTargets(assemblers []*ptxas.Assembler, probes []*probe) error {
	texts := make([]string, len(probes))
	for i, p := range probes {
		texts[i] = p.line()
	}
	lines, archs := slices.Compact(slices.Sorted(slices.Values(texts))), target.All()
	least, failures := make([]map[string]target.PTX, len(archs)), make([]error, len(archs))
	parallel.For(len(archs), runtime.GOMAXPROCS(0), func(i int) { least[i], failures[i] = leastVersions(assemblers, archs[i], lines) })
	if err := cmp.Or(failures...); err != nil {
		return err
	}
	for i, p := range probes {
		var err error
		p.targets, err = catalog.SetOf(func(arch target.Arch) target.PTX { return least[slices.Index(archs, arch)][texts[i]] })
		if err != nil {
			return errors.WithMessage(err, p.Name)
		}
	}
	return nil
}
