// Package marked lets a test state, in a comment on the guilty line, which
// diagnostic that line must get:
//
//	b.Add(x, y) // want types: differ
//
// The comment names the rule, and then words of the message or its hint.
package marked

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/gonvvm/gonvvm/ir"
)

var mark = regexp.MustCompile(`(?://|;) want ([a-z-]+): (.*)`)

// Check compares got with the marks in file, in both directions.
func Check(t *testing.T, file string, got ir.Diagnostics) {
	t.Helper()
	text, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	wants := map[int][]string{}
	for i, line := range strings.Split(string(text), "\n") {
		if m := mark.FindStringSubmatch(line); m != nil {
			wants[i+1] = m
		}
	}
	for _, d := range got {
		want := wants[d.Pos.Line]
		delete(wants, d.Pos.Line)
		switch {
		case want == nil || !strings.HasSuffix(d.Pos.File, file):
			t.Errorf("unexpected: %v", d)
		case d.Rule != want[1] || !strings.Contains(d.Message+"\n"+d.Hint, strings.TrimSpace(want[2])):
			t.Errorf("%v\nwant rule %s and %q", d, want[1], want[2])
		case d.Hint == "":
			t.Errorf("no remedy: %v", d)
		}
	}
	for line, want := range wants {
		t.Errorf("%s:%d: nothing is reported; want rule %s and %q", file, line, want[1], want[2])
	}
}
