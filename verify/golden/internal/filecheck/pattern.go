package filecheck

import (
	"fmt"
	"maps"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/internal/base/suggest"
)

// A piece is literal text, {{expr}}, the definition [[name:expr]] or the use [[name]].
type piece struct {
	text string
	name string
	expr string // in Go's syntax, without capturing groups
}

func (p piece) isUse() bool { return p.name != "" && p.expr == "" }

type pattern []piece

var (
	captureName = regexp.MustCompile(`^[A-Za-z_]\w*$`)
	// openRepeat is what is left of {{a{2}}}, which ends at the first two braces.
	openRepeat = regexp.MustCompile(`[^\\]\{\d+,?\d*$`)
)

func parsePattern(s string) (pattern, error) {
	var pieces pattern
	for s != "" {
		var p piece
		var err error
		switch n := literalLen(s); {
		case n > 0:
			p.text, s = s[:n], s[n:]
		case s[0] == '{':
			expr, rest, closed := strings.Cut(s[2:], "}}")
			if !closed {
				return nil, errors.New(`{{ is never closed; for the braces themselves, write {{\{\{}}`)
			}
			p.expr, err = translate(expr)
			s = rest
		default:
			p, s, err = parseCapture(s[2:])
		}
		if err != nil {
			return nil, err
		}
		pieces = append(pieces, p)
	}
	return pieces, nil
}

// literalLen returns how far s is plain text. Of three square brackets the first
// is plain, so that [[[P]]] is an address in PTX.
func literalLen(s string) int {
	for i := range len(s) {
		if rest := s[i:]; strings.HasPrefix(rest, "{{") || strings.HasPrefix(rest, "[[") && !strings.HasPrefix(rest, "[[[") {
			return i
		}
	}
	return len(s)
}

// parseCapture reads what follows "[[".
func parseCapture(s string) (p piece, rest string, err error) {
	for i, depth := 0, 0; i < len(s); i++ {
		switch {
		case depth == 0 && strings.HasPrefix(s[i:], "]]"):
			name, expr, defines := strings.Cut(s[:i], ":")
			if !captureName.MatchString(name) {
				return p, "", errors.Errorf(`%q is not the name of a capture: use letters, digits and _; for the brackets themselves, write {{\[\[}}`, name)
			}
			if p.name = name; defines {
				p.expr, err = translate(expr)
			}
			return p, s[i+2:], err
		case s[i] == '\\':
			i++
		case s[i] == '[':
			depth++
		case s[i] == ']':
			depth--
		}
	}
	return p, "", errors.New(`[[ is never closed, or its brackets do not pair up; for the brackets themselves, write {{\[\[}}`)
}

// translate gives expr FileCheck's view of lines: ^ and $ match at each, and
// [^x] stays within one.
func translate(expr string) (string, error) {
	switch {
	case expr == "":
		return "", errors.New("a regular expression is empty")
	case openRepeat.MatchString(expr):
		return "", errors.Errorf("the regular expression ends inside a repeat; put it in parentheses: (%s})", expr)
	}
	re, err := syntax.Parse(expr, syntax.Perl&^(syntax.OneLine|syntax.ClassNL))
	if err != nil {
		return "", errors.WithStack(err)
	}
	return "(?:" + ungroup(re).String() + ")", nil
}

func ungroup(re *syntax.Regexp) *syntax.Regexp {
	for i, sub := range re.Sub {
		re.Sub[i] = ungroup(sub)
	}
	if re.Op == syntax.OpCapture {
		return re.Sub[0]
	}
	return re
}

// A matcher is a pattern with the values of earlier captures filled in.
type matcher struct {
	// find returns the bounds of the leftmost longest match and of its groups.
	find func(text string) []int
	// groups holds the group of each capture that the pattern defines.
	groups map[string]int
	// literal and uses explain a failure.
	literal string
	uses    []string
}

func (p pattern) bind(captures map[string]string) (*matcher, error) {
	m := &matcher{groups: map[string]int{}}
	var expr strings.Builder
	repeats, group := map[int]int{}, 0
	for _, part := range p {
		value, captured := captures[part.name]
		switch {
		case part.name == "":
			expr.WriteString(regexp.QuoteMeta(part.text) + part.expr)
			m.literal += part.text
		case !part.isUse():
			group++
			m.groups[part.name] = group
			expr.WriteString("(" + part.expr + ")")
		case m.groups[part.name] > 0:
			group++
			repeats[group] = m.groups[part.name]
			expr.WriteString("()")
		case captured:
			expr.WriteString(regexp.QuoteMeta(value))
			m.literal += value
			m.uses = append(m.uses, fmt.Sprintf("[[%s]] is %q", part.name, clip(value)))
		default:
			return nil, errors.Errorf("the capture %s is not defined; %s", part.name, suggest.Hint(part.name,
				slices.Values(slices.Sorted(maps.Keys(captures))), "define it first with [["+part.name+":regex]]"))
		}
	}
	if len(repeats) > 0 {
		b, err := newBacktracker(expr.String(), repeats)
		m.find = b.find
		return m, err
	}
	re, err := regexp.Compile(expr.String())
	if err != nil {
		return nil, errors.WithStack(err)
	}
	re.Longest()
	m.find = re.FindStringSubmatchIndex
	return m, nil
}
