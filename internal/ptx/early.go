package ptx

import (
	"slices"
	"strings"
)

// EarlyKernels lists the kernels that may start before the kernel in front of them has ended, with no effect but speed.
// They begin with griddepcontrol.wait, and their module has no read-only load, which ptxas may move above that.
func EarlyKernels(text string) (names []string) {
	if !strings.Contains(text, "griddepcontrol.wait") {
		return nil
	}
	file, err := Parse(text)
	if err != nil { // the driver reports it
		return nil
	}
	for _, f := range file.Funcs {
		code := f.Body.appendInstructions(nil)
		if slices.ContainsFunc(code, (*Instruction).loadsReadOnly) {
			return nil
		}
		code = slices.DeleteFunc(code, (*Instruction).copiesValue)
		if f.IsKernel && len(code) > 0 && code[0].Guard == nil && code[0].Mnemonic() == "griddepcontrol.wait" {
			names = append(names, f.Name)
		}
	}
	return names
}

func (b *Block) appendInstructions(list []*Instruction) []*Instruction {
	if b == nil {
		return list
	}
	for _, s := range b.Statements {
		switch s := s.(type) {
		case *Instruction:
			list = append(list, s)
		case *Block:
			list = s.appendInstructions(list)
		}
	}
	return list
}

func (in *Instruction) loadsReadOnly() bool {
	return slices.Contains(in.Modifiers, "nc") || slices.Contains([]string{"ldu", "tex", "tld4"}, in.Op)
}

// copiesValue reports whether it is one of those that the back ends put before a kernel's own code.
func (in *Instruction) copiesValue() bool {
	return in.Op == "mov" || in.Op == "cvta" || in.Op == "ld" && slices.Contains(in.Modifiers, "param")
}
