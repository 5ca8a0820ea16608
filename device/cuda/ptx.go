package cuda

import (
	"iter"
	"strings"

	"github.com/gonvvm/gonvvm/nvptx/target"
)

// words yields the words and parentheses of PTX text, without its comments.
func words(ptx string) iter.Seq[string] {
	const separators = " \t\r\n,"
	return func(yield func(string) bool) {
		for rest := ptx; ; {
			rest = strings.TrimLeft(rest, separators)
			switch {
			case rest == "":
				return
			case strings.HasPrefix(rest, "//"):
				_, rest, _ = strings.Cut(rest, "\n")
			case strings.HasPrefix(rest, "/*"):
				_, rest, _ = strings.Cut(rest[2:], "*/")
			default:
				end := strings.IndexAny(rest, separators+"()/")
				if end < 0 {
					end = len(rest)
				}
				end = max(end, 1)
				if !yield(rest[:end]) {
					return
				}
				rest = rest[end:]
			}
		}
	}
}

// readHeader returns what the .version and .target at the start of ptx say, since the
// fields of a Program may say otherwise. What is missing or unknown is zero.
func readHeader(ptx string) (arch target.Arch, version target.PTX) {
	var head [4]string
	n := 0
	for word := range words(ptx) {
		head[n] = word
		if n++; n == len(head) {
			break
		}
	}
	if head[0] == ".version" {
		version, _ = target.ParsePTX(head[1])
	}
	if head[2] == ".target" {
		arch, _ = target.Parse(head[3])
	}
	return arch, version
}

// countParams returns how many parameters the named kernel of ptx has.
func countParams(ptx, kernel string) (count int) {
	previous, inside := "", false
	for word := range words(ptx) {
		switch {
		case !inside:
			inside = previous == ".entry" && word == kernel
		case word == ")" || strings.HasPrefix(word, "{"):
			return count
		case strings.HasPrefix(word, ".param"):
			count++
		}
		previous = word
	}
	return count
}
