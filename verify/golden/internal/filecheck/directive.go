package filecheck

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/internal/base/suggest"
)

type kind uint8

const (
	plain kind = iota
	next
	same
	empty
	label
	not
	dag
)

const countPrefix = "CHECK-COUNT-"

var kinds = map[string]kind{
	"CHECK": plain, "CHECK-NEXT": next, "CHECK-SAME": same, "CHECK-EMPTY": empty,
	"CHECK-LABEL": label, "CHECK-NOT": not, "CHECK-DAG": dag,
}

// A directive is one line of the patterns.
type directive struct {
	kind    kind
	count   int // of matches in a row
	pattern pattern
	line    int
	source  string
}

// anchors reports whether d has one place in the order of the text.
func (d *directive) anchors() bool { return d.kind != not && d.kind != dag }

func (d *directive) errorf(format string, args ...any) error {
	return errors.Errorf("pattern line %d: %s\n%s", d.line, clip(d.source), fmt.Sprintf(format, args...))
}

var (
	// keyword finds the word that makes a line a directive, or a comment on one.
	keyword = regexp.MustCompile(`(?:^|[^\w-])(COM:|RUN:|CHECK\b[\w-]*|CHECK_[\w-]*)`)
	// opening splits the start of a line into a comment mark, a word and a colon.
	opening = regexp.MustCompile(`^(;+|//+|#+)? ?([\w-]*)( ?:)?`)
)

// parse reads the directives. They stand either by themselves, and then every
// other line must be a comment, or all in the comments of some source text.
func parse(patterns string) ([]*directive, error) {
	var list []*directive
	var stray *directive
	bare := false
	for i, line := range strings.Split(canonical(patterns), "\n") {
		d := &directive{count: 1, line: i + 1, source: strings.TrimSpace(line)}
		at, head := keyword.FindStringSubmatchIndex(d.source), opening.FindStringSubmatch(d.source)
		mark, word, colon := head[1], head[2], head[3]
		// Outside a comment, a word in lower case is more likely a label of the source.
		if (at == nil || at[2] >= len(head[0])) && (mark != "" && colon != "" || word == strings.ToUpper(word) && len(word) >= len("CHEK")) && nearest(word) != "" {
			return nil, d.unknown(word)
		}
		switch {
		case at == nil && stray == nil && mark == "" && d.source != "":
			stray = d
		case at != nil && d.source[at[3]-1] != ':':
			if err := d.read(d.source[at[2]:at[3]], d.source[at[3]:]); err != nil {
				return nil, err
			}
			list, bare = append(list, d), bare || at[2] == 0
		}
	}
	if len(list) == 0 {
		return nil, errors.New(`the patterns hold no directive; start a line with "CHECK:"`)
	}
	if bare && stray != nil {
		return nil, stray.errorf(`this is not a directive; start it with "CHECK:", or with "COM:" for a comment`)
	}
	if i := slices.IndexFunc(list, (*directive).anchors); i >= 0 && list[i].kind != plain && list[i].kind != label {
		return nil, list[i].errorf("no CHECK comes before it, so there is no line to go on from")
	}
	return list, nil
}

// read fills d from its keyword and the rest of its line.
func (d *directive) read(word, rest string) (err error) {
	var known bool
	if n, ok := strings.CutPrefix(word, countPrefix); ok {
		if d.count, err = strconv.Atoi(n); err != nil || d.count < 1 {
			return d.errorf("the count must be a number from 1 up; for none, use CHECK-NOT")
		}
	} else if d.kind, known = kinds[word]; !known {
		return d.unknown(word)
	}
	rest, colon := strings.CutPrefix(rest, ":")
	rest = strings.TrimSpace(rest)
	switch {
	case !colon:
		return d.errorf(`a colon must follow %s; if the line is a comment, start it with "COM:"`, word)
	case d.kind == empty && rest != "":
		return d.errorf("CHECK-EMPTY takes no pattern")
	case d.kind == empty:
		rest = `{{\n$}}`
	case rest == "":
		return d.errorf("the pattern is empty")
	}
	if d.pattern, err = parsePattern(rest); err != nil {
		return d.errorf("%v", err)
	}
	if d.kind == label && slices.ContainsFunc(d.pattern, func(p piece) bool { return p.name != "" }) {
		return d.errorf("CHECK-LABEL cannot define or use a capture; put that in a CHECK-SAME after it")
	}
	return nil
}

func (d *directive) unknown(word string) error {
	if near := nearest(word); near != "" {
		return d.errorf("%s is not a directive; did you mean %s:?", word, near)
	}
	return d.errorf("%s is not a directive; use %s", word, strings.Join(spellings(), ", "))
}

func spellings() []string { return append(slices.Sorted(maps.Keys(kinds)), countPrefix+"n") }

func nearest(word string) string { return suggest.Nearest(word, slices.Values(spellings())) }
