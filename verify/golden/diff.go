package golden

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/google/go-cmp/cmp"
)

// The bounds of a diff.
const (
	contextLines = 2
	maxLines     = 16
	maxColumns   = 160
)

func sharedPrefix[T comparable](a, b []T) (n int) {
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}

// An edit is a line that is kept (' '), removed ('-') or added ('+').
type edit struct {
	mark byte
	line string
	// column is where the line starts to differ from its counterpart, if it has one.
	column int
}

func (e edit) changed() bool { return e.mark != ' ' }

// String makes visible what is not, and keeps the difference in view in a long line.
func (e edit) String() string {
	line := e.line
	if e.column > maxColumns*3/4 {
		line = "..." + strings.ToValidUTF8(line[e.column-maxColumns/2:], "")
	}
	if len(line) > maxColumns {
		line = strings.ToValidUTF8(line[:maxColumns], "") + "..."
	}
	if strings.ContainsFunc(line, func(r rune) bool { return r < ' ' || r > '~' }) {
		line = strconv.QuoteToASCII(line)
	}
	return string(e.mark) + " " + line
}

// script collects go-cmp's edits to a list of lines. cmp.Diff itself has no
// bound, and varies its layout on purpose.
type script struct {
	path  cmp.Path
	edits []edit
	added []edit // held back, so that a run of changes shows the old lines first
}

func (s *script) PushStep(step cmp.PathStep) { s.path = append(s.path, step) }

func (s *script) PopStep() { s.path = s.path[:len(s.path)-1] }

func (s *script) Report(r cmp.Result) {
	want, got := s.path.Last().Values()
	if r.Equal() {
		s.edits, s.added = append(append(s.edits, s.added...), edit{mark: ' ', line: want.String()}), nil
		return
	}
	column := 0
	if want.IsValid() && got.IsValid() {
		column = sharedPrefix([]byte(want.String()), []byte(got.String()))
	}
	if want.IsValid() {
		s.edits = append(s.edits, edit{'-', want.String(), column})
	}
	if got.IsValid() {
		s.added = append(s.added, edit{'+', got.String(), column})
	}
}

// diff returns the first changes between two lists of lines that differ.
func diff(want, got []string) string {
	skip := max(sharedPrefix(want, got)-contextLines, 0)
	var s script
	cmp.Equal(want[skip:], got[skip:], cmp.Reporter(&s))
	edits := append(s.edits, s.added...)

	var out []string
	run, hidden, gap := 0, 0, false
	for i, e := range edits {
		if run++; i > 0 && e.mark != edits[i-1].mark {
			run = 1
		}
		near := slices.ContainsFunc(edits[max(i-contextLines, 0):min(i+contextLines+1, len(edits))], edit.changed)
		// A long run of removed lines leaves room for those that replace it.
		if !near || len(out) >= maxLines || run > maxLines/3 {
			if gap = len(out) > 0; e.changed() {
				hidden++
			}
			continue
		}
		if gap {
			out, gap = append(out, "  ..."), false
		}
		out = append(out, e.String())
	}
	if hidden > 0 {
		out = append(out, fmt.Sprintf("  (changed lines not shown: %d)", hidden))
	}
	return "  " + strings.Join(out, "\n  ")
}
