package filecheck

import (
	"fmt"
	"strings"
)

func clip(s string) string {
	const widest = 200
	if len(s) <= widest {
		return s
	}
	return strings.ToValidUTF8(s[:widest], "") + "..."
}

// show returns a line of a message that quotes the text's line at pos.
func (c *checker) show(role string, pos int) string {
	start := strings.LastIndexByte(c.text[:pos], '\n') + 1
	line, _, _ := strings.Cut(c.text[start:], "\n")
	return fmt.Sprintf("\n  %-14s line %d: %s", role, strings.Count(c.text[:start], "\n")+1, clip(strings.TrimSpace(line)))
}

// showNext is show for the line after that of pos, if there is one.
func (c *checker) showNext(pos int) string {
	if n := strings.IndexByte(c.text[pos:], '\n'); n >= 0 {
		return c.show("next", pos+n+1)
	}
	return ""
}

// values lists what the captures in a pattern stood for.
func (m *matcher) values() string {
	if len(m.uses) == 0 {
		return ""
	}
	return ", where " + strings.Join(m.uses, " and ")
}

func (c *checker) misplaced(d *directive, where string, previous, found int) error {
	lines := c.show("previous match", previous)
	if d.kind != same {
		lines += c.showNext(previous)
	}
	return d.errorf("found, but not on %s the previous match%s%s", where, lines, c.show("match", found))
}

// surroundings shows where a search in vain began, and what came closest.
func (c *checker) surroundings(d *directive, m *matcher, in span) string {
	lines := c.show("searched from", in.start)
	if in.end < len(c.text) {
		lines += c.show("up to label", in.end)
	}
	if d.kind == next {
		lines += c.showNext(in.start)
	} else if pos, ok := c.nearestLine(m.literal, in); ok {
		lines += c.show("nearest", pos)
	}
	if at := m.find(c.text); at != nil && d.count == 1 && d.kind != dag {
		lines += c.show("out of order", at[0])
	}
	return lines
}

// nearestLine finds the line that shares the most pairs of bytes with literal,
// in proportion to their lengths.
func (c *checker) nearestLine(literal string, in span) (pos int, ok bool) {
	best, start := 0.0, in.start
	for line := range strings.Lines(c.text[in.start:in.end]) {
		shared := 0
		for i := range len(literal) - 1 {
			if strings.Contains(line, literal[i:i+2]) {
				shared++
			}
		}
		// A pattern is often a small part of its line, so the line's length counts little.
		if score := float64(shared) / float64(8*len(literal)+len(line)); score > best {
			best, pos = score, start
		}
		start += len(line)
	}
	return pos, best > 0
}
