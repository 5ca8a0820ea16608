package intrinsics

import (
	_ "embed"
	"iter"
	"slices"
	"strings"
)

//go:generate go run ../internal/gen/catalogue

// signatures holds one entry a line, sorted by name: "name results(params) effects".
// It is searched in place, so it costs nothing until it is used.
//
//go:embed signatures.txt
var signatures string

// prefixes may be left off a name. They are tried in this order.
var prefixes = [...]string{"", "llvm.", "llvm.nvvm.", "llvm.nvvm.read.ptx."}

// Lookup finds an entry by name. The prefixes "llvm.", "llvm.nvvm." and
// "llvm.nvvm.read.ptx." may be left off, as in "sqrt", "barrier0" and
// "sreg.tid.x", and overload suffixes may be added, as in "llvm.sqrt.f32".
// The caller owns the result.
func Lookup(name string) (*Intrinsic, bool) {
	for _, prefix := range prefixes {
		if line, ok := find(prefix + name); ok {
			return parse(line), true
		}
	}
	for _, prefix := range prefixes {
		if in, ok := findOverload(prefix + name); ok {
			return in, true
		}
	}
	return nil, false
}

// findOverload drops type suffixes from name until an overloaded entry is left.
func findOverload(name string) (*Intrinsic, bool) {
	for {
		dot := strings.LastIndexByte(name, '.')
		if dot < 0 {
			return nil, false
		}
		suffix := name[dot+1:]
		if name = name[:dot]; !isTypeSuffix(suffix) && !strings.Contains(name, ".p") {
			return nil, false // only a pointer's suffix holds further dots, in the name of a struct
		}
		if line, ok := find(name); ok {
			in := parse(line)
			overloaded := slices.ContainsFunc(slices.Concat(in.Results, in.Params), Operand.Overloaded)
			return in, overloaded && isTypeSuffix(suffix)
		}
	}
}

func isTypeSuffix(s string) bool {
	s = strings.TrimPrefix(s, "b")
	return len(s) > 1 && strings.Contains("ifpv", s[:1]) && s[1] >= '0' && s[1] <= '9'
}

// All returns every entry, in order of name.
func All() iter.Seq[*Intrinsic] {
	return func(yield func(*Intrinsic) bool) {
		for line := range strings.Lines(signatures) {
			if !yield(parse(line)) {
				return
			}
		}
	}
}

// find does a binary search over the bytes of the table.
func find(name string) (line string, ok bool) {
	for rest := signatures; rest != ""; {
		start := strings.LastIndexByte(rest[:len(rest)/2], '\n') + 1
		end := start + strings.IndexByte(rest[start:], '\n') + 1
		key, _, _ := strings.Cut(rest[start:end], " ")
		switch {
		case key == name:
			return rest[start:end], true
		case key < name:
			rest = rest[end:]
		default:
			rest = rest[:start]
		}
	}
	return "", false
}

func parse(line string) *Intrinsic {
	fields := strings.Fields(line)
	results, params, _ := strings.Cut(strings.TrimSuffix(fields[1], ")"), "(")
	in := &Intrinsic{Name: fields[0], Results: operands(results), Params: operands(params)}
	for i, letter := range "rwcn" { // in the order of the Effects constants
		if strings.ContainsRune(fields[2], letter) {
			in.Effects |= 1 << i
		}
	}
	annotate(in)
	return in
}

func operands(list string) []Operand {
	if list == "" {
		return nil
	}
	var ops []Operand
	for t := range strings.SplitSeq(list, ",") {
		t, constant := strings.CutSuffix(t, "!")
		ops = append(ops, Operand{Type: t, Constant: constant})
	}
	return ops
}
