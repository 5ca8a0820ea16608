package catalog

import (
	"path"
	"strings"
)

// A table is embedded text with one line for each name, in order. It is searched in place, so it
// costs nothing until it is used.

// Find returns what follows name and a space on its line.
func Find(text, name string) (rest string, ok bool) {
	for text != "" {
		start := strings.LastIndexByte(text[:len(text)/2], '\n') + 1
		end := start + strings.IndexByte(text[start:], '\n')
		key, rest, _ := strings.Cut(text[start:end], " ")
		switch {
		case key == name:
			return rest, true
		case key < name:
			text = text[end+1:]
		default:
			text = text[:start]
		}
	}
	return "", false
}

// Match reports whether name matches one of the patterns for [path.Match], which
// are separated by spaces.
func Match(patterns, name string) bool {
	for pattern := range strings.SplitSeq(patterns, " ") {
		if !startsAlike(pattern, name) {
			continue
		}
		if ok, _ := path.Match(pattern, name); ok { // the patterns are well formed
			return true
		}
	}
	return false
}

// startsAlike reports whether name has what pattern has before its first wildcard.
func startsAlike(pattern, name string) bool {
	for i := range len(pattern) {
		if c := pattern[i]; i == len(name) || c != name[i] {
			return c == '*' || c == '?' || c == '['
		}
	}
	return true
}
