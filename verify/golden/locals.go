package golden

import (
	"strconv"
	"strings"

	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// numberLocals renames the values, parameters and blocks of each function to
// %#0, %#1, ... in order of first appearance, and changes nothing else. So two
// texts come out equal just if one is a consistent renaming of the other.
//
// It works on tokens, since parsing would drop hints that a golden file must
// keep. It expects an instruction to a line, as the printer writes them.
func numberLocals(text string) string {
	lines := strings.Split(text, "\n")
	tokens, types := make([][]token, len(lines)), map[string]bool{}
	for i, line := range lines {
		tokens[i] = tokenize(line)
		if ts := tokens[i]; len(ts) > 2 && ts[1].text == "=" && ts[2].text == "type" {
			types[ts[0].name()] = true
		}
	}
	var numbers map[string]int // nil outside a function
	for i, ts := range tokens {
		if len(ts) > 0 && ts[0].text == "define" {
			numbers = map[string]int{}
		}
		if numbers == nil {
			continue
		}
		var b strings.Builder
		done := 0
		for _, t := range locals(ts, types) {
			n, seen := numbers[t.name()]
			if !seen {
				n = len(numbers)
				numbers[t.name()] = n
			}
			b.WriteString(lines[i][done:t.start] + "%#" + strconv.Itoa(n))
			done = t.start + len(t.text)
		}
		lines[i] = b.String() + lines[i][done:]
		if len(ts) == 1 && ts[0].text == "}" {
			numbers = nil
		}
	}
	return strings.Join(lines, "\n")
}

// A token is a word, a string, either of them after a sigil, or one other byte.
type token struct {
	text  string
	start int
}

func (t token) name() string { return strings.Trim(strings.TrimPrefix(t.text, "%"), `"`) }

// tokenize drops blanks and the comment.
func tokenize(line string) []token {
	var tokens []token
	for i := 0; i < len(line) && line[i] != ';'; {
		start := i
		if strings.IndexByte("%@!", line[i]) >= 0 {
			i++
		}
		if rest, quoted := strings.CutPrefix(line[i:], `"`); quoted {
			_, rest, _ = strings.Cut(rest, `"`)
			i = len(line) - len(rest)
		} else {
			for i < len(line) && ll.IsNameByte(line[i]) {
				i++
			}
		}
		if i = max(i, start+1); line[start] > ' ' {
			tokens = append(tokens, token{line[start:i], start})
		}
	}
	return tokens
}

// locals returns the tokens of a line that name a value or a block. One name can
// be both a type and a local, as in "%node* %node". Its place then decides: a
// local is being defined, follows its type, or is a whole operand by itself.
func locals(line []token, types map[string]bool) []token {
	if len(line) == 2 && line[1].text == ":" {
		return line[:1]
	}
	type level struct {
		bracket string
		typed   bool // the current item has had its type
	}
	var found []token
	var outer []level
	var here level
	for i, t := range line {
		switch t.text {
		case "(", "[", "{", "<":
			outer, here = append(outer, here), level{bracket: t.text}
		case ")", "]", "}", ">":
			if n := len(outer) - 1; n >= 0 {
				here, outer = outer[n], outer[:n]
			}
			here.typed = here.typed || t.text != ")"
		case ",", "=", "to":
			here.typed = false
		default:
			if t.text[0] != '%' {
				here.typed = here.typed || isTypeWord(t.text)
			} else if !types[t.name()] || i == 0 || here.typed || (here.bracket == "" || here.bracket == "[") && standsAlone(line, i) {
				found = append(found, t)
			} else {
				here.typed = true
			}
		}
	}
	return found
}

// standsAlone is true of b in "add i32 %a, %b", and of both in "[ %a, %b ]".
func standsAlone(line []token, i int) bool {
	before := line[i-1].text
	return (before == "," || before == "[") && (i+1 == len(line) || line[i+1].text == "," || line[i+1].text == "]")
}

func isTypeWord(word string) bool {
	switch word {
	case "void", "half", "bfloat", "float", "double", "ptr", "label":
		return true
	}
	return len(word) > 1 && word[0] == 'i' && ll.IsDigit(word[1])
}
