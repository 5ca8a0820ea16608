package main

import (
	"regexp"

	"github.com/gonvvm/gonvvm/ir"
)

// token is a name, a number, an operator or any other single character. Its text
// is empty at the end of the program.
type token struct {
	text string
	pos  ir.Pos
}

const (
	namePattern   = `[A-Za-z_]\w*`
	numberPattern = `(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?`
)

var (
	tokenRE  = regexp.MustCompile(`#.*|` + namePattern + `|` + numberPattern + `|[<>=!]=|&&|\|\||[^ \t\r]`)
	nameRE   = regexp.MustCompile(`^` + namePattern + `$`)
	numberRE = regexp.MustCompile(`^` + numberPattern + `$`)
)

func isName(text string) bool   { return text != "let" && nameRE.MatchString(text) }
func isNumber(text string) bool { return numberRE.MatchString(text) }

// lex splits source into tokens. It drops comments, and line ends inside parentheses.
func lex(file, source string) []token {
	var tokens []token
	line, lineStart, open := 1, 0, 0
	end := ir.Pos{File: file, Line: 1, Column: 1} // just after the last token
	for _, span := range tokenRE.FindAllStringIndex(source, -1) {
		t := token{source[span[0]:span[1]], ir.Pos{File: file, Line: line, Column: span[0] - lineStart + 1}}
		switch t.text[0] {
		case '#':
			continue
		case '(':
			open++
		case ')':
			open--
		case '\n':
			if line, lineStart = line+1, span[1]; open <= 0 {
				tokens = append(tokens, token{t.text, end})
			}
			continue
		}
		tokens, end = append(tokens, t), t.pos
		end.Column += len(t.text)
	}
	return append(tokens, token{pos: end})
}
