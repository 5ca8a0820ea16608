package ptx

import (
	"fmt"
	"slices"
	"strings"
)

// ofKnownRange has the float instructions whose results ptxas knows to lie in a range.
var ofKnownRange = []string{"abs.f32", "ex2.approx", "sin.approx", "cos.approx", "tanh.approx"}

// opposites has the comparison that is true just where an ordered one is false.
var opposites = map[string]string{
	"setp.lt.f32": "setp.geu.f32", "setp.lt.ftz.f32": "setp.geu.ftz.f32",
	"setp.le.f32": "setp.gtu.f32", "setp.le.ftz.f32": "setp.gtu.ftz.f32",
	"setp.gt.f32": "setp.leu.f32", "setp.gt.ftz.f32": "setp.leu.ftz.f32",
	"setp.ge.f32": "setp.ltu.f32", "setp.ge.ftz.f32": "setp.ltu.ftz.f32",
}

func (f *fixer) compareOpposite(s statement) string {
	if !f.ranged || opposites[s.opcode] == "" || len(s.operands) != 3 || strings.Contains(s.operands[0], "|") {
		return ""
	}
	return fmt.Sprintf("\t%s \t%s, %s, %s;\n\tnot.pred \t%[2]s, %[2]s;\n", opposites[s.opcode], s.operands[0], s.operands[1], s.operands[2])
}

func (*fixer) moveForCopysign(s statement) string {
	width, ok := strings.CutPrefix(s.opcode, "copysign.f")
	if !ok || len(s.operands) != 3 || s.operands[1] != s.operands[2] {
		return ""
	}
	return fmt.Sprintf("\tmov.b%s \t%s, %s;\n", width, s.operands[0], s.operands[1])
}

func (f *fixer) noteFloats(s statement) {
	isFloat := func(suffix string) bool { return strings.Contains(s.opcode, suffix) }
	if isFloat("f") && !strings.HasPrefix(s.opcode, "st.") && slices.ContainsFunc([]string{".f16", ".bf16", ".f32", ".f64"}, isFloat) {
		for _, register := range s.results() {
			f.floats[register] = true
		}
	}
}

// untypeStored makes plain bits of the floats whose low part a store writes.
func (f *fixer) untypeStored(s statement) (moves string) {
	if !strings.HasPrefix(s.opcode, "st.") {
		return ""
	}
	for _, register := range s.operands[1:] {
		if !f.floats[register] {
			continue
		}
		width := map[string]string{"%rs": "16", "%r": "32", "%rd": "64"}[strings.TrimRight(register, "0123456789")]
		if width != "" && !strings.HasSuffix(s.opcode, width) {
			moves += fmt.Sprintf("\tmov.b%s \t%s, %[2]s;\n", width, register)
		}
	}
	return moves + f.line
}
