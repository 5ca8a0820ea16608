package main

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// code is what a compiler made of a probe. The registers of the results and
// operands are called $0, $1, ...; the others keep their names.
type code struct {
	statements []string
	// temporaries holds the type of each register that the compiler declared for itself.
	temporaries map[string]string
}

var (
	kernelStart = regexp.MustCompile(`\.entry probe(\d+)\(`)
	bank        = regexp.MustCompile(`^\.reg (\.\w+) (%[a-z]+)<\d+>$`)
	register    = regexp.MustCompile(`%[a-z]+\d+\b`)
	copying     = regexp.MustCompile(`^mov\.\w+ (%[a-z]+\d+), (%[a-z]+\d+)$`)
	numbered    = regexp.MustCompile(`\$\d+`)
	statement   = regexp.MustCompile(`^[{}]|^[^;]*;`)
)

func temporary(n int) string { return "%t" + strconv.Itoa(n) }

// readKernels returns the code of each of n probes; nil where the compiler left a call.
func readKernels(ptx string, n int) []*code {
	codes := make([]*code, n)
	starts := kernelStart.FindAllStringSubmatchIndex(ptx, -1)
	for k, at := range starts {
		end := len(ptx)
		if k+1 < len(starts) {
			end = starts[k+1][0]
		}
		i, _ := strconv.Atoi(ptx[at[2]:at[3]])
		_, body, _ := strings.Cut(ptx[at[1]:end], "{")
		codes[i] = readKernel(body)
	}
	return codes
}

func readKernel(body string) *code {
	var text string
	var operands, results []string
	for line := range strings.Lines(body) {
		line, comment, _ := strings.Cut(line, "//")
		if names, ok := strings.CutPrefix(comment, " operands"); ok {
			operands = strings.Fields(names)
		} else if names, ok := strings.CutPrefix(comment, " results"); ok {
			results = strings.Fields(names)
			break
		} else if strings.HasPrefix(line, "}") && strings.TrimSpace(line) == "}" && strings.Count(text, "{") == strings.Count(text, "}") {
			break // after a call that does not return
		}
		text += " " + line
	}
	c, banks, source := &code{temporaries: map[string]string{}}, map[string]string{}, map[string]string{}
	ours := func(name string) bool { return banks[strings.TrimRight(name, "0123456789")] != "" }
	origin := func(name string) string {
		for source[name] != "" {
			name = source[name]
		}
		return name
	}
	for text = strings.Join(strings.Fields(text), " "); text != ""; {
		s := statement.FindString(text)
		if s == "" || strings.HasPrefix(s, "call") || strings.Contains(s, "bra ") || strings.Contains(s, ".local .align") {
			return nil
		}
		text, s = strings.TrimSpace(text[len(s):]), strings.TrimSpace(strings.TrimSuffix(s, ";"))
		if m := bank.FindStringSubmatch(s); m != nil {
			banks[m[2]] = m[1]
		} else if m := copying.FindStringSubmatch(s); m != nil && ours(m[2]) {
			source[m[1]] = m[2]
		} else if s != "ret" && s != "" {
			c.statements = append(c.statements, s)
		}
	}
	names := map[string]string{}
	for i, name := range operands {
		names[name] = fmt.Sprint("$", len(results)+i)
	}
	for i, name := range results {
		if t := banks[strings.TrimRight(name, "0123456789")]; names[origin(name)] != "" {
			c.statements = append(c.statements, fmt.Sprintf("mov%s $%d, %s", t, i, name))
		} else {
			names[origin(name)] = fmt.Sprint("$", i)
		}
	}
	for i, s := range c.statements {
		c.statements[i] = register.ReplaceAllStringFunc(s, func(name string) string {
			if name = origin(name); names[name] == "" {
				if !ours(name) {
					return name // a special register
				}
				names[name] = temporary(len(c.temporaries))
				c.temporaries[names[name]] = banks[strings.TrimRight(name, "0123456789")]
			}
			return names[name]
		})
	}
	return c
}

var (
	signless = regexp.MustCompile(`^(mov|selp|setp\.ne|setp\.eq|ldu\.global(?:\.v\d)?|atom[.a-z]*\.(?:exch|cas))\.[bsuf](\d+)`)
	synonyms = strings.NewReplacer(" ", "", "shared::cta", "shared", "WARP_SZ", "32", "{", "", "}", "")
)

// meaning returns text that is equal for code that differs only in spelling.
func (c *code) meaning() string {
	var kept, seen []string
	local := maps.Clone(c.temporaries)
	for _, s := range slices.Compact(slices.Clone(c.statements)) { // some say exit twice
		if words := strings.Fields(s); words[0] == ".reg" {
			local[words[len(words)-1]] = words[1]
		} else if s != "{" && s != "}" {
			kept = append(kept, signless.ReplaceAllString(s, "$1.b$2"))
		}
	}
	return synonyms.Replace(token.ReplaceAllStringFunc(strings.Join(kept, ";"), func(word string) string {
		if local[word] == "" {
			return word
		}
		if !slices.Contains(seen, word) {
			seen = append(seen, word)
		}
		return temporary(slices.Index(seen, word))
	}))
}
