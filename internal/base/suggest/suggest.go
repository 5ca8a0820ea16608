// Package suggest finds the name that a misspelt one was meant to be.
package suggest

import (
	"iter"
	"strings"
)

// longest bounds the work: no real name comes near it.
const longest = 200

// Nearest returns the candidate with the least edit distance from name, ignoring
// case, or "" if none is close enough to be a slip.
func Nearest(name string, candidates iter.Seq[string]) string {
	if len(name) > longest {
		return ""
	}
	name = strings.ToLower(name)
	best, bestDistance := "", max(len(name)/3, 2)+1
	for c := range candidates {
		if gap := len(c) - len(name); max(gap, -gap) > bestDistance {
			continue
		}
		// Of two that are equally near, the one that starts the same for longer wins.
		if d := distance(name, strings.ToLower(c)); d < bestDistance || d == bestDistance && best != "" && shared(name, c) > shared(name, best) {
			best, bestDistance = c, d
		}
	}
	return best
}

// Hint returns "did you mean X?" for the nearest candidate, or else fallback.
func Hint(name string, candidates iter.Seq[string], fallback string) string {
	if near := Nearest(name, candidates); near != "" {
		return "did you mean " + near + "?"
	}
	return fallback
}

func shared(a, b string) (n int) {
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}

// distance is the Levenshtein distance over bytes.
func distance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0] = i + 1
		for j := range len(b) {
			replace := diagonal
			if a[i] != b[j] {
				replace++
			}
			diagonal, row[j+1] = row[j+1], min(replace, row[j+1]+1, row[j]+1)
		}
	}
	return row[len(b)]
}
