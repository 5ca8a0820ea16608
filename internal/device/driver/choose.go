package driver

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/nvptx"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// Choose returns the program that suits the device best, and a copy of it with only the
// form to load. The newest target wins, and of one chip the most specific; within a
// program the cubin comes before the PTX.
func (in *Info) Choose(programs []*nvptx.Program) (chosen, form *nvptx.Program, err error) {
	if len(programs) == 0 {
		return nil, nil, Errorf(ErrProgram, "there is no program to load")
	}
	if slices.Contains(programs, nil) {
		return nil, nil, Errorf(ErrProgram, "the program to load is nil")
	}
	best := slices.Clone(programs)
	slices.SortStableFunc(best, func(a, b *nvptx.Program) int { return cmp.Compare(b.Arch, a.Arch) })
	for _, p := range best {
		only := *p
		if len(p.Cubin) > 0 && in.refusesCubin(p) == nil {
			only.PTX, only.Objects = "", nil
			return p, &only, nil
		}
		if hasPTX(p) && in.Accepts(p.Arch, p.PTXVersion) == nil {
			only.Cubin = nil
			return p, &only, nil
		}
	}
	return nil, nil, in.nothingFits(programs)
}

// hasPTX is also true of a program without any code, which is the device's to refuse.
func hasPTX(p *nvptx.Program) bool { return p.Format()&nvptx.PTX != 0 || p.Format() == 0 }

// embedded are the chips that share no machine code with their neighbours.
var embedded = []int{53, 62, 72, 87, 101, 110}

// RunsCubin reports whether the device runs machine code for arch.
func (in *Info) RunsCubin(arch target.Arch) bool {
	code, chip := arch.SM(), in.Chip().SM()
	related := code/10 == chip/10 && !slices.Contains(embedded, code) && !slices.Contains(embedded, chip)
	return arch.RunsOn(in.Chip()) && (code == chip || related)
}

func (in *Info) refusesCubin(p *nvptx.Program) error {
	if in.OnlyPTX {
		return Errorf(ErrProgram, "%s runs only PTX", in.Name)
	}
	if !in.RunsCubin(p.Arch) {
		return Errorf(ErrArch, "it is for another chip")
	}
	if driver, _ := in.MaxPTX.CUDA(); driver != 0 && p.CUDA > driver {
		return Errorf(ErrPTXVersion, "it needs a driver for CUDA %d or later", p.CUDA)
	}
	return nil
}

// nothingFits says what there is and what is needed.
func (in *Info) nothingFits(programs []*nvptx.Program) error {
	if p := programs[0]; len(programs) == 1 && p.Format()&^nvptx.PTX == 0 {
		return in.Accepts(p.Arch, p.PTXVersion)
	}
	kind := ErrArch
	var list strings.Builder
	add := func(what string, arch target.Arch, why error) {
		fmt.Fprintf(&list, "\n\t%s for %v: %v", what, arch, why)
		if errors.Is(why, ErrPTXVersion) {
			kind = ErrPTXVersion
		}
	}
	for _, p := range programs {
		if len(p.Cubin) > 0 {
			add("a cubin", p.Arch, in.refusesCubin(p))
		}
		switch what := "PTX " + p.PTXVersion.String(); {
		case !hasPTX(p):
		case !p.Arch.RunsOn(in.Chip()):
			add(what, p.Arch, Errorf(ErrArch, "it is for another chip"))
		default:
			add(what, p.Arch, Errorf(ErrPTXVersion, "it is newer than the driver"))
		}
		if len(p.LTOIR) > 0 {
			add("LTO-IR", p.Arch, Errorf(ErrProgram, "it is for nvJitLink, and no driver loads it"))
		}
	}
	remedy := fmt.Sprintf("PTX of at most %v for %v or an older plain target", in.MaxPTX, in.Arch)
	if in.RunsCubin(in.Arch) && !in.OnlyPTX {
		remedy = fmt.Sprintf("a cubin for %v, or %s", in.Arch, remedy)
	}
	return Errorf(kind, "nothing fits %s, which is %v and reads PTX up to %v. There is:%s\nAdd %s", in.Name, in.Chip(), in.MaxPTX, &list, remedy)
}
