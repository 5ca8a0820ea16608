package llc

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

var signedBool = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(  %(?:[^\s"]+|"[^"]*") = )sitofp ((?:i1|<\d+ x i1>) .+) to (<(\d+) x (\w+)>|\w+)`)
})

// selectSignedBools rewrites each sitofp of an i1, or of a vector of them, in the text that opt prints.
func selectSignedBools(text []byte) []byte {
	var out []byte
	for line := range bytes.Lines(text) {
		if bytes.Contains(line, []byte("= sitofp ")) {
			if m := signedBool().FindSubmatch(line); m != nil {
				minusOne := "-1.0"
				if lanes, err := strconv.Atoi(string(m[4])); err == nil {
					minusOne = "<" + strings.Join(slices.Repeat([]string{string(m[5]) + " -1.0"}, lanes), ", ") + ">"
				}
				line = fmt.Appendf(nil, "%sselect %s, %s %s, %[3]s zeroinitializer%[5]s", m[1], m[2], m[3], minusOne, line[len(m[0]):])
			}
		}
		out = append(out, line...)
	}
	return out
}
