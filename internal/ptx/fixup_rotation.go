package ptx

import (
	"fmt"
	"strconv"
	"strings"
)

// invertAroundShifts changes each 64-bit right shift whose register is also shifted left by the rest of its width. It leaves
// those of true rotations, which the back ends write with shr.b64 or with or.
func invertAroundShifts(text string) string {
	if !strings.Contains(text, "shr.s64") && !strings.Contains(text, "shr.u64") {
		return text
	}
	return eachFunction(text, func(out *strings.Builder, function []string) {
		shifted, summed := map[[2]string]bool{}, map[string]bool{}
		words := make([]string, 0, 16)
		for _, line := range function {
			switch s, _ := parseStatement(line, words); {
			case s.is("shl.b64", 3):
				shifted[[2]string(s.operands[1:])] = true
			case s.is("add.s64", 3) || s.is("sub.s64", 3) || s.is("neg.s64", 2):
				for _, x := range s.operands[1:] {
					summed[x] = true
				}
			}
		}
		for _, line := range function {
			s, _ := parseStatement(line, words)
			if s.is("shr.s64", 3) || s.is("shr.u64", 3) && summed[s.operands[0]] {
				if n, err := strconv.Atoi(s.operands[2]); err == nil && n > 0 && n < 64 && shifted[[2]string{s.operands[1], strconv.Itoa(64 - n)}] {
					line = invertedShift(s, n)
				}
			}
			out.WriteString(line)
		}
	})
}

func invertedShift(s statement, n int) string {
	d, back := s.operands[0], "not.b64 \t%[1]s, %[1]s"
	if s.opcode == "shr.u64" {
		back = fmt.Sprintf("xor.b64 \t%%[1]s, %%[1]s, %d", uint64(1)<<(64-n)-1)
	}
	return fmt.Sprintf("\tnot.b64 \t%[1]s, %[2]s;\n\t%[3]s \t%[1]s, %[1]s, %[4]d;\n\t"+back+";\n", d, s.operands[1], s.opcode, n)
}
