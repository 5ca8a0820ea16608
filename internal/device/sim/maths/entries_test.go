package maths

import (
	"strings"

	"github.com/gonvvm/gonvvm/internal/base/floatbits"
	"github.com/gonvvm/gonvvm/internal/catalog"
	"github.com/gonvvm/gonvvm/intrinsics"
	"github.com/gonvvm/gonvvm/ir"
)

// A call is one form of a covered entry: an overload, and a value of its constant operand.
type call struct {
	entry    *intrinsics.Intrinsic
	overload string
	constant bool
	f        Func
}

var scalars = map[string]ir.Type{"i1": ir.I1, "i8": ir.I8, "i16": ir.I16, "i32": ir.I32, "i64": ir.I64, "f16": ir.F16, "bf16": ir.BF16, "f32": ir.F32, "f64": ir.F64}

// calls lists every form of every entry that Lookup knows.
func calls() []call {
	var all []call
	for entry := range intrinsics.All() {
		signature, overloads := entry.Signature(), []string{""}
		switch {
		case strings.Contains(signature, "anyfloat"):
			overloads = []string{"f16", "bf16", "f32", "f64"}
		case strings.Contains(entry.Name, ".flo."):
			overloads = []string{"i32", "i64"}
		case strings.Contains(signature, "anyint"):
			overloads = []string{"i32"}
		}
		for _, overload := range overloads {
			if f, ok := Lookup(entry.Name, formatNamed(strings.Replace(overload, "i", "f", 1))); ok {
				all = append(all, call{entry, overload, false, f})
				if strings.Contains(signature, "const") {
					all = append(all, call{entry, overload, true, f})
				}
			}
		}
	}
	return all
}

func formatNamed(scalar string) floatbits.Format {
	f, _ := formatOf(intrinsics.Operand{Type: scalar})
	return f
}

// is reports whether the entry's name, less its prefix, matches one of the patterns.
func (c call) is(patterns string) bool {
	return catalog.Match(patterns, strings.TrimPrefix(strings.TrimPrefix(c.entry.Name, "__nv_"), "llvm.nvvm."))
}

func (c call) String() string {
	name := strings.TrimSpace(c.entry.Name + " " + c.overload)
	if c.constant {
		name += " true"
	}
	return name
}

// shape returns an operand's scalar type and lanes, or those of what it points to.
func (c call) shape(o intrinsics.Operand) (scalar string, lanes int) {
	if o.Overloaded() || o.Type == "$0" {
		return c.overload, 1
	}
	scalar, packed := strings.CutPrefix(strings.TrimPrefix(o.Type, "p0"), "v2")
	return scalar, 1 + int(bit(packed))
}

// normLength is the most elements that are passed to norm and its kin.
const normLength = 5

// slots returns the type of each number in a Func's in and out.
func (c call) slots() (in, out []string) {
	add := func(list *[]string, o intrinsics.Operand, times int) {
		scalar, lanes := c.shape(o)
		for range lanes * times {
			*list = append(*list, scalar)
		}
	}
	for _, o := range c.entry.Results {
		add(&out, o, 1)
	}
	for _, o := range c.entry.Params {
		switch {
		case o.Type[0] != 'p':
			add(&in, o, 1)
		case c.is("*norm *normf"):
			add(&in, o, normLength)
		case !c.is("nan nanf"):
			add(&out, o, 1)
		}
	}
	return in, out
}
