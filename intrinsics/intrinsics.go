// Package intrinsics is the catalogue of functions that device code can call
// without defining them: the llvm.nvvm.* intrinsics, the generic LLVM ones that
// gonvvm can make portable, and libdevice.
//
// The builder, the verifier and lowering all read this one table. Call an entry
// with the Intrinsic method of ir.Builder.
package intrinsics

import (
	"strings"

	"github.com/gonvvm/gonvvm/nvptx/target"
)

// Intrinsic is an entry of the catalogue.
type Intrinsic struct {
	// Name is the full name, without the suffixes that pick an overload.
	Name string
	// Results is empty for void. Several results are returned as a struct.
	Results []Operand
	Params  []Operand
	Effects Effects

	// MinArch and MinPTX are the least target and PTX version; zero means any.
	// They are known only if Established is set.
	MinArch target.Arch
	MinPTX  target.PTX
	// RetiredAt is the first architecture without the operation, or zero.
	RetiredAt target.Arch
	// Readers are the compilers known to translate the call as it stands.
	Readers Readers
	// Established is set when MinArch, MinPTX and Readers are complete, because
	// the entry is compiled and assembled by the tests. Otherwise other readers
	// may know it too, and it may need more than is stated.
	Established bool
	// Portable says how to express the call for the other readers.
	Portable Portable
}

// Operand is a parameter or a result.
type Operand struct {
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
	SyncsWarp                      // every lane in the mask, the first operand, must reach such a call
	MaskLast                       // with SyncsWarp: the mask is the last operand instead
)

// Readers is a set of compilers.
type Readers uint16

// The readers. An llc between two of these counts as the older one.
const (
	LLC14 Readers = 1 << iota
	LLC16
	LLC19
	LLC22
	NVVM7      // libNVVM up to sm_90a, based on LLVM 7
	NVVMModern // libNVVM from sm_100
)

// Portable is another way to write a call. At most one field is set.
type Portable struct {
	// Call names an entry with the same signature and meaning.
	Call string
	// Libdevice names the f64 function of libdevice; the f32 one adds an "f".
	Libdevice string
	// PTX is inline assembly whose operands $0, $1, ... are the results and then
	// the parameters. An i1 travels as a 32-bit integer.
	PTX string
	// Expanded is set when lowering spells the operation out in plain IR.
	Expanded bool
}

// IsLibdevice reports whether the entry is a function of libdevice.
func (in *Intrinsic) IsLibdevice() bool { return strings.HasPrefix(in.Name, "__nv_") }

// Signature returns the types as text, such as "i32(i32, const i32)".
func (in *Intrinsic) Signature() string {
	list := func(ops []Operand) string {
		names := make([]string, len(ops))
		for i, op := range ops {
			names[i] = op.Type
			if op.Constant {
				names[i] = "const " + op.Type
			}
		}
		return strings.Join(names, ", ")
	}
	result := list(in.Results)
	switch {
	case len(in.Results) == 0:
		result = "void"
	case len(in.Results) > 1:
		result = "{" + result + "}"
	}
	return result + "(" + list(in.Params) + ")"
}
