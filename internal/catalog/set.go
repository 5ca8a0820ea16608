package catalog

import (
	"strconv"
	"strings"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/nvptx/target"
)

// Set is a list of terms such as "89@81,90@78". A term speaks of every target that
// has the features of its own: they need that PTX version, or with "-" they lack
// the operation. The last term to speak of a target decides.
type Set string

// The sets of all targets and of none.
const (
	Everywhere Set = "50@40"
	Nowhere    Set = "50@-"
)

// PTX returns the least version that has the operation on arch, or zero if none does.
func (s Set) PTX(arch target.Arch) target.PTX {
	var need target.PTX
	for term := range strings.SplitSeq(string(s), ",") {
		name, version, _ := strings.Cut(term, "@")
		if arch.Has(parseArch(name)) {
			n, _ := strconv.Atoi(version) // zero for "-"
			need = target.PTX(n)
		}
	}
	if need == 0 || !arch.Valid() {
		return 0
	}
	return max(need, arch.MinPTX())
}

// parseArch is target.Parse for our own text, without its search.
func parseArch(name string) target.Arch {
	digits := strings.TrimRight(name, "af")
	sm, _ := strconv.Atoi(digits)
	arch := target.ForDevice(sm/10, sm%10)
	switch name[len(digits):] {
	case "f":
		arch += target.SM100f - target.SM100
	case "a":
		arch += target.SM100a - target.SM100
	}
	return arch
}

// Has reports whether arch has the operation.
func (s Set) Has(arch target.Arch) bool { return s.PTX(arch) != 0 }

// Targets lists those that have the operation, oldest first.
func (s Set) Targets() []target.Arch {
	var list []target.Arch
	for _, arch := range target.All() {
		if s.Has(arch) {
			list = append(list, arch)
		}
	}
	return list
}

// Least returns the oldest target and the version that it needs, or zeros.
func (s Set) Least() (target.Arch, target.PTX) {
	name, _, _ := strings.Cut(string(s), "@")
	if arch := parseArch(name); s.Has(arch) {
		return arch, s.PTX(arch)
	}
	return 0, 0
}

// RetiredAt returns the target from which on none has the operation, or zero.
func (s Set) RetiredAt() target.Arch {
	last, lacks := strings.CutSuffix(string(s)[strings.LastIndexByte(string(s), ',')+1:], "@-")
	if arch := parseArch(last); lacks && s != Nowhere && arch == arch.Base() {
		return arch
	}
	return 0
}

// IsOpen reports whether the set is a plain target and all after it.
func (s Set) IsOpen() bool {
	oldest, _ := s.Least()
	return oldest == oldest.Base() && !strings.Contains(string(s), "-")
}

// Describe names the targets in words, as in "sm_80 and later" or "sm_90a, sm_100a/f".
func (s Set) Describe() string {
	var names []string
	for _, arch := range s.Targets() {
		if last := len(names) - 1; last >= 0 && names[last] == arch.Base().String()+"f" {
			names[last] = arch.String() + "/f"
		} else {
			names = append(names, arch.String())
		}
	}
	switch oldest, _ := s.Least(); {
	case len(names) == 0:
		return "no target"
	case s.IsOpen():
		return names[0] + " and later"
	case oldest == oldest.Base() && s.RetiredAt() != 0 && strings.Count(string(s), "-") == 1:
		return names[0] + " to " + names[len(names)-1]
	}
	return strings.Join(names, ", ")
}

// SetOf returns the set in which each target needs the given version; zero stands for
// a target that lacks the operation.
func SetOf(need func(target.Arch) target.PTX) (Set, error) {
	var s Set
	for _, arch := range target.All() {
		if want := need(arch); s == "" && want != 0 || s != "" && s.PTX(arch) != want {
			version := "-"
			if want != 0 {
				version = strconv.Itoa(int(want))
			}
			s = Set(strings.TrimPrefix(string(s)+","+strings.TrimPrefix(arch.String(), "sm_")+"@"+version, ","))
		}
	}
	if s == "" {
		return Nowhere, nil
	}
	for _, arch := range target.All() { // sm_101 and sm_110 have each other's features
		if s.PTX(arch) != need(arch) {
			return "", errors.Errorf("the terms %s cannot say that %v needs PTX %q", s, arch, need(arch))
		}
	}
	return s, nil
}

// Union returns the targets of all the sets, each with the least of its versions.
func Union(sets ...Set) (Set, error) {
	return SetOf(func(arch target.Arch) (least target.PTX) {
		for _, s := range sets {
			if v := s.PTX(arch); v != 0 && (least == 0 || v < least) {
				least = v
			}
		}
		return least
	})
}
