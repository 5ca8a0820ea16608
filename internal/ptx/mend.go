package ptx

import (
	"regexp"
	"strings"
	"sync"
)

var unmaskedRotation = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(sh[lr]\.b64\s+%lhs, \S+), (%r\d+);\s+sub\.u32\s+%amt2, 64, %r\d+;`)
})

// Mend corrects a fault of llc 14 and 16 and of libNVVM up to sm_90a. Their code for a
// 64-bit rotation gives 0 for a count of 64 or more. Masking the count in the IR does
// not help: the optimiser drops the mask, and also makes rotations out of shifts.
func Mend(text string) string {
	if !strings.Contains(text, "%amt2") {
		return text
	}
	return unmaskedRotation().ReplaceAllString(text, "and.b32 \t%amt2, $2, 63;\n\t$1, %amt2;\n\tsub.u32 \t%amt2, 64, %amt2;")
}
