package ptx

import (
	"slices"
	"strings"
)

// statement is an instruction that has a line to itself and no guard, which is how the
// back ends write all that need a fixup.
type statement struct {
	opcode   string
	operands []string // those of a vector are listed one by one
}

// parseStatement uses the room in words.
func parseStatement(line string, words []string) (s statement, ok bool) {
	body, rest, ok := strings.Cut(line, ";")
	if rest = strings.TrimSpace(rest); !ok || rest != "" && !strings.HasPrefix(rest, "//") {
		return s, false
	}
	if body = strings.TrimSpace(body); body == "" || body[0] < 'a' || body[0] > 'z' {
		return s, false
	}
	for start, end := 0, 0; end <= len(body); end++ {
		if end == len(body) || separates[body[end]] {
			if start < end {
				words = append(words, body[start:end])
			}
			start = end + 1
		}
	}
	return statement{words[0], words[1:]}, len(words) > 2
}

var separates = [256]bool{' ': true, '\t': true, ',': true, '{': true, '}': true}

// results returns the registers that s writes.
func (s statement) results() []string {
	if strings.HasPrefix(s.opcode, "ld") { // it may load a vector
		return s.operands[:len(s.operands)-1]
	}
	return s.operands[:1]
}

func startsFunction(line string) bool {
	return strings.Contains(line, ".entry") || strings.Contains(line, ".func")
}

func (s statement) is(opcode string, operands int) bool {
	return s.opcode == opcode && len(s.operands) == operands
}

// isInline reports whether what follows a line is inline PTX, given whether the line before it was.
func isInline(line string, was bool) bool {
	if strings.HasSuffix(line, " inline asm\n") {
		return strings.Contains(line, "begin")
	}
	return was
}

// eachFunction returns what write makes of the lines of each function, and of those before the first.
func eachFunction(text string, write func(out *strings.Builder, function []string)) string {
	var out strings.Builder
	for lines := slices.Collect(strings.Lines(text)); len(lines) > 0; {
		end := 1 + slices.IndexFunc(lines[1:], startsFunction)
		if end == 0 {
			end = len(lines)
		}
		write(&out, lines[:end])
		lines = lines[end:]
	}
	return out.String()
}
