package nvptx

import (
	"slices"
	"strings"

	"github.com/pkg/errors"
)

// Format is a set of the forms that compiled code can take. Join them with |.
type Format uint8

// The forms.
const (
	PTX   Format = 1 << iota // which the driver compiles, also for later GPUs
	Cubin                    // machine code from ptxas, which loads at once, also on an older driver
	LTOIR                    // for link-time optimisation with nvJitLink; only libNVVM writes it

	allFormats = PTX | Cubin | LTOIR
)

var formatNames = []string{"ptx", "cubin", "ltoir"}

// String returns the names of the forms, as in "ptx,cubin".
func (f Format) String() string {
	var names []string
	for i, name := range formatNames {
		if f&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return strings.Join(names, ",")
}

// MarshalText implements [encoding.TextMarshaler].
func (f Format) MarshalText() ([]byte, error) { return []byte(f.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (f *Format) UnmarshalText(text []byte) error {
	var set Format
	for _, name := range strings.FieldsFunc(string(text), func(r rune) bool { return r == ',' || r == ' ' }) {
		i := slices.Index(formatNames, name)
		if i < 0 {
			return errors.Errorf("unknown format %.40q; use ptx, cubin or ltoir, or several with commas", name)
		}
		set |= 1 << i
	}
	*f = set
	return nil
}

// Format returns the forms that p holds.
func (p *Program) Format() (f Format) {
	for i, size := range []int{len(p.PTX), len(p.Cubin), len(p.LTOIR)} {
		if size > 0 {
			f |= 1 << i
		}
	}
	return f
}
