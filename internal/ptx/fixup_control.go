package ptx

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// MayDiverge makes no thread wait, but tells ptxas that the lanes of a warp may have come apart.
const MayDiverge = "{ .reg .b32 present; activemask.b32 present; bar.warp.sync present; }"

// Yield sleeps for no time. ptxas keeps no value of a loop that has it in a uniform register.
const Yield = "nanosleep.u32 0;"

var definition = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:\.\w+\s+)?\.func\s+(?:\([^)]*\)\s*)?([\w$]+)\(`)
})

// keepRecursiveFunctions takes the address of each function that lowering has marked with [MayDiverge].
func keepRecursiveFunctions(text string) string {
	if !strings.Contains(text, MayDiverge) {
		return text
	}
	var addresses strings.Builder
	function := ""
	for line := range strings.Lines(text) {
		switch {
		case startsFunction(line):
			if function = ""; definition().MatchString(line) {
				function = definition().FindStringSubmatch(line)[1]
			}
		case function != "" && strings.Contains(line, MayDiverge):
			fmt.Fprintf(&addresses, ".global .align 8 .u64 %s_$_kept = %[1]s;\n", function)
			function = ""
		}
	}
	return text + addresses.String()
}

var callEnd = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^\s*} // callseq.*\n`) })

// markAfterCalls repeats [MayDiverge] after each call, in a module that has it.
func markAfterCalls(text string) string {
	if !strings.Contains(text, MayDiverge) {
		return text
	}
	return callEnd().ReplaceAllString(text, "$0\t"+MayDiverge+"\n")
}

var trap = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^\s*trap;(\s*exit;)?`) })

func exitAfterTraps(text string) string { return trap().ReplaceAllString(text, "\ttrap;\n\texit;") }

// separateAtomic applies to what may be an atomic operation that shared memory lacks.
func (f *fixer) separateAtomic(s statement) string {
	has := func(part string) bool { return strings.Contains(s.opcode, part) }
	if !strings.HasPrefix(s.opcode, "atom.") && !strings.HasPrefix(s.opcode, "red.") ||
		has(".global") || has(".cas.") || has(".exch.") || slices.Contains([]string{"b32", "s32", "u32"}, s.opcode[len(s.opcode)-3:]) {
		return ""
	}
	return "\tpmevent.mask \t0;\n" + f.line
}

var namedCallWithPrototype = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(\scall\s+(?:\(\w+\),\s+)?[\w$]+,\s+\([^)]*\))\s+, prototype_\d+;`)
})

func dropPrototypes(text string) string {
	if !strings.Contains(text, ", prototype_") {
		return text
	}
	return namedCallWithPrototype().ReplaceAllString(text, "$1;")
}

// convertPerLane keeps the generic address of a constant out of the uniform registers.
func (*fixer) convertPerLane(s statement) string {
	if !s.is("cvta.const.u64", 2) {
		return ""
	}
	return fmt.Sprintf("\t{ .reg .b32 %%mask<2>; .reg .b64 %%offset<2>; mov.u32 %%mask0, %%lanemask_eq; mov.u32 %%mask1, %%lanemask_lt; "+
		"and.b32 %%mask0, %%mask0, %%mask1; cvt.u64.u32 %%offset0, %%mask0; mov.u64 %%offset1, %s; add.s64 %%offset0, %%offset0, %%offset1; "+
		"cvta.const.u64 %s, %%offset0; }\n", s.operands[1], s.operands[0])
}
