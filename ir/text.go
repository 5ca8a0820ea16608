package ir

import (
	"cmp"
	"slices"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/internal/catalog/workaround"
	"github.com/gonvvm/gonvvm/internal/llvm/printer"
	"github.com/gonvvm/gonvvm/internal/lower"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// Dialect is a form of the IR that a set of compilers reads. The zero value
// means "not chosen".
type Dialect uint8

// The dialects.
const (
	// NVVM7 is LLVM 7 with typed pointers, for libNVVM up to sm_90a.
	NVVM7 = Dialect(lower.NVVM7)
	// Typed is LLVM 14 with typed pointers, for llc 14 to 22 and libNVVM from sm_100.
	Typed = Dialect(lower.Typed)
	// Opaque uses ptr, for llc 16 to 22 and libNVVM from sm_100.
	Opaque = Dialect(lower.Opaque)
)

var dialectNames = [...]string{NVVM7: "nvvm7", Typed: "typed", Opaque: "opaque"}

// Dialects returns every dialect.
func Dialects() []Dialect { return []Dialect{NVVM7, Typed, Opaque} }

// String returns "nvvm7", "typed" or "opaque", or "" for no dialect.
func (d Dialect) String() string {
	if d > Opaque {
		return ""
	}
	return dialectNames[d]
}

// MarshalText implements [encoding.TextMarshaler].
func (d Dialect) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler]. Empty text gives zero.
func (d *Dialect) UnmarshalText(text []byte) error {
	i := slices.Index(dialectNames[:], string(text))
	if i < 0 {
		return errors.Errorf("unknown dialect %q; use nvvm7, typed or opaque", text)
	}
	*d = Dialect(i)
	return nil
}

// Text returns the module as IR that every back end of the dialect compiles for
// arch, which is target.Default if it is zero. The text depends on nothing else:
// not on what is installed, nor on a GPU.
//
// A module that is not well formed gives [Diagnostics]. Package verify looks for
// more than that.
func (m *Module) Text(d Dialect, arch target.Arch) (string, error) {
	m = m.made()
	arch = cmp.Or(arch, target.Default)
	switch {
	case d.String() == "":
		return "", errors.New("no dialect is chosen; use ir.NVVM7, ir.Typed or ir.Opaque")
	case !arch.Valid():
		return "", errors.Wrapf(target.ErrUnknownArch, "%d", arch)
	}
	facts, err := m.wellFormed()
	if err = cmp.Or(err, workaround.CheckDisabled()); err != nil {
		return "", err
	}
	return printer.String(lower.Run(facts.For(arch), lower.Config{Dialect: lower.Dialect(d)}).Lowered), nil
}
