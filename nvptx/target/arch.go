// Package target describes the NVIDIA architectures that a kernel can be compiled for. An [Arch], such as
// [SM90], is what the options of the other packages take as their target.
//
// Get one from a constant, from its name with [Parse], or from a GPU's compute capability with [ForDevice].
// It then tells its [Limits], the PTX version that it needs, and the GPUs that its code runs on.
package target

import (
	"slices"
	"strconv"
	"strings"

	"github.com/pkg/errors"
)

// Arch is a compilation target such as sm_90a. The zero value means "not
// chosen". Values compare with ==; use [Arch.SM] for order.
type Arch uint16

// An Arch is its SM number times four, plus its variant.
const (
	familyVariant   = 1 // "f": adds the features of one GPU family
	specificVariant = 2 // "a": adds the features of one chip
	variantMask     = 3
)

// The architectures.
const (
	SM50   Arch = 50 << 2
	SM52   Arch = 52 << 2
	SM53   Arch = 53 << 2
	SM60   Arch = 60 << 2
	SM61   Arch = 61 << 2
	SM62   Arch = 62 << 2
	SM70   Arch = 70 << 2
	SM72   Arch = 72 << 2
	SM75   Arch = 75 << 2
	SM80   Arch = 80 << 2
	SM86   Arch = 86 << 2
	SM87   Arch = 87 << 2
	SM88   Arch = 88 << 2
	SM89   Arch = 89 << 2
	SM90   Arch = 90 << 2
	SM90a  Arch = SM90 | specificVariant
	SM100  Arch = 100 << 2
	SM100f Arch = SM100 | familyVariant
	SM100a Arch = SM100 | specificVariant
	SM101  Arch = 101 << 2 // called sm_110 from CUDA 13 on
	SM101f Arch = SM101 | familyVariant
	SM101a Arch = SM101 | specificVariant
	SM103  Arch = 103 << 2
	SM103f Arch = SM103 | familyVariant
	SM103a Arch = SM103 | specificVariant
	SM110  Arch = 110 << 2
	SM110f Arch = SM110 | familyVariant
	SM110a Arch = SM110 | specificVariant
	SM120  Arch = 120 << 2
	SM120f Arch = SM120 | familyVariant
	SM120a Arch = SM120 | specificVariant
	SM121  Arch = 121 << 2
	SM121f Arch = SM121 | familyVariant
	SM121a Arch = SM121 | specificVariant
)

// Default is the target when neither the caller nor a GPU names one: the oldest
// that every supported back end serves.
const Default = SM75

// ErrUnknownArch is wrapped by errors about an architecture that does not exist.
var ErrUnknownArch = errors.New("unknown architecture")

// All returns every architecture, oldest first.
func All() []Arch {
	var all []Arch
	for _, c := range chips {
		for _, a := range []Arch{c.arch, c.arch | familyVariant, c.arch | specificVariant} {
			if a.Valid() {
				all = append(all, a)
			}
		}
	}
	return all
}

// Parse reads an architecture written as "sm_90a", "compute_90a", "sm90a",
// "90a" or "9.0a", in either case.
func Parse(s string) (Arch, error) {
	name := strings.ToLower(strings.TrimSpace(s))
	for _, prefix := range []string{"sm_", "compute_", "sm"} {
		if rest, ok := strings.CutPrefix(name, prefix); ok {
			name = rest
			break
		}
	}
	all := All()
	i := slices.IndexFunc(all, func(a Arch) bool {
		dotted := strconv.Itoa(a.SM()/10) + "." + strconv.Itoa(a.SM()%10) + a.suffix()
		return "sm_"+name == a.String() || name == dotted
	})
	if i >= 0 {
		return all[i], nil
	}
	names := make([]string, len(all))
	for i, a := range all {
		names[i] = a.String()
	}
	return 0, errors.WithStack(&unknownArch{s, strings.Join(names, ", ")})
}

type unknownArch struct{ name, known string }

func (e *unknownArch) Error() string {
	return "unknown architecture " + strconv.Quote(e.name) + "; use one of " + e.known
}

func (*unknownArch) Unwrap() error { return ErrUnknownArch }

// ForDevice returns the newest plain architecture whose code runs on a GPU of
// the given compute capability, or zero if the GPU is older than sm_50.
func ForDevice(major, minor int) Arch {
	var best Arch
	chip := Chip(major, minor)
	for _, c := range chips {
		if c.arch == chip || c.arch < chip && c.arch != SM101 { // which is sm_110, of another family
			best = c.arch
		}
	}
	return best
}

// Chip returns a compute capability as the argument of [Arch.RunsOn]. For a GPU that
// this package does not know, it is not [Arch.Valid], and is no target to compile for.
func Chip(major, minor int) Arch { return Arch(major*10+min(minor, 9)) << 2 }

// Valid reports whether a is one of the named architectures.
func (a Arch) Valid() bool { return a.MinPTX() != 0 }

// SM returns the compute capability times ten: 90 for sm_90 and sm_90a.
func (a Arch) SM() int { return int(a >> 2) }

// Base returns a without its "a" or "f" variant.
func (a Arch) Base() Arch { return a &^ variantMask }

func (a Arch) suffix() string { return [...]string{"", "f", "a", "?"}[a&variantMask] }

// String returns the name used by PTX, such as "sm_90a", or "" for zero.
func (a Arch) String() string {
	if a == 0 {
		return ""
	}
	return "sm_" + strconv.Itoa(a.SM()) + a.suffix()
}

// MarshalText implements [encoding.TextMarshaler].
func (a Arch) MarshalText() ([]byte, error) { return []byte(a.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler], so that an Arch works
// with flag.TextVar and JSON. Empty text gives zero.
func (a *Arch) UnmarshalText(text []byte) (err error) {
	if len(text) == 0 {
		*a = 0
		return nil
	}
	*a, err = Parse(string(text))
	return err
}

// RunsOn reports whether PTX for a runs on the GPU gpu, whose variant is
// ignored and which can be any [Chip]. Plain code runs on every later GPU, "f"
// code on later members of its family, and "a" code on its own chip alone.
func (a Arch) RunsOn(gpu Arch) bool {
	if !a.Valid() {
		return false
	}
	code, chip := a.SM(), gpu.SM()
	if a&variantMask == 0 {
		return code <= chip
	}
	code, chip = currentName(code), currentName(chip)
	if a&variantMask == familyVariant {
		return code <= chip && code/10 == chip/10
	}
	return code == chip
}

// currentName resolves the one chip that has two numbers.
func currentName(sm int) int {
	if sm == SM101.SM() {
		return SM110.SM()
	}
	return sm
}

// Has reports whether code for a may use every feature of need: sm_90 has
// sm_80, and sm_103a has sm_100f, but sm_100 does not have sm_90a.
func (a Arch) Has(need Arch) bool {
	return need == 0 || a.Valid() && need.RunsOn(a) && a&variantMask >= need&variantMask
}
