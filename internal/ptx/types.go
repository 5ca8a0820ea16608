package ptx

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gonvvm/gonvvm/internal/base/floatbits"
)

// Type is the type of a register or of an operation.
type Type struct {
	// Name is that of one lane, such as "bf16" for bf16x2.
	Name string
	// Bits are those of all the lanes.
	Bits, Lanes int
}

// ParseType reads a name such as "u32" or "f16x2".
func ParseType(name string) (t Type, ok bool) {
	lane, packed := strings.CutSuffix(name, "x2")
	t = Type{Name: lane, Lanes: 1}
	switch lane {
	case "pred", "b1":
		t.Bits = 1
	case "s2", "u2", "s4", "u4", "b8", "s8", "u8", "b16", "s16", "u16", "f16", "b32", "s32", "u32", "f32", "b64", "s64", "u64", "f64", "b128":
		t.Bits, _ = strconv.Atoi(lane[1:])
	case "e4m3", "e5m2":
		t.Bits = 8
	case "bf16":
		t.Bits = 16
	case "tf32":
		t.Bits = 32
	}
	if packed {
		t.Bits, t.Lanes = 2*t.Bits, 2
	}
	return t, t.Bits > 0 && (!packed || t.Bits <= 32)
}

// Signed reports whether t is a signed integer.
func (t Type) Signed() bool { return strings.HasPrefix(t.Name, "s") }

// IsFloat reports whether t holds floats of any format.
func (t Type) IsFloat() bool { return strings.ContainsAny(t.Name, "fm") }

// Lane returns the type of one lane.
func (t Type) Lane() Type { return Type{t.Name, t.Bits / t.Lanes, 1} }

// Format returns that of a float of 16 bits or more, and else zero. A tf32 is held as an f32.
func (t Type) Format() floatbits.Format {
	switch t.Name {
	case "f16":
		return floatbits.Half
	case "bf16":
		return floatbits.BFloat
	case "f32", "tf32":
		return floatbits.Single
	case "f64":
		return floatbits.Double
	}
	return floatbits.Format{}
}

// Modifiers are the parts of a mnemonic after its first. A reader takes out those that it
// understands, and so can tell whether any is left.
type Modifiers []string

// Take removes the first modifier that is one of the names, and returns it, or "".
func (m *Modifiers) Take(names ...string) string {
	return m.TakeFunc(func(name string) bool { return slices.Contains(names, name) })
}

// TakeFunc is Take for the first that passes a test. It does not write to the list's array.
func (m *Modifiers) TakeFunc(test func(string) bool) string {
	i := slices.IndexFunc(*m, test)
	if i < 0 {
		return ""
	}
	name := (*m)[i]
	*m = slices.Concat((*m)[:i], (*m)[i+1:])
	return name
}

// Flag takes one modifier, and reports whether it was there.
func (m *Modifiers) Flag(name string) bool { return m.Take(name) != "" }

// Types takes all the types, in order.
func (m *Modifiers) Types() (list []Type) {
	var rest Modifiers
	for _, name := range *m {
		if t, ok := ParseType(name); ok {
			list = append(list, t)
		} else {
			rest = append(rest, name)
		}
	}
	*m = rest
	return list
}

// IsInteger reports whether name is PTX's for an integer, which no type of LLVM has.
func IsInteger(name string) bool {
	t, ok := ParseType(name)
	return ok && !t.IsFloat()
}
