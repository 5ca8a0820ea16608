// Package cformat reads the format of the device's printf.
package cformat

import (
	"slices"
	"strings"

	"github.com/pkg/errors"
)

// MaxArguments is how many the device's printf reads.
const MaxArguments = 32

// Argument is a value that a format reads from vprintf's buffer.
type Argument struct {
	Verb         string // as written, such as "%8.3f"
	At           int    // where the verb's last letter stands in the format
	Offset, Size int    // in the buffer
	Float        bool
}

// Type returns the type to store, in LLVM's syntax.
func (a Argument) Type() string {
	switch {
	case a.Float:
		return "double"
	case strings.HasSuffix(a.Verb, "s"), strings.HasSuffix(a.Verb, "p"):
		return "a generic pointer"
	case a.Size == 8:
		return "i64"
	}
	return "i32"
}

// Arguments returns what format reads, in order.
func Arguments(format string) ([]Argument, error) {
	var all []Argument
	end, length, at := 0, len(format), 0
	add := func(verb string, size int, float bool) {
		offset := (end + size - 1) / size * size
		all, end = append(all, Argument{verb, at, offset, size, float}), offset+size
	}
	for {
		_, spec, found := strings.Cut(format, "%")
		if !found {
			return all, nil
		}
		rest := strings.TrimLeft(spec, "#0- +123456789.*hlzjt")
		if rest == "" {
			return nil, errors.Errorf("the format ends inside %%%s", spec)
		}
		at = length - len(rest)
		modifiers := spec[:len(spec)-len(rest)]
		verb, size := "%"+modifiers+rest[:1], lengthOf(modifiers)
		for range strings.Count(modifiers, "*") {
			add("*", 4, false)
		}
		switch letter := rest[:1]; {
		case verb == "%%":
		case strings.Contains("eEfFgGaA", letter) && (size == "" || size == "l"):
			add(verb, 8, true)
		case strings.Contains("sp", letter) && size == "", strings.Contains("diouxX", letter) && slices.Contains([]string{"l", "ll", "z", "j", "t"}, size):
			add(verb, 8, false)
		case letter == "c" && size == "", strings.Contains("diouxX", letter) && slices.Contains([]string{"", "h", "hh"}, size):
			add(verb, 4, false)
		default:
			return nil, errors.Errorf("the device's printf has no verb %q", verb)
		}
		format = rest[1:]
	}
}

// lengthOf returns what follows a verb's flags, width and precision, which must be its length.
func lengthOf(modifiers string) string {
	skipNumber := func(s string) string {
		if rest, ok := strings.CutPrefix(s, "*"); ok {
			return rest
		}
		return strings.TrimLeft(s, "0123456789")
	}
	rest := skipNumber(strings.TrimLeft(modifiers, "#0- +"))
	if precision, ok := strings.CutPrefix(rest, "."); ok {
		return skipNumber(precision)
	}
	return rest
}
