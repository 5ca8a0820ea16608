// Package intrinsics is the catalogue of the functions that a kernel can call without defining them. These
// are the llvm.nvvm.* intrinsics, the common generic ones of LLVM, and libdevice, NVIDIA's maths library.
//
// Use [Lookup] or [All] to learn an entry's signature, and which GPUs and compilers have it. The command
// "gonvvm intrinsics" searches the same catalogue. To call an entry, pass its name to the Intrinsic
// method of ir.Builder, or to a //gonvvm:intrinsic directive in Go source.
package intrinsics

import (
	"strings"

	"github.com/gonvvm/gonvvm/internal/catalog"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// Intrinsic is an entry of the catalogue.
type Intrinsic struct {
	// Name is the full name, without the suffixes that pick an overload.
	Name string
	// Results is empty for void. Several results are returned as a struct.
	Results []Operand
	Params  []Operand // in order
	Effects Effects   // zero for a pure function

	// MinArch is the oldest target that has the operation, and MinPTX the version
	// that it needs there. A later target may lack it: ask [Intrinsic.On]. Both are
	// zero if no target has it.
	MinArch target.Arch
	MinPTX  target.PTX // see MinArch
	// Native are the compilers known to translate the call as it stands.
	Native Backends
	// Backends are those that compile it through gonvvm, which spells the call in
	// another way where it must. It is empty if the entry cannot be used at all.
	Backends Backends

	targets catalog.Set
}

// On reports whether arch has the operation, and from which PTX version. Some
// overloads and values of constant operands need more, which the verifier checks.
func (in *Intrinsic) On(arch target.Arch) (least target.PTX, ok bool) {
	least = in.targets.PTX(arch)
	return least, least != 0
}

// Operand is a parameter or a result.
type Operand struct {
	_ struct{}

	// Type is written as in LLVM's overload suffixes: "i32", "f16", "v2f16", and
	// "p3" or "p0f32" for a pointer with its space and perhaps its element.
	//
	// "any", "anyint", "anyfloat", "anyptr" and "anyvector" are overloaded. They
	// are numbered from 0, results first. "$0" repeats the first of them,
	// "$0.elem" is its element, and "$0.bool" is an i1 for each of its lanes.
	Type string
	// Constant is set when the operand must be known at compile time.
	Constant bool
}

// Overloaded reports whether the call chooses the operand's type.
func (o Operand) Overloaded() bool { return strings.HasPrefix(o.Type, "any") }

// Effects say what a call does besides computing its result.
type Effects uint16

// The effects.
const (
	Reads      Effects = 1 << iota // reads memory or other changing state
	Writes                         // writes memory or other state
	Convergent                     // involves other threads, so control flow around it must be kept
	NoReturn                       // ends the thread
	PerThread                      // threads that pass equal operands can get different results
	SyncsBlock                     // every thread of the block must reach the same call
	SyncsWarp                      // every lane in its mask, or all 32 if it takes none, must reach such a call
)

// String lists the effects, as in "reads, writes".
func (e Effects) String() string {
	return list(uint16(e), ", ", "reads", "writes", "convergent", "no-return", "per-thread", "syncs-block", "syncs-warp")
}

// Backends is a set of compilers.
type Backends uint16

// The back ends. An llc between two of these counts as the older one.
const (
	LLC14 Backends = 1 << iota
	LLC16
	LLC19
	LLC22
	LibNVVM7      // libNVVM up to sm_90a, based on LLVM 7
	LibNVVMModern // libNVVM from sm_100
)

const everyone = LLC14 | LLC16 | LLC19 | LLC22 | LibNVVM7 | LibNVVMModern

// String names the back ends, as in "llc 19/22, libNVVM from sm_100", "all" or "none".
func (r Backends) String() string {
	var names []string
	if versions := list(uint16(r), "/", "14", "16", "19", "22"); versions != "" {
		names = append(names, "llc "+versions)
	}
	switch r & (LibNVVM7 | LibNVVMModern) {
	case LibNVVM7:
		names = append(names, "libNVVM up to sm_90a")
	case LibNVVMModern:
		names = append(names, "libNVVM from sm_100")
	case LibNVVM7 | LibNVVMModern:
		names = append(names, "libNVVM")
	}
	switch r {
	case 0:
		return "none"
	case everyone:
		return "all"
	}
	return strings.Join(names, ", ")
}

// list joins the names of the bits that are set.
func list(bits uint16, separator string, names ...string) string {
	var set []string
	for i, name := range names {
		if bits>>i&1 != 0 {
			set = append(set, name)
		}
	}
	return strings.Join(set, separator)
}

// IsLibdevice reports whether the entry is a function of libdevice.
func (in *Intrinsic) IsLibdevice() bool { return strings.HasPrefix(in.Name, "__nv_") }

// Signature returns the types as text, such as "i32(i32, const i32)".
func (in *Intrinsic) Signature() string {
	spell := func(ops []Operand) string {
		names := make([]string, len(ops))
		for i, op := range ops {
			names[i] = op.Type
			if op.Constant {
				names[i] = "const " + op.Type
			}
		}
		return strings.Join(names, ", ")
	}
	result := spell(in.Results)
	switch {
	case len(in.Results) == 0:
		result = "void"
	case len(in.Results) > 1:
		result = "{" + result + "}"
	}
	return result + "(" + spell(in.Params) + ")"
}
