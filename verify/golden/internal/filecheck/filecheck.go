// Package filecheck matches text against patterns in the language of LLVM's
// FileCheck. Where FileCheck would skip a line that looks like a mistake, this
// package refuses it.
package filecheck

import (
	"regexp"
	"slices"
	"strings"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/internal/llvm/parser"
)

// Match returns the first error of the patterns, or the first that text does not meet.
func Match(text, patterns string) error {
	list, err := parse(patterns)
	if err != nil {
		return err
	}
	c := &checker{text: canonical(text), captures: map[string]string{}}
	if c.text == "" {
		return errors.New("the text to match is empty")
	}
	// Labels are found first. They cut the text into regions that no other match leaves.
	for start := 0; len(list) > 0; {
		region, n := span{start, len(c.text)}, len(list)
		if i := slices.IndexFunc(list, func(d *directive) bool { return d.kind == label }); i >= 0 {
			at, err := c.require(list[i], region, "not found")
			if err != nil {
				return err
			}
			region.end, n = at.end, i+1
		}
		if err := c.region(list[:n], region); err != nil {
			return err
		}
		list, start = list[n:], region.end
	}
	return nil
}

var blanks = regexp.MustCompile(`[ \t]+`)

// canonical gives text plain line ends, and one space for each run of blanks.
func canonical(text string) string { return blanks.ReplaceAllString(parser.Decode(text), " ") }

// A span is a range of bytes in the text.
type span struct{ start, end int }

type checker struct {
	text     string
	captures map[string]string
}

// region checks directives in order, each from the end of the match before.
func (c *checker) region(list []*directive, rest span) error {
	var nots []*directive // they hold up to the next match
	for len(list) > 0 {
		var at span
		var err error
		n := 1
		switch list[0].kind {
		case not:
			nots, list = append(nots, list[0]), list[1:]
			continue
		case dag:
			for n < len(list) && list[n].kind == dag {
				n++
			}
			at, err = c.unordered(list[:n], rest)
		default:
			at, err = c.ordered(list[0], rest)
		}
		if err != nil {
			return err
		}
		if err := c.forbid(nots, span{rest.start, at.start}); err != nil {
			return err
		}
		nots, list, rest.start = nil, list[n:], at.end
	}
	return c.forbid(nots, rest)
}

// ordered returns the span of all the matches of d.
func (c *checker) ordered(d *directive, rest span) (span, error) {
	all, err := c.require(d, rest, "not found")
	for n := 1; n < d.count && err == nil; n++ {
		var at span
		at, err = c.require(d, span{all.end, rest.end}, "found only %d of %d", n, d.count)
		if err == nil && at.end == all.end {
			break // an empty match can be repeated for ever
		}
		all.end = at.end
	}
	if err != nil {
		return all, err
	}
	if d.kind == empty {
		all.start++ // the line feed ends the line before
	}
	switch lines := strings.Count(c.text[rest.start:all.start], "\n"); {
	case d.kind == same && lines != 0:
		return all, c.misplaced(d, "the same line as", rest.start, all.start)
	case (d.kind == next || d.kind == empty) && lines != 1:
		return all, c.misplaced(d, "the line after", rest.start, all.start)
	}
	return all, nil
}

// unordered gives each directive its first match that overlaps none of the
// others, and returns the span of them all.
func (c *checker) unordered(group []*directive, rest span) (span, error) {
	var taken []span
	all := span{rest.end, rest.start}
	for _, d := range group {
		at, err := c.require(d, rest, "not found")
		for err == nil {
			i := slices.IndexFunc(taken, func(s span) bool { return at.start < s.end && s.start < at.end })
			if i < 0 {
				break
			}
			at, err = c.require(d, span{taken[i].end, rest.end}, "found only where another CHECK-DAG matches")
		}
		if err != nil {
			return all, err
		}
		taken, all = append(taken, at), span{min(all.start, at.start), max(all.end, at.end)}
	}
	return all, nil
}

func (c *checker) forbid(nots []*directive, in span) error {
	for _, d := range nots {
		m, err := d.pattern.bind(c.captures)
		if err != nil {
			return d.errorf("%v", err)
		}
		if at := m.find(c.text[in.start:in.end]); at != nil {
			return d.errorf("found, but must not be there%s%s", m.values(), c.show("match", in.start+at[0]))
		}
	}
	return nil
}

// require returns the first match of d and records its captures. If there is
// none, the error has the given message.
func (c *checker) require(d *directive, in span, format string, args ...any) (span, error) {
	m, err := d.pattern.bind(c.captures)
	if err != nil {
		return span{}, d.errorf("%v", err)
	}
	text := c.text[in.start:in.end]
	at := m.find(text)
	if at == nil {
		return span{}, d.errorf(format+"%s%s", append(args, m.values(), c.surroundings(d, m, in))...)
	}
	for name, group := range m.groups {
		c.captures[name] = text[at[2*group]:at[2*group+1]]
	}
	return span{in.start + at[0], in.start + at[1]}, nil
}
