package main

import (
	"cmp"
	"errors"
	"iter"
	"slices"
	"strings"

	"github.com/gonvvm/gonvvm/ir"
)

// report records an error of the language in the module, beside the builder's own.
func report(m *ir.Module, at token, message, hint string) {
	defer m.SetPos(m.SetPos(at.pos))
	m.Fail(message, hint)
}

// explain returns the text of err. Diagnostics, whether from the language, the
// builder or the verifier, come in source order, each with its line.
func explain(err error, source string) string {
	diags, ok := errors.AsType[ir.Diagnostics](err)
	if !ok {
		return err.Error()
	}
	var texts []string
	for _, d := range slices.SortedStableFunc(slices.Values(diags), byPosition) {
		d.Rule = "" // the library's rules mean nothing to a user of this language
		texts = append(texts, d.WithSource(source))
	}
	return strings.Join(texts, "\n")
}

func byPosition(a, b ir.Diagnostic) int {
	return cmp.Or(cmp.Compare(a.Pos.Line, b.Pos.Line), cmp.Compare(a.Pos.Column, b.Pos.Column))
}

// suggest returns a hint that names the candidate which name may be a slip for,
// or else fallback.
func suggest(name string, candidates iter.Seq[string], fallback string) string {
	const longest = 64 // bounds the work
	hint, least := fallback, min(len(name), 3)
	for _, c := range slices.Sorted(candidates) {
		if max(len(name), len(c)) > longest {
			continue
		}
		if d := distance(strings.ToLower(name), strings.ToLower(c)); d < least {
			hint, least = "did you mean "+c+"?", d
		}
	}
	return hint
}

// distance counts the insertions, deletions and replacements that turn a into b.
func distance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0] = i + 1
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j+1]+1, row[j]+1)
		}
	}
	return row[len(b)]
}
