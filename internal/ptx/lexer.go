package ptx

import "strings"

// lexer splits PTX into words, strings and single marks, and drops comments.
// A word holds its dots, so ".entry", "7.8" and "ld.shared::cta.u8" are one each.
type lexer struct {
	rest string
	tok  string // the current token; "" at the end
	locs int    // the .loc directives so far
}

func (l *lexer) next() string {
	previous := l.tok
	l.skipBlanks()
	n := 0
	switch {
	case l.rest == "":
	case l.rest[0] == '"':
		for n = 1; n < len(l.rest) && l.rest[n] != '"' && l.rest[n] != '\n'; n++ {
			if l.rest[n] == '\\' {
				n++
			}
		}
		n = min(n+1, len(l.rest))
	default:
		for n < len(l.rest) && isWordByte(l.rest[n]) {
			if n++; strings.HasPrefix(l.rest[n:], "::") {
				n += 2
			}
		}
		n = max(n, 1)
	}
	l.tok, l.rest = l.rest[:n], l.rest[n:]
	if previous == ".loc" {
		l.locs++
	}
	return previous
}

func (l *lexer) skipBlanks() {
	for l.rest != "" {
		switch {
		case l.rest[0] <= ' ':
			l.rest = l.rest[1:]
		case strings.HasPrefix(l.rest, "//"):
			_, l.rest, _ = strings.Cut(l.rest, "\n")
		case strings.HasPrefix(l.rest, "/*"):
			_, l.rest, _ = strings.Cut(l.rest[2:], "*/")
		default:
			return
		}
	}
}

// accept consumes the current token if it is tok.
func (l *lexer) accept(tok string) bool {
	if l.tok != tok {
		return false
	}
	l.next()
	return true
}

// skipGroup consumes a bracket and all up to its match. It reports whether there is one.
func (l *lexer) skipGroup(open, shut string) bool {
	for depth := 0; l.tok != ""; {
		if l.tok == open || depth > 0 && l.tok != shut { // the token after the group is needed
			l.skipPlain(open[0], shut[0])
		}
		switch l.next() {
		case open:
			depth++
		case shut:
			depth--
		}
		if depth == 0 {
			return true
		}
	}
	return false
}

// skipPlain passes over the tokens up to the next that may be one of the two brackets, a string,
// a comment or a directive.
func (l *lexer) skipPlain(open, shut byte) {
	rest, n := l.rest, 0
	for ; n < len(rest); n++ {
		if c := rest[n]; c == open || c == shut || c == '"' || c == '/' || c == '.' && (n == 0 || !isWordByte(rest[n-1])) {
			break
		}
	}
	l.rest = rest[n:]
}

func isWordByte(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || isDigit(c) || c == '_' || c == '$' || c == '%' || c == '.'
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// isName reports whether tok is an identifier, and not a directive or a number.
func isName(tok string) bool {
	return tok != "" && isWordByte(tok[0]) && tok[0] != '.' && !isDigit(tok[0])
}
