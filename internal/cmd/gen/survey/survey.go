package main

import (
	"log"
	"maps"
	"slices"
	"strings"

	"github.com/gonvvm/gonvvm/internal/backend/llc"
	"github.com/gonvvm/gonvvm/internal/catalog"
	"github.com/gonvvm/gonvvm/intrinsics"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// written holds the code of the entries that no compiler translates rightly, for
// each of their probes.
var written = map[string][]string{
	"__nv_fast_tanhf": {"tanh.approx.f32 $0, $1"},
	// For 0 libNVVM writes membar.gpu, which ptxas refuses.
	"llvm.nvvm.membar": {"membar.gl", "membar.cta", "membar.sys", "", "fence.sc.cluster"},
}

// derive gives each probe the code of llc 22. An entry that llc 22 lacks gets that of
// the first compiler to know it, which serves only to find its targets.
func derive(compilers []*compiler, entries []*entry) {
	reference := *compilers[0]
	reference.Compiler = bareLLC{reference.Compiler.(llc.Compiler)}
	for _, c := range append([]*compiler{&reference}, compilers[1:]...) {
		var probes []*probe
		for _, e := range entries {
			for i, text := range written[e.Name] {
				if text != "" {
					e.probes[i].code, e.probes[i].portable = &code{statements: []string{text}, temporaries: map[string]string{}}, true
				}
			}
			if !slices.ContainsFunc(e.probes, func(p *probe) bool { return p.code != nil }) {
				probes = append(probes, e.probes...)
			}
		}
		// Between them, these have every instruction.
		settings := c.newest(target.SM100a, target.SM120a, target.SM103a, target.SM90a, target.SM60)
		if c != &reference { // libNVVM is another compiler up to sm_90a, and an unknown name is no failure
			settings = c.newest(target.SM90a, target.SM90, target.SM86)[:1]
		}
		for i, code := range c.translate(probes, settings...) {
			if p := probes[i]; code != nil {
				p.code = code
				_, sound := p.inline()
				p.portable = sound && c == &reference
			}
		}
		log.Printf("%s was asked for the code of %d calls", c.name, len(probes))
	}
}

// findNative adds back end to the entries of which each of its compilers makes the same
// code as the reference. It asks in the oldest setting, and failing that in a recent one.
func findNative(backEnd intrinsics.Backends, compilers []*compiler, entries []*entry) {
	early := agreed(backEnd, compilers, entries, (*compiler).least)
	rest := slices.DeleteFunc(slices.Clone(entries), func(e *entry) bool {
		return early[e] || slices.ContainsFunc(e.usable(), func(p *probe) bool { return !p.portable })
	})
	late := agreed(backEnd, compilers, rest, (*compiler).recent)
	for _, e := range entries {
		if e.late = e.late || late[e]; early[e] || late[e] {
			e.native |= backEnd
		}
	}
	log.Printf("%v knows %d entries", backEnd, len(early)+len(late))
}

// agreed returns the entries on which the back end's compilers agree with the reference.
func agreed(backEnd intrinsics.Backends, compilers []*compiler, entries []*entry,
	choose func(*compiler, intrinsics.Backends, *probe) (setting, bool),
) map[*entry]bool {
	served, differs := map[*entry]bool{}, map[*entry]bool{}
	for _, c := range compilers {
		for _, first := range []bool{true, false} { // the first probe alone rules out most
			groups, owner := map[setting][]*probe{}, map[*probe]*entry{}
			for _, e := range entries {
				for i, p := range e.telling() {
					if s, ok := choose(c, backEnd, p); ok && (i == 0) == first && !differs[e] {
						groups[s], owner[p], served[e] = append(groups[s], p), e, true
					}
				}
			}
			for s, probes := range groups {
				for i, code := range c.translate(probes, s) {
					if p := probes[i]; code == nil || code.meaning() != p.code.meaning() {
						differs[owner[p]] = true
						explain(c, backEnd, p, code)
					}
				}
			}
		}
	}
	maps.DeleteFunc(served, func(e *entry, _ bool) bool { return differs[e] })
	return served
}

// telling returns the probes that decide whether a back end knows e. It leaves out
// those of overloads that lowering never leaves to the back end.
func (e *entry) telling() []*probe {
	return slices.DeleteFunc(e.usable(), func(p *probe) bool {
		return strings.Contains(p.suffixes, "p7") || strings.Contains(p.suffixes, "bf16")
	})
}

// addFallbacks adds the targets on which another entry stands in.
func addFallbacks(entries []*entry) (err error) {
	for _, e := range entries {
		if note := catalog.NoteOn(e.Name); note.Below != 0 && len(e.usable()) > 0 {
			other := entries[slices.IndexFunc(entries, func(e *entry) bool { return e.Name == note.Call })].probes[0]
			own := e.probes[0].targets
			e.probes[0].targets, err = catalog.SetOf(func(arch target.Arch) target.PTX {
				if arch.Has(note.Below) {
					return own.PTX(arch)
				}
				return other.targets.PTX(arch)
			})
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// facts returns the targets of e and the back ends that can compile it through gonvvm.
func (e *entry) facts(compilers []*compiler) (catalog.Set, intrinsics.Backends, error) {
	probes := e.usable()
	replaced := catalog.NoteOn(e.Name).Replaces()
	if replaced && len(probes) == 0 {
		probes = []*probe{{targets: catalog.Everywhere}}
	}
	sets, backEnds := map[catalog.Set]bool{}, e.native
	for _, p := range probes {
		if !replaced && !p.portable && e.native == 0 || sets[p.targets] {
			continue
		}
		sets[p.targets] = true
		for _, backEnd := range allBackends {
			if (replaced || p.portable) && slices.ContainsFunc(compilers, func(c *compiler) bool { _, ok := c.least(backEnd, p); return ok }) {
				backEnds |= backEnd
			}
		}
	}
	targets, err := catalog.Union(slices.Collect(maps.Keys(sets))...)
	return targets, backEnds, err
}

var allBackends = [...]intrinsics.Backends{
	intrinsics.LLC14, intrinsics.LLC16, intrinsics.LLC19, intrinsics.LLC22, intrinsics.LibNVVM7, intrinsics.LibNVVMModern,
}
