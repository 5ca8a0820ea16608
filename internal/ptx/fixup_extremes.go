package ptx

import (
	"fmt"
	"slices"
	"strings"
)

// keepExtremesWhole follows min.f64 and max.f64 with a sum. Adding -0 changes no value and uses both halves.
// It follows only the results that may be taken apart.
func keepExtremesWhole(text string) string {
	if !hasExtreme(text) {
		return text
	}
	return eachFunction(text, writeWhole)
}

// writeWhole writes one function, corrected.
func writeWhole(out *strings.Builder, function []string) {
	var apart map[string]bool
	if slices.ContainsFunc(function, hasExtreme) {
		apart = takenApart(function)
	}
	for _, line := range function {
		if out.WriteString(line); !hasExtreme(line) {
			continue
		}
		if s, ok := parseStatement(line, nil); ok && hasExtreme(s.opcode) && apart[s.operands[0]] {
			fmt.Fprintf(out, "\tadd.rn.f64 \t%s, %[1]s, 0d8000000000000000;\n", s.operands[0])
		}
	}
}

func hasExtreme(text string) bool {
	return strings.Contains(text, "min.f64") || strings.Contains(text, "max.f64")
}

// takenApart returns the registers whose value may reach an instruction that can use one half alone.
func takenApart(function []string) map[string]bool {
	var pending []string
	sources := map[string][]string{}
	for _, line := range function {
		s, ok := parseStatement(line, nil)
		switch {
		case !ok:
			pending = append(pending, Words(line)...)
		case s.copies() && !strings.Contains(line, "{"):
			sources[s.operands[0]] = append(sources[s.operands[0]], s.operands[1:]...)
		case !s.readsWhole():
			pending = append(pending, s.operands[1:]...)
		}
	}
	apart := map[string]bool{}
	for len(pending) > 0 {
		register := pending[len(pending)-1]
		if pending = pending[:len(pending)-1]; !apart[register] {
			apart[register], pending = true, append(pending, sources[register]...)
		}
	}
	return apart
}

// copies reports whether the low half of the result is that of an operand.
func (s statement) copies() bool {
	name, _, _ := strings.Cut(s.opcode, ".")
	return name == "mov" || name == "selp" || name == "copysign"
}

// readsWhole reports whether s uses all of a double that it reads. ptxas can see through
// local memory and parameters.
func (s statement) readsWhole() bool {
	name, _, _ := strings.Cut(s.opcode, ".")
	switch name {
	case "st":
		return strings.HasSuffix(s.opcode, "64") && !strings.Contains(s.opcode, ".local") && !strings.Contains(s.opcode, ".param")
	case "mov":
		return false
	}
	return strings.HasSuffix(s.opcode, ".f64")
}

// HasExtremeWithZero reports whether a back end has written a float minimum or maximum of which one operand is a constant zero.
func HasExtremeWithZero(text string) bool {
	if !strings.Contains(text, "\tmin.") && !strings.Contains(text, "\tmax.") {
		return false
	}
	zeros := map[string]bool{} // registers of any function
	isZero := func(x string) bool {
		return zeros[x] || x[0] == '0' && strings.Trim(strings.TrimPrefix(strings.TrimLeft(x[1:], "fdx"), "8"), "0U") == ""
	}
	words := make([]string, 0, 16)
	for line := range strings.Lines(text) {
		s, ok := parseStatement(line, words)
		switch name, rest, _ := strings.Cut(s.opcode, "."); {
		case !ok || !slices.ContainsFunc(s.operands[1:], isZero):
		case name == "mov":
			zeros[s.operands[0]] = true
		case (name == "min" || name == "max") && (strings.Contains(rest, "f16") || strings.HasSuffix(rest, "f32") || strings.HasSuffix(rest, "f64")):
			return true
		}
	}
	return false
}
