// Package workaround lists the bugs of other people's compilers that gonvvm avoids.
//
// Each is a value in list.go, and testdata/NAME.ll shows it. The code that avoids it asks a [Set]
// for that value, so a search for its Go name finds the code. docs/workarounds.md is generated
// from the list.
package workaround

import (
	"os"
	"slices"
	"strings"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/internal/base/suggest"
	"github.com/gonvvm/gonvvm/intrinsics"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// Stage is where a bug is avoided.
type Stage uint8

// The stages.
const (
	IR   Stage = iota // in lowering
	Flag              // on the back end's command line
	PTX               // in the back end's output
)

// Workaround avoids one bug of a compiler that is not ours.
type Workaround struct {
	Name  string
	Stage Stage
	// Affects holds the back ends that are known to have the bug. It is zero for a bug of ptxas,
	// and so of the driver, which the output of every back end meets.
	Affects intrinsics.Backends
	// Everywhere is set if it is applied for the other back ends too.
	Everywhere bool
	// From and Before limit it to some targets, unless they are zero.
	From, Before target.Arch
	// Bug says what goes wrong, and Fix what is done instead.
	Bug, Fix string
}

var all []*Workaround

func define(w Workaround) *Workaround {
	all = append(all, &w)
	return &w
}

// All returns every work-around, in the order of the list.
func All() []*Workaround { return slices.Clone(all) }

// Set holds the work-arounds of one compile.
type Set struct {
	backEnds intrinsics.Backends
	arch     target.Arch
	disabled []string
}

// For returns those that any of the back ends needs on arch, less the disabled ones.
func For(backEnds intrinsics.Backends, arch target.Arch) Set { return Set{backEnds, arch, Disabled()} }

// Has reports whether w is to be applied.
func (s Set) Has(w *Workaround) bool {
	return (w.Affects == 0 || w.Everywhere || w.Affects&s.backEnds != 0) &&
		(w.From == 0 || s.arch.Has(w.From)) && (w.Before == 0 || !s.arch.Has(w.Before)) && !slices.Contains(s.disabled, w.Name)
}

// Variable names the work-arounds to switch off, with commas between them.
const Variable = "GONVVM_DISABLE_WORKAROUNDS"

// Disabled returns the names in [Variable].
func Disabled() []string {
	return strings.FieldsFunc(os.Getenv(Variable), func(r rune) bool { return r == ',' || r == ' ' })
}

// CheckDisabled refuses a name in [Variable] that is not a work-around's.
func CheckDisabled() error {
	for _, name := range Disabled() {
		if slices.ContainsFunc(all, func(w *Workaround) bool { return w.Name == name }) {
			continue
		}
		names := make([]string, len(all))
		for i, w := range all {
			names[i] = w.Name
		}
		return errors.Errorf("%s names %.40q, which is no work-around; %s", Variable, name,
			suggest.Hint(name, slices.Values(names), "docs/workarounds.md lists them"))
	}
	return nil
}
