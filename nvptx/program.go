package nvptx

import (
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// Program is a compiled module. It is plain data, with all that a launcher needs.
type Program struct {
	_ struct{}

	// PTX, Cubin and LTOIR are set as Options.Format asks.
	PTX          string
	Cubin, LTOIR []byte // see PTX
	// Objects are those of Options.Link that the PTX or LTO-IR has yet to be linked with.
	// A device does that when it loads the PTX. The cubin has them in it.
	Objects []Library

	// File is the name that was given to [ParsePTX]. An artifact does not keep it.
	File string

	Arch       target.Arch // the target
	PTXVersion target.PTX  // that the back end wrote
	// Compiler names the back end and its version, such as "llc 22.1.8".
	Compiler string
	// CUDA is the major release of the ptxas that wrote the cubin. It needs a driver of at least that.
	CUDA int

	Interface
	// Resources has an item for each kernel, in the same order, if there is a cubin.
	Resources []Resources
	// Warnings come from package verify and from the back end.
	Warnings ir.Diagnostics
}

// Resources is what a kernel's machine code takes, as ptxas reports it.
type Resources struct {
	_ struct{}

	Kernel    string // its name
	Registers int    // of each thread
	// SpillStores and SpillLoads are the bytes moved to and from local memory for lack
	// of registers, counted once for each instruction.
	SpillStores, SpillLoads int
	// StaticShared is the bytes of a block's static shared memory, and Local those of a thread's stack, or [UnknownStack].
	StaticShared, Local int
}

// UnknownStack stands for the size of a stack that only a run can tell.
const UnknownStack = -1

// Interface is what the host sees of a module.
type Interface struct {
	_ struct{}

	Kernels   []Kernel   // that the host can launch
	Variables []Variable // that it can read and write
}

// Kernel is an entry point.
type Kernel struct {
	_ struct{}

	Name   string  // as in the PTX
	Params []Param // one for each argument
	// ParamBytes is the size of all parameters, with the padding between them.
	ParamBytes int
	Bounds     target.Bounds // that a launch must keep
	// UnboundedStack is set if it can recurse, call through a pointer or allocate a size that is not constant.
	UnboundedStack bool
	// Cooperative is set if it has a barrier of the grid, so that every launch must be cooperative.
	Cooperative bool
}

// Param is a parameter of a kernel.
type Param struct {
	_ struct{}

	Name   string // it may be empty
	Type   Type   // of the argument; for a slice, of its pointer
	Offset int    // in bytes, among all the parameters
	// NoAlias and ReadOnly are the kernel's promises about a pointer.
	NoAlias, ReadOnly bool
	// PointerAlign is the alignment that the kernel assumes of a pointer's value, or 0.
	PointerAlign int
	// GridConstant is set if the kernel uses the parameter in place, by its address.
	// Align is then the alignment of that place, and otherwise 0.
	GridConstant bool
	Align        int // see GridConstant
	// Stride is the size of an element if the parameter is a slice, and otherwise 0. Type is
	// then its pointer, and the code has a further parameter: the length, an i64 at Offset+8.
	Stride int
	// TensorAxes lists, in order, the numbers of axes that the kernel's copies take a tensor map to have.
	TensorAxes []int
	// BoxAlign is the alignment of the worst box in shared memory that those copies use, if that
	// is known to be less than 1,024 bytes, and otherwise 0. It limits the map's swizzle.
	BoxAlign int
}

// Variable is a variable in global or constant memory that the host can reach.
type Variable struct {
	_ struct{}

	Name string // as in the PTX
	Type Type   // of the whole
}

// Type is the layout of a value as the host must provide it.
type Type struct {
	_ struct{}

	Kind        ir.Kind // says which fields apply
	Size, Align int     // in bytes
	// Name is the type in LLVM's syntax. It tells half from bfloat and i1 from i8. An integer from
	// [ParsePTX] has PTX's name, such as b32. A struct named %gonvvm.slice.N, perhaps with a further
	// suffix, is a slice of elements of N bytes: a pointer, a length and a capacity.
	Name string
	// Signed or Unsigned is set for an integer that Go code declared so; IR has no signs.
	Signed, Unsigned bool
	// Basic is "int", "uint", "uintptr", "complex64" or "complex128" if that is the underlying
	// type in Go source. Declared is the name that the source's package gives the type, if any;
	// for an imported type, the import path, a space and the qualified name.
	Basic, Declared string
	// Len is the length of a vector or array.
	Len int
	// Elem is the element of a vector, array or pointer. It is nil for a pointer
	// whose element is not known: a plain i8*, or one that is itself pointed to.
	Elem *Type
	// Fields are those of a struct, without any that Go source names _.
	Fields []Field
}

// Field is a field of a struct.
type Field struct {
	_ struct{}

	Name   string // as Go code declared it; IR has none
	Type   Type   // of its value
	Offset int    // in bytes
}

// Kernel returns the kernel with the given name, or with the name that the
// builder makes of it, so that "my.kernel" finds my_kernel.
func (in *Interface) Kernel(name string) (*Kernel, bool) {
	return find(in.Kernels, name, func(k *Kernel) string { return k.Name })
}

// Variable is like [Interface.Kernel] for a variable.
func (in *Interface) Variable(name string) (*Variable, bool) {
	return find(in.Variables, name, func(v *Variable) string { return v.Name })
}

func find[T any](list []T, name string, nameOf func(*T) string) (*T, bool) {
	for range 2 {
		for i := range list {
			if nameOf(&list[i]) == name {
				return &list[i], true
			}
		}
		name = ll.Symbol(name)
	}
	return nil, false
}
