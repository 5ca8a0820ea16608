// Package addrspace names the GPU's address spaces, which are its kinds of memory, such as global,
// shared and local. Every pointer in a kernel belongs to one. You need this package to make
// pointer types with package ir, and to ask which casts and accesses a space allows.
//
// A space comes in two forms. A [Space], such as [Global], is a number for IR that is built at run
// time. A marker type, such as [GlobalSpace], puts the space into a Go type, as package kernel does.
package addrspace

import "strconv"

// Space is an NVVM address space, numbered as in the IR.
type Space uint32

// The address spaces.
const (
	Generic       Space = 0   // any other space, told apart at run time
	Global        Space = 1   // device memory, seen by all threads and the host
	Shared        Space = 3   // on-chip memory of one block
	Constant      Space = 4   // cached memory that only the host writes
	Local         Space = 5   // memory of one thread
	Tensor        Space = 6   // the memory of the tensor cores, which only the tcgen05 intrinsics reach
	ClusterShared Space = 7   // the shared memory of all blocks in a cluster (sm_90 and later)
	Param         Space = 101 // a kernel's parameters
)

var names = [...]string{
	Generic: "generic", Global: "global", Shared: "shared", Constant: "constant",
	Local: "local", Tensor: "tensor", ClusterShared: "cluster-shared", Param: "param",
}

// Valid reports whether s is one of the named spaces.
func (s Space) Valid() bool { return s < Space(len(names)) && names[s] != "" }

// String returns the name of the space, such as "shared".
func (s Space) String() string {
	if s.Valid() {
		return names[s]
	}
	return "addrspace(" + strconv.FormatUint(uint64(s), 10) + ")"
}

// Access is a way to use memory.
type Access uint8

// The accesses.
const (
	Load       Access = iota + 1
	Store             // a write by device code
	Atomic            // an atomic load, store or read-modify-write
	Define            // a module-level variable lives there
	Initialize        // such a variable has an initial value
	Pass              // the host passes a pointer to it to a kernel
)

// Allows reports whether memory in s can be used in the given way. Generic
// allows everything: the space behind the pointer decides.
func (s Space) Allows(a Access) bool {
	switch a {
	case Load:
		return s.Valid() && s != Tensor
	case Store:
		return s.Valid() && s != Constant && s != Param && s != Tensor
	case Atomic:
		return s == Generic || s == Global || s == Shared || s == ClusterShared
	case Define:
		return s == Generic || s == Global || s == Shared || s == Constant
	case Initialize:
		return s == Generic || s == Global || s == Constant
	case Pass:
		return s == Generic || s == Global
	}
	return false
}

// CanCast reports whether a pointer into s can become a pointer into to. Every
// space but Tensor converts to and from Generic, and a block's shared memory is
// part of its cluster's; all other spaces are disjoint.
func (s Space) CanCast(to Space) bool {
	if !s.Valid() || !to.Valid() || (s == Tensor) != (to == Tensor) {
		return false
	}
	return s == to || s == Generic || to == Generic ||
		s == Shared && to == ClusterShared || s == ClusterShared && to == Shared
}
