package lower

import (
	"github.com/gonvvm/gonvvm/intrinsics"
)

// Dialect is a contract with a set of back ends.
type Dialect uint8

// The dialects.
const (
	NVVM7 Dialect = iota + 1
	Typed
	Opaque

	// The others exist for bitcode, whose pointers are always typed.

	// Universal keeps to LLVM 7, and to the intrinsics that every back end knows.
	Universal
	// Modern is Opaque with typed pointers, which its back ends upgrade themselves.
	Modern
)

// Backends returns the compilers that must accept the dialect.
func (d Dialect) Backends() intrinsics.Backends {
	const opaque = intrinsics.LLC16 | intrinsics.LLC19 | intrinsics.LLC22 | intrinsics.LibNVVMModern
	return [...]intrinsics.Backends{
		NVVM7: intrinsics.LibNVVM7, Typed: opaque | intrinsics.LLC14, Opaque: opaque,
		Universal: opaque | intrinsics.LLC14 | intrinsics.LibNVVM7, Modern: opaque,
	}[d]
}
