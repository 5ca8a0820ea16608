package ptx

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

var unmaskedRotation = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(sh[lr]\.b64\s+%lhs, \S+), (%r\d+);\s+sub\.u32\s+%amt2, 64, %r\d+;`)
})

func maskRotations(text string) string {
	if !strings.Contains(text, "%amt2") {
		return text
	}
	return unmaskedRotation().ReplaceAllString(text, "and.b32 \t%amt2, $2, 63;\n\t$1, %amt2;\n\tsub.u32 \t%amt2, 64, %amt2;")
}

func (*fixer) multiplyToNegate(s statement) string {
	switch {
	case s.is("neg.s16", 2):
		return fmt.Sprintf("\tmul.lo.s16 \t%s, %s, -1;\n", s.operands[0], s.operands[1])
	case s.is("sub.s16", 3):
		return fmt.Sprintf("\tmad.lo.s16 \t%s, %s, -1, %s;\n", s.operands[0], s.operands[2], s.operands[1])
	}
	return ""
}

func (*fixer) invertToNegate(s statement) string {
	if !s.is("neg.s32", 2) && !s.is("neg.s64", 2) {
		return ""
	}
	return negation(s.opcode[len("neg.s"):], s.operands[0], s.operands[1])
}

// negation is one that ptxas does not turn into a modifier of an operand.
func negation(width, d, a string) string {
	return fmt.Sprintf("\tnot.b%s \t%s, %s;\n\tadd.s%[1]s \t%[2]s, %[2]s, 1;\n", width, d, a)
}

func (*fixer) absByMax(s statement) string {
	var negate string
	switch {
	case s.is("abs.s16", 2):
		negate = "mul.lo.s16 %%minus, %s, -1"
	case s.is("abs.s32", 2): // a neg under max would meet workaround.NegatedExtreme
		negate = "not.b32 %%minus, %s; add.s32 %%minus, %%minus, 1"
	case s.is("abs.s64", 2):
		negate = "neg.s64 %%minus, %s"
	default:
		return ""
	}
	d, a := s.operands[0], s.operands[1]
	return fmt.Sprintf("\t{ .reg .b%s %%minus; %s; max.s%[1]s %[3]s, %s, %%minus; }\n", s.opcode[len("abs.s"):], fmt.Sprintf(negate, a), d, a)
}

func (*fixer) selectExtreme(s statement) string {
	keepsFirst := "lt"
	if s.is("max.s32", 3) {
		keepsFirst = "gt"
	} else if !s.is("min.s32", 3) {
		return ""
	}
	d, a, b := s.operands[0], s.operands[1], s.operands[2]
	return fmt.Sprintf("\t{ .reg .pred %%first; setp.%s.s32 %%first, %s, %s; selp.b32 %s, %[2]s, %[3]s, %%first; }\n", keepsFirst, a, b, d)
}

func (*fixer) widenExtreme(s statement) string {
	if !s.is("min.s16", 3) && !s.is("max.s16", 3) && !s.is("min.u16", 3) && !s.is("max.u16", 3) {
		return ""
	}
	return fmt.Sprintf("\t{ .reg .b16 %%short<2>; .reg .b32 %%long<2>; mov.b16 %%short0, %s; mov.b16 %%short1, %s; "+
		"cvt.%[3]c32.%[3]c16 %%long0, %%short0; cvt.%[3]c32.%[3]c16 %%long1, %%short1; %[4]s32 %%long0, %%long0, %%long1; cvt.u16.u32 %[5]s, %%long0; }\n",
		s.operands[1], s.operands[2], s.opcode[len("min.")], s.opcode[:len("min.s")], s.operands[0])
}

func (*fixer) addLanes(s statement) string {
	if !s.is("add.s16x2", 3) {
		return ""
	}
	return fmt.Sprintf("\t{ .reg .b16 %%lane<4>; mov.b32 {%%lane0, %%lane1}, %s; mov.b32 {%%lane2, %%lane3}, %s; "+
		"add.s16 %%lane0, %%lane0, %%lane2; add.s16 %%lane1, %%lane1, %%lane3; mov.b32 %s, {%%lane0, %%lane1}; }\n", s.operands[1], s.operands[2], s.operands[0])
}

// shiftAndMask is for a field that reaches past the top bit, which the back end makes only of an arithmetic shift.
func (f *fixer) shiftAndMask(s statement) string {
	if !s.is("bfe.u64", 4) || f.inline {
		return ""
	}
	start, _ := strconv.Atoi(s.operands[2])
	length, _ := strconv.Atoi(s.operands[3])
	if start+length <= 64 {
		return ""
	}
	return fmt.Sprintf("\tshr.s64 \t%s, %s, %d;\n\tand.b64 \t%[1]s, %[1]s, %#[4]x;\n", s.operands[0], s.operands[1], start, uint64(1)<<length-1)
}

// negateProduct relies on the back end making a shift and a negation of any true product with the least integer.
func (f *fixer) negateProduct(s statement) string {
	if f.inline || !s.is("mul.wide.s32", 3) || s.operands[2] != "-2147483648" {
		return ""
	}
	return f.line + negation("64", s.operands[0], s.operands[0])
}

func (*fixer) insertInWord(s statement) string {
	if !s.is("bfi.b64", 5) {
		return ""
	}
	start, startErr := strconv.Atoi(s.operands[3])
	length, lengthErr := strconv.Atoi(s.operands[4])
	if startErr != nil || lengthErr != nil || start >= 64 || start%32+length > 32 {
		return ""
	}
	return fmt.Sprintf("\t{ .reg .b32 %%word<4>; mov.b64 {%%word0, %%word1}, %s; mov.b64 {%%word2, %%word3}, %s; "+
		"bfi.b32 %%word%d, %%word2, %%word%[3]d, %d, %d; mov.b64 %s, {%%word0, %%word1}; }\n",
		s.operands[2], s.operands[1], start/32, start%32, length, s.operands[0])
}

func (*fixer) loadLanes(s statement) (loads string) {
	if !strings.HasPrefix(s.opcode, "ld.param.v") || !strings.HasSuffix(s.opcode, "16") {
		return ""
	}
	address := strings.TrimSuffix(s.operands[len(s.operands)-1], "]")
	for i, register := range s.results() {
		if register != "_" {
			loads += fmt.Sprintf("\tld.param.b16 \t%s, %s+%d];\n", register, address, 2*i)
		}
	}
	return loads
}

// AddsUnpackedLane reports whether a back end has written a sum with a lane that mov unpacks from a wider integer.
func AddsUnpackedLane(text string) bool {
	if !strings.Contains(text, "\t{%r") {
		return false
	}
	lanes, inline := map[string]bool{}, false
	for line := range strings.Lines(text) {
		s, ok := parseStatement(line, nil)
		if inline = isInline(line, inline); !ok || inline {
			if startsFunction(line) {
				clear(lanes)
			}
			continue
		}
		name, typ, _ := strings.Cut(s.opcode, ".")
		reads := slices.ContainsFunc(s.operands[1:], func(x string) bool { return lanes[x] })
		switch name {
		case "mov":
			if len(s.operands) == 3 && strings.Contains(line, "\t{%r") {
				lanes[s.operands[0]], lanes[s.operands[1]] = true, true
			}
		case "and", "or", "xor", "not", "selp", "min", "max":
			lanes[s.operands[0]] = reads && (name != "and" || s.operands[2][0] == '%')
		case "add", "sub", "neg", "mad":
			if reads && !strings.Contains(typ, "f") {
				return true
			}
		}
	}
	return false
}
