package tmpl

import (
	"fmt"
	"iter"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gonvvm/gonvvm/internal/llvm/parser"
)

// A slip is an error of syntax that text/template reports far from its cause, or without one.
type slip struct {
	offset        int
	message, hint string
}

// An action is the text from {{ to }}.
type action struct {
	start, end int
	keyword    string // its first word
	operands   int    // the offset of what follows that word
}

// actions yields each action with its slip, if any, up to the first that is malformed.
func actions(text string) iter.Seq2[action, *slip] {
	head := regexp.MustCompile(`^\{\{(?:-\s)?(?:(/\*)|\s*([\pL\d_]*)\s*)`)
	return func(yield func(action, *slip) bool) {
		for at := 0; strings.Contains(text[at:], "{{"); {
			a, s := readAction(text, at+strings.Index(text[at:], "{{"), head)
			if at = a.end; !yield(a, s) || at == 0 {
				return
			}
		}
	}
}

// tooDeep returns a block that is nested too deep, or nil. text/template would recurse into
// it until the stack overflows. To that package, each else if is inside the one before.
func tooDeep(text string) *slip {
	const mostBranches = 10_000
	var open []int // for each block, the branches that were open before it
	branches := 0
	for a := range actions(text) {
		switch a.keyword {
		case "if", "range", "with", "block", "define":
			if open = append(open, branches); len(open) > parser.MaxDepth {
				return &slip{a.start, fmt.Sprintf("actions are nested more than %d deep", parser.MaxDepth), "move the inner ones into a template of their own"}
			}
		case "else":
			if branches++; branches > mostBranches {
				return &slip{a.start, fmt.Sprintf("more than %d of {{else}} follow each other", mostBranches), "look the value up with index"}
			}
		case "end":
			if last := len(open) - 1; last >= 0 {
				open, branches = open[:last], open[last]
			}
		}
	}
	return nil
}

// firstSlip returns the first slip in a text that failed to parse, or nil.
// reachedEnd says that the parser failed only at the end of the text.
func firstSlip(text string, reachedEnd bool) *slip {
	var open []action
	for a, s := range actions(text) {
		if s != nil || a.end == 0 {
			return s
		}
		if open, s = nest(text, open, a); s != nil {
			return s
		}
	}
	if reachedEnd && len(open) > 0 {
		return unended(text, open[len(open)-1])
	}
	return nil
}

// nestedLiteral returns where a line that failed to parse opens two of Go's braces at
// once, as in [2][2]int{{1, 2}, {3, 4}}, or nil.
func nestedLiteral(f *file, text string, line int) *slip {
	if line < 1 || line > len(f.lines) {
		return nil
	}
	start := f.lines[line-1]
	rest, _, _ := strings.Cut(text[start:], "\n")
	m := regexp.MustCompile(`\](?:[\w.]+|\{\{[^{}]*\}\})(\{\{)[^{}$]*(?:[,:{]|$)`).FindStringSubmatchIndex(rest)
	if m == nil {
		return nil
	}
	return &slip{start + m[2], "these braces of a Go literal start an action", "put a space between them: { {1, 2}, {3, 4} }"}
}

// readAction reads the action at start. Its end is 0 if a quoted operand is malformed.
func readAction(text string, start int, head *regexp.Regexp) (action, *slip) {
	m := head.FindStringSubmatch(text[start:])
	a := action{start: start, keyword: m[2], operands: start + len(m[0])}
	at := a.operands
	if m[1] != "" {
		length := strings.Index(text[at:], "*/")
		if length < 0 {
			return a, &slip{start, "this comment is not closed", "end it with */}}"}
		}
		at += length + len("*/")
	}
	var stray *slip
	for at < len(text) && text[at] != '{' && text[at] != '}' {
		r, size := utf8.DecodeRuneInString(text[at:])
		if strings.ContainsRune("\"'`", r) {
			quoted, err := strconv.QuotedPrefix(text[at:])
			if err != nil {
				return a, stray
			}
			size = len(quoted)
		} else if stray == nil {
			stray = strayCharacter(r, at)
		}
		at += size
	}
	if !strings.HasPrefix(text[at:], "}}") {
		return a, &slip{start, "this action is not closed", "end it with }}; where the IR has two opening braces, write { {"}
	}
	a.end = at + len("}}")
	return a, stray
}

// strayCharacter returns nil if an action can hold r outside quotes.
func strayCharacter(r rune, offset int) *slip {
	what, hint := "a character that is allowed only in quotes", "delete it"
	switch {
	case ' ' <= r && r <= '~', r == '\t', r == '\n', unicode.IsLetter(r), unicode.IsDigit(r):
		return nil
	case r == '\u00a0', r == '\u2007', r == '\u202f':
		what, hint = "a no-break space", "replace it with a plain space"
	case unicode.IsSpace(r):
		what, hint = "a special space", "replace it with a plain space"
	case !unicode.IsGraphic(r):
		what = "an invisible character"
	case unicode.Is(unicode.Quotation_Mark, r):
		what, hint = "a typographic quote", `replace it with a plain "`
	case unicode.Is(unicode.Dash, r):
		what, hint = "a typographic dash", "replace it with a plain -"
	}
	return &slip{offset, fmt.Sprintf("this action holds %s (%U)", what, r), hint}
}

// nest returns the blocks that are open after a.
func nest(text string, open []action, a action) ([]action, *slip) {
	switch a.keyword {
	case "include", "template", "define", "block":
		if first := text[a.operands]; first != '"' && first != '`' {
			return nil, nameNotLiteral(a.keyword, a.operands)
		}
	}
	switch a.keyword {
	case "define":
		if len(open) > 0 {
			s := unended(text, open[len(open)-1])
			s.message += " before the next {{define}}"
			s.hint = "add {{end}}, or move the define out of the block"
			return nil, s
		}
		return append(open, a), nil
	case "if", "range", "with", "block":
		return append(open, a), nil
	case "else", "end":
		if len(open) == 0 {
			return nil, &slip{a.start, "this {{" + a.keyword + "}} is in no block", "delete it, or look for an {{end}} too many before it"}
		}
		if a.keyword == "end" {
			return open[:len(open)-1], nil
		}
	}
	return open, nil
}

func unended(text string, a action) *slip {
	shown := strings.Join(strings.Fields(text[a.start:a.end]), " ")
	if len(shown) > 60 {
		shown = "{{" + a.keyword + " ...}}"
	}
	return &slip{a.start, shown + " has no {{end}}", "add {{end}} where the block stops; if it has one, a block inside it lacks its own"}
}

func nameNotLiteral(keyword string, offset int) *slip {
	return &slip{offset, "the name after " + keyword + " must be a string literal",
		"write {{" + keyword + ` "name" ...}}; to choose by the data, put one such action in each branch of an {{if}}`}
}
