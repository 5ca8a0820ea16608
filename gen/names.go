package gen

import (
	"cmp"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

func isAlphanumeric(r rune) bool {
	return r < utf8.RuneSelf && (unicode.IsLetter(r) || unicode.IsDigit(r))
}

// camel joins the ASCII words of s, each with a capital: "sum_f32" gives "SumF32".
func camel(s string) string {
	var out strings.Builder
	for word := range strings.FieldsFuncSeq(s, func(r rune) bool { return !isAlphanumeric(r) }) {
		out.WriteString(mapFirst(word, unicode.ToUpper))
	}
	return out.String()
}

func mapFirst(s string, f func(rune) rune) string {
	if s == "" {
		return ""
	}
	r, size := utf8.DecodeRuneInString(s)
	return string(f(r)) + s[size:]
}

func defaultPrefix(path string) string {
	stem := strings.TrimSuffix(filepath.Base(path), ".go")
	for _, suffix := range []string{"_gen", ".gen"} {
		stem = strings.TrimSuffix(stem, suffix)
	}
	if stem = camel(stem); token.IsIdentifier(stem) {
		return stem
	}
	return "Kernels" + stem
}

// demangle returns the leading names in a C++ symbol, so "_ZN2ns5saxpyEPf" gives
// "ns saxpy". It returns any other symbol as it is.
func demangle(symbol string) string {
	rest, mangled := strings.CutPrefix(symbol, "_Z")
	rest, nested := strings.CutPrefix(rest, "N")
	var names []string
	for mangled && (nested || len(names) == 0) {
		rest = strings.TrimPrefix(rest, "L") // static
		tail := strings.TrimLeft(rest, "0123456789")
		n, err := strconv.Atoi(rest[:len(rest)-len(tail)])
		if err != nil || n > len(tail) {
			break
		}
		if !strings.HasPrefix(tail, "_GLOBAL__N") { // an unnamed namespace
			names = append(names, tail[:n])
		}
		rest = tail[n:]
	}
	return cmp.Or(strings.Join(names, " "), symbol)
}

// methodNames returns a method's name for each symbol. Symbols that would get the
// same name are all spelled out instead. So when one is added, a caller of the
// other stops compiling, rather than reach the wrong one.
func methodNames(verb string, symbols []string) map[string]string {
	short, uses := map[string]string{}, map[string]int{}
	for _, s := range symbols {
		short[s] = camel(demangle(s))
		uses[short[s]]++
	}
	var taken ll.Names
	names := map[string]string{}
	for _, s := range slices.Sorted(slices.Values(symbols)) {
		name := short[s]
		if name == "" || uses[name] > 1 {
			name = "_" + strings.Map(func(r rune) rune {
				if isAlphanumeric(r) {
					return r
				}
				return '_'
			}, strings.TrimPrefix(s, "_"))
		}
		names[s] = taken.Take(verb+name, "_")
	}
	return names
}

// paramName returns a name for parameter i that hides none of Go's.
func paramName(name string, i int) string {
	if name = camel(name); name == strings.ToUpper(name) {
		name = strings.ToLower(name)
	}
	switch name = mapFirst(name, unicode.ToLower); {
	case name == "" || ll.IsDigit(name[0]):
		return "arg" + strconv.Itoa(i)
	case token.IsKeyword(name) || types.Universe.Lookup(name) != nil:
		return name + "_"
	}
	return name
}

// fieldNames returns an exported name for each field. One that is exported already keeps its name.
func fieldNames(fields []hostField) []string {
	var taken ll.Names
	names := make([]string, len(fields))
	for i, f := range fields {
		if token.IsExported(f.name) {
			names[i] = taken.Take(f.name, "_")
		}
	}
	for i, f := range fields {
		if name := mapFirst(f.name, unicode.ToUpper); names[i] == "" && token.IsExported(name) {
			names[i] = taken.Take(name, "_")
		} else if names[i] == "" {
			names[i] = taken.Take("F"+strconv.Itoa(i), "_")
		}
	}
	return names
}

// structName returns the words in the name of an IR struct, or "" if it has none.
func structName(name string) string {
	name, named := strings.CutPrefix(name, "%")
	if !named {
		return ""
	}
	name = strings.Trim(name, `"`)
	for _, tag := range []string{"struct.", "class.", "union."} {
		name = strings.TrimPrefix(name, tag)
	}
	return camel(name)
}

// inComment returns a user's name in a form that cannot end a comment.
func inComment(name string) string {
	quoted := strconv.QuoteToASCII(name)
	if quoted == `"`+name+`"` {
		return name
	}
	return quoted
}
