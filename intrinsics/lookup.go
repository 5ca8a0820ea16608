package intrinsics

import (
	_ "embed"
	"iter"
	"slices"
	"strings"

	"github.com/gonvvm/gonvvm/internal/catalog"
)

//go:generate go run ../internal/cmd/gen/catalogue
//go:generate go run ../internal/cmd/gen/survey

// signatures is a table of "name results(params) effects". A "!" marks a constant
// operand, and may be followed by the range that LLVM allows it.
//
//go:embed signatures.txt
var signatures string

// surveyed is a table of "name targets native back ends". A set of back ends has a
// letter for each member and a dash for each of the others.
//
//go:embed surveyed.txt
var surveyed string

// prefixes may be left off a name. They are tried in this order.
var prefixes = [...]string{"", "llvm.", "llvm.nvvm.", "llvm.nvvm.read.ptx."}

// Lookup finds an entry by name. The prefixes "llvm.", "llvm.nvvm." and
// "llvm.nvvm.read.ptx." may be left off, as in "sqrt", "barrier0" and
// "sreg.tid.x", and overload suffixes may be added, as in "llvm.sqrt.f32".
// The caller owns the result.
func Lookup(name string) (*Intrinsic, bool) {
	for _, prefix := range prefixes {
		if line, ok := catalog.Find(signatures, prefix+name); ok {
			return parse(prefix+name, line), true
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
		if line, ok := catalog.Find(signatures, name); ok {
			in := parse(name, line)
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
			if name, rest, _ := strings.Cut(line, " "); !yield(parse(name, rest)) {
				return
			}
		}
	}
}

func parse(name, line string) *Intrinsic {
	signature, effects, _ := strings.Cut(line, " ")
	results, params, _ := strings.Cut(strings.TrimSuffix(signature, ")"), "(")
	in := &Intrinsic{Name: name, Results: operands(results), Params: operands(params)}
	for i, letter := range "rwcn" { // in the order of the Effects constants
		if strings.ContainsRune(effects, letter) {
			in.Effects |= 1 << i
		}
	}
	in.Effects |= threadEffects(in)
	if facts, ok := catalog.Find(surveyed, name); ok {
		fields := strings.Fields(facts)
		in.targets, in.Native, in.Backends = catalog.Set(fields[0]), backEnds(fields[1]), backEnds(fields[2])
	} else {
		in.targets, in.Native, in.Backends = catalog.Everywhere, nativeBackends(in), everyone
	}
	in.MinArch, in.MinPTX = in.targets.Least()
	return in
}

func backEnds(letters string) (r Backends) {
	for i := range len(letters) {
		if letters[i] != '-' {
			r |= 1 << i
		}
	}
	return r
}

func operands(list string) []Operand {
	if list == "" {
		return nil
	}
	var ops []Operand
	for t := range strings.SplitSeq(list, ",") {
		t, _, constant := strings.Cut(t, "!")
		ops = append(ops, Operand{Type: t, Constant: constant})
	}
	return ops
}
